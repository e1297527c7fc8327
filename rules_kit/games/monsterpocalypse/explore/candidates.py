"""The legal ways to make each attack: its targets, landing places, directions and teams.

The search only proposes. The attack's own `checks` pass or refuse each proposal.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

from ..attack.ask import AttackAsk, AttackType
from ..attack.collisions import flight, landings
from ..attack.declared import DeclaredAttack, combo_of
from ..attack.effects import COMPASS
from ..attack.legality import (
    attacks_left,
    can_target,
    checks,
    lacks_attack,
    legal_spends,
    longest_reach,
    suits,
)
from ..attack.modifiers import build_dice
from ..battlefield import Battlefield, HeldRule, stat_of, within
from ..geometry import aligned, footprint
from ..pieces import MissingFigureError, Model
from ..state import SUPPLY, PlayerState

_BLANK = AttackAsk.model_construct(attacker=(), type="brawl", action=1, every_step=False)


class Budget(NamedTuple):
    """The dice that an attack may spend."""

    action: int
    power: int


def budget_of(
    field: Battlefield, model: Model, action: int | None = None, power: int | None = None
) -> Budget:
    """These pools, or else those that the state gives a model. One that nothing counts is full."""
    held = field.state.players.get(model.side, PlayerState())
    if action is None and held.unit_pool is not None:
        action = held.unit_pool if model.kind == "unit" else SUPPLY - held.unit_pool
    if power is None:
        power = held.power_pool
    return Budget(SUPPLY if action is None else action, SUPPLY if power is None else power)


@contextmanager
def noting(lacking: list[str]) -> Iterator[None]:
    """Give up on what needs a figure that is not given, and add that figure to the list."""
    try:
        yield
    except MissingFigureError as lack:
        lacking.append(lack.figure)


def _has_combo(field: Battlefield, model: Model) -> bool:
    return model.piece.combo_earned and combo_of(field, model) is not None


def attack_types(field: Battlefield, model: Model) -> list[AttackType]:
    """The types of attack that a model has, and may still make this turn."""
    if not model.at or not model.is_fighter:
        return []
    stats = {*attacks_left(field, model), *(["power"] if _has_combo(field, model) else [])}
    if model.kind != "monster":
        stats.discard("power")
    able = {stat for stat in stats if not lacks_attack(model, stat)}
    return [kind for kind in get_args(AttackType) if stat_of(kind) in able]


def targets(field: Battlefield, model: Model, kind: AttackType) -> Sequence[str | None]:
    """What is near enough to be worth aiming at. None stands for the target of an attack that takes none."""
    if not _BLANK.model_copy(update={"type": kind}).has_target:
        return [None]
    reach = longest_reach(field, model, kind)
    fitting = (one for one in field.in_play if can_target(model, one) and suits(kind, one))
    return [one.name for one in fitting if within(reach, model, one)]


def redeclared(attack: DeclaredAttack, **keys: Any) -> DeclaredAttack:
    """The same attack with other keys in its ask."""
    return DeclaredAttack(attack.field, attack.ask.model_copy(update=keys), False)


def _legal(attack: DeclaredAttack, **keys: Any) -> DeclaredAttack | None:
    """The attack with these keys and its cheapest dice, if that is legal."""
    action, power = legal_spends(changed := redeclared(attack, **keys))
    if not action or not power:
        return None
    cheapest = redeclared(changed, action=action[0], power=power[0])
    return cheapest if all(check.passed for check in checks(cheapest)) else None


def landed_on(field: Battlefield, target: Model, to: str) -> tuple[Model, ...]:
    """What a monster would come down on."""
    under = field.under(footprint(to, 2))
    return tuple(one for one in under if one.name != target.name and not one.is_objective)


def splashes(rules: Iterable[HeldRule], victim: Model | None = None) -> bool:
    """Whether any of these rules acts on models for being next to something, and could on this victim."""
    effects = (effect for special, _ in rules for effect in special.do if effect.select == "adjacent")
    return any(victim is None or victim.kind == "unit" or "unit" not in effect.among for effect in effects)


def _unlike(attack: DeclaredAttack, target: Model, places: list[str]) -> list[str]:
    """The nearest landing place on each set of things. A farther one on the same things does no more."""
    if splashes(attack.field.rules_on(target, attack.ask.type)):
        return places
    nearest: dict[frozenset[str], str] = {}
    for to in places:
        nearest.setdefault(frozenset(one.name for one in landed_on(attack.field, target, to)), to)
    return list(nearest.values())


Sieve = Callable[[DeclaredAttack, Model, list[str]], list[str]]
"""Picks the landing places that are worth trying for a target, from those given nearest first."""


class _Team(NamedTuple):
    names: tuple[str, ...]
    most_action: int
    boost: int


def _dice_of(attack: DeclaredAttack) -> tuple[int, int]:
    """The most Action Dice that it may roll, and its Boost Dice."""
    return legal_spends(attack)[0][-1], build_dice(attack)[0].boost


def _teams(alone: DeclaredAttack, target: Model) -> Iterator[tuple[str, ...]]:
    """Each team that the attacker could lead, unless another of its size has as many dice of both kinds."""
    field, leader, ask = alone.field, alone.leader, alone.ask
    teams = [_Team(ask.attacker, *_dice_of(alone))]
    for ally in field.in_play:
        if not ally.is_ally(leader) or ally.kind != "unit" or ally.name == leader.name:
            continue
        if ask.type not in attack_types(field, ally) or not _has_figures(ally, ask.stat):
            continue
        if not within(longest_reach(field, ally, ask.type), ally, target):
            continue
        if pair := _legal(alone, attacker=(leader.name, ally.name)):
            action, boost = (both - one for both, one in zip(_dice_of(pair), teams[0][1:], strict=True))
            teams += [
                _Team((*names, ally.name), min(most + action, ask.action_pool), boosts + boost)
                for names, most, boosts in teams
            ]
            teams = _unbeaten(teams)
    return (team.names for team in teams[1:])


def _has_figures(model: Model, stat: str) -> bool:
    stats = model.stats(stat)
    return stats is not None and None not in dict(stats).values()


def _unbeaten(teams: list[_Team]) -> list[_Team]:
    kept: list[_Team] = []
    for team in sorted(teams, key=lambda team: (len(team.names), -team.boost, -team.most_action)):
        if not kept or len(kept[-1].names) < len(team.names) or kept[-1].most_action < team.most_action:
            kept.append(team)
    return kept


@dataclass(frozen=True)
class Aim:
    """One model's attack of one type on one target, before its dice and other details are chosen."""

    field: Battlefield
    leader: str
    type: AttackType
    target: str | None
    combined: bool = False

    def ways(self, budget: Budget, sieve: Sieve | None = None) -> list[DeclaredAttack]:
        """Each legal way to make it that could be the best, declared with its cheapest dice."""
        leader = self.field[self.leader]
        keys = {"attacker": (self.leader,), "type": self.type, "target": self.target}
        pools = {"action_pool": budget.action, "power_pool": budget.power}
        combo = {"combo_strike": stat_of(self.type) == "power" and _has_combo(self.field, leader)}
        attack = DeclaredAttack(self.field, _BLANK.model_copy(update=keys | pools | combo), False)
        ways = (_legal(attack, **details) for details in self._details(attack, budget, sieve))
        return [way for way in ways if way]

    def _details(self, attack: DeclaredAttack, budget: Budget, sieve: Sieve | None) -> list[dict[str, Any]]:
        target = attack.target
        if target is None:
            return [{"direction": way} for way in COMPASS] if self.type == "rampage" else [{}]
        if self.combined:
            alone = _legal(attack)
            return [{"attacker": team} for team in _teams(alone, target)] if alone else []
        if not attack.ask.has_landing:
            return [{}]
        if target.kind != "monster" or not aligned(attack.leader.spaces, target.spaces):
            return []
        places = sorted(landings(attack, target, budget.power), key=lambda to: flight(target, to))
        places = _unlike(attack, target, places)
        return [{"to": to} for to in (sieve(attack, target, places) if sieve else places)]
