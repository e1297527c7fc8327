"""The brickfield's blocks, and the figures that stand on them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.board.grid import Grid
from rules_kit.core.board.spaces import cell, reading_order
from rules_kit.core.board.terrain import Terrain
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.game import Position
from rules_kit.core.input.schema import SpaceName
from rules_kit.core.pictures import Token
from rules_kit.core.words import counted, listed

from ..common.combatant import Combatant, check_apart

PLAIN, BRICKS, FOREST, WATER, TILE = ".", "B", "F", "W", "T"
BRICK = 3
"""A brick's height in plates."""
USUAL_HEIGHT = 12
_PLATES = range(301)
TERRAIN = (
    Terrain(PLAIN, "plates", "plate", _PLATES, "Height in plates", 1),
    Terrain(BRICKS, "bricks", "brick", range(1, 101), "Height in bricks", BRICK),
    Terrain(FOREST, "forest", "forest", _PLATES, "Height in plates", 1),
    Terrain(WATER, "water", "water", _PLATES, "Height in plates", 1),
    Terrain(TILE, "tile", "tile", _PLATES, "Height in plates", 1),
)


class Brickman(Combatant):
    """A figure on one pip, or on two legs."""

    legs: Annotated[tuple[SpaceName, ...], Field(min_length=2, max_length=2)] | None = Field(
        None, title="Legs"
    )
    height: Annotated[int, Field(ge=1, le=limits.FIGURE, title="Height in plates")] = USUAL_HEIGHT

    @property
    def spaces(self) -> tuple[str, ...]:
        """Its pips, with the top or left one first."""
        return tuple(sorted(self.legs, key=reading_order)) if self.legs else super().spaces


Brickfield = Position[Brickman]


@lru_cache(maxsize=2048)
def plates(text: str) -> int:
    """The height of a pip, from the map's spelling of it."""
    return BRICK * int(text[1:] or 1) if text[0] == BRICKS else int(text[1:] or 0)


def level(grid: Grid, pip: str) -> int:
    return plates(grid.text(pip))


def in_plates(number: int) -> str:
    return counted(number, "plate")


def stance_name(pips: Sequence[str]) -> str:
    return "+".join(pips)


def stance_keys(pips: Sequence[str]) -> dict[str, Any]:
    """The keys of a piece that stands on these pips."""
    return {"legs": list(pips)} if pips[1:] else {"at": pips[0]}


def can_stand(grid: Grid, pips: Sequence[str]) -> bool:
    """Whether these pips are level, and none is under a tile."""
    return len({level(grid, pip) for pip in pips}) == 1 and all(grid.terrain(pip) != TILE for pip in pips)


def in_water(position: Brickfield, pips: Sequence[str]) -> bool:
    wet = [position.grid.terrain(pip) == WATER for pip in pips]
    return any(wet) and (all(wet) or position.readings["brick-water-legs"] == "any")


def token(position: Brickfield, piece: Brickman) -> Token:
    prone = not piece.afloat and in_water(position, piece.spaces)
    return Token(piece.name, "brickman", piece.spaces, side=piece.name, state="prone" if prone else "")


def check(position: Brickfield) -> None:
    for piece in position.pieces:
        who, pips = f"piece {quoted(piece.name)}", piece.spaces
        if piece.at and piece.legs:
            raise ScenarioError(f"{who} has both at and legs. Give at for one pip, or legs for two.")
        if piece.legs and position.grid.distance(pips[0], pips[1], diagonals=False) != 1:
            raise ScenarioError(f"{who} has legs on {listed(pips)}. Use two pips that share an edge.")
        if tiles := [pip for pip in pips if position.grid.terrain(pip) == TILE]:
            raise ScenarioError(f"{who} is on the tile at {tiles[0]}, which has no pip. Stand it on pips.")
        if pips and not can_stand(position.grid, pips):
            raise ScenarioError(f"{who} has legs on {listed(pips)}, which differ in height. Stand it level.")
    check_apart(position.pieces)


def put(piece: Brickman, pip: str, grid: Grid) -> Mapping[str, Any]:
    """Stand a figure with a leg on a pip, facing as it did if the pips there allow."""
    if piece.at:
        return {"at": pip}
    upright = bool(piece.legs) and cell(piece.spaces[0])[0] == cell(piece.spaces[1])[0]
    stances = [(pip, other) for way in ("SNEW" if upright else "EWSN") if (other := grid.step(pip, way))]
    if not stances:
        return {"at": pip, "legs": None}
    return {"legs": list(next((legs for legs in stances if can_stand(grid, legs)), stances[0]))}
