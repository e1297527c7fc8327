"""The form in which a teacher writes a puzzle, beside the puzzle as a learner will meet it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import match
from rules_kit.core.pictures import Overlay
from rules_kit.store.lessons import AnsweredBy, Puzzle

from ..card import card_block, card_of
from ..solved import Solved
from ..view import Block, Control, Group, Picture, UiEvent, board_blocks, say
from .findings import findings
from .posing import posed

EVENTS = ("prompt", "answered-by", "about", "wrong", "private")
_WAYS: Mapping[AnsweredBy, str] = {"space": "Tapping a space", "number": "A number", "choice": "A choice"}


def _answered_by(puzzle: Puzzle, solved: Solved, way: AnsweredBy) -> Puzzle:
    """It keeps what it is about, if that can be answered in the new way."""
    known = findings(solved, way)
    answer = puzzle.answer if puzzle.answer in known else next(iter(known), puzzle.answer)
    return replace(puzzle, answered_by=way, answer=answer, options=(), wrong=())


def first_draft(solved: Solved) -> Puzzle:
    """A puzzle on the likeliest thing to ask about this position, with no question yet."""
    if solved.ruling is None:
        raise ScenarioError(f"a lesson needs a position with a ruling. {solved.what_next}")
    blank = Puzzle(solved.scenario.change({"title": None, "notes": None}), "", "legal")
    if solved.is_refused:
        return blank
    is_about_where = bool(findings(solved, "space")) and not solved.scenario.get("ask.to")
    way: AnsweredBy = "space" if is_about_where else "number" if findings(solved, "number") else "choice"
    return _answered_by(replace(blank, answer=""), solved, way)


def changed(puzzle: Puzzle, solved: Solved, event: UiEvent) -> Puzzle:
    """The puzzle after one of `EVENTS`."""
    match event.id:
        case "prompt":
            return replace(puzzle, prompt=" ".join(event.value.split()))
        case "private":
            return replace(puzzle, notes=event.value.strip())
        case "wrong":
            lines = map(str.strip, event.value.splitlines())
            return replace(puzzle, options=(), wrong=tuple(dict.fromkeys(filter(None, lines))))
        case "about" if event.value != puzzle.answer:
            answer = match("answer", event.value, findings(solved, puzzle.answered_by))
            return replace(puzzle, answer=answer, options=(), wrong=())
        case "answered-by":
            ways = (way for way in _WAYS if way == event.value != puzzle.answered_by)
            return next((_answered_by(puzzle, solved, way) for way in ways), puzzle)
    return puzzle


def _controls(puzzle: Puzzle, solved: Solved, wrong: Mapping[str, str]) -> Iterator[Control]:
    yield Control("prompt", "text", "Your question", puzzle.prompt, style="lines")
    ways = {way: words for way, words in _WAYS.items() if way == puzzle.answered_by or findings(solved, way)}
    yield Control("answered-by", "choice", "Answered by", puzzle.answered_by, (*ways.items(),), style="chips")
    known = findings(solved, puzzle.answered_by)
    known = known if puzzle.answer in known else {puzzle.answer: "As it was written", **known}
    yield Control("about", "choice", "It is about", puzzle.answer, (*known.items(),))
    if puzzle.answered_by == "choice":
        lines = "\n".join(puzzle.wrong or wrong)
        yield Control("wrong", "text", "Wrong choices, one a line", lines, style="lines")
    yield Control("private", "text", "Your notes, which learners never see", puzzle.notes, style="lines")


def form_blocks(puzzle: Puzzle, solved: Solved) -> list[Block]:
    """The board shows the answer, for only the teacher sees this."""
    try:
        attempt = replace(posed(puzzle, solved), has_card=True)
    except ScenarioError as error:
        scene, wrong, answer = solved.scene(solved.position, Overlay()), {}, say("help", "right", str(error))
        card = card_block(card_of(solved))
    else:
        scene, wrong, card = attempt.marked_scene(), dict(attempt.problem.wrong), attempt.card
        answer = say("correct", "right", f"The book's answer: {attempt.answer}")
    return [
        *board_blocks(Picture(scene) if scene else None),
        card,
        Group("form", "right", tuple(_controls(puzzle, solved, wrong))),
        answer,
    ]
