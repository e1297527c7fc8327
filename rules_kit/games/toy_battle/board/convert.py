"""The same inches as a move and as a range."""

from pydantic import Field

from rules_kit.core.game import Question
from rules_kit.core.input.schema import Count, Schema
from rules_kit.core.ruling import Ruling
from rules_kit.core.words import counted

from ..common.inches import in_inches, move_spaces, range_spaces
from .pieces import BoardPosition


class ConvertAsk(Schema):
    inches: Count = Field(title="Inches")


def solve(position: BoardPosition, ask: ConvertAsk) -> Ruling:
    moved, move_step = move_spaces(ask.inches)
    carried, range_step = range_spaces(ask.inches, position.readings)
    return Ruling(
        f"{in_inches(ask.inches)} is a move of {counted(moved, 'space')}, or a range of {carried}.",
        {"move": moved, "range": carried},
        (move_step, range_step),
    )


CONVERT = Question("How many spaces is that?", ConvertAsk, solve)
