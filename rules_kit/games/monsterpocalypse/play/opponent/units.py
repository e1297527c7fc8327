"""Where the book spawns its units and takes them: onto zones, round buildings, and into range."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_kit.core.moves import Advice

from ...attack.legality import longest_reach
from ...battlefield import Battlefield
from ...explore.arrival import Advances
from ...explore.candidates import attack_types
from ...geometry import adjacent, distance
from ...movement.spaces import Mover
from ...pieces import Model
from ..moves import advance_to, rule_on, spawns
from ..situation import Situation

_JOINING = (0.1, 0.4, 1.3)
"""What the first, second and third unit at a building add. These values are in Power Dice a turn."""
_A_ZONE = {"power-zone": 1.0, "negative-zone": 0.6}
_SPOILING = 0.9
_A_SHOT = {"unit": 0.45, "monster": 0.35}
_A_SPACE_NEARER = 0.06
_WORTH_A_MOVE = 0.1
_HABIT = 0.25
"""The share by which a unit overrates what it is doing already, so that it does not fidget."""


class _Reason(NamedTuple):
    value: float
    why: str


_MOVING_UP = _Reason(0.2, "It moves up towards the fighting.")
"""It is given in place of any slighter reason."""


class _Outlook:
    """What one unit would add in each space, to what its side does without it."""

    def __init__(self, field: Battlefield, unit: Model) -> None:
        self.unit, self.field = unit, field.without(unit.name)
        others = self.field.in_play
        self.enemies = [one for one in others if unit.is_enemy(one)]
        self.zones = [one for one in others if one.kind in _A_ZONE and len(self.field.under(one.spaces)) == 1]
        self.buildings = [(one, self._at(one)) for one in others if one.kind == "building"]
        self.goals = [*self.enemies, *(one for one in self.zones if one.kind == "power-zone")]
        kinds = attack_types(field, unit)
        self.reach = max((longest_reach(field, unit, kind) for kind in kinds), default=0)

    def _at(self, building: Model) -> _Reason | None:
        near = [one for one in self.field.beside(building) if one.is_fighter]
        if any(self.unit.is_enemy(one) for one in near):
            spoils = _Reason(_SPOILING, f"An enemy adjacent stops them securing {building.name}.")
            return spoils if self.field.secured_by(building) else None
        allies = sum(one.kind == "unit" for one in near)
        if allies >= len(_JOINING):
            return None
        if allies + 1 == len(_JOINING):
            return _Reason(_JOINING[allies], f"That secures {building.name}, which pays a Power Die.")
        return _Reason(_JOINING[allies], f"It is a start on {building.name}, which three units can secure.")

    def _reasons(self, at: str) -> Iterator[_Reason]:
        for zone in self.field.under([at]):
            if zone.kind == "power-zone":
                yield _Reason(_A_ZONE[zone.kind], "A power zone pays a Power Die each time you power up.")
            elif zone.kind == "negative-zone":
                yield _Reason(_A_ZONE[zone.kind], "A negative zone costs them a Power Die when you power up.")
        yield from (reason for one, reason in self.buildings if reason and adjacent([at], one.spaces))
        in_range = [one for one in self.enemies if distance([at], one.spaces) <= self.reach]
        if target := max(in_range, key=lambda one: _A_SHOT[one.kind], default=None):
            yield _Reason(_A_SHOT[target.kind], f"From there it has {target.name} in range.")

    def of(self, at: str) -> _Reason:
        """The value of a space, with the chief reason for it."""
        reasons = list(self._reasons(at))
        far = min((distance([at], goal.spaces) for goal in self.goals), default=0)
        chief = max([_MOVING_UP, *reasons])
        value = sum(one.value for one in reasons) * (1 + _HABIT if at == self.unit.at else 1)
        return _Reason(value - _A_SPACE_NEARER * far, chief.why)


def advance_advice(now: Situation, unit: Model) -> Advice | None:
    """The best space that it can reach unhurt, if that is clearly better than its own."""
    outlook, routes = _Outlook(now.field, unit), Advances(now.field, unit.name).routes
    spaces = {at: outlook.of(at) for at, route in routes.items() if not route.damage}
    best, here = max(spaces, key=lambda at: spaces[at].value), outlook.of(unit.spaces[0])
    if spaces[best].value < here.value + _WORTH_A_MOVE:
        return None
    return Advice(advance_to(unit, best), spaces[best].why)


def _dice_for_attacks(now: Situation) -> int:
    """Two for each unit that has an enemy in range already, up to half of the pool."""
    enemies = [*now.on_map(now.enemy, "unit"), *now.on_map(now.enemy, "monster")]
    wanted = 0
    for unit in now.on_map(now.side, "unit"):
        reach = _Outlook(now.field, unit).reach
        wanted += 2 if any(distance(unit.spaces, one.spaces) <= reach for one in enemies) else 0
    return min(wanted, now.turn.active_pool // 2)


def spawn_advice(now: Situation) -> Advice | None:
    """A unit that can fight, before one that cannot, on the best point that does it no harm."""
    reserves = [now.field[name] for name in now.ready["spawn"]]
    spare = now.turn.active_pool - _dice_for_attacks(now) if reserves else 0
    for unit in sorted(reserves, key=lambda unit: not (unit.stats("brawl") or unit.stats("blast"))):
        placer, outlook = Mover(now.field, unit, "place"), _Outlook(now.field, unit)
        points = {move.ask["spawn"]["to"]: move for move in spawns(now, unit)}
        for at in sorted(points, key=lambda at: (bool(placer.spot(at).barred), -outlook.of(at).value)):
            if not placer.spot(at).harmful_at_rest and rule_on(now, points[at]).answer["dice"] <= spare:
                return Advice(points[at], "A new unit can advance at once, and its dice go to your monster.")
    return None
