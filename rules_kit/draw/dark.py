"""Dark colours for a picture that is shown as an image, which takes its page's theme but not its styles."""

import re
from functools import cache
from importlib.resources import files


def _stylesheet(name: str) -> str:
    return (files("rules_kit") / "web" / name).read_text(encoding="utf-8")


@cache
def _rules() -> list[tuple[set[str], str]]:
    """Each rule of the live board's stylesheet with its dark colours, and the classes that it is for."""
    theme = dict(re.findall(r"(--rk-[\w-]+): (.+);", _stylesheet("theme.css")))
    board = re.sub(r"var\((.+?)\)", lambda use: theme.get(use[1], use[0]), _stylesheet("board.css"))
    board = re.sub(r"light-dark\(.+?, (.+?)\)", r"\1", board)
    return [
        (set(re.findall(r"\.([\w-]+)", selector)), f"{selector}{{{colours}}}")
        for selector, colours in re.findall(r"^\.rk-picture (.+) \{ (.+); \}$", board, flags=re.M)
    ]


def dark_style(body: str) -> str:
    """The style that gives a drawing the colours which it would have on a live board in the dark."""
    used = set(" ".join(re.findall(r' class="([^"]*)"', body)).split())
    rules = "".join(rule for classes, rule in _rules() if classes & used)
    return f"<style>@media (prefers-color-scheme: dark){{{rules}}}</style>" if rules else ""
