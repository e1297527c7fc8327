"""The buttons that ask for a PDF, and the file that they give for a set of problems."""

from collections.abc import Sequence
from importlib.util import find_spec

from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import match

from ..problems import Attempt
from ..view import Context, Control, Download, UiEvent, button

PAPERS = ("A4", "Letter")
EVENTS = tuple(f"{event}.{paper}" for event in ("print", "print-key") for paper in PAPERS)


def print_buttons(what: str = "Print") -> list[Control]:
    return [button(f"print.{paper}", f"{what} ({paper} PDF)") for paper in PAPERS]


def key_button(paper: str) -> Control:
    """A key comes on the paper that was last printed on."""
    return button(f"print-key.{paper}", f"Print the key ({paper} PDF)")


def wanted(event: UiEvent) -> tuple[bool, str]:
    """Whether one of `EVENTS` asks for the key, and on what paper."""
    if find_spec("fpdf") is None:  # The live site fetches it at the first print.
        raise ScenarioError("what the book needs to print could not be fetched. Are you online? Try again.")
    name, _, paper = event.id.partition(".")
    return name == "print-key", match("paper", paper, PAPERS)


def pack_or_key(
    event: UiEvent,
    context: Context,
    name: str,
    title: str,
    attempts: Sequence[Attempt],
    notes: Sequence[str] = (),
) -> Download:
    """The file that one of `EVENTS` asks for. Only the key has the `notes`, one for each problem."""
    is_key, paper = wanted(event)
    from .pack import answer_key, pack

    if is_key:
        key = answer_key(title, attempts, notes or [""] * len(attempts), paper, context)
        return Download(f"{name} key.pdf", key)
    return Download(f"{name}.pdf", pack(title, attempts, paper, context))
