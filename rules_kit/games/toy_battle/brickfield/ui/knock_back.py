"""How a reader aims a knock-back on the brickfield, and what the field shows of it."""

from rules_kit.core.pictures import Overlay, Tone, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input, QuestionUi, carry_out
from rules_kit.games.toy_battle.common.combatant import occupants
from rules_kit.games.toy_battle.common.directions import toward
from rules_kit.games.toy_battle.common.ui.forms import asked_piece, facing_input, fill_gaps, first_piece

from ..knock_back import KnockBackAsk
from ..pieces import BrickPosition, stance_named


def _form(position: BrickPosition) -> list[Input]:
    return [Input("ask.piece"), facing_input(position, "direction"), Input("ask.pips", span=(0, 18))]


def _suggest(position: BrickPosition) -> Changes:
    return fill_gaps(position, {"piece": first_piece(position), "direction": "E", "pips": 6})


def _click(position: BrickPosition, pip: str) -> Changes | None:
    """A click aims the knock-back from the nearer leg that is in a straight line with it."""
    piece = asked_piece(position, "piece")
    if piece is None or pip in occupants(position):
        return None
    lines = [line for leg in piece.spaces if (line := toward(position.grid, leg, pip))]
    if not lines:
        return None
    direction, pips = min(lines, key=lambda line: line[1])
    return {"ask.direction": direction, "ask.pips": pips}


def _overlay(position: BrickPosition, ask: KnockBackAsk, ruling: Ruling) -> Overlay:
    path = [stance_named(name) for name in ruling.answer["path"]]
    trails = [Trail(path[-1], outline=True)]
    legend: dict[Tone, str] = {"info": "Where it ends"}
    if len(path) > 1:
        trails.append(Trail(tuple(stance[0] for stance in path)))
    if struck := ruling.answer["collisions"]:
        trails.append(Trail(tuple(struck), "bad", outline=True))
        legend["bad"] = "Struck"
    return Overlay(trails=tuple(trails), legend=legend)


KNOCK_BACK_UI = QuestionUi(
    form=_form,
    suggest=_suggest,
    click=_click,
    hint="Click along a straight line to aim.",
    buttons=lambda position, ask, ruling: carry_out(ruling, "carry-on", "Carry on from here"),
    overlay=_overlay,
)
