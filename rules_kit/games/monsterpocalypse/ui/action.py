"""The form, click and button of the question `action`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from rules_kit.core.errors import MissingInputError
from rules_kit.core.game import Position
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input, QuestionUi, carry_out

from ..actions import solve
from ..actions.effects import inputs_of
from ..actions.legality import target_faults
from ..actions.solve import acting, actions_of, special_for
from ..battlefield import battlefield
from ..pieces import Model, Piece, asked_model, models_of
from ..specials import Special, action_name
from ..state import SUPPLY
from .forms import click_to, filled, model_input, on_map, trigger_form
from .overlay import action_overlay

_OFFERED: Mapping[str, Callable[[Model], bool]] = {
    "target": lambda model: bool(model.at) and not model.is_objective,
    "bring": lambda model: not model.at,
    "swap_with": on_map("building"),
}
"""The models that each input offers."""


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
        if key in _OFFERED:
            inputs.append(model_input(position, key, _OFFERED[key]))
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


def _likeliest(position: Position[Piece], faults: Callable[[Model], Sequence[str]], key: str) -> str | None:
    """The model with the fewest reasons against it, among those that an input offers."""

    def count(model: Model) -> int:
        try:
            return len(faults(model))
        except MissingInputError:
            return 1

    best = min(filter(_OFFERED[key], models_of(position)), key=count, default=None)
    return best.name if best else None


def _usual(position: Position[Piece], model: Model, special: Special) -> dict[str, Any]:
    """What a sandbox first fills in for an Action."""
    field, actor = battlefield(position), acting(position, model, position.asked("side"))[0]
    wanted: dict[str, Any] = {}
    if special.target:
        wanted["target"] = _likeliest(
            position, lambda one: target_faults(field, special, actor, one), "target"
        )
    for effect in special.effects("bring-in"):
        tests = ("own", "unit", *effect.among)
        wanted["bring"] = _likeliest(position, partial(field.faults, tests, actor), "bring")
    if special.effects("build"):
        wanted["bring"] = lambda one: one.kind == "building" and not one.at
    for effect in special.effects("swap"):
        wanted["swap_with"] = _likeliest(position, partial(field.faults, effect.among, actor), "swap_with")
    if special.effects("move-their-die"):
        wanted |= {"die_to": "unit-pool", "enemy_unit_pool": 5}
    return wanted


def _suggest(position: Position[Piece]) -> Changes:
    able = [one for one in models_of(position) if actions_of(one)]
    actor = asked_model(position, "piece") or next(iter(able), None)
    if actor is None:
        return {}
    name = position.asked("action") or next(map(action_name, actions_of(actor)), None)
    usual = _usual(position, actor, special_for(actor, str(name))) if name and position.board else {}
    return filled(position, piece=actor.name, action=name, **usual)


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
