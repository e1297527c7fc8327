"""Where each space of a grid lies in the picture."""

import math
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from rules_kit.core.board.areas import AreaGrid, Wedge
from rules_kit.core.board.grid import Grid
from rules_kit.core.board.spaces import cell, column_name

from .shapes import Point, box, circle, corners, line, polygon

SPACE = 40
_HEX = 46 / math.sqrt(3)
_TILE = 112
_SIDES = ("NE", "E", "SE", "SW", "W", "NW")
_SQUARE_SIDES = {
    (SPACE, 0): line("20,20 20,-20"),
    (-SPACE, 0): line("-20,-20 -20,20"),
    (0, SPACE): line("20,20 -20,20"),
    (0, -SPACE): line("-20,-20 20,-20"),
}
"""Each side of a square, by the way to the neighbour that shares it."""


@dataclass(frozen=True)
class Layout:
    """Centres and outlines by space. `fills` and `edges` are SVG path data."""

    centres: dict[str, Point]
    fills: dict[str, str]
    edges: dict[str, str]
    bounds: tuple[float, float, float, float]
    labels: tuple[tuple[Point, str], ...] = ()
    seams: str = ""
    """The edges of large tiles."""
    links: str = ""
    """Lines between areas that are neighbours but share no border in the picture."""
    square: bool = False
    spots: dict[str, list[Point]] = field(default_factory=dict)
    """Where to draw the terrain of an area with several parts."""

    def outline(self, spaces: list[str]) -> str:
        """Path data for a line round spaces. Squares that touch share one."""
        if not self.square:
            return "".join(self.edges[space] for space in spaces)
        inside = [self.centres[space] for space in spaces]
        data = ""
        for x, y in inside:
            for (dx, dy), side in _SQUARE_SIDES.items():
                if (x + dx, y + dy) not in inside:
                    data += side.data(x, y)
        return data


def _bounds(points: list[Point], before: float, after: float) -> tuple[float, float, float, float]:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    extra = before + after
    return min(xs) - before, min(ys) - before, max(xs) - min(xs) + extra, max(ys) - min(ys) + extra


@lru_cache(maxsize=16)
def _regular(kind: str, width: int, height: int) -> Layout:
    hexes = kind == "hex"
    across, down = (46, _HEX * 1.5) if hexes else (SPACE, SPACE)
    shape = polygon(corners(6, _HEX)) if hexes else box(-20, -20, SPACE, SPACE, "none")
    centres = {}
    for space in Grid(kind, ((".",) * width,) * height).spaces:
        column, row = cell(space)
        indent = 0.5 if hexes and row % 2 == 1 else 0.0
        centres[space] = ((column + indent) * across, row * down)
    fills = {space: shape.data(*centre) for space, centre in centres.items()}
    half = _HEX if hexes else SPACE / 2
    margin = 28 if width > 16 else 20
    labels: list[tuple[Point, str]]
    labels = [((column * across, -half - margin / 2), column_name(column)) for column in range(width)]
    labels += [((-half - margin / 2, row * down), str(row + 1)) for row in range(height)]
    return Layout(
        centres,
        fills,
        fills,
        _bounds([*centres.values()], half + margin, half + 6),
        tuple(labels),
        square=not hexes,
    )


def _tile_centre(q: int, r: int) -> Point:
    return _TILE * math.sqrt(3) * (q + r / 2), _TILE * 1.5 * r


def _wedge(wedge: Wedge) -> list[Point]:
    q, r, part = wedge
    outer, inner = corners(6, _TILE), corners(6, _TILE * 0.4)
    if part != "centre":
        first, second = _SIDES.index(part), (_SIDES.index(part) + 1) % 6
        inner = [inner[first], outer[first], outer[second], inner[second]]
    x, y = _tile_centre(q, r)
    return [(round(x + across), round(y + down)) for across, down in inner]


def mean_point(points: list[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _areas(grid: AreaGrid) -> Layout:
    centres, fills, edges, spots = {}, {}, {}, {}
    borders: dict[str, set[frozenset[Point]]] = {name: set() for name in grid.spaces}
    extent: list[Point] = []
    for name in grid.spaces:
        if parts := [_wedge(wedge) for wedge, owner in grid.wedges.items() if owner == name]:
            spots[name] = [mean_point(part) for part in parts]
            middle = mean_point(spots[name])
            centres[name] = min(spots[name], key=lambda spot: round(math.dist(spot, middle)))
            fills[name] = "".join(polygon(part).data(0, 0) for part in parts)
            sides = Counter(frozenset((part[i - 1], part[i])) for part in parts for i in range(len(part)))
            borders[name] = set(sides)
            edges[name] = "".join(line(sorted(side)).data(0, 0) for side in sides if sides[side] == 1)
            extent += [point for part in parts for point in part]
    # Areas that name no tile stand in a ring below the rest.
    loose = [name for name in grid.spaces if name not in centres]
    radius = max(60, len(loose) * 17)
    top = max((y for _, y in extent), default=0) + radius + 50
    for name, (x, y) in zip(loose, corners(len(loose), radius), strict=True):
        centres[name] = (x, y + top)
        fills[name] = edges[name] = circle(0, 0, 38, "none").data(x, y + top)
        extent += [(x - 38, y + top - 38), (x + 38, y + top + 38)]
    links = "".join(
        line([centres[name], centres[other]]).data(0, 0)
        for name in grid.spaces
        for other in grid.neighbours(name)
        if name < other and not borders[name] & borders[other]
    )
    tiles = sorted({wedge[:2] for wedge in grid.wedges})
    seams = "".join(polygon(corners(6, _TILE)).data(*_tile_centre(*tile)) for tile in tiles)
    return Layout(centres, fills, edges, _bounds(extent, 10, 10), seams=seams, links=links, spots=spots)


@lru_cache(maxsize=16)
def layout_of(grid: Grid) -> Layout:
    """The layout of any grid."""
    return _areas(grid) if isinstance(grid, AreaGrid) else _regular(grid.kind, grid.width, grid.height)
