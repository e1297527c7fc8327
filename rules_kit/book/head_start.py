"""Has a page's kernel load the book while the browser loads Jupyter's scripts, which takes about as long."""

from contextlib import suppress
from importlib import import_module
from typing import Any
from uuid import uuid4

from rules_kit.games import GAMES, all_rules, find_game, find_ui

_MOST_SECONDS = 60


def load(*games: str) -> None:
    """Runs in the kernel. It only imports and reads, so a cell finds nothing changed."""
    import_module("rules_kit.notebook")
    import_module("rules_kit.widgets.panel")
    all_rules()
    for game in games:
        find_game(game)
        find_ui(game)


def request_for(notebook: Any) -> str:
    """The code that loads what a notebook's first cell will want, if that cell uses the book."""
    first = next((cell.source for cell in notebook.cells if cell.cell_type == "code"), "")
    if "rules_kit" not in first:
        return ""
    games = ", ".join(repr(game) for game in GAMES if game in first)
    return f"__import__('importlib').import_module({__name__!r}).load({games})"


async def give(kernel: Any, notebook: Any) -> None:
    """If it fails, the first cell fails in the same way, and says why."""
    if not (code := request_for(notebook)):
        return
    client = kernel.client()
    client.session.session = uuid4().hex  # Two clients of one name would get each other's replies.
    client.start_channels(iopub=False, stdin=False, hb=False, control=False)
    try:
        with suppress(TimeoutError):
            await client.execute(code, silent=True, reply=True, timeout=_MOST_SECONDS)
    finally:
        client.stop_channels()
