// Follows the scroll: marks the present section in the menu, and keeps it as the place to continue from.
"use strict";

book.onStart(() => {
  const SETTLE_MS = 400;
  const menu = document.querySelector(".book-menu");
  const sections = [...menu.querySelectorAll(".book-sections a")]
    .map((link) => ({ link, heading: document.getElementById(book.anchorIn(link.hash)) }))
    .filter(({ heading }) => heading);
  const isChapter = Boolean(document.querySelector(".book-done"));
  let present;
  let settling;

  function keepPlace() {
    if (!settling) return;
    clearTimeout(settling);
    settling = undefined;
    const anchor = present?.heading.id ?? "";
    const section = sections.indexOf(present) + 1;
    book.bookmarks.change({ place: { chapter: book.settings.path, anchor, section, sections: sections.length } });
  }

  function keepPlaceSoon() {
    clearTimeout(settling);
    if (isChapter) settling = setTimeout(keepPlace, SETTLE_MS);
  }

  function showInMenu(link) {
    const { top, bottom } = link.getBoundingClientRect();
    menu.scrollTop += Math.max(0, bottom + 12 - innerHeight) - Math.max(0, menu.offsetTop + 12 - top);
  }

  function follow() {
    const room = document.documentElement.scrollHeight - innerHeight;
    const share = room > 0 ? scrollY / room : 0;
    for (const meter of document.querySelectorAll(".book-bar, .book-menu")) meter.style.setProperty("--book-scrolled", share);
    // The last headings can never reach the top, so at the very end any heading in sight counts.
    const line = share > 0.999 ? innerHeight : innerHeight / 4;
    const reached = sections.findLast(({ heading }) => heading.getBoundingClientRect().top < line);
    if (reached === present) return;
    present?.link.removeAttribute("aria-current");
    present = reached;
    if (present) {
      present.link.ariaCurrent = "location";
      showInMenu(present.link);
    }
    keepPlaceSoon();
  }

  addEventListener("scroll", follow, { passive: true });
  new ResizeObserver(follow).observe(document.getElementById("book-main"));
  // By `pagehide` the next page has been fetched, too late for its Continue. But a phone may send no other.
  for (const type of ["beforeunload", "pagehide"]) addEventListener(type, keepPlace);
  keepPlaceSoon();
});
