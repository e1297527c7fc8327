"""The `recover` question: a stunned Bioborg's next turn is over, and so is its stun."""

from collections.abc import Collection

from pydantic import Field

from rules_kit.core.events import Changed
from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.ruling import Ruling, Step

from .pieces import GammaPiece, GammaPosition


class RecoverAsk(Schema):
    """What does this piece get back when its stun ends?"""

    piece: PieceName = Field(title="Piece")


def recovery(piece: GammaPiece, except_for: Collection[str] = ()) -> list[Step]:
    """The end of each of a piece's stuns. Both kinds last through its next turn."""
    endings = {
        "stunned": Step(
            "gamma.option.unarmed-stun",
            f"Its player's next round is over, so {piece.name} may move and attack again.",
        ),
        "ram_stunned": Step(
            "gamma.option.ram-stun", f"The turn after its ram is over, so {piece.name} may use Pods again."
        ),
    }
    return [
        step.causing(Changed(piece.name, key, None, "the end of its next turn"))
        for key, step in endings.items()
        if getattr(piece, key) and key not in except_for
    ]


def solve(position: GammaPosition, ask: RecoverAsk) -> Ruling:
    """On a board that keeps no turns, the reader says when a stun ends."""
    piece = position.piece(ask.piece)
    steps = recovery(piece)
    if steps and position.state.step:
        early = (
            Step(step.rule, "A stun ends by itself, when its player's next turn does.") for step in steps
        )
        return Ruling(f"{piece.name} is still stunned.", {"legal": False}, tuple(early))
    if not steps:
        step = Step("gamma.option.unarmed-stun", f"No unarmed battle or ram has stunned {piece.name}.")
        return Ruling(f"{piece.name} has no stun to recover from.", {"legal": False}, (step,))
    return Ruling(f"{piece.name}, in {piece.space}, is no longer stunned.", {"legal": True}, tuple(steps))
