"""The `refit` question: what a Bioborg may do with its weapons and its Fortress."""

from typing import Literal

from pydantic import Field

from rules_kit.core.game import Question
from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.ui import Input

from .pieces import GammaPiece, GammaPosition, defaults, fill, friends, of_kind, options

TASKS = {
    "transfer": "Pass Pods, weapons or Popcorn to or from its Fortress",
    "rearrange": "Rearrange its weapons",
    "mount": "Mount a weapon from your hand",
    "arm-fortress": "Add a weapon to its Fortress",
}


class Refit(Schema):
    """May this Bioborg refit here?"""

    piece: PieceName = Field(title="Bioborg")
    task: Literal["transfer", "rearrange", "mount", "arm-fortress"] = Field(title="It wants to")
    card_allows: bool = Field(False, title="A card or power allows it")


def _faults(piece: GammaPiece, fortress: GammaPiece | None, task: str) -> list[Step]:
    rule = {"transfer": "gamma.faq.fortress-transfer", "arm-fortress": "gamma.faq.fortress-weapon"}.get(
        task, "gamma.faq.rearrange-weapons"
    )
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


_ALLOWED = {
    "transfer": Step("gamma.faq.fortress-transfer", "It is at its own Fortress, which is not trashed."),
    "rearrange": Step(
        "gamma.faq.rearrange-weapons", "It is parked at its own Fortress, which is not trashed."
    ),
    "mount": Step("gamma.faq.rearrange-weapons", "At its own Fortress, it may fill an open mount."),
    "arm-fortress": Step("gamma.faq.fortress-weapon", "The Fortress has no weapon yet, and may hold 1."),
}


def solve(position: GammaPosition, ask: Refit) -> Ruling:
    """Weapons and supplies change hands at a Bioborg's own Fortress, while it stands."""
    piece = position.piece(ask.piece)
    allowed = _ALLOWED[ask.task]
    if piece.kind == "gammasaurus" and ask.task == "mount":
        faults, allowed = (
            [],
            Step("gamma.option.npc-mount", "The Gammasaurus needs no Fortress to fill a mount."),
        )
    elif piece.kind != "bioborg":
        faults = [Step(allowed.rule, f"That is for a player's Bioborg, not a {piece.label}.")]
    else:
        fortresses = [friend for friend in friends(position, piece) if friend.kind == "fortress"]
        nearest = min(fortresses, key=lambda fortress: fortress.at != piece.at, default=None)
        faults = _faults(piece, nearest, ask.task)
    steps = faults or [allowed]
    if faults and ask.card_allows:
        steps = [*faults, Step("gamma.faq.priority", "But a card or a Bioborg's power beats a game rule.")]
    legal = not faults or ask.card_allows
    return Ruling(f"{piece.name} may{'' if legal else ' not'} do that.", {"legal": legal}, tuple(steps))


REFIT: Question[GammaPiece, Refit] = Question(
    "May it refit here?",
    Refit,
    solve,
    form=lambda position: [
        Input("ask.piece", options=options(of_kind(position, "bioborg", "gammasaurus"))),
        Input("ask.task", options=TASKS),
        Input("ask.card_allows"),
    ],
    suggest=lambda position: {
        **fill(position, "piece", of_kind(position, "bioborg")),
        **defaults(position, task="transfer"),
    },
)
