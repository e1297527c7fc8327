"""What a game's `ui` folder tells an exhibit: its forms, buttons, overlays and charts. None holds a rule."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic

from .board.grid import Grid
from .game import A, P, Piece, Position
from .pictures import Chart, Overlay, Sheet, Token
from .ruling import Ruling
from .scenario import Changes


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
    write: Callable[[Any], Changes] | None = None
    """The changes that a new value makes, if it is not simply stored at `path`."""


@dataclass(frozen=True)
class Button:
    """A button under a ruling. It does up to four things, in the order of its fields.

    By itself it can change only the question. The pieces, board and state change by carrying out a ruling.
    """

    id: str
    """Chapters name it in `exhibit(actions=...)`, so it never changes."""
    label: str
    draft: Changes | Callable[[Random], Changes] = field(default_factory=dict)
    """Changes to `question` and `ask`."""
    rolls: int = 0
    """How many times at most it then rolls the dice that the ruling `needs`."""
    carries_out: bool = False
    """Whether the ruling's `after` then takes the scenario's place."""
    then: Callable[[Position[Any]], Changes] | None = None
    """Drafts the next question, on the position that results."""


def carry_out(
    ruling: Ruling, name: str, label: str, then: Callable[[Position[Any]], Changes] | None = None
) -> list[Button]:
    """The button that goes on to the position afterwards, if the ruling has one and it differs."""
    if ruling.after is None or not ruling.events:
        return []
    return [Button(name, label, carries_out=True, then=then)]


def _nothing(*_: object) -> Any:
    return ()


def _bare_board(*_: object) -> Overlay:
    return Overlay()


@dataclass(frozen=True)
class QuestionUi(Generic[P, A]):
    """How a reader plays with one kind of question."""

    form: Callable[[Position[P]], Sequence[Input]] | None = None
    """The inputs that matter now; by default every field of the ask. The ask may still be incomplete."""
    suggest: Callable[[Position[P]], Changes] = _nothing
    """Fills the gaps in an incomplete ask after each edit in a sandbox. It must leave the rest alone."""
    click: Callable[[Position[P], str], Changes | None] = _nothing
    """What a click on a space asks. With no answer, a click on a piece picks it up."""
    hint: str = ""
    """Tells the reader what that click does."""
    buttons: Callable[[Position[P], A, Ruling], Sequence[Button]] = _nothing
    overlay: Callable[[Position[P], A, Ruling], Overlay] = _bare_board
    """What the board shows of the whole ruling."""
    frame: Callable[[Position[P], A, Ruling, str], Overlay] | None = None
    """What the board shows at the end of the named stage. With this, a reader can step through the ruling.

    Unless the overlay brings its own tokens, it lies on the position that the events so far lead to.
    """
    figures: Mapping[str, Callable[[Position[P], A, Ruling], Chart | Sheet | Overlay | None]] = field(
        default_factory=dict
    )
    """Charts, tables and extra marks, worked out only for an exhibit that shows them."""


def _put_at(piece: Piece, space: str, grid: Grid) -> Mapping[str, Any]:
    return {"at": space}


@dataclass(frozen=True)
class GameUi(Generic[P]):
    """How a game looks on the board, and how a reader edits it."""

    token: Callable[[Position[P], P], Token]
    questions: Mapping[str, QuestionUi[P, Any]]
    """One for each of the game's questions."""
    stock: Mapping[str, Mapping[str, Any]]
    """Pieces that a sandbox can add: a label, and the new piece's keys, `name` among them."""
    piece_form: Callable[[Position[P], P], Sequence[Input]]
    """The inputs that matter for one piece."""
    size: tuple[int, int] = (10, 8)
    """The columns and rows of a new board."""
    put: Callable[[P, str, Grid], Mapping[str, Any]] = _put_at
    """The piece's keys that change when a reader puts it on a space by hand."""
