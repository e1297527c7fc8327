"""What the reader's view shows until a chapter's first board is live: that board, with no ruling on it.

It is stored in the notebook, since the kernel that could draw it takes a second to start. All that will
surround the board is laid out too, but unseen, so that nothing moves when the live one takes its place.
"""

from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from random import Random
from typing import Any

from rules_kit.draw.board import Scene
from rules_kit.draw.shapes import safe
from rules_kit.teach.still import CHART_SPACE, still_html, without_ruling
from rules_kit.teach.view import Block, Context, Control, Group, Picture, Plot
from rules_kit.web import FOLDER, board_traits, one_module

KEY = "rules_kit"
"""Where a notebook's metadata holds it."""


def _control(control: Control) -> str:
    """As `web/blocks.js` would make it."""
    style, label = f"rk-control rk-{control.kind} rk-is-{control.style or 'plain'}", safe(control.label)
    if control.kind == "button":
        return f'<button class="{style}">{label}</button>'
    if control.kind == "switch":
        return f'<label class="{style}"><input type="checkbox"><span>{label}</span></label>'
    if control.style == "chips":
        chips = "".join(f"<button>{safe(text)}</button>" for _, text in control.options)
        return f'<div class="{style}"><span>{label}</span><div>{chips}</div></div>'
    chosen = safe(dict(control.options).get(control.value, ""))
    box = {"choice": f"<select><option>{chosen}</select>", "number": '<input type="range">'}
    text = "<textarea></textarea>" if control.style == "lines" else '<input type="text">'
    return f'<label class="{style}"><span>{label}</span>{box.get(control.kind, text)}</label>'


def _board(picture: Picture, bare: Scene) -> str:
    """As `web/board.js` would make it."""
    about = board_traits(picture)["about"]
    size = f"--aspect: {about['aspect']}; --most: {about['most']}px; --wanted: {about['least']}px"
    chosen = f' data-chosen="{safe(about["chosen"])}"' if about["chosen"] else ""
    drawing = f'<div class="rk-board"><div class="rk-lower">{bare.picture(themed=True)}</div></div>'
    return (
        f'<div class="rk-at-board" style="{size}"{chosen}{" data-large" if picture.large else ""}>'
        f'<div class="rk-scroller">{drawing}</div></div>'
    )


def _html(state: Any, block: Block) -> str:
    if isinstance(block, Picture):
        return _board(block, without_ruling(block.scene, getattr(state, "solved", None)))
    if isinstance(block, Group):
        kind, inside = "rk-group", "".join(map(_control, block.controls))
    else:
        kind, inside = "rk-prose", CHART_SPACE if isinstance(block, Plot) else block.html
    return inside and f'<div class="{kind} rk-at-{block.id.partition(".")[0]}">{inside}</div>'


def _fingerprint(sources: Sequence[str]) -> str:
    return sha256("\0".join(sources).encode(errors="replace")).hexdigest()[:16]


def _code(cells: Sequence[Any]) -> dict[int, str]:
    return {index: cell.source for index, cell in enumerate(cells) if cell.cell_type == "code"}


def drawn(cells: Sequence[Any]) -> dict[str, Any]:
    """Run a chapter as far as its first board, and give what to store under `KEY`."""
    from rules_kit.notebook import Live

    from .cells import run_cell

    names: dict[str, Any] = {}
    sources, exhibits = list(_code(cells).values()), []
    for source in sources:
        shown = run_cell(source, names, Context(link=lambda _: "#", dice=Random(0)))
        if not isinstance(shown, Live):
            exhibits.append("")
            continue
        session = shown._session
        exhibits.append(still_html(session.blocks, partial(_html, session.state)))
        if any(isinstance(block, Picture) for block in session.blocks):
            return {"cells": _fingerprint(sources[: len(exhibits)]), "first_picture": exhibits}
    return {}


def script() -> str:
    """What looks after the picture. A module would run too late, so this is a plain script."""
    code = one_module(FOLDER / "chosen.js", FOLDER / "page" / "waiting.js")
    return "{\n" + code.replace("\nexport ", "\n") + "}"


def stored(notebook: Any) -> dict[int, str]:
    """The HTML to show for each cell, by its index. A chapter whose cells have been edited has none."""
    kept, code = notebook.metadata.get(KEY, {}), _code(notebook.cells)
    exhibits = kept.get("first_picture", [])
    if kept.get("cells") != _fingerprint(list(code.values())[: len(exhibits)]):
        return {}
    return {
        index: f'<section class="book-waiting" aria-label="Setting up" aria-busy="true">'
        f"<div inert>{html}</div></section>"
        for index, html in zip(code, exhibits, strict=False)
        if html
    }
