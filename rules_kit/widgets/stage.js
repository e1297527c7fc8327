// Joins the board (board.js, which is loaded ahead of this file) to a Jupyter kernel.

const PATIENCE_MS = 5000;

function render({ model, el }) {
  const board = mountBoard(el, (id, value) => model.send({ id, value }));
  const draw = () => board.show({ lower: model.get("lower"), upper: model.get("upper"), about: model.get("about") });
  model.on("change:lower change:upper change:about", draw);
  draw();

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
  model.on("msg:custom", (message, buffers) => {
    clearTimeout(waiting);
    waiting = null;
    silent.hidden = true;
    if (message.id === "download") saveFile(message.name, buffers[0]);
  });

  const touched = (event) => {
    if (!event.target.closest?.(".rk")?.contains(el)) return;
    if (waiting === null) {
      waiting = setTimeout(() => (silent.hidden = false), PATIENCE_MS);
      model.send({ id: "ping" });
    }
    if (event.type === "click" && event.target.closest(".rk-is-file")) {
      chooseFile(model.get("most_bytes"), (name, bytes) => model.send({ id: "upload", value: name }, undefined, [bytes]));
    }
  };
  const listening = new AbortController();
  for (const type of ["click", "change", "input"]) {
    document.addEventListener(type, touched, { capture: true, signal: listening.signal });
  }
  return () => listening.abort();
}

export default { render };
