// Turns what a mouse or a finger does on the board into a tap, a drag, a stroke of paint or a pan.

import { spacesOf } from "./geometry.js";

const SLOP = 7; // Pixels that a tap may wander.
const HOLD_MS = 280;

export function watchPointer(board, scroller, table) {
  let press = null;
  let grabbable;

  // The cursor is set on one space, since every space would inherit it from the board.
  function offerGrab(space) {
    grabbable?.classList.remove("rk-grab");
    grabbable = table.geometry.spaces.get(space);
    grabbable?.classList.add("rk-grab");
  }

  function draggableAt(point, byFinger) {
    const { drag, brush, chosen, figures } = table.about;
    if (!drag || brush) return undefined;
    const movable = table.piecesOn(table.geometry.spaceAt(point)).reverse().filter(({ dataset: { piece } }) => {
      // A finger drags only the chosen piece, so that the page can be scrolled from all the others.
      if (drag === "checked") return byFinger ? piece === chosen : figures.includes(piece);
      return true;
    });
    const isUnder = (piece) => {
      const box = piece.getBoundingClientRect();
      return point.clientX >= box.left && point.clientX <= box.right && point.clientY >= box.top && point.clientY <= box.bottom;
    };
    return movable.find(isUnder) ?? movable[0];
  }

  // Where the first space of the dragged piece is now.
  function landing({ piece, start }, event) {
    const covered = spacesOf(piece);
    const under = table.geometry.spaceAt(event);
    if (covered.length === 1 || under === undefined) return under;
    const [[x, y], [nowX, nowY]] = [table.geometry.centre([covered[0]]), table.geometry.pointOf(event)];
    return table.geometry.nearest((a, b) => Math.hypot(a - (x + nowX - start[0]), b - (y + nowY - start[1])));
  }

  // A fast stroke is reported only now and then, so every space on the line between two reports is taken.
  function paintTo(event) {
    const { clientX: x, clientY: y } = press.last;
    const steps = Math.ceil(Math.hypot(event.clientX - x, event.clientY - y) / 4) || 1;
    for (let step = 1; step <= steps; step += 1) {
      const part = step / steps;
      const space = table.geometry.spaceAt({ clientX: x + (event.clientX - x) * part, clientY: y + (event.clientY - y) * part });
      if (space !== undefined) press.crossed.add(space);
    }
    table.preview.paint([...press.crossed]);
  }

  function release() {
    const ended = press;
    press = null;
    clearTimeout(ended?.hold);
    ended?.piece?.style.removeProperty("translate");
    table.preview.paint([]);
    table.preview.show(undefined);
    return ended;
  }

  board.addEventListener("touchstart", (event) => {
    if (event.touches.length > 1) release();
    else if (press?.piece && event.cancelable) event.preventDefault();
  }, { passive: false });
  board.addEventListener("touchmove", (event) => {
    if (press?.held && event.cancelable) event.preventDefault();
  }, { passive: false });
  board.addEventListener("contextmenu", (event) => press?.byFinger && event.preventDefault());

  board.addEventListener("pointerdown", (event) => {
    const space = table.geometry.spaceAt(event);
    if (event.button !== 0 || !event.isPrimary || table.skipFilm() || space === undefined) return;
    const byFinger = event.pointerType === "touch";
    const start = table.geometry.pointOf(event);
    press = { space, start, byFinger, first: event, last: event, piece: draggableAt(event, byFinger), crossed: new Set([space]) };
    board.setPointerCapture(event.pointerId);
    table.pointAt(space);
    // With a brush, a finger that slides still scrolls a large board. One that rests first paints.
    press.paints = table.about.brush && !(byFinger && board.classList.contains("rk-overflows"));
    if (table.about.brush && byFinger) {
      press.hold = setTimeout(() => {
        if (press.moved) return;
        Object.assign(press, { held: true, paints: true });
        table.preview.paint([space]);
      }, HOLD_MS);
    }
  });

  board.addEventListener("pointermove", (event) => {
    if (!press) {
      if (event.pointerType === "touch") return;
      const space = table.geometry.spaceAt(event);
      board.title = space === undefined ? "" : table.describe(space);
      offerGrab(draggableAt(event, false) && space);
      table.preview.show(table.placeAt(space, table.geometry.pointOf(event)));
      return;
    }
    press.moved ||= Math.hypot(event.clientX - press.first.clientX, event.clientY - press.first.clientY) > SLOP;
    if (!press.moved) return;
    if (press.paints) paintTo(event);
    else if (press.piece) {
      const [x, y] = table.geometry.pointOf(event);
      press.piece.style.translate = `${x - press.start[0]}px ${y - press.start[1]}px`;
      const offered = press.piece.dataset.piece === table.about.chosen;
      table.preview.show(offered ? table.preview.placeStartingAt(landing(press, event)) : undefined);
    } else if (!press.byFinger) scroller.scrollBy(press.last.clientX - event.clientX, press.last.clientY - event.clientY);
    press.last = event;
  });

  board.addEventListener("pointerleave", () => press || table.preview.show(undefined));
  board.addEventListener("pointercancel", release);
  board.addEventListener("pointerup", (event) => {
    const ended = release();
    if (!ended) return;
    const to = ended.piece && ended.moved ? landing(ended, event) : undefined;
    if (ended.crossed.size > 1) table.send("brush", [...ended.crossed]);
    else if (to !== undefined && to !== spacesOf(ended.piece)[0]) table.send("drag", [ended.piece.dataset.piece, to]);
    else if (!ended.moved || (table.geometry.spaceAt(event) === ended.space && !board.classList.contains("rk-overflows"))) {
      table.tap(ended.space, ended.start);
    }
  });
}
