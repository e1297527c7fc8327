// The chapter menu as a drawer, where there is no room for it beside the page.
"use strict";

book.onStart(() => {
  const menu = document.querySelector(".book-menu");
  const opener = document.querySelector(".book-open-menu");
  const isOpen = () => opener.ariaExpanded === "true";

  function showThisChapter() {
    const line = menu.querySelector("[aria-current=page]")?.closest("li").getBoundingClientRect();
    if (line && line.bottom > innerHeight * 0.9) menu.scrollTop += line.top - innerHeight / 3;
  }

  function setOpen(open) {
    opener.ariaExpanded = open;
    document.body.classList.toggle("book-menu-open", open);
    for (const behind of document.querySelectorAll(".book-skip, .book-bar, #book-main")) behind.inert = open;
  }

  function close() {
    setOpen(false);
    opener.focus({ preventScroll: true });
  }

  opener.onclick = () => {
    setOpen(true);
    showThisChapter();
    menu.querySelector(".book-close-menu").focus({ preventScroll: true });
  };
  for (const closer of document.querySelectorAll(".book-close-menu, .book-scrim")) closer.onclick = close;
  addEventListener("keydown", (event) => event.key === "Escape" && isOpen() && close());
  menu.addEventListener("click", (event) => event.target.closest("a") && setOpen(false));
  addEventListener("resize", () => opener.offsetWidth === 0 && setOpen(false));
  showThisChapter();
});
