"""The search for where a combatant can move on the board, and for the way to one space."""

from collections.abc import Iterator

from rules_kit.core.board.grid import HEX_STEPS, SQUARE_STEPS
from rules_kit.core.board.reach import reach
from rules_kit.core.board.spaces import Cell, cell, space_name
from rules_kit.games.toy_battle.common.combatant import occupants
from rules_kit.games.toy_battle.common.search import DETOUR, Waypoint, best_route

from ..pieces import BUILDING, OBJECT, OPEN, RUBBLE, WATER, BoardCombatant, BoardPosition

_MISHAP_PENALTY = 1000
"""In a tie between routes, one rubble, water or object outweighs any number of diagonals."""


def _hex_offsets(row: int) -> tuple[Cell, ...]:
    """The steps out of a hex in columns and rows, which differ between even rows and odd ones."""
    return tuple((across + (row + down) // 2, down) for across, down in HEX_STEPS.values())


_ON_HEXES = (_hex_offsets(0), _hex_offsets(1))
_WITH_DIAGONALS = tuple(SQUARE_STEPS.values())
_WITHOUT_DIAGONALS = tuple(SQUARE_STEPS[direction] for direction in "NESW")


class SpaceSearch:
    """The steps open to one combatant. It looks only at spaces beside those that it is asked about."""

    def __init__(self, position: BoardPosition, piece: BoardCombatant) -> None:
        self.grid, self.piece, self.readings = position.grid, piece, position.readings
        self.start = cell(piece.spaces[0])
        self.others = {cell(space): other for space, other in occupants(position, but=piece).items()}
        self.diagonals = self.grid.kind == "hex" or self.readings["tbs-diagonal"] == "one"
        on_squares = _WITH_DIAGONALS if self.diagonals else _WITHOUT_DIAGONALS
        self._offsets = _ON_HEXES if self.grid.kind == "hex" else (on_squares, on_squares)
        self._entries: dict[Cell, tuple[Cell, int] | None] = {}
        self._no_stopping = set(self.others)
        """Cells that a move may at most pass through."""
        self.met_terrain: set[str] = set()
        self.met_others: list[str] = []

    def _entry(self, there: Cell) -> tuple[Cell, int] | None:
        """A cell with the cost of entering it, or None if it cannot be entered."""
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
        self.met_terrain.add(terrain)
        if terrain == BUILDING:
            self._no_stopping.add(there)
        if self.piece.ignores_terrain:
            return there, 1
        if terrain == BUILDING:
            return None
        return there, 2

    def moves(self, here: Cell) -> Iterator[tuple[Cell, int]]:
        """Each next cell with its cost."""
        column, row = here
        known = self._entries
        for across, down in self._offsets[row % 2]:
            there = column + across, row + down
            if there not in known:
                known[there] = self._entry(there)
            if move := known[there]:
                yield move

    def ends(self, allowance: int) -> dict[str, int]:
        """Every space where the move may end, with its least cost."""
        found = reach(self.start, self.moves, allowance, overspend=True)
        costs = {
            space_name(*there): cost for there, cost in found.costs.items() if there not in self._no_stopping
        }
        if max(costs.values()) > allowance and self.readings["tbs-last-space"] == "pay":
            return {space: cost for space, cost in costs.items() if cost <= allowance}
        return costs

    def route(self, end: str, allowance: int) -> list[Waypoint[str]]:
        """A cheapest way: of those, the one with the fewest mishaps, and then the straightest."""
        goal = cell(end)

        def at_least(here: Cell) -> int:
            return self.grid.distance(space_name(*here), end, diagonals=self.diagonals)

        def tie_break(here: Cell, there: Cell) -> int:
            column, row = there
            penalty = abs(column - here[0]) + abs(row - here[1])
            if self.grid.rows[row][column][0] in (RUBBLE, WATER, OBJECT):
                penalty += _MISHAP_PENALTY
            return penalty

        found = best_route(
            self.start,
            self.moves,
            arrived=lambda here: here == goal,
            at_least=at_least,
            tie_break=tie_break,
            limit=max(allowance, at_least(self.start)) + DETOUR,
        )
        return [Waypoint(space_name(*point.place), point.spent) for point in found]
