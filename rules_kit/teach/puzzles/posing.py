"""Makes a puzzle into a problem, with the answer that the engine now gives."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any

from rules_kit.core.drill import Problem
from rules_kit.core.errors import ScenarioError
from rules_kit.core.words import listed, sentence
from rules_kit.store.lessons import Puzzle

from ..problems import Attempt, shuffled_options
from ..solved import Solved, standard
from .findings import NO_ANSWER, can_be, is_number, look_up, spaces_in, standard_key

_NONE_OF_THESE, _NOTHING = "None of these", "Nothing"
_OUT_OF_DATE = (
    "This quiz is out of date: none of the options that it was written with is the book's answer. "
    "A rule has probably been corrected since. The ruling gives the answer as it now stands."
)
_CHOICES = 4
_PERCENT_APART = 20


def _same(one: Any, other: Any) -> bool:
    """Equal but for the case of a word, and without taking True for 1 or False for 0."""
    if isinstance(one, str) and isinstance(other, str):
        return one.strip().casefold() == other.casefold()
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def _is_by_house_rules(puzzle: Puzzle, solved: Solved, value: Any) -> bool:
    """Whether the book's own readings give another answer."""
    if not solved.house.keys() & solved.leaned_on.keys():
        return False
    try:
        return bool(look_up(Solved.of(solved.scenario, {}), puzzle.answer) != value)
    except ScenarioError:
        return True


def _from_its_options(puzzle: Puzzle, solved: Solved, value: Any) -> Attempt:
    """A chapter gives the options, and the engine says which is right."""
    is_by_house_rules = _is_by_house_rules(puzzle, solved, value)
    value = str(value) if isinstance(value, Fraction) else list(value) if isinstance(value, tuple) else value
    labels = tuple(option.label for option in puzzle.options)
    right = tuple(option.label for option in puzzle.options if _same(option.value, value))
    wrong = {option.label: option.why for option in puzzle.options if option.label not in right}
    if is_by_house_rules:  # The explanations were written for the book's own readings.
        wrong = dict.fromkeys(wrong, "Mind your house rules here.")
    elif not right:
        wrong = dict.fromkeys(wrong, "That is not what the rules now give.")
    problem = Problem(solved.scenario, puzzle.prompt, "choice", right or (_NONE_OF_THESE,), wrong, "")
    warning = "" if right or is_by_house_rules else _OUT_OF_DATE
    return Attempt(problem, solved, labels if right else (*labels, _NONE_OF_THESE), warning=warning)


def _percent(percent: int) -> str:
    return f"{percent}%"


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, Fraction):
        return _percent(min(99, max(1, round(value * 100))) if 0 < value < 1 else int(value * 100))
    if isinstance(value, list | tuple):
        return listed(sorted(map(str, value))) or _NOTHING
    return sentence(str(value))


def _around(number: int, step: int, allowed: range, random: Random) -> list[int]:
    """A run of numbers in which this one may stand anywhere, so that its place gives nothing away."""
    runs = [[number + step * (place - at) for place in range(_CHOICES)] for at in range(_CHOICES)]
    return random.choice([run for run in runs if run[0] in allowed and run[-1] in allowed] or runs)


def _usual_mistakes(puzzle: Puzzle, value: Any) -> Sequence[str]:
    random = Random(puzzle.prompt + puzzle.answer)
    if isinstance(value, bool):
        return [_in_words(not value)]
    if isinstance(value, Fraction):
        percent = int(_in_words(value).removesuffix("%"))
        return [_percent(one) for one in _around(percent, _PERCENT_APART, range(101), random)]
    if is_number(value):
        lowest = value - _CHOICES if value < 0 or "modifier" in puzzle.answer else 0
        return [str(one) for one in _around(value, 1, range(lowest, value + _CHOICES), random)]
    if value in ("attacker", "defender"):
        return ["Attacker", "Defender"]
    return []


def _with_its_mistakes(puzzle: Puzzle, solved: Solved, value: Any) -> Attempt:
    right = _in_words(value)
    mistakes = puzzle.wrong or _usual_mistakes(puzzle, value)
    wrong = {one: "" for one in mistakes if one.casefold() != right.casefold()}
    if not wrong:
        raise ScenarioError(f"The answer is “{right}”. Type a wrong choice or two to go beside it.")
    problem = Problem(solved.scenario, puzzle.prompt, "choice", (right,), wrong, "")
    return Attempt(problem, solved, shuffled_options(problem, ""))


def solved_for(puzzle: Puzzle, house: Mapping[str, str]) -> Solved:
    return Solved.of(standard(puzzle.scenario), house)


def _giveaways(puzzle: Puzzle, solved: Solved, value: Any) -> tuple[str, ...]:
    """What was chosen after the outcome, such as where the loser goes, unless the answer turns on it."""
    paths = tuple(path for path in solved.ui.aftermath if solved.scenario.get(path) is not None)
    if not paths:
        return ()
    without = Solved.of(solved.scenario.change(dict.fromkeys(paths)), solved.house)
    try:
        return paths if look_up(without, puzzle.answer) == value else ()
    except ScenarioError:
        return ()


def posed(puzzle: Puzzle, solved: Solved) -> Attempt:
    """The puzzle as a learner meets it, or a `ScenarioError` that says why it has no answer."""
    puzzle = replace(puzzle, answer=standard_key(solved, puzzle.answer))
    value = look_up(solved, puzzle.answer)
    return replace(
        _attempt(puzzle, solved, value),
        giveaways=_giveaways(puzzle, solved, value),
        about=tuple(puzzle.answer.split(".")),
    )


def _attempt(puzzle: Puzzle, solved: Solved, value: Any) -> Attempt:
    if puzzle.options and puzzle.answered_by == "choice":
        return _from_its_options(puzzle, solved, value)
    if value is NO_ANSWER or not can_be(puzzle.answered_by, solved, value):
        raise ScenarioError("This position has no such answer now. Choose again what the question is about.")
    if puzzle.answered_by == "choice":
        return _with_its_mistakes(puzzle, solved, value)
    if puzzle.answered_by == "number":
        return Attempt(Problem(solved.scenario, puzzle.prompt, "number", (str(value),), {}, ""), solved, ())
    problem = Problem(solved.scenario, puzzle.prompt, "click", spaces_in(solved, value), {}, "")
    is_one_to_one = all(len(place.spaces) == 1 for place in solved.places(""))
    return Attempt(problem, solved, (), asks_about_a_tap=puzzle.answer == "reach" and is_one_to_one)
