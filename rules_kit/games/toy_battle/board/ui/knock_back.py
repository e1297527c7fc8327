"""How a reader aims a knock-back on the board, and follows it space by space."""

from typing import Any

from rules_kit.core.pictures import Mark, Meter, Overlay, Tone, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, QuestionUi, carry_out
from rules_kit.games.toy_battle.common.combatant import occupants
from rules_kit.games.toy_battle.common.directions import toward
from rules_kit.games.toy_battle.common.ui.forms import (
    asked_piece,
    facing_input,
    input_or_inches,
    suggest_facing,
    suggest_piece,
    suggest_unless_inches,
)
from rules_kit.games.toy_battle.common.ui.move import roll_button

from ..knock_back import KnockBackAsk, Progress, inches_for
from ..pieces import BUILDING, BoardPosition

_MEANINGS: dict[Tone, str] = {
    "good": "Spaces travelled",
    "warn": "Struck, and falls",
    "bad": "Struck, and holds",
}


def _form(position: BoardPosition) -> list[Input]:
    return [
        Input("ask.piece"),
        facing_input(position, "direction"),
        *input_or_inches(position, Input("ask.spaces", span=(0, 12)), "for spaces"),
        Input("ask.sections", default=0, span=(0, 6)),
    ]


def _set_to_fall(position: BoardPosition) -> list[Any]:
    """The ask's `destroys`, where one space may stand for a list of one."""
    given = position.asked("destroys") or []
    return given if isinstance(given, list) else [given]


def _suggest(position: BoardPosition) -> Changes:
    changes = suggest_piece(position) | suggest_unless_inches(position, "spaces", 3)
    grid, falling = position.board, _set_to_fall(position)
    if grid and falling:
        # A building that has been painted over can no longer fall.
        gone = [space for space in falling if space in grid.spaces and grid.terrain(space) != BUILDING]
        if gone:
            changes["ask.destroys"] = [space for space in falling if space not in gone] or None
    return changes | suggest_facing(position, "direction", "E")


def _toggle_building(position: BoardPosition, space: str) -> Changes:
    falling = _set_to_fall(position)
    if space in falling:
        falling = [other for other in falling if other != space]
    else:
        falling.append(space)
    return {"ask.destroys": falling or None, "ask.rolls": None}


def _aim(position: BoardPosition, space: str) -> Changes | None:
    """A knock-back in inches keeps its length and only turns, unless that length is 0."""
    piece = asked_piece(position, "piece")
    if piece is None or piece.at is None or space in occupants(position):
        return None
    line = toward(position.grid, piece.at, space)
    if line is None:
        return None
    direction, spaces = line
    changes: dict[str, Any] = {"ask.direction": direction, "ask.rolls": None}
    if position.asked("inches") is None:
        changes["ask.spaces"] = spaces
    elif position.asked("inches") == 0:
        changes["ask.inches"] = inches_for(position, spaces)
    return changes


def _click(position: BoardPosition, space: str) -> Changes | None:
    """A click on a building says whether it falls. One on another space aims the knock-back there."""
    if position.grid.terrain(space) == BUILDING:
        return _toggle_building(position, space)
    return _aim(position, space)


def _buttons(position: BoardPosition, ask: KnockBackAsk, ruling: Ruling) -> list[Button]:
    return roll_button(ruling) or carry_out(ruling, "carry-on", "Carry on from here")


def _frame(position: BoardPosition, ask: KnockBackAsk, ruling: Ruling, stage: str) -> Overlay:
    progress: Progress = ruling.workings[stage]
    entered = progress.path[1:]
    marks = {
        space: Mark(str(count), "good", "knocked through", always=True)
        for count, space in enumerate(entered, 1)
    }
    for space in progress.collisions:
        if space in ruling.answer["rubble"]:
            marks[space] = Mark("falls", "warn", "falls")
        else:
            marks[space] = Mark("holds", "bad", "holds")
    trails = (Trail(progress.path),) if entered else ()
    legend = {mark.tone: _MEANINGS[mark.tone] for mark in marks.values()}
    meter = Meter("Knock-back left", progress.spaces_left, len(entered) + progress.spaces_left)
    return Overlay(marks, trails, legend, (meter,))


def _overlay(position: BoardPosition, ask: KnockBackAsk, ruling: Ruling) -> Overlay:
    return _frame(position, ask, ruling, ruling.steps[-1].stage)


KNOCK_BACK_UI = QuestionUi(
    form=_form,
    suggest=_suggest,
    click=_click,
    hint="Click along a straight line to aim. Click a building to make it fall when struck.",
    buttons=_buttons,
    overlay=_overlay,
    frame=_frame,
)
