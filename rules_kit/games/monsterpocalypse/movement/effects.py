"""The trigger effects that move a model, or put a new one on the map."""

from dataclasses import replace

from rules_kit.core.input.schema import match
from rules_kit.core.pictures import Trail
from rules_kit.core.words import counted

from ..attack.ask import DECLINE
from ..attack.collisions import Harm, collide
from ..attack.declared import DeclaredAttack
from ..attack.hits import ahead
from ..attack.state import Choice, IllegalChoiceError, Run, Trigger
from ..battlefield import within
from ..geometry import distance, footprint
from ..outcome import marked, renewed
from ..pieces import Model
from .explain import walk
from .search import ends
from .solve import move
from .spaces import Mover

COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_HAZARD = "monpoc.errata.hazard-damage"
# The twelve steps tell of these themselves, with the triggers that they set off.
_TOLD_LATER = ("monpoc.base.hyper", "monpoc.assume.hurt-on-the-way")


def advance(run: Run, trigger: Trigger, key: str, spaces: int) -> bool:
    """Let the holder advance, and say whether it did."""
    model, rule = run.field[trigger.holder.name], trigger.special.rule
    mover = Mover(run.field, model, "advance")
    routes = ends(mover, spaces).safest
    to = run.choose_space(key, f"{key}: {model.name} goes to", (at for at in routes if at != model.at))
    if to is None or to == model.at:
        run.say(rule, f"{key} would let {model.name} move. No space is chosen, so it stays.")
        return False
    if to not in routes:
        run.say(rule, f"{key} cannot take {model.name} to {to}.")
        run.tell(move(mover, spaces, (), to).steps[-1:])
        raise IllegalChoiceError
    route = routes[to]
    after, story = walk(mover, route)
    run.say(rule, f"{key}: {model.name} advances.")
    run.tell(step for step in story if step.rule not in _TOLD_LATER)
    own_turn = model.is_ally(run.round.scene.leader)
    run.field = after.put(marked(model.moved(to), extra_advance=model.piece.extra_advance or own_turn))
    run.trails.append(Trail(tuple(leg.at for leg in route.legs), base=model.size))
    run.news.append(f"{key} takes {model.name} to {to}.")
    if route.damage:
        run.round.harms.append(Harm(model.name, route.damage, _HAZARD, "", "hazards", key, by_attack=False))
    return True


def push(run: Run, trigger: Trigger) -> None:
    """Drive the monster that was hit along a row or column, into whatever is there."""
    special, monster = trigger.special, run.field[trigger.subject.name]
    if not monster.at:
        run.say(special.rule, f"{special.name} has no monster left to push.")
        return
    options = {DECLINE: "not at all"} | {
        way if far == special.spaces else f"{way} {far}": f"{counted(far, 'space')} {word}"
        for way, word in COMPASS.items()
        for far in range(special.spaces, 0, -1)
    }
    allowed = [*options, *(f"{way} {special.spaces}" for way in COMPASS), "NE", "SE", "SW", "NW"]
    choice = Choice(special.name, f"{special.name} {monster.name}", options)
    chosen = run.choose(choice, lambda typed: match("direction", typed, allowed))
    if chosen is None:
        run.say(special.rule, f"{special.name} could push {monster.name}, but is not used.")
        return
    way, _, far = chosen.partition(" ")
    if way not in COMPASS:
        raise run.refuse("monpoc.assume.straight-line", f"{special.name} runs along a row or a column.")
    scene, field, here = DeclaredAttack(run.field, run.round.scene.ask), run.field, monster
    run.say(special.rule, f"{special.name} pushes {monster.name} {COMPASS[way]}.")
    harms: list[Harm] = []
    for _step in range(int(far or special.spaces)):
        there = ahead(field, here.spaces[0], way)
        if there is None:
            harms.append(Harm(monster.name, 0, special.rule, "It halts at the edge of the map."))
            break
        met = [one for one in field.under(footprint(there, 2)) if one.name != monster.name]
        walls = [one.name for one in met if one.kind == "monster"]
        for wall in walls:
            text = f"{monster.name} collides with {wall}, stops at {here.at} and takes 1."
            harms.append(Harm(monster.name, 1, "monpoc.base.collision", text, f"striking {wall}"))
            harms.append(Harm(wall, 1, "monpoc.base.collision", f"{wall} takes 1 too.", "the collision"))
        if walls:
            break
        harms += collide(scene, field, here, there)
        for other in met:
            field = field.without(other.name)
        here = here.moved(there)
    run.round.harms += (replace(harm, source=special.name) for harm in harms)
    run.field = run.field.put(here)
    if here.at != monster.at:
        run.arrow(monster, here.spaces[0])
        run.news.append(f"{special.name} pushes {monster.name} to {here.at}.")


