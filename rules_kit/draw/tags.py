"""Small labels of words and drawings, and finding room for them where they hide nothing."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from . import shapes
from .art import art
from .shapes import INK, PAPER, Point, Shape, n, text, text_width

_ROUNDING = 0.45
"""The radius of a tag's corners, as a multiple of its lettering's size."""
_BUCKET = 96
_TALLEST_STEP = 16
"""Places for a label are tried no further apart than this."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def at(cls, centre: Point, across: float, down: float) -> "Box":
        x, y = centre
        return cls(x - across / 2, y - down / 2, x + across / 2, y + down / 2)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def overlap(self, other: "Box") -> float:
        if other.top >= self.bottom or other.bottom <= self.top:
            return 0
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return across * down if across > 0.01 and down > 0.01 else 0

    def holds(self, point: Point) -> bool:
        return self.nearest(point) == point

    def nearest(self, point: Point) -> Point:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)


@dataclass(frozen=True)
class Word:
    words: str
    colour: str = INK
    classes: str = "rk-lettering"


@dataclass(frozen=True)
class Drawing:
    name: str
    scale: float = 1.35
    """Its size, as a multiple of the lettering's."""


class Label(ABC):
    """Anything for which room must be found."""

    @property
    @abstractmethod
    def across(self) -> float: ...

    @property
    @abstractmethod
    def down(self) -> float: ...

    def box(self, centre: Point) -> Box:
        return Box.at(centre, self.across, self.down)

    def below(self, box: Box) -> Point:
        return box.centre[0], box.bottom + self.down / 2

    def above(self, box: Box) -> Point:
        return box.centre[0], box.top - self.down / 2

    def around(self, box: Box, rings: int) -> Iterator[Point]:
        """Places beside a box, and then in wider and wider rings."""
        x, y = box.centre
        pitch = min(self.down, _TALLEST_STEP) + 2
        for ring in range(rings):
            gap = 3 + ring * pitch
            right, left = box.right + gap + self.across / 2, box.left - gap - self.across / 2
            below, above = box.bottom + gap + self.down / 2, box.top - gap - self.down / 2
            rows = math.ceil((below - y) / pitch)
            heights = [y + pitch * row for row in sorted(range(rows, -rows - 1, -1), key=abs)]
            beside = [height for height in heights if box.top <= height <= box.bottom]
            yield from ((side, height) for side in (right, left) for height in beside)
            yield from ((x, below), (x, above))
            yield from ((side, height) for height in heights[len(beside) :] for side in (right, left))


@dataclass(frozen=True)
class Tag(Label):
    """A row of words and drawings on a rounded backing."""

    items: tuple[Word | Drawing, ...]
    size: float
    gap: float = 0.15
    """Between two items, as a multiple of the lettering's size."""
    padding: float = 0.3
    """At each end, as a multiple of the lettering's size."""
    tallness: float = 1.25
    backing: str = PAPER
    """Only paper follows the theme."""
    rim: str = ""

    @cached_property
    def _widths(self) -> list[float]:
        return [
            text_width(item.words, self.size) if isinstance(item, Word) else self.size * item.scale
            for item in self.items
        ]

    @cached_property
    def across(self) -> float:
        gaps = self.gap * (len(self.items) - 1)
        return max(self.down, sum(self._widths) + self.size * (2 * self.padding + gaps))

    @property
    def down(self) -> float:
        return self.size * self.tallness

    def draw(self, centre: Point) -> str:
        across, down, more = self.across, self.down, ""
        left, top = centre[0] - across / 2, centre[1] - down / 2
        if self.rim:
            more = f' stroke="{self.rim}" class="rk-backing rk-pen"'
        elif self.backing == PAPER:
            more = ' class="rk-backing"'
        return (
            f'<rect x="{n(left)}" y="{n(top)}" width="{n(across)}" height="{n(down)}" '
            f'rx="{n(self.size * _ROUNDING)}" fill="{self.backing}"{more}/>{self._contents(centre)}'
        )

    @property
    def plate(self) -> Shape:
        """Its backing as a shape to stamp, whose thick line rounds the corners."""
        line = 2 * self.size * _ROUNDING
        across, down = self.across - line, self.down - line
        return shapes.box(-across / 2, -down / 2, across, down, self.backing, self.backing, line)

    def _contents(self, centre: Point) -> str:
        drawn, gap = "", self.size * self.gap
        left = centre[0] - (sum(self._widths) + gap * (len(self.items) - 1)) / 2
        for item, width in zip(self.items, self._widths, strict=True):
            x, y = left + width / 2, centre[1]
            if isinstance(item, Word):
                drawn += text(x, y, item.words, self.size, item.colour, f' class="{item.classes}"')
            else:
                drawn += art(item.name, (x, y), width)
            left += width + gap
        return drawn


def shortened(words: str, size: float, room: float) -> str:
    """Words cut to a width. Their end is kept, for that is what tells "Tank 1" from "Tank 2"."""
    short, kept = words, len(words) - 2
    while kept > 1 and text_width(short, size) > room:
        kept -= 1
        short = f"{words[:kept].rstrip()}…{words[-2:].lstrip()}"
    return short


class Clearing:
    """The part of a picture in which tags may go, and what has been put there so far."""

    def __init__(self, limits: Box) -> None:
        self._limits = limits
        self._taken: dict[tuple[int, int], list[Box]] = defaultdict(list)

    @staticmethod
    def _buckets(box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = box
        columns = range(int(left) // _BUCKET, int(right) // _BUCKET + 1)
        return product(columns, range(int(top) // _BUCKET, int(bottom) // _BUCKET + 1))

    def take(self, box: Box) -> None:
        for bucket in self._buckets(box):
            self._taken[bucket].append(box)

    def _near(self, box: Box) -> list[Box]:
        return [other for bucket in self._buckets(box) for other in self._taken.get(bucket, ())]

    def is_free(self, box: Box) -> bool:
        return not any(map(box.overlap, self._near(box)))

    def inside(self, tag: Label, place: Point) -> Point:
        """The nearest place at which the whole tag is in the picture."""
        (left, top, right, bottom), (x, y) = self._limits, place
        across, down = tag.across / 2, tag.down / 2
        return min(max(x, left + across), right - across), min(max(y, top + down), bottom - down)

    def free_place(self, tag: Label, places: Iterable[Point]) -> Point | None:
        """Take the first of these places at which the tag hides nothing."""
        if tag.down > self._limits.bottom - self._limits.top:
            return None
        for wanted in places:
            place = self.inside(tag, wanted)
            box = tag.box(place)
            if self.is_free(box):
                self.take(box)
                return place
        return None

    def best_place(self, tag: Label, places: Iterable[Point]) -> Point:
        """Take the first of the places at which the tag hides least."""
        boxes = [tag.box(self.inside(tag, place)) for place in places]
        best = min(boxes, key=lambda box: round(sum(map(box.overlap, set(self._near(box))))))
        self.take(best)
        return best.centre
