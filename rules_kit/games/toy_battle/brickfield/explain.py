"""Puts a brickman's move into words: the whole reach, one route, or why there is none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..common.combatant import holders
from .pieces import BRICK, BRICKS, FOREST, TILE, WATER, Brickfield, Brickman, can_stand, in_plates, level
from .stances import Stances

MOVE, STEP, LEGS = "tbs.brick.move", "tbs.assume.brick-step", "tbs.brick.move.legs-attached"
HALF, SINGLY = "tbs.brick.elevation.step-height", "tbs.brick.elevation.one-at-a-time"
ROTATION, SMOOTH = "tbs.brick.rotation.cost", "tbs.brick.term.tile"
SLOW = {FOREST: ("tbs.brick.forest", "forest"), WATER: ("tbs.brick.water.move", "water")}
Route = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Stride:
    """One step or rotation of a route."""

    pips: tuple[str, ...]
    cost: int
    spent: int
    rise: int
    fault: str
    pivot: str | None
    """The pip of the fixed leg, in a rotation."""
    terrain: str | None
    """Forest or water, if a leg that moves lands on one."""

    @property
    def plain(self) -> bool:
        return not (self.rise or self.pivot or self.terrain)


def strides(stances: Stances, route: Route) -> Iterator[Stride]:
    grid = stances.grid
    for (here, before), (there, spent) in pairwise(route):
        old, new, cost = stances.pips(here), stances.pips(there), spent - before
        low, high = stances.footing(here), stances.footing(there)
        assert low
        assert high
        # A shuffle sideways ends in the same place as a half turn, so it is a turn only if that is cheaper.
        turned = here % 3 != there % 3 or cost < high[1]
        pivot = next(pip for pip in new if pip in old) if turned else None
        terrain = next((grid.terrain(pip) for pip in new if pip != pivot and grid.terrain(pip) in SLOW), None)
        yield Stride(new, cost, spent, high[0] - low[0], stances.climb_fault(low, high), pivot, terrain)


def _half(piece: Brickman) -> str:
    return f"{piece.height / 2:g}"


def water_step(piece: Brickman, where: str) -> Step:
    if piece.afloat:
        return Step("tbs.brick.water.prone", f"{piece.name} {piece.afloat}, so is not prone {where}.")
    return Step("tbs.brick.water.prone", f"{piece.name} counts as prone {where}.")


def _in_the_way(stances: Stances) -> Iterator[Step]:
    name, met = stances.piece.name, stances.met
    if "too-high" in met:
        yield Step(
            HALF, f"One step goes up or down at most half of {name}'s height: {_half(stances.piece)} plates."
        )
    if "two-bricks" in met:
        yield Step(SINGLY, "Bricks are climbed one at a time, up or down.")
    if "ledge" in met:
        yield Step(LEGS, "Both legs need pips at the same height to stand on.")
    if TILE in met:
        yield Step(SMOOTH, f"A tile has no pips, so {name} cannot move on it.")
    if stances.met_others:
        yield Step(STEP, f"{name} cannot use the pips under {listed(stances.met_others, 'or')}.")


def survey(stances: Stances) -> Iterator[Step]:
    """The rules that shape the whole reach."""
    piece, met = stances.piece, stances.met
    yield Step(STEP, "A step goes one pip in any direction, and costs 1.")
    if piece.legs:
        yield Step(ROTATION, "A rotation swings one leg round the other, and costs 1.")
    if not piece.ignores_terrain:
        for letter, (rule, words) in SLOW.items():
            if letter in met:
                yield Step(rule, f"Stepping onto {words} costs 2.")
    elif met & SLOW.keys():
        yield Step("tbs.assume.brick-powers", f"{piece.name} ignores terrain, so forest and water cost 1.")
    if "climb" in met:
        yield Step("tbs.brick.elevation.climbable", f"{piece.name} may climb on blocks that have pips.")
    yield from _in_the_way(stances)
    if WATER in met:
        yield water_step(piece, "in water")


def _stride_steps(stances: Stances, stride: Stride) -> Iterator[Step]:
    piece, where, used = stances.piece, listed(stride.pips), f"{stride.spent} used"
    if stride.pivot:
        (landing,) = (pip for pip in stride.pips if pip != stride.pivot)
        onto = f"{SLOW[stride.terrain][1]} at " if stride.terrain else ""
        text = f"Rotate on {stride.pivot}, swinging the other leg to {onto}{landing}."
        text += f" That costs {stride.cost} ({used})."
        yield Step(SLOW[stride.terrain][0] if stride.terrain and stride.cost > 1 else ROTATION, text)
        return
    if stride.rise:
        way = f"{'up' if stride.rise > 0 else 'down'} {in_plates(abs(stride.rise))}"
        paid = "" if stride.terrain else f" ({used})"
        yield Step(HALF, f"Climb {way} to {where}, within the limit of {_half(piece)}{paid}.")
    if stride.terrain and piece.ignores_terrain:
        yield Step(
            "tbs.assume.brick-powers", f"{piece.name} ignores terrain, and steps to {where} for 1 ({used})."
        )
    elif stride.terrain:
        rule, words = SLOW[stride.terrain]
        yield Step(rule, f"The step to {where} lands on {words}, and costs 2 ({used}).")


def walk(stances: Stances, route: Route) -> Iterator[Step]:
    """A route, stride by stride. Plain steps in a row share a sentence."""
    for plain, group in groupby(strides(stances, route), lambda stride: stride.plain):
        run = list(group)
        if plain:
            yield Step(
                MOVE, f"Take {counted(len(run), 'step')} to {listed(run[-1].pips)} ({run[-1].spent} used)."
            )
        else:
            for stride in run:
                yield from _stride_steps(stances, stride)


def no_footing(position: Brickfield, piece: Brickman, goal: Sequence[str]) -> list[Step]:
    """Every reason why the figure could not stand on these pips, however it came."""
    grid, others, steps = position.grid, holders(position, piece), []
    for pip in goal:
        if grid.terrain(pip) == TILE:
            steps.append(Step(SMOOTH, f"{pip} is a smooth tile, with no pip to stand on."))
        if pip in others:
            steps.append(Step(STEP, f"{others[pip].name} is standing on {pip}."))
    if len({level(grid, pip) for pip in goal}) > 1:
        steps.append(
            Step(LEGS, f"{listed(goal)} are at different heights, so one leg would hang in the air.")
        )
    if not steps and piece.legs and len(goal) == 1:
        beside = grid.neighbours(goal[0], diagonals=False)
        if not any(can_stand(grid, (goal[0], pip)) and pip not in others for pip in beside):
            steps.append(
                Step(LEGS, f"There is no free pip beside {goal[0]}, at its height, for the other leg.")
            )
    return steps


def _forbidden(stances: Stances, stride: Stride, higher: Sequence[str]) -> Iterator[Step]:
    piece, rise = stances.piece, abs(stride.rise)
    step = f"The step {'up' if stride.rise > 0 else 'down'} to {listed(stride.pips)} is {in_plates(rise)}"
    bricks = any(stances.grid.terrain(pip) == BRICKS for pip in higher)
    if stride.fault == "too-high":
        yield Step(HALF, f"{step}. That is more than {_half(piece)}, which is half of {piece.name}'s height.")
    if bricks and rise > BRICK and stances.readings["brick-climb"] == "one-brick":
        lead = "It is also" if stride.fault == "too-high" else f"{step}. That is"
        yield Step(SINGLY, f"{lead} more than one brick, and bricks are climbed one at a time.")
    if bricks and stride.rise > 0:
        yield Step("tbs.brick.building", "That wall blocks the way, and no way round is short enough.")


def out_of_reach(stances: Stances, route: Route, allowance: int) -> Iterator[Step]:
    """Why a route fails: a climb that is not allowed, or else its cost."""
    if not route:
        yield from _in_the_way(stances)
        yield Step(MOVE, f"No way round is short enough for {counted(allowance, 'pip')}.")
        return
    run = list(strides(stances, route))
    for (before, _), stride in zip(route, run, strict=False):
        if stride.fault:
            yield from _forbidden(stances, stride, stride.pips if stride.rise > 0 else stances.pips(before))
            return
    for letter, (rule, words) in SLOW.items():
        if slow := sum(stride.terrain == letter and stride.cost > 1 for stride in run):
            yield Step(
                rule, f"Landing on {words} costs 2, and the way there does that {counted(slow, 'time')}."
            )
    start, end = stances.pips(route[0][0]), run[-1].pips
    if len(run) > max(stances.grid.distance(one, other) for one in start for other in end):
        yield from _in_the_way(stances)
    yield Step(
        MOVE, f"The cheapest way costs {run[-1].spent}, and {stances.piece.name} has only {allowance}."
    )
