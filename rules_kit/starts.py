"""The games that the book offers. Each is written once, in the cell of its chapter in `notebooks/play/`."""

import ast
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .chapters import book_folder
from .core.input.schema import match
from .core.scenario import Scenario

_CELL = re.compile(r"(?ms)^```python$(.*?)^```$")
_TITLE = re.compile(r"(?m)^# (.+)$")


def start_chapters() -> Mapping[str, Path]:
    """The Markdown of each start's chapter, by its id."""
    return {path.stem: path for path in sorted((book_folder() / "play").glob("*.md"))}


def start_titles() -> dict[str, str]:
    """The heading of each start's chapter, by its id."""
    return {
        name: _TITLE.findall(path.read_text(encoding="utf-8"))[0] for name, path in start_chapters().items()
    }


def start_scenario(name: str) -> Scenario:
    """The first scenario that a start's chapter hands to `play`. No page opens, and no saved game is read."""
    chapters = start_chapters()
    (source,) = _CELL.findall(chapters[match("start", name, chapters)].read_text(encoding="utf-8"))
    match ast.parse(source).body:
        case [*setting_up, ast.Expr(ast.Call(ast.Name("play"), [first_argument, *_]))]:
            names: dict[str, Any] = {}
            exec(compile(ast.Module(setting_up, []), "<cell>", "exec"), names)
            offered = eval(compile(ast.Expression(first_argument), "<cell>", "eval"), names)
        case _:
            raise ValueError(f"The cell of the start {name} must end with a call to play.")
    first = offered if isinstance(offered, Scenario | str) else offered[0]
    return Scenario.from_toml(first) if isinstance(first, str) else first
