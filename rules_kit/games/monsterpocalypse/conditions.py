"""The conditions that a special rule, or one of its effects, can set with `when`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from rules_kit.core.ruling import Step

from .battlefield import Battlefield, HeldEffect
from .pieces import Model
from .specials import Special


@dataclass(frozen=True)
class AttackFacts:
    """What special rules can know of the attack that is under way."""

    leader: Model
    type: str
    target: str | None
    action: int
    power: int
    super_strike: bool

    def treats_as(self, model: Model) -> str:
        """A model's kind, with an asset as the unit or building that this attack takes it for."""
        if model.kind != "asset":
            return model.kind
        return "unit" if self.type in ("stomp", "ram", "rampage") else "building"


@dataclass(frozen=True)
class Harm:
    """Damage on its way to one model."""

    victim: str
    kind: Literal["hit", "super-damage", "building", "collision", "trigger", "hazard", "destruction"]
    """`destruction` is not damage, so no rule lessens it: a crushed unit, or a building that is struck."""
    rule: str
    text: str
    """The sentence to say if it lands."""
    cause: str
    """A few words to follow "1 for"."""
    points: int = 1
    source: str = ""
    """The trigger that deals it, if the attack itself does not."""
    by_attack: bool = True
    """False for a hazard that a model meets by itself, or outside any attack."""
    hazard: Model | None = None
    motion: Literal["advance", "step", "place", "collision"] = "collision"
    """How the victim came into that hazard."""
    stopping: bool = True
    earlier: int = 0
    """Points aimed at this victim earlier in the same attack or move, but for those it was immune to."""


@dataclass(frozen=True)
class Case:
    """A special rule about to be tested."""

    field: Battlefield
    special: Special
    holder: Model
    """The model that has the rule."""
    subject: Model
    """The model that it is about: the target, or the one hit, damaged or destroyed."""
    attack: AttackFacts | None = None
    harm: Harm | None = None
    """The damage that is about to land, or that destroyed the subject."""
    named: str = ""
    """What follows the colon in a condition such as "attacker-has: Mechanical"."""
    advancing: bool = False

    def failure(self, conditions: Iterable[str]) -> "Failure | None":
        """The first of these conditions that does not hold."""
        for written in conditions:
            name, _, named = written.partition(": ")
            case, condition = replace(self, named=named) if named else self, CONDITIONS[name]
            if not condition.holds(case):
                return Failure(case, condition)
        return None


@dataclass(frozen=True)
class Condition:
    """A test, and how to say that it failed. With no words, it fails in silence."""

    holds: Callable[[Case], bool]
    unless: str = ""
    reads_harm: bool = False
    """Whether it is about damage, and so means something only where there is some to look at."""
    takes: Literal["rule", "number"] | None = None
    """What must follow a colon."""
    spend: tuple[int, int] | None = None
    """If it is about the dice spent, the fewest Action Dice and Power Dice that meet it."""


@dataclass(frozen=True)
class Failure:
    """A condition that does not hold."""

    case: Case
    condition: Condition

    @property
    def reason(self) -> str:
        case = self.case
        leader = case.attack.leader.name if case.attack else ""
        names = {"holder": case.holder.name, "subject": case.subject.name, "leader": leader}
        return self.condition.unless.format(**names, named=case.named)

    @property
    def steps(self) -> list[Step]:
        """The step that explains a near miss, if there is one worth explaining."""
        special, harm = self.case.special, self.case.harm
        if not self.reason:
            return []
        text = f"No {special.name}: {self.reason}"
        if harm and harm.source and self.condition is CONDITIONS["by-brawl"]:
            return [Step("monpoc.errata.example-fling", f"{text} {harm.source} is a trigger, not a brawl.")]
        return [Step(special.rule, text)]


def failure_of(
    field: Battlefield,
    held: HeldEffect,
    holder: Model,
    subject: Model,
    attack: AttackFacts | None = None,
    harm: Harm | None = None,
    *,
    advancing: bool = False,
) -> Failure | None:
    """Why an effect that is always at work does not apply just now."""
    conditions = (*held.special.when, *held.effect.when)
    if not conditions:
        return None
    return Case(field, held.special, holder, subject, attack, harm, advancing=advancing).failure(conditions)


