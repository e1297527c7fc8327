"""Bases on the grid: what they cover, how far apart they are and how they touch."""

from collections.abc import Sequence
from functools import lru_cache

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.spaces import Cell, cell, space_name

Base = Sequence[str]
"""The spaces under one model, top left first."""


@lru_cache(maxsize=4096)
def footprint(top_left: str, size: int) -> tuple[str, ...]:
    """The spaces under a base of this width, whether or not the board is large enough."""
    column, row = cell(top_left)
    return tuple(space_name(column + across, row + down) for down in range(size) for across in range(size))


def fits(grid: Grid, top_left: str, size: int) -> bool:
    """Whether the whole base is on the board."""
    column, row = cell(top_left)
    return column + size <= grid.width and row + size <= grid.height


@lru_cache(maxsize=65536)
def _gaps(*corners: str) -> Cell:
    (left, top), (right, bottom), (west, north), (east, south) = map(cell, corners)
    return max(west - right, left - east, 0), max(north - bottom, top - south, 0)


def gaps(one: Base, other: Base) -> Cell:
    """Columns and rows between the nearest spaces of two bases. Neighbours are 1 apart."""
    return _gaps(one[0], one[-1], other[0], other[-1])


def distance(one: Base, other: Base) -> int:
    """Steps between the nearest spaces of two bases, one of which may be diagonal (rulebook, p. 19)."""
    across, down = gaps(one, other)
    return across + down - (1 if across and down else 0)


def overlaps(one: Base, other: Base) -> bool:
    """Whether two bases share a space."""
    return gaps(one, other) == (0, 0)


def adjacent(one: Base, other: Base) -> bool:
    """Whether two bases touch, even at a corner. Nothing is adjacent to itself."""
    return max(gaps(one, other)) == 1


def base_to_base(one: Base, other: Base) -> bool:
    """Whether two bases share some edge."""
    return sum(gaps(one, other)) == 1


def aligned(one: Base, other: Base) -> bool:
    """Whether two large bases share one whole edge."""
    (left, top), (west, north) = cell(one[0]), cell(other[0])
    return len(one) == len(other) == 4 and {abs(left - west), abs(top - north)} == {0, 2}
