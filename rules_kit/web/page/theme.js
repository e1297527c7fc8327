// The light or dark theme. It follows the system until the reader chooses, and is set before anything is drawn.
"use strict";

book.bookmarks.watch(({ theme }) => {
  if (theme) document.documentElement.dataset.theme = theme;
});

book.onStart(() => {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const switches = document.querySelectorAll(".book-theme");

  function isDark() {
    const chosen = document.documentElement.dataset.theme;
    return chosen ? chosen === "dark" : system.matches;
  }

  function show() {
    for (const button of switches) button.ariaPressed = isDark();
  }

  for (const button of switches) button.onclick = () => book.bookmarks.change({ theme: isDark() ? "light" : "dark" });
  system.addEventListener("change", show);
  book.bookmarks.watch(show);
});
