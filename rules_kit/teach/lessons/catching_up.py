"""Taking in what another page has done to a lesson, so that neither page writes over the other."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules_kit.store.lessons import Puzzle
from rules_kit.store.shelf import Shelf

from ..view import Context, UiEvent
from .state import Course, LessonState

_WRITES = {
    "prompt": ("prompt",),
    "private": ("notes",),
    "keep": ("scenario",),
    **dict.fromkeys(("wrong", "about", "answered-by"), ("answer", "answered_by", "options", "wrong")),
    "remove": ("scenario", "prompt", "notes", "answer", "answered_by", "options", "wrong"),
}
"""The parts of the chosen position that each of the editor's events writes over."""
_BOTH_KEPT = "Another page has changed this position too, so your version is kept as one of its own."
_LOOK_AGAIN = "Another page has changed this position, so nothing was done. Look at it again."


def _new_place(at: int, before: Sequence[Puzzle], now: Sequence[Puzzle]) -> int | None:
    """Where a position has gone. One that was changed is known by its board or its question."""
    was = before[at]
    nearest = sorted(range(len(now)), key=lambda index: abs(index - at))
    if now[at : at + 1] == before[at : at + 1]:
        return at
    changed = (index for index in nearest if now[index] not in before)
    alike = [
        index for index in changed if was.scenario == now[index].scenario or was.prompt == now[index].prompt
    ]
    return next(iter([index for index in nearest if now[index] == was] + alike), None)


def _caught_up(state: LessonState, context: Context) -> tuple[LessonState, bool]:
    """The lesson as it now is on the shelf, and whether the chosen position is still in it."""
    shelf = Shelf(context.folder)
    name = state.saved_as if state.saved_as in shelf.names() else ""
    course = Course(shelf.open(name) if name else state.course.lesson, state.course.own_house)
    if course == state.course:
        return replace(state, saved_as=name), True
    place = _new_place(state.at, state.course.lesson.puzzles, course.lesson.puzzles) if state.course else 0
    at = max(0, min(state.at, len(course) - 1)) if place is None else place
    # Undo would bring back a lesson without the other page's changes.
    return replace(state.afresh(), course=course, saved_as=name, at=at, earlier=()), place is not None


def up_to_date(state: LessonState, context: Context) -> LessonState:
    return _caught_up(state, context)[0]


def edited(
    state: LessonState,
    event: UiEvent,
    context: Context,
    update: Callable[[LessonState, UiEvent, Context], LessonState],
) -> LessonState:
    """Apply an event to the lesson as it now is. Where both pages change the same thing, both are kept."""
    now, is_there = _caught_up(state, context)
    if event.id == "undo" and state.earlier and not now.earlier:
        return replace(now, notice="Another page has changed this lesson since, so that cannot be undone.")
    if not state.course or (is_there and event.id not in _WRITES):
        return update(now, event, context)
    mine, puzzles = state.course.lesson.puzzles[state.at], now.course.lesson.puzzles
    if is_there and all(getattr(mine, part) == getattr(puzzles[now.at], part) for part in _WRITES[event.id]):
        return update(now, event, context)
    if event.id in ("remove", "duplicate", "earlier", "later", "rework"):
        return replace(now, notice=_LOOK_AGAIN)
    if event.id not in _WRITES:
        return update(now, event, context)
    at = now.at + 1 if is_there else min(state.at, len(puzzles))
    both = replace(now.course.lesson, puzzles=(*puzzles[:at], mine, *puzzles[at:]))
    now = replace(now, course=Course(both, now.course.own_house), at=at)
    return replace(update(now, event, context), notice=_BOTH_KEPT)
