// Shows an app's blocks as plain HTML: the site's counterpart of rules_kit/widgets.

import { mountBoard } from "./board.js";
import { chooseFile, saveFile } from "./files.js";
import { arrange } from "./geometry.js";
import { pressByKey } from "./keys.js";
import { linkControl } from "./sharing.js";
import { keepSteady } from "./steady.js";

const make = (tag, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

// Each maker gives a control's element, and a function that brings it up to date.
const MAKERS = {
  button(send) {
    const button = make("button", { onclick: () => send() });
    return [button, (control) => Object.assign(button, { textContent: control.label, disabled: !control.enabled })];
  },
  switch(send) {
    const [box, label] = [make("input", { type: "checkbox", onchange: () => send(box.checked) }), make("span")];
    return [make("label", {}, box, label), (control) => {
      box.checked = control.value;
      label.textContent = control.label;
    }];
  },
  text(send, style) {
    if (style === "share") return linkControl(make);
    const [box, label] = [style === "lines" ? make("textarea") : make("input", { type: "text" }), make("span")];
    let sent = "";
    box.addEventListener(style === "search" ? "input" : "change", () => {
      sent = box.value;
      send(sent);
    });
    return [make("label", {}, label, box), (control) => {
      label.textContent = control.label;
      // An answer may arrive while the reader is typing.
      const isTyping = document.activeElement === box && box.value !== sent;
      if (!isTyping && box.value !== control.value) box.value = control.value;
      if (!isTyping) sent = box.value;
    }];
  },
  number(send) {
    const [slider, label] = [make("input", { type: "range", oninput: () => send(Number(slider.value)) }), make("span")];
    return [make("label", {}, label, slider), (control) => {
      label.replaceChildren(control.label, ": ", make("b", {}, control.value));
      Object.assign(slider, { min: control.span[0], max: control.span[1], value: control.value });
    }];
  },
  choice(send, style) {
    const chips = style === "chips";
    const label = make("span");
    const list = chips ? make("div") : make("select", { onchange: () => send(list.value) });
    const option = ([value, text]) => (chips ? make("button", { value, onclick: () => send(value) }, text) : make("option", { value }, text));
    let listed = "";
    return [make(chips ? "div" : "label", {}, label, list), (control) => {
      label.textContent = control.label;
      const options = JSON.stringify(control.options);
      if (options !== listed) list.replaceChildren(...control.options.map(option));
      listed = options;
      if (chips) {
        for (const chip of list.children) {
          const chosen = chip.value === control.value;
          chip.ariaPressed = chosen;
          chip.classList.toggle("mod-active", chosen);
        }
      } else {
        list.value = control.value;
      }
    }];
  },
};

function kindOf(block) {
  if (block.board) return "board";
  return block.controls ? "group" : "prose";
}

const NOT_ANSWERING =
  "The book is not answering. Reload this page to carry on. Your saved games, scenarios, house rules and progress are safe.";

// `ask(event)` promises the view after an event. `first` is the event that attaches the page.
// Gives the function that sends an event.
export async function mountApp(host, ask, first) {
  const slots = Object.fromEntries(["head", "left", "right", "foot"].map((slot) => [slot, make("div", { className: `rk-${slot}` })]));
  const root = make("div", { className: "rk" }, ...Object.values(slots));
  let kept = new Map();
  let next = new Map();
  let mostBytes = 0;
  const unanswered = [];
  const silent = make("p", { className: "rk-notice", role: "alert" }, NOT_ANSWERING);

  // Events are answered in order. Of the values that a slider or a search box passes through, the last will do.
  async function send(id, value, isPassing = false) {
    if (isPassing && unanswered.length > 1 && unanswered.at(-1).id === id) unanswered.pop();
    unanswered.push({ id, value });
    if (unanswered.length > 1) return;
    root.ariaBusy = true;
    while (unanswered.length) {
      const view = await ask(unanswered[0]).catch(reportError);
      unanswered.shift();
      try {
        if (view) show(view);
        else slots.head.prepend(silent);
      } catch (error) {
        reportError(error); // The events behind this one are still answered.
      }
    }
    root.ariaBusy = false;
  }
  const upload = (name, bytes) => send("upload", { name, content: [...new Uint8Array(bytes)] });

  const keep = (key, create, data) => {
    const [element, update] = kept.get(key) ?? create();
    next.set(key, [element, update]);
    update(data);
    return element;
  };
  const control = (data) =>
    keep(`${data.kind} ${data.style} ${data.id}`, () => {
      const isPassing = data.kind === "number" || data.style === "search";
      const act = data.style === "file" ? () => chooseFile(mostBytes, upload) : (value) => send(data.id, value, isPassing);
      const [element, update] = MAKERS[data.kind](act, data.style);
      element.className = `rk-control rk-${data.kind} rk-is-${data.style || "plain"}`;
      return [element, (now) => {
        // An answer to an earlier event must not take back what the reader has done since.
        const isAhead = element.isConnected && unanswered.some((event) => event.id === now.id);
        if (!isAhead) update(now);
        for (const input of element.querySelectorAll("input, textarea, select, button")) input.disabled = !now.enabled;
      }];
    }, data);
  const block = (data) =>
    keep(`${kindOf(data)} ${data.id}`, () => {
      const element = make("div", { className: `${data.controls ? "rk-group" : "rk-prose"} rk-at-${data.id.split(".")[0]}` });
      if (data.board) {
        const board = mountBoard(element, send);
        return [element, (now) => board.show(now.board)];
      }
      if (data.controls) return [element, (now) => arrange(element, now.controls.map(control))];
      let html;
      return [element, (now) => {
        if (now.html !== html) element.innerHTML = now.html;
        html = now.html;
      }];
    }, data);

  function show(view) {
    next = new Map();
    const filled = view.blocks.filter((data) => data.board || data.html || data.controls?.length);
    for (const [slot, element] of Object.entries(slots)) {
      const inSlot = filled.filter((data) => data.slot === slot);
      arrange(element, inSlot.map(block));
    }
    kept = next;
    mostBytes = view.mostBytes;
    if (view.download) {
      const bytes = Uint8Array.from(atob(view.download.content), (letter) => letter.charCodeAt(0));
      saveFile(view.download.name, bytes);
    }
  }

  for (const type of ["pointerdown", "keydown"]) root.addEventListener(type, (event) => keepSteady(root, event), true);
  document.addEventListener("keydown", (event) => pressByKey(root, event), true);
  root.addEventListener("click", (event) => {
    const stop = event.target.closest("[data-send]");
    if (stop) send(stop.dataset.send, stop.dataset.value);
  });
  const opening = await ask(first);
  // Whoever follows a link reads first what became of it.
  const notice = typeof first.value.link === "string" && opening.blocks.find((data) => data.id === "notice");
  if (notice) opening.blocks = [{ ...notice, slot: "head" }, ...opening.blocks.filter((data) => data !== notice)];
  show(opening);
  host.replaceChildren(root);
  return send;
}
