"""The brickfield's blocks, and the brickmen that stand on them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.board.grid import Grid
from rules_kit.core.board.spaces import reading_order
from rules_kit.core.board.terrain import Terrain
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.game import Position
from rules_kit.core.input.schema import SpaceName
from rules_kit.core.words import listed

from ..common.combatant import Combatant, check_apart
from ..common.state import check_game

PLAIN, BRICKS, FOREST, WATER, TILE = ".", "B", "F", "W", "T"
PLATES_PER_BRICK = 3
USUAL_HEIGHT = 12
_PLATES = range(301)
TERRAIN = (
    Terrain(PLAIN, "plates", "plate", _PLATES, "Height in plates", 1),
    Terrain(BRICKS, "bricks", "brick", range(1, 101), "Height in bricks", PLATES_PER_BRICK),
    Terrain(FOREST, "forest", "forest", _PLATES, "Height in plates", 1),
    Terrain(WATER, "water", "water", _PLATES, "Height in plates", 1),
    Terrain(TILE, "tile", "tile", _PLATES, "Height in plates", 1),
)
LEGS_ATTACHED = "tbs.brick.move.legs-attached"
WATER_PRONE = "tbs.brick.water.prone"
Stance = tuple[str, ...]
"""The one or two pips that a brickman stands on, with the top or left one first."""


class Brickman(Combatant):
    """A combatant on one pip, or on two legs."""

    legs: Annotated[tuple[SpaceName, ...], Field(min_length=2, max_length=2)] | None = Field(
        None, title="Legs"
    )
    height: Annotated[int, Field(ge=1, le=limits.FIGURE, title="Height in plates")] = USUAL_HEIGHT

    @property
    def spaces(self) -> Stance:
        return tuple(sorted(self.legs, key=reading_order)) if self.legs else super().spaces

    @property
    def climb_limit(self) -> float:
        """The most plates that one step may go up or down: half its height."""
        return self.height / 2


BrickPosition = Position[Brickman]


@lru_cache(maxsize=2048)
def plates(text: str) -> int:
    """The height of a pip, from the map's spelling of it."""
    letter, number = text[0], text[1:]
    if letter == BRICKS:
        return PLATES_PER_BRICK * int(number or 1)
    return int(number or 0)


def level(grid: Grid, pip: str) -> int:
    return plates(grid.text(pip))


def stance_name(stance: Stance) -> str:
    """A stance as answers and events spell it: "C2", or "C2+D2"."""
    return "+".join(stance)


def stance_named(name: str) -> Stance:
    return tuple(name.split("+"))


def standing_on(name: str) -> dict[str, Any]:
    """The keys of a brickman in the stance of this name."""
    stance = stance_named(name)
    return {"legs": list(stance)} if len(stance) == 2 else {"at": name}


def can_stand(grid: Grid, pips: Sequence[str]) -> bool:
    """Whether these pips are level, and none is under a tile."""
    return len({level(grid, pip) for pip in pips}) == 1 and all(grid.terrain(pip) != TILE for pip in pips)


def in_water(position: BrickPosition, stance: Stance) -> bool:
    wet = [position.grid.terrain(pip) == WATER for pip in stance]
    if not any(wet):
        return False
    return all(wet) or position.readings["brick-water-legs"] == "any"


def prone_in(position: BrickPosition, piece: Brickman, stance: Stance) -> bool:
    """Whether the terrain under a stance leaves this brickman prone."""
    return not piece.afloat and in_water(position, stance)


def check(position: BrickPosition) -> None:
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
    check_game(position)
