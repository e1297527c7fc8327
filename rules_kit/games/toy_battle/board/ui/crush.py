"""The roll to crush an object, and the chart of its odds."""

from rules_kit.core.pictures import Chart, Series
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Button, Input, QuestionUi
from rules_kit.games.toy_battle.common.ui.forms import fill_gaps

from ..crush import D10, ROLL_PROMPT, CrushAsk, crush_chance
from ..pieces import BoardPosition


def _chart(position: BoardPosition, ask: CrushAsk, ruling: Ruling) -> Chart | None:
    if ask.kind == "character":
        return None
    chances = {toughness: float(crush_chance(toughness)) for toughness in D10.faces}
    this = tuple(chance if toughness == ask.toughness else None for toughness, chance in chances.items())
    others = tuple(chance if toughness != ask.toughness else None for toughness, chance in chances.items())
    series = (Series("This object", this), Series("Other objects", others))
    labels = tuple(map(str, chances))
    return Chart("A monster's chance to crush", "Toughness", "Chance", labels, series, percent=True)


def _buttons(position: BoardPosition, ask: CrushAsk, ruling: Ruling) -> list[Button]:
    """A roll that is due, or one that has been made and may be made afresh."""
    if ruling.needs or ruling.events:
        return [Button("roll", ROLL_PROMPT, {"ask.roll": None}, rolls=1)]
    return []


CRUSH_UI = QuestionUi(
    form=lambda _: (Input("ask.toughness", span=(1, 10)), Input("ask.kind")),
    suggest=lambda position: fill_gaps(position, {"toughness": 5}),
    buttons=_buttons,
    figures={"odds": _chart},
)
