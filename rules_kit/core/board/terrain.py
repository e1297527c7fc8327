"""A game's terrain letters, and the grid that a `[board]` table describes with them."""

from dataclasses import dataclass
from functools import lru_cache

from ..errors import ScenarioError, quoted
from ..input.schema import match
from .areas import AreaGrid
from .grid import Grid
from .maps import Rows, read_map
from .schema import Board
from .spaces import cell, space_name


@dataclass(frozen=True)
class Terrain:
    """One letter of a game's maps."""

    letter: str
    name: str
    art: str
    """Which drawing: a key of `rules_kit.draw.terrain.ART`."""
    numbers: range = range(0)
    """The numbers that may follow the letter."""
    number_means: str = ""
    """The label of that number, such as "Height in plates"."""
    plates: int = 0
    """Plates of height that each 1 of the number stands for. If not 0, height is drawn."""
    block: int = 1
    """The width of the square blocks that it comes in, on a board of squares. Each gets a border."""


@lru_cache(maxsize=16)
def blocks(grid: Grid, kind: Terrain) -> tuple[tuple[str, ...], ...]:
    """The spaces of each whole block of a terrain, top left first. Spaces that are left over make none."""
    free = {space for space, text in grid.texts.items() if text[0] == kind.letter}
    found = []
    for space in grid.spaces:
        if space not in free:
            continue
        column, row = cell(space)
        side = range(kind.block)
        block = tuple(space_name(column + across, row + down) for down in side for across in side)
        if free.issuperset(block):
            found.append(block)
            free.difference_update(block)
    return tuple(found)


def _check_letters(rows: Rows, terrain: tuple[Terrain, ...]) -> None:
    known = {kind.letter: kind for kind in terrain}
    for text in sorted(set().union(*rows)):
        kind = known.get(text[0])
        if kind is None:
            allowed = "Allowed: " + ", ".join(f"{kind.letter} {kind.name}" for kind in terrain)
        elif text[1:] and int(text[1:]) not in kind.numbers:
            span = kind.numbers
            allowed = f"{kind.letter} takes " + (f"{span[0]} to {span[-1]}" if span else "no number")
        else:
            continue
        row = next(index for index, spaces in enumerate(rows) if text in spaces)
        raise ScenarioError(f"{space_name(rows[row].index(text), row)} is {quoted(text)}. {allowed}.")


def _letter(typed: str, terrain: tuple[Terrain, ...]) -> str:
    known = {word: kind.letter for kind in terrain for word in (kind.letter, kind.name)}
    return known[match("terrain", typed, known)]


@lru_cache(maxsize=16)
def build_grid(board: Board, terrain: tuple[Terrain, ...]) -> Grid:
    """The grid of a board, with every letter checked against the game's terrain."""
    if board.grid == "areas" or board.area:
        if board.map or board.size or not board.area or board.grid != "areas":
            raise ScenarioError('a board of areas needs grid = "areas" and [[board.area]] tables alone.')
        return AreaGrid(board.area, [_letter(area.terrain, terrain) for area in board.area])
    if board.map is None:
        if board.size is None:
            raise ScenarioError("give a map, or size = [columns, rows].")
        return Grid(board.grid, ((".",) * board.size[0],) * board.size[1])
    try:
        rows = read_map(board.map)
        _check_letters(rows, terrain)
    except ScenarioError as error:
        raise ScenarioError(f"in the map, {error}") from None
    if board.size and board.size != (len(rows[0]), len(rows)):
        raise ScenarioError(
            f"size says {list(board.size)} but the map is [{len(rows[0])}, {len(rows)}]. Give only one."
        )
    return Grid(board.grid, rows)
