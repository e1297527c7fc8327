// Joins the board (the scripts in web/, which are loaded ahead of this file) to a Jupyter kernel.

const PATIENCE_MS = 5000;
const TRAITS = ["lower", "upper", "places", "film", "about"];

function render({ model, el }) {
  const board = mountBoard(el, (id, value) => model.send({ id, value }));
  const draw = () => board.show(Object.fromEntries(TRAITS.map((name) => [name, model.get(name)])));
  for (const name of TRAITS) model.on(`change:${name}`, draw);
  draw();
  model.send({ id: "attach", value: { chapter: typeof book === "object" ? book?.settings?.path : null, visits: visits() } });

  const silent = Object.assign(document.createElement("p"), {
    className: "rk-notice",
    role: "alert",
    hidden: true,
    textContent:
      "The book is not answering. Reload this page to carry on; if that fails, start the book again. " +
      "Your saved scenarios, house rules and progress are safe.",
  });
  el.append(silent);
  let waiting = null;
  // Every app in every tab hears when a house rule is chosen. A file changed by hand shows on coming back.
  const houseRules = new BroadcastChannel("rules-kit house rules");
  const refresh = () => model.send({ id: "refresh", value: null });
  houseRules.onmessage = refresh;
  model.on("msg:custom", (message, buffers) => {
    clearTimeout(waiting);
    waiting = null;
    silent.hidden = true;
    if (message.id === "download") saveFile(message.name, buffers[0]);
    if (message.id === "house-rules") houseRules.postMessage(null);
  });

  const touched = (event) => {
    const exhibit = event.target.closest?.(".rk");
    if (!exhibit?.contains(el)) return;
    if (["pointerdown", "keydown"].includes(event.type)) {
      keepSteady(exhibit, event);
      return;
    }
    const stop = event.type === "click" && event.target.closest("[data-send]");
    if (stop) model.send({ id: stop.dataset.send, value: stop.dataset.value });
    if (waiting === null) {
      waiting = setTimeout(() => (silent.hidden = false), PATIENCE_MS);
      model.send({ id: "ping" });
    }
    if (event.type === "click" && event.target.closest(".rk-is-file")) {
      chooseFile(model.get("most_bytes"), (name, bytes) => model.send({ id: "upload", value: name }, undefined, [bytes]));
    }
  };
  const listening = new AbortController();
  for (const type of ["pointerdown", "keydown", "click", "change", "input"]) {
    document.addEventListener(type, touched, { capture: true, signal: listening.signal });
  }
  document.addEventListener("keydown", (event) => pressByKey(el.closest(".rk"), event), { capture: true, signal: listening.signal });
  addEventListener("focus", refresh, { signal: listening.signal });
  return () => {
    houseRules.close();
    listening.abort();
    board.close();
  };
}

export default { render };
