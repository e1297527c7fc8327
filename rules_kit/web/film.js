// Plays a ruling's events on the board. The picture of how it ends is already there, so stopping is always safe.

import { SPACE, element, pieceNamed, piecesIn, spacesOf } from "./geometry.js";

const MS = { step: 120, dice: 650, flight: 700, fall: 350, callout: 180, slide: 180, longestWalk: 1200 };
const EASE = "cubic-bezier(.2, .7, .2, 1)";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let clips = 0;

const shifted = ([x, y]) => `${x}px ${y}px`;

function walk(offsets) {
  const duration = Math.min(MS.step * (offsets.length - 1), MS.longestWalk);
  return [offsets.map((offset) => ({ translate: shifted(offset) })), duration];
}

function flight([[x1, y1], [x2, y2]], tumbles) {
  const height = Math.min(Math.hypot(x2 - x1, y2 - y1) / 3, SPACE * 1.5);
  const frames = Array.from({ length: 13 }, (_, frame) => {
    const part = frame / 12;
    const lift = 4 * part * (1 - part);
    return {
      translate: shifted([x1 + (x2 - x1) * part, y1 + (y2 - y1) * part - height * lift]),
      scale: 1 + lift / 5,
      rotate: `${tumbles ? 28 * lift * Math.sign(x2 - x1 || 1) : 0}deg`,
    };
  });
  return [frames, MS.flight];
}

// With no events to tell, as after Undo, each piece just slides from where it was.
export function slide(upper, geometry, earlier) {
  if (stillness.matches) return;
  for (const piece of piecesIn(upper)) {
    const [was, now] = [earlier.get(piece.dataset.piece), spacesOf(piece)];
    if (!was?.every((space) => geometry.spaces.has(space)) || String(was) === String(now)) continue;
    const [[x1, y1], [x2, y2]] = [geometry.centre(was), geometry.centre(now)];
    piece.animate({ translate: [shifted([x1 - x2, y1 - y2]), "0 0"] }, { duration: MS.slide, easing: EASE });
  }
}

// One space of the old ground, which lies over the new until it falls.
function oldGround(layer, geometry, picture, space) {
  const svg = element("svg", "", layer);
  layer.prepend(svg);
  svg.setAttribute("viewBox", geometry.picture.getAttribute("viewBox"));
  const clip = Object.assign(element("clipPath", "", svg), { id: `rk-clip-${(clips += 1)}` });
  element("path", "", clip).setAttribute("d", geometry.outline([space]));
  const falling = element("g", "", svg);
  const [x, y] = geometry.centre([space]);
  falling.style.transformOrigin = shifted([x, y + SPACE / 2]);
  const clipped = element("g", "", falling);
  clipped.setAttribute("clip-path", `url(#${clip.id})`);
  clipped.append(...[...picture.children].map((child) => child.cloneNode(true)));
  return falling;
}

// Gives `stop`, how long it lasts, and whether it is more than a walk.
export function playFilm(film, upper, geometry) {
  if (stillness.matches) return undefined;
  const [ground, cast] = [element("div", "rk-film"), element("div", "rk-film")];
  upper.before(ground);
  upper.after(cast);
  const earlier = element("div");
  earlier.innerHTML = film.lower;
  cast.innerHTML = film.upper;
  const acting = new Set(film.beats.filter((beat) => ["move", "fall"].includes(beat.act)).map((beat) => beat.subject));
  // A piece that stays where it is but changes, as a struck tower does, keeps its old look until the blow lands.
  const changes = (name, piece) => pieceNamed(upper, name)?.outerHTML !== piece.outerHTML;
  const actors = new Map(piecesIn(cast).map((piece) => [piece.dataset.piece, piece]).filter(([name, piece]) => acting.has(name) || changes(name, piece)));
  for (const actor of actors.values()) {
    actor.classList.add("rk-actor");
    delete actor.dataset.piece;
  }
  // The rest of the earlier picture would hide what stands in the new one.
  for (const part of cast.querySelectorAll("svg > g > :not(defs, .rk-actor)")) part.remove();

  const running = [];
  const offsets = new Map();
  let time = film.afterDice ? MS.dice : 0;
  const animate = (target, frames, duration, fill = "forwards", easing = EASE) => {
    if (target) running.push(target.animate(frames, { duration, delay: time, fill, easing }));
  };
  const pop = (target, duration) => animate(target, { opacity: [0, 1], scale: [0.4, 1] }, duration, "backwards");
  const topple = (target) => animate(target, { opacity: [1, 0.9, 0], rotate: ["0deg", "9deg"], scale: ["1 1", "1.1 0.2"] }, MS.fall, "forwards", "ease-in");
  const callout = (beat) => pop(upper.querySelector(`.rk-callout[data-index="${beat.callout}"]`), MS.callout);

  const acts = {
    move(beat, later) {
      const points = beat.path.map((place) => geometry.centreOfPlace(place));
      const [x, y] = offsets.get(beat.subject) ?? [0, 0];
      const way = points.map(([a, b]) => [x + a - points[0][0], y + b - points[0][1]]);
      offsets.set(beat.subject, way.at(-1));
      const leaps = way.length === 2 && Math.hypot(way[1][0] - x, way[1][1] - y) > 1.6 * SPACE;
      const hurt = later.some((next) => next.act === "callout" && next.subject === beat.subject);
      const [frames, duration] = leaps ? flight(way, hurt) : walk(way);
      animate(actors.get(beat.subject), frames, duration, "forwards", "linear");
      return duration;
    },
    callout(beat) {
      const piece = acting.has(beat.subject) ? actors.get(beat.subject) : pieceNamed(upper, beat.subject);
      animate(piece, { rotate: ["0deg", "-6deg", "5deg", "0deg"] }, MS.callout, "none");
      callout(beat);
      return MS.callout;
    },
    fall(beat) {
      topple(actors.get(beat.subject));
      callout(beat);
      return MS.fall;
    },
    enter(beat) {
      pop(pieceNamed(upper, beat.subject), MS.callout);
      return MS.callout;
    },
    terrain(beat) {
      // The new picture blanks the ground where a figure lands, so the old falls over it, unless that would hide a piece.
      const hides = piecesIn(upper).some((piece) => spacesOf(piece).includes(beat.subject) && !acting.has(piece.dataset.piece));
      if (film.lower) topple(oldGround(hides ? ground : cast, geometry, earlier.firstElementChild, beat.subject));
      callout(beat);
      return MS.fall;
    },
  };
  let landed = time;
  film.beats.forEach((beat, index) => {
    time += acts[beat.act](beat, film.beats.slice(index + 1));
    if (beat.act === "move") landed = time;
  });
  const length = time;
  for (const [name, actor] of actors) {
    time = 0;
    animate(pieceNamed(upper, name), { opacity: [0, 0] }, acting.has(name) ? length : landed, "none");
    time = landed;
    if (!acting.has(name)) animate(actor, { opacity: [1, 0] }, MS.callout);
  }

  const playing = { length, running: true, eventful: film.afterDice || film.beats.some((beat) => beat.act !== "move") };
  const timer = setTimeout(() => playing.stop(), length);
  playing.stop = () => {
    clearTimeout(timer);
    for (const animation of running) animation.cancel();
    ground.remove();
    cast.remove();
    playing.running = false;
  };
  return playing;
}
