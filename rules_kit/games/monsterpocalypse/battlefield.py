"""The models on a map at one moment, and the special rules that they give one another."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rules_kit.core.board.grid import Grid
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.game import Position
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Step

from .auras import AuraIndex
from .cards import faction_key
from .geometry import Base, adjacent, base_to_base, distance, fits
from .pieces import Model, Piece, models_of
from .specials import Effect, Special, specials
from .state import GameState

_FEW_AURAS = 40
"""So many are quicker to test one by one than to index."""


class HeldRule(NamedTuple):
    """A special rule that affects a model, and the model whose card it comes from."""

    special: Special
    carrier: Model


class HeldEffect(NamedTuple):
    """One effect of such a rule."""

    special: Special
    effect: Effect
    carrier: Model

    @property
    def rule(self) -> str:
        """The id to cite for it."""
        return self.effect.rule or self.special.rule_for(self.carrier.piece.model)


def stat_of(attack: str) -> str:
    """The figures that a type of attack uses: `brawl`, `blast` or `power`. Nothing, if there is no attack."""
    return attack if attack in ("", "brawl", "blast") else "power"


def covers(special: Special, attack: str) -> bool:
    """Whether a rule is at work in an attack of this type, or outside any if there is none."""
    return not special.attacks or attack in special.attacks or stat_of(attack) in special.attacks


def _grants(rules: Iterable[HeldRule]) -> list[HeldEffect]:
    """The effects that give another rule. Those that set no condition come first, and so win."""
    grants = [
        HeldEffect(special, one, carrier) for special, carrier in rules for one in special.effects("grant")
    ]
    return sorted(grants, key=lambda held: bool(held.special.when or held.effect.when))


@dataclass(frozen=True)
class Battlefield:
    """A board and every model, those in reserves too. Changing it gives a new one."""

    grid: Grid
    models: tuple[Model, ...]
    readings: Readings
    state: GameState
    errata: bool = True
    """False puts special rules back to their first wording."""

    def __getitem__(self, name: str) -> Model:
        return self.by_name[name]

    @cached_property
    def by_name(self) -> Mapping[str, Model]:
        return {model.name: model for model in self.models}

    @cached_property
    def in_play(self) -> tuple[Model, ...]:
        """Everything on the map, debris tiles included."""
        return tuple(model for model in self.models if model.at)

    @cached_property
    def _fighters(self) -> list[Model]:
        return [model for model in self.in_play if model.is_fighter]

    @cached_property
    def _by_space(self) -> Mapping[str, list[Model]]:
        found: dict[str, list[Model]] = {}
        for model in self.in_play:
            for space in model.spaces:
                found.setdefault(space, []).append(model)
        return found

    def under(self, base: Base) -> list[Model]:
        """Everything in these spaces, each once."""
        return list({one.name: one for space in base for one in self._by_space.get(space, ())}.values())

    def beside(self, model: Model) -> list[Model]:
        """Everything adjacent to a model."""
        return [other for other in self.in_play if model.at and adjacent(model.spaces, other.spaces)]

    def put(self, model: Model) -> "Battlefield":
        """The battlefield with this model in place of the one of its name, or else added."""
        return replace(self, models=tuple({**self.by_name, model.name: model}.values()))

    def without(self, name: str) -> "Battlefield":
        return replace(self, models=tuple(model for model in self.models if model.name != name))

    def secured_by(self, building: Model) -> str | None:
        """The side with three units adjacent to a building and no enemy adjacent (rulebook, p. 22)."""
        if building.kind != "building" or not building.at:
            return None
        near = [one for one in self._fighters if adjacent(building.spaces, one.spaces)]
        held = sum(one.kind == "unit" for one in near) >= 3 and len({one.side for one in near}) == 1
        return near[0].side if held else None

    def repeat_permit(self, side: str) -> HeldRule | None:
        """The rule, on a building that this side secures, that lets it use each Action twice."""
        for building in self.in_play:
            permit = building.carries("repeat-actions")
            if permit and self.secured_by(building) == side:
                return HeldRule(permit, building)
        return None

    def holder(self, objective: Model, side: str) -> Model | None:
        """This side's unit or monster on an objective. Only a unit holds it."""
        return next(
            (one for one in self.under(objective.spaces) if one.is_fighter and one.side == side), None
        )

    def special(self, name: str) -> Special:
        """A known rule, in the wording that this game is played with."""
        return specials()[name] if self.errata else specials()[name].as_first_printed

    def _known(self, model: Model, stat: str = "") -> Iterator[HeldRule]:
        return (HeldRule(self.special(name), model) for name in model.printed(stat) if name in specials())

    @cached_property
    def auras(self) -> tuple[HeldRule, ...]:
        """The rules on the map that reach out to other models."""
        carriers = (model for model in self.in_play if model.reaches_out)
        return tuple(held for model in carriers for held in self._known(model) if held.special.affects)

    @cached_property
    def _aura_index(self) -> AuraIndex:
        return AuraIndex(self.auras, self.secured_by)

    def _auras_near(self, model: Model) -> Iterable[HeldRule]:
        if len(self.auras) <= _FEW_AURAS:
            return self.auras
        return (self.auras[number] for number in self._aura_index.near(model))

    def passes(self, tests: Iterable[str], carrier: Model, model: Model) -> bool:
        """Whether a model stands in all of these relations to a rule's carrier."""
        return all(RELATIONS[test].holds(self, carrier, model) for test in tests)

    def faults(self, tests: Iterable[str], carrier: Model, model: Model) -> list[str]:
        """A sentence for each of these relations that does not hold."""
        failed = (RELATIONS[test] for test in tests if not self.passes([test], carrier, model))
        return [f"{model.name} {relation.unless.format(carrier=carrier.name)}." for relation in failed]

    def reaches(self, special: Special, carrier: Model, model: Model) -> bool:
        """Whether a rule that affects other models affects this one."""
        if special.and_carrier and carrier.name == model.name:
            return True
        reached = (
            self.passes(special.affects, carrier, model)
            and (not special.faction or faction_key(special.faction) == model.faction)
            and (not special.having or special.having in model.printed())
            and (special.within is None or within(special.within, carrier, model))
        )
        if reached and special.having:
            model.note_use(special.having)
        return reached

    @cached_property
    def _rules_found(self) -> dict[tuple[int, str, bool], tuple[Model, list[HeldRule]]]:
        """By a model's identity. Each entry keeps its model alive, so that no other takes that identity."""
        return {}

    def rules_on(self, model: Model, attack: str = "", *, attacking: bool = False) -> list[HeldRule]:
        """The known rules that affect a model: its own, those of others and those granted, each name once.

        During an attack, give its type. The rules printed on that attack count only for those `attacking`.
        """
        key = id(model), attack, attacking
        if key not in self._rules_found:
            self._rules_found[key] = model, self._find_rules(model, attack, attacking)
        return self._rules_found[key][1]

    def _find_rules(self, model: Model, attack: str, attacking: bool) -> list[HeldRule]:
        stat = stat_of(attack)
        own = (held for held in self._known(model, stat if attacking else "") if not held.special.affects)
        found: dict[str, HeldRule] = {}
        for special, carrier in (*own, *self._auras_near(model)):
            if special.name in found or not covers(special, attack):
                continue
            if not special.affects or self.reaches(special, carrier, model):
                found[special.name] = HeldRule(special, carrier)
        for grant in _grants(found.values()):
            granted = self.special(grant.effect.named)
            if conditions := (*grant.special.when, *grant.effect.when):
                granted = granted.model_copy(update={"when": (*conditions, *granted.when)})
            if covers(granted, attack):
                found.setdefault(granted.name, HeldRule(granted, grant.carrier))
        return list(found.values())

    def lent(self, model: Model, rule: str, attack: str = "", *, attacking: bool = False) -> list[Step]:
        """The step that says where a model has a rule from, if it is not on its own card."""
        if rule in model.printed(stat_of(attack) if attacking else ""):
            return []
        for grant in _grants(self.rules_on(model, attack, attacking=attacking)):
            if grant.effect.named == rule:
                grant.carrier.note_use(grant.special.name)
                giver = "" if grant.carrier.name == model.name else f"{grant.carrier.name}’s "
                return [Step(grant.rule, f"{giver}{grant.special.name} gives {rule} to {model.name}.")]
        return []

    def effects_on(
        self, model: Model, effect: str, attack: str = "", *, attacking: bool = False
    ) -> list[HeldEffect]:
        """The effects of one kind among those rules, whether or not their conditions hold."""
        found = [
            HeldEffect(special, one, carrier)
            for special, carrier in self.rules_on(model, attack, attacking=attacking)
            for one in special.effects(effect)
        ]
        for held in found:
            held.carrier.note_use(held.special.name)
        return found

    def sources(self, model: Model, rule: str) -> list[Model]:
        """Every model whose rule of this name reaches out to this one."""
        return [one.carrier for one in self.auras if one.special.name == rule and self.reaches(*one, model)]

    @cached_property
    def _grapplers(self) -> list[HeldRule]:
        return [HeldRule(special, one) for one in self.in_play if (special := one.carries("grapple"))]

    def grappler(self, model: Model, other: Model) -> HeldRule | None:
        """The enemy of `model` that grapples it at another model or tile, by being that or adjacent to it."""
        for held in self._grapplers:
            enemy = held.carrier
            if enemy.is_enemy(model) and (enemy.name == other.name or adjacent(enemy.spaces, other.spaces)):
                return held
        return None


