"""What options, danger and the book's player must know of a conversion, whose own questions rule."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic

from rules_kit.core.game import Position, Question
from rules_kit.core.options import Column
from rules_kit.core.readings import Readings

from .combatant import C
from .hit_tables import AttackKind, HitTable


@dataclass(frozen=True)
class Conversion(Generic[C]):
    """A *place* here is a space, or a stance such as "C2+D2"."""

    move: Question[C, Any]
    attack: Question[C, Any]
    """Both are as they are outside a game of Tag."""
    table: Callable[[AttackKind, Readings], HitTable]
    apart: Callable[[Position[C], str, str], int]
    """The range from one space to another."""
    blocks: Callable[[Position[C], C, str, C, str], bool]
    """Whether the line is blocked from an attacker's leg on one space to a target's on another."""
    blocking_rule: str
    standing_on: Callable[[str], Mapping[str, Any]]
    cover: Column | None = None
    """The key of the attack's answer that tells of cover, if the conversion gives any."""

    def reach(self, position: Position[C], name: str, pace: str) -> Mapping[str, int]:
        """Each place where a piece can end a move, with its cost."""
        ruling = self.move.solve(position, self.move.ask(piece=name, pace=pace))
        costs: Mapping[str, int] = ruling.answer["reach"]
        return costs

    def placed(self, position: Position[C], name: str, place: str) -> Position[C]:
        """The position with one piece somewhere else. Its `scenario` is left as it was."""
        keys = self.standing_on(place)
        pieces = (one.model_copy(update=keys) if one.name == name else one for one in position.pieces)
        return replace(position, pieces=tuple(pieces))
