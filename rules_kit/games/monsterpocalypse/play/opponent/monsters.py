"""Where the book takes a monster: to its best attack, or else towards the enemy."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from rules_kit.core.board.spaces import cell
from rules_kit.core.moves import Advice

from ...attack.legality import longest_reach
from ...battlefield import Battlefield
from ...explore.arrival import Advances
from ...explore.candidates import Budget, attack_types
from ...geometry import adjacent, aligned, distance, footprint
from ...movement.search import ends, is_fatal
from ...movement.spaces import Mover
from ...pieces import Model
from ...state import SUPPLY
from ...turn.power_up import POWER_UP, PowerUpAsk
from ..moves import advance_to, step_to
from ..situation import Situation
from .attacks import Pick, best_attack, is_knockout, is_worth_attacking

_A_SPACE_NEARER = 0.05
"""In points of damage, as the value of an attack is."""
_SPACES_FOR_A_FIRE = round(1 / _A_SPACE_NEARER)
_A_STEP = 0.06
_MOST_STEPS = 3
_FRAIL = 3
"""The health that one throw into a building can take."""


class Sortie(NamedTuple):
    """An advance, any steps after it, and the attack from there. The first two may go nowhere."""

    value: float
    advance: str
    post: str
    attack: Pick | None


class _Way(NamedTuple):
    """How a monster gets to a post."""

    advance: str
    steps: int
    damage: int


class MonsterPlanner:
    """Weighs a few of the posts that one monster can reach, since weighing an attack takes time."""

    def __init__(self, field: Battlefield, monster: Model, budget: Budget) -> None:
        self.field, self.monster, self.budget = field, monster, budget
        self.enemies = [one for one in field.in_play if one.kind == "monster" and monster.is_enemy(one)]
        self.advances = Advances(field, monster.name)
        self.mover = Mover(field, monster, "advance")

    def _beside_an_enemy(self) -> Iterator[str]:
        for enemy in self.enemies:
            left, top = cell(enemy.spaces[0])
            near = (
                self.field.grid.at(left + east, top + south)
                for east in range(-2, 3)
                for south in range(-2, 3)
            )
            for at in filter(None, near):
                spot = self.mover.spot(at)
                if adjacent(footprint(at, 2), enemy.spaces) and not spot.barred and not spot.no_stop:
                    yield at

    @cached_property
    def _walks(self) -> Mapping[str, int]:
        """Roughly how far each place is from an enemy monster, going round buildings and fires."""
        found: dict[str, int] = {}
        queue = sorted((0, at) for at in self._beside_an_enemy())
        while queue:
            far, at = heappop(queue)
            if at not in found:
                found[at], burning = far, self.mover.spot(at).harmful
                for there, spot, _ in self.mover.exits(at, diagonals=False):
                    heappush(queue, (far + 1 + _SPACES_FOR_A_FIRE * len(burning - spot.harmful), there))
        return found

    def _gap(self, at: str) -> int:
        return min(distance(footprint(at, 2), enemy.spaces) for enemy in self.enemies)

    def _standing(self, at: str, way: _Way) -> float:
        """What it is worth to be there, apart from any attack."""
        far = self._walks[at] if at in self._walks else self._gap(at) + _SPACES_FOR_A_FIRE
        return -_A_SPACE_NEARER * far - way.damage - _A_STEP * way.steps

    def _by_steps(self, post: str, plain: Mapping[str, _Way]) -> _Way | None:
        """The best advance from which a few steps lead to a post, found by stepping back from there."""
        field, most = self.field.put(self.monster.moved(post)), min(_MOST_STEPS, self.budget.action - 1)
        stepper = Mover(field, field[self.monster.name], "step")
        if stepper.spot(post).harmful_at_rest:
            return None
        back = ends(stepper, most).safest
        ways = (
            _Way(at, route.cost, plain[at].damage)
            for at, route in back.items()
            if at in plain and not route.damage
        )
        return min(ways, key=lambda way: (way.damage, way.steps), default=None)

    def _posts(self) -> dict[str, _Way]:
        """Where it is, each post aligned with an enemy monster, and the best place for each other purpose."""
        field, monster, routes = self.field, self.monster, self.advances.routes
        plain = {
            at: _Way(at, 0, way.damage) for at, way in routes.items() if not is_fatal(self.mover, way.damage)
        }
        liked = sorted(plain, key=lambda at: (-self._standing(at, plain[at]), routes[at].cost))
        chosen = [monster.spaces[0], liked[0]]
        prey = [one for one in field.in_play if is_worth_attacking(field, monster, one)]
        for attack in {"brawl", "blast"}.intersection(attack_types(field, monster)):
            reach = longest_reach(field, monster, attack)
            for kind in ("monster", "building", "unit"):
                bases = [one.spaces for one in prey if one.kind == kind]
                near = (
                    at for at in liked if any(distance(footprint(at, 2), base) <= reach for base in bases)
                )
                chosen.append(next(near, liked[0]))
        posts = {at: plain[at] for at in plain if at in chosen}
        for at in self._beside_an_enemy():
            is_aligned = any(aligned(footprint(at, 2), enemy.spaces) for enemy in self.enemies)
            if is_aligned and (way := plain.get(at) or self._by_steps(at, plain)):
                posts[at] = way
        return posts

    def _sortie(self, post: str, way: _Way) -> Sortie:
        field, name = self.advances.after(way.advance), self.monster.name
        if way.steps:
            field = field.put(field[name].moved(post))
        attack = best_attack(field, [name], self.budget._replace(action=self.budget.action - way.steps))
        return Sortie(self._standing(post, way) + (attack.value if attack else 0), way.advance, post, attack)

    def best(self) -> Sortie:
        """Its own place comes first, so it never moves for nothing."""
        sorties = (self._sortie(post, way) for post, way in self._posts().items())
        return max(
            (one for one in sorties if one.attack or one.post == one.advance), key=lambda one: one.value
        )


def monster_budget(now: Situation, side: str) -> Budget:
    """The dice that a side's monsters would have in a Monster Activation, once powered up."""
    pools = now.state.players[side]
    powered = POWER_UP.solve(now.position, PowerUpAsk(side=side, power_pool=pools.power_pool or 0))
    return Budget(SUPPLY - (pools.unit_pool or 0), powered.answer["power_pool"])


