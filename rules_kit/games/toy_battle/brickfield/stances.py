"""The steps and rotations open to one figure, searched on whole numbers.

Pips are numbered row by row on a field with a margin, so that no step needs a test for the edge.
A stance is three times the number of its top or left pip, plus its shape.
"""

from collections.abc import Callable, Sequence

from rules_kit.core.board.grid import SQUARE_STEPS
from rules_kit.core.board.reach import reach
from rules_kit.core.board.spaces import cell, space_name

from ..common.combatant import holders
from ..common.search import DETOUR, best_route
from .pieces import BRICK, BRICKS, FOREST, TILE, WATER, Brickfield, Brickman, plates

ONE_PIP, ACROSS, UPRIGHT = range(3)
_MARGIN = 2
Footing = tuple[int, int, bool]
"""A stance's height in plates, the cost of stepping to it, and whether a leg is on bricks."""


class Stances:
    """Looks only at pips beside the stances that it is asked about."""

    def __init__(self, position: Brickfield, piece: Brickman) -> None:
        self.grid, self.piece, self.readings = position.grid, piece, position.readings
        self._stride = stride = self.grid.width + 2 * _MARGIN
        self._second_leg = (0, 1, stride)
        self._shifts = tuple(3 * (down * stride + across) for across, down in SQUARE_STEPS.values())
        self._pivots = self._pivot_table() if piece.legs else ((), (), ())
        self.others = {self._number(pip): other for pip, other in holders(position, piece).items()}
        self.start = self.stance(piece.spaces)
        self._pips: dict[int, Footing | None] = {}
        self._footings: dict[int, Footing | None] = {}
        self.met: set[str] = set()
        """Terrain letters seen, and `ledge`, `climb`, `too-high` or `two-bricks` if one came up."""
        self.met_others: dict[str, None] = {}

    def _pivot_table(self) -> tuple[tuple[tuple[int, int], ...], ...]:
        """For each shape, each rotation's change of stance and where the moving leg lands."""
        table: list[tuple[tuple[int, int], ...]] = [()]
        for shape in (ACROSS, UPRIGHT):
            legs = (0, self._second_leg[shape])
            table.append(
                tuple(
                    (
                        3 * min(fixed, fixed + swing) + (ACROSS if abs(swing) == 1 else UPRIGHT) - shape,
                        fixed + swing,
                    )
                    for fixed in legs
                    for swing in (1, -1, self._stride, -self._stride)
                    if fixed + swing not in legs
                )
            )
        return tuple(table)

    def _number(self, pip: str) -> int:
        column, row = cell(pip)
        return (row + _MARGIN) * self._stride + column + _MARGIN

    def _name(self, number: int) -> str:
        row, column = divmod(number, self._stride)
        return space_name(column - _MARGIN, row - _MARGIN)

    def _legs(self, stance: int) -> tuple[int, ...]:
        first, shape = divmod(stance, 3)
        return (first, first + self._second_leg[shape]) if shape else (first,)

    def stance(self, pips: Sequence[str]) -> int:
        first, last = min(map(self._number, pips)), max(map(self._number, pips))
        return 3 * first + self._second_leg.index(last - first)

    def pips(self, stance: int) -> tuple[str, ...]:
        return tuple(map(self._name, self._legs(stance)))

    def _pip(self, number: int) -> Footing | None:
        if number in self._pips:
            return self._pips[number]
        row, column = divmod(number - _MARGIN * (self._stride + 1), self._stride)
        footing = None
        if number in self.others:
            self.met_others[self.others[number].name] = None
        elif 0 <= row < self.grid.height and column < self.grid.width:
            text = self.grid.rows[row][column]
            self.met.add(letter := text[0])
            slow = letter in (FOREST, WATER) and not self.piece.ignores_terrain
            footing = None if letter == TILE else (plates(text), 1 + slow, letter == BRICKS)
        self._pips[number] = footing
        return footing

    def footing(self, stance: int) -> Footing | None:
        """How the figure would stand there, if it can."""
        if stance in self._footings:
            return self._footings[stance]
        first, shape = divmod(stance, 3)
        one, other = self._pip(first), self._pip(first + self._second_leg[shape])
        footing = None
        if one and other and one[0] != other[0]:
            self.met.add("ledge")
        elif one and other:
            footing = one if one == other else (one[0], max(one[1], other[1]), one[2] or other[2])
        self._footings[stance] = footing
        return footing

    def climb_fault(self, here: Footing, there: Footing) -> str:
        """Why one step cannot join two stances, or nothing if it can."""
        rise = abs(here[0] - there[0])
        if 2 * rise > self.piece.height:
            return "too-high"
        on_bricks = (here if here[0] > there[0] else there)[2]
        return (
            "two-bricks" if rise > BRICK and on_bricks and self.readings["brick-climb"] == "one-brick" else ""
        )

    def moves(self, stance: int, *, any_climb: bool = False) -> list[tuple[int, int]]:
        """Each next stance with its cost. With `any_climb`, forbidden climbs are offered too, at a price."""
        known, found = self._footings, []
        here = self.footing(stance) or (0, 1, False)
        for shift in self._shifts:
            there = stance + shift
            footing = known[there] if there in known else self.footing(there)
            if footing is None:
                continue
            if footing[0] == here[0]:
                found.append((there, footing[1]))
                continue
            fault = self.climb_fault(here, footing)
            self.met.add(fault or "climb")
            if not fault or any_climb:
                found.append((there, footing[1] + (DETOUR if fault else 0)))
        first = stance // 3
        for change, landing in self._pivots[stance % 3]:
            there = stance + change
            # The fixed leg keeps the new stance at this height, if there is one to stand in.
            if known[there] if there in known else self.footing(there):
                slow = (self._pips[first + landing] or here)[1] > 1
                found.append((there, 2 if slow and self.readings["brick-pivot-terrain"] == "double" else 1))
        return found

    def ends(self, allowance: int) -> dict[tuple[str, ...], int]:
        """Every stance where the move may end, cheapest first, with its least cost."""
        self.footing(self.start)
        costs = reach(self.start, self.moves, allowance).costs
        names = {number: self._name(number) for number, footing in self._pips.items() if footing}
        if not self.piece.legs:
            return {(names[stance // 3],): cost for stance, cost in costs.items()}
        second = self._second_leg
        return {
            (names[stance // 3], names[stance // 3 + second[stance % 3]]): cost
            for stance, cost in costs.items()
        }

    def _distance_to(self, target: int) -> Callable[[int], int]:
        goal_row, goal_column = divmod(target, self._stride)

        def distance(stance: int) -> int:
            row, column = divmod(stance // 3, self._stride)
            down, across = goal_row - row, goal_column - column
            down -= down > 0 and stance % 3 == UPRIGHT
            across -= across > 0 and stance % 3 == ACROSS
            return max(abs(down), abs(across))

        return distance

    def route(self, goal: Sequence[str], allowance: int, *, any_climb: bool = False) -> list[tuple[int, int]]:
        """A cheapest way to get a leg onto every pip of the goal, with the total spent at each stance."""
        targets = set(map(self._number, goal))
        distance = self._distance_to(min(targets))
        limit = max(allowance, distance(self.start)) + DETOUR * (4 if any_climb else 1)

        def tie_break(here: int, there: int) -> int:
            """Prefer dry pips, then no turn, then no diagonal."""
            wet = any(self._text(leg)[0] == WATER for leg in self._legs(there))
            return 100 * wet + 3 * (here % 3 != there % 3) + (abs(here - there) not in (3, 3 * self._stride))

        return best_route(
            self.start,
            lambda stance: self.moves(stance, any_climb=any_climb),
            arrived=lambda stance: targets.issubset(self._legs(stance)),
            at_least=distance,
            tie_break=tie_break,
            limit=limit,
        )

    def _text(self, number: int) -> str:
        row, column = divmod(number, self._stride)
        return self.grid.rows[row - _MARGIN][column - _MARGIN]
