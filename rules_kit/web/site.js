// Wakes the exhibits of a page. The first touch loads Python, which runs the chapter's own cells.
// A game, a shared link, or what the reader left unfinished, does not wait for a touch.

import { mountApp } from "./blocks.js";
import { python } from "./python.js";
import { hasMemo } from "./storage.js";
import { visits } from "./visits.js";

const UNKNOWN_REASON = "this browser could not run it. It may be too old, or short of memory";
const awake = new Set();
const onSight = new IntersectionObserver((entries) => {
  for (const entry of entries) if (entry.isIntersecting && entry.boundingClientRect.top >= 0) wake(entry.target);
});

async function wake(host) {
  if (awake.has(host)) return;
  awake.add(host);
  const sign = host.querySelector(".book-wake");
  sign.textContent = "Starting… the first time takes a few seconds";
  host.querySelector(".book-failure")?.remove();
  const showProgress = ({ detail }) => (sign.textContent = `Starting… ${Math.floor(100 * detail)}% fetched`);
  addEventListener("book:loading", showProgress);
  try {
    const call = await python();
    const cell = Number(host.dataset.cell);
    const focused = host.contains(document.activeElement);
    const link = "shared" in host.dataset ? location.hash.slice(1) : null;
    const first = { id: "attach", value: { chapter: book.settings.path, visits: visits(), link } };
    const ask = (event) => call("send", cell, JSON.stringify(event)).then(JSON.parse).finally(book.houseRules.check);
    const send = await mountApp(host, ask, first);
    delete host.dataset.readings;
    book.houseRules.watch(() => send("refresh"));
    if (focused) host.querySelector("input, .rk-board, button")?.focus({ preventScroll: true });
    for (const other of document.querySelectorAll("[data-cell]")) onSight.observe(other);
  } catch (error) {
    console.error(error);
    const words = `This could not start, because ${error.reason || UNKNOWN_REASON}.`;
    sign.textContent = "Try again";
    sign.after(Object.assign(document.createElement("p"), { className: "book-failure", role: "alert", textContent: words }));
    awake.delete(host);
  } finally {
    removeEventListener("book:loading", showProgress);
  }
}

// A stored ruling that the reader's house rules could overturn is hidden, so it wakes without a touch.
function wakeStale() {
  for (const host of book.houseRules.staleExhibits()) {
    host.dataset.cell ??= host.dataset.stillCell;
    host.querySelector(".book-wake").hidden = false;
    wake(host);
  }
}

for (const host of document.querySelectorAll("[data-cell], [data-still-cell]")) {
  host.addEventListener("click", (event) => {
    if (host.dataset.cell && !event.target.closest("a, details")) wake(host);
  });
  if ("atOnce" in host.dataset || hasMemo(host.dataset.memo)) wake(host);
  if ("shared" in host.dataset) addEventListener("hashchange", () => location.reload());
}
book.houseRules.watch(wakeStale);
wakeStale();
