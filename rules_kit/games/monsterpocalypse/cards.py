"""Known models and their figures, as fans transcribed them. The data is read on first use."""

import re
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import Any

from rules_kit.core.catalogue import data_tables, rules_of
from rules_kit.core.errors import ScenarioError, unknown
from rules_kit.core.input.schema import fold

ATTACKS = ("brawl", "blast", "power")
FIGURES = {
    "cost": "Cost",
    "spd": "SPD",
    "def": "DEF",
    "brawl.action": "brawl Action Dice",
    "brawl.boost": "brawl Boost Dice",
    "blast.rng": "blast RNG",
    "blast.action": "blast Action Dice",
    "blast.boost": "blast Boost Dice",
    "power.action": "power attack Action Dice",
    "power.boost": "power attack Boost Dice",
}
"""Each figure that a card may print: its path within a piece, and a player's name for it."""
_PRINTED = {"monster": ("spd", "def", *ATTACKS), "unit": ("cost", "spd", "def", "brawl", "blast")}
_OFFICIAL = ("errata", "rulebook")
_ABOUT = (
    "sources", "one_source", "confirmed", "unknown", "guessed", "faction_inferred",
    "lacks", "errata", "corrected", "note",
)  # fmt: skip
"""The keys of `data/models.toml` that are about a card, and no part of a piece."""


def figure_at(keys: Mapping[str, Any], path: str) -> Any:
    """The value at a path such as "blast.rng" in a piece's keys, or None."""
    table, _, key = path.partition(".")
    return keys.get(table, {}).get(key) if key else keys.get(table)


def _slug(rule: str) -> str:
    """A special rule's name as it ends a catalogue id."""
    return "-".join(re.findall(r"\w+", rule.removeprefix("Action:").casefold()))


@cache
def _data() -> Mapping[str, Any]:
    return dict(data_tables("monsterpocalypse", "models.toml"))


def source_name(credit: str) -> str:
    """A credit without its remarks."""
    return credit.split(" (")[0]


def faction_key(faction: str | None) -> str:
    """The same for every spelling of a Faction, such as GUARD and G.U.A.R.D."""
    return fold(faction or "").replace(".", "")


def agenda_of(faction: str | None) -> str | None:
    """The Agenda that a Faction belongs to (rulebook, p. 5), if the Faction is a known one."""
    for agenda, factions in _data()["agenda"].items():
        if faction_key(faction) in map(faction_key, factions):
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
    def agenda_inferred(self) -> bool:
        """Whether its Agenda rests on that inference too. BSData gives Agendas, though no Factions."""
        return self.faction_inferred and "bsdata" not in self._card["sources"]

    @property
    def credits(self) -> tuple[str, ...]:
        return tuple(_data()["credit"][source] for source in self._card["sources"])

    @property
    def forms(self) -> Mapping[str, bool]:
        """The sides of the card by name, and whether each is hyper. Only a monster has two."""
        return {"alpha": False, "hyper": True} if self.kind == "monster" else {self.kind: False}

    @property
    def printed(self) -> tuple[str, ...]:
        """The figures and attacks that a card of its kind has room for."""
        return _PRINTED.get(self.kind, ("def",))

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
    def guessed(self) -> Mapping[str, str]:
        """The reading that stands in for each figure that can only be guessed."""
        return dict(self._card.get("guessed", {}))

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

    def missing(self, *, hyper: bool = False) -> list[str]:
        """The paths of the figures that were not found, and that no reading stands in for."""
        wanted = [key for key in self.printed if key not in (*self.lacks(hyper=hyper), *self.guessed)]
        paths = (path for path in FIGURES if path.partition(".")[0] in wanted)
        return [path for path in paths if figure_at(self._form(hyper), path) is None]

    def errata(self, *, hyper: bool = False) -> dict[str, str]:
        """The id of each erratum for one form, by the special rule or other part that it corrects."""
        form = self._form(hyper)
        if "errata" not in form:
            return {}
        parts = (*self.rules(hyper=hyper), *form.get("corrected", ()))
        ids = {part: f"{form['errata']}.{_slug(part)}" for part in parts}
        return {part: key for part, key in ids.items() if key in rules_of("monsterpocalypse")}

    def sole_source(self, part: str, *, hyper: bool = False) -> str | None:
        """The one source of a figure's path or a special rule, if no other bears it out."""
        form = self._form(hyper)
        if part in (*form.get("confirmed", ()), *self.errata(hyper=hyper)):
            return None
        covering = {part, part.partition(".")[0]}
        covering |= {attack for attack in ATTACKS if part in form.get(attack, {}).get("rules", ())}
        if part in form.get("rules", ()):
            covering.add("rules")
        sources = [source for source, parts in form.get("one_source", {}).items() if covering & set(parts)]
        if len(form["sources"]) == 1 and form["sources"][0] not in _OFFICIAL:
            sources = form["sources"]
        return source_name(_data()["credit"][sources[0]]) if sources else None


@cache
def known_cards() -> Mapping[str, Card]:
    """Every known model, by the name on its card."""
    return {name: Card(name, card) for name, card in _data()["model"].items()}


def _key(name: str) -> tuple[str, bool]:
    """A name without its case, punctuation or rank, and whether that rank is elite."""
    words = re.findall(r"[^\W_]+", name.casefold())
    return "".join(word for word in words if word not in ("the", "grunt", "elite")), "elite" in words


@cache
def _by_key() -> Mapping[tuple[str, bool], Card]:
    return {_key(name): card for name, card in known_cards().items()}


def find_card(name: str, *, elite: bool = False) -> Card:
    """The model that a reader means: "g tank", "Elite G-Tank" and "G-Tank (grunt)" are all found.

    With `elite`, a grunt's name gives the elite's card, where that is known.
    """
    known = _by_key()
    letters, named_elite = _key(name)
    model = (elite and known.get((letters, True))) or known.get((letters, named_elite))
    if model is None:
        raise ScenarioError(
            f"{unknown('known model', name, known_cards())} "
            "For any other, leave out model and give its figures."
        )
    return model
