"""Known models and their figures, as fans transcribed them. The data is read on first use."""

import re
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import Any

from rules_kit.core.catalogue import data_tables
from rules_kit.core.errors import ScenarioError, unknown
from rules_kit.core.input.schema import fold

ATTACKS = ("brawl", "blast", "power")
_ABOUT = (
    "sources", "one_source", "unknown", "guessed", "faction_inferred", "lacks", "errata", "corrected", "note",
)  # fmt: skip
"""The keys of `data/models.toml` that are about a card, and no part of a piece."""


@cache
def _data() -> Mapping[str, Any]:
    return dict(data_tables("monsterpocalypse", "models.toml"))


def agenda_of(faction: str | None) -> str | None:
    """The Agenda that a Faction belongs to (rulebook, p. 5), if the Faction is a known one."""
    for agenda, factions in _data()["agenda"].items():
        if fold(faction or "") in map(fold, factions):
            return str(agenda)
    return None


@dataclass(frozen=True)
class Card:
    """One model's card, as far as it is known."""

    name: str
    _card: Mapping[str, Any]

    @property
    def kind(self) -> str:
        return str(self._card["kind"])

    @property
    def faction(self) -> str | None:
        return self._card.get("faction")

    @property
    def faction_inferred(self) -> bool:
        """Whether its Faction comes from its name, its box or an earlier edition."""
        return bool(self._card.get("faction_inferred"))

    @property
    def credits(self) -> tuple[str, ...]:
        return tuple(_data()["credit"][source] for source in self._card["sources"])

    @property
    def note(self) -> str:
        return str(self._card.get("note", ""))

    @property
    def unknown(self) -> str:
        """What was not found, such as "its DEF". Empty if the card is complete."""
        return str(self._card.get("unknown", ""))

    @property
    def complete(self) -> bool:
        return not self.unknown

    @property
    def errata(self) -> str:
        """How the ids of its errata begin. Empty if it has none."""
        return str(self._card.get("errata", ""))

    def _form(self, hyper: bool) -> dict[str, Any]:
        shared = {key: value for key, value in self._card.items() if key not in ("alpha", "hyper")}
        return {"type": self.name, **shared, **self._card.get("hyper" if hyper else "alpha", {})}

    def figures(self, *, hyper: bool = False) -> dict[str, Any]:
        """Its known figures under the keys of a piece, at full health. Only a monster has two forms."""
        return deepcopy({key: value for key, value in self._form(hyper).items() if key not in _ABOUT})

    def lacks(self, *, hyper: bool = False) -> tuple[str, ...]:
        """The attacks that it is known not to have, as against those whose figures were not found."""
        return tuple(self._form(hyper).get("lacks", ()))

    def rules(self, *, hyper: bool = False) -> tuple[str, ...]:
        """Every special rule of one form, those printed on an attack included."""
        form = self._form(hyper)
        tables = (form, *(form.get(attack, {}) for attack in ATTACKS))
        return tuple(dict.fromkeys(rule for table in tables for rule in table.get("rules", ())))


@cache
def known_cards() -> Mapping[str, Card]:
    """Every known model, by the name on its card."""
    return {name: Card(name, card) for name, card in _data()["model"].items()}


def _key(name: str) -> tuple[str, bool]:
    """A name without its case, punctuation or rank, and whether that rank is elite."""
    words = re.findall(r"[^\W_]+", name.casefold())
    return "".join(word for word in words if word not in ("the", "grunt", "elite")), "elite" in words


def find_card(name: str, *, elite: bool = False) -> Card:
    """The model that a reader means: "g tank", "Elite G-Tank" and "G-Tank (grunt)" are all found.

    With `elite`, a grunt's name gives the elite's card, where that is known.
    """
    known = {_key(card): model for card, model in known_cards().items()}
    letters, named_elite = _key(name)
    model = (elite and known.get((letters, True))) or known.get((letters, named_elite))
    if model is None:
        raise ScenarioError(
            f"{unknown('known model', name, known_cards())} "
            "For any other, leave out model and give its figures."
        )
    return model
