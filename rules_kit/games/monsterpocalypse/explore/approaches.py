"""Which of an enemy's attacks could harm a model, and from which places they are worth trying.

An enemy has dozens of places to attack from, and most of them make no difference. Only the nearest is tried
of those that no special rule could tell apart.
"""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cached_property

from ..attack.ask import AttackType
from ..attack.collisions import landing_damage
from ..attack.declared import DeclaredAttack
from ..attack.legality import can_target, longest_reach, suits
from ..battlefield import Battlefield
from ..geometry import adjacent, aligned, distance, footprint
from ..movement.explain import speed
from ..pieces import Model
from .arrival import Advances
from .candidates import Aim, attack_types, noting, splashes

_ALIGNED = ("body-slam", "ram", "throw")


def exposed(field: Battlefield, victim: Model) -> list[Model]:
    """A model, and each other one whose own rules could pass an attack on to it."""
    found = [victim]
    for model in found:
        near = (one for one in field.beside(model) if one not in found)
        found += [one for one in near if splashes(field.rules_on(one), model)]
    return found


def harmful_landings(
    chain: list[Model], attack: DeclaredAttack, target: Model, places: list[str]
) -> list[str]:
    """The landing places that could be the worst for the first of these `exposed` models."""
    if target.name == chain[0].name:
        damage = {to: landing_damage(attack, target, to) for to in places}
        return [to for to in places if damage[to] == max(damage.values())]
    reach = 1 if splashes(attack.field.rules_on(target, attack.ask.type)) else 0
    return [to for to in places if any(distance(footprint(to, 2), one.spaces) <= reach for one in chain)]


def _marks(field: Battlefield, enemy: Model, kind: AttackType, chain: list[Model]) -> list[Model]:
    """What an attack of this type must reach, if it is to harm the first of the models that are `exposed`."""
    marks, rules = list(chain), field.rules_on(enemy, kind, attacking=True)
    for model in chain:
        if kind == "ram" or splashes(rules, model):
            marks += field.beside(model)
    if kind in ("body-slam", "throw") and chain[0].kind == "unit":
        marks += [one for one in field.in_play if one.kind == "monster"]
    unique = {one.name: one for one in marks}.values()
    return [one for one in unique if can_target(enemy, one) and suits(kind, one)]


class Approaches:
    """One enemy's ways to come at a model. Each figure that it lacks is added to `lacking`."""

    def __init__(self, field: Battlefield, enemy: Model, lacking: list[str]) -> None:
        self.field, self.enemy, self.lacking = field, enemy, lacking
        self._fields = {enemy.spaces[0]: field}
        self.searched = 1
        """How many of its places have been looked at."""
        self._spd = 0
        with noting(lacking):
            self._spd = speed(field, enemy)[0]

    @cached_property
    def _advances(self) -> Advances:
        advances = Advances(self.field, self.enemy.name)
        self.searched = len(advances.routes)
        return advances

    def _forms(self) -> list[Model]:
        """A hazard on the way may send it hyper."""
        may_turn = self.enemy.piece.hyper_at and any(one.is_tile for one in self.field.in_play)
        return [self.enemy, replace(self.enemy, health=1)] if may_turn else [self.enemy]

    def _setting(self, place: str, mark: Model) -> Hashable:
        """All that special rules can tell about an attack from this place."""
        field, enemy = self.field, self.enemy.moved(place)
        near = field.beside(enemy)
        buildings = [one.name for one in near if one.kind == "building"]
        return (
            self._advances.mishaps(place),
            adjacent(enemy.spaces, mark.spaces),
            frozenset(
                one.kind for one in (*field.under(enemy.spaces), *near) if one.is_tile or one.is_objective
            ),
            tuple(
                field.reaches(special, enemy, mark)
                if carrier.name == enemy.name
                else field.reaches(special, carrier, enemy) or carrier.name in buildings
                for special, carrier in field.auras
            ),
        )

    def _places(self, kind: AttackType, mark: Model, reach: int) -> list[str]:
        """Its own place, and the others from which it may be near enough."""
        enemy, home = self.enemy, self.enemy.spaces[0]
        far = distance(enemy.spaces, mark.spaces)
        if kind == "rampage":
            return [home] if far <= self._spd + reach + 1 else []
        stays = [home] if far <= reach else []
        # The one diagonal of an advance can bring it a space nearer than its SPD.
        if not self._spd or far > self._spd + reach + 1:
            return stays
        bases = {place: footprint(place, enemy.size) for place in self._advances.routes if place != home}
        if kind in _ALIGNED:
            return stays + [place for place, base in bases.items() if aligned(base, mark.spaces)]
        gaps = {place: distance(base, mark.spaces) for place, base in bases.items()}
        unlike: dict[Hashable, str] = {}
        for place in sorted((place for place in gaps if gaps[place] <= reach), key=gaps.__getitem__):
            unlike.setdefault(self._setting(place, mark), place)
        return stays + list(unlike.values())

    def _tries(self, chain: list[Model]) -> Iterator[tuple[str, AttackType, str | None]]:
        field = self.field
        # By moving, a unit may come to secure a building that adds to its range.
        spare = sum(effect.amount for special, _ in field.auras for effect in special.effects("range"))
        for form in self._forms():
            for kind in attack_types(field, form):
                with noting(self.lacking):
                    for mark in _marks(field, form, kind, chain):
                        target = None if kind in ("rampage", "stomp") else mark.name
                        places = self._places(kind, mark, longest_reach(field, form, kind) + spare)
                        yield from ((place, kind, target) for place in places)

    def aims(self, chain: list[Model]) -> Iterator[Aim]:
        """Each attack that could harm the first of these `exposed` models, once the enemy has advanced."""
        name = self.enemy.name
        for place, kind, target in dict.fromkeys(self._tries(chain)):
            if place not in self._fields:
                self._fields[place] = self._advances.after(place)
            there = self._fields[place]
            if kind in attack_types(there, there[name]):
                yield Aim(there, name, kind, target)
