"""What a game's `ui` folder tells an exhibit: its forms, taps, buttons and pictures. None holds a rule."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic

from .board.grid import Grid
from .board.schema import Area
from .dice import Die
from .game import A, P, Piece, Position
from .pictures import Chart, Overlay, Sheet, Token
from .ruling import Ruling
from .scenario import Changes


@dataclass(frozen=True)
class Input:
    """A value of the scenario that a control edits. What is left out comes from the field's own type."""

    path: str
    """`"ask.pace"` for a question; for a piece, a path within it such as `"blast.rng"`.

    A path to a list offers each word that it may hold. One that goes on to a word is a switch. One that
    starts with `forces.` stands for no single value, so `default` gives its value and `write` changes it.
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
    chips: bool = False
    """Whether its options are laid out as buttons, so that choosing takes one tap."""


@dataclass(frozen=True)
class Button:
    """A button under a ruling. It does up to four things: `draft`, `rolls`, `carries_out` and `then`.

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
    takes_back: bool = False
    """Whether it picks up dice that have fallen, which a game does not allow."""
    leads: bool = True
    """Whether it stands out as the next step when it comes first."""


def carry_out(
    ruling: Ruling, name: str, label: str, then: Callable[[Position[Any]], Changes] | None = None
) -> list[Button]:
    """The button that goes on to the position afterwards, if the ruling has one and it differs."""
    if ruling.after is None or not ruling.events:
        return []
    return [Button(name, label, carries_out=True, then=then)]


@dataclass(frozen=True)
class Place:
    """Somewhere that a tap can send a piece. The board previews it by itself, under the pointer."""

    name: str
    """As the rules spell it. Dragging a piece's first space onto the first of `spaces` chooses it too."""
    spaces: tuple[str, ...]
    """Those that the piece would cover."""
    label: str
    """A few words for the preview, such as "3 of 5"."""
    changes: Changes
    path: Sequence[str] = ()
    """The places on the way, from the start to this one."""
    over_pieces: bool = False
    """Whether a tap means this place even where a piece stands, as for a landing or a retreat."""


@dataclass(frozen=True)
class Chip:
    """A special rule that goes off at a stop of a trace."""

    label: str
    side: str
    declined: bool = False


@dataclass(frozen=True)
class Stop:
    """One stop on the rail of a trace."""

    stage: str
    """It has the steps of this stage, and those after them whose stage has no stop."""
    mark: str
    """The number or sign on its dot."""
    title: str
    """Stands over the verdict while the reader is here."""
    caption: str = ""
    """A word or two under its dot."""
    group: str = ""
    leg: int = 0
    """The rail shows one leg at a time, such as one attack of several."""
    idle: bool = False
    """Whether nothing happens here, so that it is dimmed and skipped. So is a stop with no steps."""
    chips: tuple[Chip, ...] = ()
    buttons: tuple[Button, ...] = ()
    inputs: tuple[Input, ...] = ()
    """With `buttons`, what the players may decide here."""
    headline: str = ""
    """What happens here, in a line. By default its events, or else its last step, say so."""


@dataclass(frozen=True)
class Progress:
    """Where a round stands, as a rail that is only to be looked at. `now` may lie past the last stop."""

    stops: tuple[Stop, ...]
    now: int


def _any_faces(faces: Sequence[int]) -> bool:
    return True


@dataclass(frozen=True)
class ShownRoll:
    """Dice beside the board, before or after they fall."""

    label: str
    dice: tuple[Die, ...]
    total: int | None = None
    """What their faces add up to, or None until they are rolled."""
    words: str = ""
    """What follows the total, such as "strikes, 8 needed". Before the roll it stands alone."""
    outcome: str = ""
    """Such as "Hit". Before the roll, the chance."""
    good: bool | None = None
    """Whether the outcome gets a tick or a cross."""
    needed: int | None = None
    """The total to reach, which is marked on a bar with `needed_label`."""
    needed_label: str = ""
    stage: str = ""
    """In a trace, the stage of the stop at which they fall."""
    fits: Callable[[Sequence[int]], bool] = _any_faces
    """Whether these faces agree with all else that the scenario says of the roll."""
    entry: Input | None = None
    """Where a reader enters a roll made at the table."""
    bonus: int | None = None
    """What is added to the total, if it is the sum that counts."""
    faces_only: bool = False
    """Whether they have fallen though no total is kept, as for doubles. `fits` then says how they fell."""
    earlier: "ShownRoll | None" = None
    """The same dice unrolled, if they lie there from the start of the trace until they fall."""

    @property
    def has_fallen(self) -> bool:
        return self.total is not None or self.faces_only


def _nothing(*_: object) -> Any:
    return ()


def _bare_board(*_: object) -> Overlay:
    return Overlay()


