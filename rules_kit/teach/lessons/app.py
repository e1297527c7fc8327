"""The app behind `lesson`: which of its pages an event goes to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules_kit.core.errors import ScenarioError
from rules_kit.store.lessons import Lesson, read_lesson_link
from rules_kit.store.shelf import Shelf

from .. import learners
from ..view import Block, Context, UiEvent
from . import alone, cover, editor, presenting, results
from .state import Course, LessonState

_STEPS = {"previous": -1, "following": 1}
_PAGES = {
    "cover": (cover.update, cover.view),
    "edit": (editor.update, editor.view),
    "rework": (editor.update, editor.view),
    "preview": (alone.update, alone.view),
    "alone": (alone.update, alone.view),
    "present": (presenting.update, presenting.view),
    "results": (results.update, results.view),
}


def _up_to_date(state: LessonState, context: Context) -> LessonState:
    """Another page may have added a position, or changed a house rule. A class is not interrupted for it."""
    if state.mode not in ("cover", "edit", "rework"):
        return state
    shelf = Shelf(context.folder)
    name = state.saved_as if state.saved_as in shelf.names() else ""
    course = Course(shelf.open(name) if name else state.course.lesson, context.folder.house_rules())
    if course == state.course:
        return replace(state, saved_as=name)
    at = max(0, min(state.at, len(course) - 1))
    return replace(state.afresh(), course=course, saved_as=name, at=at, earlier=())


@dataclass(frozen=True)
class Lessons:
    lesson: Lesson | None = None
    """A chapter's own. Without one, the page opens on the reader's."""

    def start(self, context: Context) -> LessonState:
        return cover.opening(self.lesson, context) if self.lesson else cover.latest(context)

    def update(self, state: LessonState, event: UiEvent, context: Context) -> LessonState:
        if event.id == "shared":
            try:
                return cover.opening(read_lesson_link(event.value), context)
            except ScenarioError as error:
                raise ScenarioError(f"Could not open the shared lesson: {error}") from None
        state = replace(state, link="", to_confirm="")
        if event.id == "cover":
            return replace(state, mode="cover")
        if event.id not in ("open", "new", "upload", "delete"):  # These still work once a file is damaged.
            state = _up_to_date(state, context)
        if event.id == learners.NEW_LEARNERS.id:
            learners.enrol(context.folder, event.value.split(","))
            return state
        if event.id in _STEPS:
            at = state.at + _STEPS[event.id]
            return replace(state, at=at, answering="") if 0 <= at < len(state.course) else state
        update, _ = _PAGES[state.mode]
        return update(state, event, context)

    def view(self, state: LessonState, context: Context) -> Sequence[Block]:
        _, view = _PAGES[state.mode]
        return view(state, context)

    def game_of(self, state: LessonState) -> str:
        on_show = state.course.lesson.puzzles[state.at :]
        return str(on_show[0].scenario.get("game")) if on_show else ""

    def still(self, state: LessonState, context: Context) -> Sequence[Block]:
        """A chapter's questions, and never a reader's own."""
        return cover.questions(self.lesson or cover.BLANK)
