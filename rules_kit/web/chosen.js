// A board that is wider than its frame opens on its chosen piece. So does the first picture that stands in for it.

export const isTooWide = (scroller) => scroller.scrollWidth > scroller.clientWidth + 4;

export function scrollToChosen(scroller, chosen) {
  const pieces = [...scroller.querySelectorAll("[data-piece]")];
  const piece = pieces.find((one) => one.dataset.piece === chosen) ?? pieces[0];
  if (!piece) return;
  const [at, frame] = [piece.getBoundingClientRect(), scroller.getBoundingClientRect()];
  scroller.scrollBy(at.x - frame.x - frame.width / 2, at.y - frame.y - frame.height / 2);
}
