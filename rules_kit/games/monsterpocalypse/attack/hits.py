"""What each kind of attack hits with a given roll, and what it will do at step 4."""

from collections.abc import Iterable, Iterator

from rules_kit.core import limits
from rules_kit.core.board.spaces import cell
from rules_kit.core.errors import MissingInputError
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..battlefield import Battlefield
from ..conditions import Harm
from ..damage import immunity
from ..effects import HAZARD
from ..geometry import fits, footprint, overlaps
from ..movement.explain import speed
from ..pieces import Model
from ..unapplied import CARD_GAP
from .collisions import collide, debris, destruction, heading, hit_harms, kindling
from .declared import DeclaredAttack
from .modifiers import untargeted
from .odds import DicePool
from .state import RolledAttack

_NO_TARGET = "monpoc.faq.penetrator-power-attacks"


def ahead(field: Battlefield, at: str, direction: str) -> str | None:
    """The next place for a monster's top left, or None at the edge of the map."""
    there = field.grid.step(at, direction)
    return there if there and fits(field.grid, there, 2) else None


def behind(attack: DeclaredAttack, building: Model) -> list[str]:
    """The spaces base-to-base with a rammed building on its far side."""
    across, down = heading(attack.leader, building)
    beyond = (attack.field.grid.at(column + across, row + down) for column, row in map(cell, building.spaces))
    return [space for space in beyond if space and space not in building.spaces]


def _as_unit(attack: DeclaredAttack, model: Model) -> Iterator[Step]:
    if model.kind == "asset":
        text = f"{model.name} is an asset, which a {attack.ask.noun} treats as a unit."
        yield Step("monpoc.errata.asset-treated-as", text)


def _ram(roll: RolledAttack, building: Model) -> Iterator[Step]:
    attack = roll.declared
    for other in attack.field.under(behind(attack, building)):
        yield from _as_unit(attack, other)
        if other.kind == "monster":
            text = f"{other.name} is on the far side, and takes 1 from the wreckage."
            roll.add_due([Harm(other.name, "collision", "monpoc.base.ram", text, "the wreckage")])
        elif attack.treats_as(other) == "unit":
            text = f"{other.name} is on the far side and is destroyed, whatever its DEF."
            roll.add_due([destruction(other, "monpoc.base.ram", text)])


def land_hit(roll: RolledAttack, target: Model) -> Iterator[Step]:
    """A hit on the target, with a throw's or slam's collisions, or a ram's wreckage."""
    attack, ask = roll.declared, roll.declared.ask
    if safe := immunity(attack.field, target, attack.facts):
        roll.unaffected.append(target.name)
        yield from safe
        return
    roll.hit.append(target.name)
    roll.add_due(hit_harms(attack, target))
    if ask.type == "ram":
        yield from _ram(roll, target)
    elif ask.has_landing and ask.to:
        roll.moves[target.name] = ask.to
        roll.add_due(collide(attack, attack.field, target, ask.to))


def _compare(roll: RolledAttack, model: Model, rule: str) -> Iterator[Step]:
    """Hold the one roll of a stomp or rampage against one model's DEF."""
    yield from _as_unit(roll.declared, model)
    if safe := immunity(roll.declared.field, model, roll.declared.facts):
        roll.unaffected.append(model.name)
        yield from safe
        return
    hit = roll.reaches(model.defense)
    (roll.hit if hit else roll.missed).append(model.name)
    yield Step(rule, f"{model.name} has DEF {model.defense}, and is {'hit' if hit else 'missed'}.")
    if hit:
        roll.add_due([destruction(model, rule, f"{model.name} is destroyed.")])


def _stomp(roll: RolledAttack) -> Iterator[Step]:
    """Put out the fires, and hold the roll against each adjacent unit (rulebook, p. 35)."""
    attack, monster = roll.declared, roll.declared.leader
    yield from untargeted(attack, _NO_TARGET, "a stomp has none")
    near = attack.field.beside(monster)
    for other in near:
        if other.kind == "unit" and other.is_ally(monster):
            yield Step("monpoc.assume.stomp-allies", f"{other.name} is an ally, and is spared.")
        elif attack.treats_as(other) == "unit":
            yield from _compare(roll, other, "monpoc.base.stomp")
    for tile in (*near, *attack.field.under(monster.spaces)):
        if tile.kind == "hazard":
            roll.doused.append(tile.name)


def _rampage_fire(attack: DeclaredAttack, other: Model, doing: str) -> Iterator[Harm]:
    """The damage from a hazard that the monster did not start on, or from a building that it sets alight."""
    monster = attack.leader
    new_fire = other.kind == "building" and debris(attack, other)[0] == "hazard"
    if new_fire or (other.kind == "hazard" and not overlaps(monster.spaces, other.spaces)):
        fire = f"the fire of {other.name}" if new_fire else other.name
        text = f"{monster.name} takes 1 for {doing} {fire}."
        yield Harm(monster.name, "hazard", HAZARD, text, fire, hazard=other, motion="step")


