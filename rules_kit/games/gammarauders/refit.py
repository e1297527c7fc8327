"""The `refit` question: what a Bioborg may do with its weapons and its Fortress."""

from typing import Literal

from pydantic import Field

from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.ruling import Ruling, Step

from .pieces import GammaPiece, GammaPosition, own_fortress


class RefitAsk(Schema):
    """May this Bioborg refit here?"""

    piece: PieceName = Field(title="Bioborg")
    task: Literal["transfer", "rearrange", "mount", "arm-fortress"] = Field(title="It wants to")
    card_allows: bool = Field(False, title="A card or power allows it")


_ALLOWED = {
    "transfer": Step("gamma.faq.fortress-transfer", "It is at its own Fortress, which is not trashed."),
    "rearrange": Step(
        "gamma.faq.rearrange-weapons", "It is parked at its own Fortress, which is not trashed."
    ),
    "mount": Step("gamma.faq.rearrange-weapons", "At its own Fortress, it may fill an open mount."),
    "arm-fortress": Step("gamma.faq.fortress-weapon", "The Fortress has no weapon yet, and may hold 1."),
}


def _faults(position: GammaPosition, piece: GammaPiece, task: str) -> list[Step]:
    rule = _ALLOWED[task].rule
    if piece.kind != "bioborg":
        return [Step(rule, f"That is for a player's Bioborg, not a {piece.label}.")]
    fortress = own_fortress(position, piece)
    if fortress is None:
        return [Step(rule, f"{piece.name} has no Fortress of its own on the board.")]
    faults = []
    if task != "arm-fortress" and fortress.at != piece.space:
        faults.append(Step(rule, f"{piece.name} must be at its own Fortress, in {fortress.at}."))
    if task == "arm-fortress" and fortress.weapon is not None:
        faults.append(Step(rule, "A Fortress holds only 1 weapon. Any more stay in your hand."))
    if fortress.trashed and task == "transfer":
        faults.append(Step(rule, "Nothing passes to or from a trashed Fortress."))
    elif fortress.trashed:
        faults.append(
            Step("gamma.rebuild.trashed-limits", "No weapon is refitted while the Fortress is trashed.")
        )
    return faults


def solve(position: GammaPosition, ask: RefitAsk) -> Ruling:
    """Weapons and supplies change hands at a Bioborg's own Fortress, while it stands."""
    piece = position.piece(ask.piece)
    may = f"{piece.name} may do that."
    if piece.kind == "gammasaurus" and ask.task == "mount":
        step = Step("gamma.option.npc-mount", "The Gammasaurus needs no Fortress to fill a mount.")
        return Ruling(may, {"legal": True}, (step,))
    faults = _faults(position, piece, ask.task)
    if not faults:
        return Ruling(may, {"legal": True}, (_ALLOWED[ask.task],))
    if ask.card_allows:
        step = Step("gamma.faq.priority", "But a card or a Bioborg's power beats a game rule.")
        return Ruling(may, {"legal": True}, (*faults, step))
    return Ruling(f"{piece.name} may not do that.", {"legal": False}, tuple(faults))
