"""Where a combatant can move on the board, and the way to one space."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

from pydantic import Field

from rules_kit.core.board.grid import HEX_STEPS, SQUARE_STEPS
from rules_kit.core.board.reach import reach
from rules_kit.core.board.spaces import Cell, cell, space_name
from rules_kit.core.input.schema import SpaceName
from rules_kit.core.input.validate import repaint
from rules_kit.core.pictures import Mark, Meter, Overlay, Tone, Trail
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.ui import Button
from rules_kit.core.words import counted, listed

from ..common.combatant import PaceAsk, holders, inches_moved, placed, standing
from ..common.measures import move_spaces
from ..common.search import DETOUR, best_route
from ..common.ui.controls import attack_next, cost_mark, move_question
from .entering import Rolls, Trample, roll_action, water_step
from .pieces import BUILDING, FOREST, OBJECT, OPEN, RUBBLE, WATER, Board, Figure, prone_in

SLOW = {
    FOREST: ("tbs.board.forest.move", "forest"),
    OBJECT: ("tbs.board.object.move", "an object's space"),
    RUBBLE: ("tbs.board.rubble.move", "rubble"),
    WATER: ("tbs.board.water.move", "water"),
}
"""Terrain that counts as two spaces: its rule, and its name in a sentence."""
OCCUPANCY = "tbs.board.occupancy.one-per-space"
_STRAIGHT = tuple(SQUARE_STEPS[way] for way in "NESW")
_HEX = tuple(
    tuple((across + (row + down) // 2, down) for across, down in HEX_STEPS.values()) for row in (0, 1)
)


class MoveAsk(PaceAsk):
    to: SpaceName | None = Field(None, title="Move to")
    rolls: Rolls = ()


class Walker:
    """The steps open to one combatant. It looks only at spaces beside those that it is asked about."""

    def __init__(self, position: Board, piece: Figure) -> None:
        self.grid, self.piece, self.readings = position.grid, piece, position.readings
        self.start = cell(piece.spaces[0])
        self.others = {cell(space): other for space, other in holders(position, piece).items()}
        self.diagonals = self.grid.kind == "hex" or self.readings["tbs-diagonal"] == "one"
        square = tuple(SQUARE_STEPS.values()) if self.diagonals else _STRAIGHT
        self._offsets = _HEX if self.grid.kind == "hex" else (square, square)
        self._exits: dict[Cell, tuple[Cell, int] | None] = {}
        self.met: set[str] = set()
        self.met_others: list[str] = []

    def _entry(self, there: Cell) -> tuple[Cell, int] | None:
        column, row = there
        if not (0 <= column < self.grid.width and 0 <= row < self.grid.height):
            return None
        if there in self.others:
            self.met_others.append(self.others[there].name)
            if self.readings["tbs-pass-combatants"] == "no":
                return None
        terrain = self.grid.rows[row][column][0]
        if terrain == OPEN:
            return there, 1
        self.met.add(terrain)
        if self.piece.ignores_terrain:
            return there, 1
        return None if terrain == BUILDING else (there, 2)

    def moves(self, here: Cell) -> Iterator[tuple[Cell, int]]:
        column, row = here
        known = self._exits
        for across, down in self._offsets[row % 2]:
            there = column + across, row + down
            if there not in known:
                known[there] = self._entry(there)
            if move := known[there]:
                yield move

    def ends(self, allowance: int) -> dict[str, int]:
        """Every space where the move may end, with its least cost."""
        rows, others = self.grid.rows, self.others
        costs = {
            space_name(*there): cost
            for there, cost in reach(self.start, self.moves, allowance, overspend=True).costs.items()
            if there not in others and rows[there[1]][there[0]][0] != BUILDING
        }
        if max(costs.values()) > allowance and self.readings["tbs-last-space"] == "pay":
            return {space: cost for space, cost in costs.items() if cost <= allowance}
        return costs

    def route(self, end: str, allowance: int) -> list[tuple[str, int]]:
        """A cheapest way: of those, the one with the fewest mishaps, and then the straightest."""

        def at_least(here: Cell) -> int:
            return self.grid.distance(space_name(*here), end, diagonals=self.diagonals)

        def tie_break(here: Cell, there: Cell) -> int:
            mishap = self.grid.rows[there[1]][there[0]][0] in (RUBBLE, WATER, OBJECT)
            return 1000 * mishap + abs(here[0] - there[0]) + abs(here[1] - there[1])

        limit = max(allowance, at_least(self.start)) + DETOUR
        found = best_route(
            self.start,
            self.moves,
            arrived=cell(end).__eq__,
            at_least=at_least,
            tie_break=tie_break,
            limit=limit,
        )
        return [(space_name(*there), spent) for there, spent in found]


def _obstacles(walker: Walker) -> Iterator[Step]:
    """What is in the way: buildings and other combatants."""
    name = walker.piece.name
    if BUILDING in walker.met and walker.piece.ignores_terrain:
        yield Step("tbs.board.building.no-stopping", f"{name} may cross a building, but not stop on it.")
    elif BUILDING in walker.met:
        yield Step("tbs.board.building.blocks", f"{name} cannot move into a building or wall.")
    if walker.met_others:
        others = listed(walker.met_others, "or")
        if walker.readings["tbs-pass-combatants"] == "yes":
            yield Step(OCCUPANCY, f"{name} may pass through {others}, but not stop in the same space.")
        else:
            yield Step(OCCUPANCY, f"A space holds one combatant, so {name} cannot move through {others}.")


def _survey(walker: Walker, ends: dict[str, int], allowance: int) -> Iterator[Step]:
    """The rules that shape the whole reach."""
    piece = walker.piece
    if not piece.ignores_terrain:
        for terrain, (rule, words) in SLOW.items():
            if terrain in walker.met:
                yield Step(rule, f"Entering {words} costs 2.")
    elif walker.met:
        yield Step("tbs.assume.powers", f"{piece.name} ignores terrain, so every space costs 1.")
    yield from _obstacles(walker)
    if max(ends.values()) > allowance:
        yield Step(
            "tbs.board.move", "At this table, 1 space of movement is enough for a last step that costs 2."
        )
    if WATER in walker.met | {walker.grid.terrain(piece.spaces[0])}:
        yield water_step(piece, "in water")


def _squeezes(walker: Walker, here: str, there: str) -> bool:
    (x1, y1), (x2, y2), rows = cell(here), cell(there), walker.grid.rows
    corners = rows[y1][x2][0] == rows[y2][x1][0] == BUILDING
    return corners and walker.grid.kind == "square" and not walker.piece.ignores_terrain


def _walk(walker: Walker, route: Sequence[tuple[str, int]], trample: Trample) -> Iterator[Step]:
    """The route, told space by space. Plain open spaces in a row share a sentence."""
    grid, piece = walker.grid, walker.piece

    def plain(leg: tuple[tuple[str, int], tuple[str, int]]) -> bool:
        (here, _), (there, _) = leg
        clear = cell(there) not in walker.others and not _squeezes(walker, here, there)
        return clear and grid.terrain(there) == OPEN

    for is_plain, group in groupby(pairwise(route), plain):
        legs = [(here, there, spent) for (here, _), (there, spent) in group]
        if is_plain:
            spaces = listed(there for _, there, _ in legs)
            cost = "are open and cost 1 each" if legs[1:] else "is open and costs 1"
            yield Step("tbs.board.move", f"{spaces} {cost} ({legs[-1][2]} used).")
            continue
        for here, there, spent in legs:
            terrain = grid.terrain(there)
            if _squeezes(walker, here, there):
                yield Step("tbs.assume.squeeze", f"{piece.name} slips between the corners of two buildings.")
            if other := walker.others.get(cell(there)):
                yield Step(OCCUPANCY, f"{piece.name} passes through {other.name} without stopping.")
            if terrain == OPEN:
                yield Step("tbs.board.move", f"{there} is open and costs 1 ({spent} used).")
            elif terrain == BUILDING:
                text = f"{piece.name} ignores terrain, and crosses the building at {there} without stopping"
                yield Step("tbs.board.building.no-stopping", f"{text} ({spent} used).")
            elif piece.ignores_terrain:
                yield Step(
                    "tbs.assume.powers", f"{piece.name} ignores terrain, so {there} costs 1 ({spent} used)."
                )
            else:
                yield Step(SLOW[terrain][0], f"{there} is {SLOW[terrain][1]} and costs 2 ({spent} used).")
            yield from trample.enter(there, terrain)
            if terrain == WATER:
                yield water_step(piece, "there")
                if not piece.afloat and there != route[-1][0]:
                    yield Step("tbs.assume.wading", "Being prone does not end the move.")


def _arrival(walker: Walker, end: str, trample: Trample) -> Iterator[Step]:
    terrain, name = walker.grid.terrain(end), walker.piece.name
    if terrain == OBJECT and end not in trample.crushed:
        yield Step("tbs.board.occupancy.objects", f"{name} may share the space with the object.")
    elif terrain in (FOREST, RUBBLE, WATER):
        yield Step("tbs.assume.standing-in-terrain", f"{name} may stop in the {SLOW[terrain][1]}.")


def _no_room(walker: Walker, end: str) -> Step | None:
    if other := walker.others.get(cell(end)):
        return Step(OCCUPANCY, f"{other.name} is on {end}, and a space holds only one combatant.")
    if walker.grid.terrain(end) != BUILDING:
        return None
    if walker.piece.ignores_terrain:
        return Step(
            "tbs.board.building.no-stopping", f"{end} is a building: cross it, but do not stop on it."
        )
    return Step("tbs.board.building.blocks", f"{end} is a building or wall, which cannot be moved into.")


def _too_far(walker: Walker, route: Sequence[tuple[str, int]], allowance: int) -> Iterator[Step]:
    if not route:
        yield from _obstacles(walker)
        yield Step("tbs.board.move", f"No way round is short enough for {counted(allowance, 'space')}.")
        return
    if len(route) - 1 > walker.grid.distance(route[0][0], route[-1][0], diagonals=walker.diagonals):
        yield from _obstacles(walker)
    for terrain, (rule, words) in SLOW.items():
        slow = [space for space, _ in route[1:] if walker.grid.terrain(space) == terrain]
        if slow and not walker.piece.ignores_terrain:
            yield Step(rule, f"Entering {words} costs 2, at {listed(slow)}.")
    text = f"The cheapest way costs {route[-1][1]}, and {walker.piece.name} has only {allowance}."
    yield Step("tbs.board.move", text)


def solve(position: Board, ask: MoveAsk) -> Ruling:
    piece, grid = standing(position, ask.piece), position.grid
    start, name = piece.spaces[0], piece.name
    inches, steps = inches_moved(piece, ask)
    allowance, converted = move_spaces(inches)
    steps.append(converted)
    trample = Trample(grid, piece, ask.rolls)
    if grid.terrain(start) == RUBBLE:
        trample.rubble.append(start)
        text = (
            f"{name} starts its turn in rubble, so any special rules of that rubble hit it before it moves."
        )
        steps.append(Step("tbs.board.rubble.effects", text))

    walker = Walker(position, piece)
    ends = walker.ends(allowance)
    wet = WATER in walker.met or grid.terrain(start) == WATER
    prone = [space for space in ends if prone_in(grid, piece, space)] if wet else []
    answer: dict[str, Any] = {"allowance": allowance, "reach": ends, "prone": prone}
    marks = {space: cost_mark(cost, False) for space, cost in ends.items() if space != start}
    marks |= {space: cost_mark(ends[space], True) for space in prone if space != start}
    legend: dict[Tone, str] = {"good": "Can end here, at this cost"}
    if prone:
        legend["warn"] = "Can end here, but prone"
    trails: tuple[Trail, ...] = ()
    left = allowance

    if ask.to is None:
        steps += _survey(walker, ends, allowance)
        others = counted(len(ends) - 1, "other space") if len(ends) > 1 else "no other space"
        verdict = f"{name} has {counted(allowance, 'space')} of movement, and can reach {others}."
    else:
        refusal = _no_room(walker, ask.to)
        route = [] if refusal else walker.route(ask.to, allowance)
        path, cost = [space for space, _ in route], route[-1][1] if route else None
        if ask.to in ends:
            steps += [*_walk(walker, route, trample), *_arrival(walker, ask.to, trample)]
            left -= ends[ask.to]
            if left < 0:
                steps.append(Step("tbs.board.move", "At this table, any movement left pays for a last step."))
            verdict = f"{name} can move to {ask.to}, using {cost} of {counted(allowance, 'space')}"
            verdict += ", and is prone there." if ask.to in prone else "."
        else:
            steps += [refusal] if refusal else _too_far(walker, route, allowance)
            verdict = f"{name} cannot end this move on {ask.to}."
            marks[ask.to], legend["bad"] = Mark(str(cost or "×"), "bad", "out of reach"), "Out of reach"
        if path[1:]:
            trails = (Trail(tuple(path), "info" if ask.to in ends else "bad"),)
        answer |= {"legal": ask.to in ends, "cost": cost, "path": path, **trample.answer()}
    steps += trample.spare_rolls()
    meters = (Meter("Movement left", max(left, 0), allowance),)
    return Ruling(verdict, answer, tuple(steps), Overlay(marks, trails, legend, meters))


def actions(position: Board, ask: MoveAsk, ruling: Ruling) -> list[Button]:
    if not ruling.answer.get("legal") or not ruling.answer["cost"]:
        return attack_next(position, ask.piece)
    if roll := roll_action(ruling.answer["objects"], ask.rolls):
        return [roll]
    changes = {
        **placed(position, position.piece(ask.piece), {"at": ask.to}),
        **repaint(position, dict.fromkeys(ruling.answer["crushed"], OPEN)),
        "ask.to": None,
        "ask.rolls": None,
    }
    return [Button("move", "Make this move", lambda _: changes)]


MOVE = move_question(MoveAsk, solve, actions, "Click a space to see the way there.")
