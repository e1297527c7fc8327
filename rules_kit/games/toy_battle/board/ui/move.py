"""What the board shows of a move."""

from rules_kit.core.pictures import Overlay, Tone, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import QuestionUi
from rules_kit.games.toy_battle.common.ui.move import (
    click_move,
    cost_mark,
    move_buttons,
    move_form,
    movement_meter,
    out_of_reach_mark,
    suggest_move,
)

from ..movement.solve import MoveAsk
from ..pieces import BoardPosition


def _overlay(position: BoardPosition, ask: MoveAsk, ruling: Ruling) -> Overlay:
    answer = ruling.answer
    prone = set(answer["prone"])
    marks = {space: cost_mark(cost, space in prone) for space, cost in answer["reach"].items() if cost}
    legend: dict[Tone, str] = {"good": "Can end here"}
    if prone:
        legend["warn"] = "Can end here, but prone"
    if ask.to and not answer["legal"]:
        marks[ask.to] = out_of_reach_mark(ruling)
        legend["bad"] = "Out of reach"
    trails = []
    if ask.to and len(answer["path"]) > 1:
        trails.append(Trail(tuple(answer["path"]), "good" if answer["legal"] else "bad"))
    return Overlay(marks, tuple(trails), legend, (movement_meter(ruling),), mover=ask.piece)


MOVE_UI = QuestionUi(
    form=move_form,
    suggest=suggest_move,
    click=click_move,
    hint="Click a space to see the way there.",
    buttons=move_buttons,
    overlay=_overlay,
)
