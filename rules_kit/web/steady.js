// Keeps an exhibit still while its answers arrive: what is under the finger stays put, and so does the focus.

const NEVER_SHRINK = ".rk-at-verdict, .rk-at-hint, .rk-at-rail, .rk:not(:has(.rk-status)) .rk-at-actions, .rk-at-dice, .rk-at-meters";
// When one of these comes or goes, the exhibit has turned to another page, which is read from its top.
const PAGES = [".rk-remote", "textarea", ".rk-at-top button", ".rk-questions", ".rk-status", ".rk-result"];
const BAR = 70; // The pixels at the top of the window that the book's bar may cover.
const WATCH_MS = 4000;
const watched = new WeakMap();

function scrollerOf(node) {
  if (!node || node === document.body) return window;
  const scrolls = /auto|scroll/.test(getComputedStyle(node).overflowY) && node.scrollHeight > node.clientHeight;
  return scrolls ? node : scrollerOf(node.parentElement);
}

function watch(exhibit) {
  const page = () => PAGES.filter((mark) => exhibit.querySelector(mark)).join();
  const state = { width: exhibit.offsetWidth, page: page() };
  const top = (node) => node.getBoundingClientRect().top;

  state.holdHeights = () => {
    const resized = state.width !== exhibit.offsetWidth;
    state.width = exhibit.offsetWidth;
    for (const block of exhibit.querySelectorAll(NEVER_SHRINK)) block.style.minHeight = resized || !block.offsetHeight ? "" : `${block.offsetHeight}px`;
  };
  state.pin = (node) => {
    state.pinned = node && { node, inWindow: top(node), inExhibit: top(node) - top(exhibit), until: Date.now() + WATCH_MS };
  };
  const turned = () => {
    [state.page, state.pinned] = [page(), null];
    for (const block of exhibit.querySelectorAll(NEVER_SHRINK)) block.style.minHeight = "";
    if (top(exhibit) < BAR) scrollerOf(exhibit.parentElement).scrollBy({ top: top(exhibit) - BAR, behavior: "instant" });
  };
  const settle = () => {
    const { pinned, focused } = state;
    if (focused && !focused.isConnected && document.activeElement === document.body) {
      const same = (one) => one.dataset.send === focused.dataset.send && one.dataset.value === focused.dataset.value;
      state.focused = [...exhibit.querySelectorAll("[data-send]")].find(same);
      state.focused?.focus({ preventScroll: true });
    }
    // A deed's button goes once the deed is done. The keyboard then carries on from the board.
    if (state.deed && !state.deed.isConnected) {
      if (document.activeElement === document.body) exhibit.querySelector(".rk-board")?.focus({ preventScroll: true });
      state.deed = null;
    }
    if (state.taken && !state.taken.isConnected) {
      exhibit.querySelector(".rk-board")?.scrollIntoView({ block: "nearest", behavior: "instant" });
      state.taken = null;
    }
    if (state.page !== page()) return turned();
    state.holdHeights();
    if (!pinned?.node.offsetParent || Date.now() > pinned.until) return;
    // It has been pushed if it moved as far in the window as in the exhibit. Anything else was scrolling.
    const pushed = top(pinned.node) - top(exhibit) - pinned.inExhibit;
    if (pushed && Math.abs(top(pinned.node) - pinned.inWindow - pushed) < 2) {
      scrollerOf(exhibit).scrollBy({ top: pushed, behavior: "instant" });
      pinned.inExhibit += pushed;
    }
  };
  let waiting = false;
  const soon = () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      settle();
    });
  };
  new MutationObserver(soon).observe(exhibit, { childList: true, subtree: true });
  addEventListener("resize", soon);
  return state;
}

// Call it with each press of a pointer or a key inside an exhibit.
export function keepSteady(exhibit, event) {
  if (!watched.has(exhibit)) watched.set(exhibit, watch(exhibit));
  const state = watched.get(exhibit);
  // What has been typed counts before the tap that follows it, which a touch screen would not see to.
  const typing = document.activeElement;
  if (typing !== event.target && typing.matches("input[type=text], textarea") && exhibit.contains(typing)) typing.blur();
  state.holdHeights();
  state.focused = event.target.closest("[data-send]");
  state.deed = event.type === "keydown" && event.target.closest(".rk-at-actions button, .rk-take");
  // An attack that is taken from the list goes on at the board, which a phone may have scrolled past.
  state.taken = event.target.closest(".rk-take");
  state.pin(state.taken ? null : event.target.closest(".rk-control, .rk-at-board, .rk-at-rail, .rk-at-attacks, .rk-at-danger"));
}