def _rampage_crosses(attack: DeclaredAttack, crossed: Iterable[Model]) -> Iterator[Harm | Step]:
    """A rampage is immune to the hazards on its way (rulebook, p. 34), unless a rule takes that away."""
    for other in crossed:
        if grip := attack.field.grappler(attack.leader, other):
            for harm in _rampage_fire(attack, other, "crossing"):
                name = grip.special.name
                yield Step(grip.special.rule, f"{grip.carrier.name} has {name}, and is next to {harm.cause}.")
                yield Step(CARD_GAP, f"We take {name} to end even a rampage’s immunity to hazards.")
                yield harm


def _rampage_ends(roll: RolledAttack, at: str) -> Iterator[Harm]:
    attack, monster = roll.declared, roll.declared.leader
    for other in attack.field.under(footprint(at, 2)):
        if attack.treats_as(other) == "unit" and other.name not in roll.hit:
            text = f"{monster.name} stops on top of {other.name}, which is destroyed after all."
            yield destruction(other, "monpoc.base.rampage", text)
        yield from _rampage_fire(attack, other, "stopping in")


def _blocks(roll: RolledAttack, other: Model) -> bool:
    """Whether a model that the rampage has missed stops it."""
    attack = roll.declared
    return other.kind == "building" or attack.field.grappler(attack.leader, other) is not None


def _grappled(attack: DeclaredAttack, wall: Model) -> Iterator[Step]:
    if attack.treats_as(wall) == "unit" and (grip := attack.field.grappler(attack.leader, wall)):
        name = grip.special.name
        yield Step(grip.special.rule, f"{grip.carrier.name}’s {name} bars the way through {wall.name}.")
        yield Step(CARD_GAP, f"We take {name} to stop a rampage, but only short of a model that it misses.")


def _rampage(roll: RolledAttack) -> Iterator[Step]:
    """Charge in a straight line, holding the roll against all that is met (rulebook, p. 34)."""
    attack, monster, rule = roll.declared, roll.declared.leader, "monpoc.base.rampage"
    spd, bonuses = speed(attack.field, monster, advancing=False)
    yield from (*untargeted(attack, _NO_TARGET, "a rampage has none"), *bonuses)
    at, why = monster.spaces[0], f"it has run its full SPD, {counted(spd, 'space')}"
    entered: dict[str, Model] = {}
    for _ in range(spd):
        there = ahead(attack.field, at, attack.ask.direction or "")
        if there is None:
            why = "the map ends there"
            break
        known = {monster.name, *roll.hit, *roll.missed, *roll.unaffected}
        met = [one for one in attack.field.under(footprint(there, 2)) if one.name not in known]
        walls = [one for one in met if one.kind == "monster"]
        if not walls:
            for other in met:
                if attack.treats_as(other) in ("unit", "building"):
                    yield from _compare(roll, other, rule)
            walls = [one for one in met if one.name in roll.missed and _blocks(roll, one)]
            if walls and any(one.name in roll.hit for one in met):
                text = "Both stand in the next row, so the roll counts against both before it stops."
                yield Step("monpoc.assume.rampage-row", text)
        if walls:
            yield from _grappled(attack, walls[0])
            why = f"{walls[0].name} is in the way"
            break
        for other in met:
            entered[other.name] = other
            roll.add_due(kindling(attack.field, monster.moved(at), other))
        at = there
    yield Step(rule, f"{monster.name} will stop at {at}, because {why}.")
    roll.moves[monster.name] = at
    crossed = (one for one in entered.values() if not overlaps(one.spaces, footprint(at, 2)))
    roll.add_due([*_rampage_crosses(attack, crossed), *_rampage_ends(roll, at)])


def sweep(roll: RolledAttack) -> Iterator[Step]:
    """An attack that has no target."""
    return _stomp(roll) if roll.declared.ask.type == "stomp" else _rampage(roll)


def _trial(attack: DeclaredAttack, strikes: int) -> RolledAttack:
    roll = RolledAttack(attack, DicePool(0, 0, 0), strikes)
    list(sweep(roll))
    return roll


def best_sweep(attack: DeclaredAttack) -> RolledAttack:
    """A stomp or rampage whose roll beats every DEF."""
    return _trial(attack, limits.FIGURE)


def lowest_def(attack: DeclaredAttack) -> int:
    """The fewest strikes with which a stomp or rampage hits anything, or 0 if it has nothing to miss."""
    try:
        return min((attack.field[name].defense for name in _trial(attack, 0).missed), default=0)
    except MissingInputError:
        return 0  # The roll itself asks for that figure.
