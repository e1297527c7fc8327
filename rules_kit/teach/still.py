"""Blocks as a fixed page and as plain text, for readers with no kernel and for nbval."""

from collections.abc import Sequence
from importlib.util import find_spec

from rules_kit.core.pictures import Chart
from rules_kit.draw.board import Scene
from rules_kit.draw.charts import chart_svg, chart_table
from rules_kit.draw.prose import sheet_html, sheet_text
from rules_kit.draw.shapes import data_uri, safe

from .view import SLOTS, Block, Picture, Plot, Prose


def board_widths(scene: Scene) -> tuple[int, int]:
    """The least width in pixels at which a board can be played, and the most at which it looks right."""
    _, _, across, down = scene.bounds
    least = round(across * (0.7 if scene.grid.kind == "areas" else 0.52))
    return least, max(least, round(min(across * 1.7, across * (800 if least > 500 else 620) / down)))


def is_wide(blocks: Sequence[Block]) -> bool:
    """Whether the board needs the whole width of the page."""
    return any(isinstance(block, Picture) and board_widths(block.scene)[0] > 500 for block in blocks)


def chart_html(chart: Chart, *, live: bool) -> str:
    """A chart, or its figures where matplotlib cannot run."""
    if find_spec("matplotlib") is None:
        return sheet_html(chart_table(chart, bars=True))
    label = safe(sheet_text(chart_table(chart)))
    if live:
        return f'<div class="rk-chart" role="img" aria-label="{label}">{chart_svg(chart, themed=True)}</div>'
    return f'<img class="rk-chart" src="{data_uri(chart_svg(chart))}" alt="{label}">'


def _html(block: Block) -> str:
    if isinstance(block, Picture):
        scene = block.scene
        width, words = board_widths(scene)[1], safe(scene.summary())
        return f'<img class="rk-still" width="{width}" alt="{words}" src="{data_uri(scene.picture())}">'
    if isinstance(block, Plot):
        return chart_html(block.chart, live=False)
    return block.html if isinstance(block, Prose) else ""


def still_html(blocks: Sequence[Block]) -> str:
    slots = (
        f'<div class="rk-{slot}">\n'
        + "\n".join(filter(None, (_html(b) for b in blocks if b.slot == slot)))
        + "</div>"
        for slot in SLOTS
    )
    return f'<div class="rk{" rk-wide" if is_wide(blocks) else ""}">{"".join(slots)}</div>'


def _text(block: Block) -> str:
    if isinstance(block, Picture):
        return block.scene.summary()
    if isinstance(block, Plot):
        return sheet_text(chart_table(block.chart))
    return block.text if isinstance(block, Prose) else ""


def still_text(blocks: Sequence[Block]) -> str:
    return "\n".join(filter(None, map(_text, blocks)))
