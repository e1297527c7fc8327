"""A chart drawn without matplotlib, which is too large to send to the live site."""

import math
from collections.abc import Callable
from itertools import groupby

from rules_kit.core.pictures import Chart, Series

from .art import svg
from .charts import COLOURS, GRID
from .prose import paragraph, words
from .shapes import box, corners, group, line, path, polygon, text, text_width
from .tags import shortened

_ACROSS, _DOWN = 420, 220
_LEFT, _TOP, _FOOT = 44, 28, 176
_LETTERING = 14
_INK = "currentColor"
_MOST_LEVELS = 5


def _levels(chart: Chart) -> list[float]:
    """Round heights for the grid's lines, which take in zero and every value."""
    values = [0, *(value for series in chart.series for value in series.values if value is not None)]
    low, high = min(values), max(values) if any(values) else 1
    power = 10 ** math.floor(math.log10((high - low) / _MOST_LEVELS))
    step = next(times * power for times in (1, 2, 5, 10) if times * power * _MOST_LEVELS >= high - low)
    if not chart.percent and all(value == int(value) for value in values):
        step = max(step, 1)
    return [count * step for count in range(math.floor(low / step), math.ceil(high / step - 1e-9) + 1)]


def _marks(series: Series, number: int, column: float, height_of: Callable[[float], float]) -> str:
    """One series, in columns that start at 0. Bars after the first series are paler, with an outline."""
    colour, drawn = COLOURS[number % len(COLOURS)], ""
    for is_gap, run in groupby(enumerate(series.values), key=lambda placed: placed[1] is None):
        if is_gap:
            continue
        tops = [(column * (place + 0.5), height_of(value or 0)) for place, value in run]
        if series.style == "line":
            marker = polygon(corners(number + 3, min(5, column / 2)), colour)
            drawn += line(tops, colour, 2).stamp() + marker.stamp(tops)
        elif series.style == "limit":
            level = line([(-column / 2, 0), (column / 2, 0)], _INK, 1.5)
            drawn += level.stamp(tops, f' stroke-dasharray="{"5 4" if number % 2 else "1 4"}"')
        else:
            bars = (box(x - column * 0.4, y, column * 0.8, height_of(0) - y, colour) for x, y in tops)
            data = "".join(bar.data(0, 0) for bar in bars)
            drawn += path(data, colour, colour, 1, ' fill-opacity=".4"' if number else "")
    return drawn


def _labels(chart: Chart, column: float) -> str:
    """A few long labels are cut short. Of many, only as many show as there is room for."""
    widest = max((text_width(label, _LETTERING) for label in chart.labels), default=0) + 4
    every = math.ceil(widest / column) if len(chart.labels) > 6 else 1
    return "".join(
        text(
            column * (place + 0.5), _FOOT + 11, shortened(label, _LETTERING, column * every), _LETTERING, _INK
        )
        for place, label in enumerate(chart.labels)
        if place % every == 0
    )


def _key(series: Series, number: int) -> str:
    sample = Series(series.name, (1, 1) if series.style == "line" else (1,), series.style)
    marks = _marks(sample, number, 24 / len(sample.values), lambda value: 12 - 7 * value)
    return f"<span>{svg(marks, (0, 0, 24, 14), 'rk-key')}{words(series.name)}</span>"


def quick_chart_html(chart: Chart) -> str:
    """A chart with its title and legend, in the colour of the page's text."""
    levels, across = _levels(chart), _ACROSS - _LEFT - 6
    column = across / max(1, len(chart.labels))

    def height_of(value: float) -> float:
        return _FOOT - (_FOOT - _TOP) * (value - levels[0]) / (levels[-1] - levels[0])

    body = text(-_LEFT, 7, chart.y_label, _LETTERING, _INK, ' text-anchor="start"')
    for level in levels:
        y, label = height_of(level), f"{100 * level:zg}%" if chart.percent else f"{level:zg}"
        body += line([(0, y), (across, y)], GRID if level else _INK).stamp()
        body += text(-5, y, label, _LETTERING, _INK, ' text-anchor="end"')
    for number, series in enumerate(chart.series):
        body += group(_marks(series, number, column, height_of), "rk-series")
    body += _labels(chart, column) + text(across / 2, _DOWN - 9, chart.x_label, _LETTERING, _INK)
    keys = "".join(_key(series, number) for number, series in enumerate(chart.series))
    legend = f'<p class="rk-legend">{keys}</p>' if len(chart.series) > 1 else ""
    return paragraph(chart.title, "title") + svg(body, (-_LEFT, 0, _ACROSS, _DOWN), "rk-plot") + legend
