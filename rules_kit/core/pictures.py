"""What a ruling asks to have drawn, as plain data. `rules_kit.draw` does the drawing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Tone = Literal["good", "warn", "bad", "info", "band1", "band2", "band3", "band4", "band5"]
"""Each tone has its own colour and its own kind of line."""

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
    """Its health, which follows its name."""
    state: str = ""
    """A word beside it. "prone" also lays it on its side, and "destroyed" crosses it out."""
    art: str = ""
    """The id of a drawing in `draw/pieces.svg`. Without one, its figure and name choose."""
    pods: int = 0
    """The Pods that it holds."""
    escort: tuple[Figure, ...] = ()
    """The units that travel with it, one entry each."""
    height: int = 0
    """How tall it stands, in plates, on a board that has heights."""

    @property
    def is_floor(self) -> bool:
        """Whether other pieces are drawn on top of it."""
        return self.figure in ("hazard", "rubble", "asset", "building", "target")


@dataclass(frozen=True)
class Mark:
    """A space in a tinted region, and its short label. `note` is read out, and shown on hover.

    A label of digits alone, unless it is a band's, is a cost or a distance, which shows on demand.
    Any other always shows, though only once in a large patch of spaces that share it.
    """

    label: str = ""
    tone: Tone = "good"
    note: str = ""
    base: int = 1
    """The width of the base whose top left space is meant. The region takes in all that it would cover,
    unless the label shows `always`."""
    always: bool = False
    """Whether the label shows on this very space in any case, as an order of hits must."""
    keep_clear: bool = False
    """Whether callouts must stay off the space, because the reader is to tap it."""


@dataclass(frozen=True)
class Trail:
    """An arrow through spaces, or round them if `outline`."""

    spaces: tuple[str, ...]
    tone: Tone = "info"
    base: int = 1
    """The width of the base whose top left space is meant: 2 runs the line through a 2×2 base's centre."""
    outline: bool = False
    flight: bool = False
    """Whether it is an arc through the air, from the first space to the last."""
    costs: tuple[int, ...] = ()
    """What has been spent on reaching each space after the first, if the stops are to be numbered."""
    plain: bool = False
    """Whether an outline is a mere line, the same on any ground, as those of a question must be."""


@dataclass(frozen=True)
class Callout:
    """A chip beside some spaces, such as "−1 tower": its `figure` is "−1" and its `words` are "tower"."""

    spaces: tuple[str, ...]
    figure: str
    words: str


@dataclass(frozen=True)
class RefusedStep:
    """A climb or a drop between two spaces that is not allowed, and a few words on why."""

    start: str
    end: str
    why: str


@dataclass(frozen=True)
class Meter:
    """A count shown as pips beside the board: health, dice in a pool."""

    label: str
    value: int
    most: int
    kind: Literal["count", "health", "action", "power"] = "count"
    """The last two are pools, whose pips are dice."""
    side: str = ""
    """Whose it is. A health meter's label is its piece's name."""
    was: int | None = None
    """The count before what has just happened."""
    gap_after: int | None = None
    """A count that matters, such as the health at which a monster goes hyper."""


@dataclass(frozen=True)
class Overlay:
    """Everything laid over a board."""

    marks: Mapping[str, Mark] = field(default_factory=dict)
    trails: tuple[Trail, ...] = ()
    legend: Mapping[Tone, str] = field(default_factory=dict)
    meters: tuple[Meter, ...] = ()
    tokens: tuple[Token, ...] | None = None
    """Drawn in place of the scenario's own pieces, for a moment part way through a ruling."""
    ghosts: tuple[Token, ...] = ()
    """Pieces as they stood before, each drawn as a dashed outline."""
    callouts: tuple[Callout, ...] = ()
    targets: tuple[str, ...] = ()
    """The names of the pieces that the chosen one could attack."""
    mover: str = ""
    """The name of the piece whose reach is marked. The region takes in the spaces that it stands on."""
    refused_step: RefusedStep | None = None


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
    as_cards: bool = False
    """Whether each row is a label and some cards, one on each line of its second cell."""
