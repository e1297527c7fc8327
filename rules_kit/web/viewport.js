// Zooms and pans a board, and gives it its own small buttons: numbers, zoom and full screen.

import { isTooWide, scrollToChosen } from "./chosen.js";
import { element } from "./geometry.js";

const ZOOM_STEP = 1.35;
const SMALL_SPACE = 30; // A board whose spaces are fewer pixels wide than this gets zoom buttons.

export function mountViewport(host, scroller, board, send) {
  const bar = element("div", "rk-board-tools", host);
  const tool = (sign, label, onclick) => Object.assign(element("button", "", bar), { type: "button", textContent: sign, title: label, ariaLabel: label, onclick });
  let about = {};
  let zoomed = false;

  // Keeps the point of the board that is at (x, y) in the window where it is.
  function zoom(factor, x, y) {
    const [frame, before] = [scroller.getBoundingClientRect(), board.getBoundingClientRect()];
    const [atX, atY] = [x ?? frame.left + frame.width / 2, y ?? frame.top + frame.height / 2];
    if (!zoomed) scroller.style.height = `${frame.height}px`;
    zoomed = true;
    board.style.setProperty("--wanted", `${Math.min(before.width * factor, about.most)}px`);
    const after = board.getBoundingClientRect();
    const grown = after.width / before.width;
    scroller.scrollBy(after.left + (atX - before.left) * grown - atX, after.top + (atY - before.top) * grown - atY);
  }
  function unzoom() {
    zoomed = false;
    scroller.style.height = "";
    board.style.setProperty("--wanted", `${about.least}px`);
  }
  function fillScreen(on) {
    const exhibit = host.closest(".rk");
    exhibit.toggleAttribute("data-full", on);
    full.ariaPressed = on;
    unzoom();
    // Where the browser has no full screen, as on an iPhone, the attribute alone fills the window.
    if (on) exhibit.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement === exhibit) document.exitFullscreen();
    exhibit.onfullscreenchange = () => document.fullscreenElement !== exhibit && fillScreen(false);
  }

  const numbers = tool("123", "Show the numbers", () => send("numbers", !about.numbers));
  const zoomButtons = [tool("−", "Zoom out", () => zoom(1 / ZOOM_STEP)), tool("+", "Zoom in", () => zoom(ZOOM_STEP))];
  const full = tool("", "Full screen", () => fillScreen(full.ariaPressed !== "true"));
  full.className = "rk-full-screen";

  board.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return; // A trackpad's pinch comes as a wheel with Ctrl held.
    event.preventDefault();
    zoom(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), event.clientX, event.clientY);
  }, { passive: false });

  let spread = 0;
  const pinch = (event) => {
    const [one, other] = event.touches;
    const now = other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
    if (now && event.cancelable) event.preventDefault();
    if (now && spread) zoom(now / spread, (one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
    spread = now;
  };
  for (const type of ["touchstart", "touchmove", "touchend"]) board.addEventListener(type, pinch, { passive: false });

  // A board that is larger than its frame starts with the chosen piece in view.
  const fit = new ResizeObserver(() => {
    const overflows = isTooWide(scroller);
    const isNew = overflows && !zoomed && !board.classList.contains("rk-overflows");
    board.classList.toggle("rk-overflows", overflows);
    const isLargeEnough = !zoomed && board.clientWidth / about.columns >= SMALL_SPACE;
    for (const button of zoomButtons) button.hidden = isLargeEnough;
    host.toggleAttribute("data-zooms", !isLargeEnough);
    if (isNew) scrollToChosen(scroller, about.chosen);
  });
  fit.observe(scroller);
  fit.observe(board);

  return {
    show(next) {
      const resized = next.aspect !== about.aspect;
      about = next;
      if (resized) unzoom();
      Object.assign(numbers, { hidden: !about.hasNumbers, ariaPressed: about.numbers });
      host.style.setProperty("--aspect", about.aspect);
      host.style.setProperty("--most", `${about.most}px`);
      host.toggleAttribute("data-large", about.large);
    },
  };
}
