"""Pieces: a silhouette on a base whose colour and outline both tell its side."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle

from rules_kit.core.pictures import Token

from .shapes import INK, PAPER, Point, Shape, box, circle, corners, line, n, pill, polygon

_W = PAPER
_TRACKS = polygon("-12,3 12,3 9,9 -9,9", _W)
_SOLDIER = (
    circle(0, -8, 3.6, _W),
    polygon("-5,-3 5,-3 4,4 5,11 1,11 0,5 -1,11 -5,11 -4,4", _W),
    line("-7,3 10,-6", _W, 1.8),
)
_FIGURES: Mapping[str, tuple[Shape, ...]] = {
    "monster": (
        polygon(
            "-13,4 -8,6 -6,2 -9,0 -5,-1 -7,-5 -3,-4 -4,-9 0,-8 1,-12 6,-12 12,-10 12,-8 7,-7.5 11,-5.5 5,-4 "
            "5,-2 10,-1 9,1 5,1 5,6 8,11 2,11 1,7 -1,11 -6,11 -5,9 -10,9",
            _W,
        ),
        circle(5, -9.8, 0.9, INK),
    ),
    "hero": (
        circle(0, -9, 3.2, _W),
        polygon("-10,-9 -3,-5 3,-5 9,1 7,3 4,0 6,11 2,11 0,4 -2,11 -6,11 -4,-1 -11,-7", _W),
    ),
    "brickman": (
        box(-1.5, -13, 3, 2, _W),
        box(-3.5, -11, 7, 6, _W),
        polygon("-5,-4 5,-4 10,3 7,4 5,1 5,4 -5,4 -5,1 -7,4 -10,3", _W),
        box(-5, 5, 4.4, 7, _W),
        box(0.6, 5, 4.4, 7, _W),
    ),
    "soldier": _SOLDIER,
    "veteran": (*_SOLDIER, line("-12,-3 -9,-6 -6,-3", _W, 1.5), line("-12,1 -9,-2 -6,1", _W, 1.5)),
    "tank": (_TRACKS, polygon("-7,2 -5,-5 4,-5 6,2", _W), line("3,-3 13,-4", _W, 2)),
    "truck": (
        box(-12, -7, 15, 11, _W),
        polygon("4,4 4,-3 9,-3 12,1 12,4", _W),
        circle(-6, 7, 2.8, _W),
        circle(7, 7, 2.8, _W),
    ),
    "cannon": (_TRACKS, line("-4,0 7,-9", _W, 5)),
    "jet": (polygon("0,-13 2.5,-4 12,4 12,6 2.5,4 2,8 5,11 -5,11 -2,8 -2.5,4 -12,6 -12,4 -2.5,-4", _W),),
    "fortress": (
        polygon(
            "-10,10 -10,-10 -6,-10 -6,-6 -2,-6 -2,-10 2,-10 2,-6 6,-6 6,-10 10,-10 10,10 3,10 3,2 -3,2 -3,10",
            _W,
        ),
    ),
    "mine": (circle(0, 0, 7, _W), *(line([(x, y), (-x, -y)], _W, 2) for x, y in corners(8, 11)[:4])),
}
# Scenery stands on no base.
_SCENERY: Mapping[str, tuple[Shape, ...]] = {
    "building": (
        box(-18.5, -18.5, 37, 37, "#aab1be", INK, 0.7),
        box(-15, -6, 11, 21, "#6d7585", INK, 0.6),
        box(-4, -15, 18, 30, "#4a5365", INK, 0.6),
        *(box(x, y, 2.6, 2.8, "#ffe9a3") for x in (-1.5, 3.7, 8.9) for y in (-12, -6, 0, 6)),
        *(box(x, y, 2.2, 2.6, "#ffe9a3") for x in (-13, -8.5) for y in (-3, 3)),
    ),
    "hazard": (
        box(-18.5, -18.5, 37, 37, "#f6c9a0", "#9c3d10", 0.7),
        polygon("-13,13 -15,2 -10,5 -8,-8 -4,-2 1,-16 5,-4 9,-9 14,3 12,13", "#e8501e", "#8f2a08", 0.6),
        polygon("-6,13 -7,5 -3,7 1,-3 4,6 7,4 6,13", "#ffd23f"),
    ),
    "rubble": (
        box(-18.5, -18.5, 37, 37, "#d8cfc2", "#57504a", 0.7),
        polygon("-14,11 -11,2 -3,1 0,11", "#9a9187", "#57504a", 0.6),
        polygon("0,12 3,3 11,4 14,12", "#b5aca1", "#57504a", 0.6),
        polygon("-7,0 -4,-10 5,-8 7,1", "#857c73", "#57504a", 0.6),
    ),
    "asset": (
        polygon("0,-16 17,13 -17,13", "#ffd23f", INK, 1.5),
        line("0,-6 0,3", INK, 3),
        circle(0, 8, 1.8, INK),
    ),
    "pod": (
        circle(0, 1, 11, "#b04fc0", "#5c1f68", 1.5),
        line("0,-9 4,-15", "#3f7d3a", 2.5),
        circle(-4, -3, 2.5, "#f3d9f7"),
    ),
    "target": (circle(0, 0, 9, "none", INK, 2), circle(0, 0, 3, INK)),
}
_BASES = {
    "red": circle(0, 0, 17, "#b3261e", PAPER, 1.5),
    "blue": box(-16, -16, 32, 32, "#1f56b0", PAPER, 1.5),
    "green": polygon(corners(6, 18.5), "#1d6b3c", PAPER, 1.5),
    "purple": polygon(corners(5, 19), "#6b3aa0", PAPER, 1.5),
    "orange": polygon("-18,-15 18,-15 13,16 -13,16", "#a44a00", PAPER, 1.5),
    "black": polygon(corners(8, 18, 22.5), "#30343c", PAPER, 1.5),
}


def bases(tokens: Sequence[Token]) -> dict[str, Shape]:
    """A base for each side. A side named for a colour gets that colour."""
    sides = list(dict.fromkeys(token.side for token in tokens if token.side or token.figure in _FIGURES))
    taken = {side.casefold() for side in sides}
    free = [base for colour, base in _BASES.items() if colour not in taken]
    spare = cycle(free or [_BASES["black"]])
    return {side: _BASES.get(side.casefold()) or next(spare) for side in sides}


def figure(token: Token, base: Shape | None) -> str:
    """The piece alone, 40 units wide."""
    if token.figure in _SCENERY or base is None:
        body = "".join(shape.stamp() for shape in _SCENERY[token.figure])
        if token.figure == "target":  # A marker on the ground: the outline of its side's base, if it has one.
            rim = base if base and token.side else circle(0, 0, 15, INK)
            body = replace(rim, fill=PAPER, stroke=rim.fill, width=3).stamp() + body
    else:
        body = "".join(shape.stamp() for shape in _FIGURES[token.figure])
        if "prone" in token.state:
            body = f'<g transform="rotate(-90)">{body}</g>'
        body = base.stamp() + body
    if "destroyed" in token.state:
        cross = Shape((-14, -14), "l28 28m0-28l-28 28", "none", INK, 3)
        return f'<g opacity=".5">{body}</g>{cross.stamp()}'
    return body


def placed(body: str, at: Point, scale: float) -> str:
    return f'<g transform="translate({n(at[0])} {n(at[1])}) scale({scale:.2f})">{body}</g>'


def labels(token: Token, at: Point, scale: float, size: float) -> str:
    """The name under a piece, its state above, and its badge in the corner."""
    (x, y), radius = at, 20 * scale
    room = max(5, int(radius * 2.5 / (size * 0.66)))
    name = token.name
    if len(name) > room:  # Its end is kept, for that is what tells "Tank 1" from "Tank 2".
        name = name[: room - 3].rstrip() + "…" + name[-2:]
    drawn = pill(x, y + radius - size * 0.45, name, size)
    if token.state:
        drawn += pill(x, y - radius + size * 0.3, token.state, size, "#ffd23f", INK)
    if token.badge:
        drop = size * 1.2 if token.state else 0
        drawn += pill(x + radius * 0.7, y - radius * 0.7 + drop, token.badge, size * 1.2, PAPER, INK)
    return drawn
