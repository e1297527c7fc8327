"""Where a tap can send a combatant on the board, and what the board shows of its move."""

from rules_kit.core.pictures import Callout, Overlay, Tone, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Place, QuestionUi
from rules_kit.games.toy_battle.common.search import Waypoint
from rules_kit.games.toy_battle.common.ui.move import (
    click_move,
    cost_label,
    cost_mark,
    ends_of_the_way,
    mend_move,
    move_buttons,
    move_form,
    move_headline,
    movement_meter,
    out_of_reach_mark,
    suggest_move,
)

from ..movement.search import SpaceSearch
from ..movement.solve import MoveAsk
from ..pieces import BoardCombatant, BoardPosition
from .crush import object_rolls, roll_again

_MOST_ROUTES = 200
"""With more spaces in reach than this, a preview has no path, since each one is a search of its own."""


def _places(position: BoardPosition, ask: MoveAsk, ruling: Ruling, stage: str) -> list[Place]:
    """Each path is the very one that the move would take, since it decides which objects are stepped on."""
    reach, allowance, prone = ruling.answer["reach"], ruling.answer["allowance"], set(ruling.answer["prone"])
    search, places = SpaceSearch(position, position.piece(ask.piece)), []
    for space, cost in reach.items():
        if cost:
            route = search.route(space, allowance) if len(reach) <= _MOST_ROUTES else []
            label = cost_label(cost, allowance, prone=space in prone)
            places.append(Place(space, (space,), label, {"ask.to": space}, [point.place for point in route]))
    return places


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
    elif ask.to:
        marks |= ends_of_the_way(marks, answer["path"][:1], [ask.to])
    route: list[Waypoint[str]] = ruling.workings
    trails = []
    if route[1:]:
        # Numbers on the way would hide the objects that the dice are about to fall for.
        costs = () if answer["objects"] else tuple(point.spent for point in route[1:])
        trails.append(Trail(tuple(answer["path"]), "good" if answer["legal"] else "bad", costs=costs))
    strikes = tuple(Callout((space,), space, "strikes") for space in answer.get("rubble_effects", ()))
    return Overlay(marks, tuple(trails), legend, (movement_meter(ruling),), callouts=strikes, mover=ask.piece)


MOVE_UI: QuestionUi[BoardCombatant, MoveAsk] = QuestionUi(
    form=move_form,
    suggest=suggest_move,
    mend=mend_move,
    places=_places,
    click=click_move,
    roams=True,
    hint="Tap a space to move there.",
    buttons=lambda position, ask, ruling: [*move_buttons(position, ask, ruling), *roll_again(ask.rolls)],
    rolls=lambda position, ask, ruling: list(object_rolls(position, ask.rolls, ruling).values()),
    headline=lambda _, ask, ruling: move_headline(ask, ruling, "space"),
    overlay=_overlay,
)
