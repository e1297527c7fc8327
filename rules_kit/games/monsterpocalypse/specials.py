"""The special rules that the engine knows, read from each `data/*specials.toml`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from rules_kit.core.catalogue import data_tables
from rules_kit.core.input.schema import fold

MADE_UP = "(made up)"
"""Ends the name of each rule that is on no card, so that it is marked wherever it shows."""


@dataclass(frozen=True)
class Special:
    """One special rule: whom it affects, when, and with which effect."""

    name: str
    rule: str
    """Its id in the catalogue."""
    effect: str = ""
    """What it does. `grant` gives the rule named in `gives`; `cannot` and `immune` bar what it names."""
    amount: int = 1
    gives: str = ""
    affects: tuple[str, ...] = ()
    """Tests that a model must pass, from `battlefield.TESTS`. With none, it affects its carrier alone."""
    having: str = ""
    """A rule that the affected model must have on its card."""
    within: int | None = None
    """How near its carrier the affected model must be."""
    attacks: tuple[str, ...] = ()
    """The attacks that it is limited to: `brawl`, `blast`, `power`, or a power attack by name."""
    on: tuple[str, ...] = ()
    """The events that trigger it. With none, it is always at work."""
    when: tuple[str, ...] = ()
    """Further conditions, from `attacks.scene.CONDITIONS`."""
    spaces: int = 0
    """How far its effect reaches or moves a model."""
    per: str = "attack"
    """Whether it triggers once an `attack`, for each `model`, or as the reading with this key says."""
    before: Mapping[str, Any] | None = None
    """The fields that were different before the errata."""
    cites: Mapping[str, str] | None = None
    """Catalogue ids by carrier, where each model has an erratum of its own."""

    def as_first_printed(self) -> "Special":
        """The rule before the errata, as far as that is known."""
        return replace(self, **_frozen(self.before or {}))

    def rule_for(self, model: str | None) -> str:
        """The id to cite when this known model carries it."""
        return (self.cites or {}).get(model or "", self.rule)


def _frozen(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


@cache
def specials() -> Mapping[str, Special]:
    """Every known special rule by its card name."""
    tables = data_tables("monsterpocalypse", "specials.toml")
    return {name: Special(name, **_frozen(table)) for name, table in tables}


def _key(name: str) -> str:
    key = fold(name.replace("&", "and").replace("’", "'")).removeprefix("action:").removesuffix(fold(MADE_UP))
    # A card names the type that its Commander leads, which is its own (rulebook, p. 28).
    return "commander" if key.startswith("commander:") else key


@cache
def _spellings() -> Mapping[str, str]:
    # The errata renames Ulgoth's Energy Drain, and printed cards still carry the old name.
    return {_key(name): name for name in specials()} | {_key("Energy Drain"): "Energy Sap"}


@lru_cache(maxsize=1024)
def standard_name(typed: str) -> str:
    """A known rule's card name however it was typed. An unknown one stays as it is."""
    return _spellings().get(_key(typed), typed)
