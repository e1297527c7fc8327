"""What the board shows of an attack: its reach before the roll, and its victims after."""

from rules_kit.core import limits
from rules_kit.core.errors import MissingInputError
from rules_kit.core.pictures import Mark, Overlay, Tone, Trail

from ..attack import hits as blows
from ..attack.ask import SUPPLY
from ..attack.collisions import landing_damage, landings
from ..attack.declared import DeclaredAttack
from ..attack.odds import DicePool
from ..attack.resolve import aim
from ..attack.state import RolledAttack, Run
from ..geometry import aligned, fits, footprint
from ..pieces import Model

_TONES: dict[Tone, str] = {
    "good": "tap to land its top left here, for 1 damage",
    "warn": "tap to land for 2 or 3",
    "bad": "tap to land for 4 or more",
}


def trial(scene: DeclaredAttack) -> RolledAttack:
    """A stomp or rampage whose roll beats every DEF."""
    round = RolledAttack(scene, DicePool(0, 0, 0), limits.FIGURE)
    list(blows.stomp(round) if scene.ask.type == "stomp" else blows.rampage(round))
    return round


def _landing_places(scene: DeclaredAttack, target: Model) -> Overlay:
    marks = {}
    for to in landings(scene, target, min(scene.ask.power, SUPPLY)):
        damage = landing_damage(scene, target, to)
        tone: Tone = "bad" if damage >= 4 else "warn" if damage >= 2 else "good"
        marks[to] = Mark(str(damage), tone, f"landing with its top left here deals {damage} damage")
    chosen, trails = scene.ask.to, aim(target)
    if chosen and fits(scene.field.grid, chosen, 2) and chosen != target.at:
        trails = [Trail((target.spaces[0], chosen), base=2), Trail(footprint(chosen, 2), outline=True)]
    tones = {mark.tone for mark in marks.values()}
    return Overlay(marks, tuple(trails), {tone: text for tone, text in _TONES.items() if tone in tones})


def _in_danger(spaces: list[str], note: str, trails: list[Trail]) -> Overlay:
    return Overlay(
        dict.fromkeys(spaces, Mark("", "warn", note)), tuple(trails), {"warn": note} if spaces else {}
    )


def _sweep(scene: DeclaredAttack) -> Overlay:
    monster = scene.leader
    if scene.ask.type == "stomp":
        ring = {near: None for space in monster.spaces for near in scene.field.grid.neighbours(space)}
        return _in_danger([space for space in ring if space not in monster.spaces], "shaken by the stomp", [])
    if len(scene.ask.direction or "") != 1:
        return Overlay()
    try:
        round = trial(scene)
    except MissingInputError:
        return Overlay()
    end = round.changes[0].spaces[0]
    trails = [Trail((monster.spaces[0], end), base=2)] if end != monster.at else []
    return _in_danger([at for name in round.hit for at in scene.field[name].spaces], "in its path", trails)


def painting(scene: DeclaredAttack) -> Overlay:
    """The target, the spaces in danger, or each landing place with the damage that it would do."""
    leader, target = scene.leader, scene.target
    mighty = leader.kind == "monster" and leader.at
    if target is None:
        return _sweep(scene) if mighty else Overlay()
    if mighty and target.at and aligned(leader.spaces, target.spaces):
        if scene.ask.has_landing and target.kind == "monster":
            return _landing_places(scene, target)
        if scene.ask.type == "ram":
            return _in_danger(blows.behind(scene, target), "struck by the wreckage", aim(target))
    return Overlay(trails=tuple(aim(target)))


def aftermath(run: Run) -> Overlay:
    """What became of each model, marked on the board as it was before the roll."""
    fates = {name: Mark(f"−{points}", "warn", "damaged") for name, points in run.damage.items()}
    fates |= dict.fromkeys(run.lists["returned"], Mark("", "info", "sent back to reserves"))
    fates |= dict.fromkeys(run.lists["destroyed"], Mark("×", "bad", "destroyed"))
    marks = {model.spaces[0]: fates[model.name] for model in run.start.in_play if model.name in fates}
    frames = [step.overlay for step in run.steps if step.overlay][1:]
    trails = dict.fromkeys(trail for frame in frames for trail in frame.trails)
    return Overlay(marks, tuple(trails), {mark.tone: mark.note for mark in marks.values()})
