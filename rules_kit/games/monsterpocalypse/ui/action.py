"""The form, taps and button of the question `action`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from rules_kit.core.errors import MissingInputError
from rules_kit.core.game import Position
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input, Place, QuestionUi, carry_out, changed

from ..actions import solve
from ..actions.ask import INPUTS, ActionAsk
from ..actions.effects import inputs_of
from ..actions.legality import target_faults
from ..actions.solve import acting, actions_of, special_for
from ..battlefield import battlefield
from ..geometry import footprint
from ..movement.moves import Workings
from ..pieces import Model, Piece, asked_model, model_of, models_of
from ..specials import Special, action_name
from ..state import SUPPLY
from .card import CARD_LINES
from .forms import CARRY_ON, dropped, filled, has_moved, model_input, on_map, trigger_form
from .lines import one_line
from .moves import click_to, going_to, move_headline, reach_places
from .overlay import action_overlay

_OFFERED: Mapping[str, Callable[[Model], bool]] = {
    "target": lambda model: bool(model.at) and not model.is_objective,
    "bring": lambda model: not model.at,
    "swap_with": on_map("building"),
}
"""The models that each input offers."""
_PLACED_BY = ("piece", "target", "bring")
"""The keys whose models decide where an Action can put one."""


def _inputs(position: Position[Piece]) -> tuple[str, ...]:
    actor, name = asked_model(position, "piece"), position.asked("action")
    return inputs_of(special_for(actor, str(name))) if actor and name else ()


def _was_reworded(position: Position[Piece]) -> bool:
    """Whether the errata has changed this Action, or is switched off already."""
    actor, name = asked_model(position, "piece"), position.asked("action")
    if position.asked("errata") is False:
        return True
    if not actor or not name:
        return False
    special = special_for(actor, str(name))
    was_for_units = actor.kind == "building" and not special.either_activation and not special.activation
    return bool(special.before) or was_for_units


def _form(position: Position[Piece]) -> Sequence[Input]:
    actor = asked_model(position, "piece")
    names = {action_name(name): action_name(name) for name in actions_of(actor)} if actor else {}
    inputs = [
        model_input(position, "piece", lambda model: bool(actions_of(model))),
        Input("ask.action", options=names, chips=True),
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
        *([Input("ask.errata")] if _was_reworded(position) else []),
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


def _mend(before: Position[Piece], after: Position[Piece]) -> Changes:
    """Another model keeps the Action if it has it too, and another Action keeps nothing."""
    actor, name = asked_model(after, "piece"), after.asked("action")
    lacks_it = (
        actor and name and actions_of(actor) and special_for(actor, str(name)).name not in actor.printed()
    )
    if lacks_it and changed(before, after, "ask.piece", "piece"):
        return dropped(before, after, "action", "choices", *INPUTS)
    if changed(before, after, "ask.action"):
        return dropped(before, after, "choices", *INPUTS)
    if any(changed(before, after, f"ask.{key}") or has_moved(before, after, key) for key in _PLACED_BY):
        return dropped(before, after, "to", "choices")
    return {}


def _could_be_target(position: Position[Piece], model: Model) -> bool:
    asked = asked_model(position, "piece")
    if asked is None or "target" not in _inputs(position):
        return False
    actor = acting(position, asked, position.asked("side"))[0]
    special = special_for(asked, str(position.asked("action")))
    try:
        return not target_faults(battlefield(position), special, actor, model)
    except MissingInputError:
        return True


def _pick(position: Position[Piece], name: str) -> Changes | None:
    """A model that the Action can be used on is its target. Any other acts itself, if it has an Action."""
    model, inputs = model_of(position.piece(name)), _inputs(position)
    if _could_be_target(position, model):
        return {"ask.target": name}
    if "swap_with" in inputs and model.kind == "building":
        return {"ask.swap_with": name}
    if actions_of(model):
        return {"ask.piece": name}
    is_aimed_on_board = "to" in inputs and not model.is_fighter
    return {"ask.target": name} if "target" in inputs and not is_aimed_on_board else None


def _places(position: Position[Piece], ask: ActionAsk, ruling: Ruling, stage: str) -> list[Place]:
    workings: Workings = ruling.workings
    if workings.reach:
        return reach_places(workings.reach, ruling.answer.get("allowance"))
    model = workings.entering
    if model is None:
        return []
    return [
        Place(at, footprint(at, model.size), model.name, going_to(at), (model.at, at) if model.at else ())
        for at in workings.room
    ]


def _click(position: Position[Piece], space: str) -> Changes | None:
    inputs = _inputs(position)
    key = next((key for key in ("bring", "target") if key in inputs), "piece")
    return click_to(position, asked_model(position, key), space) if "to" in inputs else None


def _headline(position: Position[Piece], ask: ActionAsk, ruling: Ruling) -> str:
    if (units := ruling.answer.get("enemy_unit_pool")) is None or not ruling.answer["legal"]:
        return move_headline(position, ask, ruling)
    return one_line(f"Their Monster Pool now holds {SUPPLY - units}.", f"Their Unit Pool holds {units}.")


ACTION = QuestionUi(
    form=_form,
    suggest=_suggest,
    mend=_mend,
    pick=_pick,
    places=_places,
    click=_click,
    hint=lambda _, places: "Tap a model, or a marked space." if places else "Tap a model to choose it.",
    buttons=lambda position, ask, ruling: carry_out(ruling, "do", CARRY_ON),
    headline=_headline,
    overlay=action_overlay,
    card_lines=CARD_LINES["action"],
)
