"""Space names, as in a spreadsheet: A1 is top left, and columns run A to Z, then AA."""

import re
from functools import lru_cache

from ..errors import ScenarioError, quoted

Cell = tuple[int, int]
"""Column and row, counted from 0."""

_NAME = re.compile(r"\s*([A-Za-z]{1,3})\s*0*([1-9][0-9]{0,3})\s*")


@lru_cache(maxsize=1024)
def column_name(column: int) -> str:
    """The letters of a column."""
    higher, letter = divmod(column, 26)
    return (column_name(higher - 1) if higher else "") + chr(ord("A") + letter)


def space_name(column: int, row: int) -> str:
    """The name of the space in a column and row."""
    return f"{column_name(column)}{row + 1}"


@lru_cache(maxsize=16)
def space_names(width: int, height: int) -> tuple[str, ...]:
    """Every space of a board, row by row."""
    columns = [column_name(column) for column in range(width)]
    return tuple([column + row for row in map(str, range(1, height + 1)) for column in columns])


@lru_cache(maxsize=16384)
def cell(space: str) -> Cell:
    """The column and row of a named space."""
    match = _NAME.fullmatch(space)
    if not match:
        raise ScenarioError(f"{quoted(space)} is not a space. Use a column letter and a row number, like B3.")
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(match[2]) - 1


def reading_order(space: str) -> Cell:
    """A sort key that lists spaces row by row."""
    column, row = cell(space)
    return row, column
