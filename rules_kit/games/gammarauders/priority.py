"""The `priority` question: which of several clashing effects wins."""

from typing import Literal

from pydantic import Field

from rules_kit.core.input.schema import Schema
from rules_kit.core.ruling import Ruling, Step

from .pieces import GammaPosition

Says = Literal["yes", "no"]


class PriorityAsk(Schema):
    """What each source of rules says about one action. One that is silent is left out."""

    rule: Says = Field("no", title="The game rule says")
    card: Says | None = Field(None, title="A card says")
    ability: Says | None = Field(None, title="A Bioborg's ability says")


def solve(position: GammaPosition, ask: PriorityAsk) -> Ruling:
    """A Bioborg's ability beats a card, and a card beats a game rule."""
    ranked = (
        ("ability", "Bioborg's ability", ask.ability),
        ("card", "card", ask.card),
        ("rule", "game rule", ask.rule),
    )
    speaking = [(key, label, says) for key, label, says in ranked if says]
    key, label, says = speaking[0]
    steps = [Step("gamma.faq.priority", f"The {label} says {says}, and nothing above it speaks.")]
    steps += [
        Step("gamma.faq.priority", f"The {lower} says {said}, but the {label} outranks it.")
        for _, lower, said in speaking[1:]
        if said != says
    ]
    verdict = f"{'Yes' if says == 'yes' else 'No'}: the {label} decides."
    return Ruling(verdict, {"allowed": says == "yes", "decided_by": key}, tuple(steps))
