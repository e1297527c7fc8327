// The live board. It shows the pictures that Python draws and reports what is done to them. It knows no rule.

import { playFilm, slide } from "./film.js";
import { Geometry, element, pieceNamed, piecesIn, redraw, spacesOf } from "./geometry.js";
import { watchPointer } from "./pointer.js";
import { mountPreview } from "./preview.js";
import { mountViewport } from "./viewport.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function mountBoard(host, send) {
  const scroller = element("div", "rk-scroller", host);
  const board = Object.assign(element("div", "rk-board", scroller), { tabIndex: 0, role: "application" });
  const [lower, upper] = [element("div", "rk-lower", board), element("div", "rk-upper", board)];
  const viewport = mountViewport(host, scroller, board, send);
  const voice = Object.assign(element("div", "rk-voice", host), { ariaLive: "polite" });
  board.setAttribute("data-lm-suppress-shortcuts", "true");

  let shown = { about: {} };
  let [current, film, dwell] = [];

  const table = {
    send,
    about: shown.about,
    preview: mountPreview(board),
    piecesOn: (space) => piecesIn(upper).filter((piece) => spacesOf(piece).includes(space)),
    // The place that a tap would choose. On a piece that it could pick or attack, a tap means the piece.
    placeAt(space, point) {
      const place = space === undefined ? undefined : table.preview.placeAt(space, point);
      const meant = [...table.about.figures, ...table.about.targets];
      const onPiece = table.piecesOn(space).some((piece) => meant.includes(piece.dataset.piece));
      return onPiece && !place?.overPieces ? undefined : place;
    },
    describe(space) {
      const names = table.piecesOn(space).map((piece) => piece.dataset.piece);
      return [table.geometry.spaces.get(space).dataset.says, ...names, table.about.notes[space]].filter(Boolean).join(". ");
    },
    pointAt(space) {
      current = space;
      return table.preview.point(space);
    },
    tap(space, point) {
      const place = table.preview.placeAt(space, point);
      if (place) send("place", [space, place.name]);
      else send("space", space);
    },
    // True if there was enough going on that the tap should do nothing else.
    skipFilm() {
      const swallows = film?.running && film.eventful;
      film?.stop();
      return swallows;
    },
  };
  watchPointer(board, scroller, table);

  // The list of options lies elsewhere in the exhibit, which this board has not yet joined.
  const listening = new AbortController();
  const previewRow = (event) => {
    const row = event.type === "focusout" || event.pointerType === "touch" ? null : event.target.closest?.("[data-preview]");
    table.preview.showAttack(row?.closest(".rk")?.contains(host) ? row : null);
  };
  for (const type of ["pointerover", "focusin", "focusout"]) document.addEventListener(type, previewRow, { signal: listening.signal });

  board.addEventListener("focus", () => {
    const piece = pieceNamed(upper, table.about.chosen) ?? piecesIn(upper)[0];
    if (!table.geometry.spaces.has(current)) table.pointAt(piece ? spacesOf(piece)[0] : table.geometry.spaces.keys().next().value);
  });
  board.addEventListener("blur", () => table.preview.show(undefined));
  board.addEventListener("keydown", (event) => {
    if (event.key === "Tab" || event.ctrlKey || event.metaKey || event.altKey || !table.geometry.spaces.has(current)) return;
    event.stopPropagation();
    if (event.key in ARROWS) {
      const [dx, dy] = ARROWS[event.key];
      const [x, y] = table.geometry.centre([current]);
      const next = table.geometry.nearest((a, b) => {
        const ahead = (a - x) * dx + (b - y) * dy;
        const aside = Math.abs((a - x) * dy - (b - y) * dx);
        return ahead > 1 ? ahead + 1.5 * aside : Infinity;
      });
      table.pointAt(next ?? current).scrollIntoView({ block: "nearest", inline: "nearest" });
      table.preview.show(table.placeAt(current));
      voice.textContent = table.describe(current);
    } else if (event.key === "Enter" || event.key === " ") {
      if (!table.skipFilm()) table.tap(current);
    } else return;
    event.preventDefault();
  });

  function draw(next) {
    const stood = new Map(piecesIn(upper).map((piece) => [piece.dataset.piece, spacesOf(piece)]));
    const isNewFilm = next.film.beats && next.film.serial !== shown.film?.serial;
    if (isNewFilm || next.upper !== shown.upper || next.lower !== shown.lower) film?.stop();
    if (next.lower !== shown.lower) {
      lower.innerHTML = next.lower;
      table.geometry = new Geometry(lower);
    }
    if (next.upper !== shown.upper) {
      redraw(upper, next.upper);
      table.preview.showAttack(null);
    }
    if (next.lower !== shown.lower || next.places !== shown.places) table.preview.use(table.geometry, JSON.parse(next.places));
    table.pointAt(current);
    if (isNewFilm) film = playFilm(next.film, upper, table.geometry);
    else if (next.upper !== shown.upper && !next.about.editing && next.about.drag !== "free") slide(upper, table.geometry, stood);
  }

  return {
    close: () => listening.abort(),
    show(next) {
      host.toggleAttribute("data-empty", !next.lower);
      if (next.lower) {
        table.about = next.about;
        draw(next);
        viewport.show(next.about);
        host.toggleAttribute("data-editing", next.about.editing);
        board.classList.toggle("rk-brush", next.about.brush);
        board.ariaLabel = `${next.about.summary} Arrow keys choose a space, and Enter taps it.`;
      }
      if (next.about.tick !== shown.about.tick) {
        clearTimeout(dwell);
        if (next.about.tick) dwell = setTimeout(() => send("tick", null), next.about.dwell + (film?.running ? film.length : 0));
      }
      shown = next.lower ? next : { about: {} };
    },
  };
}
