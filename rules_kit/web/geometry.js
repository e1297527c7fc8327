// Where the spaces and pieces of a board are, read from the pictures that Python draws.

export const SVG = "http://www.w3.org/2000/svg";
export const SPACE = 40; // The width of a space, in the picture's units.

export function element(tag, className, parent) {
  const made = ["svg", "path", "g", "circle", "clipPath"].includes(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);
  if (className) made.setAttribute("class", className);
  return parent ? parent.appendChild(made) : made;
}

// Gives a parent these children. Any that is already in its place is left alone, and so keeps the focus.
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let there = parent.firstElementChild;
  for (const child of children) {
    if (child === there) there = there.nextElementSibling;
    else parent.insertBefore(child, there);
  }
}

// Shows a picture in a layer. Parts that the last one shared stay, so the browser need not lay them out again.
export function redraw(layer, markup) {
  const next = Object.assign(element("div"), { innerHTML: markup }).firstElementChild;
  const shown = layer.firstElementChild;
  if (!shown?.cloneNode().isEqualNode(next.cloneNode())) return layer.replaceChildren(next);
  const parts = (picture) => [...picture.firstElementChild.children];
  const kept = Map.groupBy(parts(shown), (part) => part.outerHTML);
  arrange(shown.firstElementChild, parts(next).map((part) => kept.get(part.outerHTML)?.shift() ?? part));
}

export const piecesIn = (layer) => [...layer.querySelectorAll("[data-piece]")];
export const spacesOf = (piece) => JSON.parse(piece.dataset.spaces);
export const pieceNamed = (layer, name) => piecesIn(layer).find((piece) => piece.dataset.piece === name);

export function leastOf(items, cost) {
  let [best, least] = [undefined, Infinity];
  for (const item of items) {
    const value = cost(item);
    if (value < least) [best, least] = [item, value];
  }
  return best;
}

// The name, centre, outline and spelling of each space in a plan, which draw/targets.py writes.
function spacesIn({ areas, rows, columns, step, corners }) {
  return areas ?? rows.flatMap(([left, y, spellings], row) => spellings.split(" ").map((spelling, column) => {
    const x = left + column * step;
    return [`${columns[column]}${row + 1}`, x, y, `M${corners.map(([dx, dy]) => `${x + dx} ${y + dy}`).join("L")}z`, spelling];
  }));
}

export class Geometry {
  constructor(lower) {
    this.lower = lower;
    this.picture = lower.firstElementChild;
    [this.spaces, this.centres] = [new Map(), new Map()];
    const targets = lower.querySelector("[data-plan]");
    const plan = JSON.parse(targets.dataset.plan);
    targets.setAttribute("fill", "none");
    for (const [name, x, y, outline, spelling] of spacesIn(plan)) {
      const path = element("path", "", targets);
      path.setAttribute("data-space", name);
      path.setAttribute("data-says", `${name}, ${plan.words[spelling]}`);
      path.setAttribute("d", outline);
      this.spaces.set(name, path);
      this.centres.set(name, [x, y]);
    }
  }

  get frame() {
    return this.picture.viewBox.baseVal;
  }

  outline(names) {
    return names.map((name) => this.spaces.get(name)?.getAttribute("d") ?? "").join("");
  }

  // The middle of some spaces.
  centre(names) {
    const points = names.map((name) => this.centres.get(name));
    return [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  }

  // A place on a path is a space, or two spaces with a sign between them.
  centreOfPlace(place) {
    return this.centre(this.spaces.has(place) ? [place] : place.split(/\W+/));
  }

  // A point of the window, in the picture's units.
  pointOf({ clientX, clientY }) {
    const box = this.picture.getBoundingClientRect();
    const scale = this.frame.width / box.width;
    return [this.frame.x + (clientX - box.left) * scale, this.frame.y + (clientY - box.top) * scale];
  }

  spaceAt({ clientX, clientY }) {
    return document.elementsFromPoint(clientX, clientY).find((found) => found.dataset.space && this.lower.contains(found))?.dataset.space;
  }

  nearest(cost) {
    return leastOf(this.spaces.keys(), (name) => cost(...this.centres.get(name)));
  }
}
