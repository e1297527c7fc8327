"""Charts, drawn by matplotlib without pyplot's global state."""

import io
import logging
import math
import re
import warnings
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from rules_kit.core.pictures import Chart, Sheet

from .shapes import INK

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Else a reader's very first chart may come with a red note about the font cache.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)

_GRID = "#c9ccd3"
_COLOURS = ("#2f8f5b", "#8d95a5", "#d9822b", "#3f7fd9", "#a866d1", "#d6454b")
_HATCHES = ("", "///", "..", "xx", "\\\\", "++")
_MARKERS = "os^Dv*"
_LETTER_INCHES_PER_POINT = 0.7 / 72
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "rules-kit",
    "font.size": 10,
    "font.family": "DejaVu Sans",
    "text.parse_math": False,
    "text.usetex": False,
    "text.color": INK,
    "hatch.linewidth": 0.6,
}


def _ticks(chart: Chart) -> list[float]:
    from matplotlib.ticker import MaxNLocator

    values = [0, *(value for series in chart.series for value in series.values if value is not None)]
    whole = not chart.percent and all(value == int(value) for value in values)
    top = max(values) if max(values) > min(values) else 1
    ticks = MaxNLocator(4, steps=[1, 2, 5, 10], integer=whole).tick_values(min(values), top)
    return [float(tick) for tick in ticks]


def figure_of(chart: Chart) -> "Figure":
    """A chart as a figure.

    Axis furniture is most of what a matplotlib figure costs, so the few ticks that a chart
    needs are plain artists on the figure, and each series is one collection.
    """
    from matplotlib.collections import LineCollection, PolyCollection
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.patches import Rectangle
    from matplotlib.transforms import Bbox, BboxTransform

    named = chart.series if len(chart.series) > 1 else ()
    columns = 2 if all(len(series.name) <= 24 for series in named) else 1
    across, down = 4.8, 2.7 + 0.2 * math.ceil(len(named) / columns)
    figure = Figure((across, down))
    inches = figure.dpi_scale_trans
    ticks, count = _ticks(chart), len(chart.labels)
    data = BboxTransform(Bbox([[-0.6, ticks[0]], [count - 0.4, ticks[-1]]]), Bbox([[0.7, 0.5], [4.7, 2.3]]))

    def write(x: float, y: float, words: str, **style: Any) -> None:
        style = {"ha": "center", "va": "center", **style}
        figure.text(x, y, words, transform=inches, **style)

    write(across / 2, down - 0.15, chart.title, weight="bold", size=min(10, 500 / max(1, len(chart.title))))
    write(2.7, 0.12, chart.x_label)
    write(0.1, 1.4, chart.y_label, rotation=90)
    for tick in ticks:
        label = f"{tick * 100:g}%" if chart.percent else f"{tick:g}"
        write(0.65, data.transform((0, tick))[1], label, ha="right")
    longest = max([1, *map(len, chart.labels)])
    room_for = max(1, min(12, 50 // (longest + 1)))
    every = math.ceil(count / room_for) if count > 6 else 1
    for index in range(0, count, every):
        size = min(10, 440 * every / count / longest)
        half_width = len(chart.labels[index]) * size * _LETTER_INCHES_PER_POINT / 2
        middle = min(data.transform((index, 0))[0], across - half_width)
        write(middle, 0.36, chart.labels[index], size=size)
    rules = [[(-0.6, tick), (count - 0.4, tick)] for tick in ticks]
    figure.add_artist(LineCollection(rules, colors=_GRID, linewidths=0.6, zorder=0, transform=data + inches))

    for number, series in enumerate(chart.series):
        colour, hatch, marker = (choices[number % 6] for choices in (_COLOURS, _HATCHES, _MARKERS))
        points = [(x, y) for x, y in enumerate(series.values) if y is not None]
        row, column = divmod(number, columns)
        x, y = 0.7 + 2.1 * column, down - 0.38 - 0.2 * row
        pen: dict[str, Any]
        key: Any
        if series.style == "bar":
            pen = {"facecolor": colour, "edgecolor": INK, "linewidth": 0.5, "hatch": hatch or None}
            bars = [[(x - 0.4, 0), (x - 0.4, y), (x + 0.4, y), (x + 0.4, 0)] for x, y in points]
            figure.add_artist(PolyCollection(bars, transform=data + inches, gid=f"series-{number}", **pen))
            key = Rectangle((x, y - 0.06), 0.25, 0.12, transform=inches, **pen)
        elif series.style == "limit":
            pen = {"color": INK, "linestyle": ":" if number % 2 == 0 else "--", "linewidth": 1.5}
            levels = [[(x - 0.5, y), (x + 0.5, y)] for x, y in points]
            figure.add_artist(LineCollection(levels, transform=data + inches, gid=f"series-{number}", **pen))
            key = Line2D([x, x + 0.25], [y, y], transform=inches, **pen)
        else:
            pen = {"color": colour, "marker": marker, "markersize": 5 if count < 25 else 3.5}
            heights = [math.nan if value is None else value for value in series.values]
            figure.add_artist(
                Line2D(range(count), heights, transform=data + inches, gid=f"series-{number}", **pen)
            )
            key = Line2D([x, x + 0.25], [y, y], transform=inches, **pen)
        if named:
            figure.add_artist(key)
            write(x + 0.32, y, series.name, ha="left", size=9)
    return figure


def _saved(chart: Chart, **how: Any) -> bytes:
    from matplotlib import rc_context

    out = io.BytesIO()
    with rc_context(_STYLE), warnings.catch_warnings():
        # The browser sets the text, so a letter that matplotlib's font lacks is no loss.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure_of(chart).savefig(out, **how)
    return out.getvalue()


def chart_png(chart: Chart) -> bytes:
    """A chart sharp enough to print."""
    return _saved(chart, format="png", dpi=220, facecolor="white")


@lru_cache(maxsize=32)
def chart_svg(chart: Chart, *, themed: bool = False) -> str:
    """A chart as SVG: on white, or `themed` to take the colour of the page's text."""
    unsigned = dict.fromkeys(("Date", "Creator", "Format", "Type"))
    picture = _saved(chart, format="svg", facecolor="none" if themed else "white", metadata=unsigned).decode()
    picture = picture[picture.index("<svg") :].replace("'DejaVu Sans'", "'DejaVu Sans', Verdana, sans-serif")
    # In a page, matplotlib's one style rule would reach every other picture too.
    picture = re.sub(r"<style.*?</style>", "", picture, flags=re.S)
    return picture.replace(f": {INK}", ": currentColor") if themed else picture


def chart_table(chart: Chart, *, bars: bool = False) -> Sheet:
    """The figures behind a chart, for where it cannot be drawn or seen."""

    def shown(value: float | None) -> str:
        if value is None:
            return ""
        if not chart.percent:
            return f"{value:.4g}"
        if 0 < value < 0.001:
            return "<0.1%"
        if 0.999 < value < 1:
            return ">99.9%"
        return f"{value:.1%}"

    top = max((value for series in chart.series for value in series.values if value), default=1)

    def cell(value: float | None) -> str:
        if bars and value and top > 0:
            bar = "▮" * round(8 * value / top)
            return f"{shown(value)} {bar}"
        return shown(value)

    columns = [[cell(value) for value in series.values] for series in chart.series]
    rows = zip(chart.labels, *columns, strict=True)
    return Sheet(chart.title, (chart.x_label, *(series.name for series in chart.series)), tuple(rows))
