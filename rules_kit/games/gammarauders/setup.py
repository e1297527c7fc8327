"""The `set-up` question: what becomes of an opening hand."""

from typing import Annotated

from pydantic import Field

from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import Count, Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted

from .pieces import GammaPosition
from .players import HAND_LIMIT

DEALT = 10
InHand = Annotated[int, Field(ge=0, le=DEALT)]


class SetUpAsk(Schema):
    """What do I keep of my first ten cards?"""

    weapons: InHand = Field(title="Weapon cards among the 10")
    mounts: Count = Field(title="Mounts on your Bioborg")
    play_immediately: InHand = Field(0, title="Play Immediately cards")


def solve(position: GammaPosition, ask: SetUpAsk) -> Ruling:
    """Replace Play Immediately cards, redraw a hand with no weapon, mount weapons and discard to five."""
    if ask.weapons + ask.play_immediately > DEALT:
        raise ScenarioError(
            f"ask: {counted(ask.weapons, 'weapon')} and {ask.play_immediately} Play Immediately "
            "are too many cards. Allowed: 10 in all."
        )
    steps = [Step("gamma.setup.deal", "You are dealt 10 cards.")]
    if ask.play_immediately:
        text = f"Return {counted(ask.play_immediately, 'Play Immediately card')}, and draw as many new ones."
        steps.append(Step("gamma.setup.play-immediately", text))
        return Ruling("Replace those cards, then look again.", {"redraw": ask.play_immediately}, tuple(steps))
    if not ask.weapons:
        steps.append(Step("gamma.setup.no-weapon", "With no weapon, discard all 10 and draw 10 more."))
        return Ruling("Throw in the whole hand and draw again.", {"redraw": DEALT}, tuple(steps))
    fortress = 1 if ask.weapons > 1 or not ask.mounts else 0
    bioborg = min(ask.mounts, ask.weapons - fortress)
    left = DEALT - bioborg - fortress
    discards = max(0, left - HAND_LIMIT)
    text = f"Mount {counted(bioborg, 'weapon')} on your Bioborg and {fortress or 'none'} on your Fortress."
    steps.append(Step("gamma.setup.mount-weapons", text))
    if ask.weapons > bioborg + fortress:
        steps.append(
            Step("gamma.faq.fortress-weapon", "A Fortress holds only 1, so spare weapons stay in hand.")
        )
    text = f"That leaves {counted(left, 'card')}. The limit is 5, so discard {discards or 'none'}."
    steps.append(Step("gamma.setup.hand-limit", text))
    if discards:
        steps.append(Step("gamma.setup.reshuffle", "The discards are shuffled back into the deck."))
    answer = {
        "redraw": 0,
        "bioborg": bioborg,
        "fortress": fortress,
        "discards": discards,
        "hand": left - discards,
    }
    verdict = f"Mount {bioborg + fortress}, discard {discards} and keep {left - discards} in hand."
    return Ruling(verdict, answer, tuple(steps))
