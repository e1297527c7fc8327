"""The roll to crush an object: its die, wherever it is rolled, and the chart of its odds."""

from dataclasses import replace

from rules_kit.core.pictures import Chart, Series
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Button, Input, QuestionUi, ShownRoll
from rules_kit.games.toy_battle.common.ui.forms import fill_gaps, mend_roll, roll_entry

from ..crush import D10, ROLL_PROMPT, CrushAsk, crush_chance, crushes
from ..pieces import BoardPosition

_TABLE_ROLLS = Input("ask.rolls", "Your own d10 for each object")


def _shown(label: str, toughness: int | None, roll: int | None, entry: Input) -> ShownRoll:
    shown = ShownRoll(label, (D10,), roll, "must beat its toughness", entry=entry)
    if toughness is None:
        return shown
    if roll is None:
        return replace(shown, words=f"Must beat {toughness}", outcome=f"{crush_chance(toughness) * 10} in 10")
    if crushes(roll, toughness):
        return replace(shown, words=f"beats {toughness}", outcome="Crushed", good=True)
    return replace(shown, words=f"does not beat {toughness}", outcome="It stays", good=False)


def object_rolls(position: BoardPosition, rolls: tuple[int, ...], ruling: Ruling) -> dict[str, ShownRoll]:
    """The d10 for each object that a move or a knock-back enters, by its space."""
    faces = iter(rolls)
    return {
        space: _shown(f"The object on {space}", position.grid.number(space), next(faces, None), _TABLE_ROLLS)
        for space in ruling.answer.get("objects", ())
    }


def roll_again(rolls: tuple[int, ...]) -> list[Button]:
    """The button that picks up the dice for the objects, if they have fallen."""
    return (
        [Button("roll-again", "Roll again", {"ask.rolls": None}, rolls=1, takes_back=True)] if rolls else []
    )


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
    if ask.kind == "character":
        return []
    label = "Roll again" if ask.roll else ROLL_PROMPT
    return [Button("roll", label, {"ask.roll": None}, rolls=1, takes_back=bool(ask.roll))]


def _rolls(position: BoardPosition, ask: CrushAsk, ruling: Ruling) -> list[ShownRoll]:
    if ask.kind == "character":
        return []
    return [_shown("The monster's roll", ask.toughness, ask.roll, roll_entry(10, "Your own d10"))]


CRUSH_UI = QuestionUi(
    form=lambda _: (Input("ask.toughness", span=(1, 10)), Input("ask.kind", chips=True)),
    suggest=lambda position: fill_gaps(position, {"toughness": 5}),
    mend=lambda before, after: mend_roll(before, after, "roll"),
    buttons=_buttons,
    rolls=_rolls,
    figures={"odds": _chart},
)
