"""Which Popcorn the loser of a battle on the board gives up."""

from collections import Counter
from collections.abc import Sequence

from rules_kit.core.input.schema import fold

from ..units import POPCORN
from .forces import Force, Member


def in_order_of_loss(loser: Force, named: Sequence[str]) -> tuple[list[Member], list[str]]:
    """The loser's Popcorn, first to go first, and the names that fit none of it.

    Each name is a unit's label or a kind. After the named units go the cheapest, the player's own before
    their allies', and those that carry Pods last of all.
    """
    left = sorted(loser.members, key=lambda member: (member.is_carrier, list(POPCORN).index(member.kind)))
    first, strangers = [], []
    for name in named:
        by_label = [member for member in left if fold(member.label) == fold(name)]
        by_kind = [member for member in left if fold(member.kind) == fold(name)]
        if fitting := by_label or by_kind:
            first.append(fitting[0])
            left.remove(fitting[0])
        else:
            strangers.append(name)
    return first + left, strangers


def ways_to_lose(loser: Force, named: Sequence[str], lost: int) -> list[list[str]]:
    """Each way to name more of the losses: one unit of a kind, or as many of it as are wanted.

    There is none once the rest of the losses leave no choice of kind.
    """
    members, _ = in_order_of_loss(loser, named)
    left, wanted = Counter(member.kind for member in members[len(named) :]), lost - len(named)
    if len(left) < 2 or not 0 < wanted < left.total():
        return []
    numbers = {kind: dict.fromkeys((min(most, wanted), 1)) for kind, most in left.items()}
    return [[*named, *[kind] * number] for kind in left for number in numbers[kind]]
