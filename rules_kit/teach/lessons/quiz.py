"""Predict, then reveal: a chapter gives the options, and the engine says which is right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules_kit.core.drill import Problem
from rules_kit.core.errors import ScenarioError, unknown
from rules_kit.core.scenario import Scenario

from ..problems import Attempt
from ..solved import Solved, standard
from ..view import AppState, Block, Context, Group, UiEvent, button

Option = tuple[Any, str, str]
"""A value that the answer might have, its label, and why someone who picks it is wrong."""


@dataclass(frozen=True, kw_only=True)
class Guess(AppState):
    attempt: Attempt


def _look_up(answer: Mapping[str, Any], key: str) -> Any:
    head, _, inner = key.partition(".")
    if head not in answer:
        raise ScenarioError(unknown("answer", head, answer))
    value = answer[head]
    if not inner:
        return value
    if isinstance(value, list):
        return inner in value
    if isinstance(value, dict):
        return value.get(inner)
    return None


def _same(one: Any, other: Any) -> bool:
    """Equal, without taking True for 1 or False for 0."""
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


@dataclass(frozen=True)
class Quiz:
    """The app behind `quiz`."""

    scenario: Scenario
    prompt: str
    key: str
    options: Sequence[Option]

    def start(self, context: Context) -> Guess:
        solved = Solved.of(standard(self.scenario), context.folder.house_rules())
        if solved.ruling is None:
            raise ScenarioError(str(solved.fault))
        value = _look_up(solved.ruling.as_json()["answer"], self.key)
        labels = [label for _, label, _ in self.options]
        right = tuple(label for given, label, _ in self.options if _same(given, value))
        wrong = {label: why for _, label, why in self.options if label not in right}
        if solved.ruling.house_rules:
            # The chapter's explanations were written for the book's own readings.
            wrong = dict.fromkeys(wrong, "Mind your house rules here.")
        if not right:
            right = ("None of these",)
            labels += right
        problem = Problem(solved.scenario, self.prompt, "choice", right, wrong, "")
        return Guess(attempt=Attempt(problem, solved, tuple(labels)))

    def update(self, state: Guess, event: UiEvent, context: Context) -> Guess:
        fresh = self.start(context)  # The house rules may have changed since it was shown.
        if event.id == "again" or fresh.attempt.options != state.attempt.options:
            return fresh
        if state.attempt.done:
            return state
        return replace(fresh, attempt=fresh.attempt.answered(event))

    def view(self, state: Guess, context: Context) -> Sequence[Block]:
        again = (button("again", "Try again"),) if state.attempt.done else ()
        return [*state.attempt.blocks(context), Group("after", "right", again)]

    def still(self, state: Guess, context: Context) -> Sequence[Block]:
        return state.attempt.still(context)
