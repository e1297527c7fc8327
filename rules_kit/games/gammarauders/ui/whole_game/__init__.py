"""A whole game on the page. With a deck in the state, a question's forms and buttons give way to these."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from rules_kit.core.ui import QuestionUi

from ...pieces import GammaPiece, GammaPosition
from . import battles, menus, moving
from .tables import TABLES

Hook = Callable[..., Any]
_SMALL_DEED: Mapping[str, Hook] = {
    "form": lambda _: (),
    "buttons": menus.deed_buttons,
    "hint": lambda *_: "",
}
_REINFORCING: Mapping[str, Hook] = {**_SMALL_DEED, "form": menus.split_form}
_HOOKS: Mapping[str, Mapping[str, Hook]] = {
    "turn": {"buttons": menus.turn_buttons, "headline": menus.headline, "hint": lambda *_: ""},
    "move": {"form": moving.form, "places": moving.places, "buttons": moving.buttons, "hint": moving.hint},
    "attack": {
        "form": battles.form,
        "places": battles.places,
        "buttons": battles.buttons,
        "hint": battles.hint,
    },
    "reinforce": _REINFORCING,
    **dict.fromkeys(("escort", "trash", "rebuild", "refit"), _SMALL_DEED),
}


def _either(plain: Hook, in_a_game: Hook) -> Hook:
    def hook(position: GammaPosition, *rest: Any) -> Any:
        return (in_a_game if position.state.deck else plain)(position, *rest)

    return hook


def in_whole_games(name: str, plain: QuestionUi[GammaPiece, Any]) -> QuestionUi[GammaPiece, Any]:
    """The same question, as it is also played in a whole game."""
    if name not in _HOOKS:
        return plain
    hooks: dict[str, Any] = {key: _either(getattr(plain, key), hook) for key, hook in _HOOKS[name].items()}
    figures = plain.figures if name == "attack" else {**plain.figures, **TABLES}
    return replace(plain, **hooks, figures=figures)
