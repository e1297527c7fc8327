"""A board of named areas, which may be cut from large hexagonal tiles."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ..errors import ScenarioError, quoted
from ..input.schema import Spellings, fold
from .grid import HEX_STEPS, Grid, axial
from .schema import Area
from .spaces import cell

_RING = tuple(HEX_STEPS)
Wedge = tuple[int, int, str]
"""One seventh of a tile: the tile's axial coordinates, and `centre` or a direction."""


def _touching(wedge: Wedge) -> Iterator[Wedge]:
    q, r, part = wedge
    if part == "centre":
        yield from ((q, r, side) for side in _RING)
        return
    turn = _RING.index(part)
    yield from ((q, r, other) for other in ("centre", _RING[turn - 1], _RING[(turn + 1) % 6]))
    yield q + HEX_STEPS[part][0], r + HEX_STEPS[part][1], _RING[(turn + 3) % 6]


class AreaGrid(Grid):
    """Areas are neighbours when either lists the other; one with no list touches what it borders."""

    def __init__(self, areas: Sequence[Area], letters: Sequence[str]) -> None:
        super().__init__("areas", (tuple(letters),))
        self.areas = {area.name: area for area in areas}
        self._names = Spellings(self.areas)
        seen = set()
        for area in areas:
            if fold(area.name) in seen:
                raise ScenarioError(f"two areas are named {quoted(area.name)}. Give each its own name.")
            seen.add(fold(area.name))
        self.wedges = self._cut_tiles()
        links: dict[str, set[str]] = {name: set() for name in self.areas}
        for name, other in self._pairs():
            if other != name:
                links[name].add(other)
                links[other].add(name)
        self._links = {name: tuple(sorted(others)) for name, others in links.items()}
        self._distances: dict[str, dict[str, int]] = {}

    def _cut_tiles(self) -> dict[Wedge, str]:
        wedges: dict[Wedge, str] = {}
        for area in self.areas.values():
            if area.tile is None:
                continue
            if not area.parts:
                raise ScenarioError(f"area {quoted(area.name)} has no parts. List at least one.")
            for part in area.parts:
                owner = wedges.setdefault((*axial(*cell(area.tile)), part), area.name)
                if owner != area.name:
                    raise ScenarioError(
                        f"areas {quoted(owner)} and {quoted(area.name)} both take part {part} "
                        f"of tile {area.tile}. Give it to one of them."
                    )
        return wedges

    def _pairs(self) -> Iterator[tuple[str, str]]:
        """Each area with those that it lists, and then those that border each other and have no list."""
        for name, area in self.areas.items():
            what = f"area (beside {quoted(name)})"
            yield from ((name, self._names.match(what, typed)) for typed in area.neighbours or ())
        unlisted = {wedge: name for wedge, name in self.wedges.items() if self.areas[name].neighbours is None}
        for wedge, name in unlisted.items():
            yield from ((name, unlisted[other]) for other in _touching(wedge) if other in unlisted)

    @cached_property
    def spaces(self) -> tuple[str, ...]:
        return tuple(self.areas)

    @property
    def directions(self) -> tuple[str, ...]:
        return ()

    def find(self, typed: str) -> str:
        return self._names.match("area", typed)

    def text(self, space: str) -> str:
        return self.texts[space]

    def neighbours(self, space: str, *, diagonals: bool = True) -> tuple[str, ...]:
        return self._links[space]

    def _distances_from(self, start: str) -> dict[str, int]:
        found: dict[str, int] = {}
        ring, steps = {start}, 0
        while ring:
            found.update(dict.fromkeys(ring, steps))
            ring, steps = set().union(*map(self.neighbours, ring)) - found.keys(), steps + 1
        return found

    def distance(self, start: str, end: str, *, diagonals: bool = True) -> int:
        """The fewest steps between two areas."""
        if start not in self._distances:
            self._distances[start] = self._distances_from(start)
        if end not in self._distances[start]:
            raise ScenarioError(f"no chain of neighbours joins {quoted(start)} to {quoted(end)}.")
        return self._distances[start][end]
