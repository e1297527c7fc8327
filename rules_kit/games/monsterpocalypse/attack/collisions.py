"""Where a monster can be thrown or slammed, and each point of damage when it arrives."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from rules_kit.core.board.spaces import cell
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..battlefield import Battlefield, HeldEffect
from ..conditions import Harm, at_work
from ..damage import total_damage
from ..effects import HAZARD
from ..geometry import aligned, distance, fits, footprint, overlaps
from ..pieces import Model
from ..state import SUPPLY
from .declared import DeclaredAttack

COLLISION = "monpoc.base.collision"


@dataclass(frozen=True)
class Kindling:
    """Rubble that catches fire when a monster has been moved onto it."""

    held: HeldEffect
    monster: str
    tile: str


def kindling(field: Battlefield, monster: Model, tile: Model) -> Iterator[Harm | Kindling | Step]:
    """What happens when a monster that sets rubble alight comes onto a tile, or onto a building."""
    held = next(iter(at_work(field, monster, "kindle")), None)
    if held is None or overlaps(monster.spaces, tile.spaces):
        return
    if tile.kind == "rubble":
        yield Kindling(held, monster.name, tile.name)
        text = f"{monster.name} takes 1 for colliding with the new hazard."
        yield Harm(monster.name, "hazard", HAZARD, text, tile.name, hazard=tile)
    elif tile.kind == "building" and at_work(field, tile, "leaves-rubble"):
        text = f"The rubble of {tile.name} comes only at step 10, too late for {held.special.name}."
        yield Step(held.rule, text)


def destruction(model: Model, rule: str, text: str) -> Harm:
    """What destroys a unit, asset or building outright."""
    return Harm(model.name, "destruction", rule, text, "the attack")


def hit_harms(attack: DeclaredAttack, target: Model) -> Iterator[Harm | Step]:
    """The point for the hit, and the one for super damage."""
    name = target.name
    if target.kind != "monster":
        rule = "monpoc.errata.asset-damage" if target.kind == "asset" else "monpoc.base.damage"
        yield Harm(name, "hit", rule, f"The hit deals 1 damage, which destroys {name}.", "the hit")
        return
    yield Harm(name, "hit", "monpoc.base.damage", f"{name} takes 1 for the hit.", "the hit")
    for held in attack.effects_on(attack.leader, "super-damage"):
        if failure := attack.failure(held, attack.leader):
            yield from failure.steps
    if working := attack.working(attack.leader, "super-damage"):
        text = f"{listed(held.special.name for held in working)}: {name} takes 1 for super damage."
        yield Harm(name, "super-damage", working[0].rule, text, "super damage")
        if working[1:]:
            yield Step("monpoc.base.super-damage", "Super damage is only ever 1 extra point.")


def debris(attack: DeclaredAttack, building: Model) -> tuple[str | None, HeldEffect | None]:
    """The tile that a building leaves, `hazard` or `rubble`, and any special rule that decides it."""
    if found := attack.working(attack.leader, "no-debris"):
        return None, found[0]
    if found := attack.working(building, "leaves-rubble"):
        return "rubble", found[0]
    return "hazard", None


def _building_harms(attack: DeclaredAttack, name: str, building: Model) -> Iterator[Harm | Step]:
    what = building.name
    yield Harm(name, "building", COLLISION, f"{name} takes 1 for striking {what}.", what)
    for held in attack.working(building, "collision-damage"):
        cause, points = f"its {held.special.name}", held.effect.amount
        yield Harm(name, "building", held.rule, f"{name} takes {points} more for {cause}.", cause, points)
    yield destruction(building, COLLISION, f"{what} is destroyed.")
    if instead := debris(attack, building)[1]:
        yield Step(instead.rule, f"{instead.special.name}: it leaves no hazard to hurt {name}.")
    else:
        text = f"It bursts into flames, and {name} takes 1 for that new hazard."
        yield Harm(name, "hazard", HAZARD, text, "its fire", hazard=building)


def collide(
    attack: DeclaredAttack, field: Battlefield, monster: Model, to: str
) -> Iterator[Harm | Kindling | Step]:
    """What happens when a monster is forced from where it stands onto spaces free of other monsters."""
    name = monster.name
    for other in field.under(footprint(to, 2)):
        if other.kind == "building":
            yield from _building_harms(attack, name, other)
            yield from kindling(field, monster, other)
        elif other.kind in ("unit", "asset"):
            rule = COLLISION if other.kind == "unit" else "monpoc.errata.asset-collision"
            yield destruction(other, rule, f"{other.name} is crushed. That does not hurt {name}.")
        elif other.kind == "hazard" and overlaps(monster.spaces, other.spaces):
            text = f"{name} never left {other.name}, so that hazard does not hurt it again."
            yield Step("monpoc.faq.thrown-same-hazard", text)
        elif other.kind == "hazard":
            text = f"{name} takes 1 for colliding with {other.name}."
            yield Harm(name, "hazard", HAZARD, text, other.name, hazard=other)
        else:
            yield from kindling(field, monster, other)


def landing_damage(attack: DeclaredAttack, target: Model, to: str) -> int:
    """The damage that a thrown or slammed monster takes in all."""
    told = (*hit_harms(attack, target), *collide(attack, attack.field, target, to))
    return total_damage(attack.field, target, (one for one in told if isinstance(one, Harm)), attack.facts)


def heading(start: Model, end: Model) -> tuple[int, int]:
    """The step in columns and rows that leads from one base to another aligned with it."""
    (left, top), (west, north) = cell(start.spaces[0]), cell(end.spaces[0])
    return (west - left) // 2, (north - top) // 2


def flight(target: Model, to: str) -> int:
    """How many spaces a throw carries a monster."""
    return distance(target.spaces[:1], (to,))


def power_needed(attack: DeclaredAttack, target: Model, to: str) -> int:
    """The Power Dice that it takes to throw a monster to a space."""
    return flight(target, to) - attack.extra_range(attack.leader, "throw")[0]


def _along(way: tuple[int, int], east: int, south: int) -> bool:
    """Whether a flight of this many columns and rows stays in the lane of a throw that heads this way."""
    across, down = way
    return east * across + south * down >= 1 and abs(east * down + south * across) <= 1


def _in_lane(attack: DeclaredAttack, target: Model, to: str) -> bool:
    (left, top), (column, row) = cell(target.spaces[0]), cell(to)
    return _along(heading(attack.leader, target), column - left, row - top)


def landing_faults(attack: DeclaredAttack, target: Model, to: str, power: int) -> Iterator[tuple[str, str]]:
    """Each rule that forbids this landing place, with the reason."""
    field, base = attack.field, footprint(to, 2)
    slam = attack.ask.type == "body-slam"
    rule = "monpoc.errata.body-slam" if slam else "monpoc.errata.throw-distance"
    if to == target.at:
        yield rule, f"{target.name} is already at {to}. It must land somewhere new."
        return
    if not fits(field.grid, to, 2):
        yield rule, f"At {to}, {target.name} would hang off the map."
    if slam and not aligned(attack.leader.spaces, base):
        yield rule, f"At {to}, {target.name} would not be aligned with {attack.leader.name}."
    if not slam and (needed := power_needed(attack, target, to)) > power:
        far = counted(flight(target, to), "space")
        yield rule, f"{to} is {far} away, so the throw needs {needed} Power Dice, not {power}."
    if not slam and not _in_lane(attack, target, to) and field.readings["monpoc-throw-area"] == "lane":
        yield "monpoc.assume.throw-lane", f"{to} is outside the lane that leads away from the thrower."
    for other in field.under(base):
        if other.kind == "monster" and other.name != target.name:
            yield rule, f"{target.name} cannot land on another monster, and {other.name} is there."
        elif slam and not field.errata and other.kind in ("hazard", "asset"):
            yield (
                rule,
                f"The old list of places to land has buildings and units, but nothing like {other.name}.",
            )


@cache
def _flights(span: int, *, stride: int = 1, lane: tuple[int, int] | None = None) -> list[tuple[int, int]]:
    """The flights that are worth checking, in columns and rows."""
    each_way = range(-span, span + 1, stride)
    return [(east, south) for south in each_way for east in each_way if not lane or _along(lane, east, south)]


def landings(attack: DeclaredAttack, target: Model, power: int) -> list[str]:
    """Every legal landing place, by its top left space."""
    span = min(power, SUPPLY) + attack.extra_range(attack.leader, "throw")[0]
    if attack.ask.type == "body-slam":
        flights = _flights(4, stride=2)
    elif attack.field.readings["monpoc-throw-area"] == "lane":
        flights = _flights(span, lane=heading(attack.leader, target))
    else:
        flights = _flights(span)
    left, top = cell(target.spaces[0])
    near = (attack.field.grid.at(left + east, top + south) for east, south in flights)
    return [to for to in near if to and not any(landing_faults(attack, target, to, power))]
