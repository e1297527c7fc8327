"""The one path by which damage reaches a model.

Attacks, collisions, hazards, the marks on landing places and the route search all ask `assess` how much of a
harm lands. Only `Resolution.hurt` then takes it off a model's health.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules_kit.core.ruling import Step

from .battlefield import Battlefield, HeldEffect
from .conditions import AttackFacts, Harm, failure_of
from .pieces import Model


@dataclass(frozen=True)
class Damage:
    """A harm once the victim's special rules have had their say."""

    harm: Harm
    points: int
    """What lands."""
    aimed: int
    """What the victim was not immune to. It counts as `earlier` for the rest of the attack or move."""
    steps: tuple[Step, ...] = ()
    """The rules that stopped it, lessened it, or nearly did."""


def _shielding(held: HeldEffect, harm: Harm, usual: str, spared: int) -> Step:
    text = (held.effect.says or usual).format(
        rule=held.special.name, victim=harm.victim, cause=harm.cause, amount=spared
    )
    return Step(held.rule, text)


def assess(field: Battlefield, victim: Model, harm: Harm, attack: AttackFacts | None = None) -> Damage:
    """How much of a harm lands. The victim's immunities are heard first, and then rules that lessen it."""
    if harm.kind == "destruction":
        return Damage(harm, harm.points, 0)

    def effects(name: str) -> list[HeldEffect]:
        attacking = attack is not None and attack.leader.name == victim.name
        return field.effects_on(victim, name, attack.type if attack else "", attacking=attacking)

    steps = []
    # The broadest immunity goes first, so that a flyer is not told about its High Mobility.
    for held in sorted(effects("immune"), key=lambda held: len(held.effect.when)):
        if failure := failure_of(field, held, victim, victim, attack, harm):
            if failure.reason:
                steps.append(Step(held.rule, f"{held.special.name} is no help, because {failure.reason}"))
        elif harm.hazard and (grip := field.grappler(victim, harm.hazard)):
            text = f"{grip.carrier.name}'s {grip.special.name} takes its immunity to {harm.cause}."
            steps = [Step(grip.special.rule, text)]
            break
        else:
            safe = _shielding(held, harm, "{rule} keeps {victim} safe from {cause}.", harm.points)
            return Damage(harm, 0, 0, (safe,))
    points = harm.points
    for held in effects("lessen"):
        if points and not failure_of(field, held, victim, victim, attack, harm):
            spared = min(points, held.effect.amount)
            points -= spared
            steps.append(
                _shielding(held, harm, "{rule} spares {victim} {amount} damage from {cause}.", spared)
            )
    return Damage(harm, points, harm.points, tuple(steps))


def immunity(field: Battlefield, victim: Model, attack: AttackFacts) -> tuple[Step, ...]:
    """Why a hit with this attack would not affect a model at all (rulebook, p. 30). Empty if it would."""
    hit = Harm(victim.name, "hit", "monpoc.base.damage", "", f"the {attack.type.replace('-', ' ')}")
    damage = assess(field, victim, hit, attack)
    return () if damage.aimed else damage.steps


class Tally:
    """Assesses the harms of one attack in order, and remembers what has been aimed at each victim."""

    def __init__(self) -> None:
        self._aimed: Counter[str] = Counter()

    def assess(self, field: Battlefield, harm: Harm, attack: AttackFacts | None) -> Damage:
        counted = replace(harm, earlier=self._aimed[harm.victim])
        damage = assess(field, field[harm.victim], counted, attack)
        self._aimed[harm.victim] += damage.aimed
        return damage


def total_damage(field: Battlefield, victim: Model, harms: Iterable[Harm], attack: AttackFacts) -> int:
    """What one model would take from these harms, if they were all that an attack did."""
    tally = Tally()
    return sum(tally.assess(field, harm, attack).points for harm in harms if harm.victim == victim.name)
