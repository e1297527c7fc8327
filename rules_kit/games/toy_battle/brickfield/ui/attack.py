"""How a reader aims an attack on the brickfield, and sees it from above and from the side."""

from dataclasses import replace

from rules_kit.core.pictures import Chart, Mark, Overlay, Series, Sheet, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input, QuestionUi
from rules_kit.games.toy_battle.common.hit_tables import brick_table, gets_there
from rules_kit.games.toy_battle.common.ui.attack import (
    aim_at,
    attack_headline,
    attack_inputs,
    band_legend,
    mend_attack,
    modifier_mark,
    reply_buttons,
    suggest_attack,
    table_sheet,
)
from rules_kit.games.toy_battle.common.ui.forms import fill_gaps, required_input

from ..attack import RangeAsk, Shot
from ..pieces import BrickPosition, level

_BLOCKED = Mark("×", "bad", "blocked by a wall")


def _by_pips(position: BrickPosition) -> bool:
    """Whether the distance is a count of pips, and not measured between two places."""
    return position.board is None or position.asked("pips") is not None


def _form(position: BrickPosition) -> list[Input]:
    attack = attack_inputs(position)
    if _by_pips(position):
        return [replace(required_input(position, "pips"), span=(0, 30)), *attack]
    return [*attack, required_input(position, "from"), required_input(position, "to")]


def _suggest(position: BrickPosition) -> Changes:
    if _by_pips(position):
        return fill_gaps(position, {"pips": 12, "attack": "ranged"})
    return suggest_attack(position)


def _overlay(position: BrickPosition, ask: RangeAsk, ruling: Ruling) -> Overlay:
    shot: Shot | None = ruling.workings
    if shot is None:
        return Overlay()
    marks = {
        target.space: _BLOCKED if target.blocked else modifier_mark(target.distance, "pip", target.modifier)
        for target in shot.targets()
    }
    trails = []
    if shot.pips:
        trails.append(Trail((shot.start, shot.end), "info" if gets_there(ruling) else "bad"))
    return Overlay(marks, tuple(trails), band_legend(brick_table(ask.attack, position.readings), marks))


def _table(position: BrickPosition, ask: RangeAsk, ruling: Ruling) -> Sheet:
    return table_sheet(brick_table(ask.attack, position.readings), ruling.answer["pips"])


def _side_view(position: BrickPosition, ask: RangeAsk, ruling: Ruling) -> Chart | None:
    shot: Shot | None = ruling.workings
    if shot is None or not shot.pips:
        return None
    pips = (shot.start, *shot.line, shot.end)
    ground = Series("Blocks", tuple(level(position.grid, pip) for pip in pips))
    heads = Series("The higher head", (shot.higher_head,) * len(pips), "limit")
    return Chart("The attack, from the side", "Pips on the line", "Height in plates", pips, (ground, heads))


RANGE_UI = QuestionUi(
    form=_form,
    suggest=_suggest,
    mend=mend_attack,
    piece_paths=("ask.from",),
    pick=aim_at,
    click=aim_at,
    roams=True,
    hint="Tap any pip to aim at it.",
    buttons=lambda position, ask, _: reply_buttons(position, ask.attacker, ask.to),
    headline=lambda _, ask, ruling: attack_headline(ask.attack, ruling, ruling.answer["pips"], "pip"),
    overlay=_overlay,
    figures={"table": _table, "side-view": _side_view},
)
