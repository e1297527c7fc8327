"""The `[board]` table of a scenario."""

from typing import Annotated, Literal

from pydantic import Field

from .. import limits
from ..input.schema import Name, Schema

Side = Annotated[int, Field(ge=1, le=limits.BOARD_SIDE)]
Part = Literal["centre", "NE", "E", "SE", "SW", "W", "NW"]


class Area(Schema):
    """A named space. `tile` and `parts` place it on large hexagonal tiles, for drawing."""

    name: Name
    terrain: Name = "."
    neighbours: tuple[Name, ...] | None = None
    tile: Name | None = None
    parts: tuple[Part, ...] = ("centre", "NE", "E", "SE", "SW", "W", "NW")


class Board(Schema):
    """Squares or hexes, from a `map` or a `size`, or else a list of areas."""

    grid: Literal["square", "hex", "areas"] = Field("square", title="Board")
    map: str | None = None
    size: Annotated[tuple[Side, ...], Field(min_length=2, max_length=2)] | None = None
    area: Annotated[tuple[Area, ...], Field(max_length=limits.AREAS)] = ()
