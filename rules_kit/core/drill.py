"""What a game's drills are made of."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Literal

from .ruling import Ruling
from .scenario import Scenario

Solver = Callable[[Scenario], Ruling]
"""Solves a scenario under the reader's house rules."""


@dataclass(frozen=True)
class Problem:
    """One question for a learner. Its scenario's ruling is the worked answer."""

    scenario: Scenario
    prompt: str
    """Holds every figure needed, so that it also works on paper beside a picture of the board."""
    mode: Literal["choice", "number", "click", "order"]
    right: tuple[str, ...]
    """`choice` and `number`: the one answer. `click`: every right space. `order`: the items, in order."""
    wrong: Mapping[str, str]
    """Why each real misreading is wrong, by option, by space, or by the item picked too soon."""
    hint: str


@dataclass(frozen=True)
class Drill:
    """Makes problems on one rule, without end. Progress files store its id, so that never changes."""

    id: str
    title: str
    rule: str
    make: Callable[[Random, Solver], Problem]


def choice(
    scenario: Scenario, prompt: str, right: str, misreadings: Iterable[tuple[str, str]], hint: str
) -> Problem:
    """A problem whose wrong options are what each misreading gives, where that is not the right one."""
    wrong: dict[str, str] = {}
    for option, why in misreadings:
        if option != right:
            wrong.setdefault(option, why)
    return Problem(scenario, prompt, "choice", (right,), wrong, hint)
