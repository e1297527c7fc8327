"""Marks the spaces that have room, and those that have none."""

from rules_kit.core.pictures import Mark, Overlay, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input, QuestionUi
from rules_kit.games.toy_battle.common.combatant import occupants
from rules_kit.games.toy_battle.common.ui.forms import fill_gaps

from ..occupancy import ADDITIONS, OccupancyAsk, refusals
from ..pieces import OPEN, BoardPosition

_ROOM = Mark("✓", "good", "room")
_NO_ROOM = Mark("×", "bad", "no room")


def _suggest(position: BoardPosition) -> Changes:
    return fill_gaps(position, {"add": "combatant", "at": "A1" if position.board else None})


def _overlay(position: BoardPosition, ask: OccupancyAsk, ruling: Ruling) -> Overlay:
    grid, taken = position.grid, occupants(position)
    in_use = [space for space in grid.spaces if space in taken or grid.terrain(space) != OPEN]
    marks = {space: _NO_ROOM if refusals(position, ask.add, space) else _ROOM for space in in_use}
    ring = Trail((ask.at,), "info" if ruling.answer["legal"] else "bad", outline=True)
    return Overlay(marks, (ring,), {"good": f"Room for {ADDITIONS[ask.add]}", "bad": "No room"})


OCCUPANCY_UI = QuestionUi(
    form=lambda _: (Input("ask.add", chips=True),),
    suggest=_suggest,
    click=lambda _, space: {"ask.at": space},
    hint="Tap a space to ask about it.",
    overlay=_overlay,
)
