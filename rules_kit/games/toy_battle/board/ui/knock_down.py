"""Shows a combatant knocked down."""

from dataclasses import replace

from rules_kit.core.pictures import Overlay
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import QuestionUi
from rules_kit.games.toy_battle.common.ask import PieceAsk
from rules_kit.games.toy_battle.common.ui.forms import suggest_piece

from ..pieces import BoardPosition
from .pieces import token


def _overlay(position: BoardPosition, ask: PieceAsk, ruling: Ruling) -> Overlay:
    tokens = {piece.name: token(position, piece) for piece in position.pieces}
    tokens[ask.piece] = replace(tokens[ask.piece], state="prone")
    return Overlay(tokens=tuple(tokens.values()))


KNOCK_DOWN_UI = QuestionUi(suggest=suggest_piece, overlay=_overlay)
