"""How a reader numbers the facings and rolls for a direction."""

from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.pictures import Mark, Overlay, Tone, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, QuestionUi

from ..combatant import C, occupants
from ..directions import COMPASS, ray
from ..random_direction import DirectionAsk, start_of
from .forms import asked_piece, centre_of, facing_input, fill_gaps, first_piece, suggest_facing


def _form(position: Position[C]) -> list[Input]:
    sides = len(position.board.directions if position.board else COMPASS)
    inputs = [Input("ask.from")]
    if not position.asked("order"):
        inputs.append(facing_input(position, "first"))
    return [*inputs, Input("ask.roll", span=(1, sides))]


def _suggest(position: Position[C]) -> Changes:
    grid = position.board
    if grid is None:
        return {}
    changes = fill_gaps(position, {"from": first_piece(position) or centre_of(grid)})
    if grid.kind == "hex" and position.asked("roll") in (7, 8):
        changes["ask.roll"] = None
    if not position.asked("order"):
        changes |= suggest_facing(position, "first", grid.directions[0])
    return changes


def _click(position: Position[C], space: str) -> Changes | None:
    """A click beside the start makes that facing number 1. One farther off moves the start."""
    piece = asked_piece(position, "from")
    start = next(iter(piece.spaces), None) if piece else position.asked("from")
    if start:
        for direction in position.grid.directions:
            if position.grid.step(str(start), direction) == space:
                return {"ask.first": direction, "ask.order": None, "ask.roll": None}
    clicked = occupants(position).get(space)
    if clicked and clicked is piece:
        return None
    return {"ask.from": clicked.name if clicked else space, "ask.roll": None}


def direction_buttons(position: Position[C], ask: DirectionAsk, ruling: Ruling) -> list[Button]:
    return [Button("roll", f"Roll the d{ruling.answer['die']}", {"ask.roll": None}, rolls=1)]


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


def direction_ui(unit: str) -> QuestionUi[Any, Any]:
    """The controls for a conversion that calls its spaces by this word."""
    return QuestionUi(
        form=_form,
        suggest=_suggest,
        click=_click,
        hint=f"Click a neighbouring {unit} to make it number 1.",
        buttons=direction_buttons,
        overlay=_overlay,
    )
