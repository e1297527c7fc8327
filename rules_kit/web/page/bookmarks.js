// Keeps the chapters that are done, where to continue, and the theme.
// The reader's view keeps them in a file, since its port may change. The site keeps them in the browser.
"use strict";

book.bookmarks = (() => {
  const { server, root } = book.settings;
  const watchers = [];

  // A change may hold a `theme`, a `place`, and a chapter to `tick` or to `untick`.
  function changed(bookmarks, change) {
    const done = new Set(bookmarks.done);
    if (change.tick) done.add(change.tick);
    done.delete(change.untick);
    return { format: 1, theme: change.theme ?? bookmarks.theme, done: [...done], place: change.place ?? bookmarks.place };
  }

  function onServer() {
    const address = `${server.address}bookmarks`;
    book.onStart(() => book.tell(server.notice));
    return {
      first: server.bookmarks,
      async load() {
        const saved = await (await fetch(address)).json();
        return saved.bookmarks;
      },
      async save(change) {
        const request = { method: "POST", headers: { "X-XSRFToken": server.xsrf }, body: JSON.stringify(change), keepalive: true };
        const reply = await fetch(address, request);
        book.tell((await reply.json()).notice);
      },
      failure: "The book is not answering, so that was not saved. Start the book again, and reload this page.",
    };
  }

  function inBrowser() {
    const key = `rules-kit:${new URL(root || "./", location.href).pathname}:bookmarks`;
    const load = () => {
      try {
        return changed(JSON.parse(localStorage.getItem(key)), {});
      } catch {
        return changed({}, {});
      }
    };
    return {
      first: load(),
      load,
      save: async (change) => localStorage.setItem(key, JSON.stringify(changed(load(), change))),
      failure: "This browser will not store the book's files, so that lasts only until you leave this page.",
    };
  }

  const store = server ? onServer() : inBrowser();
  let now = store.first;
  let changes = 0;

  function show(bookmarks) {
    now = bookmarks;
    for (const watcher of watchers) watcher(now);
  }

  // Another tab may have changed them, and so may the last page as it closed.
  async function refresh() {
    const before = changes;
    try {
      const saved = await store.load();
      if (saved && changes === before) show(saved);
    } catch {
      // What the page already shows will do.
    }
  }
  book.onStart(refresh);
  addEventListener("pageshow", (event) => event.persisted && refresh());
  addEventListener("focus", refresh);

  return {
    watch(watcher) {
      watchers.push(watcher);
      watcher(now);
    },
    change(change) {
      changes += 1;
      show(changed(now, change));
      store.save(change).catch(() => {
        if (!change.place) book.tell(store.failure); // The reader did not ask for their place to be kept.
      });
    },
  };
})();
