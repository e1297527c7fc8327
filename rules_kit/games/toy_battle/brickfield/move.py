"""Where a figure can move on the brickfield, and the way to one pip."""

from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rules_kit.core.board.spaces import reading_order
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.input.schema import SpaceName
from rules_kit.core.pictures import Chart, Mark, Meter, Overlay, Series, Tone, Trail
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.ui import Button
from rules_kit.core.words import counted, listed

from ..common.combatant import PaceAsk, inches_moved, placed, standing
from ..common.measures import move_pips
from ..common.ui.controls import attack_next, cost_mark, move_question
from .explain import LEGS, Route, no_footing, out_of_reach, strides, survey, walk, water_step
from .pieces import BRICK, WATER, Brickfield, Brickman, in_water, stance_keys, stance_name
from .stances import Stances


def _unjoined(given: Any) -> Any:
    """A stance may be typed as `reach` spells it: "C2+D2"."""
    joined = isinstance(given, list) and len(given) == 1 and isinstance(given[0], str)
    return given[0].split("+") if joined else given


class MoveAsk(PaceAsk):
    to: Annotated[
        tuple[SpaceName, ...], Field(max_length=2, title="Move to"), BeforeValidator(_unjoined)
    ] = ()


def _goal(position: Brickfield, piece: Brickman, ask: MoveAsk) -> tuple[str, ...]:
    goal = tuple(sorted(ask.to, key=reading_order))
    if goal[1:] and not piece.legs:
        raise ScenarioError(f"ask, to: {quoted(piece.name)} stands on one pip. Give one pip, not two.")
    if goal[1:] and position.grid.distance(goal[0], goal[1], diagonals=False) != 1:
        raise ScenarioError(f"ask, to: legs cannot stand on {listed(goal)}. Use two pips that share an edge.")
    return goal


def _marks(ends: dict[tuple[str, ...], int], prone: set[tuple[str, ...]]) -> dict[str, Mark]:
    """Each pip shows the least that it costs to get a leg onto it, dry if that is no dearer."""
    least: dict[str, tuple[int, bool]] = {}
    for pips, cost in ends.items():
        outcome = cost, pips in prone
        for pip in pips:
            if pip not in least or outcome < least[pip]:
                least[pip] = outcome
    return {pip: cost_mark(*outcome) for pip, outcome in least.items() if outcome[0]}


def _route(
    stances: Stances, goal: tuple[str, ...], ends: dict[tuple[str, ...], int], allowance: int
) -> Route:
    """A legal way to the goal, or else one that shows which climb is forbidden."""
    # With enough left over for any step, `ends` already holds every stance that more movement would reach.
    cut_off = max(ends.values()) + 2 <= allowance and not any(map(set(goal).issubset, ends))
    legal = [] if cut_off else stances.route(goal, allowance)
    return legal or stances.route(goal, allowance, any_climb=True)


