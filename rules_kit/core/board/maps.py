"""Reads and writes the `map` text of a board."""

import csv
import re
from collections.abc import Sequence

from .. import limits
from ..errors import ScenarioError, quoted

Rows = tuple[tuple[str, ...], ...]

_SPACE = re.compile(r"[A-Z.][0-9]{0,3}")
_LINE = re.compile(rf"(?:\s*{_SPACE.pattern})*\s*")
_PLAIN = re.compile(r"[A-Z.](?: [A-Z.])*+")


def _read_row(line: str, number: int) -> tuple[str, ...]:
    if _PLAIN.fullmatch(line):  # As the book itself writes a row, and far quicker to read.
        return tuple(line.split())
    delimiter = next((mark for mark in "\t,;" if mark in line), None)
    if delimiter:
        cells = [text.strip() for text in next(csv.reader([line], delimiter=delimiter))]
        if "" in cells:
            raise ScenarioError(f"row {number} has an empty cell. Type . for an open space.")
        line = " ".join(cells)
    # Word processors turn three dots into one character.
    line = line.replace("…", "...").replace('"', " ").upper()
    if not _LINE.fullmatch(line):
        odd = _SPACE.sub(" ", line).split()[0]
        raise ScenarioError(f"row {number} has {quoted(odd)}. A space is a dot or a terrain letter.")
    return tuple(_SPACE.findall(line))


def read_map(text: str) -> Rows:
    """Split a map into spaces, each a letter or dot and perhaps a number.

    Spaces, tabs, commas or semicolons may part them, or nothing at all.
    """
    rows: list[tuple[str, ...]] = []
    for typed in text.splitlines():
        line = typed.strip().rstrip(" \t,;")
        if not line:
            continue
        if len(rows) == limits.BOARD_SIDE or len(line) > 20 * limits.BOARD_SIDE:
            raise _too_large()
        row = _read_row(line.replace("\0", "?"), len(rows) + 1)
        if len(row) > limits.BOARD_SIDE:
            raise _too_large()
        if rows and len(row) != len(rows[0]):
            raise ScenarioError(
                f"row {len(rows) + 1} has {len(row)} spaces but row 1 has {len(rows[0])}. "
                "Every row needs the same number; type . for an open space."
            )
        rows.append(row)
    if not rows or not rows[0]:
        raise ScenarioError("it has no spaces. Type a dot or a terrain letter for each.")
    return tuple(rows)


def _too_large() -> ScenarioError:
    return ScenarioError(f"it is too large. The most allowed is {limits.BOARD_SIDE} spaces each way.")


def write_map(rows: Sequence[Sequence[str]]) -> str:
    """A map as a player would type it, in straight columns."""
    width = max(len(space) for row in rows for space in row)
    return "".join(" ".join(space.ljust(width) for space in row).rstrip() + "\n" for row in rows)
