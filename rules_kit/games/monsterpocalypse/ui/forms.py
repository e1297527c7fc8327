"""Helpers for controls and clicks, which must cope with a question that is only half asked."""

from collections.abc import Callable
from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.input.schema import fold
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input

from ..pieces import Model, Piece, model_of


def models_of(position: Position[Piece]) -> list[Model]:
    return [model_of(piece) for piece in position.pieces]


def sides_of(position: Position[Piece]) -> list[str]:
    """The players, in the order that their models are listed."""
    return list(dict.fromkeys(model.side for model in models_of(position) if model.side))


def asked(position: Position[Piece], key: str) -> Model | None:
    """The model that a key of the ask names, if it names one."""
    name = str(position.scenario.get(f"ask.{key}", ""))
    return next((model for model in models_of(position) if fold(model.name) == fold(name)), None)


def choice(position: Position[Piece], key: str, fits: Callable[[Model], bool], label: str = "") -> Input:
    """A choice among the models that fit, and the one already chosen."""
    chosen = asked(position, key)
    names = (model.name for model in models_of(position) if fits(model) or model is chosen)
    return Input(f"ask.{key}", label, {name: name for name in names})


def filled(position: Position[Piece], **wanted: Any) -> Changes:
    """Values for the keys that the ask lacks. A test in place of a value picks the first model to pass."""
    changes = {}
    for key, value in wanted.items():
        if callable(value):
            value = next((model.name for model in models_of(position) if value(model)), None)
        if value is not None and position.scenario.get(f"ask.{key}") is None:
            changes[f"ask.{key}"] = value
    return changes


def click_to(position: Position[Piece], mover: Model | None, space: str) -> Changes | None:
    """A click names a destination, unless it picks a model up. A monster may shift within its base."""
    standing = [
        one for one in models_of(position) if space in one.spaces and not one.is_tile and not one.is_objective
    ]
    return None if any(one is not mover or space == one.at for one in standing) else {"ask.to": space}


def terms_form(position: Position[Piece], mover: Model | None, *, advancing: bool) -> list[Input]:
    """The reader's settings that could change this model's move."""
    present = {rule for model in models_of(position) if model.at for rule in model.printed()}
    own = mover.printed() if mover else ()
    matters = {
        "hurdle": advancing and "Hurdle" in present,
        "speed_bump": advancing and "Speed Bump" in present,
        "flip_first": advancing and "Waterlogged" in own and "Grappler" in present,
        "errata": "Stampede" in present if advancing else "High Mobility" in own,
    }
    return [Input(f"ask.{key}") for key in matters if matters[key]]
