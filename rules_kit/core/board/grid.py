"""What lies in each space of a board, and which spaces touch."""

from collections.abc import Mapping
from functools import cached_property
from itertools import chain

from ..errors import ScenarioError
from .maps import Rows
from .spaces import Cell, cell, space_name, space_names

SQUARE_STEPS: Mapping[str, Cell] = {
    "N": (0, -1), "NE": (1, -1), "E": (1, 0), "SE": (1, 1),
    "S": (0, 1), "SW": (-1, 1), "W": (-1, 0), "NW": (-1, -1),
}  # fmt: skip
# Axial steps: `axial` takes out the half-hex shift of every second row.
HEX_STEPS: Mapping[str, Cell] = {
    "NE": (1, -1), "E": (1, 0), "SE": (0, 1), "SW": (-1, 1), "W": (-1, 0), "NW": (0, -1),
}  # fmt: skip


def axial(column: int, row: int) -> Cell:
    """Hex coordinates in which each direction is one fixed step."""
    return column - row // 2, row


class Grid:
    """A board of squares or pointy-topped hexes. Spaces go by name."""

    def __init__(self, kind: str, rows: Rows) -> None:
        self.kind = kind
        self.rows = rows
        self.width = len(rows[0])
        self.height = len(rows)
        self._steps = HEX_STEPS if kind == "hex" else SQUARE_STEPS
        self._neighbours: dict[tuple[str, bool], tuple[str, ...]] = {}

    @cached_property
    def spaces(self) -> tuple[str, ...]:
        """Every space, row by row."""
        return space_names(self.width, self.height)

    @cached_property
    def texts(self) -> Mapping[str, str]:
        """Every space, and how the map spells it."""
        return dict(zip(self.spaces, chain(*self.rows), strict=False))

    @property
    def directions(self) -> tuple[str, ...]:
        """The facings of a space, clockwise."""
        return tuple(self._steps)

    def at(self, column: int, row: int) -> str | None:
        """The space in a column and row, or None off the board."""
        return space_name(column, row) if 0 <= column < self.width and 0 <= row < self.height else None

    def find(self, typed: str) -> str:
        """The space that a reader means."""
        space = self.at(*cell(typed))
        if space is None:
            last = space_name(self.width - 1, self.height - 1)
            raise ScenarioError(f"{space_name(*cell(typed))} is off the board, which runs from A1 to {last}.")
        return space

    def text(self, space: str) -> str:
        """A space as the map spells it."""
        column, row = cell(space)
        return self.rows[row][column]

    def terrain(self, space: str) -> str:
        """The terrain letter of a space."""
        return self.text(space)[0]

    def number(self, space: str) -> int | None:
        """The number after the terrain letter, if any."""
        digits = self.text(space)[1:]
        return int(digits) if digits else None

    def step(self, space: str, direction: str) -> str | None:
        """The next space in a direction, or None past the edge."""
        column, row = cell(space)
        across, down = self._steps[direction]
        if self.kind == "hex":
            across += (row + down) // 2 - row // 2
        return self.at(column + across, row + down)

    def neighbours(self, space: str, *, diagonals: bool = True) -> tuple[str, ...]:
        """The spaces that touch this one. Only squares have diagonals."""
        if (space, diagonals) not in self._neighbours:
            directions = self.directions if diagonals or self.kind == "hex" else "NESW"
            steps = (self.step(space, direction) for direction in directions)
            self._neighbours[space, diagonals] = tuple(filter(None, steps))
        return self._neighbours[space, diagonals]

    def distance(self, start: str, end: str, *, diagonals: bool = True) -> int:
        """The fewest steps between two spaces, whatever the terrain."""
        if self.kind == "hex":
            (q1, r1), (q2, r2) = axial(*cell(start)), axial(*cell(end))
            return max(abs(q1 - q2), abs(r1 - r2), abs(q1 + r1 - q2 - r2))
        (x1, y1), (x2, y2) = cell(start), cell(end)
        across, down = abs(x1 - x2), abs(y1 - y2)
        return max(across, down) if diagonals else across + down
