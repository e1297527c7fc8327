"""What each kind of attack hits with a given roll, and what it will do at step 4."""

from collections.abc import Iterator
from dataclasses import replace

from rules_kit.core.board.spaces import cell
from rules_kit.core.errors import MissingInputError
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..battlefield import Battlefield
from ..geometry import fits, footprint, overlaps
from ..movement.solve import speed
from ..movement.spaces import Mover
from ..pieces import Model
from .collisions import Harm, collide, debris, heading, hit_harms
from .declared import DeclaredAttack
from .modifiers import untargeted
from .state import RolledAttack

_NO_TARGET = "monpoc.faq.penetrator-power-attacks"


def ahead(field: Battlefield, at: str, direction: str) -> str | None:
    """The next place for a monster's top left, or None at the edge of the map."""
    there = field.grid.step(at, direction)
    return there if there and fits(field.grid, there, 2) else None


def behind(scene: DeclaredAttack, building: Model) -> list[str]:
    """The spaces base-to-base with a rammed building on its far side."""
    across, down = heading(scene.leader, building)
    beyond = (scene.field.grid.at(column + across, row + down) for column, row in map(cell, building.spaces))
    return [space for space in beyond if space and space not in building.spaces]


def _as_unit(scene: DeclaredAttack, model: Model) -> Iterator[Step]:
    if model.kind == "asset":
        text = f"{model.name} is an asset, which a {scene.ask.noun} treats as a unit."
        yield Step("monpoc.errata.asset-treated-as", text)


def _ram(round: RolledAttack, building: Model) -> Iterator[Step]:
    scene = round.scene
    for other in scene.field.under(behind(scene, building)):
        yield from _as_unit(scene, other)
        if other.kind == "monster":
            text = f"{other.name} is on the far side, and takes 1 from the wreckage."
            round.harms.append(Harm(other.name, 1, "monpoc.base.ram", text, "the wreckage"))
        elif scene.treats_as(other) == "unit":
            text = f"{other.name} is on the far side and is destroyed, whatever its DEF."
            round.harms.append(Harm(other.name, 1, "monpoc.base.ram", text))


def land_hit(round: RolledAttack, target: Model) -> Iterator[Step]:
    """A hit on the target, with a throw's or slam's collisions, or a ram's wreckage."""
    scene, ask = round.scene, round.scene.ask
    round.hit.append(target.name)
    round.harms += hit_harms(scene, target)
    if ask.type == "ram":
        yield from _ram(round, target)
    elif ask.has_landing:
        if ask.to is None:
            raise MissingInputError(f"ask, to: the {ask.noun} hits, so choose where {target.name} lands.")
        round.changes.append(target.moved(ask.to))
        round.harms += collide(scene, scene.field, target, ask.to)


def _compare(round: RolledAttack, model: Model, rule: str) -> Iterator[Step]:
    """Hold the one roll of a stomp or rampage against one model's DEF."""
    yield from _as_unit(round.scene, model)
    hit = round.strikes >= model.defense
    (round.hit if hit else round.missed).append(model.name)
    yield Step(rule, f"{model.name} has DEF {model.defense}, and is {'hit' if hit else 'missed'}.")
    if hit:
        round.harms.append(Harm(model.name, 1, rule, f"{model.name} is destroyed."))


def stomp(round: RolledAttack) -> Iterator[Step]:
    """Put out the fires, and hold the roll against each adjacent unit (rulebook, p. 35)."""
    scene, monster = round.scene, round.scene.leader
    yield from untargeted(scene, _NO_TARGET, "a stomp has none")
    near = scene.field.beside(monster)
    for other in near:
        if other.kind == "unit" and other.is_ally(monster):
            yield Step("monpoc.assume.stomp-allies", f"{other.name} is an ally, and is spared.")
        elif scene.treats_as(other) == "unit":
            yield from _compare(round, other, "monpoc.base.stomp")
    for tile in (*near, *scene.field.under(monster.spaces)):
        if tile.kind == "hazard":
            round.changes.append(replace(tile, kind="rubble"))
            text = f"{tile.name} flips to rubble, whatever the roll."
            round.harms.append(Harm(tile.name, 0, "monpoc.base.stomp", text))


def _rampage_ends(round: RolledAttack, at: str) -> Iterator[Harm]:
    scene, monster = round.scene, round.scene.leader
    mover = Mover(scene.field, monster, "step")
    for other in scene.field.under(footprint(at, 2)):
        if scene.treats_as(other) == "unit" and other.name not in round.hit:
            text = f"{monster.name} stops on top of {other.name}, which is destroyed after all."
            yield Harm(other.name, 1, "monpoc.base.rampage", text)
        new_fire = other.kind == "building" and debris(scene, other)[0] == "hazard"
        if new_fire or (other.kind == "hazard" and not overlaps(monster.spaces, other.spaces)):
            hurts, why = mover.hazard(other.name, stopping=True)
            yield from (Harm(monster.name, 0, step.rule, step.text) for step in why)
            fire = f"the fire of {other.name}" if new_fire else other.name
            if hurts:
                text = f"{monster.name} takes 1 for stopping in {fire}."
                yield Harm(monster.name, 1, "monpoc.errata.hazard-damage", text, fire)


def rampage(round: RolledAttack) -> Iterator[Step]:
    """Charge in a straight line, holding the roll against all that is met (rulebook, p. 34)."""
    scene, monster, rule = round.scene, round.scene.leader, "monpoc.base.rampage"
    spd, bonuses = speed(scene.field, monster)
    yield from (*untargeted(scene, _NO_TARGET, "a rampage has none"), *bonuses)
    at, why = monster.spaces[0], f"it has run its full SPD, {counted(spd, 'space')}"
    for _ in range(spd):
        there = ahead(scene.field, at, scene.ask.direction or "")
        if there is None:
            why = "the map ends there"
            break
        known = {monster.name, *round.hit, *round.missed}
        met = [one for one in scene.field.under(footprint(there, 2)) if one.name not in known]
        walls = [one for one in met if one.kind == "monster"]
        if not walls:
            for other in met:
                if scene.treats_as(other) in ("unit", "building"):
                    yield from _compare(round, other, rule)
            walls = [one for one in met if one.kind == "building" and one.name in round.missed]
            if walls and any(one.name in round.hit for one in met):
                text = "Both stand in the next row, so the roll counts against both before it stops."
                yield Step("monpoc.assume.rampage-row", text)
        if walls:
            why = f"{walls[0].name} is in the way"
            break
        at = there
    yield Step(rule, f"{monster.name} will stop at {at}, because {why}.")
    round.changes.append(monster.moved(at))
    round.harms += _rampage_ends(round, at)
