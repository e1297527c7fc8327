"""The games that the book offers. Each is written once, in the cell of its chapter in `notebooks/play/`."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rules_kit.chapters import book_folder
from rules_kit.core.input.schema import match
from rules_kit.core.scenario import Scenario

_CELL = re.compile(r"(?ms)^```python$(.*?)^```$")
_IMPORT = re.compile(r"(?m)^from rules_kit import .*$")


def start_chapters() -> Mapping[str, Path]:
    """The Markdown of each start's chapter, by its id."""
    return {path.stem: path for path in sorted((book_folder() / "play").glob("*.md"))}


def start_scenario(name: str) -> Scenario:
    """The first scenario that a start's chapter hands to `play`."""
    from rules_kit import control

    chapters, offered = start_chapters(), []

    def play(scenario: Any, *_: object, **__: object) -> None:
        offered.append(scenario if isinstance(scenario, Scenario) else scenario[0])

    cell = _CELL.findall(chapters[match("start", name, chapters)].read_text(encoding="utf-8"))[0]
    exec(_IMPORT.sub("", cell), {"Scenario": Scenario, "control": control, "play": play})
    return offered[0]
