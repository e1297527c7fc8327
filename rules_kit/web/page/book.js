// What the frame's scripts share. They are not modules, because a site opened from disk may not load those.
//
// book/frame.py writes the settings:
//   root, suffix, assets   where the chapters and these files are
//   path                   this notebook, from the book's folder
//   games                  each game's title, picture and chapters
//   glossary, terms        this game's glossary, and its entries
//   anchors                the script that says where each anchor is
//   server                 in the reader's view: its address, and the bookmarks as they were saved
//   wordIndex, live        on the site: the search's tables, and if it is live, what Python needs and the memos' folder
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

  // JupyterHub refuses a script's request that lacks the token, even one that only reads.
  fetchFromServer(name, request = {}) {
    const { address, xsrf } = book.settings.server;
    return fetch(address + name, { ...request, headers: { "X-XSRFToken": xsrf } });
  },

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

  // `offers` are buttons: each one's label, and what it does.
  tell(words, offers = {}) {
    if (!words) return;
    const notice = document.querySelector(".book-notice");
    const buttons = Object.entries({ ...offers, Close: () => (notice.hidden = true) }).map(([textContent, onclick]) =>
      Object.assign(document.createElement("button"), { textContent, onclick }),
    );
    notice.hidden = false;
    notice.firstElementChild.textContent = words;
    notice.replaceChildren(notice.firstElementChild, ...buttons);
  },

  // What each key starts with that the site keeps in the browser. Two sites on one host keep theirs apart.
  get storagePrefix() {
    return `rules-kit:${new URL(book.settings.root || "./", location.href).pathname}:`;
  },
};

// In the reader's view. Voilà's own farewell is sent only once its scripts have loaded, and never by an iPhone.
if (book.settings.server?.farewell) {
  const { farewell, xsrf } = book.settings.server;
  addEventListener("pagehide", () => navigator.sendBeacon(farewell, new URLSearchParams({ _xsrf: xsrf })));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
