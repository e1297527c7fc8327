"""The same inches as a move and as a range."""

from pydantic import Field

from rules_kit.core.game import Question
from rules_kit.core.input.schema import Count, Schema
from rules_kit.core.pictures import Mark, Overlay, Tone
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Input
from rules_kit.core.words import counted, sentence

from ..common.combatant import in_inches
from ..common.measures import MOVE_INCHES, RANGE_INCHES, move_spaces, range_spaces
from ..common.ui.controls import gaps
from .pieces import Board


class ConvertAsk(Schema):
    inches: Count = Field(title="Inches")


def _ruler(position: Board, row: int, spaces: int, each: int, tone: Tone) -> dict[str, Mark]:
    """A row of the board, labelled with the inches that each space brings the total to."""
    return {
        space: Mark(str(count * each), tone, f"{counted(count, 'space')}, {in_inches(count * each)}")
        for count in range(1, spaces + 1)
        if position.board and (space := position.board.at(count - 1, row))
    }


def solve(position: Board, ask: ConvertAsk) -> Ruling:
    moved, move_step = move_spaces(ask.inches)
    carried, range_step = range_spaces(ask.inches, position.readings)
    marks = _ruler(position, 0, moved, MOVE_INCHES, "good") | _ruler(
        position, 1, carried, RANGE_INCHES, "info"
    )
    return Ruling(
        sentence(f"{in_inches(ask.inches)} is a move of {counted(moved, 'space')}, or a range of {carried}."),
        {"move": moved, "range": carried},
        (move_step, range_step),
        Overlay(
            marks, legend={"good": "As a move: 2 inches a space", "info": "As a range: 3 inches a space"}
        ),
    )


CONVERT = Question(
    "How many spaces is that?",
    ConvertAsk,
    solve,
    form=lambda _: (Input("ask.inches", span=(1, 24)),),
    suggest=lambda position: gaps(position, {"inches": 9}),
)
