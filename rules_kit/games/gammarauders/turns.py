"""The `new-turn` question: the pieces forget what they did in the last turn."""

from pydantic import Field

from rules_kit.core.events import Changed, Event
from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.ruling import Ruling, Step

from .pieces import TURN_KEYS, GammaPosition
from .sequence import SEQUENCE


class NewTurnAsk(Schema):
    """What does a new turn give back?"""

    piece: PieceName = Field(title="Piece to move next")


def forgetting(position: GammaPosition) -> list[Event]:
    """The events that free every piece to move and attack again."""
    return [
        Changed(piece.name, key, None, "a new turn")
        for piece in position.pieces
        for key in TURN_KEYS
        if getattr(piece, key)
    ]


def solve(position: GammaPosition, ask: NewTurnAsk) -> Ruling:
    """On a board that keeps no turns, the reader says when one begins."""
    if position.state.step:
        step = Step(SEQUENCE, "A new turn begins only when everyone has been through step 6.")
        return Ruling("This turn is not over yet.", {"legal": False}, (step,))
    rule, events = "gamma.base.attacks", forgetting(position)
    if not events:
        step = Step(rule, "No piece has attacked, or had its move ended.")
        return Ruling("A new turn would change nothing.", {"legal": False}, (step,))
    step = Step(rule, "Each piece may attack once in this turn, and a move that was ended may start afresh.")
    return Ruling("A new turn begins.", {"legal": True}, (step.causing(*events),))
