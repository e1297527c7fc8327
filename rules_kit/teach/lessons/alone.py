"""A lesson as one learner works through it, which is also its teacher's preview."""

from collections.abc import Sequence
from dataclasses import replace

from .. import learners
from ..problems import Attempt
from ..view import Block, Context, Group, UiEvent, button, say
from .state import LessonState

_ONESELF = ""


def _attempt(state: LessonState, at: int) -> Attempt:
    return replace(state.course.attempt(at), picks=tuple(state.picks.get(at, {}).values()))


def _finished(state: LessonState) -> LessonState:
    right = sum(_attempt(state, at).mistake is None for at in state.picks)
    return replace(state.afresh(), mode="cover", notice=f"You got {right} of {len(state.course)} right.")


def update(state: LessonState, event: UiEvent, context: Context) -> LessonState:
    course = state.course
    match event.id:
        case "finish" if state.mode == "preview":
            return replace(state.afresh(), mode="edit", at=state.at)
        case "finish":
            return _finished(state)
        case "learner":
            learners.enrol(context.folder, [event.value])
            return state.afresh()
    before = _attempt(state, state.at)
    attempt = before.answered(event)
    if before.done or not attempt.done:
        return state
    state = replace(state, picks={**state.picks, state.at: {_ONESELF: attempt.picks[0]}})
    if state.mode == "preview":
        return state
    question = course.question(state.at)
    return replace(
        state, notice=learners.keep_answer(context.folder, course.heading, question, attempt.mistake)
    )


def view(state: LessonState, context: Context) -> Sequence[Block]:
    course, attempt, progress = state.course, _attempt(state, state.at), context.folder.progress()
    is_last, is_preview = state.at == len(course) - 1, state.mode == "preview"
    steps = [
        button("previous", "‹ Back", enabled=state.at > 0),
        button("following", "Next ›", enabled=not is_last, main=attempt.done),
        button("finish", "Back to editing" if is_preview else "Finish", main=is_last and attempt.done),
    ]
    who = (learners.chooser(progress),) if learners.named(progress) and not is_preview else ()
    return [
        say("label", "head", f"{course.lesson.title} · {state.at + 1} of {len(course)}"),
        Group("top", "head", (*steps, *who)),
        *attempt.blocks(context),
    ]
