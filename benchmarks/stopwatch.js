// Times the next click or key until the picture under `selector` has changed and been painted.
(selector) => {
  window.lap = new Promise((done) => {
    let start;
    const picture = () => document.querySelector(selector);
    const before = picture().outerHTML;
    for (const input of ["pointerup", "keydown"]) addEventListener(input, () => (start = performance.now()), { capture: true, once: true });
    const watcher = new MutationObserver(async () => {
      if (!start || !picture() || picture().outerHTML === before) return;
      watcher.disconnect();
      await picture().decode?.();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["src"] });
  });
}
