"""What a chapter offers on the Play page, and how far the reader's game has got."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from rules_kit.core.moves import Advice, Move
from rules_kit.core.play import Decision
from rules_kit.core.scenario import Scenario
from rules_kit.core.ui import Input
from rules_kit.matches.players import PLAYERS, Player
from rules_kit.matches.record import PERSON, Record
from rules_kit.matches.state import State
from rules_kit.store.named import file_stem

from ..exhibit.state import ExhibitSpec, ExhibitState
from ..filing import Filing
from ..rolls import Fallen
from ..view import AppState

GAME_LINK = "game."
"""Opens the tail of a link to a game, which shares its page with links to positions."""


def new_record(start: Scenario, house: Mapping[str, str], seats: Mapping[str, str], dice: Random) -> Record:
    """A new game. Where `seats` says nothing, a person takes the first side and the book the rest."""
    state = State.starting(start, house)
    first, *others = state.play.sides(state.position)
    usual = {first: PERSON, **dict.fromkeys(others, "computer")}
    return Record(state, dice.randrange(1_000_000), {side: seats.get(side, usual[side]) for side in usual})


@dataclass(frozen=True)
class PlaySpec:
    """The first start is played; the reader may choose another, and change it with the `controls`."""

    starts: tuple[Scenario, ...]
    controls: tuple[Input, ...] = ()
    coach: Mapping[str, str] = field(default_factory=dict)
    """What to say, once, when each rule first matters."""
    show: tuple[str, ...] = ()

    @cached_property
    def playing(self) -> ExhibitSpec:
        """The board while a person chooses."""
        return ExhibitSpec(self.starts[:1], (Input("ask"),), show=self.show, kind="game", refereed=True)

    @cached_property
    def watching(self) -> ExhibitSpec:
        """The board at any other time."""
        return replace(self.playing, controls=(), show=(), actions=(), kind="example")


class EarlierGame(NamedTuple):
    record: Record
    name: str


@dataclass(frozen=True, kw_only=True)
class PlayState(AppState):
    """The state of the Play page."""

    record: Record
    board: ExhibitState
    fallen: Fallen = ()
    """The dice of the move under way."""
    binding: Move | None = None
    """The move under way, as far as it had got when another side had a say in it. It must be finished."""
    viewer: str = ""
    """The person who has the screen."""
    paused: bool = False
    begun: bool = False
    """Whether the reader has done anything in this game that would be a loss."""
    serial: int = 0

    advice: Advice | None = None
    coached: tuple[str, ...] = ()
    """The rules that the coach has brought in."""
    coaching: tuple[str, ...] = ()
    """Those that the coach is talking about now."""

    chosen_start: int = 0
    next_start: Scenario
    """What a new game would start from."""
    earlier: EarlierGame | None = None
    """The game that this one replaced."""
    link: tuple[Record, str] | None = None
    unfolded: frozenset[str] = frozenset()
    name: str = ""
    """The name to save under, if the reader has typed one or opened a file."""
    filing: Filing = field(default_factory=Filing)

    @property
    def file_name(self) -> str:
        return file_stem(self.name or f"{self.record.start.scenario.get('title', 'A')} game")

    @property
    def to_go_back_to(self) -> EarlierGame | None:
        """What `earlier` is for a game that replaces this one."""
        return EarlierGame(self.record, self.name) if self.begun else self.earlier

    @property
    def people(self) -> list[str]:
        return [side for side, kind in self.record.seats.items() if kind == PERSON]

    @property
    def machines(self) -> dict[str, Player]:
        return {side: PLAYERS[kind] for side, kind in self.record.seats.items() if kind != PERSON}

    @property
    def decision(self) -> Decision | None:
        """What the move on the board waits for a player to choose."""
        ruling = self.board.solved.ruling
        return ruling.needs if ruling and isinstance(ruling.needs, Decision) else None

    @property
    def chooser(self) -> str:
        """Who must act next."""
        return self.decision.player if self.binding and self.decision else self.record.state.to_play

    @property
    def is_under_way(self) -> bool:
        return bool(self.binding or self.fallen)

    @cached_property
    def waits_for_the_book(self) -> bool:
        """Whether the next move is the book's, or one that leaves no choice."""
        now = self.record.state
        if now.winner or self.binding:
            return False
        return now.to_play not in self.people or now.forced is not None

    @property
    def is_curtained(self) -> bool:
        """Whether the screen must change hands before it shows any more."""
        now = self.record.state
        is_private = now.play.has_secrets and len(self.people) > 1 and not now.winner
        return is_private and not self.waits_for_the_book and self.chooser != self.viewer

    @property
    def is_open_to_taps(self) -> bool:
        return not (self.record.state.winner or self.waits_for_the_book or self.is_curtained)

    @property
    def awaits_declaring(self) -> bool:
        """Whether a person's draft now needs another side's say, after which it cannot be taken back."""
        return not self.binding and self.decision is not None and self.decision.player != self.chooser
