"""One attack as it was declared, and the conditions that special rules put on it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from rules_kit.core.ruling import Step

from ..battlefield import Battlefield, Held
from ..pieces import Model
from ..specials import Special
from .ask import Attack


@dataclass(frozen=True)
class DeclaredAttack:
    """An attack and the battlefield at the moment of its roll. Each further attack has its own."""

    field: Battlefield
    ask: Attack

    @property
    def attackers(self) -> list[Model]:
        return [self.field[name] for name in self.ask.attacker]

    @property
    def leader(self) -> Model:
        """The model that counts as the attacker for special rules."""
        return self.field[self.ask.attacker[0]]

    @property
    def target(self) -> Model | None:
        return self.field[self.ask.target] if self.ask.target and self.ask.has_target else None

    @cached_property
    def _leader_rules(self) -> list[Held]:
        return self.field.rules_on(self.leader, self.ask.stat, self.ask.type)

    def rules(self, model: Model, effect: str = "") -> list[Held]:
        """The rules that affect a model in this kind of attack, or those of them with one effect."""
        leads = model is self.leader
        found = self._leader_rules if leads else self.field.rules_on(model, self.ask.stat, self.ask.type)
        return [held for held in found if not effect or held[0].effect == effect]

    def immunity(self, model: Model, to: str) -> Special | None:
        """The rule that makes a model immune to something."""
        return next((special for special, _ in self.rules(model, "immune") if special.gives == to), None)

    def treats_as(self, model: Model) -> str:
        """A model's kind, with an asset as the unit or building that this attack takes it for."""
        if model.kind != "asset":
            return model.kind
        return "unit" if self.ask.type in ("stomp", "ram", "rampage") else "building"

    @property
    def combo(self) -> Special | None:
        """Combo Strike, if this is the power attack that it grants."""
        found = self.rules(self.leader, "combo") if self.ask.combo_strike else []
        return found[0][0] if found else None


@dataclass(frozen=True)
class Case:
    """A special rule about to be tested."""

    scene: DeclaredAttack
    special: Special
    holder: Model
    """The model that has the rule."""
    subject: Model
    """The model that it is about: the target, or the one hit, damaged or destroyed."""
    source: str = ""
    """The trigger that did the harm, if the attack itself did not."""

    @property
    def failed(self) -> "Condition | None":
        """The first of the rule's conditions that does not hold."""
        return next((CONDITIONS[key] for key in self.special.when if not CONDITIONS[key].holds(self)), None)

    @property
    def why_not(self) -> list[Step]:
        """The step that explains a near miss, if there is one worth explaining."""
        failed = self.failed
        if not (failed and failed.unless):
            return []
        leader = self.scene.leader.name
        reason = failed.unless.format(holder=self.holder.name, subject=self.subject.name, leader=leader)
        rule = failed.rule or self.special.rule
        if self.source and failed is CONDITIONS["by-brawl"]:
            rule, reason = "monpoc.errata.example-fling", f"{reason} {self.source} is a trigger, not a brawl."
        return [Step(rule, f"No {self.special.name}: {reason}")]


@dataclass(frozen=True)
class Condition:
    """A test, and how to say that it failed. With no words, it fails in silence."""

    holds: Callable[[Case], bool]
    unless: str = ""
    rule: str = ""


def has_advanced(model: Model) -> bool:
    return model.advanced or model.piece.extra_advance


def _beside_faction_unit(case: Case, *, allied: bool) -> bool:
    near = (one for one in case.scene.field.beside(case.subject) if one.kind == "unit")
    return any(case.holder.shares_faction(one) and (case.holder.is_ally(one) or not allied) for one in near)


CONDITIONS: Mapping[str, Condition] = {
    "unit": Condition(lambda case: case.scene.treats_as(case.subject) == "unit"),
    "building": Condition(lambda case: case.scene.treats_as(case.subject) == "building"),
    "monster": Condition(lambda case: case.subject.kind == "monster"),
    "enemy": Condition(lambda case: case.scene.leader.is_enemy(case.subject)),
    "flying": Condition(lambda case: "Flight" in case.subject.printed()),
    "not-asset": Condition(lambda case: case.subject.kind != "asset"),
    "not-ally": Condition(lambda case: not case.holder.is_ally(case.subject), "{subject} is an ally."),
    "counts-as-model": Condition(
        lambda case: case.subject.is_fighter or case.scene.field.readings["monpoc-rampager"] == "buildings"
    ),
    "leader": Condition(
        lambda case: case.holder.name == case.scene.leader.name,
        "before the errata it only touched the leader, and {holder} is not leading.",
    ),
    "not-advanced": Condition(lambda case: not has_advanced(case.holder), "{holder} has advanced."),
    "not-moved": Condition(
        lambda case: not (has_advanced(case.holder) or case.holder.piece.placed),
        "{holder} has moved, and before the errata any move spoilt it.",
    ),
    "two-action-dice": Condition(lambda case: case.scene.ask.action >= 2, "it needs 2 Action Dice or more."),
    "two-power-dice": Condition(lambda case: case.scene.ask.power >= 2, "it needs 2 Power Dice or more."),
    "super-strike": Condition(
        lambda case: case.scene.ask.super_strike, "it needs a super strike on an Action Die."
    ),
    "beside-allied-faction-unit": Condition(
        lambda case: _beside_faction_unit(case, allied=True),
        "no allied unit of {holder}’s Faction is next to {subject}.",
    ),
    "beside-faction-unit": Condition(
        lambda case: _beside_faction_unit(case, allied=False),
        "no unit of {holder}’s Faction is next to {subject}.",
    ),
    "by-monster": Condition(lambda case: case.scene.leader.kind == "monster"),
    "by-brawl": Condition(
        lambda case: case.scene.ask.type == "brawl" and not case.source, "{subject} did not fall to a brawl."
    ),
    "mechanical": Condition(
        lambda case: "Mechanical" in case.scene.leader.printed(), "{leader} is not Mechanical."
    ),
    "not-mechanical": Condition(
        lambda case: "Mechanical" not in case.scene.leader.printed(), "{leader} is Mechanical."
    ),
}
"""What a special rule's `when` can ask."""
