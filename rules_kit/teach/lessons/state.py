"""A lesson with its answers worked out, and what its teacher is doing with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from rules_kit.core.errors import ScenarioError
from rules_kit.store.lessons import Lesson

from ..exhibit.state import ExhibitState
from ..filing import Filing
from ..problems import Attempt
from ..puzzles.posing import posed, solved_for
from ..solved import Solved
from ..view import AppState


@dataclass(frozen=True)
class Course:
    """A lesson and the reader's house rules. Each position is solved once, when it is first wanted."""

    lesson: Lesson
    own_house: Mapping[str, str]
    _solved: dict[int, Solved] = field(default_factory=dict, init=False, compare=False)

    def __len__(self) -> int:
        return len(self.lesson.puzzles)

    @property
    def heading(self) -> str:
        return self.lesson.heading

    def question(self, index: int) -> str:
        """A position's prompt, numbered if an earlier one has the same."""
        *earlier, prompt = (puzzle.prompt for puzzle in self.lesson.puzzles[: index + 1])
        return f"{prompt} ({earlier.count(prompt) + 1})" if prompt in earlier else prompt

    @property
    def house(self) -> Mapping[str, str]:
        """The house rules that it is marked by."""
        return self.own_house if self.lesson.house is None else self.lesson.house

    def solved(self, index: int) -> Solved:
        if index not in self._solved:
            self._solved[index] = solved_for(self.lesson.puzzles[index], self.house)
        return self._solved[index]

    def attempt(self, index: int) -> Attempt:
        try:
            return replace(posed(self.lesson.puzzles[index], self.solved(index)), has_card=True)
        except ScenarioError:
            # The cause may hold the answer, so only the editor gives it.
            raise ScenarioError(f"position {index + 1} is not ready. Edit the lesson to see why.") from None

    def attempts(self) -> list[Attempt]:
        return [self.attempt(index) for index in range(len(self))]

    def to_share(self) -> Lesson:
        """The lesson with the house rules that its answers lean on, so that it is marked alike anywhere."""
        solved = [self.solved(index) for index in range(len(self))]
        leaned_on = ((one, key) for one in solved if one.ruling for key in one.ruling.readings)
        return replace(self.lesson, house={key: one.house[key] for one, key in leaned_on if key in one.house})

    def is_marked_differently(self) -> bool:
        """Whether its own house rules and the reader's differ in a reading that it leans on."""
        if self.lesson.house is None or self.lesson.house == self.own_house:
            return False
        own = Course(replace(self.lesson, house=None), self.own_house)
        rulings = ((self.solved(index).ruling, own.solved(index).ruling) for index in range(len(self)))
        return any(theirs and ours and theirs.readings != ours.readings for theirs, ours in rulings)


@dataclass(frozen=True, kw_only=True)
class LessonState(AppState):
    course: Course
    saved_as: str = ""
    """Its name on the reader's shelf. A chapter's lesson, or a link's, has none."""
    mode: Literal["cover", "edit", "rework", "preview", "alone", "present", "results"] = "cover"
    at: int = 0
    """The position on show."""

    picks: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    """For each position, what each learner has answered."""
    revealed: frozenset[int] = frozenset()
    answering: str = ""
    """The learner whose answer is being taken."""

    board: ExhibitState | None = None
    """The sandbox in which a position is being changed."""
    earlier: tuple[Lesson, ...] = ()
    """What Undo goes back to."""
    filing: Filing = field(default_factory=Filing)
    link: str = ""
    heading: str = ""
    """The set of results on show."""
    to_confirm: str = ""
    """The id of a button that must be pressed again, since it cannot be undone."""

    def afresh(self) -> "LessonState":
        """With nothing answered, at the first position."""
        return replace(self, at=0, picks={}, revealed=frozenset(), answering="")
