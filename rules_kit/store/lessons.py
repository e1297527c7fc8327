"""A lesson, as a file and as the tail of a link (docs/your-files.md). It is data, and never code."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, StringConstraints

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.input import toml
from rules_kit.core.input.schema import Name, Schema, checked
from rules_kit.core.readings import check_readings
from rules_kit.core.scenario import Scenario
from rules_kit.games import all_readings, position_of

from .links import linkable, pack, unpack

FORMAT = 1
PAGE = "lesson.html"
_LINK_FORMAT = "1"
AnsweredBy = Literal["space", "number", "choice"]
_Words = Annotated[
    str,
    Field(coerce_numbers_to_str=True),
    StringConstraints(strip_whitespace=True, max_length=limits.LESSON_LETTERS),
]


class Option(NamedTuple):
    """A value that the answer might have, its label, and why someone who picks it is wrong."""

    value: Any
    label: str
    why: str


@dataclass(frozen=True)
class Puzzle:
    """A position and a question about it. It holds no answer, for the engine gives that each time."""

    scenario: Scenario
    prompt: str
    answer: str
    """Which key of the ruling's answer is asked for, or `verdict`."""
    answered_by: AnsweredBy = "choice"
    options: tuple[Option, ...] = ()
    """All the choices, as a chapter writes them."""
    wrong: tuple[str, ...] = ()
    """In their place, a teacher's wrong choices, which the engine's answer joins."""
    notes: str = ""
    """For the teacher alone."""


@dataclass(frozen=True)
class Lesson:
    title: str
    puzzles: tuple[Puzzle, ...] = ()
    house: Mapping[str, str] | None = None
    """House rules that came with it, and stand in for the reader's own."""

    @property
    def heading(self) -> str:
        """What its learners' answers are kept under."""
        return f"Lesson: {self.title}"

    def without_notes(self) -> "Lesson":
        return replace(self, puzzles=tuple(replace(puzzle, notes="") for puzzle in self.puzzles))


class _SavedLesson(Schema):
    format: Annotated[int, Field(ge=1)] = FORMAT
    title: Name = "A lesson"
    readings: dict[str, Any] | None = None
    position: tuple[Any, ...] = ()


class _SavedOption(Schema):
    value: Any = None
    label: _Words
    why: _Words = ""


class _SavedPuzzle(Schema):
    prompt: _Words
    answer: Name
    answered_by: AnsweredBy = "choice"
    option: tuple[_SavedOption, ...] = ()
    wrong: tuple[_Words, ...] = ()
    notes: _Words = ""
    scenario: dict[str, Any]


def _puzzle_table(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "prompt": puzzle.prompt,
        "answered_by": puzzle.answered_by,
        "answer": puzzle.answer,
        **({"wrong": puzzle.wrong} if puzzle.wrong else {}),
        **({"option": [option._asdict() for option in puzzle.options]} if puzzle.options else {}),
        "notes": puzzle.notes,
        "scenario": puzzle.scenario.get(()),
    }


def _check_length(positions: int) -> None:
    if positions > limits.LESSON_POSITIONS:
        raise ScenarioError(f"a lesson holds at most {limits.LESSON_POSITIONS} positions.")


def write_lesson(lesson: Lesson) -> str:
    """The contents of a lesson's file. What `read_lesson` would refuse raises a `ScenarioError`."""
    _check_length(len(lesson.puzzles))
    tables = [_puzzle_table(puzzle) for puzzle in lesson.puzzles]
    for table in tables:
        checked(_SavedPuzzle, table, "")
    keys = {"format": FORMAT, "title": lesson.title, "readings": lesson.house, "position": tables}
    checked(_SavedLesson, keys, "")
    return toml.write_quickly(keys)


def _read_puzzle(table: Any, house: Mapping[str, str]) -> Puzzle:
    saved = checked(_SavedPuzzle, table, "")
    scenario = Scenario(**saved.scenario)
    position_of(scenario, house)
    options = tuple(Option(one.value, one.label, one.why) for one in saved.option)
    return Puzzle(scenario, saved.prompt, saved.answer, saved.answered_by, options, saved.wrong, saved.notes)


def read_lesson(content: bytes) -> Lesson:
    """The lesson in a file. A damaged one raises a `ScenarioError` that names the position at fault."""
    data = toml.parse(toml.decode(content, limits.LESSON_BYTES), limits.LESSON_BYTES, wrapping=3)
    toml.check_kind(data, "lesson")
    toml.check_format(data, FORMAT)
    saved = checked(_SavedLesson, data, "")
    _check_length(len(saved.position))
    house = None if saved.readings is None else check_readings(saved.readings, all_readings())
    puzzles = []
    for number, table in enumerate(saved.position, 1):
        try:
            puzzles.append(_read_puzzle(table, house or {}))
        except ScenarioError as error:
            raise ScenarioError(f"position {number}: {error}") from None
    return Lesson(saved.title, tuple(puzzles), house)


def lesson_link(lesson: Lesson) -> str:
    """What follows the `#` in a link for learners. The teacher's notes are not in it."""
    return pack(linkable(write_lesson(lesson.without_notes()), limits.LESSON_BYTES), _LINK_FORMAT)


def read_lesson_link(tail: str) -> Lesson:
    return read_lesson(unpack(tail, _LINK_FORMAT, limits.LESSON_BYTES))
