// Counts the frames and the time from the pointer's next move until the path under `selector` has changed and been painted.
(selector) => {
  const way = () => document.querySelector(selector).getAttribute("d");
  const before = way();
  window.lap = new Promise((done) => {
    const count = (start, frames) =>
      requestAnimationFrame(() => {
        if (!way() || way() === before) count(start, frames + 1);
        else setTimeout(() => done({ frames, milliseconds: performance.now() - start }));
      });
    addEventListener("pointermove", () => count(performance.now(), 1), { capture: true, once: true });
  });
}
