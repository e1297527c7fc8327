// The home page's Continue card.
"use strict";

book.onStart(() => {
  const card = document.querySelector(".book-continue");
  if (!card) return;
  const { games } = book.settings;
  const chapters = games.flatMap((game) => game.chapters.map((chapter) => ({ ...chapter, game })));

  // The chapter that was left unfinished, or else the first after it that is not done.
  function wayOn({ done, place }) {
    const at = chapters.findIndex(({ path }) => path === place?.chapter);
    if (at >= 0 && !done.includes(place.chapter)) {
      return { chapter: chapters[at], lead: "Where you left off", verb: "Continue", place };
    }
    const toDo = [...chapters.slice(at + 1), ...chapters].find(({ path }) => !done.includes(path));
    if (!toDo) return { chapter: chapters[0], lead: "All done", verb: "Read again" };
    if (at < 0 && done.length === 0) return { chapter: toDo, lead: "Start here", verb: "Start" };
    return { chapter: toDo, lead: "Up next", verb: "Continue" };
  }

  function dots(place) {
    return Array.from({ length: place.sections }, (_, index) => {
      const dot = document.createElement("i");
      dot.classList.toggle("book-passed", index + 1 < place.section);
      dot.classList.toggle("book-here", index + 1 === place.section);
      return dot;
    });
  }

  book.bookmarks.watch((bookmarks) => {
    const { chapter, lead, verb, place } = wayOn(bookmarks);
    const part = (selector) => card.querySelector(selector);
    part(".book-thumbnail").style.backgroundImage = chapter.game.picture && `url("${chapter.game.picture}")`;
    part(".book-label").textContent = `${lead} · ${chapter.game.title}`;
    part("b").textContent = chapter.title;
    part(".book-dots").replaceChildren(...(place?.section ? dots(place) : []));
    part("small").textContent = place?.section ? `Section ${place.section} of ${place.sections}` : "";
    part("a").href = book.address(chapter.path, place?.anchor);
    part("a span").textContent = verb;
  });
});
