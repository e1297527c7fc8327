"""What a deed does to the table, one thing at a time. A step of a ruling carries the events that it tells of.

Each `cause` is a few words for a player, such as "its fire". The step names the rule.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

Holder = Literal["piece", "player", "game"]
"""Whose key an event changes: a piece's, a player's in `[state]`, or one of `[state]` itself."""


@dataclass(frozen=True)
class Moved:
    """A piece goes along a path, which starts where it stood."""

    kind: ClassVar[str] = "moved"
    piece: str
    path: tuple[str, ...]
    cause: str


@dataclass(frozen=True)
class Rolled:
    """Dice, such as "2d6", show a total or a word such as "doubles". It changes nothing by itself."""

    kind: ClassVar[str] = "rolled"
    dice: str
    result: int | str
    cause: str


@dataclass(frozen=True)
class Damaged:
    """A piece takes damage. `health` is what it has left, or None if it keeps no count."""

    kind: ClassVar[str] = "damaged"
    piece: str
    points: int
    health: int | None
    cause: str


@dataclass(frozen=True)
class Removed:
    """A piece leaves its space. If `kept` it waits off the board, and otherwise it leaves the scenario."""

    kind: ClassVar[str] = "removed"
    piece: str
    space: str
    cause: str
    kept: bool = False


@dataclass(frozen=True)
class Entered:
    """A piece comes onto the board. One that is new to the scenario brings its `keys`."""

    kind: ClassVar[str] = "entered"
    piece: str
    space: str
    cause: str
    keys: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Paid:
    """A count of dice, Pods or cards goes up or down by `amount`.

    `left` is the count afterwards, or None if the scenario does not keep that count.
    """

    kind: ClassVar[str] = "paid"
    holder: str
    key: str
    amount: int
    left: int | None
    cause: str
    of: Holder = "player"


@dataclass(frozen=True)
class Changed:
    """Any other key takes a new value: a piece falls prone or heals, or a phase begins. None clears it."""

    kind: ClassVar[str] = "changed"
    holder: str
    key: str
    value: Any
    cause: str
    of: Holder = "piece"


@dataclass(frozen=True)
class TerrainChanged:
    """A space gets new terrain, spelt as on a map."""

    kind: ClassVar[str] = "terrain-changed"
    space: str
    terrain: str
    cause: str


Event = Moved | Rolled | Damaged | Removed | Entered | Paid | Changed | TerrainChanged
