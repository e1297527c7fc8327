"""Flat shapes that can be stamped anywhere. Colours are attributes, so pictures need no stylesheet."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from urllib.parse import quote

Point = tuple[float, float]
INK = "#1d2430"
PAPER = "#fffdf7"
FONT = "DejaVu Sans, Verdana, sans-serif"


def n(value: float) -> str:
    """A coordinate, as short as it can be."""
    return f"{round(value, 1):zg}"  # With z, minus zero is written as 0.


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
    arc = f"a{n(radius)} {n(radius)} 0 1 0 "
    return Shape((x - radius, y), f"{arc}{n(2 * radius)} 0{arc}{n(-2 * radius)} 0z", fill, stroke, width)


def corners(sides: int, radius: float, turn: float = -90) -> list[Point]:
    """The corners of a regular polygon, the first at `turn` degrees clockwise from east."""
    angles = (math.radians(turn + 360 * corner / sides) for corner in range(sides))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def safe(words: str) -> str:
    """A reader's text for SVG or HTML, less the characters that XML forbids."""
    return escape(re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "", words))


def text(x: float, y: float, words: str, size: float, fill: str = INK, more: str = "") -> str:
    """Bold text centred on a point."""
    return (
        f'<text x="{n(x)}" y="{n(y + size * 0.36)}" font-size="{n(size)}" fill="{fill}"{more}>'
        f"{safe(words)}</text>"
    )


def pill(x: float, y: float, words: str, size: float, fill: str = INK, ink: str = PAPER) -> str:
    """Text on a rounded label."""
    across, down = len(words) * size * 0.66 + size * 0.7, size * 1.35
    return (
        f'<rect x="{n(x - across / 2)}" y="{n(y - down / 2)}" width="{n(across)}" height="{n(down)}" '
        f'rx="{n(down / 2)}" fill="{fill}" stroke="{ink}" stroke-width=".6"/>' + text(x, y, words, size, ink)
    )


def svg(body: str, bounds: tuple[float, float, float, float], more: str = "") -> str:
    """A whole picture. `bounds` are its left, top, width and height."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(n, bounds))}"{more}>'
        f'<g font-family="{FONT}" font-weight="bold" text-anchor="middle" stroke-linejoin="round" '
        f'stroke-linecap="round">{body}</g></svg>'
    )


def data_uri(picture: str) -> str:
    """An SVG picture as an `<img>` source, which even an untrusted notebook shows."""
    return "data:image/svg+xml," + quote(picture, safe=" =/:;,()")