def _burns(run: Run, model: Model, at: str) -> list[str]:
    mover = Mover(run.field, model, "place")
    return sorted(name for name in mover.spot(at).hazards if mover.hazard(name, stopping=True)[0])


def _arrive(run: Run, model: Model, at: str) -> None:
    for fire in _burns(run, model, at):
        text = f"{model.name} is placed in {fire}, and takes 1."
        run.round.harms.append(Harm(model.name, 1, _HAZARD, text, fire, by_attack=False))
    run.field = run.field.put(model.moved(at))


def split(run: Run, trigger: Trigger) -> None:
    """Put a second model of a monster that has just gone hyper into play."""
    special, first = trigger.special, run.field[trigger.holder.name]
    ghost = replace(first, name="", at=None)
    mover = Mover(run.field, ghost, "place")
    near = [at for at in run.field.grid.spaces if within(special.spaces, first, ghost.moved(at))]
    free = [at for at in near if not mover.spot(at).barred]
    if first.health == 0:
        text = (
            f"{first.name} has no health left, but it went hyper on the way, so {special.name} still works."
        )
        run.say("monpoc.faq.bifurcate-lethal", text)
    if not free:
        run.say(special.rule, f"{special.name} finds no room for the second model.")
        return
    usual = min(free, key=lambda at: (len(mover.spot(at).hazards), distance(first.spaces[:1], (at,))))
    at = run.choose_space(special.name, f"{special.name}: the second model goes to", free, usual) or usual
    if at not in free:
        need = f"free spaces within {special.spaces} of {first.name}"
        raise run.refuse(special.rule, f"The second model cannot go to {at}. It needs {need}.")
    keys = first.piece.as_data() | first.hyper_form.as_data() | {"at": None, "health": first.piece.hyper_at}
    second = run.add(f"Second {first.name}", keys)
    run.say(special.rule, f"{special.name} puts {second.name} at {at}, within {special.spaces} spaces.")
    _arrive(run, second, at)
    if first.health == 0 and run.field.readings["monpoc-bifurcate"] == "falls":
        run.round.doomed[second.name] = replace(run.round.doomed[first.name], by_attack=False)
        run.say("monpoc.assume.second-model", "By your table’s reading, it falls with the first.")
    else:
        run.news.append(f"{special.name} puts {second.name} at {at}.")
        text = f"It has {second.health} health. The rest of this damage stays with the first model."
        run.say("monpoc.assume.second-model", text)


def hatch(run: Run, trigger: Trigger) -> None:
    """Replace a destroyed unit with one of its Faction from the reserves."""
    special, shell = trigger.special, run.field[trigger.holder.name]
    at = shell.spaces[0]
    reserves = [
        one
        for one in run.field.models
        if not one.at and one.kind == "unit" and one.is_ally(shell) and one.shares_faction(shell)
    ]
    reserves = [one for one in reserves if special.name not in one.printed()]
    if not reserves:
        run.say(special.rule, f"{special.name} finds no unit of {shell.name}’s Faction in the reserves.")
        return
    label = f"{special.name} brings in"
    unit = run.choose_model(special.name, label, reserves, reserves[0].name) or reserves[0]
    if unit not in reserves:
        need = f"a unit of {shell.name}’s Faction from the reserves, without {special.name}"
        raise run.refuse(special.rule, f"{special.name} cannot bring in {unit.name}. It needs {need}.")
    if Mover(run.field.without(shell.name), unit, "place").spot(at).barred:
        run.say(special.rule, f"{special.name} does nothing, because {at} is not free for {unit.name}.")
        return
    run.field = run.field.put(shell.moved(None))
    run.say(special.rule, f"{special.name} replaces {shell.name} with {unit.name} from the reserves.")
    run.news.append(f"{special.name} brings in {unit.name}.")
    _arrive(run, renewed(unit), at)
