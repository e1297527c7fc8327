"""The `priority` question: which of several clashing effects wins."""

from typing import Literal

from pydantic import Field

from rules_kit.core.game import Question
from rules_kit.core.input.schema import Schema
from rules_kit.core.ruling import Ruling, Step

from .pieces import GammaPiece, GammaPosition

Says = Literal["yes", "no"]


class Priority(Schema):
    """What each source of rules says about one deed. One that is silent is left out."""

    rule: Says = Field("no", title="The game rule says")
    card: Says | None = Field(None, title="A card says")
    ability: Says | None = Field(None, title="A Bioborg's ability says")


def solve(position: GammaPosition, ask: Priority) -> Ruling:
    """A Bioborg's ability beats a card, and a card beats a game rule."""
    ranked = (
        ("ability", "Bioborg's ability", ask.ability),
        ("card", "card", ask.card),
        ("rule", "game rule", ask.rule),
    )
    (key, label, says), *others = (voice for voice in ranked if voice[2])
    steps = [Step("gamma.faq.priority", f"The {label} says {says}, and nothing above it speaks.")]
    steps += [
        Step("gamma.faq.priority", f"The {lower} says {said}, but the {label} outranks it.")
        for _, lower, said in others
        if said != says
    ]
    verdict = f"{'Yes' if says == 'yes' else 'No'}: the {label} decides."
    return Ruling(verdict, {"allowed": says == "yes", "decided_by": key}, tuple(steps))


PRIORITY: Question[GammaPiece, Priority] = Question("Which effect wins?", Priority, solve)