def solve(position: Brickfield, ask: MoveAsk) -> Ruling:
    piece = standing(position, ask.piece)
    allowance, steps = inches_moved(piece, ask)
    steps.append(move_pips(allowance))
    goal, name, stances = _goal(position, piece, ask), piece.name, Stances(position, piece)
    ends = stances.ends(allowance)
    wet = WATER in stances.met and not piece.afloat
    prone = [pips for pips in ends if in_water(position, pips)] if wet else []
    answer: dict[str, Any] = {
        "allowance": allowance,
        "reach": {stance_name(pips): cost for pips, cost in ends.items()},
        "prone": [stance_name(pips) for pips in prone],
    }
    marks = _marks(ends, set(prone))
    legend: dict[Tone, str] = {"good": "A leg can end here, at this cost"}
    if prone:
        legend["warn"] = "Can end here, but prone"
    trails: tuple[Trail, ...] = ()
    left = allowance

    if not goal:
        steps += survey(stances)
        others = counted(len(marks), "other pip") if marks else "no other pip"
        verdict = f"{name} has {counted(allowance, 'pip')} of movement, and can reach {others}."
    else:
        refusals = no_footing(position, piece, goal)
        route = [] if refusals else _route(stances, goal, ends, allowance)
        steep = any(stride.fault for stride in strides(stances, route))
        path, cost = (
            [stances.pips(stance) for stance, _ in route],
            route[-1][1] if route and not steep else None,
        )
        legal = cost is not None and cost <= allowance
        answer |= {"legal": legal, "cost": cost, "path": []}
        answer["tried" if steep else "path"] = [stance_name(pips) for pips in path]
        if legal:
            steps += walk(stances, route)
            left, end = allowance - route[-1][1], path[-1]
            if piece.legs:
                steps.append(Step(LEGS, f"{name} stops with both legs on pips."))
            if in_water(position, end):
                steps.append(water_step(piece, "there"))
            verdict = f"{name} can move to {listed(end)}, using {cost} of {counted(allowance, 'pip')}"
            verdict += ", and is prone there." if end in prone else "."
        else:
            steps += refusals or out_of_reach(stances, route, allowance)
            verdict = f"{name} cannot end this move on {listed(goal)}."
            marks |= dict.fromkeys(goal, Mark(str(cost or "×"), "bad", "out of reach"))
            legend["bad"] = "Out of reach"
        if path[1:]:
            trails = _trails(path, goal, "info" if legal else "bad")
    meters = (Meter("Movement left", left, allowance),)
    return Ruling(verdict, answer, tuple(steps), Overlay(marks, trails, legend, meters))


def _trails(path: list[tuple[str, ...]], goal: tuple[str, ...], tone: Tone) -> tuple[Trail, ...]:
    """An arrow through a pip of each stance, and a ring round the last stance."""
    line = [goal[0]]
    for after, pips in pairwise(reversed(path)):
        shared = set(pips) & set(after)
        if line[-1] not in shared:
            line.append(next(pip for pip in pips if pip in shared) if shared else pips[after.index(line[-1])])
    spaces = tuple(dict.fromkeys(reversed(line)))
    ring = Trail(path[-1], tone, outline=True)
    return (Trail(spaces, tone), ring) if spaces[1:] else (ring,)


def side_view(position: Brickfield, ask: MoveAsk, ruling: Ruling) -> Chart | None:
    """The ground under each stance of the way, against the most that each step could climb or drop."""
    path = [name.split("+") for name in ruling.answer.get("path") or ruling.answer.get("tried", ())]
    if not path[1:]:
        return None
    stances = Stances(position, position.piece(ask.piece))
    footings = [footing for pips in path if (footing := stances.footing(stances.stance(pips)))]
    singly = position.readings.peek("brick-climb") == "one-brick"
    rows: list[tuple[float | None, ...]] = [(footings[0][0], None, None, None)]
    for here, there in pairwise(footings):
        fault, way = stances.climb_fault(here, there), -1 if there[0] < here[0] else 1
        half, brick = (max(0, here[0] + way * most) for most in (stances.piece.height / 2, BRICK))
        on_bricks = singly and here[0] != there[0] and max(here, there)[2]
        rows.append(
            (None if fault else there[0], there[0] if fault else None, half, brick if on_bricks else None)
        )
    ground, steep, halves, bricks = zip(*rows, strict=True)
    series = (
        Series("Ground", ground),
        Series("Too big a step", steep),
        Series("Limit: half its height", halves, "limit"),
        Series("Limit: one brick", bricks, "line"),
    )
    shown_series = tuple(one for one in series if any(value is not None for value in one.values))
    labels = tuple(pips[0] for pips in path)
    return Chart("The way there, from the side", "Each step", "Height in plates", labels, shown_series)


def _actions(position: Brickfield, ask: MoveAsk, ruling: Ruling) -> list[Button]:
    if not ruling.answer.get("legal") or not ruling.answer["cost"]:
        return attack_next(position, ask.piece)
    keys = stance_keys(ruling.answer["path"][-1].split("+"))
    changes = {**placed(position, position.piece(ask.piece), keys), "ask.to": None}
    return [Button("move", "Make this move", lambda _: changes)]


MOVE = replace(
    move_question(MoveAsk, solve, _actions, "Click a pip to see the way there, or why it is out of reach."),
    figures={"side-view": side_view},
)
