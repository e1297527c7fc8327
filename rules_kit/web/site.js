// Wakes the exhibits of a page. The first touch loads Python, which runs the chapter's own cells.
// A game, or a shared link, does not wait for a touch.

import { mountApp } from "./blocks.js";
import { python } from "./python.js";

const awake = new Set();
const onSight = new IntersectionObserver((entries) => {
  for (const entry of entries) if (entry.isIntersecting && entry.boundingClientRect.top >= 0) wake(entry.target);
});

async function wake(host) {
  if (awake.has(host)) return;
  awake.add(host);
  const sign = host.querySelector(".book-wake");
  sign.textContent = "Starting… the first time takes a few seconds";
  try {
    const call = await python();
    const cell = Number(host.dataset.cell);
    const focused = host.contains(document.activeElement);
    const first = "shared" in host.dataset ? { id: "shared", value: location.hash.slice(1) } : null;
    await mountApp(host, async (event) => JSON.parse(await call("send", cell, JSON.stringify(event))), first);
    if (focused) host.querySelector("input, .rk-board, button")?.focus({ preventScroll: true });
    for (const other of document.querySelectorAll("[data-cell]")) onSight.observe(other);
  } catch (error) {
    console.error(error);
    sign.textContent = "It could not start. Check your connection, then tap to try again.";
    awake.delete(host);
  }
}

for (const host of document.querySelectorAll("[data-cell]")) {
  host.addEventListener("click", (event) => {
    if (!event.target.closest("a, details")) wake(host);
  });
  if ("atOnce" in host.dataset) wake(host);
  if ("shared" in host.dataset) addEventListener("hashchange", () => location.reload());
}
