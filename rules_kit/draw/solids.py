"""Things seen from a corner: the projection, a shaded block, a tree and a brick man."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from rules_kit.core.board.spaces import Cell

from .shapes import GOLD, INK, Point, Shape, box, polygon

ACROSS, DOWN = 22, 13
"""Half the width and half the height of one pip's diamond."""
PLATE = 10
"""A plate is two fifths as tall as a pip is wide."""


def project(u: float, v: float, level: float = 0) -> Point:
    """A point in the picture. `u` runs down to the right in pips, `v` down to the left, and `level` up."""
    return (u - v) * ACROSS, (u + v) * DOWN - level * PLATE


@dataclass(frozen=True)
class View:
    """Which sides of the board face the reader: east or west, and south or north."""

    east: bool
    south: bool

    def turn(self, cell: Cell) -> Cell:
        """A column and row as `u` and `v`. The board is turned, and never mirrored."""
        column = cell[0] if self.east else -cell[0]
        row = cell[1] if self.south else -cell[1]
        return (column, row) if self.east == self.south else (row, column)


@cache
def darker(colour: str, share: float) -> str:
    return "#" + bytes(round(part * (1 - share)) for part in bytes.fromhex(colour[1:])).hex()


@dataclass(frozen=True)
class Block:
    """Its least and greatest `u`, `v` and level."""

    u: tuple[float, float]
    v: tuple[float, float]
    levels: tuple[float, float]

    def faces(self) -> tuple[Shape, Shape, Shape]:
        """The top, the left and the right."""
        (u1, u2), (v1, v2), (low, high) = self.u, self.v, self.levels
        top = [(u1, v1, high), (u2, v1, high), (u2, v2, high), (u1, v2, high)]
        left = [(u1, v2, high), (u2, v2, high), (u2, v2, low), (u1, v2, low)]
        right = [(u2, v2, high), (u2, v1, high), (u2, v1, low), (u2, v2, low)]
        first, second, third = (polygon([project(*at) for at in face]) for face in (top, left, right))
        return first, second, third


def shades(colour: str) -> Sequence[str]:
    """The colours of a block's top, left and right."""
    return colour, darker(colour, 0.08), darker(colour, 0.2)


TREE = (
    box(-2, -8, 4, 8, "#6d5238"),
    Shape((0, -36), "l8 14h-4l9 14q-13 6-26 0l9-14h-4z", "#62a265", "#2f6544", 1.2),
)
_BRICK_MAN = (
    ((-0.85, -0.15), (-0.35, 0.45), (0, 1.2), "side"),
    ((-0.78, -0.22), (-0.28, 0.28), (1.2, 4.4), "coat"),
    ((0.15, 0.85), (-0.35, 0.45), (0, 1.2), "side"),
    ((0.22, 0.78), (-0.28, 0.28), (1.2, 4.4), "coat"),
    ((-1.25, -0.85), (-0.25, 0.25), (4.4, 5.6), "coat"),
    ((-1.25, -0.85), (-0.28, 0.28), (5.6, 8.4), "side"),
    ((-0.82, 0.82), (-0.38, 0.38), (4.4, 5.1), GOLD),
    ((-0.82, 0.82), (-0.38, 0.38), (5.1, 8.7), "side"),
    ((-0.3, 0.3), (0.38, 0.42), (6.3, 7.7), GOLD),
    ((0.85, 1.25), (-0.25, 0.25), (4.4, 5.6), "coat"),
    ((0.85, 1.25), (-0.28, 0.28), (5.6, 8.4), "side"),
    ((-0.52, 0.52), (-0.42, 0.42), (8.7, 11.4), "coat"),
    ((-0.4, 0.4), (0.42, 0.43), (9.7, 10.8), INK),
    ((-0.3, -0.06), (0.43, 0.44), (9.9, 10.6), GOLD),
    ((0.06, 0.3), (0.43, 0.44), (9.9, 10.6), GOLD),
    ((-0.16, 0.16), (-0.2, 0.2), (11.4, 12), "side"),
)
"""Its blocks from the furthest to the nearest: across its shoulders, back to front, and up in twelfths."""


@cache
def brick_man(
    side: str, coat: str, height: int, *, legs: int, along_u: bool, prone: bool
) -> tuple[Shape, ...]:
    """A figure of its real height, with (0, 0) between its feet. A prone one lies on its back."""
    width = 0.85 if legs == 2 else 0.55
    shapes = []
    for (left, right), (back, front), (low, high), paint in _BRICK_MAN:
        across, deep = (left * width, right * width), (back, front)
        levels = (low * height / 12, high * height / 12)
        if prone:
            deep, levels = ((6 - high) / 4, (6 - low) / 4), ((back + 0.42) * 2, (front + 0.42) * 2)
        block = Block(across, deep, levels) if along_u else Block(deep, across, levels)
        fills = shades({"side": side, "coat": coat}.get(paint, paint))
        faces = zip(block.faces(), fills, strict=True)
        shapes.append((block, [Shape(face.start, face.rest, fill, INK, 0.9) for face, fill in faces]))
    if prone:  # Its head is now furthest, and its face uppermost.
        shapes.sort(key=lambda pair: (pair[0].levels[0] > 1, (pair[0].v if along_u else pair[0].u)[1]))
    return tuple(face for _, faces in shapes for face in faces)
