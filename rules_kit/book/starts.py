"""The games that the book offers. Each is written once, in the cell of its chapter in `notebooks/play/`."""

import ast
import re
from collections.abc import Mapping
from pathlib import Path

from rules_kit.chapters import book_folder
from rules_kit.core.input.schema import match
from rules_kit.core.scenario import Scenario
from rules_kit.teach.view import Context

from .cells import run_cell

_CELL = re.compile(r"(?ms)^```python$(.*?)^```$")


def start_chapters() -> Mapping[str, Path]:
    """The Markdown of each start's chapter, by its id."""
    return {path.stem: path for path in sorted((book_folder() / "play").glob("*.md"))}


def start_scenario(name: str) -> Scenario:
    """The first scenario that a start's chapter hands to `play`. No page opens, and no saved game is read."""
    chapters = start_chapters()
    (source,) = _CELL.findall(chapters[match("start", name, chapters)].read_text(encoding="utf-8"))
    cell = ast.parse(source)
    match cell.body[-1]:
        case ast.Expr(ast.Call(ast.Name("play"), [first_argument, *_])):
            cell.body[-1] = ast.Expr(first_argument)
        case _:
            raise ValueError(f"The cell of the start {name} must end with a call to play.")
    offered = run_cell(ast.unparse(cell), {}, Context())
    first = offered if isinstance(offered, Scenario | str) else offered[0]
    return Scenario.from_toml(first) if isinstance(first, str) else first
