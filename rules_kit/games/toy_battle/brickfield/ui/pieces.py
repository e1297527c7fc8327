"""How a brickman is drawn, added, edited and put down by hand."""

from collections.abc import Mapping
from typing import Any

from rules_kit.core.board.grid import Grid
from rules_kit.core.pictures import Token
from rules_kit.core.ui import Input
from rules_kit.games.toy_battle.common.ui.forms import COMBATANT_FORM

from ..pieces import Brickman, BrickPosition, can_stand, prone_in

STOCK = {
    "Brickman (practice figures)": {"name": "Brickman", "distance": 3},
    "Giant (practice figures)": {"name": "Giant", "distance": 4, "height": 24},
}


def token(position: BrickPosition, piece: Brickman) -> Token:
    state = "prone" if prone_in(position, piece, piece.spaces) else ""
    return Token(piece.name, "brickman", piece.spaces, side=piece.name, state=state, height=piece.height)


def piece_form(position: BrickPosition, piece: Brickman) -> list[Input]:
    return [*COMBATANT_FORM, Input("height", span=(4, 36))]


def put(piece: Brickman, pip: str, grid: Grid) -> Mapping[str, Any]:
    """Stand a brickman with a leg on a pip, facing as it did if the pips there allow."""
    if piece.at:
        return {"at": pip}
    upright = piece.legs and grid.step(piece.spaces[0], "S") == piece.spaces[1]
    directions = "SNEW" if upright else "EWSN"
    choices = [[pip, other] for direction in directions if (other := grid.step(pip, direction))]
    if not choices:
        return {"at": pip, "legs": None}
    return {"legs": next((legs for legs in choices if can_stand(grid, legs)), choices[0])}