def at_work(field: Battlefield, model: Model, effect: str, *, advancing: bool = False) -> list[HeldEffect]:
    """A model's effects of one kind whose conditions hold, outside any attack."""
    found = field.effects_on(model, effect)
    return [held for held in found if not failure_of(field, held, model, model, advancing=advancing)]


class Cover(NamedTuple):
    """The rule by which a unit has Cover, and the name of the model or special rule that gives it."""

    rule: str
    name: str


def cover_of(field: Battlefield, unit: Model) -> Cover | None:
    """A unit's Cover, from a building, an allied monster (rulebook, p. 16) or a special rule."""
    if unit.kind != "unit":
        return None
    for other in field.beside(unit):
        if other.kind == "building" or (other.kind == "monster" and other.is_ally(unit)):
            return Cover("monpoc.base.cover", other.name)
    return next((Cover(held.rule, held.special.name) for held in at_work(field, unit, "cover")), None)


def _of_attack(test: Callable[[AttackFacts, Case], bool], unless: str = "") -> Condition:
    """A condition that never holds outside an attack."""
    return Condition(lambda case: case.attack is not None and test(case.attack, case), unless)


def _of_spend(unless: str = "", *, action: int = 0, power: int = 0) -> Condition:
    enough = _of_attack(lambda attack, _: attack.action >= action and attack.power >= power, unless)
    return replace(enough, spend=(action, power))


def of_harm(test: Callable[[Harm], bool], unless: str = "") -> Condition:
    """A condition on the damage that is about to land, or that destroyed the subject."""
    return Condition(lambda case: case.harm is not None and test(case.harm), unless, reads_harm=True)


def _attacker_has(case: Case) -> bool:
    return case.attack is not None and case.named in case.attack.leader.printed()


def _kind(case: Case) -> str:
    return case.attack.treats_as(case.subject) if case.attack else case.subject.kind


def _beside_faction_unit(case: Case, *, allied: bool) -> bool:
    near = (one for one in case.field.beside(case.subject) if one.kind == "unit")
    return any(case.holder.shares_faction(one) and (case.holder.is_ally(one) or not allied) for one in near)


def _stands_on(case: Case, *kinds: str) -> bool:
    return any(one.kind in kinds for one in case.field.under(case.holder.spaces))


def _touches(field: Battlefield, model: Model, *kinds: str) -> bool:
    """Whether a model is on or adjacent to something of these kinds."""
    return any(one.kind in kinds for one in (*field.under(model.spaces), *field.beside(model)))


def _secures_a_building(case: Case) -> bool:
    return any(case.field.secured_by(one) == case.holder.side for one in case.field.in_play)


