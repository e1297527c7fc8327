"""The form, click and button of the question `action`."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input, QuestionUi, carry_out

from ..actions import solve
from ..actions.effects import inputs_of
from ..actions.solve import actions_of, special_for
from ..pieces import Piece, asked_model, models_of
from ..specials import action_name
from ..state import SUPPLY
from .forms import click_to, filled, in_reserves, model_input, on_map, trigger_form
from .overlay import action_overlay

_USUAL: Mapping[str, Mapping[str, Any]] = {
    "set-alight": {"target": on_map("rubble", "hazard")},
    "bring-in-unit": {"bring": in_reserves},
    "promote": {"target": on_map("unit"), "bring": in_reserves},
    "bring-in-building": {"bring": lambda model: model.kind == "building" and not model.at},
    "move-their-die": {"die_to": "unit-pool", "enemy_unit_pool": 5},
}
"""What a sandbox first fills in for each effect."""


def _inputs(position: Position[Piece]) -> tuple[str, ...]:
    actor, name = asked_model(position, "piece"), position.asked("action")
    return inputs_of(special_for(actor, str(name))) if actor and name else ()


def _form(position: Position[Piece]) -> Sequence[Input]:
    actor = asked_model(position, "piece")
    names = {action_name(name): action_name(name) for name in actions_of(actor)} if actor else {}
    inputs = [
        model_input(position, "piece", lambda model: bool(actions_of(model))),
        Input("ask.action", options=names),
    ]
    for key in _inputs(position):
        if key == "target":
            inputs.append(model_input(position, key, lambda model: bool(model.at) and not model.is_objective))
        elif key == "bring":
            inputs.append(model_input(position, key, lambda model: not model.at))
        elif key != "to":
            inputs.append(Input(f"ask.{key}"))
    return [
        *inputs,
        *trigger_form(solve.ACTION, position),
        Input("ask.activation"),
        Input("ask.pool", default=SUPPLY),
        Input("ask.used"),
        Input("ask.errata"),
    ]


def _suggest(position: Position[Piece]) -> Changes:
    able = [one for one in models_of(position) if actions_of(one)]
    actor = asked_model(position, "piece") or next(iter(able), None)
    if actor is None:
        return {}
    name = position.asked("action") or next(map(action_name, actions_of(actor)), None)
    wanted: dict[str, Any] = {"piece": actor.name, "action": name}
    effects = special_for(actor, str(name)).do if name else ()
    for effect in effects:
        wanted |= _USUAL.get(effect.effect, {})
        if effect.select == "subject":
            wanted["target"] = on_map(*effect.among)
    return filled(position, **wanted)


def _click(position: Position[Piece], space: str) -> Changes | None:
    mover = asked_model(position, "target") or asked_model(position, "piece")
    return click_to(position, mover, space) if "to" in _inputs(position) else None


ACTION = QuestionUi(
    form=_form,
    suggest=_suggest,
    click=_click,
    hint="If the Action moves or brings in a model, click the space for it.",
    buttons=lambda position, ask, ruling: carry_out(ruling, "do", "Do it"),
    overlay=action_overlay,
)
