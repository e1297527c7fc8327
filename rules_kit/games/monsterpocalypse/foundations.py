"""Foundations: the 2×2 lots that buildings stand on. They are printed on the map, and are open terrain."""

from collections.abc import Mapping

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.terrain import Terrain, blocks

FOUNDATIONS = {
    "green": Terrain("G", "green foundation", "green-foundation", block=2),
    "yellow": Terrain("Y", "yellow foundation", "yellow-foundation", block=2),
}
"""By colour, in the order that they are filled (rulebook, p. 22)."""


def foundations(grid: Grid) -> Mapping[str, str]:
    """The colour of each foundation by its top left space, green ones first."""
    return {block[0]: colour for colour, kind in FOUNDATIONS.items() for block in blocks(grid, kind)}


def stray_spaces(grid: Grid) -> list[str]:
    """The spaces that are painted as a foundation, but are part of no whole one."""
    letters = [kind.letter for kind in FOUNDATIONS.values()]
    whole = {space for kind in FOUNDATIONS.values() for block in blocks(grid, kind) for space in block}
    return [space for space in grid.spaces if grid.terrain(space) in letters and space not in whole]
