// Lists what a reader could not read: text that is cut off, too faint, or off the side of the page.
() => {
  const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const known = new Map();
  const rgba = (colour) => {
    if (!known.has(colour)) {
      canvas.clearRect(0, 0, 1, 1);
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
      known.set(colour, [...canvas.getImageData(0, 0, 1, 1).data]);
    }
    return known.get(colour);
  };
  const light = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
      const value = colour[index] / 255;
      return sum + weight * (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    }, 0);
  const behind = (element) => {
    const colour = rgba(getComputedStyle(element).backgroundColor);
    return colour[3] > 200 || !element.parentElement ? colour : behind(element.parentElement);
  };
  const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  for (const element of document.querySelectorAll(":is(.rk, .book-bar, .book-menu, #book-main) :not(.rk-picture *, .rk-isometric *, .rk-board *, .book-board *, option, .rk-voice, .book-bar .book-tool span)")) {
    const words = [...element.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data).join("").trim();
    if (!words || !element.checkVisibility({ visibilityProperty: true })) continue;
    const style = getComputedStyle(element);
    const drawn = element instanceof SVGElement;
    const [ink, paper] = [light(rgba(drawn ? style.fill : style.color)), light(behind(element))];
    if ((Math.max(ink, paper) + 0.05) / (Math.min(ink, paper) + 0.05) < 4.5) faults.push(`faint: ${words}`);
    if (drawn) {
      const [box, frame] = [element.getBoundingClientRect(), element.ownerSVGElement.getBoundingClientRect()];
      if (box.left < frame.left - 1 || box.right > frame.right + 1) faults.push(`cut off: ${words}`);
    } else if (style.overflowX === "hidden" && !element.matches(".book-page-name") && element.scrollWidth > element.clientWidth + 1) faults.push(`cut off: ${words}`);
  }
  for (const list of document.querySelectorAll(".rk select")) {
    canvas.font = getComputedStyle(list).font;
    const words = list.selectedOptions[0]?.text ?? "";
    const wraps = getComputedStyle(list).appearance === "base-select";
    if (wraps ? list.scrollWidth > list.clientWidth + 1 : canvas.measureText(words).width > list.clientWidth - 36) faults.push(`cut off: ${words}`);
  }
  for (const picture of document.images) if (picture.complete && !picture.naturalWidth) faults.push(`no picture: ${picture.alt}`);
  return [...new Set(faults)];
}
