"""The live site's Python half. It runs in Pyodide, in `web/worker.js`, and speaks JSON to `web/site.js`."""

import base64
import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from rules_kit.chapters import place_of
from rules_kit.core import limits
from rules_kit.store.folder import ReaderFolder
from rules_kit.teach.search.app import answer_html
from rules_kit.teach.session import Session
from rules_kit.teach.still import chart_html
from rules_kit.teach.view import Block, Context, Group, Picture, Plot, UiEvent
from rules_kit.web import board_traits

from .cells import run_cell


def site_context(reader: ReaderFolder, root: str) -> Context:
    """A page of the site, whose top folder is at the address `root`."""

    def link(rule: str) -> str | None:
        place = place_of(rule)
        return root + place.replace(".ipynb#", ".html#") if place else None

    return Context(reader, link, site=root or "./")


def _block(block: Block) -> dict[str, Any]:
    common = {"id": block.id, "slot": block.slot}
    if isinstance(block, Picture):
        return common | {"board": board_traits(block)}
    if isinstance(block, Group):
        return common | {"controls": [asdict(control) for control in block.controls]}
    if isinstance(block, Plot):
        return common | {"html": chart_html(block.chart, live=True)}
    return common | {"html": block.html}


class Page:
    """One chapter. A cell runs only when the reader touches it or a later one."""

    def __init__(self, cells: Sequence[str], root: str) -> None:
        self._cells, self._context = list(cells), site_context(ReaderFolder(), root)
        self._names: dict[str, Any] = {}
        self._shown: list[Any] = []

    def adopt(self, earlier: str, now: str) -> None:
        """Take up the house rules that the site was exported with, in place of an earlier export's."""
        dropped = dict.fromkeys(json.loads(earlier), None)
        self._context.folder.change_house_rules(dropped | json.loads(now))

    def search(self, question: str, game: str) -> str:
        return answer_html(question, self._context, game)

    def send(self, cell: int, event: str) -> str:
        """Apply an event, or none for `null`, and give what the cell now shows."""
        while len(self._shown) <= cell:
            self._shown.append(run_cell(self._cells[len(self._shown)], self._names, self._context))
        session: Session[Any] = self._shown[cell]._session
        if given := json.loads(event):
            if given["id"] == "upload":
                given["value"]["content"] = bytes(given["value"]["content"])
            session.send(UiEvent(given["id"], given.get("value")))
        download = None
        if file := session.state.download:
            download = {"name": file.name, "content": base64.b64encode(file.content).decode()}
        return json.dumps(
            {
                "blocks": [_block(block) for block in session.blocks],
                "mostBytes": limits.RECORD_BYTES,
                "download": download,
            }
        )
