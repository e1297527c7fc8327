"""How a reader aims an attack on the board, and what the board shows of it."""

from rules_kit.core.pictures import Mark, Overlay, Sheet, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Input, QuestionUi
from rules_kit.games.toy_battle.common.hit_tables import BOARD_TABLES, gets_there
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

from ..attack import RangeAsk, Shot
from ..pieces import BoardPosition

_BLOCKED = Mark("×", "bad", "blocked by a building")


def _form(position: BoardPosition) -> list[Input]:
    return [*attack_inputs(position), Input("ask.ignore_terrain"), Input("ask.from"), Input("ask.to")]


def _overlay(position: BoardPosition, ask: RangeAsk, ruling: Ruling) -> Overlay:
    shot: Shot = ruling.workings
    marks = {
        target.space: _BLOCKED if target.blocked else modifier_mark(target.distance, "space", target.modifier)
        for target in shot.targets()
    }
    trails = []
    if shot.start != shot.end:
        trails.append(Trail((shot.start, shot.end), "info" if gets_there(ruling) else "bad"))
    return Overlay(marks, tuple(trails), band_legend(BOARD_TABLES[ask.attack], marks))


def _table(position: BoardPosition, ask: RangeAsk, ruling: Ruling) -> Sheet:
    return table_sheet(BOARD_TABLES[ask.attack], ruling.answer["spaces"])


RANGE_UI = QuestionUi(
    form=_form,
    suggest=suggest_attack,
    mend=mend_attack,
    piece_paths=("ask.from",),
    pick=aim_at,
    click=aim_at,
    roams=True,
    hint="Tap any space to aim at it.",
    buttons=lambda position, ask, _: reply_buttons(position, ask.attacker, ask.to),
    headline=lambda _, ask, ruling: attack_headline(ask.attack, ruling, ruling.answer["spaces"], "space"),
    overlay=_overlay,
    figures={"table": _table},
)
