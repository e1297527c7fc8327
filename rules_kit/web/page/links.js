// Makes links land: on an anchor of this page, on one that has moved to another chapter, or in JupyterLab.
"use strict";

// Where an anchor that is not in the chapter `from` has gone, as [chapter, anchor], if it is anywhere.
book.newHome = (from, anchor) => {
  const { chapters, renamed } = book.anchors;
  const reworded = renamed[`${from}#${anchor}`];
  if (reworded) {
    const split = reworded.indexOf("#");
    return [reworded.slice(0, split), reworded.slice(split + 1)];
  }
  // Many chapters share a heading such as "At the table". A chapter that is split goes on in the next.
  const at = chapters.findIndex(({ path }) => path === from);
  const nearestFirst = [...chapters.slice(at + 1), ...chapters.slice(0, Math.max(0, at)).reverse()];
  const holders = nearestFirst.filter(({ anchors }) => anchors.includes(anchor)).map(({ path }) => path);
  const folderOf = (path) => path.split("/")[0];
  const inThisGame = holders.find((path) => folderOf(path) === folderOf(from));
  if (inThisGame) return [inThisGame, anchor];
  return holders.length === 1 ? [holders[0], anchor] : undefined;
};

book.onStart(() => {
  // Exhibits arrive after the prose and push it down, so hold the anchor in view until the reader moves.
  function holdInView(target) {
    const hold = new ResizeObserver(() => target.scrollIntoView());
    hold.observe(document.getElementById("book-main"));
    book.onFirstTouch(() => hold.disconnect());
    addEventListener("hashchange", () => hold.disconnect());
  }

  async function goOnIfMoved() {
    const anchor = book.anchorIn(location.hash);
    if (!anchor || !book.settings.path || document.getElementById(anchor)) return;
    if (!book.anchors) await book.loadScript(book.settings.anchors);
    const home = book.newHome(book.settings.path, anchor);
    if (home) location.replace(book.address(...home));
  }

  const target = document.getElementById(book.anchorIn(location.hash));
  const [arrival] = performance.getEntriesByType("navigation");
  if (target && arrival?.type !== "back_forward") holdInView(target);
  goOnIfMoved();
  addEventListener("hashchange", goOnIfMoved);

  for (const link of document.querySelectorAll('a[title="Opens in JupyterLab"]')) {
    link.href = link.pathname.replace("/voila/render/", "/lab/tree/");
  }
});
