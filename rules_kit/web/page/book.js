// What the frame's scripts share. They are not modules, because a site opened from disk may not load those.
//
// book/frame.py writes the settings:
//   root, suffix, assets   where the chapters and these files are
//   path                   this notebook, from the book's folder
//   games                  each game's title, picture and chapters
//   glossary, terms        this game's glossary, and its entries
//   anchors                the script that says where each anchor is
//   server                 in the reader's view: its address, and the bookmarks as they were saved
//   wordIndex, live        on the site: the search's tables, and what Python needs if the site is live
"use strict";

const book = {
  settings: JSON.parse(document.getElementById("book-settings").textContent),

  // The page calls `start` as soon as its markup is there. In the reader's view it ends much later.
  start: () => dispatchEvent(new Event("book:start")),
  onStart: (work) => addEventListener("book:start", work),

  address(path, anchor = "") {
    const page = book.settings.root + path.split("/").map(encodeURIComponent).join("/") + book.settings.suffix;
    return anchor ? `${page}#${encodeURIComponent(anchor)}` : page;
  },

  // The anchor that the part of an address from its "#" names.
  anchorIn(hash) {
    try {
      return decodeURIComponent(hash.slice(1));
    } catch {
      return hash.slice(1);
    }
  },

  loadScript: (src) =>
    new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    }),

  // Calls `work` once, when the reader first does something that could move the page.
  onFirstTouch(work) {
    const listening = new AbortController();
    const touched = () => {
      listening.abort();
      work();
    };
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(type, touched, { capture: true, passive: true, signal: listening.signal });
    }
  },

  tell(words) {
    if (!words) return;
    const notice = document.querySelector(".book-notice");
    notice.hidden = false;
    notice.firstElementChild.textContent = words;
    notice.lastElementChild.onclick = () => (notice.hidden = true);
  },
};
