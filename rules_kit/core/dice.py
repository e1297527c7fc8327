"""Exact odds for sums of dice."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

D6 = (1, 2, 3, 4, 5, 6)


@dataclass(frozen=True)
class Die:
    """One die, and the number on each of its faces."""

    name: str
    faces: tuple[int, ...]


def plain_die(sides: int) -> Die:
    """A die that counts from 1, such as a d6."""
    return Die(f"d{sides}", tuple(range(1, sides + 1)))


@dataclass(frozen=True)
class Odds:
    """How many ways each total can be rolled, from `lowest` upward."""

    lowest: int
    ways: tuple[int, ...]

    @cached_property
    def rolls(self) -> int:
        """How many equally likely rolls there are."""
        return sum(self.ways)

    @property
    def totals(self) -> range:
        """Every total from the lowest to the highest."""
        return range(self.lowest, self.lowest + len(self.ways))

    def exactly(self, total: int) -> Fraction:
        """The chance of this total."""
        return Fraction(self.ways[total - self.lowest] if total in self.totals else 0, self.rolls)

    def at_least(self, total: int) -> Fraction:
        """The chance of this total or more."""
        return Fraction(sum(self.ways[max(0, total - self.lowest) :]), self.rolls)

    def at_most(self, total: int) -> Fraction:
        """The chance of this total or less."""
        return 1 - self.at_least(total + 1)


def sum_of(dice: Iterable[tuple[int, Sequence[int]]], bonus: int = 0) -> Odds:
    """The odds of a sum of dice, each kind given as (how many, faces).

    To subtract dice, as for the margin between two totals, give their faces negated.
    """
    kinds = [(count, faces, min(faces)) for count, faces in dice if count]
    rolls = 1
    for count, faces, _ in kinds:
        rolls *= len(faces) ** count
    # Each die is a polynomial packed into one big integer, a digit a total, so that
    # Python's own multiplication does the convolution. No count can outgrow `rolls`.
    bits = rolls.bit_length()
    packed, span = 1, 0
    for count, faces, low in kinds:
        packed *= sum(ways << bits * (face - low) for face, ways in Counter(faces).items()) ** count
        span += count * (max(faces) - low)
        bonus += count * low
    mask = (1 << bits) - 1
    return Odds(bonus, tuple(packed >> bits * total & mask for total in range(span + 1)))


def percent(chance: Fraction) -> str:
    """A chance for display. What can happen never shows as 0%, nor what can fail as 100%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    if chance < Fraction(1, 1000):
        return "under 0.1%"
    if chance > Fraction(999, 1000):
        return "over 99.9%"
    return f"{float(chance):.1%}"
