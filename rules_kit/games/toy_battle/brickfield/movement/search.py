"""The steps and rotations open to one brickman, searched on whole numbers for speed.

Pips are numbered row by row on a field with a margin, so that no step needs a test for the edge.
A stance's code is three times the number of its top or left pip, plus its shape.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules_kit.core.board.grid import SQUARE_STEPS
from rules_kit.core.board.reach import reach
from rules_kit.core.board.spaces import cell, space_name
from rules_kit.games.toy_battle.common.combatant import occupants
from rules_kit.games.toy_battle.common.search import DETOUR, Waypoint, best_route

from ..pieces import (
    BRICKS,
    FOREST,
    PLATES_PER_BRICK,
    TILE,
    WATER,
    Brickman,
    BrickPosition,
    Stance,
    plates,
    stance_name,
)

_SHAPES = 3
_ONE_PIP, _ACROSS, _UPRIGHT = range(_SHAPES)
_MARGIN = 2
DEAREST_STEP = 2
# In a tie between routes, water is worse than a turn, and a turn is worse than a diagonal.
_WATER_PENALTY, _TURN_PENALTY, _DIAGONAL_PENALTY = 100, 3, 1


@dataclass(frozen=True, slots=True)
class Footing:
    """What a pip or a stance is like to stand on."""

    level: int
    """Its height in plates."""
    cost: int
    """The cost of a step onto it."""
    on_bricks: bool


@lru_cache(maxsize=2048)
def _footing_of(text: str, ignores_terrain: bool) -> Footing | None:
    """The footing on a pip, from the map's spelling of it. A tile gives none."""
    letter = text[0]
    if letter == TILE:
        return None
    slow = letter in (FOREST, WATER) and not ignores_terrain
    return Footing(plates(text), DEAREST_STEP if slow else 1, letter == BRICKS)


def climbs_bricks(here: Footing, there: Footing) -> bool:
    """Whether a step goes up onto bricks, or down from them."""
    higher = here if here.level > there.level else there
    return here.level != there.level and higher.on_bricks


def turns(here: int, there: int) -> bool:
    """Whether the stances with these codes face different ways."""
    return here % _SHAPES != there % _SHAPES


