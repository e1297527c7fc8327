// Keeps the chapters that are done, where to continue, and the theme.
// The reader's view keeps them in a file, since its port may change. The site keeps them in the browser.
"use strict";

book.bookmarks = (() => {
  const { server } = book.settings;
  const watchers = [];

  // A change may hold a `theme`, a `place`, and a chapter to `tick` or to `untick`.
  function changed(bookmarks, change) {
    const done = new Set(bookmarks.done);
    if (change.tick) done.add(change.tick);
    done.delete(change.untick);
    return { format: 1, theme: change.theme ?? bookmarks.theme, done: [...done], place: change.place ?? bookmarks.place };
  }

  function onServer() {
    book.onStart(() => book.tell(server.notice));
    return {
      first: server.bookmarks,
      async load() {
        const saved = await (await book.fetchFromServer("bookmarks")).json();
        return saved.bookmarks;
      },
      async save(change) {
        const request = { method: "POST", body: JSON.stringify(change), keepalive: true };
        const reply = await book.fetchFromServer("bookmarks", request);
        book.tell((await reply.json()).notice);
      },
      failure: "The book is not answering, so that was not saved. Start the book again, and reload this page.",
    };
  }

  function inBrowser() {
    const key = `${book.storagePrefix}bookmarks`;
    const refused = []; // The changes that wait for room.
    const stored = () => {
      try {
        return changed(JSON.parse(localStorage.getItem(key)), {});
      } catch {
        return changed({}, {});
      }
    };
    const load = () => refused.reduce(changed, stored());
    return {
      first: load(),
      load,
      async save(change) {
        refused.push(change);
        localStorage.setItem(key, JSON.stringify(load()));
        refused.length = 0;
      },
      failure:
        "This browser will not store any more, so your ticks, theme and place in the book were NOT kept. The earlier ones are unharmed. " +
        "Make room by deleting something that you saved.",
    };
  }

  const store = server ? onServer() : inBrowser();
  let now = store.first;
  let changes = 0;
  let hasFailed = false;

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
        // The reader did not ask for their place to be kept, so the site tells them of that only once.
        if (!change.place || !(server || hasFailed)) book.tell(store.failure);
        hasFailed = true;
      });
    },
  };
})();
