"""Step 2 of a round. Each choice either raises RefusedError with every reason, or is made and told."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice

from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..accounts import Account
from ..players import STANDARD_CARD, Card
from ..state import Choice
from ..supply import BASE_KINDS, COUNTERS, available
from ..units import POPCORN, listed_units
from .legality import Fault, lacks_pods, refuse_if

POD_PICKS = 5
SET_UNITS = {0: 0, 1: 2, 2: 5, 3: 8, 4: COUNTERS}
"""What a set of so many standard cards brings. Four bring every counter that is left."""
FULL_SET = max(SET_UNITS)


def _fortress_trashed(account: Account) -> Fault:
    why = "No reinforcements come to a trashed Fortress."
    return Fault(account.trashed, "gamma.rebuild.trashed-limits", why)


def _second_pod(account: Account, already_burned: bool) -> Fault:
    why = f"{account.name} has already burned the 1 Pod allowed in this step."
    return Fault(already_burned, "gamma.reinforce.burn-pod", why)


def _unit(choice: Choice) -> str:
    if choice.kind not in POPCORN:
        raise ScenarioError(f'kind "card" is not Popcorn. Allowed: {", ".join(POPCORN)}.')
    return str(choice.kind)


def _worth(account: Account, cards: list[Card], *, heavy: bool) -> tuple[int, list[Step]]:
    """The units that cards bring, counters aside. A card that is not standard adds its own number."""
    standard = [card for card in cards if card.number == STANDARD_CARD]
    others = sum(card.number for card in cards if card.number != STANDARD_CARD)
    rule = "gamma.base.sets"
    refuse_if(
        Fault(len(standard) > FULL_SET, rule, f"A set is 4 cards at most, and {account.name} plays more.")
    )
    steps = []
    if heavy and any(card.kind == "any" for card in cards):
        text = "An Any card brings heavy units one for one, and not at their price in picks."
        steps.append(Step("gamma.assume.heavy-sets", text))
    if len(standard) == FULL_SET and heavy:
        text = "Nobody knows how many heavy counters there are, so four cards bring 8, as three do."
        return SET_UNITS[FULL_SET - 1] + others, [*steps, Step("gamma.assume.heavy-sets", text)]
    units = SET_UNITS[len(standard)]
    if len(standard) == FULL_SET:
        steps.append(Step(rule, "A set of 4 cards brings all the units that are available."))
    elif len(standard) > 1:
        steps.append(Step(rule, f"A set of {len(standard)} cards brings {units} units."))
    return units + others, steps


def even_split(cards: int) -> dict[str, int]:
    """What a set of so many standard Any cards brings, shared among the three light kinds."""
    return dict(Counter(islice(cycle(BASE_KINDS), SET_UNITS[cards])))


def _wanted(cards: list[Card], choice: Choice) -> Counter[str]:
    """The kinds of Popcorn that the cards are played for. Only a `split` gives their numbers."""
    kinds: set[str] = {card.kind for card in cards if card.kind != "any"}
    if choice.split and choice.split.units:
        if choice.kind:
            raise ScenarioError("play takes a kind or a split, but not both.")
        refuse_if(Fault(bool(kinds), "gamma.base.sets", "Only a set of Any cards may be split among kinds."))
        return choice.split.units
    if choice.kind:
        kinds.add(_unit(choice))
    if not kinds:
        raise MissingInputError("an Any card needs the kind of Popcorn that it brings.")
    why = "A set brings one kind of Popcorn. Only Any cards are wild."
    refuse_if(Fault(len(kinds) > 1, "gamma.reinforce.combine", why))
    return Counter(kinds)


def play(account: Account, choice: Choice, readings: Readings) -> Iterator[Step]:
    """Play reinforcement cards as one set."""
    cards = account.hand.find(choice.cards)
    wanted = _wanted(cards, choice)
    worth, steps = _worth(account, cards, heavy=any(kind not in BASE_KINDS for kind in wanted))
    if not (choice.split and choice.split.units):
        wanted = Counter(dict.fromkeys(wanted, worth))
    why = f"Those cards bring {counted(worth, 'unit')}, and not {wanted.total()}."
    refuse_if(Fault(wanted.total() > worth, "gamma.base.sets", why), _fortress_trashed(account))
    yield from steps
    for card in cards:
        account.hand.reinforcements.remove(card)
    gained: Counter[str] = Counter()
    for kind, number in wanted.items():
        gained[kind] = available(account.popcorn, kind, number)
        account.popcorn[kind] += gained[kind]
    rule = "gamma.reinforce.combine" if len(cards) > 1 or cards[0].kind == "any" else "gamma.reinforce.cards"
    played = listed(f"“{card}”" for card in cards)
    yield Step(rule, f"{account.name} plays {played}, and gains {listed_units(gained) or 'nothing'}.")
    if gained.total() < wanted.total():
        yield Step("gamma.base.counters", "There are no counters left for more: 14 of a kind, and 21 in all.")


def burn(account: Account, choice: Choice, readings: Readings) -> Iterator[Step]:
    """Burn the step's one Pod for five picks."""
    burned = "burn" in account.did or ("mine" in account.did and readings["gamma-mine-pod"] == "shared")
    refuse_if(_second_pod(account, burned), lacks_pods(account))
    account.pods -= 1
    account.picks += POD_PICKS
    text = f"{account.name} burns a Pod for 5 picks, to spend on cards and Popcorn."
    yield Step("gamma.reinforce.burn-pod", text)


