"""Flat shapes that can be stamped anywhere. Colours are attributes, so pictures need no stylesheet."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from itertools import pairwise
from unicodedata import east_asian_width
from urllib.parse import quote

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]
"""Left, top, width and height."""
INK = "#1d2433"
SOFT_INK = "#535b6b"
PAPER = "#fffefb"
GOLD = "#ffc53d"
FONT = "Roboto, Segoe UI, Helvetica, Arial, sans-serif"
_LETTER_WIDTHS = {
    **dict.fromkeys(" .,:;!'’()-/Iijlft", 0.31),
    **dict.fromkeys("ABCDGHKNOQRUVXY&", 0.74),
    **dict.fromkeys("MWmw%@…", 0.92),
    "r": 0.4,
}
"""In ems, for bold Helvetica, which is the widest face in `FONT`."""
BASELINE = 0.36
"""In ems, how far below the middle of a line of text its letters stand."""
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@lru_cache(maxsize=16384)
def n(value: float) -> str:
    """A coordinate, as short as it can be."""
    return f"{value:z.1f}".removesuffix(".0")  # With z, minus zero is written as 0.


@dataclass(frozen=True)
class Shape:
    """An outline, relative to the point where it is stamped."""

    start: Point
    rest: str
    fill: str = "none"
    stroke: str = "none"
    width: float = 1

    def data(self, x: float, y: float) -> str:
        return f"M{n(x + self.start[0])} {n(y + self.start[1])}{self.rest}"

    def stamp(self, places: Iterable[Point] = ((0, 0),), more: str = "") -> str:
        """One path holding a copy at each place, which keeps a large board quick to draw."""
        data = "".join(self.data(x, y) for x, y in places)
        return path(data, self.fill, self.stroke, self.width, more)


def path(data: str, fill: str = "none", stroke: str = "none", width: float = 1, more: str = "") -> str:
    pen = f' stroke="{stroke}" stroke-width="{n(width)}"' if stroke != "none" else ""
    return f'<path d="{data}" fill="{fill}"{pen}{more}/>' if data else ""


def _points(points: str | Iterable[Point]) -> list[Point]:
    if not isinstance(points, str):
        return list(points)
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in points.split())]


def line(points: str | Iterable[Point], stroke: str = INK, width: float = 1) -> Shape:
    """A line through points, which may be written `"x,y x,y"`."""
    corners = _points(points)
    rest = "".join(f"l{n(x2 - x1)} {n(y2 - y1)}" for (x1, y1), (x2, y2) in pairwise(corners))
    return Shape(corners[0], rest, "none", stroke, width)


def segment(start: Point, end: Point) -> str:
    """Path data for one straight line."""
    return f"M{n(start[0])} {n(start[1])}l{n(end[0] - start[0])} {n(end[1] - start[1])}"


def polygon(
    points: str | Iterable[Point], fill: str = "none", stroke: str = "none", width: float = 1
) -> Shape:
    edge = line(points)
    return Shape(edge.start, edge.rest + "z", fill, stroke, width)


def box(
    x: float, y: float, across: float, down: float, fill: str, stroke: str = "none", width: float = 1
) -> Shape:
    return Shape((x, y), f"h{n(across)}v{n(down)}h{n(-across)}z", fill, stroke, width)


def circle(x: float, y: float, radius: float, fill: str, stroke: str = "none", width: float = 1) -> Shape:
    radius = round(radius, 1)  # If the radius and the diameter were rounded apart, it would be an oval.
    arc = f"a{n(radius)} {n(radius)} 0 1 0 "
    return Shape((x - radius, y), f"{arc}{n(2 * radius)} 0{arc}{n(-2 * radius)} 0z", fill, stroke, width)


def rounded(points: Sequence[Point], radius: float) -> Shape:
    """A polygon with its corners rounded off."""

    def toward(corner: Point, other: Point) -> Point:
        x, y = between(corner, other, min(0.5, radius / (math.dist(corner, other) or 1)))
        return round(x, 1), round(y, 1)  # Else the errors of relative steps would add up.

    pen = start = toward(points[-1], points[0])
    rest = ""
    for before, corner, after in with_neighbours(points):
        (x1, y1), (x2, y2) = toward(corner, before), toward(corner, after)
        rest += f"l{n(x1 - pen[0])} {n(y1 - pen[1])}"
        rest += f"q{n(corner[0] - x1)} {n(corner[1] - y1)} {n(x2 - x1)} {n(y2 - y1)}"
        pen = x2, y2
    return Shape(start, rest + "z")


def with_neighbours(loop: Sequence[Point]) -> Iterable[tuple[Point, Point, Point]]:
    """Each corner of a polygon, between the one before it and the one after."""
    return zip([loop[-1], *loop[:-1]], loop, [*loop[1:], loop[0]], strict=True)


def between(start: Point, end: Point, share: float) -> Point:
    """The point this share of the way along a line."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def mean_point(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(points), sum(ys) / len(points)


def corners(sides: int, radius: float, turn: float = -90) -> list[Point]:
    """The corners of a regular polygon, the first at `turn` degrees clockwise from east."""
    angles = (math.radians(turn + 360 * corner / sides) for corner in range(sides))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


@lru_cache(maxsize=1024)
def safe(words: str) -> str:
    """A reader's text for SVG or HTML, less the characters that XML forbids."""
    return escape(_NOT_XML.sub("", words))


def text(x: float, y: float, words: str, size: float, fill: str = INK, more: str = "") -> str:
    """Bold text centred on a point."""
    return (
        f'<text x="{n(x)}" y="{n(y + size * BASELINE)}" font-size="{n(size)}" fill="{fill}"{more}>'
        f"{safe(words)}</text>"
    )


@lru_cache(maxsize=1024)
def _ems(letter: str) -> float:
    return 1 if east_asian_width(letter) in "WF" else _LETTER_WIDTHS.get(letter, 0.6)


def text_width(words: str, size: float) -> float:
    """About how wide bold text is. The browser sets it, so this errs on the wide side."""
    return size * sum(map(_ems, words))


def group(body: str, classes: str, more: str = "") -> str:
    return f'<g class="{classes}"{more}>{body}</g>' if body else ""


def data_uri(picture: str) -> str:
    """An SVG picture as an `<img>` source, which even an untrusted notebook shows."""
    if "'" not in picture:  # Single quotes need no escaping, which makes a picture a fifth smaller.
        picture = picture.replace('"', "'")
    return "data:image/svg+xml," + quote(picture, safe=" =/:;,()'")
