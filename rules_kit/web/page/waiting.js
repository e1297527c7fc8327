// In the reader's view, swaps a chapter's first picture (book/first_picture.py) for the live board, in one frame.

import { isTooWide, scrollToChosen } from "../chosen.js";

book.onStart(() => {
  for (const waiting of document.querySelectorAll(".book-waiting")) {
    const scroller = waiting.querySelector(".rk-scroller");
    if (scroller && isTooWide(scroller)) scrollToChosen(scroller, scroller.parentElement.dataset.chosen);

    const live = waiting.nextElementSibling;
    const watcher = new MutationObserver(() => {
      if (!live.querySelector(".rk .rk-scroller, .jp-RenderedText")) return;
      watcher.disconnect();
      requestAnimationFrame(() => waiting.remove());
    });
    watcher.observe(live, { childList: true, subtree: true });
  }
});
