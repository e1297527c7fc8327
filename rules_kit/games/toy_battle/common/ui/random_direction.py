"""How a reader numbers the facings and rolls for a direction."""

from typing import Any

from rules_kit.core.dice import plain_die
from rules_kit.core.game import Position
from rules_kit.core.pictures import Mark, Overlay, Tone, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, QuestionUi, ShownRoll

from ..combatant import C
from ..directions import COMPASS, ray
from ..random_direction import DirectionAsk, start_of
from .forms import (
    asked_piece,
    centre_of,
    facing_input,
    fill_gaps,
    first_piece,
    mend_facing,
    mend_roll,
    roll_entry,
)


def _entry(position: Position[C]) -> Input:
    sides = len(position.board.directions if position.board else COMPASS)
    return roll_entry(sides, f"Your own d{sides}")


def _form(position: Position[C]) -> list[Input]:
    facing = [] if position.asked("order") else [facing_input(position, "first")]
    return [*facing, _entry(position), Input("ask.from")]


def _suggest(position: Position[C]) -> Changes:
    grid = position.board
    if grid is None:
        return {}
    first = None if position.asked("order") else grid.directions[0]
    return fill_gaps(position, {"from": first_piece(position) or centre_of(grid), "first": first})


def _click(position: Position[C], space: str) -> Changes | None:
    """A tap beside the start makes that facing number 1. One farther off moves the start."""
    piece = asked_piece(position, "from")
    start = next(iter(piece.spaces), None) if piece else position.asked("from")
    if start:
        for direction in position.grid.directions:
            if position.grid.step(str(start), direction) == space:
                return {"ask.first": direction, "ask.order": None}
    return None if piece and space in piece.spaces else {"ask.from": space}


def direction_buttons(position: Position[C], ask: DirectionAsk, ruling: Ruling) -> list[Button]:
    label = "Roll again" if ask.roll else f"Roll the d{ruling.answer['die']}"
    return [Button("roll", label, {"ask.roll": None}, rolls=1, takes_back=bool(ask.roll))]


def _rolls(position: Position[C], ask: DirectionAsk, ruling: Ruling) -> list[ShownRoll]:
    sides = ruling.answer["die"]
    words, outcome = "Each facing", f"1 in {sides}"
    if ask.roll:
        words, outcome = f"is {COMPASS[ruling.answer['direction']]}", ""
    return [ShownRoll(f"The d{sides}", (plain_die(sides),), ask.roll, words, outcome, entry=_entry(position))]


def _overlay(position: Position[C], ask: DirectionAsk, ruling: Ruling) -> Overlay:
    grid, start = position.grid, start_of(position, ask)
    marks = {}
    for number, direction in enumerate(ruling.answer["facings"], 1):
        if space := grid.step(start, direction):
            marks[space] = Mark(
                str(number), "good" if number == ask.roll else "info", COMPASS[direction], always=True
            )
    legend: dict[Tone, str] = {"info": "The roll that points here"}
    if ask.roll:
        legend["good"] = "The direction rolled"
    trails = []
    if ruling.answer.get("toward"):
        trails.append(Trail((start, *ray(grid, start, ruling.answer["direction"], 2))))
    return Overlay(marks, tuple(trails), legend)


def _headline(position: Position[C], ask: DirectionAsk, ruling: Ruling) -> str:
    sides = ruling.answer["die"]
    if ask.roll:
        return ruling.verdict
    return f"Roll a d{sides} for the direction. Each has a 1 in {sides} chance."


def direction_ui(unit: str) -> QuestionUi[Any, Any]:
    """The controls for a conversion that calls its spaces by this word."""
    return QuestionUi(
        form=_form,
        suggest=_suggest,
        mend=lambda before, after: mend_facing(after, "first") | mend_roll(before, after, "roll"),
        piece_paths=("ask.from",),
        pick=lambda _, name: {"ask.from": name},
        click=_click,
        hint=f"Tap a numbered {unit} to make it number 1.",
        buttons=direction_buttons,
        rolls=_rolls,
        headline=_headline,
        overlay=_overlay,
    )
