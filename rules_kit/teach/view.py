"""What a page shows, as data, and the shape of everything that a reader can play with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, Protocol, TypeVar, runtime_checkable

from rules_kit.core.pictures import Chart
from rules_kit.core.ui import Place
from rules_kit.core.words import whole
from rules_kit.draw import prose
from rules_kit.draw.board import Scene
from rules_kit.draw.prose import Link, paragraph
from rules_kit.store.folder import ReaderFolder

Slot = Literal["head", "left", "right", "foot"]
SLOTS: tuple[Slot, ...] = ("head", "left", "right", "foot")
_LONG_AND_THIN = 4
"""A board that is this many times as wide as it is deep has no room for a second view beside it."""


@dataclass(frozen=True)
class Control:
    """One control. Its events carry its id."""

    id: str
    kind: Literal["choice", "number", "switch", "text", "button"]
    label: str
    value: Any = None
    options: tuple[tuple[str, str], ...] = ()
    """A choice's values and their labels."""
    span: tuple[int, int] = (0, 10)
    """A number's ends."""
    style: Literal[
        "", "chips", "main", "quiet", "link", "note", "clear", "file", "search", "lines", "share"
    ] = ""
    """`chips` lays a choice out as buttons, a `file` button asks for a file, and `search` reports each key.

    `lines` is a text box of several lines, and `share` is a link to copy or send. The rest
    are the looks of a button.
    """
    enabled: bool = True


def button(name: str, label: str, *, enabled: bool = True, main: bool = False) -> Control:
    return Control(name, "button", label, style="main" if main else "", enabled=enabled)


def fold(
    name: str, label: str, *, is_open: bool, style: Literal["quiet", "link", "note"] = "quiet"
) -> Control:
    """A button that shows and hides something."""
    return Control(name, "button", f"{label} {'▴' if is_open else '▾'}", style=style)


@dataclass(frozen=True)
class Group:
    """A row of controls."""

    id: str
    slot: Slot
    controls: tuple[Control, ...]


@dataclass(frozen=True)
class Prose:
    """Words, as HTML that is already escaped and as plain text."""

    id: str
    slot: Slot
    html: str
    text: str = ""


def say(name: str, slot: Slot, text: str) -> Prose:
    """A paragraph, styled by its name."""
    return Prose(name, slot, paragraph(text, name), text)


@dataclass(frozen=True)
class Beat:
    """One thing that is seen to happen."""

    act: Literal["move", "callout", "fall", "enter", "terrain"]
    subject: str
    """A piece's name, or for terrain a space."""
    path: tuple[str, ...] = ()
    callout: int | None = None
    """Which of the scene's callouts appears."""


@dataclass(frozen=True)
class Film:
    """How the board got from an earlier scene to the one on show."""

    serial: int
    """The browser plays a film once, when this changes."""
    before: Scene
    beats: tuple[Beat, ...]
    after_dice: bool = False


@dataclass(frozen=True)
class Picture:
    """The board, and what a pointer can do to it."""

    scene: Scene
    places: Sequence[Place] = ()
    drag: Literal["", "checked", "free"] = ""
    brush: bool = False
    editing: bool = False
    film: Film | None = None
    tick: int = 0
    """While a trace plays, a count that goes up at each stop. The browser then asks for the next."""
    dwell: int = 1200
    """How many milliseconds it first rests, once the film has ended."""
    large: bool = False
    """Whether the board is what the page is for."""
    fitted: bool = False
    """Whether all of it shows however small its spaces get, because a tap means a whole tile."""
    numbers: bool | None = None
    """Whether the reader wants costs and distances. Until they say, the scene decides."""
    id: str = "board"
    slot: Slot = "left"


@dataclass(frozen=True)
class Plot:
    id: str
    slot: Slot
    chart: Chart


@dataclass(frozen=True)
class Heights:
    """A board seen from a corner, if it has heights. It is drawn only once the board has been sent."""

    id: str
    slot: Slot
    scene: Scene

    @property
    def html(self) -> str:
        return prose.heights_html(self.scene.isometric(themed=True), live=True)


Block = Group | Prose | Picture | Plot | Heights


@dataclass(frozen=True)
class Download:
    """A file for the browser to save."""

    name: str
    content: bytes


@dataclass(frozen=True)
class UiEvent:
    """Something that the reader did: a control's id and its new value.

    The board sends `space` (a name), `place` (that, and the name of the place previewed there),
    `brush` (a list of spaces), `drag` (a piece and a space) and `tick`.
    A `file` button sends the file's `name` and `content`.
    """

    id: str
    value: Any = None

    def __post_init__(self) -> None:
        if isinstance(self.value, str):
            object.__setattr__(self, "value", whole(self.value))


def _no_link(rule: str) -> None:
    return None


@dataclass(frozen=True)
class Context:
    """Where an exhibit is being read."""

    folder: ReaderFolder = field(default_factory=ReaderFolder)
    link: Link = _no_link
    dice: Random = field(default_factory=Random)
    site: str = ""
    """The site's address, if this is the site. It shares positions as links."""


@dataclass(frozen=True, kw_only=True)
class AppState:
    """What every app's state has: the results of the last event alone, and the paper last printed on."""

    paper: str = "A4"
    notice: str = ""
    download: Download | None = None
    hand_over: "HandOver | None" = None
    """Another app that now takes this one's place, and its state."""


S = TypeVar("S", bound=AppState)


class App(Protocol[S]):
    """An exhibit, a drill, the search box. `update` may raise ScenarioError to refuse an event."""

    def start(self, context: Context) -> S: ...

    def update(self, state: S, event: UiEvent, context: Context) -> S: ...

    def view(self, state: S, context: Context) -> Sequence[Block]: ...

    def game_of(self, state: S) -> str:
        """The id of the game whose words it uses, or "" if there is none."""
        ...

    def still(self, state: S, context: Context) -> Sequence[Block]:
        """What a page with no kernel shows."""
        ...


@runtime_checkable
class FollowsHouseRules(Protocol[S]):
    """An app whose state holds rulings."""

    def follow(self, state: S, house: Mapping[str, str]) -> S:
        """The state under the reader's house rules. A notice says that it now asks something else."""
        ...


HandOver = tuple[App[Any], AppState]


def board_blocks(picture: Picture | None) -> list[Block]:
    """A board, its view from the side if it has heights, and its legend."""
    if picture is None:
        return []
    scene = picture.scene
    _, _, across, down = scene.bounds
    return [
        picture,
        Heights("heights", "foot" if across > _LONG_AND_THIN * down else "right", scene),
        Prose("legend", "left", prose.legend_html(scene.legend())),
    ]