def within(spaces: int, one: Model, other: Model) -> bool:
    """Whether both are on the map, no farther apart than this."""
    return bool(one.at and other.at) and distance(one.spaces, other.spaces) <= spaces


class Relation(NamedTuple):
    """A test of a rule's carrier and another model, and what to say of a model that fails it."""

    holds: Callable[[Battlefield, Model, Model], bool]
    unless: str


def _of_model(test: Callable[[Model], bool], unless: str) -> Relation:
    return Relation(lambda _, carrier, model: test(model), unless)


def _of_both(test: Callable[[Model, Model], bool], unless: str) -> Relation:
    return Relation(lambda _, carrier, model: test(carrier, model), unless)


def _of_bases(test: Callable[[Base, Base], bool], unless: str) -> Relation:
    return _of_both(lambda one, other: bool(one.at and other.at) and test(one.spaces, other.spaces), unless)


RELATIONS: Mapping[str, Relation] = {
    "ally": _of_both(Model.is_ally, "is no ally of {carrier}"),
    "enemy": _of_both(Model.is_enemy, "is not an enemy model"),
    "own": _of_both(lambda carrier, model: model.is_fighter and model.side == carrier.side, "is not yours"),
    "other": _of_both(lambda carrier, model: carrier.name != model.name, "cannot choose itself"),
    "faction": _of_both(Model.shares_faction, "is not marked as being of {carrier}'s Faction"),
    "other-faction": _of_both(
        lambda carrier, model: not carrier.shares_faction(model), "is of {carrier}'s Faction"
    ),
    "same-type": _of_both(
        lambda carrier, model: carrier.unit_type == model.unit_type, "is not of the same type as {carrier}"
    ),
    "adjacent": _of_bases(adjacent, "is not adjacent to {carrier}"),
    "base-to-base": _of_bases(base_to_base, "is not base-to-base with {carrier}"),
    "fighter": _of_model(lambda model: model.is_fighter, "is neither a unit nor a monster"),
    "unit": _of_model(lambda model: model.kind == "unit", "is not a unit"),
    "monster": _of_model(lambda model: model.kind == "monster", "is not a monster"),
    "building": _of_model(lambda model: model.kind == "building", "is not a building"),
    "debris": _of_model(lambda model: model.is_tile, "is not a debris tile"),
    "hazard": _of_model(lambda model: model.kind == "hazard", "is not a hazard"),
    "grunt": _of_model(lambda model: model.kind == "unit" and not model.piece.elite, "is not a grunt"),
    "elite": _of_model(lambda model: model.kind == "unit" and model.piece.elite, "is not an elite"),
    "secured": Relation(
        lambda field, carrier, model: field.secured_by(model) == carrier.side, "is not secured by you"
    ),
    "unsecured": Relation(lambda field, carrier, model: field.secured_by(model) is None, "is secured"),
    "opposing": Relation(
        lambda field, carrier, model: (
            model.is_fighter and field.secured_by(carrier) not in (None, model.side)
        ),
        "is no enemy of a side that secures {carrier}",
    ),
    "securing": Relation(
        lambda field, carrier, model: model.is_fighter and field.secured_by(carrier) == model.side,
        "is not of a side that secures {carrier}",
    ),
}
"""What `affects`, `target`, `among` and `like` can ask of a rule's carrier and another model."""


