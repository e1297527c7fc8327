"""The app behind `lesson`: which of its pages an event goes to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules_kit.core.errors import ScenarioError
from rules_kit.store.lessons import Lesson, read_lesson_link
from rules_kit.store.shelf import Shelf

from .. import filing, learners
from ..exhibit.transitions import under
from ..problems import SET_AGAIN
from ..view import Block, Context, UiEvent
from . import alone, catching_up, cover, editor, presenting, results
from .state import Course, LessonState

_STEPS = {"previous": -1, "following": 1}
_ASKING = ("preview", "alone", "present")
_WITHOUT_ITS_FILE = ("open", "new", "upload", *filing.TIDYING)
"""The events that still work once the file is damaged."""
_PAGES = {
    "cover": (cover.update, cover.view),
    "edit": (editor.update, editor.view),
    "rework": (editor.update, editor.view),
    "preview": (alone.update, alone.view),
    "alone": (alone.update, alone.view),
    "present": (presenting.update, presenting.view),
    "results": (results.update, results.view),
}


def _marked_by(state: LessonState, course: Course) -> LessonState:
    """Answers stand wherever the question and its right answer do."""
    try:
        pairs = list(zip(state.course.attempts(), course.attempts(), strict=True))
    except ScenarioError:
        mode = "cover" if state.mode in _ASKING else state.mode
        return replace(state.afresh(), course=course, at=state.at, mode=mode)
    changed = {
        at
        for at, (old, new) in enumerate(pairs)
        if (old.options, old.problem.right) != (new.options, new.problem.right)
    }
    picks = {at: given for at, given in state.picks.items() if at not in changed}
    notice = SET_AGAIN if state.at in changed and state.mode in _ASKING else ""
    return replace(state, course=course, picks=picks, revealed=state.revealed - changed, notice=notice)


@dataclass(frozen=True)
class Lessons:
    lesson: Lesson | None = None
    """A chapter's own. Without one, the page opens on the reader's."""

    def start(self, context: Context) -> LessonState:
        return cover.opening(self.lesson, context) if self.lesson else cover.latest(context)

    def follow(self, state: LessonState, house: Mapping[str, str]) -> LessonState:
        if house == state.course.own_house:
            return state
        course = replace(state.course, own_house=house)
        return replace(_marked_by(state, course), board=state.board and under(state.board, course.house))

    def update(self, state: LessonState, event: UiEvent, context: Context) -> LessonState:
        if event.id == "shared":
            try:
                return cover.opening(read_lesson_link(event.value), context)
            except ScenarioError as error:
                raise ScenarioError(f"Could not open the shared lesson: {error}") from None
        state = replace(state, link="", to_confirm="")
        if event.id == "cover":
            return replace(state, mode="cover")
        # A class is not interrupted for another page's changes, and nor is a position that is being changed.
        if (
            state.mode == "edit"
            or event.id in ("keep", "cancel")
            or (state.mode, event.id) == ("cover", "own-rules")
        ):
            with Shelf(context.folder).locked():
                return catching_up.edited(state, event, context, self._on_its_page)
        if state.mode == "cover" and event.id not in _WITHOUT_ITS_FILE:
            state = catching_up.up_to_date(state, context)
        return self._on_its_page(state, event, context)

    def _on_its_page(self, state: LessonState, event: UiEvent, context: Context) -> LessonState:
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
