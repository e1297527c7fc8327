"""Puts a brickman's move into words: the whole reach, one route, or why there is none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from rules_kit.core.events import Moved
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed
from rules_kit.games.toy_battle.common.combatant import occupants, water_step
from rules_kit.games.toy_battle.common.search import Waypoint

from ..pieces import (
    FOREST,
    LEGS_ATTACHED,
    TILE,
    WATER,
    WATER_PRONE,
    Brickman,
    BrickPosition,
    Stance,
    can_stand,
    level,
    stance_name,
)
from .search import Footing, StanceSearch, climbs_bricks, turns

_MOVE = "tbs.brick.move"
_STEPPING = "tbs.assume.brick-step"
_POWERS = "tbs.assume.brick-powers"
_HALF_HEIGHT = "tbs.brick.elevation.step-height"
_ONE_AT_A_TIME = "tbs.brick.elevation.one-at-a-time"
_ROTATION = "tbs.brick.rotation.cost"
_SMOOTH = "tbs.brick.term.tile"
_SLOW = {FOREST: ("tbs.brick.forest", "forest"), WATER: ("tbs.brick.water.move", "water")}
"""Terrain that counts as two pips: its rule, and its name in a sentence."""


@dataclass(frozen=True)
class Stride:
    """One step or rotation of a route."""

    here: Stance
    there: Stance
    footing_here: Footing
    footing_there: Footing
    cost: int
    spent: int
    fault: str
    """Why it is a forbidden climb, if it is one."""
    pivot: str | None
    """The pip of the fixed leg, in a rotation."""
    terrain: str | None
    """Forest or water, if a leg that moves lands on one."""

    @property
    def rise(self) -> int:
        return self.footing_there.level - self.footing_here.level

    @property
    def way(self) -> str:
        return "up" if self.rise > 0 else "down"

    @property
    def plain(self) -> bool:
        return not (self.rise or self.pivot or self.terrain)


def _stride(search: StanceSearch, start: Waypoint[int], end: Waypoint[int]) -> Stride:
    here, there = search.stance(start.place), search.stance(end.place)
    footing_here, footing_there = search.footing(start.place), search.footing(end.place)
    cost, pivot = end.spent - start.spent, None
    # A shuffle sideways ends in the same place as a half turn, so it is a turn only if that is cheaper.
    if turns(start.place, end.place) or cost < footing_there.cost:
        pivot = next(pip for pip in there if pip in here)
    landed_on = [search.grid.terrain(pip) for pip in there if pip != pivot]
    terrain = next((letter for letter in landed_on if letter in _SLOW), None)
    fault = search.climb_fault(footing_here, footing_there)
    return Stride(here, there, footing_here, footing_there, cost, end.spent, fault, pivot, terrain)


def strides_of(search: StanceSearch, route: Sequence[Waypoint[int]]) -> list[Stride]:
    return [_stride(search, start, end) for start, end in pairwise(route)]


def _obstacles(search: StanceSearch) -> Iterator[Step]:
    """What is in the way: heights, tiles and other brickmen."""
    name, limit = search.piece.name, search.piece.climb_limit
    if "too-high" in search.met_heights:
        yield Step(
            _HALF_HEIGHT, f"One step goes up or down at most half of {name}'s height: {limit:g} plates."
        )
    if "two-bricks" in search.met_heights:
        yield Step(_ONE_AT_A_TIME, "Bricks are climbed one at a time, up or down.")
    if "ledge" in search.met_heights:
        yield Step(LEGS_ATTACHED, "Both legs need pips at the same height to stand on.")
    if TILE in search.met_terrain:
        yield Step(_SMOOTH, f"A tile has no pips, so {name} cannot move on it.")
    if search.met_others:
        yield Step(_STEPPING, f"{name} cannot use the pips under {listed(search.met_others, 'or')}.")


def reach_steps(search: StanceSearch) -> Iterator[Step]:
    """The rules that shape the whole reach."""
    piece = search.piece
    yield Step(_STEPPING, "A step goes one pip in any direction, and costs 1.")
    if piece.legs:
        yield Step(_ROTATION, "A rotation swings one leg round the other, and costs 1.")
    if not piece.ignores_terrain:
        for letter, (rule, words) in _SLOW.items():
            if letter in search.met_terrain:
                yield Step(rule, f"Stepping onto {words} costs 2.")
    elif not search.met_terrain.isdisjoint(_SLOW):
        yield Step(_POWERS, f"{piece.name} ignores terrain, so forest and water cost 1.")
    if "climb" in search.met_heights:
        yield Step("tbs.brick.elevation.climbable", f"{piece.name} may climb on blocks that have pips.")
    yield from _obstacles(search)
    if WATER in search.met_terrain:
        yield water_step(WATER_PRONE, piece, "in water")


def _rotation_step(stride: Stride) -> Step:
    (landing,) = (pip for pip in stride.there if pip != stride.pivot)
    rule = _ROTATION
    if stride.terrain:
        terrain_rule, words = _SLOW[stride.terrain]
        landing = f"{words} at {landing}"
        if stride.cost > 1:
            rule = terrain_rule
    text = f"Rotate on {stride.pivot}, swinging the other leg to {landing}."
    return Step(rule, f"{text} That costs {stride.cost} ({stride.spent} used).")


def _stride_steps(piece: Brickman, stride: Stride) -> Iterator[Step]:
    """One or two steps for a stride that is not plain."""
    where, used = listed(stride.there), f"{stride.spent} used"
    if stride.pivot:
        yield _rotation_step(stride)
        return
    if stride.rise:
        climb = f"Climb {stride.way} {counted(abs(stride.rise), 'plate')} to {where}"
        paid = "" if stride.terrain else f" ({used})"
        yield Step(_HALF_HEIGHT, f"{climb}, within the limit of {piece.climb_limit:g}{paid}.")
    if stride.terrain and piece.ignores_terrain:
        yield Step(_POWERS, f"{piece.name} ignores terrain, and steps to {where} for 1 ({used}).")
    elif stride.terrain:
        rule, words = _SLOW[stride.terrain]
        yield Step(rule, f"The step to {where} lands on {words}, and costs 2 ({used}).")


def _moved(piece: Brickman, strides: Sequence[Stride]) -> Moved:
    stances = [strides[0].here, *(stride.there for stride in strides)]
    return Moved(piece.name, tuple(map(stance_name, stances)), "its move")


def route_steps(piece: Brickman, strides: Sequence[Stride]) -> Iterator[Step]:
    """A legal route, stride by stride. Plain steps in a row share a sentence."""
    for plain, group in groupby(strides, lambda stride: stride.plain):
        run = list(group)
        if plain:
            text = f"Take {counted(len(run), 'step')} to {listed(run[-1].there)} ({run[-1].spent} used)."
            yield Step(_MOVE, text).causing(_moved(piece, run))
        else:
            for stride in run:
                first, *rest = _stride_steps(piece, stride)
                yield first.causing(_moved(piece, [stride]))
                yield from rest
    if piece.legs:
        yield Step(LEGS_ATTACHED, f"{piece.name} stops with both legs on pips.")


def no_footing(position: BrickPosition, piece: Brickman, goal: Sequence[str]) -> list[Step]:
    """Every reason why the brickman could not stand on these pips, however it came."""
    grid, others, steps = position.grid, occupants(position, but=piece), []
    for pip in goal:
        if grid.terrain(pip) == TILE:
            steps.append(Step(_SMOOTH, f"{pip} is a smooth tile, with no pip to stand on."))
        if pip in others:
            steps.append(Step(_STEPPING, f"{others[pip].name} is standing on {pip}."))
    if len({level(grid, pip) for pip in goal}) > 1:
        text = f"{listed(goal)} are at different heights, so one leg would hang in the air."
        steps.append(Step(LEGS_ATTACHED, text))
    if not steps and piece.legs and len(goal) == 1:
        beside = grid.neighbours(goal[0], diagonals=False)
        if not any(can_stand(grid, (goal[0], pip)) and pip not in others for pip in beside):
            text = f"No free pip beside {goal[0]} is level, for the other leg."
            steps.append(Step(LEGS_ATTACHED, text))
    return steps


def _forbidden_climb(search: StanceSearch, stride: Stride) -> Iterator[Step]:
    piece = search.piece
    size = f"The step {stride.way} to {listed(stride.there)} is {counted(abs(stride.rise), 'plate')}"
    if stride.fault == "too-high":
        text = f"{size}. That is more than {piece.climb_limit:g}, which is half of {piece.name}'s height."
        yield Step(_HALF_HEIGHT, text)
    if search.breaks_one_brick(stride.footing_here, stride.footing_there):
        lead = "It is also" if stride.fault == "too-high" else f"{size}. That is"
        yield Step(_ONE_AT_A_TIME, f"{lead} more than one brick, and bricks are climbed one at a time.")
    if stride.rise > 0 and climbs_bricks(stride.footing_here, stride.footing_there):
        yield Step("tbs.brick.building", "That wall blocks the way, and no way round is short enough.")


def out_of_reach(search: StanceSearch, strides: Sequence[Stride], allowance: int) -> Iterator[Step]:
    """Why a route fails: there is none, it has a climb that is not allowed, or it costs too much."""
    if not strides:
        yield from _obstacles(search)
        yield Step(_MOVE, f"No way round is short enough for {counted(allowance, 'pip')}.")
        return
    for stride in strides:
        if stride.fault:
            yield from _forbidden_climb(search, stride)
            return
    for letter, (rule, words) in _SLOW.items():
        if slow := [stride for stride in strides if stride.terrain == letter and stride.cost > 1]:
            times = counted(len(slow), "time")
            yield Step(rule, f"Landing on {words} costs 2, and the way there does that {times}.")
    start, end = strides[0].here, strides[-1].there
    if len(strides) > max(search.grid.distance(one, other) for one in start for other in end):
        yield from _obstacles(search)
    text = f"The cheapest way costs {strides[-1].spent}, and {search.piece.name} has only {allowance}."
    yield Step(_MOVE, text)
