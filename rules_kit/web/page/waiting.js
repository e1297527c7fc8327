// In the reader's view, swaps a chapter's first picture (book/first_picture.py) for the live board, in one frame.
"use strict";

book.onStart(() => {
  for (const waiting of document.querySelectorAll(".book-waiting")) {
    // A board that is wider than the screen opens on its chosen piece, as the live one will.
    const board = waiting.querySelector(".rk-at-board");
    const pieces = [...waiting.querySelectorAll("[data-piece]")];
    const piece = pieces.find((one) => one.dataset.piece === board?.dataset.chosen) ?? pieces[0];
    const scroller = piece?.closest(".rk-scroller");
    if (scroller && scroller.scrollWidth > scroller.clientWidth + 4) {
      const [at, frame] = [piece.getBoundingClientRect(), scroller.getBoundingClientRect()];
      scroller.scrollBy(at.x - frame.x - frame.width / 2, at.y - frame.y - frame.height / 2);
    }

    const live = waiting.nextElementSibling;
    const watcher = new MutationObserver(() => {
      if (!live.querySelector(".rk .rk-scroller, .jp-RenderedText")) return;
      watcher.disconnect();
      requestAnimationFrame(() => waiting.remove());
    });
    watcher.observe(live, { childList: true, subtree: true });
  }
});
