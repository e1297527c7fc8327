"""Knock-down on the board."""

from rules_kit.core.events import Changed
from rules_kit.core.game import Question
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes

from ..common.ask import PieceAsk
from ..common.combatant import piece_on_board
from .pieces import BoardPosition


def solve(position: BoardPosition, ask: PieceAsk) -> Ruling:
    piece = piece_on_board(position, ask.piece)
    text = f"A knock-down never changes your space. Lay {piece.name} where it stood."
    falls = Changed(piece.name, "knocked_down", True, "a knock-down")
    return Ruling(
        f"{piece.name} is knocked down, and stays on {piece.at}.",
        {"knocked_down": True, "ends": piece.at},
        (Step("tbs.board.knock-down", text).causing(falls),),
    )


def _next_ask(position: BoardPosition, ask: PieceAsk, ruling: Ruling) -> Changes:
    """This question has no way to ask for nothing, so it gives way to a knock-back of 0."""
    return {"question": "knock-back", "ask.direction": "E", "ask.spaces": 0}


KNOCK_DOWN = Question("What does a knock-down do?", PieceAsk, solve, next_ask=_next_ask)
