"""Step 2 of a round. Each deed either raises RefusedError with every reason, or is done and told."""

from collections import Counter
from collections.abc import Iterable

from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..units import POPCORN, roll_call
from .account import Account
from .ask import Choice

POD_PICKS = 5


class RefusedError(Exception):
    """A choice that breaks the rules. It changes nothing."""

    def __init__(self, reasons: list[Step]) -> None:
        self.reasons = reasons


def require(*checks: tuple[object, str, str]) -> None:
    """Refuse a choice for each (broken, rule, why) that is broken."""
    if reasons := [Step(rule, why) for broken, rule, why in checks if broken]:
        raise RefusedError(reasons)


def has_pods(book: Account, number: int = 1) -> tuple[bool, str, str]:
    """The check that a player can burn this many Pods."""
    return (
        book.pods < number,
        "gamma.term.pod-burning",
        f"{book.name} has {counted(book.pods, 'Pod')} to burn.",
    )


def _standing(book: Account, wanted: bool = True) -> tuple[bool, str, str]:
    why = f"The Fortress of {book.name} is trashed, so no reinforcements can come."
    return wanted and book.trashed, "gamma.rebuild.trashed-limits", why


def _unit(choice: Choice) -> str:
    if choice.kind not in POPCORN:
        raise ScenarioError(f'kind "card" is not Popcorn. Allowed: {", ".join(POPCORN)}.')
    return str(choice.kind)


def _quoted(cards: Iterable[object]) -> str:
    return listed(f"“{card}”" for card in cards)


def play(book: Account, choice: Choice, readings: Readings) -> Step:
    """Play reinforcement cards, all for one kind of Popcorn."""
    cards = book.find(choice.cards)
    kinds = {card.kind for card in cards if card.kind != "any"} | ({_unit(choice)} if choice.kind else set())
    if not kinds:
        raise MissingInputError("an Any card needs the kind of Popcorn that it brings.")
    why = "Cards played together must all bring one kind of Popcorn. Only Any cards are wild."
    require((len(kinds) > 1, "gamma.reinforce.combine", why), _standing(book))
    gained = {kinds.pop(): sum(card.number for card in cards)}
    for card in cards:
        book.reinforcements.remove(card)
    book.popcorn.update(gained)
    rule = "gamma.reinforce.combine" if cards[1:] or cards[0].kind == "any" else "gamma.reinforce.cards"
    return Step(rule, f"{book.name} plays {_quoted(cards)}, and gains {roll_call(gained)}.")


def burn(book: Account, choice: Choice, readings: Readings) -> Step:
    """Burn the step's one Pod for five picks."""
    rule = "gamma.reinforce.burn-pod"
    spent = "burn" in book.did or ("mine" in book.did and readings["gamma-mine-pod"] == "shared")
    require((spent, rule, f"{book.name} has already burned the 1 Pod allowed in this step."), has_pods(book))
    book.pods -= 1
    book.picks += POD_PICKS
    return Step(rule, f"{book.name} burns a Pod for 5 picks, to spend on cards and Popcorn.")


def mine(book: Account, choice: Choice, readings: Readings) -> Step:
    """Burn a Pod for a Mine."""
    spent = bool(book.did & {"burn", "mine"}) and readings["gamma-mine-pod"] == "shared"
    require(
        (
            spent,
            "gamma.reinforce.burn-pod",
            f"{book.name} has already burned the 1 Pod allowed in this step.",
        ),
        has_pods(book),
        (book.trashed, "gamma.assume.picks", "A Mine is a reinforcement, and a trashed Fortress gets none."),
    )
    book.pods -= 1
    book.mines += 1
    return Step("gamma.reinforce.mine", f"{book.name} burns a Pod for a Mine.")


def cash_in(book: Account, choice: Choice, readings: Readings) -> Step:
    """Pass, for as many picks as the turn order card shows."""
    rule = "gamma.pass.cash-in"
    require((book.passed, rule, f"{book.name} has already cashed in that turn order card."))
    book.picks += book.order
    return Step(
        rule, f"{book.name} passes, and cashes in card {book.order} for {counted(book.order, 'pick')}."
    )


def take(book: Account, choice: Choice, readings: Readings) -> Step:
    """Spend picks on a card or a unit."""
    unit = POPCORN.get(choice.kind or "")
    price, what = (unit.price, unit.label) if unit else (1, "card")
    rule = "gamma.pass.cash-in" if book.passed else "gamma.reinforce.burn-pod"
    rule = "gamma.reinforce.upgrade" if price > 1 else rule
    why = f"A {what} costs {counted(price, 'pick')}, and {book.name} has {book.picks}."
    require((book.picks < price, rule, why), _standing(book, unit is not None))
    book.picks -= price
    if unit:
        book.popcorn[_unit(choice)] += 1
    else:
        book.other_cards += 1
    return Step(rule, f"{book.name} takes a {what} for {counted(price, 'pick')}, leaving {book.picks}.")


def trade(book: Account, choice: Choice, readings: Readings) -> Step:
    """Hand in two light units that are already on the map for one heavy one."""
    rule, kind, given = "gamma.reinforce.upgrade", _unit(choice), Counter(map(str, choice.give))
    fair = len(choice.give) == 2 == POPCORN[kind].price and all(POPCORN[one].price == 1 for one in given)
    require(
        (
            readings["gamma-trade"] == "new",
            rule,
            "Two-for-one is a price for new picks, not for units you have.",
        ),
        (
            not fair,
            rule,
            "Any 2 Soldiers, Hover Tanks or Gamma Jets buy 1 Veteran, Thunder Tube or Transport.",
        ),
        (given - book.popcorn, rule, f"{book.name} does not have {roll_call(given)}."),
        _standing(book),
    )
    book.popcorn -= given
    book.popcorn[kind] += 1
    return Step(rule, f"{book.name} trades {roll_call(given)} for a {POPCORN[kind].label}.")


DEEDS = {"play": play, "burn": burn, "mine": mine, "pass": cash_in, "take": take, "trade": trade}
