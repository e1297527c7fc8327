"""The `refit` question: what a Bioborg may do with its weapons and its Fortress."""

from typing import Literal

from pydantic import Field

from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.ruling import Ruling, Step

from .changes import PieceChanges
from .pieces import GammaPiece, GammaPosition, has_passed, own_fortress
from .sequence import REBUILD, out_of_turn


class RefitAsk(Schema):
    """May this Bioborg refit here?"""

    piece: PieceName = Field(title="Bioborg")
    task: Literal["transfer", "rearrange", "mount", "arm-fortress", "take-weapon"] = Field(
        title="It wants to"
    )
    card_allows: bool = Field(False, title="A card or power allows it")


_ALLOWED = {
    "transfer": Step("gamma.faq.fortress-transfer", "It is at its own Fortress, which is not trashed."),
    "rearrange": Step(
        "gamma.faq.rearrange-weapons", "It is parked at its own Fortress, which is not trashed."
    ),
    "mount": Step("gamma.faq.rearrange-weapons", "At its own Fortress, it may fill an open mount."),
    "arm-fortress": Step("gamma.faq.fortress-weapon", "The Fortress has no weapon yet, and may hold 1."),
    "take-weapon": Step("gamma.faq.fortress-transfer", "At its own Fortress, it may take the weapon there."),
}


def faults_of(position: GammaPosition, piece: GammaPiece, task: str) -> list[Step]:
    """Why a piece cannot do this where it stands."""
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
    if task == "take-weapon" and fortress.weapon is None:
        faults.append(Step(rule, f"{fortress.name} has no weapon to take."))
    if task in ("mount", "take-weapon") and not piece.has_open_mount:
        faults.append(Step("gamma.setup.mount-weapons", f"{piece.name} has no open mount."))
    if task != "transfer" and has_passed(position, piece) and position.readings["gamma-pass-rebuild"] == "no":
        faults.append(Step("gamma.pass.cash-in", "Its player passed, and gave up the rest of the round."))
    if fortress.trashed and task == "transfer":
        faults.append(Step(rule, "Nothing passes to or from a trashed Fortress."))
    elif fortress.trashed:
        faults.append(
            Step("gamma.rebuild.trashed-limits", "No weapon is refitted while the Fortress is trashed.")
        )
    return faults


def _taking_weapon(position: GammaPosition, piece: GammaPiece) -> Ruling:
    fortress, changes, cause = own_fortress(position, piece), PieceChanges(position), "refitting"
    assert fortress
    events = changes.mount(piece, piece.weapons + fortress.weapons, cause) + changes.mount(
        fortress, [], cause
    )
    step = _ALLOWED["take-weapon"].causing(*events)
    return Ruling(f"{piece.name} takes its Fortress's weapon.", {"legal": True}, (step,))


def solve(position: GammaPosition, ask: RefitAsk) -> Ruling:
    """Weapons and supplies change hands at a Bioborg's own Fortress, while it stands."""
    piece = position.piece(ask.piece)
    may = f"{piece.name} may do that."
    if piece.kind == "gammasaurus" and ask.task == "mount":
        step = Step("gamma.option.npc-mount", "The Gammasaurus needs no Fortress to fill a mount.")
        return Ruling(may, {"legal": True}, (step,))
    faults = faults_of(position, piece, ask.task)
    if ask.task != "transfer":
        faults = out_of_turn(position, REBUILD, piece) + faults
    if not faults and ask.task == "take-weapon":
        return _taking_weapon(position, piece)
    if not faults:
        return Ruling(may, {"legal": True}, (_ALLOWED[ask.task],))
    if ask.card_allows:
        step = Step("gamma.faq.priority", "But a card or a Bioborg's power beats a game rule.")
        return Ruling(may, {"legal": True}, (*faults, step))
    return Ruling(f"{piece.name} may not do that.", {"legal": False}, tuple(faults))
