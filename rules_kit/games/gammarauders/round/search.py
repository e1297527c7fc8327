"""Finds the choices that a player may make next. The ledger alone judges which are legal."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any

from ..accounts import Account
from ..sequence import BATTLE, MOVE, REBUILD, REINFORCE
from ..state import Choice
from ..units import POPCORN
from .ledger import Ledger
from .reinforce import FULL_SET

Keys = dict[str, Any]


def _plays(account: Account) -> Iterator[Keys]:
    """Each card alone, and for each kind a set of each size, which uses Any cards last."""
    cards = dict(enumerate(account.hand.reinforcements, 1))
    for kind in POPCORN:
        fitting = [number for number, card in cards.items() if card.kind == kind]
        fitting += [number for number, card in cards.items() if card.kind == "any"]
        for number in fitting:
            yield {"do": "play", "cards": [number], "kind": kind}
        for size in range(2, len(fitting) + 1):
            if size <= FULL_SET or size == len(fitting):
                yield {"do": "play", "cards": sorted(fitting[:size]), "kind": kind}


def _reinforcements(account: Account) -> Iterator[Keys]:
    yield from _plays(account)
    for name in ("burn", "mine", "pass"):
        yield {"do": name}
    for kind in ("card", *POPCORN):
        yield {"do": "take", "kind": kind}
    yield from trades(account)


def trades(account: Account) -> Iterator[Keys]:
    """Each pair of light units that a player might hand in, for each heavy kind."""
    light = [kind for kind, unit in POPCORN.items() if unit.price == 1 and account.popcorn[kind]]
    heavy = [kind for kind, unit in POPCORN.items() if unit.price == 2]
    for pair in combinations_with_replacement(light, 2):
        for kind in heavy:
            yield {"do": "trade", "give": list(pair), "kind": kind}


def _candidates(ledger: Ledger, account: Account) -> Iterator[Keys]:
    if account.hand.other_cards:
        yield {"do": "discard"}
    for number, _ in enumerate(account.hand.known, 1):
        yield {"do": "discard", "cards": [number]}
    if ledger.step == REINFORCE:
        yield from _reinforcements(account)
    elif ledger.step == MOVE:
        yield from ({"do": name} for name in ("move", "collect", "claim"))
    elif ledger.step == REBUILD:
        yield from ({"do": name} for name in ("rebuild", "refit"))
    elif ledger.step == BATTLE:
        yield from ({"do": "battle", "target": target.name} for target in ledger.accounts)
    yield {"do": "done"}


def legal_choices(ledger: Ledger, account: Account) -> list[Keys]:
    """What a player may choose now, each as the keys of a choice."""
    choices = [{"player": account.name, **keys} for keys in _candidates(ledger, account)]
    return [keys for keys in choices if ledger.allows(Choice.model_validate(keys))]
