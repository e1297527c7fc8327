"""The knock-down that the brickfield does without."""

from rules_kit.core.game import Question
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes

from ..common.ask import PieceAsk
from ..common.combatant import piece_on_board
from .pieces import BrickPosition, stance_name


def solve(position: BrickPosition, ask: PieceAsk) -> Ruling:
    piece = piece_on_board(position, ask.piece)
    text = "Knock-down is not used on a brickfield. Ignore the effect; no combatant may buy one."
    return Ruling(
        f"Nothing happens: {piece.name} is not knocked down.",
        {"knocked_down": False, "ends": stance_name(piece.spaces)},
        (Step("tbs.brick.knock-down", text),),
    )


def _next_ask(position: BrickPosition, ask: PieceAsk, ruling: Ruling) -> Changes:
    """This question has no way to ask for nothing, so it gives way to a knock-back of 0."""
    return {"question": "knock-back", "ask.direction": "E", "ask.pips": 0}


KNOCK_DOWN = Question("What does a knock-down do?", PieceAsk, solve, next_ask=_next_ask)
