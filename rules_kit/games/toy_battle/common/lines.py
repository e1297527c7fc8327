"""Which spaces lie on the line between two centres, in whole numbers alone.

Squares are drawn 2 wide and 2 high, and hexes 2 wide and 4 high with rows 3 apart. That puts every
centre and corner on whole numbers, and stretching a picture never changes what a line crosses.
"""

from collections.abc import Iterator

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.spaces import Cell, cell

_CORNERS = {"square": ((1, 1), (1, -1)), "hex": ((1, 1), (1, -1), (0, 2))}
"""One of each pair of opposite corners, from the centre."""


def crossed(kind: str, start: Cell, end: Cell, *, grazing: bool = False) -> Iterator[Cell]:
    """The cells whose inside the line passes through, from start to end, without those two.

    With `grazing`, also those that it only touches. Beside a hex board's edge, some may be off it.
    """
    indent, row_height = (1, 3) if kind == "hex" else (0, 2)
    (first_column, first_row), (last_column, last_row) = start, end
    origin = 2 * first_column + indent * (first_row % 2)
    across = 2 * last_column + indent * (last_row % 2) - origin
    down = row_height * (last_row - first_row)
    # A cell is crossed when its centre is nearer the line than its farthest corner is to its centre.
    slack = max(abs(across * y - down * x) for x, y in _CORNERS[kind])
    if not grazing:
        slack -= 1
    row_step = 1 if down >= 0 else -1
    for row in range(first_row, last_row + row_step, row_step):
        # The centres in this row that count lie from `low` to `high`, measured across from the start.
        low, high = min(0, across) - indent, max(0, across) + indent
        if down:
            middle = across * row_height * abs(row - first_row)
            low = max(low, -((slack - middle) // abs(down)))
            high = min(high, (middle + slack) // abs(down))
        offset = origin - indent * (row % 2)
        columns = range((low + offset + 1) // 2, (high + offset) // 2 + 1)
        for column in columns if across >= 0 else reversed(columns):
            if (column, row) != start and (column, row) != end:
                yield column, row


def between(grid: Grid, start: str, end: str, *, grazing: bool = False) -> list[str]:
    """The spaces that the line from one centre to another crosses, in order."""
    cells = crossed(grid.kind, cell(start), cell(end), grazing=grazing)
    return [space for column, row in cells if (space := grid.at(column, row))]