CONDITIONS: Mapping[str, Condition] = {
    # The subject.
    "unit": Condition(lambda case: _kind(case) == "unit"),
    "building": Condition(lambda case: _kind(case) == "building"),
    "monster": Condition(lambda case: case.subject.kind == "monster"),
    "hazard": Condition(lambda case: case.subject.kind == "hazard"),
    "rubble": Condition(lambda case: case.subject.kind == "rubble"),
    "def-at-most": Condition(
        lambda case: case.subject.defense <= int(case.named),
        "{subject} has a DEF above {named}.",
        takes="number",
    ),
    "touches-a-hazard": Condition(
        lambda case: _touches(case.field, case.subject, "hazard"), "{subject} is not on or next to a hazard."
    ),
    "enemy": _of_attack(lambda attack, case: attack.leader.is_enemy(case.subject)),
    "flying": Condition(lambda case: bool(case.field.effects_on(case.subject, "fly"))),
    "not-asset": Condition(lambda case: case.subject.kind != "asset"),
    "not-ally": Condition(lambda case: not case.holder.is_ally(case.subject), "{subject} is an ally."),
    "counts-as-model": Condition(
        lambda case: case.subject.is_fighter or case.field.readings["monpoc-rampager"] == "buildings"
    ),
    "beside-allied-faction-unit": Condition(
        lambda case: _beside_faction_unit(case, allied=True),
        "no allied unit of {holder}’s Faction is next to {subject}.",
    ),
    "beside-faction-unit": Condition(
        lambda case: _beside_faction_unit(case, allied=False),
        "no unit of {holder}’s Faction is next to {subject}.",
    ),
    # The holder.
    "leader": _of_attack(
        lambda attack, case: case.holder.name == attack.leader.name,
        "before the errata it only touched the leader, and {holder} is not leading.",
    ),
    "not-advanced": Condition(lambda case: not case.holder.has_advanced, "{holder} has advanced."),
    "not-moved": Condition(
        lambda case: not (case.holder.has_advanced or case.holder.piece.placed),
        "{holder} has moved, and before the errata any move spoilt it.",
    ),
    "holder-touches-debris": Condition(
        lambda case: _touches(case.field, case.holder, "hazard", "rubble"),
        "{holder} is not on or next to a debris tile.",
    ),
    "on-a-zone": Condition(
        lambda case: _stands_on(case, "power-zone", "negative-zone"),
        "{holder} is not on a power zone or a negative zone.",
    ),
    "on-a-power-zone": Condition(
        lambda case: _stands_on(case, "power-zone"), "{holder} is not on a power zone."
    ),
    "secures-a-building": Condition(_secures_a_building, "{holder}’s side secures no building."),
    "for-an-advance": Condition(
        lambda case: case.advancing or (case.harm is not None and case.harm.motion == "advance")
    ),
    # The attack.
    "targeted": _of_attack(
        lambda attack, _: attack.target is not None,
        "as a fan copied the card, it needs a hit on a target, and this attack has none.",
    ),
    "a-power-die": _of_spend(power=1),
    "two-action-dice": _of_spend("it needs 2 Action Dice or more.", action=2),
    "two-power-dice": _of_spend("it needs 2 Power Dice or more.", power=2),
    "super-strike": _of_attack(
        lambda attack, _: attack.super_strike, "it needs a super strike on an Action Die."
    ),
    "in-a-brawl-or-blast": _of_attack(lambda attack, _: attack.type in ("brawl", "blast")),
    "by-attack": _of_attack(lambda _, case: case.harm is None or case.harm.by_attack),
    "by-monster": _of_attack(lambda attack, _: attack.leader.kind == "monster"),
    "by-brawl": _of_attack(
        lambda attack, case: attack.type == "brawl" and not (case.harm and case.harm.source),
        "{subject} did not fall to a brawl.",
    ),
    "attacker-has": Condition(_attacker_has, "{leader} is not {named}.", takes="rule"),
    "attacker-lacks": Condition(
        lambda case: case.attack is not None and not _attacker_has(case),
        "{leader} is {named}.",
        takes="rule",
    ),
    # The damage.
    "from-the-hit": of_harm(lambda harm: harm.kind == "hit"),
    "from-super-damage": of_harm(lambda harm: harm.kind == "super-damage"),
    "from-a-building": of_harm(lambda harm: harm.kind == "building"),
    "from-a-trigger": of_harm(lambda harm: harm.kind == "trigger"),
    "from-a-hazard": of_harm(lambda harm: harm.kind == "hazard"),
    "moving": of_harm(lambda harm: harm.motion != "collision"),
    "not-a-collision": of_harm(lambda harm: harm.motion != "collision", "this is a collision."),
    "advancing": of_harm(lambda harm: harm.motion == "advance"),
    "in-an-advance": of_harm(lambda harm: harm.motion == "advance", "this is not an advance."),
    "crossing": of_harm(lambda harm: not harm.stopping, "it stops there."),
    "not-ending-an-advance": of_harm(
        lambda harm: harm.motion != "advance" or not harm.stopping, "it stops there."
    ),
}
"""Two names with one test differ in whether a ruling explains that they failed."""
