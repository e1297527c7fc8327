"""Predict, then reveal: a chapter gives the options, and the engine says which is right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules_kit.core.drill import Problem
from rules_kit.core.errors import ScenarioError, unknown
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Scenario

from ..problems import Attempt
from ..solved import Solved, standard
from ..view import AppState, Block, Context, Group, UiEvent, button, say

Option = tuple[Any, str, str]
"""A value that the answer might have, its label, and why someone who picks it is wrong."""
_NONE_OF_THESE = "None of these"
_OUT_OF_DATE = (
    "This quiz is out of date: none of the options that it was written with is the book's answer. "
    "A rule has probably been corrected since. The ruling gives the answer as it now stands."
)
_NO_ANSWER = object()


@dataclass(frozen=True, kw_only=True)
class Guess(AppState):
    attempt: Attempt
    out_of_date: bool = False


def _look_up(ruling: Ruling, key: str) -> Any:
    answer: Mapping[str, Any] = ruling.as_json()["answer"]
    head, _, inner = key.partition(".")
    if head not in answer:
        # A deed that is refused, or whose typed roll no longer fits its dice, never gets as far as some keys.
        if not answer.get("legal", True) or ruling.needs:
            return _NO_ANSWER
        raise ScenarioError(unknown("answer", head, answer))
    value = answer[head]
    if not inner:
        return value
    if isinstance(value, list):
        return inner in value
    while isinstance(value, dict) and inner not in value and "." in inner:
        table, _, inner = inner.partition(".")
        value = value.get(table)
    return value.get(inner) if isinstance(value, dict) else None


def _same(one: Any, other: Any) -> bool:
    """Equal, without taking True for 1 or False for 0."""
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def _warning(state: Guess) -> list[Block]:
    return [say("notes", "head", _OUT_OF_DATE)] if state.out_of_date else []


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
        value = _look_up(solved.ruling, self.key)
        labels = [label for _, label, _ in self.options]
        right = tuple(label for given, label, _ in self.options if _same(given, value))
        wrong = {label: why for _, label, why in self.options if label not in right}
        out_of_date = not right and not solved.ruling.house_rules
        if out_of_date:
            wrong = dict.fromkeys(wrong, "That is not what the rules now give.")
        elif solved.ruling.house_rules:
            # The chapter's explanations were written for the book's own readings.
            wrong = dict.fromkeys(wrong, "Mind your house rules here.")
        if not right:
            right = (_NONE_OF_THESE,)
            labels += right
        problem = Problem(solved.scenario, self.prompt, "choice", right, wrong, "")
        return Guess(attempt=Attempt(problem, solved, tuple(labels)), out_of_date=out_of_date)

    def update(self, state: Guess, event: UiEvent, context: Context) -> Guess:
        fresh = self.start(context)  # The house rules may have changed since it was shown.
        if event.id == "again" or fresh.attempt.options != state.attempt.options:
            return fresh
        if state.attempt.done:
            return state
        return replace(fresh, attempt=fresh.attempt.answered(event))

    def view(self, state: Guess, context: Context) -> Sequence[Block]:
        again = (button("again", "Try again"),) if state.attempt.done else ()
        return [*state.attempt.blocks(context), *_warning(state), Group("after", "right", again)]

    def still(self, state: Guess, context: Context) -> Sequence[Block]:
        return [*state.attempt.still(context), *_warning(state)]
