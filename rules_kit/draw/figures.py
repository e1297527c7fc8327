"""One piece: its drawing on its base, and the rings and outlines that go round it."""

from collections.abc import Sequence

from rules_kit.core.pictures import Token

from .art import art
from .looks import SQUARE, Base, Look
from .seating import FOOT
from .shapes import GOLD, INK, PAPER, Point, Shape, box, group, n, path

_PLAIN = Base("none", "#696f7b", INK, INK, SQUARE)
"""Stands in for the base of what has none, where only an outline and a colour are needed."""


def base_of(look: Look) -> Base:
    return look.base or _PLAIN


def side_class(look: Look) -> str:
    """The class by which the stylesheet colours a side's lines and lettering."""
    return f"rk-side-{base_of(look).name}"


def figure(token: Token, look: Look, at: Point, size: float, strip: float = 0) -> str:
    """A piece, `size` wide. Its drawing leaves a `strip` at the foot of its base for a name."""
    (x, y), base = at, look.base
    if base is None:
        body = art(look.art, at, size)
    elif token.is_floor:  # A marker on the ground has only the outline of its side's base.
        rim = path(base.outline(size * 0.9).data(x, y), PAPER, base.colour, size / 16)
        body = rim + art(look.art, at, size * 0.72)
    else:
        outline = base.outline(size * 0.98)
        drawing = art(look.art, (x, y - size * 0.01 - strip / 2), (size - strip) * 0.9, look.coat)
        if "prone" in token.state:
            drawing = f'<g transform="rotate(-90 {n(x)} {n(y)})">{drawing}</g>'
        body = (
            path(outline.data(x, y + size * 0.015), base.shade)
            + path(outline.data(x, y - size * 0.015), base.colour, more=' class="rk-base"')
            + drawing
        )
    if "destroyed" not in token.state:
        return body
    arm = size * 0.6
    cross = Shape((-arm / 2, -arm / 2), f"l{n(arm)} {n(arm)}m0 {n(-arm)}l{n(-arm)} {n(arm)}").data(x, y)
    return f'<g opacity=".5">{body}</g>' + path(cross, stroke=PAPER, width=6) + path(cross, "none", INK, 3)


def footprint(look: Look, at: Point, size: float) -> str:
    """The square that a wide piece covers, where its base does not show the corners and edges."""
    if look.base is None or look.base.corners == SQUARE:
        return ""
    square = box(-size / 2, -size / 2, size, size, look.base.colour, look.base.colour)
    return square.stamp([at], ' fill-opacity=".16" stroke-opacity=".55" class="rk-footprint"')


def gold_ring(look: Look, at: Point, size: float) -> str:
    """What goes behind the chosen piece."""
    return path(base_of(look).outline(size + min(7, size / 5)).data(*at), GOLD, INK, 1.4, ' class="rk-held"')


def gold_rim(at: Point, size: float) -> str:
    """What goes round the lot of a chosen building."""
    data = _PLAIN.outline(size + 2).data(*at)
    return path(data, "none", INK, 5.4) + path(data, "none", GOLD, 3.2, ' class="rk-held"')


def ghost(look: Look, at: Point, size: float, feet: Sequence[Point] = ()) -> str:
    """A dashed outline where a piece stood, or round each of its feet."""
    base = base_of(look)
    data = "".join(base.outline(FOOT + 4).data(*foot) for foot in feet) or base.outline(size - 2).data(*at)
    outline = path(data, "none", base.lettering, 1.8, ' stroke-dasharray="4 5" class="rk-pen"')
    halo = path(data, "none", PAPER, 3.6, ' stroke-dasharray="4 5" class="rk-halo"')
    return group(halo + outline, f"rk-ghost {side_class(look)}")
