"""Known models and their figures, as fans transcribed them. The data is read on first use."""

import re
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import Any

from rules_kit.core.catalogue import data_tables
from rules_kit.core.errors import ScenarioError, unknown


@dataclass(frozen=True)
class Card:
    """One model's card, as far as it is known."""

    name: str
    credits: tuple[str, ...]
    complete: bool
    """False when some figures are missing, and its special rules may be too."""
    note: str
    errata: str
    """How the ids of its errata begin. Empty if it has none."""
    _card: Mapping[str, Any]

    @property
    def kind(self) -> str:
        return str(self._card["kind"])

    @property
    def faction(self) -> str | None:
        return self._card.get("faction")

    def _form(self, hyper: bool) -> dict[str, Any]:
        shared = {key: value for key, value in self._card.items() if key not in ("alpha", "hyper")}
        return deepcopy({"type": self.name, **shared, **self._card.get("hyper" if hyper else "alpha", {})})

    def figures(self, *, hyper: bool = False) -> dict[str, Any]:
        """Its known figures under the keys of a piece, at full health. Only a monster has two forms."""
        return {key: value for key, value in self._form(hyper).items() if key != "lacks"}

    def lacks(self, *, hyper: bool = False) -> tuple[str, ...]:
        """The attacks that it is known not to have, as against those whose figures were not found."""
        return tuple(self._form(hyper).get("lacks", ()))

    def rules(self, *, hyper: bool = False) -> tuple[str, ...]:
        """Every special rule of one form, those printed on an attack included."""
        form = self._form(hyper)
        tables = (form, *(form.get(attack, {}) for attack in ("brawl", "blast", "power")))
        return tuple(dict.fromkeys(rule for table in tables for rule in table.get("rules", ())))


@cache
def known_cards() -> Mapping[str, Card]:
    """Every known model, by the name on its card."""
    data = dict(data_tables("monsterpocalypse", "models.toml"))
    found = {}
    for name, card in data["model"].items():
        credits = tuple(data["credit"][source] for source in card.pop("sources"))
        complete, note, errata = card.pop("complete", True), card.pop("note", ""), card.pop("errata", "")
        found[name] = Card(name, credits, complete, note, errata, card)
    return found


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
