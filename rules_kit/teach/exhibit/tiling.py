"""Lays, turns and lifts the large hexagonal tiles from which a board of areas is cut."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from rules_kit.core.board.areas import AreaGrid
from rules_kit.core.board.grid import HEX_STEPS, Grid, axial
from rules_kit.core.board.schema import Area
from rules_kit.core.board.spaces import Cell, cell, space_name
from rules_kit.core.board.terrain import Terrain
from rules_kit.core.errors import ScenarioError
from rules_kit.core.scenario import Changes
from rules_kit.core.words import listed
from rules_kit.draw.board import Scene

from ..solved import Solved
from . import edits

_FREE = Terrain("+", "room for a tile", "open")
_CLOCKWISE = dict(zip(HEX_STEPS, [*list(HEX_STEPS)[1:], next(iter(HEX_STEPS))], strict=True))
Laid = list[tuple[Cell, Area]]
"""Areas, each with the axial coordinates of its tile."""


def laid_on(board: Grid | None) -> Laid:
    """Empty unless the whole board is cut from tiles, whose borders alone say what touches what."""
    areas = list(board.areas.values()) if isinstance(board, AreaGrid) else []
    if any(area.tile is None or area.neighbours is not None for area in areas):
        return []
    return [(axial(*cell(area.tile or "")), area) for area in areas]


def _named_tiles(laid: Laid) -> list[Area]:
    """The areas, with the map shifted as a whole so that its tiles start in row 1 and column A."""
    top = min(row for (_, row), _ in laid)
    cells = [(across + (row - top) // 2, row - top) for (across, row), _ in laid]
    left = min(column for column, _ in cells)
    return [
        area.model_copy(update={"tile": space_name(column - left, row)})
        for (column, row), (_, area) in zip(cells, laid, strict=True)
    ]


def _board(laid: Laid) -> dict[str, Any]:
    return {"grid": "areas", "area": [area.as_data() for area in _named_tiles(laid)]}


def _room_round(laid: Laid) -> Laid:
    """A blank for each place where a tile would touch the map."""
    tiles = {tile for tile, _ in laid}
    beside = {(across + step[0], row + step[1]) for across, row in tiles for step in HEX_STEPS.values()}
    names, room = [area.name for _, area in laid], []
    for number, tile in enumerate(sorted(beside - tiles, key=lambda tile: tile[::-1]), 1):
        room.append((tile, Area(name=edits.free_name(f"+{number}", names), terrain=_FREE.letter)))
    return room


def with_room(scene: Scene) -> Scene:
    """The picture of a map of tiles, with the places round it that can be tapped."""
    if not (laid := laid_on(scene.grid)):
        return scene
    room = _room_round(laid)
    letters = [*map(scene.grid.text, scene.grid.spaces), *(_FREE.letter for _ in room)]
    grid = AreaGrid(_named_tiles([*laid, *room]), letters)
    return replace(scene, grid=grid, terrain=(*scene.terrain, _FREE))


def _cut(design: Sequence[Area], tile: Cell, taken: Iterable[str]) -> Laid:
    names, laid = list(taken), []
    for area in design:
        names.append(edits.free_name(area.name, names))
        laid.append((tile, area.model_copy(update={"name": names[-1]})))
    return laid


def first_tile(design: Sequence[Area]) -> Changes:
    """A new map of one tile, in the place of the board and all that was on it."""
    return {**edits.NOTHING_ON_IT, "board": _board(_cut(design, (0, 0), ()))}


def _turned(area: Area) -> Area:
    return area.model_copy(update={"parts": tuple(_CLOCKWISE.get(part, part) for part in area.parts)})


def _tile_of(solved: Solved, space: str) -> Cell:
    grid = solved.position.grid
    if not (laid := laid_on(grid)):
        raise ScenarioError("this board is not made of tiles. Press “Start a map of tiles”.")
    return next(tile for tile, area in laid if area.name == grid.find(space))


def lay_or_turn(solved: Solved, design: Sequence[Area], space: str) -> Changes:
    """Lay a tile on a free place, or turn the one that is there by a sixth."""
    laid = laid_on(solved.position.grid)
    if free := [tile for tile, blank in _room_round(laid) if blank.name == space]:
        return {"board": _board([*laid, *_cut(design, free[0], solved.position.grid.spaces)])}
    tapped = _tile_of(solved, space)
    return {"board": _board([(tile, _turned(area) if tile == tapped else area) for tile, area in laid])}


def lift(solved: Solved, space: str) -> Changes:
    """Take an empty tile off the map."""
    position, tapped = solved.position, _tile_of(solved, space)
    laid = laid_on(position.grid)
    lost = {area.name for tile, area in laid if tile == tapped}
    if in_the_way := [piece.name for piece in position.pieces if piece.at in lost]:
        raise ScenarioError(f"first move or remove what is on that tile: {listed(in_the_way)}.")
    if len(lost) == len(laid):
        raise ScenarioError("a map needs a tile. Lay another before you lift this one.")
    forgotten = edits.without_mention(solved.game, position.scenario, "space", lost)
    return {"board": _board([(tile, area) for tile, area in laid if tile != tapped]), **forgotten}