def _could_be_finished(now: Situation, monster: Model, at: str) -> bool:
    """Whether an enemy monster's best reply would be a throw or a slam that destroys it there."""
    field, budget = now.field.put(monster.moved(at)), monster_budget(now, now.enemy)
    replies = (
        MonsterPlanner(field, enemy, budget).best().attack for enemy in now.on_map(now.enemy, "monster")
    )
    return any(reply.plan.way.ask.has_landing and is_knockout(reply.plan) for reply in replies if reply)


def chosen_sortie(now: Situation, monster: Model, budget: Budget) -> Sortie:
    """Its best sortie. But a frail monster with no blow to strike waits, if going on would be its end."""
    best, here = MonsterPlanner(now.field, monster, budget).best(), monster.spaces[0]
    if best.post == here or (monster.health or 0) > _FRAIL or (best.attack and best.attack.plan.worth.damage):
        return best
    if _could_be_finished(now, monster, best.post) and not _could_be_finished(now, monster, here):
        return Sortie(0, here, here, None)
    return best


def sortie_advice(now: Situation, monster: Model, sortie: Sortie) -> Advice | None:
    """The first move of a sortie, if it has any before its attack."""
    attack = f"it can {sortie.attack.in_words}" if sortie.attack else ""
    if sortie.advance != monster.at:
        if sortie.post != sortie.advance:
            why = f"From there it can step to {sortie.post}, where {attack}."
        else:
            why = f"From there {attack}." if attack else "No attack is worth making yet, so it closes in."
        return Advice(advance_to(monster, sortie.advance), why)
    if sortie.post != monster.at:
        return Advice(step_to(now, monster, sortie.post), f"From there {attack}, which is worth the dice.")
    return None
