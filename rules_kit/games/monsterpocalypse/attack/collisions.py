"""Where a monster can be thrown or slammed, and each point of damage when it arrives."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules_kit.core.board.spaces import cell
from rules_kit.core.words import counted, listed

from ..battlefield import Battlefield
from ..geometry import aligned, distance, fits, footprint, overlaps
from ..pieces import Model
from .ask import SUPPLY
from .declared import Case, DeclaredAttack


@dataclass(frozen=True)
class Harm:
    """One thing that an attack does to one model. With no points, it only says why none are dealt."""

    victim: str
    points: int
    rule: str
    text: str
    cause: str = ""
    """A few words to follow "1 for"."""
    source: str = ""
    """The trigger that deals it, if the attack itself does not."""
    by_attack: bool = True
    """False for a hazard that a model walks into by itself."""


def hit_harms(scene: DeclaredAttack, target: Model) -> Iterator[Harm]:
    """The point for the hit, and the one for super damage."""
    name = target.name
    if target.kind != "monster":
        rule = "monpoc.errata.asset-damage" if target.kind == "asset" else "monpoc.base.damage"
        yield Harm(name, 1, rule, f"The hit deals 1 damage, which destroys {name}.")
        return
    yield Harm(name, 1, "monpoc.base.damage", f"{name} takes 1 for the hit.", "the hit")
    cases = [Case(scene, held[0], scene.leader, target) for held in scene.rules(scene.leader, "super-damage")]
    for case in cases:
        yield from (Harm(name, 0, step.rule, step.text) for step in case.why_not)
    working = [case.special for case in cases if not case.failed]
    names = listed(special.name for special in working)
    if working and (immune := scene.immunity(target, "super damage")):
        yield Harm(name, 0, immune.rule, f"{immune.name}: {name} cannot take the super damage of {names}.")
    elif working:
        yield Harm(name, 1, working[0].rule, f"{names}: {name} takes 1 for super damage.", "super damage")
        if working[1:]:
            yield Harm(name, 0, "monpoc.base.super-damage", "Super damage is only ever 1 extra point.")


def debris(scene: DeclaredAttack, building: Model) -> tuple[str, str, str]:
    """The tile that a building leaves (`hazard`, `rubble` or none), the rule behind it and its name."""
    for model, effect, tile in ((scene.leader, "no-debris", ""), (building, "leaves-rubble", "rubble")):
        for special, _ in scene.rules(model, effect):
            return tile, special.rule, special.name
    return "hazard", "monpoc.base.debris", ""


def _building_harms(scene: DeclaredAttack, name: str, building: Model) -> Iterator[Harm]:
    rule, what = "monpoc.base.collision", building.name
    if immune := scene.immunity(scene.field[name], "buildings"):
        yield Harm(name, 0, immune.rule, f"{immune.name}: {name} takes nothing for striking {what}.")
    else:
        yield Harm(name, 1, rule, f"{name} takes 1 for striking {what}.", what)
        for special, _ in scene.rules(building, "collision-damage"):
            text = f"{name} takes {special.amount} more for its {special.name}."
            yield Harm(name, special.amount, special.rule, text, f"its {special.name}")
    yield Harm(what, 1, rule, f"{what} is destroyed.")
    tile, why, special_name = debris(scene, building)
    if tile == "hazard":
        text = f"It bursts into flames, and {name} takes 1 for that new hazard."
        yield Harm(name, 1, "monpoc.errata.hazard-damage", text, "its fire")
    else:
        yield Harm(name, 0, why, f"{special_name}: it leaves no hazard to hurt {name}.")


def collide(scene: DeclaredAttack, field: Battlefield, monster: Model, to: str) -> Iterator[Harm]:
    """What happens when a monster is forced from where it stands onto spaces free of other monsters."""
    name = monster.name
    for other in field.under(footprint(to, 2)):
        if other.kind == "building":
            yield from _building_harms(scene, name, other)
        elif other.kind in ("unit", "asset"):
            rule = "monpoc.base.collision" if other.kind == "unit" else "monpoc.errata.asset-collision"
            yield Harm(other.name, 1, rule, f"{other.name} is crushed. That does not hurt {name}.")
        elif other.kind == "hazard" and overlaps(monster.spaces, other.spaces):
            text = f"{name} never left {other.name}, so that hazard does not hurt it again."
            yield Harm(name, 0, "monpoc.faq.thrown-same-hazard", text)
        elif other.kind == "hazard":
            text = f"{name} takes 1 for colliding with {other.name}."
            yield Harm(name, 1, "monpoc.errata.hazard-damage", text, other.name)


def landing_damage(scene: DeclaredAttack, target: Model, to: str) -> int:
    """The damage that a thrown or slammed monster takes in all."""
    harms = (*hit_harms(scene, target), *collide(scene, scene.field, target, to))
    return sum(harm.points for harm in harms if harm.victim == target.name)


def heading(start: Model, end: Model) -> tuple[int, int]:
    """The step in columns and rows that leads from one base to another aligned with it."""
    (left, top), (west, north) = cell(start.spaces[0]), cell(end.spaces[0])
    return (west - left) // 2, (north - top) // 2


def flight(target: Model, to: str) -> int:
    """How many spaces a throw carries a monster."""
    return distance(target.spaces[:1], (to,))


def _in_lane(scene: DeclaredAttack, target: Model, to: str) -> bool:
    across, down = heading(scene.leader, target)
    (left, top), (column, row) = cell(target.spaces[0]), cell(to)
    east, south = column - left, row - top
    return east * across + south * down >= 1 and abs(east * down + south * across) <= 1


def landing_faults(scene: DeclaredAttack, target: Model, to: str, power: int) -> Iterator[tuple[str, str]]:
    """Each rule that forbids this landing place, with the reason."""
    field, base = scene.field, footprint(to, 2)
    slam = scene.ask.type == "body-slam"
    rule = "monpoc.errata.body-slam" if slam else "monpoc.errata.throw-distance"
    if to == target.at:
        yield rule, f"{target.name} is already at {to}. It must land somewhere new."
        return
    if not fits(field.grid, to, 2):
        yield rule, f"At {to}, {target.name} would hang off the map."
    if slam and not aligned(scene.leader.spaces, base):
        yield rule, f"At {to}, {target.name} would not be aligned with {scene.leader.name}."
    if not slam and (far := flight(target, to)) > power:
        yield rule, f"{to} is {counted(far, 'space')} away, so the throw needs {far} Power Dice, not {power}."
    if not slam and not _in_lane(scene, target, to) and field.readings["monpoc-throw-area"] == "lane":
        yield "monpoc.assume.throw-lane", f"{to} is outside the lane that leads away from the thrower."
    for other in field.under(base):
        if other.kind == "monster" and other.name != target.name:
            yield rule, f"{target.name} cannot land on another monster, and {other.name} is there."
        elif slam and not field.errata and other.kind in ("hazard", "asset"):
            yield (
                rule,
                f"The old list of places to land has buildings and units, but nothing like {other.name}.",
            )


def landings(scene: DeclaredAttack, target: Model, power: int) -> list[str]:
    """Every legal landing place, by its top left space."""
    span = 4 if scene.ask.type == "body-slam" else min(power, SUPPLY)
    left, top = cell(target.spaces[0])
    near = (
        scene.field.grid.at(left + across, top + down)
        for down in range(-span, span + 1)
        for across in range(-span, span + 1)
    )
    return [to for to in near if to and not any(landing_faults(scene, target, to, power))]
