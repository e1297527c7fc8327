"""Finds the few rules that could reach a model, among the hundreds that a crowded map may spread."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import product

from rules_kit.core.board.spaces import Cell, cell

from .pieces import Model
from .specials import Special

_BLOCK = 4
"""The width of the squares into which the map is cut."""
_TOUCHING = {"adjacent", "base-to-base"}


def _blocks(model: Model, reach: int) -> Iterator[Cell]:
    """The blocks that hold any space this near a model."""
    if model.at:
        spans = zip(cell(model.spaces[0]), cell(model.spaces[-1]), strict=True)
        columns, rows = (range((low - reach) // _BLOCK, (high + reach) // _BLOCK + 1) for low, high in spans)
        yield from product(columns, rows)


def _likeness(special: Special, carrier: Model, secured_by: str | None) -> Hashable:
    """All that `battlefield.RELATIONS` can tell about a far carrier, except its name."""
    unit_type = carrier.unit_type if "same-type" in special.affects else None
    piece = carrier.piece
    return special.name, carrier.kind, carrier.side, piece.faction, piece.model, unit_type, secured_by


class AuraIndex:
    """Sorts each rule and its carrier by where it could reach."""

    def __init__(
        self, auras: Sequence[tuple[Special, Model]], secured_by: Callable[[Model], str | None]
    ) -> None:
        self._by_block: dict[Cell, list[int]] = defaultdict(list)
        self._by_carrier: dict[str, list[int]] = defaultdict(list)
        self._anywhere: list[int] = []
        alike: Counter[Hashable] = Counter()
        for number, (special, carrier) in enumerate(auras):
            self._by_carrier[carrier.name].append(number)
            reach = 1 if _TOUCHING.intersection(special.affects) else special.within
            if reach is not None:
                for block in _blocks(carrier, reach):
                    self._by_block[block].append(number)
                continue
            likeness = _likeness(special, carrier, secured_by(carrier))
            alike[likeness] += 1
            if alike[likeness] <= 2:  # A rule counts once. The second carrier may give it to the first.
                self._anywhere.append(number)

    def near(self, model: Model) -> list[int]:
        """The numbers of some rules, in order. Among them is the first of each name that reaches it."""
        local = (number for block in _blocks(model, 0) for number in self._by_block.get(block, ()))
        return sorted({*self._anywhere, *self._by_carrier.get(model.name, ()), *local})
