// The bar's lists of destinations, and the "/" key that goes to the search box.
"use strict";

book.onStart(() => {
  const bar = document.querySelector(".book-bar");
  const barBox = bar.querySelector("input");
  const pageBox = document.querySelector(".book-question input");
  const openList = () => bar.querySelector("details[open]");

  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, (event) => {
      const list = openList();
      if (list && !list.contains(event.target)) list.open = false;
    }, true);
  }

  bar.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    const list = openList();
    if (list) {
      list.open = false;
      list.firstElementChild.focus();
    } else if (event.target === barBox) {
      barBox.blur();
    }
  });

  // A page with a search box of its own shows the bar's only once its own has scrolled away.
  if (pageBox) {
    const showBarBox = (entries) => bar.classList.toggle("book-past-question", !entries.at(-1).isIntersecting);
    new IntersectionObserver(showBarBox, { rootMargin: `-${bar.offsetHeight}px 0px 0px` }).observe(pageBox);
  }

  const TAKES_LETTERS = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])";
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.closest?.(TAKES_LETTERS)) return;
    event.preventDefault();
    const box = pageBox && !bar.classList.contains("book-past-question") ? pageBox : barBox;
    box.focus({ preventScroll: true });
    box.select();
  }, true);
});
