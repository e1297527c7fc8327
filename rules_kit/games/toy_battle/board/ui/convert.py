"""Lays some inches out on the board, as a move and as a range."""

from rules_kit.core.board.spaces import cell
from rules_kit.core.pictures import Mark, Overlay, Tone
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input, QuestionUi
from rules_kit.core.words import counted
from rules_kit.games.toy_battle.common.inches import MOVE_INCHES, RANGE_INCHES, in_inches
from rules_kit.games.toy_battle.common.ui.forms import fill_gaps

from ..convert import ConvertAsk
from ..pieces import BoardPosition


def _ruler(position: BoardPosition, row: int, spaces: int, inches_each: int, tone: Tone) -> dict[str, Mark]:
    """A row of the board, labelled with the inches that each space brings the total to."""
    marks = {}
    for count in range(1, spaces + 1):
        if position.board and (space := position.board.at(count - 1, row)):
            inches = count * inches_each
            marks[space] = Mark(
                str(inches), tone, f"{counted(count, 'space')}, {in_inches(inches)}", always=True
            )
    return marks


def _overlay(position: BoardPosition, ask: ConvertAsk, ruling: Ruling) -> Overlay:
    as_move = _ruler(position, 0, ruling.answer["move"], MOVE_INCHES, "good")
    as_range = _ruler(position, 1, ruling.answer["range"], RANGE_INCHES, "info")
    legend: dict[Tone, str] = {"good": "As a move: 2 inches a space", "info": "As a range: 3 inches a space"}
    return Overlay(as_move | as_range, legend=legend)


def _click(position: BoardPosition, space: str) -> Changes:
    """A tap asks about the inches that reach so far: as a move in the top row, and below it as a range."""
    column, row = cell(space)
    return {"ask.inches": (column + 1) * (RANGE_INCHES if row else MOVE_INCHES)}


def _headline(position: BoardPosition, ask: ConvertAsk, ruling: Ruling) -> str:
    move, carry = (counted(ruling.answer[key], "space") for key in ("move", "range"))
    return f"{in_inches(ask.inches)} is a move of {move}. As a range it is {carry}."


CONVERT_UI = QuestionUi(
    form=lambda _: (Input("ask.inches", span=(1, 24)),),
    suggest=lambda position: fill_gaps(position, {"inches": 9}),
    click=_click,
    hint="Tap a space to measure up to it.",
    headline=_headline,
    overlay=_overlay,
)
