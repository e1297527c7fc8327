"""What a game tells the rest of the book about itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from .board.grid import Grid
from .board.terrain import Terrain
from .errors import MissingInputError
from .input.schema import Name, Schema, SpaceName, Spellings, fold
from .readings import Readings
from .ruling import Ruling
from .scenario import Changes, Scenario


class Piece(Schema):
    """What every game's piece has."""

    name: Name
    at: SpaceName | None = None


P = TypeVar("P", bound=Piece)
A = TypeVar("A", bound=Schema)


@dataclass(frozen=True)
class Position(Generic[P]):
    """A scenario's board, pieces and state, checked."""

    scenario: Scenario
    """With the ask keys that the state supplies filled in."""
    board: Grid | None
    pieces: tuple[P, ...]
    readings: Readings
    state: Any
    """The `[state]` table as the game's schema, which is empty if the scenario has none."""
    memo: dict[Any, Any] = field(default_factory=dict, repr=False, compare=False)
    """What its game has worked out for this position alone. It lasts for one ruling."""

    @property
    def grid(self) -> Grid:
        """The board, for a question that needs one."""
        if self.board is None:
            raise MissingInputError("this question needs a [board], with a map or a size.")
        return self.board

    def asked(self, key: str) -> Any:
        """A key of the ask as it was typed, or None. It copes with an ask that is incomplete."""
        ask = self.scenario.get("ask", {})
        return next((value for typed, value in ask.items() if fold(typed) == fold(key)), None)

    def piece(self, name: str) -> P:
        """The piece of this name."""
        return self.pieces[self.index(name)]

    def index(self, name: str) -> int:
        """Where a piece stands in the scenario's list, for a path such as `("piece", index, "at")`."""
        return self.names.words[self.names.match("piece", name)]

    @cached_property
    def names(self) -> Spellings:
        return Spellings(piece.name for piece in self.pieces)


def _same(value: Any, *_: object) -> Any:
    return value


@dataclass(frozen=True)
class StateKey:
    """The home in `[state]` of a value that a question also takes as an ask key."""

    path: tuple[str, ...]
    read: Callable[[Any], Any] = _same
    """Turns the state's value into the ask's."""
    write: Callable[[Any, Any], Any] = _same
    """Turns the ask's value into the state's, given what the state held, if anything."""
    default: Any = None
    """What the question has been taking it to be, if nothing gives it. Other questions must not lose that."""
    prefers_state: bool = False
    """Whether a deed records it in the state even in a scenario that has none, unless the ask gives it."""


def _no_state_keys(position: object) -> Mapping[str, StateKey]:
    return {}


@dataclass(frozen=True)
class Question(Generic[P, A]):
    """One kind of question, and how it is answered."""

    title: str
    ask: type[A]
    solve: Callable[[Position[P], A], Ruling]
    next_ask: Callable[[Position[P], A, Ruling], Changes | None] | None = None
    """Only a deed has this. It changes the question in the position afterwards, so that it is not done twice.

    It gives None when there was nothing to do.
    """
    state_keys: Callable[[Position[P]], Mapping[str, StateKey]] = _no_state_keys
    """The ask keys that have a home in `[state]`. The ask may still be incomplete."""


def _standing_at(space: str) -> Mapping[str, Any]:
    return {"at": space}


@dataclass(frozen=True)
class Game(Generic[P]):
    """A game's rules: its boards, pieces and questions."""

    id: str
    title: str
    grids: tuple[str, ...]
    terrain: tuple[Terrain, ...]
    piece: type[P]
    questions: Mapping[str, Question[P, Any]]
    check: Callable[[Position[P]], None]
    """Raises ScenarioError for a position that cannot exist, such as one piece on another."""
    state: type[Schema] | None = None
    """Its `[state]` table, if it keeps one. What each player has goes in `players`, a table by name."""
    standing_on: Callable[[str], Mapping[str, Any]] = _standing_at
    """The keys of a piece that stands on a place, as events spell it."""
