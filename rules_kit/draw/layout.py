"""Where each space of a grid lies in the picture."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from rules_kit.core.board.areas import AreaGrid, Wedge
from rules_kit.core.board.grid import Grid
from rules_kit.core.board.spaces import column_name

from .lattice import Lattice
from .shapes import Bounds, Point, corners, mean_point, n, polygon

SPACE = 40
_SQUARE = ((-20, -20), (20, -20), (20, 20), (-20, 20))
_HEX = ((0, -26), (23, -13), (23, 13), (0, 26), (-23, 13), (-23, -13))
_SPLIT_TILE, _WHOLE_TILE = 120, 56
"""The radius of a tile. It can be small on a map where none is split into areas."""
_LOOSE_AREA = 46
_NARROWEST_HEXES = 260
"""A picture of a few hexes is widened to this, to leave room for the names of a stack."""
_VAST = 1000
"""A board this wide, such as a whole base plate, gets lettering as large as a space can hold."""
_SIDES = ("NE", "E", "SE", "SW", "W", "NW")
Polygon = Sequence[Point]
"""Convex and clockwise, with whole coordinates so that neighbours share their corners exactly."""
Side = tuple[Point, Point, str | None]
"""The ends of one side of a space, and the space beyond it."""


@dataclass(frozen=True, eq=False)
class Layout(ABC):
    """The centre and the shape of each space."""

    kind: str
    centres: Mapping[str, Point]
    bounds: Bounds
    lettering: float
    """The size of names. A large board is shown small, so its lettering is drawn larger."""
    margin: float = 0
    """The width of the strips for coordinates, at the top and the left."""
    labels: tuple[tuple[Point, str], ...] = ()
    """The coordinates, which a map of areas does without."""
    seams: str = ""
    """Path data for the edges of large tiles."""
    links: Sequence[tuple[str, str]] = ()
    """The pairs of areas that are neighbours."""

    @cached_property
    def written(self) -> Mapping[str, str]:
        """Each centre as a picture writes it."""
        return {space: f"{n(x)} {n(y)}" for space, (x, y) in self.centres.items()}

    @abstractmethod
    def parts(self, space: str) -> Sequence[Polygon]:
        """Only an area has more than one."""

    @abstractmethod
    def sides(self, space: str, apart_from: Container[str | None] = ()) -> list[Side]:
        """Its sides, but for those that it shares with some other spaces."""

    def near(self, left: float, top: float, right: float, bottom: float) -> Iterable[str]:
        """Every space that reaches into a box, and maybe others."""
        return self.centres

    def middle(self, spaces: Sequence[str]) -> Point:
        centres = [self.centres[space] for space in spaces]
        return mean_point(centres) if centres[1:] else centres[0]

    def middles_of_parts(self, spaces: Sequence[str]) -> list[Point]:
        return [mean_point(part) for space in spaces for part in self.parts(space)]

    def link_lines(self) -> str:
        """Path data that joins the neighbours which share no border in the picture."""
        linked = {one for one, _ in self.links}
        bordering = {(one, beyond) for one in linked for _, _, beyond in self.sides(one)}
        apart = (link for link in self.links if link not in bordering)
        return "".join([f"M{self.written[one]}L{self.written[other]}" for one, other in apart])


@dataclass(frozen=True, eq=False, kw_only=True)
class _Regular(Layout):
    """All its spaces have one shape, so the corners of each are worked out only if they are wanted."""

    centres: Lattice
    shape: Polygon

    @cached_property
    def written(self) -> Mapping[str, str]:
        return self.centres.written()

    @cached_property
    def _edges(self) -> list[tuple[Point, Point]]:
        return list(pairwise((self.shape[-1], *self.shape)))

    def near(self, left: float, top: float, right: float, bottom: float) -> Iterable[str]:
        return self.centres.near(left, top, right, bottom)

    def parts(self, space: str) -> Sequence[Polygon]:
        x, y = self.centres[space]
        return [[(x + dx, y + dy) for dx, dy in self.shape]]

    def sides(self, space: str, apart_from: Container[str | None] = ()) -> list[Side]:
        (x, y), space_at = self.centres[space], self.centres.spaces.get
        return [
            ((x + x1, y + y1), (x + x2, y + y2), beyond)
            for (x1, y1), (x2, y2) in self._edges
            # The next centre is twice as far off as the middle of the side.
            if (beyond := space_at((x + x1 + x2, y + y1 + y2))) not in apart_from
        ]


@dataclass(frozen=True, eq=False, kw_only=True)
class _Irregular(Layout):
    shapes: Mapping[str, Sequence[Polygon]]

    @cached_property
    def _sides(self) -> dict[str, list[Side]]:
        owners = {
            (part[index - 1], corner): space
            for space, parts in self.shapes.items()
            for part in parts
            for index, corner in enumerate(part)
        }
        sides: dict[str, list[Side]] = {space: [] for space in self.shapes}
        for (start, end), space in owners.items():
            sides[space].append((start, end, owners.get((end, start))))
        return sides

    def parts(self, space: str) -> Sequence[Polygon]:
        return self.shapes[space]

    def sides(self, space: str, apart_from: Container[str | None] = ()) -> list[Side]:
        return [side for side in self._sides[space] if side[2] not in apart_from]


def _extent(points: Iterable[Point]) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def _lettering(across: float) -> float:
    largest = 14 if across < _VAST else 20
    return round(min(largest, max(8, 5 + across / 65)), 1)


@lru_cache(maxsize=16)
def _regular(kind: str, width: int, height: int) -> Layout:
    step_across, step_down, shape = (46, 39, _HEX) if kind == "hex" else (SPACE, SPACE, _SQUARE)
    columns, indent = [column_name(column) for column in range(width)], step_across // 2 * (kind == "hex")
    left, top, across, down = _extent(shape)
    across += (width - 1) * step_across + (indent if height > 1 else 0)
    down += (height - 1) * step_down
    lettering = _lettering(across)
    margin = round(lettering * max(1.4, 0.3 + 0.6 * len(str(height))))
    labels = [((column * step_across, top - margin / 2), name) for column, name in enumerate(columns)]
    row_labels = [((left - margin / 2, float(row * step_down)), str(row + 1)) for row in range(height)]
    # Under the last row there is room for a name, and under a lone row of hexes for two.
    foot = math.ceil(lettering * (2.4 if kind == "hex" and height == 1 else 1.2))
    spare = max(0, _NARROWEST_HEXES - across) if kind == "hex" else 0
    bounds = (left - margin - spare / 2, top - margin, across + margin + spare + 2, down + margin + foot)
    centres, edge = Lattice(width, height, (step_across, step_down), indent), (*labels, *row_labels)
    return _Regular(
        kind, bounds=bounds, lettering=lettering, margin=margin, labels=edge, centres=centres, shape=shape
    )


def _around(centre: Point, sides: int, radius: float) -> list[Point]:
    return [(centre[0] + round(x), centre[1] + round(y)) for x, y in corners(sides, radius)]


def _tile(q: int, r: int, radius: int, share: float = 1) -> list[Point]:
    """The corners of a tile, or of a smaller hex at its centre."""
    return _around((round(radius * math.sqrt(3) / 2) * (2 * q + r), radius * 1.5 * r), 6, radius * share)


def _wedge(wedge: Wedge) -> Polygon:
    q, r, part = wedge
    outer, inner = _tile(q, r, _SPLIT_TILE), _tile(q, r, _SPLIT_TILE, 0.4)
    if part == "centre":
        return inner
    first, second = _SIDES.index(part), (_SIDES.index(part) + 1) % 6
    return [inner[first], outer[first], outer[second], inner[second]]


def _areas(grid: AreaGrid) -> Layout:
    parts: dict[str, list[Polygon]] = {name: [] for name in grid.spaces}
    tiles = Counter((*wedge[:2], owner) for wedge, owner in grid.wedges.items())
    if all(count == len(_SIDES) + 1 for count in tiles.values()):
        size = _WHOLE_TILE
        for q, r, owner in tiles:
            parts[owner].append(_tile(q, r, size))
    else:
        size = _SPLIT_TILE
        for wedge, owner in grid.wedges.items():
            parts[owner].append(_wedge(wedge))
    # Areas that name no tile stand in a ring below the rest.
    loose = [name for name in grid.spaces if not parts[name]]
    radius = max(70, len(loose) * 20)
    lowest = max((y for shapes in parts.values() for part in shapes for _, y in part), default=0)
    for name, (x, y) in zip(loose, corners(len(loose), radius), strict=True):
        parts[name].append(_around((round(x), round(y + lowest + radius + 60)), 12, _LOOSE_AREA))
    centres = {}
    for name, shapes in parts.items():
        spots = [mean_point(part) for part in shapes]
        middle = mean_point(spots)
        centres[name] = min(spots, key=lambda spot: round(math.dist(spot, middle)))
    left, top, across, down = _extent(
        corner for shapes in parts.values() for part in shapes for corner in part
    )
    return _Irregular(
        "areas",
        centres,
        (left - 4, top - 4, across + 8, down + 8),
        max(min(12, _lettering(across)), min(18, round(across / 46))),
        seams="".join(polygon(_tile(q, r, size)).data(0, 0) for q, r in sorted({tile[:2] for tile in tiles})),
        links=[(name, other) for name in grid.spaces for other in grid.neighbours(name) if name < other],
        shapes=parts,
    )


@lru_cache(maxsize=16)
def layout_of(grid: Grid) -> Layout:
    """The layout of any grid."""
    return _areas(grid) if isinstance(grid, AreaGrid) else _regular(grid.kind, grid.width, grid.height)
