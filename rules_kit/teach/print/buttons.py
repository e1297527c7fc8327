"""The buttons that ask for a PDF."""

from ..view import Context, Control, button

PAPERS = ("A4", "Letter")


def print_buttons(context: Context, what: str = "Print", event: str = "print") -> list[Control]:
    return [] if context.site else [button(f"{event}.{paper}", f"{what} ({paper} PDF)") for paper in PAPERS]