def mine(account: Account, choice: Choice, readings: Readings) -> Iterator[Step]:
    """Burn a Pod for a Mine."""
    burned = bool(account.did & {"burn", "mine"}) and readings["gamma-mine-pod"] == "shared"
    why = "A Mine is a reinforcement, and a trashed Fortress gets none."
    refuse_if(
        _second_pod(account, burned), lacks_pods(account), Fault(account.trashed, "gamma.assume.picks", why)
    )
    account.pods -= 1
    account.mines += 1
    yield Step("gamma.reinforce.mine", f"{account.name} burns a Pod for a Mine.")


def cash_in(account: Account, choice: Choice, readings: Readings) -> Iterator[Step]:
    """Pass, for as many picks as the turn order card shows."""
    rule = "gamma.pass.cash-in"
    refuse_if(Fault(account.passed, rule, f"{account.name} has already cashed in that turn order card."))
    account.picks += account.order
    text = f"{account.name} passes, and cashes in card {account.order} for {counted(account.order, 'pick')}."
    yield Step(rule, text)


def take(account: Account, choice: Choice, readings: Readings) -> Iterator[Step]:
    """Spend picks on a card or a unit."""
    unit = POPCORN.get(choice.kind or "")
    price = unit.price if unit else 1
    what = unit.label if unit else "card"
    if price > 1:
        rule = "gamma.reinforce.upgrade"
    elif account.passed:
        rule = "gamma.pass.cash-in"
    else:
        rule = "gamma.reinforce.burn-pod"
    why = f"A {what} costs {counted(price, 'pick')}, and {account.name} has {account.picks}."
    too_dear = Fault(account.picks < price, rule, why)
    if unit:
        why = f"{account.name} has no counter left for another {what}."
        no_counter = Fault(not available(account.popcorn, _unit(choice), 1), "gamma.base.counters", why)
        refuse_if(too_dear, _fortress_trashed(account), no_counter)
        account.popcorn[_unit(choice)] += 1
    else:
        refuse_if(too_dear)
        account.hand.add(None)
    account.picks -= price
    yield Step(rule, f"{account.name} takes a {what} for {counted(price, 'pick')}, leaving {account.picks}.")


def trade(account: Account, choice: Choice, readings: Readings) -> Iterator[Step]:
    """Hand in two light units that are already on the map for one heavy one."""
    rule, kind, given = "gamma.reinforce.upgrade", _unit(choice), Counter(map(str, choice.give))
    two_light = given.total() == 2 and all(POPCORN[one].price == 1 for one in given)
    fair = two_light and POPCORN[kind].price == 2
    only_new = readings["gamma-trade"] == "new"
    refuse_if(
        Fault(only_new, rule, "Two-for-one buys new units, and takes no old ones."),
        Fault(
            not fair,
            rule,
            "Any 2 Soldiers, Hover Tanks or Gamma Jets buy 1 Veteran, Thunder Tube or Transport.",
        ),
        Fault(not given <= account.popcorn, rule, f"{account.name} does not have {listed_units(given)}."),
        _fortress_trashed(account),
    )
    account.popcorn -= given
    account.popcorn[kind] += 1
    yield Step(rule, f"{account.name} trades {listed_units(given)} for a {POPCORN[kind].label}.")


REINFORCEMENTS = {"play": play, "burn": burn, "mine": mine, "pass": cash_in, "take": take, "trade": trade}
