// Keeps in `window.unanswered` the ids of the widget messages that the kernel has not finished with.
// A page without a kernel, such as one of the live site, never has any. There, an exhibit is aria-busy instead.
window.unanswered = new Set();
// The cells that have been sent a widget. Voilà leaves such a cell empty until the widget has loaded.
window.cellsWithWidgets = new Set();

window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      const text = this.#text(data);
      if (this.url.includes("/voila/execution/") && text.includes("widget-view")) {
        window.cellsWithWidgets.add(JSON.parse(text).payload.cell_index + 1);
      }
      if (!/"execution_state":\s*"idle"/.test(text)) return;
      for (const id of window.unanswered) {
        if (text.includes(id)) window.unanswered.delete(id);
      }
    });
  }

  send(data) {
    const text = this.#text(data);
    if (/"msg_type":\s*"comm_msg"/.test(text)) window.unanswered.add(text.match(/"msg_id":\s*"([^"]+)"/)[1]);
    super.send(data);
  }

  // Jupyter's binary frames hold the same JSON as its text frames.
  #text(data) {
    if (typeof data === "string") return data;
    return data instanceof Blob ? "" : new TextDecoder().decode(data);
  }
};
