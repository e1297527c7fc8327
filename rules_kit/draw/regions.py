"""The shape that some spaces make together: its outline, its hatching and its separate patches."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Sized
from functools import lru_cache
from typing import TypeVar

from .lattice import Lattice
from .layout import SPACE, Layout
from .shapes import Point, Shape, between, n, polygon, rounded, with_neighbours
from .vast import Squares

_HATCH_GAP = 10
_MOST_IN_FULL = 3600
Kind = TypeVar("Kind")


def is_vast(spaces: Sized) -> bool:
    """So many spaces are drawn more plainly, which keeps them quick to draw and to print."""
    return len(spaces) > _MOST_IN_FULL


def _turn(before: Point, corner: Point, after: Point) -> float:
    """More than 0 for a right turn, and 0 for none."""
    return (corner[0] - before[0]) * (after[1] - corner[1]) - (corner[1] - before[1]) * (after[0] - corner[0])


def loops(layout: Layout, spaces: Iterable[str]) -> Iterator[list[Point]]:
    """The corners of each closed line round the spaces, with the spaces on its right."""
    inside = dict.fromkeys(spaces)
    onward = defaultdict(list)
    for space in inside:
        for start, end, _ in layout.sides(space, inside):
            onward[start].append(end)
    for first in list(onward):
        while onward[first]:
            loop = [first, onward[first].pop()]
            while loop[-1] != first:
                ends = onward[loop[-1]]
                if len(ends) > 1:  # Two squares touch at a corner, and each keeps its own line.
                    ends.sort(key=lambda end: _turn(loop[-2], loop[-1], end))
                loop.append(ends.pop())
            yield [bend[1] for bend in with_neighbours(loop[:-1]) if _turn(*bend)]


def _inward(start: Point, end: Point) -> Point:
    length = math.dist(start, end)
    return (start[1] - end[1]) / length, (end[0] - start[0]) / length


def _inset(loop: Sequence[Point], distance: float) -> list[Point]:
    moved = []
    for before, corner, after in with_neighbours(loop):
        (x1, y1), (x2, y2) = _inward(before, corner), _inward(corner, after)
        reach = distance / (1 + x1 * x2 + y1 * y2)
        moved.append((round(corner[0] + (x1 + x2) * reach, 1), round(corner[1] + (y1 + y2) * reach, 1)))
    return moved


@lru_cache(maxsize=1024)
def _loop_shape(loop: tuple[Point, ...], inset: float, radius: float) -> Shape:
    corners = _inset(loop, inset) if inset else loop
    return rounded(corners, radius) if radius else polygon(corners)


def outline(layout: Layout, spaces: Iterable[str], *, inset: float = 0, radius: float = 0) -> str:
    """Path data round the spaces. An inset keeps the lines of two regions that touch apart."""
    data, radius = [], 0 if is_vast(layout.centres) else radius
    for loop in loops(layout, spaces):
        left, top = loop[0]  # Measured from here, the loops of one shape share the work.
        data.append(_loop_shape(tuple((x - left, y - top) for x, y in loop), inset, radius).data(left, top))
    return "".join(data)


def runs(centres: Iterable[Point]) -> list[tuple[float, float, float]]:
    """Each unbroken row among squares that are in reading order: its first centre, and its width."""
    found: list[tuple[float, float, float]] = []
    left = top = width = math.inf
    for x, y in centres:
        if y == top and x == left + width:
            width += SPACE
            found[-1] = left, top, width
        else:
            left, top, width = x, y, SPACE
            found.append((left, top, width))
    return found


def _vast_squares(layout: Layout, spaces: Collection[str]) -> Squares | None:
    centres = layout.centres
    if layout.kind == "square" and is_vast(centres) and isinstance(centres, Lattice):
        return Squares(centres, spaces)
    return None


def cover(layout: Layout, spaces: Collection[str], *, radius: float = 0) -> str:
    """Path data to fill the spaces."""
    squares = _vast_squares(layout, spaces)
    return squares.cover() if squares else outline(layout, spaces, radius=radius)


def cover_and_edge(
    layout: Layout, spaces: Collection[str], *, inset: float, radius: float
) -> tuple[str, str]:
    """Path data to fill the spaces, and for the line round them."""
    if squares := _vast_squares(layout, spaces):
        return squares.cover(), squares.edge(inset)
    data = outline(layout, spaces, inset=inset, radius=radius)
    return data, data


@lru_cache(maxsize=64)
def _hatched(corners: tuple[Point, ...], falling: bool) -> Shape:
    """The diagonals that cross a convex shape."""
    sums = [x - y if falling else x + y for x, y in corners]
    data = ""
    pen: Point = (0, 0)
    for step in range(math.floor(min(sums) / _HATCH_GAP) + 1, math.ceil(max(sums) / _HATCH_GAP)):
        level = step * _HATCH_GAP
        (x1, y1), (x2, y2) = (
            between(corners[index - 1], corners[index], (level - sums[index - 1]) / (total - sums[index - 1]))
            for index, total in enumerate(sums)
            if (sums[index - 1] < level) != (total < level)
        )
        data += f"m{n(x1 - pen[0])} {n(y1 - pen[1])}l{n(x2 - x1)} {n(y2 - y1)}"
        pen = x2, y2
    return Shape((0, 0), data)


def hatching(layout: Layout, spaces: Iterable[str], *, falling: bool = False) -> str:
    """Path data for diagonal lines over the spaces, which rise to the right unless they are `falling`."""
    data = ""
    for space in spaces:
        for part in layout.parts(space):
            # Measuring from a point on a diagonal makes the lines of neighbours join up.
            left, top = (value // _HATCH_GAP * _HATCH_GAP for value in part[0])
            data += _hatched(tuple((x - left, y - top) for x, y in part), falling).data(left, top)
    return data


def patches(layout: Layout, kinds: Mapping[str, Kind]) -> Iterator[tuple[Kind, list[str]]]:
    """Each set of spaces that are of one kind and are joined by their sides."""
    seen = set()
    for first, kind in kinds.items():
        if first in seen:
            continue
        seen.add(first)
        patch = [first]
        for space in patch:
            for _, _, beyond in layout.sides(space):
                if beyond and beyond not in seen and kinds.get(beyond) == kind:
                    seen.add(beyond)
                    patch.append(beyond)
        yield kind, patch


def most_central(layout: Layout, spaces: list[str]) -> str:
    middle = layout.middle(spaces)
    return min(spaces, key=lambda space: math.dist(layout.centres[space], middle))
