"""Chooses the dice, and the landing place or team, that make one attack worth the most."""

from collections.abc import Container, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ..attack.declared import DeclaredAttack
from ..attack.legality import legal_spends
from ..attack.modifiers import build_defense, build_dice
from ..attack.odds import DicePool, Roll
from ..attack.rerolls import free_rerolls
from ..conditions import CONDITIONS
from .candidates import redeclared
from .worth import Outcomes, Worth, only_harm, outcomes, worth

Spend = tuple[int, int]
"""Action Dice and Power Dice."""


class Plan(NamedTuple):
    """One legal way to attack, with its dice."""

    way: DeclaredAttack
    dice: DicePool
    worth: Worth
    losses: int
    """The attacker's own models that its best roll would cost."""


def merit(plan: Plan) -> tuple[Worth, int, int, int]:
    """Of two plans of equal worth, the better spends fewer dice, then fewer Power Dice, then fewer allies."""
    return plan.worth, -plan.dice.action - plan.dice.power, -plan.dice.power, -plan.losses


def roll_of(attack: DeclaredAttack) -> Roll:
    """Its dice, the DEF that they must reach, and the reroll that costs nothing."""
    defense = build_defense(attack, attack.target)[0] if attack.target else None
    return Roll(build_dice(attack)[0], defense, free_rerolls(attack))


def best_chance(way: DeclaredAttack) -> Fraction:
    """Its chance to hit with the most dice."""
    action, power = legal_spends(way)
    return roll_of(redeclared(way, action=action[-1], power=power[-1])).chance


def _spends_asked_for(attack: DeclaredAttack) -> frozenset[Spend]:
    """The least spends that the special rules of the attackers and their target ask for."""
    field, ask = attack.field, attack.ask
    models = [*attack.attackers, *([attack.target] if attack.target else [])]
    rules = (
        held.special
        for model in models
        for held in field.rules_on(model, ask.type, attacking=model.name in ask.attacker)
    )
    lists = (when for special in rules for when in (special.when, *(effect.when for effect in special.do)))
    names = (name for when in lists for name in when)
    return frozenset(spend for name in names if name in CONDITIONS and (spend := CONDITIONS[name].spend))


@lru_cache(maxsize=1024)
def _alike(action: range, power: range, asked_for: frozenset[Spend]) -> list[tuple[Spend, ...]]:
    """These spends, in groups that no special rule tells apart."""
    groups: dict[frozenset[Spend], list[Spend]] = {}
    for spend in product(action, power):
        met = frozenset(least for least in asked_for if spend[0] >= least[0] and spend[1] >= least[1])
        groups.setdefault(met, []).append(spend)
    return [tuple(group) for group in groups.values()]


@lru_cache(maxsize=4096)
def _best_dice(roll: Roll, possible: Outcomes, spends: tuple[Spend, ...]) -> tuple[DicePool, Worth]:
    by_price = sorted(spends, key=lambda spend: (sum(spend), spend[1]))
    pools = (DicePool(action, roll.dice.boost, power) for action, power in by_price)
    return max(((dice, worth(roll._replace(dice=dice), possible)) for dice in pools), key=lambda one: one[1])


class Priced(NamedTuple):
    """One way to attack, and some spends with which each roll has the same outcome."""

    way: DeclaredAttack
    roll: Roll
    possible: Outcomes
    spends: tuple[Spend, ...]

    def plan(self, spends: tuple[Spend, ...]) -> Plan:
        """The best of these spends."""
        return Plan(self.way, *_best_dice(self.roll, self.possible, spends), self.possible.plain[0].losses)

    def most_harmful(self) -> tuple[Fraction, Plan]:
        """The greatest average harm to the model that is watched, and the best plan that does it."""
        harm = only_harm(self.possible)
        dice, most = _best_dice(self.roll, harm, self.spends)
        spends: tuple[Spend, ...] = ((dice.action, dice.power),)
        if most.damage and spends[0] != max(self.spends):  # More dice may do as much harm, and rank higher.
            spends = tuple(one for one in self.spends if _best_dice(self.roll, harm, (one,))[1] == most)
        return most.damage, self.plan(spends)


def priced(ways: Iterable[DeclaredAttack], watched: str = "") -> Iterator[Priced]:
    """Every legal spend of each way, with its outcomes. They note the harm to a model that is `watched`."""
    for way in ways:
        for spends in _alike(*legal_spends(way), _spends_asked_for(way)):
            action, power = spends[0]
            same = (action, power) == (way.ask.action, way.ask.power)
            attack = way if same else redeclared(way, action=action, power=power)
            roll = roll_of(attack)
            yield Priced(way, roll, outcomes(attack, roll, watched), spends)


def best_plan(prices: Iterable[Priced], allowed: Container[Spend] | None = None) -> Plan | None:
    """The plan of most merit, among those with an allowed spend."""
    plans = []
    for one in prices:
        spends = one.spends if allowed is None else tuple(spend for spend in one.spends if spend in allowed)
        if spends:
            plans.append(one.plan(spends))
    return max(plans, key=merit, default=None)
