"""The board's terrain and combatants."""

from typing import Literal

from pydantic import Field

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.terrain import Terrain
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.game import Position
from rules_kit.core.pictures import Token

from ..common.combatant import Combatant, check_apart

OPEN, BUILDING, FOREST, OBJECT, RUBBLE, WATER = ".", "B", "F", "O", "R", "W"
TERRAIN = (
    Terrain(OPEN, "open", "open"),
    Terrain(BUILDING, "building", "building", range(1, 21), "Sections"),
    Terrain(FOREST, "forest", "forest"),
    Terrain(OBJECT, "object", "object", range(1, 21), "Toughness"),
    Terrain(RUBBLE, "rubble", "rubble"),
    Terrain(WATER, "water", "water"),
)
Kind = Literal["monster", "character"]


class Figure(Combatant):
    """A combatant that fills one space."""

    kind: Kind = Field("monster", title="Kind")


Board = Position[Figure]


def sections(grid: Grid, space: str) -> int:
    """How many sections a building has. A plain B has one."""
    return grid.number(space) or 1


def prone_in(grid: Grid, piece: Figure, space: str) -> bool:
    return grid.terrain(space) == WATER and not piece.afloat


def token(position: Board, piece: Figure) -> Token:
    state = "prone" if piece.at and prone_in(position.grid, piece, piece.at) else ""
    figure: Literal["monster", "hero"] = "monster" if piece.kind == "monster" else "hero"
    return Token(piece.name, figure, piece.spaces, side=piece.name, state=state)


def check(position: Board) -> None:
    check_apart(position.pieces)
    for piece in position.pieces:
        if piece.at and position.grid.terrain(piece.at) == BUILDING:
            raise ScenarioError(
                f"{quoted(piece.name)} is on the building at {piece.at}, where nobody may stand. "
                "Put it on another space."
            )
