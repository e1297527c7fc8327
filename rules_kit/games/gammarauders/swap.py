"""The `swap` question: two Bioborgs trade weapons in the field."""

from typing import Annotated, Any

from pydantic import Field

from rules_kit.core.dice import percent
from rules_kit.core.game import Question
from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input
from rules_kit.core.words import counted

from .battle.odds import DOUBLES
from .battle.solve import roll_for_doubles
from .pieces import GammaPiece, GammaPosition, asked, fill, of_kind, options
from .units import DOUBLES_LABELS, HAND_LIMIT, Doubles

EITHER = 1 - (1 - DOUBLES) ** 2
Hand = Annotated[int, Field(ge=0, le=HAND_LIMIT)]


class Swap(Schema):
    """Can these two trade weapons, and will one be dropped?"""

    piece: PieceName = Field(title="Bioborg")
    partner: PieceName = Field(title="Partner")
    one_way: bool = Field(False, title="It gives a weapon and gets none back")
    cards: Hand | None = Field(None, title="Cards in its hand")
    partner_cards: Hand | None = Field(None, title="Cards in the partner's hand")
    roll: Doubles | None = Field(None, title="Its 2d6")
    partner_roll: Doubles | None = Field(None, title="The partner's 2d6")


def _handed_over(giver: str, taker: str, cards: int | None, *, broken: bool) -> list[Step]:
    if broken:
        return [Step("gamma.faq.swap-roll", f"The weapon from {giver} is dropped, broken and discarded.")]
    full = " That hand is now over 5, so one card must go." if cards == HAND_LIMIT else ""
    text = f"The weapon from {giver} goes into the hand of {taker}, to be mounted back at the Fortress.{full}"
    return [Step("gamma.faq.swap-to-hand", text)]


def solve(position: GammaPosition, ask: Swap) -> Ruling:
    """Both Bioborgs roll 2d6 in one space, and doubles break a weapon."""
    one, other, rule = position.piece(ask.piece), position.piece(ask.partner), "gamma.faq.swap-weapons"
    faults = []
    if one is other or {one.kind, other.kind} != {"bioborg"}:
        faults.append(Step(rule, "A swap needs two players' Bioborgs."))
    if one.space != other.space:
        faults.append(Step(rule, f"{one.name} and {other.name} must stand in the same space."))
    if faults:
        return Ruling("They cannot swap weapons.", {"legal": False}, tuple(faults))
    shared = ask.one_way or position.readings["gamma-swap-drop"] == "either"
    chance = EITHER if shared else DOUBLES
    breaks = (
        "Doubles from either one break what is being passed"
        if shared
        else "Doubles break the roller's weapon"
    )
    steps = [
        Step("gamma.faq.swap-consent", "The whole table should agree to allow swaps first."),
        Step(rule, f"Both Bioborgs are in {one.space}."),
        Step("gamma.faq.swap-roll", f"Each rolls 2d6. {breaks}: {chance.numerator} in {chance.denominator}."),
    ]
    answer: dict[str, Any] = {"legal": True, "weapon_breaks": chance, "any_breaks": EITHER}
    if ask.roll is None or ask.partner_roll is None:
        steps.append(
            Step("gamma.faq.swap-to-hand", "A weapon that arrives goes into the hand, not onto a mount.")
        )
        return Ruling(
            f"They may swap, but something breaks {percent(EITHER)} of the time.", answer, tuple(steps)
        )
    gifts = [(one, other, ask.partner_cards, ask.roll), (other, one, ask.cards, ask.partner_roll)]
    broken = []
    for giver, taker, cards, roll in gifts[: 1 if ask.one_way else 2]:
        dropped = "doubles" in ((ask.roll, ask.partner_roll) if shared else (roll,))
        steps += _handed_over(giver.name, taker.name, cards, broken=dropped)
        broken += [giver.name] * dropped
    verdict = f"Crash! That is {counted(len(broken), 'weapon')} broken." if broken else "Nothing is dropped."
    return Ruling(verdict, answer | {"broken": broken}, tuple(steps))


def _form(position: GammaPosition) -> list[Input]:
    bioborgs = options(of_kind(position, "bioborg"))
    return [
        *(Input(f"ask.{key}", options=bioborgs) for key in ("piece", "partner")),
        *(Input(f"ask.{key}") for key in ("one_way", "cards", "partner_cards")),
        *(Input(f"ask.{key}", options=DOUBLES_LABELS) for key in ("roll", "partner_roll")),
    ]


def _suggest(position: GammaPosition) -> Changes:
    bioborgs = of_kind(position, "bioborg")
    first = asked(position, "piece") or next(iter(bioborgs), None)
    return fill(position, "piece", bioborgs) | fill(
        position, "partner", [one for one in bioborgs if one != first]
    )


_ROLL = Button(
    "roll",
    "Both roll 2d6",
    lambda rng: {f"ask.{key}": roll_for_doubles(rng) for key in ("roll", "partner_roll")},
)

SWAP: Question[GammaPiece, Swap] = Question(
    "Can they swap weapons?",
    Swap,
    solve,
    form=_form,
    suggest=_suggest,
    actions=lambda _, __, ruling: [_ROLL] if ruling.answer["legal"] else [],
)
