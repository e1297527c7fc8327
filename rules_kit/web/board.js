// Shows the pictures that Python draws, and reports what mouse, finger and keyboard do to them.
// It knows no rule.

const SVG = "http://www.w3.org/2000/svg";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function mountBoard(host, send) {
  const add = (parent, className) => parent.appendChild(Object.assign(document.createElement("div"), { className }));
  const scroller = add(host, "rk-scroller");
  const board = add(scroller, "rk-board");
  const [lower, upper] = [add(board, "rk-lower"), add(board, "rk-upper")];
  const marker = board.appendChild(document.createElementNS(SVG, "svg"));
  const [stroke, cursor] = ["rk-stroke", "rk-cursor"].map((name) => {
    const path = marker.appendChild(document.createElementNS(SVG, "path"));
    path.classList.add(name);
    return path;
  });
  const more = Object.assign(add(host, "rk-more"), { hidden: true, textContent: "⟷ Slide the board sideways to see the rest." });
  const voice = add(host, "rk-voice");
  voice.setAttribute("aria-live", "polite");
  Object.assign(board, { tabIndex: 0, role: "application" });
  board.setAttribute("data-lm-suppress-shortcuts", "true");

  let shown = { about: {} };
  let spaces = new Map();
  let current = null;
  let press = null;

  const centre = (name) => spaces.get(name).dataset.at.split(" ").map(Number);
  const spaceAt = (point) => {
    const found = document.elementFromPoint(point.clientX, point.clientY);
    return lower.contains(found) ? found.dataset.space : undefined;
  };
  const piecesOn = (name) =>
    [...upper.querySelectorAll("[data-piece]")].filter((piece) => JSON.parse(piece.dataset.spaces).includes(name));
  const pieceAt = (point) => {
    if (!shown.about.drag || shown.about.brush) return undefined;
    const here = piecesOn(spaceAt(point)).reverse();
    const under = here.find((piece) => {
      const box = piece.getBoundingClientRect();
      return point.clientX >= box.left && point.clientX <= box.right && point.clientY >= box.top && point.clientY <= box.bottom;
    });
    return under ?? here[0];
  };
  const describe = (name) =>
    [spaces.get(name).dataset.says, ...piecesOn(name).map((piece) => piece.dataset.piece), shown.about.notes[name]]
      .filter(Boolean)
      .join(". ");
  const pointAt = (name) => {
    current = name;
    cursor.setAttribute("d", spaces.get(name)?.getAttribute("d") ?? "");
  };

  // A piece grabbed by one corner lands with that corner under the pointer.
  const landing = (piece, from, to) => {
    const covered = JSON.parse(piece.dataset.spaces);
    if (covered.length === 1) return to;
    const [x, y] = centre(covered[0]);
    const [fromX, fromY] = centre(from);
    const [toX, toY] = centre(to);
    return nearest((a, b) => Math.hypot(a - (x + toX - fromX), b - (y + toY - fromY)));
  };
  const nearest = (cost) => {
    let best;
    let least = Infinity;
    for (const name of spaces.keys()) {
      const far = cost(...centre(name));
      if (far < least) {
        best = name;
        least = far;
      }
    }
    return best;
  };

  // A finger on a piece or a brush works the board; anywhere else it scrolls the page.
  board.addEventListener("touchstart", (event) => {
    if (shown.about.brush || pieceAt(event.touches[0])) event.preventDefault();
  }, { passive: false });

  board.addEventListener("pointerdown", (event) => {
    const space = spaceAt(event);
    if (event.button !== 0 || space === undefined) return;
    press = { space, x: event.clientX, y: event.clientY, piece: pieceAt(event), crossed: new Set([space]) };
    board.setPointerCapture(event.pointerId);
    pointAt(space);
  });

  board.addEventListener("pointermove", (event) => {
    const space = spaceAt(event);
    if (!press) {
      board.title = space === undefined ? "" : describe(space);
      board.classList.toggle("rk-grab", Boolean(pieceAt(event)));
    } else if (shown.about.brush && space !== undefined) {
      press.crossed.add(space);
      stroke.setAttribute("d", [...press.crossed].map((name) => spaces.get(name).getAttribute("d")).join(""));
    } else if (press.piece) {
      const scale = marker.viewBox.baseVal.width / board.clientWidth;
      press.piece.setAttribute("transform", `translate(${(event.clientX - press.x) * scale} ${(event.clientY - press.y) * scale})`);
    }
  });

  const release = () => {
    const ended = press;
    press = null;
    ended?.piece?.removeAttribute("transform");
    stroke.setAttribute("d", "");
    return ended;
  };
  board.addEventListener("pointercancel", release);
  board.addEventListener("pointerup", (event) => {
    const ended = release();
    const space = spaceAt(event);
    if (!ended) return;
    if (ended.crossed.size > 1) send("brush", [...ended.crossed]);
    else if (space === ended.space) send("space", space);
    else if (ended.piece && space !== undefined) send("drag", [ended.piece.dataset.piece, landing(ended.piece, ended.space, space)]);
  });

  board.addEventListener("focus", () => {
    const piece = upper.querySelector("[data-piece]");
    if (!spaces.has(current)) pointAt(piece ? JSON.parse(piece.dataset.spaces)[0] : spaces.keys().next().value);
  });
  board.addEventListener("keydown", (event) => {
    if (event.key === "Tab" || event.ctrlKey || event.metaKey || event.altKey || !spaces.has(current)) return;
    event.stopPropagation();
    if (event.key in ARROWS) {
      const [dx, dy] = ARROWS[event.key];
      const [x, y] = centre(current);
      const next = nearest((a, b) => {
        const ahead = (a - x) * dx + (b - y) * dy;
        const aside = Math.abs((a - x) * dy - (b - y) * dx);
        return ahead > 1 ? ahead + 1.5 * aside : Infinity;
      });
      pointAt(next ?? current);
      cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
      voice.textContent = describe(current);
    } else if (event.key === "Enter" || event.key === " ") send("space", current);
    else return;
    event.preventDefault();
  });

  // A board wider than the page says so, and starts with its first piece in view.
  const fit = new ResizeObserver(() => {
    const wasHidden = more.hidden;
    const piece = upper.querySelector("[data-piece]");
    more.hidden = scroller.scrollWidth <= scroller.clientWidth + 4;
    if (wasHidden && piece) {
      const fromLeft = piece.getBoundingClientRect().x - scroller.getBoundingClientRect().x;
      scroller.scrollLeft += fromLeft - scroller.clientWidth / 2;
    }
  });
  fit.observe(scroller);
  fit.observe(board);

  return {
    show(next) {
      scroller.hidden = !next.lower;
      if (next.lower !== shown.lower) {
        lower.innerHTML = next.lower;
        spaces = new Map([...lower.querySelectorAll("[data-space]")].map((path) => [path.dataset.space, path]));
        if (next.lower) marker.setAttribute("viewBox", lower.firstChild.getAttribute("viewBox"));
        pointAt(current);
      }
      if (next.upper !== shown.upper) upper.innerHTML = next.upper;
      shown = next;
      if (!next.about.widths) return;
      [board.style.minWidth, board.style.maxWidth] = next.about.widths.map((width) => `${width}px`);
      board.ariaLabel = `${next.about.summary} Arrow keys choose a space, and Enter clicks it.`;
    },
  };
}

export function saveFile(name, bytes) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([bytes])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// Reads one byte more than the limit, which is enough for Python to refuse a large file.
export function chooseFile(mostBytes, chosen) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (file) chosen(file.name, await file.slice(0, mostBytes + 1).arrayBuffer());
  });
  input.click();
}
