"""What a ruling asks to have drawn, as plain data. `rules_kit.draw` does the drawing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Tone = Literal["good", "warn", "bad", "info", "band1", "band2", "band3", "band4", "band5"]
"""Each tone has its own colour and its own badge shape."""

Figure = Literal[
    "monster", "hero", "brickman", "soldier", "veteran", "tank", "truck", "cannon", "jet",
    "building", "fortress", "hazard", "rubble", "asset", "mine", "pod", "target",
]  # fmt: skip


@dataclass(frozen=True)
class Token:
    """A piece as it stands on the board."""

    name: str
    figure: Figure
    spaces: tuple[str, ...]
    """Those it covers, with the one that it is moved by first. Empty when off the board."""
    side: str = ""
    badge: str = ""
    """A few letters in its corner, such as its health."""
    state: str = ""
    """A word under it. "prone" also lays it on its side, and "destroyed" crosses it out."""

    @property
    def is_floor(self) -> bool:
        """Whether other pieces are drawn on top of it."""
        return self.figure in ("hazard", "rubble", "asset", "building", "target")


@dataclass(frozen=True)
class Mark:
    """A tint and a short label on a space. `note` is read out, and shown on hover."""

    label: str = ""
    tone: Tone = "good"
    note: str = ""


@dataclass(frozen=True)
class Trail:
    """An arrow through spaces, or round them if `outline`."""

    spaces: tuple[str, ...]
    tone: Tone = "info"
    base: int = 1
    """The width of the base whose top left space is meant: 2 runs the line through a 2×2 base's centre."""
    outline: bool = False


@dataclass(frozen=True)
class Meter:
    """A count shown as pips beside the board: health, dice in a pool."""

    label: str
    value: int
    most: int


@dataclass(frozen=True)
class Overlay:
    """Everything laid over a board."""

    marks: Mapping[str, Mark] = field(default_factory=dict)
    trails: tuple[Trail, ...] = ()
    legend: Mapping[Tone, str] = field(default_factory=dict)
    meters: tuple[Meter, ...] = ()
    tokens: tuple[Token, ...] | None = None
    """Drawn in place of the scenario's own pieces, for a moment part way through a ruling."""


@dataclass(frozen=True)
class Series:
    """One set of values in a chart, a value for each label. None leaves a gap."""

    name: str
    values: tuple[float | None, ...]
    style: Literal["bar", "line", "limit"] = "bar"
    """`limit` is a dashed level over each label. Bars of several series share a column, so leave gaps."""


@dataclass(frozen=True)
class Chart:
    """Values over a row of labels. With `percent`, they are chances from 0 to 1."""

    title: str
    x_label: str
    y_label: str
    labels: tuple[str, ...]
    series: tuple[Series, ...]
    percent: bool = False


@dataclass(frozen=True)
class Sheet:
    """A small table of text, such as a ledger or a total built term by term."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    highlight: int | None = None
    """The row that applies now."""
