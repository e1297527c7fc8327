"""One shape, or a short word, on each of many spaces.

Each copy is written at its space's centre, which the layout has ready, and all are then shifted together.
That is several times quicker than working out where each copy goes.
"""

from collections.abc import Iterable, Mapping

from .layout import Layout
from .shapes import BASELINE, Point, Shape, n, path, safe

CENTRE: Point = (0, 0)


def _shift(x: float, y: float) -> str:
    return f' transform="translate({n(x)} {n(y)})"'


def stamps(
    layout: Layout, shape: Shape, spaces: Iterable[str], offset: Point = CENTRE, more: str = ""
) -> str:
    """One path with a copy of a shape at this offset from the centre of each space."""
    rest, (across, down) = shape.rest, shape.start
    data = "".join([f"M{centre}{rest}" for centre in map(layout.written.__getitem__, spaces)])
    shift = _shift(offset[0] + across, offset[1] + down)
    return path(data, shape.fill, shape.stroke, shape.width, shift + more)


def lettering(
    layout: Layout, words: Mapping[str, str], size: float, fill: str, classes: str, offset: Point = CENTRE
) -> str:
    """The words of each space, centred at this offset from its centre."""
    endings = {one: f' font-size="{n(size)}" fill="{fill}">{safe(one)}</text>' for one in set(words.values())}
    places = zip((layout.written[space].split() for space in words), words.values(), strict=True)
    texts = "".join([f'<text x="{x}" y="{y}"{endings[one]}' for (x, y), one in places])
    return f'<g class="{classes}"{_shift(offset[0], offset[1] + size * BASELINE)}>{texts}</g>'
