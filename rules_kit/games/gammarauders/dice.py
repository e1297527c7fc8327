"""The two ways in which the game reads its dice: as a sum, and for doubles."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Literal

from rules_kit.core.dice import plain_die
from rules_kit.core.play import Chance
from rules_kit.core.scenario import Changes

DIE = plain_die(6)
DOUBLES = Fraction(1, 6)
"""The chance that 2d6 show the same number."""
Doubles = Literal["doubles", "no-doubles"]


def roll_for_sums(prompt: str, dice: Mapping[str, int]) -> Chance:
    """For each path, so many d6, whose sum goes there."""

    def enter(faces: Sequence[int]) -> Changes:
        unread = iter(faces)
        return {path: sum(islice(unread, number)) for path, number in dice.items()}

    return Chance(prompt, (DIE,) * sum(dice.values()), enter)


def roll_for_doubles(prompt: str, paths: Sequence[str]) -> Chance:
    """For each path 2d6, and whether they are doubles goes there."""

    def enter(faces: Sequence[int]) -> Changes:
        unread = iter(faces)
        return {path: "doubles" if next(unread) == next(unread) else "no-doubles" for path in paths}

    return Chance(prompt, (DIE,) * (2 * len(paths)), enter)
