"""Small whole pictures of one piece or one die, for use beside a board."""

from collections.abc import Sequence

from rules_kit.core.pictures import Token

from .art import art, drawings, svg
from .figures import figure
from .looks import looks, side_base
from .shapes import INK, SOFT_INK, circle, line, path, rounded, text

_STRIKE_DICE = {
    "Action Die": ("#ffffff", "#b4b0a6", INK),
    "Boost Die": ("#3f86e0", "#2459a3", "#ffffff"),
    "Power Die": ("#dc4438", "#9c271f", "#ffffff"),
}
"""The colours of the face, the edge and the strikes."""
_PLAIN_DIE = ("#fff8e8", "#a8977a", INK)
_STRIKES = {1: "strike", 2: "double-strike"}
_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
}
_FACE = rounded([(4, 3), (92, 3), (92, 86), (4, 86)], 22)
_SOLIDS = {
    "d8": (rounded([(48, 2), (90, 25), (90, 71), (48, 94), (6, 71), (6, 25)], 6), "48,3 89,71 7,71 48,3", 50),
    "d10": (
        rounded([(48, 2), (94, 40), (94, 60), (48, 94), (2, 60), (2, 40)], 6),
        "3,60 17,61 48,3 79,61 93,60 79,61 48,78 48,93 48,78 17,61",
        52,
    ),
}
"""For a die that is no cube: its outline, the edges of its front face, and how far down its number is."""


def piece_icon(token: Token, tokens: Sequence[Token]) -> str:
    """A piece on its base, as it looks among those tokens."""
    look = looks([*tokens, token])[token.name, token.figure]
    return svg(figure(token, look, (0, 0), 40), (-22, -22, 44, 44))


def side_icon(side: str, tokens: Sequence[Token]) -> str:
    """A side's bare base, which tells it by shape as well as by colour."""
    base = side_base(side, tokens)
    return svg(path(base.outline(40).data(0, 0), base.colour, "#ffffff", 2), (-24, -24, 48, 48), "rk-side")


def art_icon(name: str) -> str:
    """One drawing of pieces.svg, with no base."""
    return svg(art(name, (0, 0), 40), (-20, -20, 40, 40))


def die_icon(die_name: str, face: int | None) -> str:
    """One face of a die: strikes for Monsterpocalypse's dice, pips for a d6, a number, or if unrolled "?"."""
    colour, edge, ink = _STRIKE_DICE.get(die_name, _PLAIN_DIE)
    label = "?" if face is None else str(face)
    if face is None and ink == INK:
        ink = SOFT_INK
    if die_name in _SOLIDS:
        outline, edges, middle = _SOLIDS[die_name]
        body = path(outline.data(0, 0), colour, edge, 4) + line(edges, edge, 2).stamp()
        return svg(body + text(48, middle, label, 40 if label[1:] else 46, ink), (0, 0, 96, 96))
    body = path(_FACE.data(0, 7), edge, edge, 3) + path(_FACE.data(0, 0), colour, edge, 3)
    if die_name in _STRIKE_DICE and face is not None:
        if face in _STRIKES:
            body += drawings()[_STRIKES[face]].replace(INK, ink)
    elif die_name == "d6" and face in _PIPS:
        body += circle(48, 45, 8.5, ink).stamp([(23 * x, 22 * y) for x, y in _PIPS[face]])
    else:
        body += text(48, 45, label, min(56, 120 / len(label)), ink)
    return svg(body, (0, 0, 96, 96))