class StanceSearch:
    """Looks only at pips beside the stances that it is asked about."""

    def __init__(self, position: BrickPosition, piece: Brickman) -> None:
        self.grid, self.piece, self.readings = position.grid, piece, position.readings
        self._row_length = self.grid.width + 2 * _MARGIN
        self._second_leg = (0, 1, self._row_length)
        """For each shape, how far the second leg's number is from the first's."""
        self._shifts = [
            _SHAPES * (down * self._row_length + across) for across, down in SQUARE_STEPS.values()
        ]
        self._rotations = [self._rotations_of(shape) for shape in range(_SHAPES)]
        self._others = {self._number(pip): other for pip, other in occupants(position, but=piece).items()}
        self._start = self._code(piece.spaces)
        self._pip_footings: dict[int, Footing | None] = {}
        self._stance_footings: dict[int, Footing | None] = {}
        self._wet_pips: set[int] = set()
        self._costs: dict[int, int] = {}
        self._onward: dict[int, list[tuple[int, int]]] = {}
        """With `_costs`, what `ends` found: the moves from each stance that had movement left."""
        self.met_terrain: set[str] = set()
        self.met_heights: set[str] = set()
        """Whichever of `ledge`, `climb`, `too-high` and `two-bricks` came up."""
        self.met_others: list[str] = []

    def _rotations_of(self, shape: int) -> list[tuple[int, int]]:
        """Each rotation's change to the code, and where its moving leg lands, counted from the first leg."""
        if shape == _ONE_PIP:
            return []
        legs, rotations = (0, self._second_leg[shape]), []
        for fixed in legs:
            for swing in (1, -1, self._row_length, -self._row_length):
                landing = fixed + swing
                if landing not in legs:
                    new_shape = _ACROSS if abs(swing) == 1 else _UPRIGHT
                    rotations.append((_SHAPES * min(fixed, landing) + new_shape - shape, landing))
        return rotations

    def _number(self, pip: str) -> int:
        column, row = cell(pip)
        return (row + _MARGIN) * self._row_length + column + _MARGIN

    def _name(self, number: int) -> str:
        row, column = divmod(number, self._row_length)
        return space_name(column - _MARGIN, row - _MARGIN)

    def _text(self, number: int) -> str | None:
        """The map's spelling of a pip, or None in the margin."""
        row, column = divmod(number, self._row_length)
        row, column = row - _MARGIN, column - _MARGIN
        if 0 <= row < self.grid.height and 0 <= column < self.grid.width:
            return self.grid.rows[row][column]
        return None

    def _legs(self, code: int) -> tuple[int, ...]:
        first, shape = divmod(code, _SHAPES)
        return (first,) if shape == _ONE_PIP else (first, first + self._second_leg[shape])

    def _code(self, stance: Stance) -> int:
        first, last = self._number(stance[0]), self._number(stance[-1])
        return _SHAPES * first + self._second_leg.index(last - first)

    def stance(self, code: int) -> Stance:
        return tuple(map(self._name, self._legs(code)))

    def _pip_footing(self, number: int) -> Footing | None:
        if number in self._pip_footings:
            return self._pip_footings[number]
        footing = None
        if other := self._others.get(number):
            if other.name not in self.met_others:
                self.met_others.append(other.name)
        elif text := self._text(number):
            self.met_terrain.add(text[0])
            if text[0] == WATER:
                self._wet_pips.add(number)
            footing = _footing_of(text, self.piece.ignores_terrain)
        self._pip_footings[number] = footing
        return footing

    def _footing(self, code: int) -> Footing | None:
        """How the brickman would stand in a stance, if it can."""
        if code in self._stance_footings:
            return self._stance_footings[code]
        first, shape = divmod(code, _SHAPES)
        one, other = self._pip_footing(first), self._pip_footing(first + self._second_leg[shape])
        if one is None or other is None:
            footing = None
        elif one is other:
            footing = one
        elif one.level != other.level:
            self.met_heights.add("ledge")
            footing = None
        else:
            footing = Footing(one.level, max(one.cost, other.cost), one.on_bricks or other.on_bricks)
        self._stance_footings[code] = footing
        return footing

    def footing(self, code: int) -> Footing:
        """How the brickman stands in a stance that the search has reached."""
        footing = self._footing(code)
        assert footing
        return footing

    def breaks_one_brick(self, here: Footing, there: Footing) -> bool:
        """Whether a step climbs more than one brick, at a table that forbids it."""
        if abs(here.level - there.level) <= PLATES_PER_BRICK or not climbs_bricks(here, there):
            return False
        return self.readings["brick-climb"] == "one-brick"

    def climb_fault(self, here: Footing, there: Footing) -> str:
        """Why one step cannot join two stances, or nothing if it can."""
        if abs(here.level - there.level) > self.piece.climb_limit:
            return "too-high"
        return "two-bricks" if self.breaks_one_brick(here, there) else ""

    def moves(self, code: int, *, any_climb: bool = False) -> list[tuple[int, int]]:
        """Each next stance with its cost. With `any_climb`, forbidden climbs are offered too, at a price."""
        known, here, found = self._stance_footings, self.footing(code), []
        for shift in self._shifts:
            there = code + shift
            footing = known[there] if there in known else self._footing(there)
            if footing is None:
                continue
            if footing.level == here.level:
                found.append((there, footing.cost))
                continue
            fault = self.climb_fault(here, footing)
            self.met_heights.add(fault or "climb")
            if not fault:
                found.append((there, footing.cost))
            elif any_climb:
                found.append((there, footing.cost + DETOUR))
        first, shape = divmod(code, _SHAPES)
        for change, landing in self._rotations[shape]:
            there = code + change
            # The fixed leg keeps the new stance at this height, if there is one to stand in.
            footing = known[there] if there in known else self._footing(there)
            if footing is None:
                continue
            under_leg = self._pip_footings[first + landing]
            if under_leg and under_leg.cost > 1 and self.readings["brick-pivot-terrain"] == "double":
                found.append((there, under_leg.cost))
            else:
                found.append((there, 1))
        return found

    def _noted_moves(self, code: int) -> list[tuple[int, int]]:
        self._onward[code] = self.moves(code)
        return self._onward[code]

    def ends(self, allowance: int) -> dict[Stance, int]:
        """Every stance where the move may end, cheapest first, with its least cost."""
        self.footing(self._start)  # The terrain underfoot counts as met, even with no movement.
        self._costs = reach(self._start, self._noted_moves, allowance).costs
        names = {number: self._name(number) for number, footing in self._pip_footings.items() if footing}
        ends: dict[Stance, int] = {}
        for code, cost in self._costs.items():
            first, shape = divmod(code, _SHAPES)
            if shape == _ONE_PIP:
                ends[(names[first],)] = cost
            else:
                ends[names[first], names[first + self._second_leg[shape]]] = cost
        return ends

    def water_met(self) -> set[str]:
        """The water pips that the search has looked at."""
        return set(map(self._name, self._wet_pips))

    def _distance_to(self, target: int) -> Callable[[int], int]:
        """Gives the fewest steps from a stance's nearer leg to the pip with this number."""
        goal_row, goal_column = divmod(target, self._row_length)

        def distance(code: int) -> int:
            first, shape = divmod(code, _SHAPES)
            row, column = divmod(first, self._row_length)
            down, across = goal_row - row, goal_column - column
            if shape == _UPRIGHT and down > 0:
                down -= 1
            if shape == _ACROSS and across > 0:
                across -= 1
            return max(abs(down), abs(across))

        return distance

    def _tie_break(self, here: int, there: int) -> int:
        penalty = 0
        if self._wet_pips and not self._wet_pips.isdisjoint(self._legs(there)):
            penalty += _WATER_PENALTY
        if turns(here, there):
            penalty += _TURN_PENALTY
        if abs(here - there) not in (_SHAPES, _SHAPES * self._row_length):
            penalty += _DIAGONAL_PENALTY
        return penalty

    def ways(self, ends: Mapping[Stance, int]) -> dict[Stance, tuple[str, ...]]:
        """For each of the `ends` that this search found, best first, the stances on a best way there.

        It searches nothing again. It only breaks the ties between the cheapest ways.
        """
        costs, stances = self._costs, dict(zip(self._costs, ends, strict=True))
        penalties, came_from = {self._start: 0}, {self._start: self._start}
        for here, moves in self._onward.items():
            for there, cost in moves:
                if costs.get(there) == costs[here] + cost:
                    penalty = penalties[here] + self._tie_break(here, there)
                    if there not in penalties or penalty < penalties[there]:
                        penalties[there], came_from[there] = penalty, here
        found: dict[Stance, tuple[str, ...]] = {}
        for code in sorted(costs, key=lambda code: (costs[code], penalties[code])):
            found[stances[code]] = (*found.get(stances[came_from[code]], ()), stance_name(stances[code]))
        return found

    def route(self, goal: Sequence[str], allowance: int, *, any_climb: bool = False) -> list[Waypoint[int]]:
        """A cheapest way to get a leg onto every pip of the goal, by the codes of its stances."""
        targets = set(map(self._number, goal))
        distance = self._distance_to(min(targets))
        # Each forbidden climb is priced at one detour, so this leaves room for three of them.
        detours = 4 if any_climb else 1
        return best_route(
            self._start,
            lambda code: self.moves(code, any_climb=any_climb),
            arrived=lambda code: targets.issubset(self._legs(code)),
            at_least=distance,
            tie_break=self._tie_break,
            limit=max(allowance, distance(self._start)) + DETOUR * detours,
        )
