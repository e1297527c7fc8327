// What the pointer or the keyboard's cursor is over: the place that a tap would choose, its path and its cost.
// Python sends every place with the picture, so nothing here waits for it.

import { SPACE, element, leastOf } from "./geometry.js";

export function mountPreview(board) {
  const layer = element("svg", "rk-preview", board);
  const [stroke, footprint, way, cursor] = ["stroke", "destination", "way", "cursor"].map((name) => element("path", `rk-${name}`, layer));
  const [aimedAt, aim] = ["aimed-at", "aim"].map((name) => element("path", `rk-${name}`, layer));
  const label = Object.assign(element("div", "rk-cost", board), { hidden: true });
  let geometry;
  let covering = new Map();
  let shown;

  function show(place) {
    if (place === shown) return;
    shown = place;
    label.hidden = !place?.label;
    footprint.setAttribute("d", place ? geometry.outline(place.spaces) : "");
    way.setAttribute("d", "");
    if (!place) return;
    const [x, y] = geometry.centre(place.spaces);
    const points = place.path.map((step) => geometry.centreOfPlace(step));
    if (points.length > 1) {
      // A path names the top left of a large base, but its line runs through the middle.
      const [lastX, lastY] = points.at(-1);
      way.setAttribute("d", `M${points.map(([a, b]) => `${a + x - lastX} ${b + y - lastY}`).join("L")}`);
    }
    const { frame } = geometry;
    const across = (x - frame.x) / frame.width;
    label.textContent = place.label;
    label.style.left = `${100 * across}%`;
    label.style.top = `${(100 * (y - frame.y)) / frame.height}%`;
    label.style.translate = `${-100 * Math.min(1, Math.max(0, 0.5 + (across - 0.5) * 1.1))}% -50%`;
  }

  // A row of the list of options brings its own picture, as path data.
  function showAttack(row) {
    const { shapes = "", lines = "" } = row ? JSON.parse(row.dataset.preview) : {};
    aimedAt.setAttribute("d", shapes);
    aim.setAttribute("d", lines);
  }

  return {
    show,
    showAttack,
    use(newGeometry, places) {
      geometry = newGeometry;
      show(undefined);
      layer.setAttribute("viewBox", geometry.picture.getAttribute("viewBox"));
      covering = new Map();
      for (const place of places) {
        for (const space of place.spaces) covering.set(space, [...(covering.get(space) ?? []), place]);
      }
    },
    // Of the places that cover a space, the one whose middle is nearest. One that starts there wins a close call.
    placeAt(space, point = geometry.centre([space])) {
      return leastOf(covering.get(space) ?? [], (place) => {
        const [x, y] = geometry.centre(place.spaces);
        return Math.hypot(x - point[0], y - point[1]) - (place.spaces[0] === space ? SPACE / 5 : 0);
      });
    },
    placeStartingAt: (space) => covering.get(space)?.find((place) => place.spaces[0] === space),
    paint: (spaces) => stroke.setAttribute("d", geometry.outline(spaces)),
    point(space) {
      cursor.setAttribute("d", geometry.outline([space]));
      return cursor;
    },
  };
}
