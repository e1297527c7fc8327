// The control that hands a link over: its address, Copy, and the device's own Share where there is one.

// The clipboard needs HTTPS, and may be refused. Copying what is selected needs neither.
async function copy(box) {
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

// Gives the control's element, and a function that brings it up to date. `make` is that of blocks.js.
export function linkControl(make) {
  const box = make("input", { type: "text", readOnly: true, onfocus: () => box.select() });
  const [label, status] = [make("span"), make("small", { role: "status" })];
  const say = (words) => (status.textContent = words);
  const copyAndSay = async () => say((await copy(box)) ? "Copied." : "This browser would not copy it. The link is selected, so copy it by hand.");
  const share = () =>
    navigator.share({ url: box.value }).catch((error) => {
      if (error.name !== "AbortError") say("This device would not share it. Use Copy instead.");
    });
  const buttons = [make("button", { className: "rk-is-main", onclick: copyAndSay }, "Copy")];
  if (navigator.share) buttons.push(make("button", { onclick: share }, "Share…"));
  const element = make("div", {}, make("label", {}, label, box), ...buttons, status);
  return [element, (control) => {
    label.textContent = control.label;
    if (box.value === control.value) return;
    box.value = control.value;
    say("");
    requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
  }];
}
