"""Special rules as data, read from each `data/*specials.toml`. A test checks their words."""

from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from typing import Any, Literal

from pydantic import Field

from rules_kit.core.catalogue import data_tables
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.input.schema import Schema, checked, fold

MADE_UP = "(made up)"
"""Ends the name of each rule that is on no card, so that it is marked wherever it shows."""

Part = Literal[
    "advance", "move", "action", "unknown-action", "brawl", "blast", "power", "target", "met", "itself",
]  # fmt: skip
"""What a model does in a deed. One is `met` if it is hurt, or is scenery that a move could come up against.

`itself` is any part at all that a rule's own carrier plays.
"""


class SpecialRuleError(Exception):
    """A mistake in the book's own data, which no reader can cause."""


class Effect(Schema):
    """One small thing that a special rule does. Each effect takes only some of these keys."""

    effect: str
    when: tuple[str, ...] = ()
    """Conditions on this effect alone, besides those of its rule."""
    rule: str = ""
    """The id to cite, if it is not that of its rule."""
    amount: int = 1
    spaces: int = 0
    select: Literal["holder", "subject", "attacker", "adjacent", "chosen", "opponent"] = "holder"
    """Whom it acts on. `adjacent` is beside the subject, and `chosen` is picked within `spaces` of it."""
    among: tuple[str, ...] = ()
    """Tests from `battlefield.RELATIONS` that those selected, or a unit that is brought in, must pass."""
    like: tuple[str, ...] = ()
    """The same tests, between a unit that is brought in and the one that it replaces."""
    named: str = ""
    """Another special rule: the one that it grants or bars, or that a model must have."""
    lacking: str = ""
    """A special rule that a unit which is brought in must not have."""
    where: Literal["beside-holder", "beside-subject", "across", "instead"] = "beside-holder"
    """Where a model is put: `across` is beside an ally with this rule, and `instead` is for the subject."""
    bars: tuple[Literal["advance", "attack"], ...] = ()
    """What the model that is put there may not do for the rest of the turn."""
    of: Literal["brawl", "blast", "throw", "hurl"] | None = None
    """The attack that it adds, or whose range it lengthens. A `hurl` is from a flung or swatted unit."""
    roll: Literal["same", "again"] | None = None
    """For damage that must reach a DEF: the attack's own roll, or a new one with the same dice."""
    to: Literal["unit-pool", "monster-pool", "hazard", "rubble"] | None = None
    most: int | None = None
    """How many further attacks it allows in a row."""
    fresh: bool = False
    """Whether its holder may blast each model only once in a turn."""
    refund: bool = False
    """Whether its Power Dice are taken back, not earned, so that a bar on earning leaves them alone."""
    normal: bool = False
    """Whether an advance uses up the model's normal one."""
    optional: bool = False
    """Whether no unit is brought in until the player names one."""
    choice: str = ""
    """The key of the player's choice, if it is not the rule's name."""
    later: bool = False
    """Whether it waits until the attack is over."""
    reading: str = ""
    """A reading that settles how far it goes."""
    says: str = ""
    """Its own sentence, where the usual one would mislead."""

    @property
    def chooses(self) -> Literal["piece", "space"] | None:
        """What a player names when it resolves, if that is a piece or a space."""
        if self.select == "chosen" or self.effect in ("attack-again", "bring-in"):
            return "piece"
        return "space" if self.effect in ("advance", "split") else None


