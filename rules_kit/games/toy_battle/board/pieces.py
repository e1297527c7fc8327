"""The board's terrain and combatants."""

from typing import Literal

from pydantic import Field

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.terrain import Terrain
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.game import Position

from ..common.combatant import Combatant, check_apart
from ..common.state import check_game

OPEN, BUILDING, FOREST, OBJECT, RUBBLE, WATER = ".", "B", "F", "O", "R", "W"
TERRAIN = (
    Terrain(OPEN, "open", "open"),
    Terrain(BUILDING, "building", "building", range(1, 21), "Sections"),
    Terrain(FOREST, "forest", "forest"),
    Terrain(OBJECT, "object", "object", range(1, 21), "Toughness"),
    Terrain(RUBBLE, "rubble", "rubble"),
    Terrain(WATER, "water", "water"),
)
WATER_PRONE = "tbs.board.water.prone"
CombatantKind = Literal["monster", "character"]


class BoardCombatant(Combatant):
    """A combatant that fills one space."""

    kind: CombatantKind = Field("monster", title="Kind")
    knocked_down: bool = Field(False, title="Knocked down")


BoardPosition = Position[BoardCombatant]


def sections(grid: Grid, space: str) -> int:
    """How many sections a building has. A plain B has one."""
    return grid.number(space) or 1


def building_with(sections_left: int) -> str:
    """The map's spelling of a building with so many sections left. With none it is rubble."""
    return f"{BUILDING}{sections_left}" if sections_left else RUBBLE


def prone_in(grid: Grid, piece: BoardCombatant, space: str) -> bool:
    """Whether the terrain of a space leaves this combatant prone."""
    return grid.terrain(space) == WATER and not piece.afloat


def check(position: BoardPosition) -> None:
    check_apart(position.pieces)
    check_game(position)
    for piece in position.pieces:
        if piece.at and position.grid.terrain(piece.at) == BUILDING:
            raise ScenarioError(
                f"{quoted(piece.name)} is on the building at {piece.at}, where nobody may stand. "
                "Put it on another space."
            )
