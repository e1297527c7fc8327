"""The ruling on a move on the brickfield."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rules_kit.core.board.spaces import reading_order
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.game import Question
from rules_kit.core.input.schema import SpaceName
from rules_kit.core.play import Decision
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.words import counted, listed
from rules_kit.games.toy_battle.common.ask import PaceAsk
from rules_kit.games.toy_battle.common.combatant import piece_on_board, water_step
from rules_kit.games.toy_battle.common.inches import inches_moved, move_pips
from rules_kit.games.toy_battle.common.search import Waypoint

from ..pieces import (
    WATER_PRONE,
    Brickman,
    BrickPosition,
    Stance,
    in_water,
    prone_in,
    stance_name,
    stance_named,
)
from .explain import Stride, no_footing, out_of_reach, reach_steps, route_steps, strides_of
from .search import DEAREST_STEP, StanceSearch


def _split_stance(given: Any) -> Any:
    """A stance may be typed as `reach` spells it: "C2+D2"."""
    if isinstance(given, list) and len(given) == 1 and isinstance(given[0], str):
        return stance_named(given[0])
    return given


Destination = Annotated[tuple[SpaceName, ...], Field(max_length=2), BeforeValidator(_split_stance)]


class MoveAsk(PaceAsk):
    to: Destination = Field((), title="Move to")


@dataclass(frozen=True)
class MoveWorkings:
    """What the search found, by stances and not by their names."""

    search: StanceSearch
    ends: Mapping[Stance, int]
    prone: Sequence[Stance]
    goal: tuple[str, ...] = ()
    strides: Sequence[Stride] = ()
    """The way to the goal, even if it costs too much or has a forbidden climb."""


def _goal(position: BrickPosition, piece: Brickman, ask: MoveAsk) -> tuple[str, ...]:
    """The pips that a leg must end on, if the ask names any."""
    goal = tuple(sorted(ask.to, key=reading_order))
    if len(goal) == 2 and not piece.legs:
        raise ScenarioError(f"ask, to: {quoted(piece.name)} stands on one pip. Give one pip, not two.")
    if len(goal) == 2 and position.grid.distance(goal[0], goal[1], diagonals=False) != 1:
        raise ScenarioError(f"ask, to: legs cannot stand on {listed(goal)}. Use two pips that share an edge.")
    return goal


def _route(
    search: StanceSearch, goal: tuple[str, ...], ends: Mapping[Stance, int], allowance: int
) -> list[Waypoint[int]]:
    """A way to the goal that breaks no rule of climbing, or else one that shows which climb is forbidden."""
    # With enough left over for any step, `ends` already holds every stance that more movement would reach.
    all_found = max(ends.values()) + DEAREST_STEP <= allowance
    cut_off = all_found and not any(map(set(goal).issubset, ends))
    if not cut_off and (route := search.route(goal, allowance)):
        return route
    return search.route(goal, allowance, any_climb=True)


def solve(position: BrickPosition, ask: MoveAsk) -> Ruling:
    piece = piece_on_board(position, ask.piece)
    name = piece.name
    allowance, steps = inches_moved(piece, ask)
    steps.append(move_pips(allowance))
    goal = _goal(position, piece, ask)
    search = StanceSearch(position, piece)
    ends = search.ends(allowance)
    water = search.water_met()
    wet_ends = [stance for stance in ends if not water.isdisjoint(stance)]
    prone = [stance for stance in wet_ends if prone_in(position, piece, stance)]
    reach = {stance_name(stance): cost for stance, cost in ends.items()}
    answer = {"allowance": allowance, "reach": reach, "prone": list(map(stance_name, prone))}

    if not goal:
        new_pips = set(chain.from_iterable(ends)) - set(piece.spaces)
        others = counted(len(new_pips), "other pip") if new_pips else "no other pip"
        return Ruling(
            f"{name} has {counted(allowance, 'pip')} of movement, and can reach {others}.",
            answer,
            (*steps, *reach_steps(search)),
            needs=Decision(name, f"Where does {name} move?", "ask.to", tuple(reach)),
            workings=MoveWorkings(search, ends, prone),
        )

    refusals = no_footing(position, piece, goal)
    route = [] if refusals else _route(search, goal, ends, allowance)
    strides = strides_of(search, route)
    path = [stance_name(search.stance(point.place)) for point in route]
    if any(stride.fault for stride in strides):
        answer |= {"legal": False, "cost": None, "path": [], "tried": path}
    elif route:
        answer |= {"legal": route[-1].spent <= allowance, "cost": route[-1].spent, "path": path}
    else:
        answer |= {"legal": False, "cost": None, "path": []}

    if answer["legal"]:
        end = search.stance(route[-1].place)
        steps += route_steps(piece, strides)
        if in_water(position, end):
            steps.append(water_step(WATER_PRONE, piece, "there"))
        verdict = f"{name} can move to {listed(end)}, using {answer['cost']} of {counted(allowance, 'pip')}"
        verdict += ", and is prone there." if end in prone else "."
    else:
        steps += refusals or out_of_reach(search, strides, allowance)
        verdict = f"{name} cannot end this move on {listed(goal)}."
    return Ruling(verdict, answer, tuple(steps), workings=MoveWorkings(search, ends, prone, goal, strides))


def _next_ask(position: BrickPosition, ask: MoveAsk, ruling: Ruling) -> Changes:
    return {"ask.to": None}


MOVE = Question("Where can it move?", MoveAsk, solve, next_ask=_next_ask)