@dataclass(frozen=True)
class QuestionUi(Generic[P, A]):
    """How a reader plays with one kind of question. A function of the position alone may get half an ask."""

    form: Callable[[Position[P]], Sequence[Input]] | None = None
    """The inputs that matter now, the most used first; by default every field of the ask."""
    suggest: Callable[[Position[P]], Changes] = _nothing
    """Fills the gaps in an incomplete ask. It must leave the rest alone."""
    mend: Callable[[Position[P], Position[P]], Changes] = _nothing
    """Given the position before and after an edit, drops or trims what the edit has outdated in the ask."""
    piece_paths: tuple[str, ...] = ("ask.piece",)
    """Where the ask names the chosen piece. The first that has a value counts."""
    pick: Callable[[Position[P], str], Changes | None] | None = None
    """What a tap on the named piece asks. By default it becomes the chosen piece, if the ask has one."""
    places: Callable[[Position[P], A, Ruling, str], Sequence[Place]] = _nothing
    """Where a tap can send a piece, at the named stage of the trace or, for "", at its end."""
    click: Callable[[Position[P], str], Changes | None] = _nothing
    """What a tap on any other space asks, such as why the piece cannot go there.

    If it asks nothing, it may raise a `ScenarioError` that tells the reader what to do instead.
    """
    drag: Callable[[Position[P], str, str], Changes | None] = _nothing
    """What dragging a piece to a space asks, legal or not, unless places are on offer for it.

    By default it is a tap on the piece and then on the space.
    """
    roams: bool = False
    """Whether, in a sandbox or a game, taps lead on from here to other moves and attacks."""
    hint: str | Callable[[Position[P], Sequence[Place]], str] = ""
    """Tells the reader what a tap does, which may depend on the places that are offered."""
    buttons: Callable[[Position[P], A, Ruling], Sequence[Button]] = _nothing
    rolls: Callable[[Position[P], A, Ruling], Sequence[ShownRoll]] = _nothing
    headline: Callable[[Position[P], A, Ruling], str] | None = None
    """A shorter verdict. The whole one then opens the reasons."""
    overlay: Callable[[Position[P], A, Ruling], Overlay] = _bare_board
    """What the board shows of the whole ruling."""
    plays_out: bool = True
    """Whether the board shows the ruling's events as done, before the reader has carried it out."""
    frame: Callable[[Position[P], A, Ruling, str], Overlay] | None = None
    """What the board shows at the end of the named stage. With this, a reader can step through the ruling.

    Unless an overlay brings its own tokens, it lies on the position that the events so far lead to.
    """
    stops: Callable[[Position[P], A, Ruling], Sequence[Stop]] | None = None
    """The rail of that trace. By default each stage is a stop."""
    progress: Callable[[Position[P], A, Ruling], Progress | None] = _nothing
    """Stands in the rail's place while no trace is on show."""
    figures: Mapping[str, Callable[[Position[P], A, Ruling], Chart | Sheet | Overlay | None]] = field(
        default_factory=dict
    )
    """Charts, tables and extra marks, worked out only for an exhibit that shows them."""
    card_lines: Mapping[str, Callable[[A], Iterable[tuple[str, str]]]] = field(default_factory=dict)
    """The headed lines that a learner's card has for a key of the ask, if not those of its controls."""
    aftermath: tuple[str, ...] = ()
    """Paths in the ask that are settled only once the outcome is known, and so would give it away."""

    def hint_for(self, position: Position[P], places: Sequence[Place]) -> str:
        return self.hint(position, places) if callable(self.hint) else self.hint


def changed(before: Position[P], after: Position[P], *paths: str) -> bool:
    """Whether an edit has changed the value at any of these paths."""
    return any(before.scenario.get(path) != after.scenario.get(path) for path in paths)


def _put_at(piece: Piece, space: str, grid: Grid) -> Mapping[str, Any]:
    return {"at": space}


def _always(*_: object) -> bool:
    return True


@dataclass(frozen=True)
class GameUi(Generic[P]):
    """How a game looks on the board, and how a reader edits it and gets about in it."""

    token: Callable[[Position[P], P], Token]
    questions: Mapping[str, QuestionUi[P, Any]]
    """One for each of the game's questions."""
    stock: Mapping[str, Mapping[str, Any]]
    """Pieces that a sandbox can add: a label, and the new piece's keys, `name` among them.

    A `side` of "" stands for the player whom the reader has chosen.
    """
    piece_form: Callable[[Position[P], P], Sequence[Input]]
    """The inputs that matter for one piece."""
    on_card: Callable[[Position[P], P, str], bool] = _always
    """Whether a learner is told the figure at this path of a piece, beside the position's question."""
    card_words: Mapping[str, str] = field(default_factory=dict)
    """Shorter words for a piece's figures on that card, by their labels. `{}` stands for the value."""
    move: Callable[[Position[P], str], Changes | None] = _nothing
    """A fresh question on where the named piece can go, if it is one that moves."""
    attack: Callable[[Position[P], str, str], Changes | None] = _nothing
    """A fresh attack by the first piece on the second, legal or not, if that is a rival."""
    targets: Callable[[Position[P], str], Sequence[str]] = _nothing
    """The pieces that the named one could attack from where it stands."""
    forces: Callable[[Position[P]], Iterable[Input]] = _nothing
    """The inputs that choose what each side brings to a game."""
    models: Callable[[], Mapping[str, Mapping[str, Any]]] = dict
    """The pieces that the book knows by name, in the form of `stock`."""
    players: tuple[str, ...] = ()
    """Names for new players, as many as can play, if pieces have a `side`."""
    reserve_kinds: tuple[str, ...] = ()
    """The kinds of piece that a player may keep off the board."""
    tiles: Mapping[str, Sequence[Area]] = field(default_factory=dict)
    """The large tiles that a sandbox can lay: a label, and the areas that one is cut into."""
    size: tuple[int, int] = (10, 8)
    """The columns and rows of a new board."""
    put: Callable[[P, str, Grid], Mapping[str, Any]] = _put_at
    """The piece's keys that change when a reader puts it on a space by hand."""
