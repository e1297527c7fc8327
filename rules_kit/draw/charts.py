"""Charts, drawn by matplotlib without pyplot's global state."""

import io
import logging
import math
import re
import warnings
from functools import lru_cache
from textwrap import fill
from typing import TYPE_CHECKING, Any

from rules_kit.core.pictures import Chart, Series, Sheet

from .shapes import FONT, INK

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Else a reader's very first chart may come with a red note about the font cache.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)

GRID = "#8d95a555"
COLOURS = ("#1f9a80", "#868fa3", "#bd850c", "#4a7fe0", "#9a6be0", "#dc5a48")
"""Each stands out on the light page and on the dark one."""
_HATCHES = ("", "///", "..", "xx", "\\\\", "++")
_MARKERS = "os^Dv*"
_WIDTH = 4.8
_LETTERS_ACROSS = 50
"""How many letters of a label fit along the axis."""
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "rules-kit",
    "font.size": 10,
    "font.family": "DejaVu Sans",
    "text.parse_math": False,
    "text.usetex": False,
    "text.color": INK,
    "hatch.linewidth": 0.6,
    "axes.facecolor": "none",
    "axes.edgecolor": INK,
    "axes.labelcolor": INK,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": GRID,
    "xtick.color": INK,
    "xtick.major.size": 0,
    "ytick.color": INK,
    "ytick.major.size": 0,
    "legend.frameon": False,
    "legend.fontsize": 9.5,
}


def _plot(axes: "Axes", series: Series, number: int) -> "Artist":
    """Draw one series, and give what stands for it in the legend."""
    colour, hatch, marker = (choices[number % len(choices)] for choices in (COLOURS, _HATCHES, _MARKERS))
    places = [place for place, value in enumerate(series.values) if value is not None]
    values = [value for value in series.values if value is not None]
    gid = f"series-{number}"
    if series.style == "line":
        heights = [math.nan if value is None else value for value in series.values]
        size = 5.5 if len(heights) < 25 else 3.5
        return axes.plot(heights, color=colour, linewidth=2, marker=marker, markersize=size, gid=gid)[0]
    if series.style == "limit":
        starts, ends = [place - 0.5 for place in places], [place + 0.5 for place in places]
        return axes.hlines(values, starts, ends, INK, "dashed" if number % 2 else "dotted", gid=gid)
    from matplotlib.collections import PolyCollection

    # One collection draws many times faster than a rectangle for each bar.
    corners = [
        [(x - 0.4, 0), (x - 0.4, y), (x + 0.4, y), (x + 0.4, 0)] for x, y in zip(places, values, strict=True)
    ]
    bars = PolyCollection(corners, facecolor=colour, edgecolor="#ffffff", linewidth=0, hatch=hatch, gid=gid)
    bars.sticky_edges.y.append(0)
    return axes.add_collection(bars)


def _label_axes(axes: "Axes", chart: Chart) -> None:
    from matplotlib.ticker import FuncFormatter, MaxNLocator

    count = len(chart.labels)
    # A few long labels wrap. Of many, only as many show as there is room for.
    room = _LETTERS_ACROSS // max(1, count) if count <= 6 else _LETTERS_ACROSS
    labels = [fill(label, room, break_long_words=False) for label in chart.labels]
    longest = max((len(line) for label in labels for line in label.splitlines()), default=1)
    most = max(min(count, 6), min(12, _LETTERS_ACROSS // (longest + 1)))

    def label_at(place: float, _: int) -> str:
        return labels[int(place)] if 0 <= place < count else ""

    axes.set(xlim=(-0.6, count - 0.4), xlabel=chart.x_label, ylabel=chart.y_label)
    axes.xaxis.set_major_locator(MaxNLocator(most + 1, integer=True, min_n_ticks=1))
    axes.xaxis.set_major_formatter(FuncFormatter(label_at))
    values = [value for series in chart.series for value in series.values if value is not None]
    whole = not chart.percent and all(value == int(value) for value in values)
    axes.update_datalim([(0, 0), (0, 0 if any(values) else 1)])
    axes.autoscale(axis="y")
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=whole))
    if chart.percent:
        axes.yaxis.set_major_formatter(FuncFormatter(lambda chance, _: f"{100 * chance:zg}%"))


def figure_of(chart: Chart) -> "Figure":
    """A chart as a figure, which grows taller to hold its title and its legend."""
    from matplotlib.figure import Figure

    names = [fill(series.name, _LETTERS_ACROSS) for series in chart.series]
    columns = 2 if all(len(name) <= 24 for name in names) else 1
    legend_rows = math.ceil(len(names) / columns) if len(names) > 1 else 0
    title = fill(chart.title, _LETTERS_ACROSS)
    figure = Figure((_WIDTH, 2.6 + 0.2 * (legend_rows + title.count("\n"))), layout="constrained")
    figure.suptitle(title, weight="bold", size=10.5)
    axes = figure.add_subplot()
    keys = [_plot(axes, series, number) for number, series in enumerate(chart.series)]
    _label_axes(axes, chart)
    if legend_rows:
        figure.legend(keys, names, loc="outside lower center", ncols=columns, borderpad=0)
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
    picture = picture[picture.index("<svg") :].replace("'DejaVu Sans'", FONT)
    # In a page, matplotlib's one style rule would reach every other picture too.
    picture = re.sub(r"<style.*?</style>", "", picture, flags=re.S)
    return picture.replace(f": {INK}", ": currentColor") if themed else picture


def chart_table(chart: Chart) -> Sheet:
    """The figures behind a chart, for where it cannot be seen."""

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

    columns = [[shown(value) for value in series.values] for series in chart.series]
    rows = zip(chart.labels, *columns, strict=True)
    return Sheet(chart.title, (chart.x_label, *(series.name for series in chart.series)), tuple(rows))
