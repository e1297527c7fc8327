"""What a chapter offers in an exhibit, and what the reader has done with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from rules_kit.core.board.terrain import Terrain
from rules_kit.core.events import Event
from rules_kit.core.moves import Move
from rules_kit.core.scenario import Scenario
from rules_kit.core.ui import Input

from ..filing import Filing
from ..moment import Moment, busy_stops
from ..rolls import Fallen
from ..solved import Solved
from ..view import AppState
from .outlook import Pin, Recent


@dataclass(frozen=True)
class ExhibitSpec:
    """The first scenario is shown; the reader may choose the others."""

    scenarios: tuple[Scenario, ...]
    controls: tuple[Input, ...] = ()
    paint: str = ""
    show: tuple[str, ...] | None = ()
    """The figures to show; None for all."""
    stepping: bool = False
    actions: tuple[str, ...] = ("",)
    """Only buttons whose ids start with one of these are offered."""
    kind: Literal["example", "arrange", "game", "sandbox"] = "example"
    """An example keeps to its question, and so does one whose pieces are there to be rearranged."""
    why: bool = False
    """Whether the reasons are open at first."""
    numbers: bool = False
    """Whether costs and distances are on the board at first."""
    refereed: bool = False
    """Whether it is a game on the Play page, which records each deed and rolls all the dice."""

    @property
    def sandbox(self) -> bool:
        return self.kind == "sandbox"

    @property
    def game(self) -> bool:
        return self.kind == "game"


class Earlier(NamedTuple):
    """What Undo goes back to. Readings that came with a file or link are in its scenario."""

    scenario: Scenario
    origin: Scenario
    fallen: Fallen
    selected: str


class Meaning(NamedTuple):
    """One thing that a tap could mean, and the scenario that it leads to."""

    label: str
    scenario: Scenario
    is_move: bool = False


@dataclass(frozen=True, kw_only=True)
class Motion:
    """What the last event alone set moving."""

    dice: bool = False
    pieces: bool = False
    seen: tuple[Event, ...] = ()
    """The events that the board showed before."""
    counts: Mapping[str, int] = field(default_factory=dict)
    """What each meter read before, by its label."""


@dataclass(frozen=True, kw_only=True)
class ExhibitState(AppState):
    """The state of an exhibit."""

    solved: Solved
    origin: Scenario
    """What Reset goes back to."""
    history: tuple[Earlier, ...] = ()
    fallen: Fallen = ()
    last: Solved | None = None
    """A deed that was carried out or refused in one go, so that its ruling was never on show."""
    done: Scenario | None = None
    """The deed that was last carried out, for the Play page to record."""
    follow_up: Move | None = None
    """The attack for the Play page to draft, once it has recorded that deed."""
    committed: bool = False
    """Whether the Play page holds the reader to the move on the board, so that no other is offered."""

    stage: str | None = None
    """That of the stop on show, or None while the rail is put away."""
    playing: bool = False
    motion: Motion = field(default_factory=Motion)
    serial: int = 0
    """How many events there have been."""

    tapped: str = ""
    """The space that was tapped last."""
    instead: tuple[Meaning, ...] = ()
    """What else that tap could have meant."""
    selected: str = ""
    """The piece that was last chosen, in a question or for editing."""

    row: int | None = None
    """Which of the piece's options is chosen."""
    spend: int = 0
    """Which of that option's cheaper spends, from 1, or 0 for the option itself."""
    pin: Pin | None = None
    looking: str | None = None
    """The place whose threat and options are on show, though the piece has not gone there."""
    recent: Recent = field(default_factory=Recent, compare=False, repr=False)
    """The options and the danger of the last few positions."""

    tool: str = ""
    """What a tap does in the Edit state: one of `palette.tools`. Empty outside it."""
    player: str = ""
    """Whose the next new piece is."""
    amount: int | None = None
    """The number that the brush paints after its letter."""
    held: str | None = None
    """The piece that has been picked up, to be put anywhere."""

    unfolded: frozenset[str] = frozenset()
    """The ids of the folds that are open."""
    sliding: str = ""
    name: str = ""
    """The name to save under, if the reader has typed one or opened a file."""
    filing: Filing = field(default_factory=Filing)
    link: tuple[Scenario, str] | None = None
    """The scenario that was last shared, and its address."""

    @cached_property
    def stop(self) -> int | None:
        """Where on the rail the reader is: at their stage if this ruling has it, or else at the start."""
        if self.stage is None or self.tool or not self.solved.stops:
            return None
        stages = [stop.stage for stop in self.solved.stops]
        if self.stage in stages and Moment(self.solved, stages.index(self.stage)).steps:
            return stages.index(self.stage)
        busy, ruling = busy_stops(self.solved) or [0], self.solved.ruling
        # An edit that cuts the trace short with a refusal leaves the reader at that refusal.
        return busy[-1] if self.stage and ruling and ruling.answer.get("legal") is False else busy[0]

    @cached_property
    def moment(self) -> Moment:
        return Moment(self.solved, self.stop)

    @property
    def brush(self) -> Terrain | None:
        """The terrain being painted."""
        return next((kind for kind in self.solved.game.terrain if self.tool == f"paint:{kind.letter}"), None)

    @property
    def paint_text(self) -> str:
        """What the brush writes on the map."""
        return self.tool.partition(":")[2] + ("" if self.amount is None else str(self.amount))
