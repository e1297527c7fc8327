"""What is worth keeping of a page, and that as JSON. `reading.py` is the other half."""

import json
from typing import Any

from rules_kit.core.dice import Die
from rules_kit.core.moves import Move
from rules_kit.core.scenario import Scenario, taken_apart
from rules_kit.matches.record import Record
from rules_kit.store.games import write_record
from rules_kit.store.lessons import Lesson, Puzzle

from ..exhibit.app import Exhibit
from ..exhibit.state import ExhibitState
from ..lessons.state import LessonState
from ..play.sandbox import Game, Sandbox
from ..play.state import PlayState
from ..puzzles.adding import Adding, Draft
from ..view import App

Memo = dict[str, Any]
"""It holds the page's own scenarios and records, so comparing it with the last one is quick."""


def _board(state: ExhibitState) -> Memo:
    return {
        "now": (state.solved.scenario, state.origin, state.fallen, state.selected),
        "undo": state.history,
        "tool": state.tool,
        "player": state.player,
        "amount": state.amount,
        "name": state.name,
    }


def _game(state: PlayState) -> Memo:
    memo: Memo = {"seats": dict(state.record.seats), "start": (state.chosen_start, state.next_start)}
    if state.begun:  # Until then it follows the house rules, and has no dice to keep.
        memo |= {"record": state.record, "coach": (state.coached, state.coaching)}
    if state.begun and state.is_under_way:
        memo["under_way"] = (state.board.solved.scenario, state.fallen, state.binding)
    earlier, earlier_name = state.earlier or (None, "")
    return memo | {"name": state.name, "earlier": earlier, "earlier_name": earlier_name}


def _lesson(state: LessonState) -> Memo:
    return {
        "lesson": state.course.lesson,
        "saved_as": state.saved_as,
        "mode": state.mode,
        "at": state.at,
        "picks": list(state.picks.items()),
        "revealed": sorted(state.revealed),
        "heading": state.heading,
        "undo": state.earlier,
        "board": state.board and _board(state.board),
    }


def _form(state: Draft) -> Memo:
    house = dict(state.solved.house)
    return {"puzzle": state.puzzle, "house": house, "lesson": state.lesson, "title": state.title}


def memo_of(app: App[Any], state: Any) -> Memo:
    """An app, and those that it took over from. A chapter's examples and quizzes start afresh."""
    match app:
        case Adding():
            return memo_of(*app.way_back) | {"form": _form(state)}
        case Sandbox():
            part = "scratch" if app.is_scratch else "board"
            return (memo_of(*app.game) if app.game else {}) | {part: _board(state), "on_show": part}
        case Game():
            return (memo_of(*app.sandbox) if app.sandbox else {}) | {"game": _game(state), "on_show": "game"}
        case Exhibit() if app.spec.game:
            return {"board": _board(state), "on_show": "board"}
    if isinstance(state, LessonState) and (state.mode != "cover" or state.picks or state.earlier):
        return {"lesson": _lesson(state)}
    return {}


class Writer:
    """Turns one memo after another into JSON. A game's record is written out again only when it changes."""

    def __init__(self) -> None:
        self._records: list[tuple[Record, str]] = []

    def text(self, memo: Memo) -> str:
        known, self._records = self._records, []

        def plain(value: Any) -> Any:
            if isinstance(value, Record):
                text = next((text for record, text in known if record is value), "") or write_record(value)
                self._records.append((value, text))
                return text
            if isinstance(value, Scenario):
                return taken_apart(value)
            # What is left is a date, which a scenario may hold but no rule reads.
            return vars(value) if isinstance(value, Die | Move | Lesson | Puzzle) else str(value)

        return json.dumps(memo, default=plain, separators=(",", ":"))
