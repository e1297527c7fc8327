"""Compass directions, and straight lines of spaces along them."""

from typing import Literal

from rules_kit.core.board.grid import Grid
from rules_kit.core.errors import ScenarioError

Direction = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
COMPASS = {
    "N": "north", "NE": "north-east", "E": "east", "SE": "south-east",
    "S": "south", "SW": "south-west", "W": "west", "NW": "north-west",
}  # fmt: skip


def check_facing(grid: Grid, key: str, direction: str) -> None:
    if direction not in grid.directions:
        raise ScenarioError(
            f'ask, {key}: a hex has no facing "{direction}". Allowed: {", ".join(grid.directions)}.'
        )


def ray(grid: Grid, start: str, direction: str, length: int) -> list[str]:
    """The next spaces in a straight line, as far as the edge."""
    line = [start]
    while len(line) <= length and (there := grid.step(line[-1], direction)):
        line.append(there)
    return line[1:]


def clockwise(grid: Grid, first: str) -> tuple[str, ...]:
    """The facings of a space, starting with `first`."""
    check_facing(grid, "first", first)
    turn = grid.directions.index(first)
    return grid.directions[turn:] + grid.directions[:turn]
