"""Paths, flights and the outlines round chosen spaces."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from rules_kit.core.pictures import RefusedStep, Tone, Trail

from .layout import SPACE, Layout
from .regions import outline
from .seating import Seat
from .shapes import GOLD, PAPER, Point, between, circle, line, path, polygon, text
from .tags import Box, Clearing, Tag
from .tones import STYLES, stroke, toned

_HEAD = 11


class DrawnTrail(NamedTuple):
    outline: str = ""
    """What goes under the scenery."""
    line: str = ""
    """What goes over the scenery, and under the figures."""
    stops: str = ""
    """What goes over the figures."""


def way(points: Sequence[Point], tone: Tone) -> str:
    """A line through points. A bad one is broken."""
    return stroke(line(points).data(0, 0), tone, 3, "5 6" if tone == "bad" else "")


def _head(tail: Point, tip: Point, tone: Tone) -> str:
    length = math.dist(tail, tip)
    dx, dy = (tip[0] - tail[0]) / length, (tip[1] - tail[1]) / length
    barbs = [(tip[0] - dx * _HEAD - dy * side, tip[1] - dy * _HEAD + dx * side) for side in (5.5, -5.5)]
    notch = tip[0] - dx * _HEAD * 0.8, tip[1] - dy * _HEAD * 0.8
    head = polygon([tip, barbs[0], notch, barbs[1]], STYLES[tone].pen, PAPER, 1)
    return head.stamp(more=' class="rk-solid rk-halo"')


def arrow(points: Sequence[Point], tone: Tone) -> str:
    """A line through points, with a head at the last."""
    shaft_end = between(points[-1], points[-2], min(1, _HEAD * 0.7 / math.dist(points[-2], points[-1])))
    return way([*points[:-1], shaft_end], tone) + _head(points[-2], points[-1], tone)


def stop(at: Point, label: str, tone: Tone, size: float, *, last: bool = False) -> str:
    """A numbered disc on a path. The last is larger, and solid."""
    pen = STYLES[tone].pen
    if last:
        disc = circle(*at, size * 0.95, pen, PAPER, 1.2).stamp(more=' class="rk-solid rk-halo"')
        return disc + text(*at, label, size * 1.1, PAPER, ' class="rk-backing"')
    disc = circle(*at, size * 0.75, PAPER, pen, 1.6).stamp(more=' class="rk-backing rk-pen"')
    return disc + text(*at, label, size * 0.9, pen, ' class="rk-lettering"')


def _keep_clear(points: Sequence[Point], clearing: Clearing) -> None:
    for start, end in pairwise(points):
        steps = math.ceil(math.dist(start, end) / 10)
        for step in range(1, steps + 1):
            clearing.take(Box.at(between(start, end, step / steps), 9, 9))


def _flight(start: Point, end: Point, layout: Layout, figures: Sequence[Seat]) -> list[Point]:
    """Points along an arc. It bows upward, or else to where there is room and no figure."""
    length = math.dist(start, end)
    across, down = (end[1] - start[1]) / length, (start[0] - end[0]) / length
    if down > 0:
        across, down = -across, -down
    left, top, width, height = layout.bounds
    room = Box(left + layout.margin + 4, top + layout.margin + 4, left + width - 6, top + height - 6)
    (x, y), rise = between(start, end, 0.5), min(60, length * 0.3)
    peaks = [room.nearest((x + across * side, y + down * side)) for side in (rise, -rise)]
    in_sight = [peak for peak in peaks if not any(seat.box.holds(peak) for seat in figures)]
    peak = max(in_sight or peaks, key=lambda peak: min(round(math.dist(peak, (x, y))), rise / 2))
    control = between((x, y), peak, 2)
    shares = [step / 24 for step in range(25)]
    return [between(between(start, control, t), between(control, end, t), t) for t in shares]


def _short_of(points: list[Point], gap: float) -> list[Point]:
    """The same line, ending this far from its last point."""
    end = points[-1]
    kept = list(points)
    while len(kept) > 1 and math.dist(kept[-1], end) <= gap:
        kept.pop()
    if math.dist(kept[-1], end) <= gap + 1:
        return points
    return [*kept, between(end, kept[-1], gap / math.dist(kept[-1], end))]


def _free_corner(box: Box, size: float, clearing: Clearing) -> Point:
    """The top corner of a figure at which the last stop of its path hides least."""
    corners = [(box.right, box.top), (box.left, box.top)]
    x, _ = clearing.best_place(Tag((), size, tallness=1.9), corners)
    return x, box.top  # In the top row it reaches into the margin, and so keeps off the figure's face.


def _path(
    trail: Trail, layout: Layout, figures: Sequence[Seat], clearing: Clearing, pictured: Collection[str]
) -> tuple[str, str]:
    """What goes under the figures, and over them. A stop that would hide one is left out, but the last."""
    shift = (trail.base - 1) * SPACE / 2
    stops = [(x + shift, y + shift) for x, y in (layout.centres[space] for space in trail.spaces)]
    # A point twice in a row has no direction.
    points = [stops[0], *(after for before, after in pairwise(stops) if after != before)]
    if len(points) < 2:
        return "", ""
    short = trail.base * SPACE / 2 - 3
    short = max([short, *(seat.size / 2 for seat in figures if seat.pile and seat.box.holds(stops[-1]))])
    if trail.flight and points[0] != points[-1]:
        points = _short_of(
            _flight(points[0], points[-1], layout, figures), min(short, math.dist(points[0], points[-1]) / 3)
        )
    _keep_clear(points, clearing)
    if trail.costs:
        # A figure's name may lie along its foot.
        covered = [seat.box._replace(bottom=seat.box.bottom + 3) for seat in figures]
        discs = ""
        for (before, at), space, cost in zip(pairwise(stops), trail.spaces[1:], trail.costs, strict=True):
            if not any(box.holds(at) for box in covered):
                # On a space with a drawing, the stop is where the path comes in.
                place = between(at, before, 0.3) if trail.base == 1 and space in pictured else at
                discs += stop(place, str(cost), trail.tone, layout.lettering, last=at == stops[-1])
        if arrived := [box for box in covered if box.holds(stops[-1])]:
            place = _free_corner(arrived[0], layout.lettering, clearing)
            discs += stop(place, str(trail.costs[-1]), trail.tone, layout.lettering, last=True)
        return way(points, trail.tone), discs
    occupied = {space for seat in figures for space in seat.token.spaces}
    if trail.spaces[-1] in occupied and not trail.flight:
        start, end = points[0], points[-1]
        if trail.base == 1 and trail.spaces[0] in occupied and 0 < math.dist(start, end) < SPACE * 1.5:
            # Between neighbours there is no room, so a short arrow lies over their rims.
            return "", arrow([between(start, end, 0.28), between(start, end, 0.7)], trail.tone)
        points = _short_of(points, short)
    return arrow(points, trail.tone), ""


def as_far_as(trail: Trail, refused: RefusedStep | None) -> Trail:
    """A path is good as far as a refused step, which is drawn by itself."""
    if refused is None or trail.outline or refused.start not in trail.spaces:
        return trail
    steps = trail.spaces.index(refused.start)
    return replace(trail, spaces=trail.spaces[: steps + 1], tone="good", costs=trail.costs[:steps])


def draw_refusal(refused: RefusedStep, layout: Layout, clearing: Clearing) -> DrawnTrail:
    """A broken line that ends in a cross."""
    points = [layout.centres[refused.start], layout.centres[refused.end]]
    _keep_clear(points, clearing)
    cross = stop(points[-1], "×", "bad", layout.lettering, last=True)
    return DrawnTrail(line=toned(way(points, "bad"), "bad"), stops=toned(cross, "bad", "rk-refused"))


def draw_trail(
    trail: Trail,
    layout: Layout,
    figures: Sequence[Seat],
    clearing: Clearing,
    *,
    bare: Collection[str],
    pictured: Collection[str],
) -> DrawnTrail:
    """An arrow stops short of a figure at its end. An outline's glow is only on `bare` ground."""
    spaces, tone = tuple(space for space in trail.spaces if space in layout.centres), trail.tone
    if not spaces:
        return DrawnTrail()
    if trail.outline:
        lit = [space for space in spaces if space in bare and tone == "info" and not trail.plain]
        glow = path(outline(layout, lit, radius=6), GOLD, more=' fill-opacity=".45" class="rk-landing"')
        inset = 2.5 if trail.plain else 0.5  # Those of two neighbours must not run together.
        rim = stroke(outline(layout, spaces, inset=inset, radius=6), tone, 2.4, STYLES[tone].dashes)
        return DrawnTrail(glow + toned(rim, tone, "rk-trail"))
    on_board = trail if spaces == trail.spaces else replace(trail, spaces=spaces, costs=())
    drawn, stops = _path(on_board, layout, figures, clearing, pictured)
    return DrawnTrail(line=toned(drawn, tone, "rk-trail"), stops=toned(stops, tone, "rk-trail"))
