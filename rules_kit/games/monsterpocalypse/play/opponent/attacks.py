"""Which attack the book makes, and with how many dice.

It weighs the figures by which `options` ranks attacks, and then counts what the dice cost. Every value is in
points of damage to an enemy monster. The weights are the book's taste, and no rule.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules_kit.core.dice import percent
from rules_kit.core.moves import Advice
from rules_kit.core.words import listed

from ...attack.declared import DeclaredAttack
from ...attack.hits import best_sweep
from ...battlefield import Battlefield
from ...damage import Damage
from ...explore.candidates import Aim, Budget, attack_types, targets
from ...explore.plans import Plan, priced
from ...explore.ranking import as_option
from ...pieces import Model
from ...state import SUPPLY
from ..moves import attack_move

_ACTION_DIE = {"monster": 0.03, "unit": 0.01}
"""A monster may want its dice for a second turn. Those of the units cross over, rolled or not."""
_A_UNIT = 0.15
"""Besides its Power Die. It is little, since a unit soon spawns again."""
_PRESSING = 2.0
"""Damage counts for more on a monster that has little health left, so that the book finishes it off."""
_A_HELPER = 0.02
"""A unit that joins an attack cannot make its own."""
_KNOCKOUT = 2.0
_LEAST_CHANCE = 0.15
"""A longer shot is dull to watch."""


class Pick(NamedTuple):
    """One attack with its dice, and what the book makes of it."""

    value: float
    aim: Aim
    budget: Budget
    plan: Plan

    @property
    def in_words(self) -> str:
        """Such as "throw Gloom", to follow "it can"."""
        ask = self.plan.way.ask
        return f"{ask.noun} {ask.target or ''}".strip()


def _stock(power_dice: float) -> float:
    """What a Power Pool is worth. Its first dice count for most, and any beyond the limit are lost."""
    held = min(power_dice, SUPPLY)
    return 0.25 * held - 0.01 * held * held


def _value(plan: Plan, budget: Budget) -> float:
    leader, target = plan.way.leader, plan.way.target
    damage, earned, chance = map(float, plan.worth)
    value = damage + _stock(budget.power - plan.dice.power + earned) - _stock(budget.power)
    if target and target.kind == "unit":
        value += _A_UNIT * chance
    if target and target.kind == "monster" and target.health:
        value += _PRESSING * damage / target.health
    if is_knockout(plan):
        value += _KNOCKOUT * chance
    value -= _A_UNIT * plan.losses * chance + _A_HELPER * len(plan.way.ask.attacker[1:])
    return value - _ACTION_DIE[leader.kind] * plan.dice.action


def is_knockout(plan: Plan) -> bool:
    target = plan.way.target
    return bool(target and target.health and plan.worth.damage >= target.health * plan.worth.chance)


def is_worth_attacking(field: Battlefield, model: Model, target: Model) -> bool:
    """It spares the buildings that its units gather at. Its units spare any that pays the enemy nothing."""
    if target.is_fighter:
        return model.is_enemy(target)
    if target.kind != "building":
        return False
    if model.kind == "unit":
        return field.secured_by(target) not in (None, model.side)
    return sum(one.kind == "unit" and one.is_ally(model) for one in field.beside(target)) < 2


def _hurts_itself(way: DeclaredAttack) -> bool:
    """Whether it is a rampage that would end in a fire."""
    due = best_sweep(way).due if way.ask.type == "rampage" else ()
    return any(isinstance(one, Damage) and one.points and one.harm.victim == way.leader.name for one in due)


def _aims(field: Battlefield, model: Model) -> Iterator[Aim]:
    for kind in attack_types(field, model):
        for target in targets(field, model, kind):
            if target is None or is_worth_attacking(field, model, field[target]):
                yield Aim(field, model.name, kind, target)
                if model.kind == "unit":
                    yield Aim(field, model.name, kind, target, combined=True)


def _picks(aim: Aim, budget: Budget) -> Iterator[Pick]:
    for price in priced(way for way in aim.ways(budget) if not _hurts_itself(way)):
        for spend in price.spends:
            plan = price.plan((spend,))
            if plan.worth.chance >= _LEAST_CHANCE:
                yield Pick(_value(plan, budget), aim, budget, plan)


def best_attack(field: Battlefield, names: Iterable[str], budget: Budget) -> Pick | None:
    """The best attack that any of these models can lead from where it stands, if one is worth its dice."""
    aims = (aim for name in names for aim in _aims(field, field[name])) if budget.action else ()
    picks = (pick for aim in aims for pick in _picks(aim, budget) if pick.value > 0)
    return max(picks, key=lambda pick: pick.value, default=None)


def _why(pick: Pick) -> str:
    worth, target = pick.plan.worth, pick.plan.way.target
    opening = f"It hits {percent(worth.chance)} of the time"
    if target and is_knockout(pick.plan):
        return f"{opening}, and a hit destroys {target.name}."
    gains = [f"{float(worth.damage):.1f} damage"] if worth.damage else []
    if worth.earned:
        gains.append(f"{float(worth.earned):.1f} Power Dice")
    average = f", for {listed(gains)} on average" if gains else ""
    return f"{opening}{average}, and no other attack does more for its dice."


def attack_advice(pick: Pick) -> Advice:
    ask = as_option(pick.aim, pick.budget, pick.plan).move.ask
    return Advice(attack_move(ask), _why(pick))
