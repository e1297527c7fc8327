"""The room inside an area: where its name goes, and how pieces share the rest."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from .layout import Layout
from .shapes import Point, mean_point
from .tags import Box, Drawing, Tag, Word

_STEP = 6
"""How far apart the places are that are tried."""
_MIDDLE = Box.at((0, 0), 60, 60)
"""What a name leaves for the largest piece, if it can."""
_MOTIF = 34
_Shape = tuple[tuple[Point, ...], ...]
"""The parts of an area, measured from its centre, so that areas of one shape share the work."""


def _shape(layout: Layout, area: str) -> _Shape:
    x, y = layout.centres[area]
    return tuple(tuple((round(a - x), round(b - y)) for a, b in part) for part in layout.parts(area))


def _holds(part: Sequence[Point], x: float, y: float) -> bool:
    sides = zip(part, (*part[1:], part[0]), strict=True)
    return all((x2 - x1) * (y - y1) >= (y2 - y1) * (x - x1) for (x1, y1), (x2, y2) in sides)


@lru_cache(maxsize=128)
def _places(shape: _Shape) -> dict[Point, None]:
    """The places inside an area, the nearest to its centre first."""
    inside: set[Point] = set()
    for part in shape:
        spans = (
            range(int(min(ends)) // _STEP * _STEP, int(max(ends)) + 1, _STEP)
            for ends in zip(*part, strict=True)
        )
        inside.update((x, y) for x, y in product(*spans) if _holds(part, x, y))
    return dict.fromkeys(sorted(inside, key=lambda place: (math.hypot(*place), place)))


def _outside(places: dict[Point, None], at: Point, across: float, down: float) -> int:
    """How many of the corners of a box, and of the middles of its sides, lie outside."""
    (x, y), dx, dy = at, round(across / 2 / _STEP) * _STEP, round(down / 2 / _STEP) * _STEP
    return sum(point not in places for point in product((x - dx, x, x + dx), (y - dy, y, y + dy)))


@lru_cache(maxsize=256)
def _name_place(shape: _Shape, across: int, down: int) -> Point:
    places = _places(shape)
    motifs = [Box.at(mean_point(part), _MOTIF, _MOTIF) for part in shape]

    def cost(place: Point) -> float:
        box = Box.at(place, across, down)
        hidden = box.overlap(_MIDDLE) + sum(map(box.overlap, motifs)) / 10
        astray = _outside(places, place, across * 0.85, down * 0.7)
        return astray * 150 + hidden + math.dist(place, (0, -_MOTIF))

    return min(places, key=cost)


@lru_cache(maxsize=1024)
def name_tag(layout: Layout, area: str, drawing: str) -> tuple[Tag, Point]:
    """An area's name, after any `drawing` of its terrain, and its place, which no piece ever takes."""
    words = (Drawing(drawing), Word(area)) if drawing else (Word(area),)
    tag, (x, y) = Tag(words, layout.lettering, padding=0.2, tallness=1.1), layout.centres[area]
    across = Tag((Word(area),), layout.lettering).across
    dx, dy = _name_place(_shape(layout, area), math.ceil(across / _STEP) * _STEP, round(tag.down))
    return tag, (x + dx, y + dy)


@lru_cache(maxsize=16)
def name_boxes(layout: Layout) -> tuple[Box, ...]:
    return tuple(tag.box(place) for tag, place in (name_tag(layout, area, "") for area in layout.centres))


def packed(layout: Layout, area: str, sizes: Sequence[Point], taken: Sequence[Box]) -> list[Box] | None:
    """A box of each size, as near the centre as what is `taken` and those before it allow, if all fit."""
    places, (x, y) = _places(_shape(layout, area)), layout.centres[area]
    span = 2 * math.hypot(*next(reversed(places))) + max(map(max, sizes))
    reach = Box.at((x, y), span, span)
    near, boxes = [box for box in taken if box.overlap(reach)], []
    for across, down in sizes:
        for dx, dy in places:
            box = Box.at((x + dx, y + dy), across, down)
            # A base is round or nearly so, and may lean a little over the border.
            if not any(map(box.overlap, near)) and not _outside(places, (dx, dy), across * 0.65, down * 0.65):
                break
        else:
            return None
        near.insert(0, box)
        boxes.append(box)
    return boxes