def battlefield(position: Position[Piece], *, errata: bool = True) -> Battlefield:
    """The battlefield of a scenario."""
    return Battlefield(position.grid, tuple(models_of(position)), position.readings, position.state, errata)


def _may_share(one: Model, other: Model) -> bool:
    """Only an objective or a debris tile can lie under something, and no tile under a building."""
    if one.is_objective or other.is_objective:
        return one.is_objective != other.is_objective
    return any(
        tile.is_tile and (top.is_fighter or top.kind == "asset") for tile, top in ((one, other), (other, one))
    )


def _check_model(model: Model) -> None:
    piece, where = model.piece, f"piece {quoted(model.name)}"
    for key in ("health", "full_health", "hyper_at", "hyper", "power"):
        # One point destroys anything but a monster, so a health of 1 is true of them all.
        if model.kind != "monster" and getattr(piece, key) not in (None, 1 if key == "health" else None):
            raise ScenarioError(f"{where}: only a monster has {key}, and its kind is {model.kind}.")
    if piece.health and piece.full_health and piece.health > piece.full_health:
        raise ScenarioError(f"{where}: health {piece.health} is above its full_health, {piece.full_health}.")


def check_position(position: Position[Piece]) -> None:
    """Refuse a base that hangs off the board, or that shares a space with another."""
    for model in models_of(position):
        _check_model(model)
    if position.board is None:
        return
    field = battlefield(position)
    for model in field.in_play:
        if not fits(field.grid, model.spaces[0], model.size):
            raise ScenarioError(
                f"piece {quoted(model.name)} hangs off the board at {model.at}. "
                "It covers 2×2 spaces, and at names the top left one."
            )
        for other in field.under(model.spaces):
            if other is not model and not _may_share(model, other):
                space = next(space for space in model.spaces if space in other.spaces)
                raise ScenarioError(
                    f"pieces {quoted(model.name)} and {quoted(other.name)} are both on {space}. Move one."
                )
