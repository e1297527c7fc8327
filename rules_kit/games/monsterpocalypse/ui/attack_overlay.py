"""What the board shows of an attack: its reach before the roll, each frame of its trace, and its victims."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules_kit.core.errors import MissingInputError
from rules_kit.core.events import Moved
from rules_kit.core.game import Position
from rules_kit.core.pictures import Mark, Meter, Overlay, Tone, Trail
from rules_kit.core.ruling import Ruling

from ..attack.ask import AttackAsk
from ..attack.collisions import landing_damage, landings
from ..attack.declared import DeclaredAttack
from ..attack.hits import behind, best_sweep
from ..attack.solve import BEFORE, AttackWorkings
from ..attack.state import AttackRun, Frame
from ..choices import DECLINE
from ..geometry import aligned, fits, footprint
from ..pieces import Model, Piece
from ..state import SUPPLY
from .overlay import legend_for
from .pieces import token_of

_LANDING: Mapping[Tone, str] = {
    "good": "tap to land its top left here, for 1 damage",
    "warn": "tap to land for 2 or 3",
    "bad": "tap to land for 4 or more",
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


def _as_declared(attack: DeclaredAttack) -> Overlay:
    """The target, the spaces in danger, or each landing place with the damage that it would do."""
    leader, target = attack.leader, attack.target
    mighty = leader.kind == "monster" and leader.at
    if target is None:
        return _sweep(attack) if mighty else Overlay()
    if mighty and target.at and aligned(leader.spaces, target.spaces):
        if attack.ask.has_landing and target.kind == "monster":
            return _landing_places(attack, target)
        if attack.ask.type == "ram":
            return _in_danger(behind(attack, target), "struck by the wreckage", _aim(target))
    return Overlay(trails=tuple(_aim(target)))


def _trails(run: AttackRun, stage: str) -> Iterator[Trail]:
    """What is aimed at and what moves in one stage."""
    for start, target in run.frames[stage].aims:
        yield from [Trail((start, target.spaces[0]), "bad")] if start else _aim(target)
    paths: list[tuple[str, tuple[str, ...]]] = []
    for event in (event for step in run.steps if step.stage == stage for event in step.events):
        if isinstance(event, Moved) and paths and paths[-1][0] == event.piece:
            paths[-1] = event.piece, paths[-1][1] + event.path[1:]
        elif isinstance(event, Moved):
            paths.append((event.piece, event.path))
    yield from (Trail(path, base=run.field[name].size) for name, path in paths)


def _meters(run: AttackRun, frame: Frame) -> Iterator[Meter]:
    """The counts worth watching. A pool is shown only if the scenario gives its size."""
    for one in run.start.in_play:
        if one.health and (now := frame.field[one.name].health) is not None:
            yield Meter(f"{one.name}’s health", now, max(now, one.piece.full_health or one.health))
    pools = frame.pools
    if not pools.unit_is_assumed:
        yield Meter("Monster Pool", pools.monster or 0, SUPPLY)
        yield Meter("Action Dice in play", pools.action_in_play, SUPPLY)
        yield Meter("Unit Pool", pools.unit or 0, SUPPLY)
    if pools.power is not None:
        yield Meter("Power Pool", pools.power, SUPPLY)
    yield Meter("Power Dice earned", pools.earned, max(SUPPLY, pools.earned))
    if frame.enemy_earned:
        yield Meter("Defender earned", frame.enemy_earned, max(SUPPLY, frame.enemy_earned))


def frame_overlay(position: Position[Piece], ask: AttackAsk, ruling: Ruling, stage: str) -> Overlay:
    """The board as it is at the end of one stage."""
    workings: AttackWorkings = ruling.workings
    run = workings.run
    if run is None or stage not in run.frames:
        return _as_declared(workings.declared)
    frame = run.frames[stage]
    models = sorted(
        frame.field.models, key=lambda model: model.name not in frame.doomed and not model.is_tile
    )
    tokens = tuple(token_of(one, "destroyed" if one.name in frame.doomed else "") for one in models)
    offered = (
        at for one in frame.choices if one.on_board and one.key not in ask.choices for at in one.options
    )
    marks = {at: Mark("", "good", "tap to move its top left here") for at in offered if at != DECLINE}
    trails = _as_declared(workings.declared).trails if stage == BEFORE else tuple(_trails(run, stage))
    legend = {mark.tone: mark.note for mark in marks.values()}
    return Overlay(marks, trails, legend, tuple(_meters(run, frame)), tokens)


def attack_overlay(position: Position[Piece], ask: AttackAsk, ruling: Ruling) -> Overlay:
    """Once rolled, what became of each model, marked on the board as it was before."""
    workings: AttackWorkings = ruling.workings
    run = workings.run
    if run is None or run.preview or run.broken or ask.has_landing:
        return _as_declared(workings.declared)
    fates = {name: Mark(f"−{points}", "warn", "damaged") for name, points in run.damage.items()}
    fates |= dict.fromkeys(run.returned, Mark("", "info", "sent back to reserves"))
    fates |= dict.fromkeys(run.destroyed, Mark("×", "bad", "destroyed"))
    marks = {
        model.spaces[0]: replace(fates[model.name], base=model.size)
        for model in run.start.in_play
        if model.name in fates
    }
    trails = dict.fromkeys(trail for stage in run.frames for trail in _trails(run, stage))
    return Overlay(marks, tuple(trails), {mark.tone: mark.note for mark in marks.values()})
