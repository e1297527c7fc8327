"""The `recover` question: a stunned Bioborg's next turn is over, and so is its stun."""

from pydantic import Field

from rules_kit.core.events import Changed
from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.ruling import Ruling, Step

from .pieces import GammaPosition


class RecoverAsk(Schema):
    """What does this piece get back when its stun ends?"""

    piece: PieceName = Field(title="Piece")


def solve(position: GammaPosition, ask: RecoverAsk) -> Ruling:
    """Both kinds of stun last through the next turn. The board counts no turns, so the reader says when."""
    piece = position.piece(ask.piece)
    cause = "the end of its next turn"
    steps = []
    if piece.stunned:
        text = f"Its player's next round is over, so {piece.name} may move and attack again."
        steps.append(
            Step("gamma.option.unarmed-stun", text).causing(Changed(piece.name, "stunned", None, cause))
        )
    if piece.ram_stunned:
        text = f"The turn after its ram is over, so {piece.name} may use Pods again."
        steps.append(
            Step("gamma.option.ram-stun", text).causing(Changed(piece.name, "ram_stunned", None, cause))
        )
    if not steps:
        step = Step("gamma.option.unarmed-stun", f"No unarmed battle or ram has stunned {piece.name}.")
        return Ruling(f"{piece.name} has no stun to recover from.", {"legal": False}, (step,))
    return Ruling(f"{piece.name}, in {piece.space}, is no longer stunned.", {"legal": True}, tuple(steps))
