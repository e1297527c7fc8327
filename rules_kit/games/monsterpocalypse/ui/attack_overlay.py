"""What the board shows of an attack: its reach before the roll, and each frame of its trace."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

from rules_kit.core.errors import MissingInputError
from rules_kit.core.events import Damaged, Moved, Removed
from rules_kit.core.game import Position
from rules_kit.core.pictures import Callout, Mark, Meter, Overlay, Tone, Trail
from rules_kit.core.ruling import Ruling

from ..attack.ask import AttackAsk
from ..attack.collisions import landing_damage, landings
from ..attack.declared import DeclaredAttack
from ..attack.hits import behind, best_sweep
from ..attack.solve import BEFORE, AttackWorkings
from ..attack.state import AttackRun, Frame
from ..attack.timing import stage_of
from ..battlefield import Battlefield
from ..geometry import aligned, fits, footprint, gaps
from ..pieces import Model, Piece
from ..state import SUPPLY
from .attack_places import choice_places, open_choice, thrown
from .overlay import legend_for
from .pieces import token_of

_LANDING: Mapping[Tone, str] = {
    "good": "tap to land here for 1 damage",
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


def _lines_of_fire(attack: DeclaredAttack, target: Model) -> Iterator[Trail]:
    """An arrow from each model that blasts, or that joins in a brawl, so that a team is seen."""
    if target.at and (attack.ask.type == "blast" or attack.attackers[1:]):
        for model in (one for one in attack.attackers if one.at and one.name != target.name):
            pairs = product(model.spaces, target.spaces)
            yield Trail(min(pairs, key=lambda pair: sum(gaps(pair[:1], pair[1:]))), "bad")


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
        yield from [Trail((start, target.spaces[0]), "bad", flight=True)] if start else _aim(target)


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
    """Mark what a tap can choose, until the choice is made."""
    found = open_choice(run, stage)
    if found is None or (found[0].key in run.ask.choices and not run.broken):
        return overlay
    choice, frame = found
    tone: Tone = "good" if choice.on_board else "warn"
    note = f"tap here for {choice.key}"
    marks = {
        one.spaces[0]: Mark("", tone, note, base=2 if one.spaces[1:] else 1)
        for one in choice_places(choice, frame)
    }
    return replace(overlay, marks=marks, legend={tone: note})


def _pool_meters(run: AttackRun, frame: Frame) -> Iterator[Meter]:
    """A pool is shown only if the scenario gives its size. Otherwise what it gains is."""
    pools, side = frame.pools, run.side
    if not pools.unit_is_assumed:
        yield Meter("Monster Pool", pools.monster or 0, SUPPLY, "action", side)
        yield Meter("Action Dice in play", pools.action_in_play, SUPPLY, "action", side)
        yield Meter("Unit Pool", pools.unit or 0, SUPPLY, "action", side)
    if pools.power is not None:
        yield Meter("Power Pool", pools.power, SUPPLY, "power", side)
    elif run.own_pools.earned:
        yield Meter("Power Dice earned", pools.earned, max(SUPPLY, pools.earned), "power", side)
    if run.enemy_earned:
        earned = frame.enemy_earned
        yield Meter("Defender earned", earned, max(SUPPLY, earned), "power", run.opponent_of(side))


def _health_meters(now: Battlefield, before: Battlefield) -> Iterator[Meter]:
    """Each monster's health, with a gap where it goes hyper."""
    for one in now.models:
        was = before.by_name.get(one.name, one).health
        if one.kind == "monster" and one.health is not None and (one.at or not one.health):
            most = max(one.health, one.piece.full_health or one.piece.health or 0)
            yield Meter(one.name, one.health, most, "health", one.side, was, one.piece.hyper_at)


def _before_the_roll(attack: DeclaredAttack) -> Overlay:
    run = AttackRun(attack, ())
    run.close_frame()
    meters = (*_health_meters(attack.field, attack.field), *_pool_meters(run, run.frames[run.stage]))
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
            mark = Mark("", "info", "tap to land elsewhere", base=2)
            shown = replace(shown, marks=dict.fromkeys(shown.marks, mark), legend={mark.tone: mark.note})
    return replace(
        _with_choice(shown, run, stage),
        meters=(*_health_meters(frame.field, earlier.field), *_pool_meters(run, frame)),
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
    if run is None or run.preview or not run.attacks or not ruling.events:
        return _before_the_roll(workings.declared)
    last = [*run.frames.values()][-1]
    hurled = (trail for frame in run.frames.values() for trail in _aims(frame) if trail.flight)
    trails = (*hurled, *(trail for stage in run.frames for trail in _moves(run, stage)))
    meters = (*_health_meters(last.field, run.start), *_pool_meters(run, last))
    overlay = Overlay(trails=trails, meters=meters, callouts=tuple(_fallen_scenery(run, ruling)))
    return _with_choice(overlay, run, "")
