"""How a combatant on the board is drawn, added and edited."""

from rules_kit.core.pictures import Figure, Token
from rules_kit.core.ui import Input
from rules_kit.games.toy_battle.common.ui.forms import COMBATANT_FORM

from ..pieces import BoardCombatant, BoardPosition, prone_in

STOCK = {
    "Monster (practice figures)": {"name": "Monster", "kind": "monster", "distance": 3},
    "Character (practice figures)": {"name": "Hero", "kind": "character", "distance": 3},
}


def token(position: BoardPosition, piece: BoardCombatant) -> Token:
    figure: Figure = "monster" if piece.kind == "monster" else "hero"
    prone = piece.knocked_down or any(prone_in(position.grid, piece, space) for space in piece.spaces)
    return Token(piece.name, figure, piece.spaces, side=piece.name, state="prone" if prone else "")


def piece_form(position: BoardPosition, piece: BoardCombatant) -> list[Input]:
    return [Input("kind", chips=True), *COMBATANT_FORM, Input("knocked_down")]
