"""The forms, taps and buttons of spawning, powering up and measuring."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, Place, QuestionUi, carry_out, changed

from ..pieces import Piece, asked_model, model_of, models_of, sides_of
from ..state import SUPPLY
from ..turn import spawn
from .forms import CARRY_ON, dropped, filled, in_reserves, model_input, trigger_form
from .moves import going_to, reach_places
from .overlay import power_up_overlay, relation_overlay, spawn_overlay


def _spawning_on(space: str) -> Changes:
    return {"ask.to": space, "ask.shove": None}


def _spawn_places(position: Position[Piece], ask: spawn.SpawnAsk, ruling: Ruling, stage: str) -> list[Place]:
    """The spawn points, or once one is chosen with a unit on it, where that unit can be moved."""
    if reach := ruling.workings.reach:
        label = f"{reach.mover.model.name} goes here"
        return [replace(place, label=label) for place in reach_places(reach, None, "shove")]
    label = f"Spawn {ask.piece}"
    return [Place(at, (at,), label, _spawning_on(at), over_pieces=True) for at in ruling.workings.room]


def _spawn_click(position: Position[Piece], space: str) -> Changes:
    models, to = models_of(position), str(position.asked("to")).upper()
    is_point = any(one.kind == "spawn-point" and one.at == space for one in models)
    is_blocked = any(one.kind == "unit" and one.at == to for one in models)
    return going_to(space, "shove") if is_blocked and not is_point else _spawning_on(space)


def _mend_spawn(before: Position[Piece], after: Position[Piece]) -> Changes:
    was, now = asked_model(before, "piece"), asked_model(after, "piece")
    if was and now and was.side != now.side:
        return dropped(before, after, "to", "shove", "choices")
    return dropped(before, after, "choices") if changed(before, after, "ask.piece") else {}


def _next_in_reserves(position: Position[Piece]) -> Changes:
    last = asked_model(position, "piece")
    others = (one for one in models_of(position) if last and one.side == last.side and one is not last)
    waiting = [one.name for one in others if in_reserves(one)]
    return {"ask.piece": waiting[0]} if waiting else {}


def _spawn_buttons(position: Position[Piece], ask: spawn.SpawnAsk, ruling: Ruling) -> Sequence[Button]:
    return carry_out(ruling, "do", CARRY_ON, then=_next_in_reserves)


SPAWN = QuestionUi(
    form=lambda position: [
        model_input(position, "piece", in_reserves),
        Input("ask.pool", default=SUPPLY),
        *trigger_form(spawn.SPAWN, position),
    ],
    suggest=lambda position: filled(position, piece=in_reserves),
    mend=_mend_spawn,
    pick=lambda position, name: None,
    places=_spawn_places,
    click=_spawn_click,
    hint="Tap a spawn point. If a unit stands there, tap where it should go.",
    buttons=_spawn_buttons,
    overlay=spawn_overlay,
)


def side_input(position: Position[Piece]) -> Input:
    return Input("ask.side", options={side: side.title() for side in sides_of(position)}, chips=True)


def suggest_side(position: Position[Piece]) -> Changes:
    return filled(position, side=position.state.side or next(iter(sides_of(position)), None))


POWER_UP: QuestionUi[Piece, Any] = QuestionUi(
    form=lambda position: [side_input(position), Input("ask.power_pool"), Input("ask.enemy_power_pool")],
    suggest=suggest_side,
    overlay=power_up_overlay,
)


def _suggest_pair(position: Position[Piece]) -> Changes:
    names = [model.name for model in models_of(position) if model.at]
    return filled(position, piece=names[0], other=names[-1]) if names else {}


def _pick_of_pair(position: Position[Piece], name: str) -> Changes | None:
    """A unit or monster is the one that is measured from, and anything else is measured to."""
    if name in (position.asked("piece"), position.asked("other")):
        return None
    return {"ask.piece" if model_of(position.piece(name)).is_fighter else "ask.other": name}


RELATION = QuestionUi(suggest=_suggest_pair, pick=_pick_of_pair, overlay=relation_overlay)
