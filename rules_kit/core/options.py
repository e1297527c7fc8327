"""What the questions `options` and `danger` find, in the same shape for every game.

Each is its ruling's `workings`, so one list and one shading of the board serve them all.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from .dice import Die
from .moves import Move
from .scenario import Scenario


@dataclass(frozen=True)
class Column:
    """One of the figures by which options are compared."""

    key: str
    """Its name in the answer, such as `hit_chance`."""
    title: str
    """A word or two."""
    kind: Literal["chance", "average", "gain", "modifier", "words"]


def _no_spends() -> "Spends":
    return Spends()


@dataclass(frozen=True)
class Option:
    """One legal attack, unrolled, and what it is worth."""

    move: Move
    """Its label names the kind of attack, such as "Throw"."""
    target: str
    detail: str
    """What follows the label, such as "Foe onto two towers"."""
    figures: Mapping[str, Fraction | int | str | bool]
    """By the key of each column."""
    rank: tuple[Fraction | int, ...]
    """The greater is the better."""
    dice: tuple[tuple[int, Die], ...] = ()
    """How many of each die it rolls."""
    cost: str = ""
    """What else it spends, such as "2 Pods"."""
    spends: Callable[[], "Spends"] = field(default=_no_spends, repr=False, compare=False)
    """Works out the same attack with other spends, which only the chosen option needs."""

    def as_answer(self) -> dict[str, Any]:
        return {"ask": dict(self.move.ask), **self.figures}


@dataclass(frozen=True)
class Spends:
    """One attack at other prices."""

    cheaper: tuple[Option, ...] = ()
    """From the dearest down, each the best at its price."""
    one_more: tuple[tuple[str, Option], ...] = ()
    """Such as "+1 Power Die", and what that would buy. The piece need not be able to afford it."""


def ranked(options: Sequence[Option]) -> tuple[Option, ...]:
    """Best first. Equals keep their order."""
    return tuple(sorted(options, key=lambda option: option.rank, reverse=True))


@dataclass(frozen=True)
class Ranking:
    """A piece's attacks from one place, best first."""

    piece: str
    place: str
    columns: tuple[Column, ...]
    options: tuple[Option, ...]
    first: Move | None = None
    """The move that takes the piece there, if it stands elsewhere."""


@dataclass(frozen=True)
class Threat:
    """The worst that one enemy could do, with one move and one attack."""

    enemy: str
    place: str
    """Where it would attack from."""
    option: Option
    grade: int
    """Which of `Danger.grades` it falls in."""

    def as_answer(self) -> dict[str, Any]:
        return {"enemy": self.enemy, "from": self.place, **self.option.as_answer()}


@dataclass(frozen=True)
class Danger:
    """The threat at each place that a piece can reach, its own among them. None is safe."""

    piece: str
    columns: tuple[Column, ...]
    threats: Mapping[str, Threat | None]
    grades: tuple[str, ...]
    """A few words for each shade on the board, from the mildest. There are at most three."""
    leaves_out: str
    """What it does not count, in a sentence or two."""
    staged: Callable[[str], Scenario] = field(repr=False, compare=False)
    """Given a place with a threat, the scenario in which both pieces have moved and the attack is asked."""

    def as_answer(self, no_threat: Mapping[str, Any]) -> dict[str, Any]:
        """`no_threat` holds the figures of a safe place."""
        safe = {"enemy": None, "from": None, "ask": None, **no_threat}
        return {place: threat.as_answer() if threat else safe for place, threat in self.threats.items()}
