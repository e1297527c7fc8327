"""Helpers for controls and taps, which must cope with a question that is only half asked."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import fold
from rules_kit.core.input.validate import read_ask
from rules_kit.core.ui import Input, changed

from ..choices import Choice, numbered
from ..pieces import Model, Piece, asked_model, models_of
from ..specials import specials
from ..triggers import ANY_CAUSE

CARRY_ON = "Carry on from here"
"""The label of a button that keeps what the board shows as done."""


def on_map(*kinds: str) -> Callable[[Model], bool]:
    return lambda model: bool(model.at) and model.kind in kinds


def in_reserves(model: Model) -> bool:
    return model.kind == "unit" and not model.at


def one_of_each(models: Iterable[Model]) -> list[Model]:
    """The first of each set of models that differ only in name."""
    firsts: dict[Piece, Model] = {}
    for model in models:
        firsts.setdefault(model.piece.model_copy(update={"name": ""}), model)
    return list(firsts.values())


def free_name(taken: Iterable[str], name: str) -> str:
    """This name, with a number if it is taken."""
    folded = set(map(fold, taken))
    return next(one for use in count(1) if fold(one := numbered(name, use)) not in folded)


def model_input(position: Position[Piece], key: str, fits: Callable[[Model], bool]) -> Input:
    """A choice among the models that fit, and the one already chosen."""
    chosen = asked_model(position, key)
    names = (model.name for model in models_of(position) if fits(model) or model is chosen)
    return Input(f"ask.{key}", options={name: name for name in names})


def filled(position: Position[Piece], **wanted: Any) -> dict[str, Any]:
    """Values for the keys that the ask lacks. A test in place of a value picks the first model to pass."""
    changes = {}
    for key, value in wanted.items():
        if callable(value):
            value = next((model.name for model in models_of(position) if value(model)), None)
        if value is not None and position.asked(key) is None:
            changes[f"ask.{key}"] = value
    return changes


def standing_on(position: Position[Piece], space: str) -> list[Model]:
    """What is on a space, besides debris and objectives."""
    return [
        one for one in models_of(position) if space in one.spaces and not (one.is_tile or one.is_objective)
    ]


def has_moved(before: Position[Piece], after: Position[Piece], key: str) -> bool:
    """Whether an edit has put the model that this key of the ask names somewhere else."""
    was, now = asked_model(before, key), asked_model(after, key)
    return bool(was and now and was.at != now.at)


def dropped(before: Position[Piece], after: Position[Piece], *keys: str) -> dict[str, Any]:
    """Changes that take these keys out of the ask, except any that the edit itself has set."""
    return {f"ask.{key}": None for key in keys if not changed(before, after, f"ask.{key}")}


def terms_form(position: Position[Piece], mover: Model | None, *, advancing: bool) -> list[Input]:
    """The reader's settings that could change this model's move."""
    in_play = [model for model in models_of(position) if model.at]

    def present(effect: str) -> bool:
        return any(model.carries(effect) for model in in_play)

    def reworded(models: Iterable[Model], effect: str) -> bool:
        known = (specials()[name] for model in models for name in model.printed() if name in specials())
        return any(special.before and special.effects(effect) for special in known)

    own = [mover] if mover else []
    matters = {
        "hurdle": advancing and present("hurdle"),
        "speed_bump": advancing and present("speed-bump"),
        "flip_first": advancing and mover and mover.carries("douse") and present("grapple"),
        "errata": reworded(in_play, "spd") if advancing else reworded(own, "immune"),
    }
    spans = {"speed_bump": (0, 3)}
    return [Input(f"ask.{key}", span=spans.get(key)) for key in matters if matters[key]]


def choice_inputs(choices: Iterable[Choice]) -> list[Input]:
    return [Input(f"ask.choices.{one.key}", one.label, one.options, one.usual) for one in choices]


def trigger_form(question: Question[Piece, Any], position: Position[Piece]) -> list[Input]:
    """The choices that a discount, or damage outside an attack, puts to the players."""
    names = {name for model in models_of(position) for name in model.printed() if name in specials()}
    known = [specials()[name] for name in names]
    if not any(special.effects("discount") or set(special.on) & set(ANY_CAUSE) for special in known):
        return []
    try:
        ask = read_ask(question, position)
        return choice_inputs(question.solve(position, ask).workings.choices)
    except ScenarioError:
        return []
