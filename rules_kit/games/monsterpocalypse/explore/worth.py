"""What one declared attack is worth: its outcome for each roll, as the engine resolves it, averaged."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules_kit.core import limits
from rules_kit.core.dice import Odds

from ..attack.declared import DeclaredAttack
from ..attack.odds import Roll, ways_to_roll
from ..attack.resolve import resolve
from ..attack.solve import minds_super_strikes
from ..attack.state import AttackRun


class Outcome(NamedTuple):
    """What a roll does, from `strikes` up to the next better outcome."""

    strikes: int
    damage: int
    """To enemy monsters."""
    earned: int
    """The attacker's Power Dice."""
    hits: bool
    losses: int = 0
    """The attacker's own models that leave the map."""
    harm: int = 0
    """The damage to a monster that is watched, or 1 if a unit that is watched leaves the map."""


class Outcomes(NamedTuple):
    """The outcomes of an attack, the highest roll first. A roll below them all does nothing."""

    plain: tuple[Outcome, ...]
    with_super_strike: tuple[Outcome, ...]


class Worth(NamedTuple):
    """The figures by which attacks are ranked, in that order."""

    damage: Fraction
    earned: Fraction
    chance: Fraction


def _outcome(attack: DeclaredAttack, roll: Roll, strikes: int, watched: str) -> Outcome:
    run, leader = AttackRun(attack, [strikes], preview=True), attack.leader
    resolve(run, attack, roll)
    first, damage, gone = run.attacks[0], run.damage, (*run.destroyed, *run.returned)
    return Outcome(
        max(first.reached, default=0),
        sum(points for name, points in damage.items() if leader.is_enemy(run.field[name])),
        run.own_pools.earned,
        bool(first.reached),
        sum(leader.is_ally(run.field[name]) for name in gone),
        damage.get(watched, 1 if watched in gone else 0),
    )


def _from_the_top(attack: DeclaredAttack, roll: Roll, watched: str) -> tuple[Outcome, ...]:
    """Resolve the attack once for each run of rolls that reach the same DEFs. A miss does nothing."""
    found = [_outcome(attack, roll, limits.FIGURE + limits.DICE, watched)]
    while found[-1].strikes > (roll.defense or 0):
        found.append(_outcome(attack, roll, found[-1].strikes - 1, watched))
    return tuple(found)


def outcomes(attack: DeclaredAttack, roll: Roll, watched: str) -> Outcomes:
    """What each roll of a legal attack does, if no player makes an optional choice."""
    plain = _from_the_top(attack, roll, watched)
    if not minds_super_strikes(attack):
        return Outcomes(plain, plain)
    lucky = replace(attack, ask=attack.ask.model_copy(update={"super_strike": True}), super_strike=True)
    return Outcomes(plain, _from_the_top(lucky, roll, watched))


def only_harm(possible: Outcomes) -> Outcomes:
    """The same outcomes, with harm to the model that is watched in place of damage, and nothing else."""
    return Outcomes(*(tuple(Outcome(one.strikes, one.harm, 0, False) for one in each) for each in possible))


@lru_cache(maxsize=4096)
def _odds(roll: Roll) -> Odds:
    return roll.odds


@lru_cache(maxsize=16384)
def worth(roll: Roll, possible: Outcomes) -> Worth:
    """The exact average of these outcomes."""
    tables: Iterable[tuple[Sequence[int], tuple[Outcome, ...]]]
    if possible.plain == possible.with_super_strike:
        tables = [(_odds(roll if roll.rerolls.exist else Roll(roll.dice, None)).ways, possible.plain)]
    else:
        tables = zip(zip(*ways_to_roll(roll), strict=True), possible, strict=True)
    damage = earned = hits = rolls = 0
    for ways, ladder in tables:
        rolls += sum(ways)
        ceiling = len(ways)
        for outcome in ladder:
            times = sum(ways[outcome.strikes : ceiling])
            damage += times * outcome.damage
            earned += times * outcome.earned
            hits += times if outcome.hits else 0
            ceiling = outcome.strikes
    return Worth(Fraction(damage, rolls), Fraction(earned, rolls), Fraction(hits, rolls))
