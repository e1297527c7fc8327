"""The back edge of each player's side of the map, and the bases that touch it."""

from collections.abc import Mapping, Sequence

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.spaces import cell
from rules_kit.core.errors import MissingInputError
from rules_kit.core.input.schema import match
from rules_kit.core.ruling import Step

from ..battlefield import Battlefield
from ..geometry import Base

EDGES = {"N": "top", "E": "right", "S": "bottom", "W": "left"}
_OPPOSITE = {"N": "S", "E": "W", "S": "N", "W": "E"}


def touches(grid: Grid, base: Base, edge: str) -> bool:
    """Whether a base lies against an edge of the map."""
    return any(grid.step(space, edge) is None for space in base)


def _spawn_centre(field: Battlefield, side: str) -> tuple[float, float] | None:
    cells = [cell(one.spaces[0]) for one in field.in_play if (one.kind, one.side) == ("spawn-point", side)]
    if not cells:
        return None
    columns, rows = zip(*cells, strict=True)
    return sum(columns) / len(cells), sum(rows) / len(cells)


def _edge_by_spawn_points(field: Battlefield, side: str, other: str) -> str | None:
    own, theirs = _spawn_centre(field, side), _spawn_centre(field, other)
    if own is None or theirs is None:
        return None
    across, down = own[0] - theirs[0], own[1] - theirs[1]
    if abs(across) > abs(down):
        return "E" if across > 0 else "W"
    if abs(down) > abs(across):
        return "S" if down > 0 else "N"
    return None


def back_edge(
    field: Battlefield, sides: Sequence[str], side: str, typed: Mapping[str, str]
) -> tuple[str, list[Step]]:
    """A side's back edge: as it was typed, or facing the other's, or else behind its spawn points."""
    given = {match("side", name, sides): edge for name, edge in typed.items()}
    other = next(one for one in sides if one != side)
    if side in given:
        return given[side], []
    if other in given:
        return _OPPOSITE[given[other]], []
    edge = _edge_by_spawn_points(field, side, other)
    if edge is None:
        raise MissingInputError(
            f"Which edge of the map is behind {side}? Choose its back edge, or give each side spawn points."
        )
    text = f"By its spawn points, we take {side}'s back edge to be the {EDGES[edge]} one."
    return edge, [Step("monpoc.assume.back-edge", text)]
