"""What a game tells the rest of the book about itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from .board.grid import Grid
from .board.terrain import Terrain
from .errors import MissingInputError
from .input.schema import Name, Schema, SpaceName, match
from .pictures import Chart, Overlay, Sheet, Token
from .readings import Readings
from .ruling import Ruling
from .scenario import Scenario


class Piece(Schema):
    """What every game's piece has."""

    name: Name
    at: SpaceName | None = None


P = TypeVar("P", bound=Piece)
A = TypeVar("A", bound=Schema)
Changes = Mapping[Any, Any]
"""Paths and new values, for `Scenario.change`."""


@dataclass(frozen=True)
class Position(Generic[P]):
    """A scenario's board and pieces, checked."""

    scenario: Scenario
    board: Grid | None
    pieces: tuple[P, ...]
    readings: Readings

    @property
    def grid(self) -> Grid:
        """The board, for a question that needs one."""
        if self.board is None:
            raise MissingInputError("this question needs a [board], with a map or a size.")
        return self.board

    def piece(self, name: str) -> P:
        """The piece of this name."""
        return self.pieces[self.index(name)]

    def index(self, name: str) -> int:
        """Where a piece stands in the scenario's list, for a path such as `("piece", index, "at")`."""
        names = [piece.name for piece in self.pieces]
        return names.index(match("piece", name, names))


@dataclass(frozen=True)
class Input:
    """A value of the scenario that a control edits. What is left out comes from the field's own type."""

    path: str
    """`"ask.pace"` for a question; for a piece, a path within it such as `"blast.rng"`.

    A path to a list offers each word that it may hold. One that goes on to a word is a switch.
    """
    label: str = ""
    options: Mapping[str, str] | None = None
    """Values and their labels, where they depend on the position."""
    default: Any = None
    """What applies while the scenario gives no value."""
    span: tuple[int, int] | None = None
    """A slider's ends. For a list, a slider for each word counts how often it appears."""


@dataclass(frozen=True)
class Button:
    """A button that leads to another scenario: make the move, roll the dice, resolve this first."""

    id: str
    label: str
    apply: Callable[[Random], Changes]


def _nothing(*_: object) -> Any:
    return ()


@dataclass(frozen=True)
class Question(Generic[P, A]):
    """One kind of question, how it is answered, and how a reader plays with it."""

    title: str
    ask: type[A]
    solve: Callable[[Position[P], A], Ruling]
    form: Callable[[Position[P]], Sequence[Input]] | None = None
    """The inputs that matter now; by default every field of `ask`. The ask may still be incomplete."""
    suggest: Callable[[Position[P]], Changes] = _nothing
    """Fills the gaps in an incomplete ask after each edit in a sandbox. It must leave the rest alone."""
    click: Callable[[Position[P], str], Changes | None] = _nothing
    """What a click on a space asks. With no answer, a click on a piece picks it up."""
    hint: str = ""
    """Tells the reader what that click does."""
    actions: Callable[[Position[P], A, Ruling], Sequence[Button]] = _nothing
    figures: Mapping[str, Callable[[Position[P], A, Ruling], Chart | Sheet | Overlay | None]] = field(
        default_factory=dict
    )
    """Charts, tables and extra marks, worked out only for an exhibit that shows them."""
    trace: bool = False
    """Whether the reader steps through the ruling's stages."""


def _move_by_at(piece: Piece, space: str, grid: Grid) -> Mapping[str, Any]:
    return {"at": space}


@dataclass(frozen=True)
class Game(Generic[P]):
    """A game: its boards, pieces and questions."""

    id: str
    title: str
    grids: tuple[str, ...]
    terrain: tuple[Terrain, ...]
    piece: type[P]
    token: Callable[[Position[P], P], Token]
    questions: Mapping[str, Question[P, Any]]
    check: Callable[[Position[P]], None]
    """Raises ScenarioError for a position that cannot exist, such as one piece on another."""
    stock: Mapping[str, Mapping[str, Any]]
    """Pieces that a sandbox can add: a label, and the new piece's keys, `name` among them."""
    size: tuple[int, int] = (10, 8)
    """The columns and rows of a new board."""
    move: Callable[[P, str, Grid], Mapping[str, Any]] = _move_by_at
    """The piece's keys that change when a reader puts it on a space."""
    piece_form: Callable[[Position[P], P], Sequence[Input]] | None = None
    """The inputs that matter for one piece; by default every field."""
