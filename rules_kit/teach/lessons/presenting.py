"""A lesson on the projector: each learner's answer is taken in turn, and all stay hidden until Reveal."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules_kit.core.errors import ScenarioError
from rules_kit.core.pictures import Mark
from rules_kit.core.words import listed
from rules_kit.draw.board import Scene
from rules_kit.draw.prose import words
from rules_kit.draw.shapes import safe
from rules_kit.store.formats import GUEST
from rules_kit.store.results import Answers

from .. import learners
from ..carrying import whose_readings
from ..problems import Attempt
from ..view import Block, Context, Group, Picture, Prose, UiEvent, board_blocks, button, say
from .state import LessonState


def _class(context: Context) -> list[str]:
    return learners.named(context.folder.progress()) or [GUEST]


def _picks(state: LessonState) -> Mapping[str, str]:
    return state.picks.get(state.at, {})


def _whose_go(state: LessonState, names: Sequence[str]) -> str:
    """The learner who has been chosen, or else the first who has not answered, if any."""
    waiting = (name for name in names if name not in _picks(state))
    return state.answering if state.answering in names else next(waiting, "")


def _answered(state: LessonState, event: UiEvent, context: Context) -> LessonState:
    names, attempt = _class(context), state.course.attempt(state.at)
    if state.at in state.revealed:
        raise ScenarioError("the answer is out. Go on to the next position.")
    if not (name := _whose_go(state, names)):
        raise ScenarioError("everyone has answered. Press Reveal, or tap a name to change that answer.")
    if not (attempt := attempt.answered(event)).picks:
        return state
    picks = {**_picks(state), name: attempt.picks[0]}
    onward = (one for one in names[names.index(name) :] if one not in picks)
    return replace(state, picks={**state.picks, state.at: picks}, answering=next(onward, ""))


def _revealed(state: LessonState, context: Context) -> LessonState:
    course, right = state.course, state.course.attempt(state.at).problem.right
    answers = {name: Answers.one(None if pick in right else pick) for name, pick in _picks(state).items()}
    state = replace(state, revealed=state.revealed | {state.at}, answering="")
    try:
        if answers:
            question = course.question(state.at)
            context.folder.change_results(lambda now: now.with_answers(course.heading, question, answers))
    except ScenarioError as error:
        return replace(state, notice=str(error))
    return state


def update(state: LessonState, event: UiEvent, context: Context) -> LessonState:
    match event.id:
        case "reveal":
            return state if state.at in state.revealed else _revealed(state, context)
        case "finish":
            return replace(state.afresh(), mode="results", heading=state.course.heading)
        case "answering":
            return replace(state, answering=event.value)
    return _answered(state, event, context)


def _key(event: str, label: str, key: str, *, enabled: bool = True) -> str:
    """A button that a key of the keyboard also presses."""
    attributes = (
        f'data-send="{event}" data-value="" aria-keyshortcuts="{key}"{"" if enabled else " disabled"}'
    )
    return f'<button type="button" {attributes}>{label}</button>'


def _bar(state: LessonState) -> Prose:
    at, last = state.at, len(state.course) - 1
    where = f"{state.course.lesson.title} · {at + 1} of {last + 1}"
    keys = (
        _key("previous", "← Back", "ArrowLeft", enabled=at > 0)
        + _key("reveal", "↓ Reveal", "ArrowDown", enabled=at not in state.revealed)
        + _key("following", "Next →", "ArrowRight", enabled=at < last)
        + _key("cover", "Leave", "Escape")
    )
    return Prose("presenting", "head", f'<div class="rk-remote"><p>{words(where)}</p>{keys}</div>', where)


def _taking_answers(state: LessonState, attempt: Attempt, context: Context) -> Iterator[Block]:
    names, picks = _class(context), _picks(state)
    name = _whose_go(state, names)
    chips = "".join(
        f'<button type="button" data-send="answering" data-value="{safe(one)}" '
        f'aria-pressed="{str(one == name).lower()}">{words(one)}{" · in" if one in picks else ""}</button>'
        for one in names
    )
    if names != [GUEST]:
        yield Prose("class", "right", f'<div class="rk-class">{chips}</div>', ", ".join(names))
    asking = "Your answer?" if name == GUEST else f"{name}, your answer?"
    yield say("point", "right", asking if name else "Every answer is in.")
    yield Group("options", "right", tuple(replace(one, enabled=bool(name)) for one in attempt.controls()))
    yield say("hint", "right", attempt.how if name else "")
    yield Group("actions", "right", (button("reveal", "Reveal", main=not name),))


def _by_answer(picks: Mapping[str, str]) -> dict[str, list[str]]:
    """Who gave each answer, the commonest first."""
    given = {pick: [name for name in picks if picks[name] == pick] for pick in picks.values()}
    return dict(sorted(given.items(), key=lambda pair: -len(pair[1])))


def _after_the_reveal(state: LessonState, attempt: Attempt, context: Context) -> Iterator[Block]:
    yield say("correct", "right", f"The answer: {attempt.answer}")
    rows, lines = [], []
    for pick, names in _by_answer(_picks(state)).items():
        sign, why = "✓" if pick in attempt.problem.right else "✗", attempt.problem.wrong.get(pick, "")
        lines.append(f"{sign} {pick}: {listed(names)}")
        rows.append(f"<li><b>{sign} {words(pick)}</b> {words(listed(names))}<small>{words(why)}</small></li>")
    yield Prose(
        "given", "right", f'<ul class="rk-given">{"".join(rows)}</ul>' if rows else "", "\n".join(lines)
    )
    verdict, steps = attempt.reasons(context)
    is_last = state.at == len(state.course) - 1
    onward = (
        button("finish", "See the results", main=True) if is_last else button("following", "Next", main=True)
    )
    yield from (verdict, Group("actions", "right", (onward,)), replace(steps, slot="right"))


def _scene(state: LessonState, attempt: Attempt) -> Scene | None:
    if state.at not in state.revealed:
        return attempt.scene(revealed=False)
    scene = attempt.marked_scene()
    if scene is None or attempt.problem.mode != "click":
        return scene
    marks = {
        space: Mark("✓", "good", listed(names), always=True)
        if space in attempt.problem.right
        else Mark("✗", "bad", listed(names), always=True)
        for space, names in _by_answer(_picks(state)).items()
    }
    return replace(scene, overlay=replace(scene.overlay, marks={**scene.overlay.marks, **marks}))


def view(state: LessonState, context: Context) -> Sequence[Block]:
    attempt = state.course.attempt(state.at)
    scene, is_revealed = _scene(state, attempt), state.at in state.revealed
    return [
        _bar(state),
        say("prompt", "head", attempt.problem.prompt),
        *board_blocks(Picture(scene, large=True) if scene else None),
        *(_after_the_reveal if is_revealed else _taking_answers)(state, attempt, context),
        replace(whose_readings(attempt.solved.leaned_on, context), slot="right"),
        replace(attempt.card, slot="right" if scene else "left"),
        Group(
            "late",
            "right",
            (learners.NEW_LEARNERS,) if _class(context) == [GUEST] and not is_revealed else (),
        ),
    ]
