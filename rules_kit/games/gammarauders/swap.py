"""The `swap` question: two Bioborgs trade weapons in the field."""

from typing import Annotated, Any

from pydantic import Field

from rules_kit.core.dice import percent
from rules_kit.core.errors import ScenarioError
from rules_kit.core.events import Rolled
from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted

from .changes import PieceChanges
from .dice import DOUBLES, Doubles, roll_for_doubles
from .first_edition import AsIn1987, old_rule
from .pieces import GammaPiece, GammaPosition
from .players import HAND_LIMIT, CardNumber
from .standings import Standings
from .weapons import disarmed_steps

EITHER = 1 - (1 - DOUBLES) ** 2
HandSize = Annotated[int, Field(ge=0, le=HAND_LIMIT)]


class SwapAsk(Schema):
    """Can these two trade weapons, and will one be dropped?"""

    piece: PieceName = Field(title="Bioborg")
    partner: PieceName = Field(title="Partner")
    one_way: bool = Field(False, title="It gives a weapon and gets none back")
    weapon: CardNumber = Field(1, title="The weapon that it gives")
    partner_weapon: CardNumber = Field(1, title="The weapon that the partner gives")
    cards: HandSize | None = Field(None, title="Cards in its hand")
    partner_cards: HandSize | None = Field(None, title="Cards in the partner's hand")
    roll: Doubles | None = Field(None, title="Its 2d6")
    partner_roll: Doubles | None = Field(None, title="The partner's 2d6")
    as_in_1987: AsIn1987 = False


def _faults(one: GammaPiece, other: GammaPiece, *, one_way: bool) -> list[Step]:
    faults = []
    if one is other or {one.kind, other.kind} != {"bioborg"}:
        faults.append(Step("gamma.faq.swap-weapons", "A swap needs two players' Bioborgs."))
    if one.space != other.space:
        text = f"{one.name} and {other.name} must stand in the same space."
        faults.append(Step("gamma.faq.swap-weapons", text))
    for giver in [one] if one_way else [one, other]:
        if giver.disarmed and not giver.weapons:
            faults.append(Step("gamma.faq.swap-weapons", f"{giver.name} has no weapon left to give."))
    return faults


def _broken(giver: GammaPiece, number: int, changes: PieceChanges) -> Step:
    step = Step("gamma.faq.swap-roll", f"The weapon from {giver.name} is dropped, broken and discarded.")
    return step.causing(*changes.discard_weapon(giver, "dropped in a swap", number))


def _handed_over(
    giver: GammaPiece,
    number: int,
    taker: GammaPiece,
    cards: int | None,
    changes: PieceChanges,
    standings: Standings,
) -> Step:
    """`cards` is the size of the taker's hand, if the ask gives it."""
    events = changes.discard_weapon(giver, "the swap", number)
    if account := standings.of(taker):
        if cards is None:
            cards = account.hand.size
        events += standings.receive(account, giver.weapons[number - 1] if giver.weapons else None)
    text = (
        f"The weapon from {giver.name} goes into the hand of {taker.name}, "
        "to be mounted back at the Fortress."
    )
    if cards is not None and cards >= HAND_LIMIT:
        text += " That hand is now over 5, so one card must go."
    return Step("gamma.faq.swap-to-hand", text).causing(*events)


def solve(position: GammaPosition, ask: SwapAsk, standings: Standings) -> Ruling:
    """Both Bioborgs roll 2d6 in one space, and doubles break a weapon."""
    one, other = position.piece(ask.piece), position.piece(ask.partner)
    faults = _faults(one, other, one_way=ask.one_way)
    if ask.as_in_1987:
        faults.append(old_rule(position, "only cards in the hand can be traded, never a mounted weapon."))
    if faults:
        return Ruling("They cannot swap weapons.", {"legal": False}, tuple(faults))
    for key, giver in (("weapon", one), ("partner_weapon", other)):
        if getattr(ask, key) > max(1, len(giver.weapons)):
            raise ScenarioError(f"ask, {key}: {giver.name} has {counted(len(giver.weapons), 'weapon')}.")
    either_breaks = ask.one_way or position.readings["gamma-swap-drop"] == "either"
    if either_breaks:
        chance, breaks = EITHER, "Doubles from either one break what is being passed"
    else:
        chance, breaks = DOUBLES, "Doubles break the roller's weapon"
    answer: dict[str, Any] = {"legal": True, "weapon_breaks": chance, "any_breaks": EITHER}
    steps = [
        Step("gamma.faq.swap-consent", "The whole table should agree to allow swaps first."),
        Step("gamma.faq.swap-weapons", f"Both Bioborgs are in {one.space}."),
    ]
    rolling = Step(
        "gamma.faq.swap-roll", f"Each rolls 2d6. {breaks}: {chance.numerator} in {chance.denominator}."
    )
    if ask.roll is None or ask.partner_roll is None:
        arriving = Step(
            "gamma.faq.swap-to-hand", "A weapon that arrives goes into the hand, not onto a mount."
        )
        rolls = {"ask.roll": ask.roll, "ask.partner_roll": ask.partner_roll}
        unrolled = [path for path, roll in rolls.items() if roll is None]
        verdict = f"They may swap, but something breaks {percent(EITHER)} of the time."
        needs = roll_for_doubles("Roll 2d6 for each Bioborg.", unrolled)
        return Ruling(verdict, answer, (*steps, rolling, arriving), needs=needs)
    steps.append(
        rolling.causing(
            Rolled("2d6", ask.roll, f"the grip of {one.name}"),
            Rolled("2d6", ask.partner_roll, f"the grip of {other.name}"),
        )
    )
    gifts = [(one, ask.weapon, other, ask.partner_cards, ask.roll)]
    if not ask.one_way:
        gifts.append((other, ask.partner_weapon, one, ask.cards, ask.partner_roll))
    any_doubles = "doubles" in (ask.roll, ask.partner_roll)
    changes = PieceChanges(position)
    broken = []
    for giver, number, taker, cards, roll in gifts:
        if roll == "doubles" or (either_breaks and any_doubles):
            steps.append(_broken(giver, number, changes))
            broken.append(giver.name)
        else:
            steps.append(_handed_over(giver, number, taker, cards, changes, standings))
    steps += disarmed_steps(event for step in steps for event in step.events)
    verdict = f"Crash! That is {counted(len(broken), 'weapon')} broken." if broken else "Nothing is dropped."
    return Ruling(verdict, answer | {"broken": broken}, tuple(steps))
