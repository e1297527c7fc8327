"""The different ways to choose among things of which several are alike."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from typing import TypeVar

from ..battle.forces import Contingent

T = TypeVar("T")


def selections(groups: Iterable[Sequence[T]]) -> Iterator[list[T]]:
    """Each way to take any number from each group of like things, from all of them down to none."""
    shares = ([group[:number] for number in range(len(group), -1, -1)] for group in groups)
    return (list(chain(*chosen)) for chosen in product(*shares))


def holding_back(attackers: Contingent) -> Iterator[dict[str, list[str]]]:
    """The keys of an attack for each way to leave some units out, while the attacker stays in."""
    head = attackers.head
    escort: dict[str, list[str]] = {}
    others: dict[object, list[str]] = {}
    for member in attackers.members:
        piece = member.piece
        if piece.name != head.name:
            alike = others.setdefault(piece.model_copy(update={"name": ""}), [])
            if piece.name not in alike:  # A Bioborg's name stands for its whole escort.
                alike.append(piece.name)
        elif member.in_escort:
            escort.setdefault(member.kind, []).append(member.kind)
    whole_escort = list(chain(*escort.values()))
    for kinds in selections(escort.values()):
        if kinds and kinds == whole_escort and not attackers.armed:
            continue
        for names in selections(others.values()):
            keys = {"hold_back": names, "hold_back_escort": kinds}
            if names or kinds:
                yield {key: held for key, held in keys.items() if held}
