"""The rail of a trace, as HTML. Each stop is a button that reports its own number."""

from collections.abc import Collection, Sequence
from itertools import groupby

from rules_kit.core.ui import Chip, Progress, Stop

from .prose import side_class, words
from .shapes import safe

_MOST_CAPTIONS = 6
"""A narrow rail with more stops than this has room only for their dots."""


def _button(number: int, classes: str, inside: str, more: str = "") -> str:
    sends = f'data-send="stop" data-value="{number}"'
    return f'<button type="button" class="{classes}" {sends}{more}>{inside}</button>'


def _progress(number: int, now: int) -> str:
    if number == now:
        return "rk-now"
    return "rk-done" if number < now else "rk-ahead"


def _dot(number: int, stop: Stop, now: int, *, busy: bool, enabled: bool) -> str:
    more = f' aria-label="{safe(stop.title)}" title="{safe(stop.title)}"'
    if number == now:
        more += ' aria-current="step"'
    if not enabled:
        more += " disabled"
    caption = f"<span>{words(stop.caption)}</span>" if stop.caption else ""
    classes = f"rk-stop {_progress(number, now)}{'' if busy else ' rk-idle'}"
    return _button(number, classes, f"<i>{words(stop.mark)}</i>{caption}", more)


def _chip(number: int, stop: Stop, chip: Chip, now: int) -> str:
    label = words(chip.label)
    if chip.declined and number <= now:
        label = f"<s>{label}</s>"
    classes = f"rk-trigger {side_class(chip.side)} {_progress(number, now)}"
    return _button(number, classes, f"{words(stop.mark)} {label}", f' title="{safe(chip.side)}"')


def rail_html(stops: Sequence[Stop], now: int, busy: Collection[int], told: Collection[int]) -> str:
    """The leg of the rail that holds the stop `now`. A stop can be chosen if anything is `told` there."""
    here = stops[min(now, len(stops) - 1)]
    leg = [(number, stop) for number, stop in enumerate(stops) if stop.leg == here.leg]
    groups = ""
    for name, grouped in groupby(leg, key=lambda numbered: numbered[1].group):
        members = list(grouped)
        dots = "".join(
            _dot(number, stop, now, busy=number in busy, enabled=number in told) for number, stop in members
        )
        chips = "".join(_chip(number, stop, chip, now) for number, stop in members for chip in stop.chips)
        classes = "rk-phase" if name else "rk-phase rk-unnamed"
        if any(number == now for number, _ in members):
            classes += " rk-now"
        groups += (
            f'<div class="{classes}" style="--stops: {len(members)}"><p class="rk-label">{words(name)}</p>'
            f'<div class="rk-stops">{dots}</div><div class="rk-triggers">{chips}</div></div>'
        )
    crowded = " rk-crowded" if len(leg) > _MOST_CAPTIONS else ""
    return f'<div class="rk-rail{crowded}" role="group" aria-label="The steps, in order">{groups}</div>'


def progress_html(progress: Progress) -> str:
    """A rail on which no stop can be chosen."""
    busy = [number for number, stop in enumerate(progress.stops) if not stop.idle]
    return rail_html(progress.stops, progress.now, busy, told=())
