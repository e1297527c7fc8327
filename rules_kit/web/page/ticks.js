// Ticks and progress bars. A chapter is done when the reader ticks it, reads to its foot, or follows Next.
"use strict";

book.onStart(() => {
  const { games, path } = book.settings;
  const boxes = document.querySelectorAll("input[data-chapter]");

  book.bookmarks.watch(({ done }) => {
    const toDo = (game) => game.chapters.filter((chapter) => !done.includes(chapter.path));
    for (const box of boxes) box.checked = done.includes(box.dataset.chapter);
    for (const meter of document.querySelectorAll(".book-progress")) {
      const game = games[meter.dataset.game];
      const count = game.chapters.length - toDo(game).length;
      meter.querySelector("progress").value = count;
      meter.querySelector("span").textContent = `${count} of ${game.chapters.length} done`;
    }
    for (const link of document.querySelectorAll("a[data-learn]")) {
      const game = games[link.dataset.learn];
      link.href = book.address((toDo(game)[0] ?? game.chapters[0]).path);
    }
  });

  let decided = false; // Once this chapter has been ticked or unticked, the page leaves it alone.
  for (const box of boxes) {
    box.onchange = () => {
      const chapter = box.dataset.chapter;
      decided ||= chapter === path;
      book.bookmarks.change(box.checked ? { tick: chapter } : { untick: chapter });
    };
  }

  const footBox = document.querySelector(".book-done");
  if (!footBox) return;

  function finish() {
    if (!decided) book.bookmarks.change({ tick: path });
    decided = true;
  }

  document.querySelector(".book-foot [rel=next]").addEventListener("click", finish);

  // A link may land near the foot, and a page is short until its exhibits arrive. Neither is reading it.
  let wasAbove = false;
  book.onFirstTouch(() => {
    addEventListener("scroll", () => {
      if (document.querySelector("[cell-index] > div:empty")) return;
      const footInSight = footBox.getBoundingClientRect().bottom < innerHeight;
      if (footInSight && wasAbove) finish();
      wasAbove ||= !footInSight;
    }, { passive: true });
  });
});