class Special(Schema):
    """One special rule: whom it affects, what sets it off, on what conditions, and its effects in order."""

    name: str
    rule: str
    """Its id in the catalogue."""
    also: tuple[str, ...] = ()
    """Other names that printed cards give it."""
    do: tuple[Effect, ...] = ()
    """With none, it is only a tag that other rules look for."""
    affects: tuple[str, ...] = ()
    """Tests from `battlefield.RELATIONS` that a model must pass. With none, it affects its carrier alone."""
    and_carrier: bool = False
    """Whether it affects its carrier as well as those that pass."""
    target: tuple[str, ...] = ()
    """The same tests, for the model that an Action is used on."""
    faction: str = ""
    """The Faction that the affected model must be of."""
    having: str = ""
    """A rule that the affected model must have on its card."""
    within: int | None = None
    """How near its carrier the affected model, or an Action's target, must be."""
    attacks: tuple[str, ...] = ()
    """The attacks that it is limited to: `brawl`, `blast`, `power`, or a power attack by name."""
    on: tuple[str, ...] = ()
    """The events that trigger it. With none, it is always at work, or is an Action."""
    when: tuple[str, ...] = ()
    """Conditions from `conditions.CONDITIONS`."""
    per: str = "attack"
    """Whether it triggers once an `attack`, once a `turn`, for each `model`, or as this reading says."""
    optional: bool = False
    cost: int = 1
    """An Action's price in Action Dice."""
    activation: Literal["unit", "monster"] | None = None
    """The only activation in which a building has its Action."""
    either_activation: bool = False
    """Whether a building's card allowed its Action in a Monster Activation even before the errata."""
    before: dict[str, Any] = Field(default_factory=dict)
    """The keys that were different before the errata."""
    cites: dict[str, str] = Field(default_factory=dict)
    """Catalogue ids by carrier, where each model has an erratum of its own."""
    one_source: bool = False
    """Whether it is known from a single source. A ruling that cites it says so."""
    guess: str = ""
    """What we take for granted where its wording is silent. A ruling that cites it says this too."""
    bears_on: tuple[Part, ...] = ()
    """For a rule that is known but not applied, the parts in a deed that it could change."""
    retired: bool = False
    """Whether it is kept only for stored scenarios, and no form offers it."""

    @property
    def is_action(self) -> bool:
        return self.name.startswith("Action:")

    @cached_property
    def as_first_printed(self) -> "Special":
        """The rule before the errata, as far as that is known."""
        if not self.before:
            return self
        return read_special(self.name, {**self.as_data(), **self.before, "before": {}})

    def effects(self, name: str) -> list[Effect]:
        """Its effects of one kind."""
        return [effect for effect in self.do if effect.effect == name]

    def rule_for(self, model: str | None) -> str:
        """The id to cite when this known model carries it."""
        return self.cites.get(model or "", self.rule)


def read_special(name: str, table: Mapping[str, Any]) -> Special:
    """One table of a data file, with its keys and their types checked."""
    try:
        return checked(Special, {**table, "name": name}, f"special rule {quoted(name)}")
    except ScenarioError as error:
        raise SpecialRuleError(str(error)) from None


@cache
def specials() -> Mapping[str, Special]:
    """Every known special rule by its card name."""
    tables = data_tables("monsterpocalypse", "specials.toml")
    return {name: read_special(name, table) for name, table in tables}


def is_applied(name: str) -> bool:
    """Whether the book carries out the rule of this card name."""
    return name in specials() and not specials()[name].bears_on


def _key(name: str) -> str:
    key = fold(name.replace("&", "and").replace("’", "'")).removeprefix("action:").removesuffix(fold(MADE_UP))
    # A card names the type that its Commander leads, which is its own (rulebook, p. 28).
    return "commander" if key.startswith("commander:") else key


@cache
def _spellings() -> Mapping[str, str]:
    return {_key(one): name for name, special in specials().items() for one in (name, *special.also)}


@lru_cache(maxsize=1024)
def standard_name(typed: str) -> str:
    """A known rule's card name however it was typed. An unknown one stays as it is."""
    return _spellings().get(_key(typed), typed)


def action_name(typed: str) -> str:
    """An Action's name without its prefix, spelt as on its card if it is known."""
    name = standard_name(typed)
    is_known = name in specials() and specials()[name].is_action
    return (name if is_known else typed).split(":", 1)[-1].strip()
