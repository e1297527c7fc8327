"""Blocks as a fixed page and as plain text, for readers with no kernel and for nbval."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib.util import find_spec

from rules_kit.core.pictures import Chart, Overlay
from rules_kit.draw.board import Scene
from rules_kit.draw.charts import chart_svg, chart_table
from rules_kit.draw.layout import layout_of
from rules_kit.draw.prose import heights_html, sheet_text
from rules_kit.draw.quick_chart import quick_chart_html
from rules_kit.draw.shapes import data_uri, safe

from .solved import Solved
from .view import SLOTS, Block, Heights, Picture, Plot, Prose

CHART_SPACE = (
    '<div style="aspect-ratio: 5 / 3; max-width: 520px; margin: auto"><p>Drawing the chart…</p></div>'
)
_STILL_WIDTH = 620
_SMALLEST_NAME_PX = 6.8


def board_widths(scene: Scene) -> tuple[int, int]:
    """The least width in pixels at which a board can be played, and the most at which it looks right."""
    across = scene.bounds[2]
    # A map of areas may shrink for as long as its names can be read.
    scale = min(0.7, _SMALLEST_NAME_PX / layout_of(scene.grid).lettering)
    least = round(across * (scale if scene.grid.kind == "areas" else 0.52))
    return least, round(across * 2.3)


def chart_html(chart: Chart, *, live: bool) -> str:
    """A chart, with its figures for a screen reader."""
    label = safe(sheet_text(chart_table(chart)))
    if live:
        drawn = chart_svg(chart, themed=True) if find_spec("matplotlib") else quick_chart_html(chart)
        return f'<div class="rk-chart" role="img" aria-label="{label}">{drawn}</div>'
    return f'<img class="rk-chart" src="{data_uri(chart_svg(chart))}" alt="{label}">'


def without_ruling(scene: Scene, solved: Solved | None) -> Scene:
    """A board before its question, since a house rule may change even where a ruling puts the pieces."""
    bare = solved and solved.scene(solved.position, Overlay())
    return bare or replace(scene, overlay=Overlay(), held=None)


def board_html(scene: Scene) -> str:
    """A board as an image."""
    width, words = min(board_widths(scene)[1], _STILL_WIDTH), safe(scene.summary())
    return f'<img class="rk-still" width="{width}" alt="{words}" src="{data_uri(scene.picture())}">'


def _html(block: Block) -> str:
    if isinstance(block, Picture):
        html = board_html(block.scene)
    elif isinstance(block, Plot):
        html = chart_html(block.chart, live=False)
    elif isinstance(block, Heights):
        html = heights_html(block.scene.isometric(), live=False)
    else:
        html = block.html if isinstance(block, Prose) else ""
    return html and f'<div class="rk-at-{block.id.partition(".")[0]}">{html}</div>\n'


def still_html(blocks: Sequence[Block], html_of: Callable[[Block], str] = _html) -> str:
    slots = dict.fromkeys(SLOTS, "")
    for block in blocks:
        slots[block.slot] += html_of(block)
    columns = "".join(f'<div class="rk-{slot}">\n{html}</div>' for slot, html in slots.items())
    return f'<div class="rk">{columns}</div>'


def _text(block: Block) -> str:
    if isinstance(block, Picture):
        return block.scene.summary()
    if isinstance(block, Plot):
        return sheet_text(chart_table(block.chart))
    return block.text if isinstance(block, Prose) else ""


def still_text(blocks: Sequence[Block]) -> str:
    return "\n".join(filter(None, map(_text, blocks)))
