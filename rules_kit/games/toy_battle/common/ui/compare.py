"""The table and the chart that set the two conversions side by side."""

from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.pictures import Chart, Series, Sheet
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Input, QuestionUi
from rules_kit.core.words import counted

from ..combatant import C
from ..compare import CompareAsk, modifier_words
from ..hit_tables import BOARD_TABLES, brick_table
from ..inches import in_inches, range_spaces
from .forms import fill_gaps

_CHART_INCHES = {"close": 10, "ranged": 30}


def _sheet(position: Position[C], ask: CompareAsk, ruling: Ruling) -> Sheet:
    board, brick = ruling.answer["board"], ruling.answer["brickfield"]
    move = (in_inches(ask.move), counted(board["allowance"], "space"), counted(brick["allowance"], "pip"))
    target = (in_inches(ask.inches), counted(board["spaces"], "space"), counted(brick["pips"], "pip"))
    modifier = ("see your Deluxe book", modifier_words(board["modifier"]), modifier_words(brick["modifier"]))
    rows = (("Move", *move), ("To the target", *target), ("Modifier", *modifier))
    return Sheet("Side by side", ("", "With a ruler", "Board", "Brickfield"), rows)


def _chart(position: Position[C], ask: CompareAsk, ruling: Ruling) -> Chart:
    span = range(1, _CHART_INCHES[ask.attack] + 1)
    spaces = [range_spaces(inches, position.readings)[0] for inches in span]
    board = tuple(map(BOARD_TABLES[ask.attack].modifier, spaces))
    brick = tuple(map(brick_table(ask.attack, position.readings).modifier, span))
    differ = sum(1 for one, other in zip(board, brick, strict=True) if one != other)
    return Chart(
        f"They differ at {differ} of these distances" if differ else "They agree at all of these distances",
        "Inches to the target",
        "Modifier",
        tuple(map(str, span)),
        (Series("Board", board, "line"), Series("Brickfield", brick, "limit")),
    )


def _headline(position: Position[C], ask: CompareAsk, ruling: Ruling) -> str:
    if ruling.answer["same"]:
        return ruling.verdict
    board, brick = (modifier_words(ruling.answer[key]["modifier"]) for key in ("board", "brickfield"))
    return f"At {in_inches(ask.inches)}, they differ. The board gives {board}, and the brickfield {brick}."


COMPARE_UI: QuestionUi[Any, CompareAsk] = QuestionUi(
    form=lambda _: (
        Input("ask.move", span=(1, 24)),
        Input("ask.inches", span=(1, 30)),
        Input("ask.attack", chips=True),
    ),
    suggest=lambda position: fill_gaps(position, {"move": 9, "inches": 12, "attack": "ranged"}),
    headline=_headline,
    figures={"table": _sheet, "modifiers": _chart},
)
