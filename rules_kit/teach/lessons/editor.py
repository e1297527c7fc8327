"""Changing a lesson: its title, its order, each question and each position. Every change is saved at once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_kit.core.errors import ScenarioError
from rules_kit.draw.prose import paragraph, words
from rules_kit.store.lessons import Lesson, Puzzle
from rules_kit.store.shelf import Shelf

from ..carrying import whose_readings
from ..exhibit.app import Exhibit
from ..exhibit.state import ExhibitSpec, ExhibitState
from ..exhibit.transitions import fresh
from ..puzzles import form
from ..view import Block, Context, Control, Group, Prose, UiEvent, button, say
from .state import Course, LessonState

_UNDO_STEPS = 100
_SAVED = "Each change is saved at once."
HOW_TO_ADD = "To add a position, press “Add to lesson” under any board in the book, or in a sandbox."


def _saved(state: LessonState, lesson: Lesson, context: Context) -> LessonState:
    name = Shelf(context.folder).save(lesson, state.saved_as)
    at = max(0, min(state.at, len(lesson.puzzles) - 1))
    return replace(state.afresh(), course=Course(lesson, state.course.own_house), saved_as=name, at=at)


def changed_to(state: LessonState, lesson: Lesson, context: Context) -> LessonState:
    earlier = (*state.earlier, state.course.lesson)[-_UNDO_STEPS:]
    return replace(_saved(state, lesson, context), earlier=earlier)


def _in_its_place(state: LessonState, puzzles: Sequence[Puzzle], context: Context) -> LessonState:
    """The lesson with these in place of the chosen position."""
    lesson, at = state.course.lesson, state.at
    lesson = replace(lesson, puzzles=(*lesson.puzzles[:at], *puzzles, *lesson.puzzles[at + 1 :]))
    return changed_to(state, lesson, context)


def _moved(state: LessonState, to: int, context: Context) -> LessonState:
    puzzles = list(state.course.lesson.puzzles)
    if not 0 <= to < len(puzzles):
        return state
    puzzles.insert(to, puzzles.pop(state.at))
    return changed_to(replace(state, at=to), replace(state.course.lesson, puzzles=tuple(puzzles)), context)


def _sandbox(state: LessonState) -> Exhibit:
    return Exhibit(ExhibitSpec((state.course.solved(state.at).scenario,), kind="sandbox"))


def _with_a_position(state: LessonState, event: UiEvent, context: Context) -> LessonState:
    puzzle, solved = state.course.lesson.puzzles[state.at], state.course.solved(state.at)
    match event.id:
        case "earlier" | "later":
            return _moved(state, state.at + (1 if event.id == "later" else -1), context)
        case "remove":
            return _in_its_place(state, [], context)
        case "duplicate":
            return replace(_in_its_place(state, [puzzle, puzzle], context), at=state.at + 1)
        case "rework":
            return replace(state, mode="rework", board=fresh(_sandbox(state).spec, solved))
        case "space" | "place":
            raise ScenarioError("to move a piece, press “Change the position”.")
        case "prompt" if not event.value.strip():
            raise ScenarioError("a position needs a question.")
        case name if name in form.EVENTS:
            return _in_its_place(state, [form.changed(puzzle, solved, event)], context)
    return state


def _in_the_sandbox(state: LessonState, event: UiEvent, context: Context) -> LessonState:
    if state.board is None or event.id == "cancel":
        return replace(state, mode="edit", board=None)
    if event.id != "keep":
        board = _sandbox(state).update(replace(state.board, notice=""), event, context)
        return replace(state, board=board, notice=board.notice)
    if state.board.solved.ruling is None:
        raise ScenarioError(f"a lesson needs a position with a ruling. {state.board.solved.what_next}")
    puzzle = replace(state.course.lesson.puzzles[state.at], scenario=state.board.solved.scenario)
    return replace(_in_its_place(state, [puzzle], context), mode="edit", board=None)


def update(state: LessonState, event: UiEvent, context: Context) -> LessonState:
    if state.mode == "rework":
        return _in_the_sandbox(state, event, context)
    match event.id:
        case "title" if title := event.value.strip():
            return changed_to(state, replace(state.course.lesson, title=title), context)
        case "undo" if state.earlier:
            return replace(_saved(state, state.earlier[-1], context), earlier=state.earlier[:-1])
        case "choose" if 0 <= int(event.value) < len(state.course):
            return replace(state, at=int(event.value))
        case "preview" if state.course:
            state.course.attempts()
            return replace(state.afresh(), mode="preview", at=state.at)
    return _with_a_position(state, event, context) if state.course else state


def _row(state: LessonState, index: int) -> str:
    try:
        state.course.attempt(index)
        flag = ""
    except ScenarioError:
        flag = "<b>Not ready:</b> "
    now = ' aria-current="step"' if index == state.at else ""
    prompt = words(state.course.lesson.puzzles[index].prompt)
    inside = f'<span class="rk-turn">{index + 1}</span><span>{flag}{prompt}</span>'
    return f'<li><button type="button" data-send="choose" data-value="{index}"{now}>{inside}</button></li>'


def _sandbox_blocks(state: LessonState, board: ExhibitState, context: Context) -> Iterator[Block]:
    """A sandbox, less its files, since the lesson keeps this position and may bring house rules to it."""
    for block in _sandbox(state).view(board, context):
        if isinstance(block, Group) and block.id == "history":
            block = replace(block, controls=block.controls[:2])
        elif isinstance(block, Prose) and block.id == "whose" and not block.text:
            block = whose_readings(board.solved.leaned_on, context, "lesson")
        yield block


def _reworking(state: LessonState, context: Context) -> list[Block]:
    own = _sandbox_blocks(state, state.board, context) if state.board else ()
    keep = (button("keep", "Keep this position", main=True), button("cancel", "Cancel"))
    return [say("prompt", "head", state.course.question(state.at)), Group("keep", "head", keep), *own]


def view(state: LessonState, context: Context) -> Sequence[Block]:
    if state.mode == "rework":
        return _reworking(state, context)
    course, at = state.course, state.at
    top = (
        Control("title", "text", "Title", course.lesson.title),
        button("undo", "Undo", enabled=bool(state.earlier)),
        button("preview", "Preview as a learner", enabled=bool(course)),
        button("cover", "Done", main=True),
    )
    if not course:
        return [Group("top", "head", top), say("help", "head", HOW_TO_ADD)]
    rows = "".join(_row(state, index) for index in range(len(course)))
    prompts = "\n".join(puzzle.prompt for puzzle in course.lesson.puzzles)
    tools = (
        button("earlier", "↑ Earlier", enabled=at > 0),
        button("later", "↓ Later", enabled=at < len(course) - 1),
        button("rework", "Change the position"),
        button("duplicate", "Duplicate"),
        button("remove", "Remove"),
    )
    return [
        Group("top", "head", top),
        Prose(
            "positions",
            "head",
            f'<div class="rk-moves"><ol aria-label="Positions">{rows}</ol></div>',
            prompts,
        ),
        Group("actions", "head", tools),
        *form.form_blocks(course.lesson.puzzles[at], course.solved(at)),
        whose_readings(course.solved(at).leaned_on, context),
        Prose("saved", "foot", paragraph(_SAVED, "notes"), _SAVED),
        say("notes", "foot", HOW_TO_ADD),
    ]
