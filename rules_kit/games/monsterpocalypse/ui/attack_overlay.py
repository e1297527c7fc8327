"""What the board shows of an attack: its reach before the roll, and each frame of its trace."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

from rules_kit.core.errors import MissingInputError
from rules_kit.core.events import Damaged, Moved, Removed
from rules_kit.core.game import Position
from rules_kit.core.pictures import Callout, Mark, Overlay, RefusedStep, Tone, Trail
from rules_kit.core.ruling import Ruling

from ..attack.ask import AttackAsk
from ..attack.collisions import landing_damage, landings
from ..attack.declared import DeclaredAttack
from ..attack.hits import behind, best_sweep
from ..attack.solve import BEFORE, AttackWorkings
from ..attack.state import AttackRun, Frame
from ..attack.timing import stage_of
from ..geometry import aligned, fits, footprint, gaps
from ..pieces import Model, Piece
from ..state import SUPPLY
from .attack_drafts import reaches
from .attack_meters import dice_chips, health_meters, pool_meters
from .attack_places import choice_places, is_a_place, open_choice, thrown
from .overlay import legend_for
from .pieces import token_of

_LANDING: Mapping[Tone, str] = {
    "good": "it may land here, for 1 damage",
    "warn": "for 2 or 3",
    "bad": "for 4 or more",
}


def _aim(target: Model) -> list[Trail]:
    """An outline round the target."""
    return [Trail(target.spaces, "bad", outline=True)] if target.at else []


def _landing_tone(damage: int) -> Tone:
    if damage >= 4:
        return "bad"
    return "warn" if damage >= 2 else "good"


def _landing_places(attack: DeclaredAttack, target: Model) -> Overlay:
    marks = {}
    for to in landings(attack, target, min(attack.ask.power, SUPPLY)):
        damage = landing_damage(attack, target, to)
        note = f"landing with its top left here deals {damage} damage"
        marks[to] = Mark(str(damage), _landing_tone(damage), note, base=2, always=True)
    chosen, trails = attack.ask.to, _aim(target)
    if chosen and fits(attack.field.grid, chosen, 2) and chosen != target.at:
        trails = [
            Trail((target.spaces[0], chosen), base=2, flight=True),
            Trail(footprint(chosen, 2), outline=True),
        ]
    return Overlay(marks, tuple(trails), legend_for(marks, _LANDING))


def _in_danger(spaces: list[str], note: str, trails: list[Trail]) -> Overlay:
    return Overlay(
        dict.fromkeys(spaces, Mark("", "warn", note)), tuple(trails), {"warn": note} if spaces else {}
    )


def _sweep(attack: DeclaredAttack) -> Overlay:
    monster = attack.leader
    if attack.ask.type == "stomp":
        ring = {near: None for space in monster.spaces for near in attack.field.grid.neighbours(space)}
        return _in_danger([space for space in ring if space not in monster.spaces], "shaken by the stomp", [])
    if len(attack.ask.direction or "") != 1:
        return Overlay()
    try:
        roll = best_sweep(attack)
    except MissingInputError:
        return Overlay()
    end = roll.moves[monster.name]
    trails = [Trail((monster.spaces[0], end), base=2)] if end != monster.at else []
    return _in_danger([at for name in roll.hit for at in attack.field[name].spaces], "in its path", trails)


def _nearest(model: Model, target: Model) -> tuple[str, str]:
    return min(product(model.spaces, target.spaces), key=lambda pair: sum(gaps(pair[:1], pair[1:])))


def _lines_of_fire(attack: DeclaredAttack, target: Model) -> Iterator[Trail]:
    """An arrow from each model that blasts, or that joins in a brawl, so that a team is seen."""
    if target.at and (attack.ask.type == "blast" or attack.attackers[1:]):
        for model in (one for one in attack.attackers if one.at and one.name != target.name):
            yield Trail(_nearest(model, target))


def _stopped_short(attack: DeclaredAttack, model: Model, target: Model) -> RefusedStep | None:
    """A line towards the target whose cross lies beside it, and so does not hide it."""
    start, end = _nearest(model, target)
    near = min(attack.field.grid.neighbours(end), key=lambda space: sum(gaps([start], [space])))
    return None if near == start else RefusedStep(start, near, "not allowed")


def _refused(attack: DeclaredAttack, overlay: Overlay) -> Overlay:
    """No arrows, but a broken line with a cross: to a landing place, or from an attacker out of reach."""
    target, to = attack.target, attack.ask.to
    if target is None or not target.at:
        return replace(overlay, trails=())
    step = None
    if thrown(attack) and to and to != target.at:
        step = RefusedStep(target.at, to, "not allowed")
    elif team := [one for one in attack.attackers if one.at and one.name != target.name]:
        culprit = min(team, key=lambda one: reaches(attack.field, one, attack.ask.type, target))
        step = _stopped_short(attack, culprit, target)
    return replace(overlay, trails=tuple(_aim(target)), refused_step=step)


def _as_declared(attack: DeclaredAttack) -> Overlay:
    """The target, the spaces in danger, or each landing place with the damage that it would do."""
    leader, target = attack.leader, attack.target
    mighty = leader.kind == "monster" and leader.at
    if target is None:
        return _sweep(attack) if mighty else Overlay()
    if thrown(attack):
        return _landing_places(attack, target)
    if mighty and attack.ask.type == "ram" and target.at and aligned(leader.spaces, target.spaces):
        return _in_danger(behind(attack, target), "struck by the wreckage", _aim(target))
    return Overlay(trails=(*_lines_of_fire(attack, target), *_aim(target)))


def _aims(frame: Frame) -> Iterator[Trail]:
    """What is aimed at in one stage, with the flight of a unit that is hurled at it."""
    for start, target in frame.aims:
        yield from [Trail((start, target.spaces[0]), flight=True)] if start else _aim(target)


def _moves(run: AttackRun, stage: str) -> Iterator[Trail]:
    """What moves in one stage."""
    paths: list[tuple[str, tuple[str, ...]]] = []
    for event in (event for step in run.steps if step.stage == stage for event in step.events):
        if isinstance(event, Moved) and paths and paths[-1][0] == event.piece:
            paths[-1] = event.piece, paths[-1][1] + event.path[1:]
        elif isinstance(event, Moved):
            paths.append((event.piece, event.path))
    flies = run.ask.has_landing and stage == stage_of(1, 4)
    yield from (Trail(path, base=run.field[name].size, flight=flies) for name, path in paths)


def _with_choice(overlay: Overlay, run: AttackRun, stage: str) -> Overlay:
    """Mark what a tap can choose. A choice that is made can still be changed at its own step."""
    found = open_choice(run, stage)
    if found is None:
        return overlay
    choice, frame = found
    tone: Tone = "good" if is_a_place(choice, frame) else "warn"
    note = f"a choice for {choice.key}"
    if choice.key in run.ask.choices and not run.broken:
        tone, note = "info", f"another choice for {choice.key}"
    marks = {
        one.spaces[0]: Mark("", tone, note, base=2 if one.spaces[1:] else 1)
        for one in choice_places(choice, frame)
    }
    return replace(overlay, marks=marks, legend={tone: note})


def _before_the_roll(attack: DeclaredAttack) -> Overlay:
    run = AttackRun(attack, ())
    run.close_frame()
    meters = (*health_meters(attack.field, attack.field), *pool_meters(run, run.stage))
    return replace(_as_declared(attack), meters=meters)


def frame_overlay(position: Position[Piece], ask: AttackAsk, ruling: Ruling, stage: str) -> Overlay:
    """The board as it is at the end of one stage."""
    workings: AttackWorkings = ruling.workings
    run = workings.run
    if run is None or run.preview or stage not in run.frames or (stage == BEFORE and ruling.needs):
        return _before_the_roll(workings.declared)
    frame, stages = run.frames[stage], list(run.frames)
    earlier = run.frames[stages[max(0, stages.index(stage) - 1)]]
    models = sorted(
        frame.field.models, key=lambda model: model.name not in frame.doomed and not model.is_tile
    )
    shown = Overlay(trails=(*_aims(frame), *_moves(run, stage)))
    if stage in (BEFORE, stage_of(1, 0)) and (run.attacks and (run.attacks[0].hit or not ask.has_landing)):
        shown = _as_declared(workings.declared)
        if ask.has_landing and ask.to:  # The damage at each landing place would give the ending away.
            mark = Mark("", "info", "another landing place", base=2)
            shown = replace(shown, marks=dict.fromkeys(shown.marks, mark), legend={mark.tone: mark.note})
    return replace(
        _with_choice(shown, run, stage),
        meters=(*health_meters(frame.field, earlier.field), *pool_meters(run, stage)),
        callouts=tuple(dice_chips(run, stage)),
        tokens=tuple(token_of(one, "destroyed" if one.name in frame.doomed else "") for one in models),
    )


def _fallen_scenery(run: AttackRun, ruling: Ruling) -> Iterator[Callout]:
    """A chip for each building or asset that is gone, unless a chip of damage names it already."""
    gone = {event.piece for event in ruling.events if isinstance(event, Removed)}
    gone -= {event.cause for event in ruling.events if isinstance(event, Damaged)}
    for one in run.start.in_play:
        if one.name in gone and one.kind in ("building", "asset"):
            yield Callout(one.spaces, "✕", one.name)


def attack_overlay(position: Position[Piece], ask: AttackAsk, ruling: Ruling) -> Overlay:
    """Once it is rolled, the way that each model went, and any choice that is still open."""
    workings: AttackWorkings = ruling.workings
    run = workings.run
    if run is None and not ruling.answer["legal"]:
        return _refused(workings.declared, _before_the_roll(workings.declared))
    if run is None or run.preview or not run.attacks or not ruling.events:
        return _before_the_roll(workings.declared)
    last = [*run.frames.values()][-1]
    hurled = (trail for frame in run.frames.values() for trail in _aims(frame) if trail.flight)
    trails = (*hurled, *(trail for stage in run.frames for trail in _moves(run, stage)))
    meters = (*health_meters(last.field, run.start), *pool_meters(run, [*run.frames][-1]))
    losses = (chip for stage in run.frames for chip in dice_chips(run, stage, losses_only=True))
    overlay = Overlay(trails=trails, meters=meters, callouts=(*_fallen_scenery(run, ruling), *losses))
    return _with_choice(overlay, run, "")
