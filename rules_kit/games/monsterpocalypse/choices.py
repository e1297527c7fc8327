"""What players choose while special rules resolve, and how an ask records it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import Mentions, Name, fold, match

from .specials import specials, standard_name

DECLINE = "no"
SWAT = "Swat"


@dataclass(frozen=True)
class Choice:
    """Something that a player was asked to choose."""

    key: str
    label: str
    options: Mapping[str, str]
    usual: str = DECLINE
    on_board: bool = False
    """Whether the options are spaces."""


def numbered(name: str, use: int) -> str:
    """A name as it is the first time, then "Hit & Run 2" and so on."""
    return name if use == 1 else f"{name} {use}"


def choice_key(name: str) -> str:
    """A rule's name as the key of a choice. It has no full stops, which would split a path."""
    return name.replace(".", "")


def space_key(name: str) -> str:
    """The key of the space for a unit that a rule brings in."""
    return f"{name}'s space"


def _kinds() -> dict[str, Literal["piece", "space"] | None]:
    """The key of every choice, and what its value names."""
    kinds: dict[str, Literal["piece", "space"] | None] = {SWAT: "piece"}
    for name, special in specials().items():
        if special.on or special.optional or special.effects("reroll-die") or special.effects("reroll-miss"):
            kinds[choice_key(name)] = None
            kinds |= {effect.choice or name: effect.chooses for effect in special.do if effect.chooses}
            if any(effect.where != "instead" for effect in special.effects("bring-in")):
                kinds[space_key(name)] = "space"
    return kinds


def _parts(typed: str) -> tuple[str, int]:
    parts = re.fullmatch(r"(.+?)\s*([1-9][0-9]{0,2})?", typed)
    name, use = (parts[1], int(parts[2] or 1)) if parts else (typed, 1)
    return choice_key(standard_name(name)).replace("’", "'"), use


def _known_triggers(choices: dict[str, str]) -> dict[str, str]:
    spelt = {}
    for typed, value in choices.items():
        name, use = _parts(typed)
        spelt[numbered(match("trigger", name, _kinds()), use)] = value
    if len(spelt) < len(choices):
        raise ScenarioError("one trigger is given twice.")
    return spelt


def _value_names(key: str) -> Literal["piece", "space"] | None:
    return {fold(name): kind for name, kind in _kinds().items()}.get(fold(_parts(key)[0]))


Choices = Annotated[
    dict[Name, Name],
    Field(max_length=limits.TRIGGERS, default_factory=dict, title="Choices"),
    AfterValidator(_known_triggers),
    Mentions(_value_names),
]
