// Keeps a page's prose, and what the live site stored, from contradicting the reader's house rules. It knows no rule.
// An exhibit lists its readings in `data-readings`, and is hidden if the reader plays one differently, until
// site.js has woken it. A note with `data-house-rule` shows only while that is the reader's rule.
"use strict";

book.houseRules = (() => {
  const { live, server } = book.settings;
  if (!live && !server) return null;
  const style = document.head.appendChild(document.createElement("style"));
  const notes = (house) => {
    const chosen = Object.entries(house).map(([key, value]) => `[data-house-rule="${key}=${value}"]`);
    return `[data-house-rule] { display: none; } :is(${chosen}) { display: block; }`;
  };

  // In the reader's view each board looks after itself, and says when a rule has been chosen on it.
  if (server) {
    const follow = async () => {
      const saved = await book.fetchFromServer("bookmarks").then((reply) => reply.json()).catch(() => null);
      if (saved?.house) style.textContent = notes(saved.house);
    };
    new BroadcastChannel("rules-kit house rules").onmessage = follow;
    addEventListener("focus", follow);
    addEventListener("pageshow", (event) => event.persisted && follow());
    return null;
  }

  const watchers = [];
  let stale = "";

  // What Python will find in the reader's file, once it has taken up a new export's rules.
  function own() {
    try {
      const stored = (key) => localStorage.getItem(book.storagePrefix + key);
      const lines = (stored("/reader/house-rules.toml") ?? "").matchAll(/^([\w-]+) = "([\w+-]+)"$/gm);
      const saved = [...lines].map(([, key, value]) => [key, value]);
      const earlier = stored("exported house rules") ?? "{}";
      if (earlier === JSON.stringify(live.house)) return Object.fromEntries(saved);
      return { ...Object.fromEntries(saved.filter(([key]) => !(key in JSON.parse(earlier)))), ...live.house };
    } catch {
      return live.house;
    }
  }

  function check() {
    const house = own();
    const differing = Object.keys({ ...live.house, ...house }).filter((key) => house[key] !== live.house[key]);
    stale = `:is(${differing.map((key) => `[data-readings~="${key}"]`)})`;
    const css = `${notes(house)}
      ${stale} > .rk, ${stale} > .book-prose { visibility: hidden; }
      ${stale} > .book-stale { display: grid; }`;
    if (css === style.textContent) return;
    style.textContent = css;
    for (const watcher of watchers) watcher();
  }

  check();
  for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, check);
  return { check, watch: (watcher) => watchers.push(watcher), staleExhibits: () => document.querySelectorAll(stale) };
})();
