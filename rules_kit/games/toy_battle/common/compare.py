"""One move and one attack, in inches, on the board and on the brickfield."""

from typing import Any

from pydantic import Field

from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import Count, Schema
from rules_kit.core.pictures import Chart, Series, Sheet
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.ui import Input
from rules_kit.core.words import counted, signed

from .combatant import C, in_inches
from .measures import (
    BOARD_TABLES,
    Attack,
    brick_modifier,
    brick_table,
    move_pips,
    move_spaces,
    range_pips,
    range_spaces,
)
from .ui.controls import gaps

CHART_INCHES = {"close": 10, "ranged": 30}


class CompareAsk(Schema):
    move: Count = Field(title="Move, in inches")
    inches: Count = Field(title="Inches to the target")
    attack: Attack = Field(title="Attack")


def _shown(modifier: int | None) -> str:
    return "no modifier" if modifier is None else signed(modifier)


def solve(position: Position[C], ask: CompareAsk) -> Ruling:
    moved, move_step = move_spaces(ask.move)
    spaces, range_step = range_spaces(ask.inches, position.readings)
    table = BOARD_TABLES[ask.attack]
    board = table.modifier(spaces)
    brick, brick_step = brick_modifier(ask.attack, ask.inches, position.readings)
    sides = {
        "On the board": (move_step, range_step, table.step(spaces)),
        "On the brickfield": (move_pips(ask.move), range_pips(ask.inches), brick_step),
    }
    outcome = f"both give {_shown(board)}"
    if board != brick:
        outcome = f"the board gives {_shown(board)} but the brickfield gives {_shown(brick)}"
    return Ruling(
        f"At {in_inches(ask.inches)}, {outcome}.",
        {
            "board": {"allowance": moved, "spaces": spaces, "modifier": board},
            "brickfield": {"allowance": ask.move, "pips": ask.inches, "modifier": brick},
            "same": board == brick,
        },
        tuple(Step(step.rule, step.text, stage) for stage, steps in sides.items() for step in steps),
    )


def _sheet(position: Position[C], ask: CompareAsk, ruling: Ruling) -> Sheet:
    board, brick = ruling.answer["board"], ruling.answer["brickfield"]
    rows = (
        ("Move", in_inches(ask.move), counted(board["allowance"], "space"), counted(ask.move, "pip")),
        (
            "To the target",
            in_inches(ask.inches),
            counted(board["spaces"], "space"),
            counted(ask.inches, "pip"),
        ),
        ("Modifier", "see your Deluxe book", _shown(board["modifier"]), _shown(brick["modifier"])),
    )
    return Sheet("Side by side", ("", "With a ruler", "Board", "Brickfield"), rows)


def _chart(position: Position[C], ask: CompareAsk, ruling: Ruling) -> Chart:
    span, readings = range(1, CHART_INCHES[ask.attack] + 1), position.readings
    board = tuple(BOARD_TABLES[ask.attack].modifier(range_spaces(inches, readings)[0]) for inches in span)
    brick = tuple(map(brick_table(ask.attack, readings).modifier, span))
    differ = sum(one != other for one, other in zip(board, brick, strict=True))
    return Chart(
        f"They differ at {differ} of these distances" if differ else "They agree at all of these distances",
        "Inches to the target",
        "Modifier",
        tuple(map(str, span)),
        (Series("Board", board, "line"), Series("Brickfield", brick, "limit")),
    )


COMPARE: Question[Any, CompareAsk] = Question(
    "How do board and bricks compare?",
    CompareAsk,
    solve,
    form=lambda _: (Input("ask.move", span=(1, 24)), Input("ask.inches", span=(1, 30)), Input("ask.attack")),
    suggest=lambda position: gaps(position, {"move": 9, "inches": 12, "attack": "ranged"}),
    figures={"table": _sheet, "modifiers": _chart},
)
