// Shows an app's blocks as plain HTML: the site's counterpart of rules_kit/widgets.

import { chooseFile, mountBoard, saveFile } from "./board.js";

const make = (tag, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

// Leaves alone any child that is already in its place, so that it keeps the focus.
function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => parent.children[index] === child || parent.insertBefore(child, parent.children[index] ?? null));
}

// Each maker gives a control's element, and a function that brings it up to date.
const MAKERS = {
  button(send) {
    const button = make("button", { onclick: () => send() });
    return [button, (control) => Object.assign(button, { textContent: control.label, disabled: !control.enabled })];
  },
  switch(send) {
    const [box, label] = [make("input", { type: "checkbox", onchange: () => send(box.checked) }), make("span")];
    return [make("label", {}, box, label), (control) => ([box.checked, label.textContent] = [control.value, control.label])];
  },
  text(send, style) {
    const [box, label] = [make("input", { type: "text" }), make("span")];
    box.addEventListener(style === "search" ? "input" : "change", () => send(box.value));
    return [make("label", {}, label, box), (control) => {
      label.textContent = control.label;
      if (box.value !== control.value) box.value = control.value;
    }];
  },
  number(send, style) {
    const [slider, label] = [make("input", { type: "range", oninput: () => send(Number(slider.value)) }), make("span")];
    return [make("label", {}, label, slider), (control) => {
      label.replaceChildren(control.label, ...(style === "bare" ? [] : [": ", make("b", {}, control.value)]));
      Object.assign(slider, { min: control.span[0], max: control.span[1], value: control.value });
    }];
  },
  choice(send, style) {
    const chips = style === "chips";
    const [list, label] = [chips ? make("div") : make("select", { onchange: () => send(list.value) }), make("span")];
    let listed = "";
    return [make(chips ? "div" : "label", {}, label, list), (control) => {
      label.textContent = control.label;
      if (listed !== (listed = JSON.stringify(control.options))) {
        const option = ([value, text]) => make(chips ? "button" : "option", { value, onclick: chips ? () => send(value) : null }, text);
        list.replaceChildren(...control.options.map(option));
      }
      if (!chips) list.value = control.value;
      else for (const chip of list.children) chip.classList.toggle("mod-active", (chip.ariaPressed = chip.value === control.value));
    }];
  },
};

// `ask(event)` gives the view after an event, or for null the view as it stands.
export function mountApp(host, ask) {
  const slots = Object.fromEntries(["head", "left", "right", "foot"].map((slot) => [slot, make("div", { className: `rk-${slot}` })]));
  const root = make("div", { className: "rk" }, ...Object.values(slots));
  let [kept, next, mostBytes] = [new Map(), new Map(), 0];
  const send = (id, value) => show(ask({ id, value }));
  const upload = (name, bytes) => send("upload", { name, content: [...new Uint8Array(bytes)] });

  const keep = (key, create, data) => {
    const [element, update] = kept.get(key) ?? create();
    next.set(key, [element, update]);
    update(data);
    return element;
  };
  const control = (data) =>
    keep(`${data.kind} ${data.style} ${data.id}`, () => {
      const act = data.style === "file" ? () => chooseFile(mostBytes, upload) : (value) => send(data.id, value);
      const made = MAKERS[data.kind](act, data.style);
      made[0].className = `rk-control rk-${data.kind} rk-is-${data.style || "plain"}`;
      return made;
    }, data);
  const block = (data) =>
    keep(`${data.board ? "board" : data.controls ? "group" : "prose"} ${data.id}`, () => {
      const element = make("div", { className: `${data.controls ? "rk-group" : "rk-prose"} rk-at-${data.id.split(".")[0]}` });
      if (data.board) {
        const board = mountBoard(element, send);
        return [element, (now) => board.show(now.board)];
      }
      if (data.controls) return [element, (now) => arrange(element, now.controls.map(control))];
      let html;
      return [element, (now) => html === now.html || (element.innerHTML = html = now.html)];
    }, data);

  function show(view) {
    next = new Map();
    const filled = view.blocks.filter((data) => data.board || data.html || data.controls?.length);
    for (const [slot, element] of Object.entries(slots)) arrange(element, filled.filter((data) => data.slot === slot).map(block));
    root.classList.toggle("rk-wide", view.wide);
    [kept, mostBytes] = [next, view.mostBytes];
    if (view.download) saveFile(view.download.name, Uint8Array.from(atob(view.download.content), (letter) => letter.charCodeAt(0)));
  }

  show(ask(null));
  host.replaceChildren(root);
  return send;
}
