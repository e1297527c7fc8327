"""What a page shows, as data, and the shape of everything that a reader can play with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, Protocol, TypeVar

from rules_kit.core.pictures import Chart
from rules_kit.draw import prose
from rules_kit.draw.board import Scene
from rules_kit.draw.prose import Link, paragraph
from rules_kit.store.folder import ReaderFolder

Slot = Literal["head", "left", "right", "foot"]
SLOTS: tuple[Slot, ...] = ("head", "left", "right", "foot")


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
    style: Literal["", "chips", "main", "file", "search", "bare"] = ""
    """`chips` lays a choice out as buttons, and a `file` button asks for a file.

    A `search` box reports each key, and a `bare` slider hides its number.
    """
    enabled: bool = True


def button(name: str, label: str, *, enabled: bool = True, main: bool = False) -> Control:
    return Control(name, "button", label, style="main" if main else "", enabled=enabled)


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
class Picture:
    """The board. With `brush`, a drag paints; with `drag`, it moves a piece."""

    scene: Scene
    brush: bool = False
    drag: bool = True
    id: str = "board"
    slot: Slot = "left"


@dataclass(frozen=True)
class Plot:
    id: str
    slot: Slot
    chart: Chart


Block = Group | Prose | Picture | Plot


@dataclass(frozen=True)
class Download:
    """A file for the browser to save."""

    name: str
    content: bytes


@dataclass(frozen=True)
class UiEvent:
    """Something that the reader did: a control's id and its new value.

    The board sends `space` (a name), `brush` (a list of names) and `drag` (a piece and a space).
    A `file` button sends the file's `name` and `content`.
    """

    id: str
    value: Any = None


def _no_link(rule: str) -> None:
    return None


@dataclass(frozen=True)
class Context:
    """Where an exhibit is being read."""

    folder: ReaderFolder = field(default_factory=ReaderFolder)
    link: Link = _no_link
    dice: Random = field(default_factory=Random)
    site: str = ""
    """The site's address, if this is the site. It shares positions as links, and writes no PDF."""


@dataclass(frozen=True, kw_only=True)
class AppState:
    """What every app's state has: the results of the last event alone."""

    notice: str = ""
    download: Download | None = None


S = TypeVar("S", bound=AppState)


class App(Protocol[S]):
    """An exhibit, a drill, the search box. `update` may raise ScenarioError to refuse an event."""

    def start(self, context: Context) -> S: ...

    def update(self, state: S, event: UiEvent, context: Context) -> S: ...

    def view(self, state: S, context: Context) -> Sequence[Block]: ...

    def still(self, state: S, context: Context) -> Sequence[Block]:
        """What a page with no kernel shows."""
        ...


def board_blocks(scene: Scene | None, *, brush: bool = False, drag: bool = True) -> list[Block]:
    """A board and its legend."""
    if scene is None:
        return []
    return [Picture(scene, brush, drag), Prose("legend", "left", prose.legend_html(scene.legend()))]
