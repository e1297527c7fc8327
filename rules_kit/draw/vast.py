"""The shape of some squares on a vast board, found all at once. Tracing it would be slow."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import compress

from .lattice import Lattice
from .layout import SPACE
from .shapes import n

_HALF = SPACE // 2


@lru_cache(maxsize=16)
def _figures(squares: int, shift: float, times: int) -> list[str]:
    """Where each square of a line lies, as a picture writes it, so many times over."""
    figures: list[str] = []
    for square in range(squares):
        figures += [n(square * SPACE + shift)] * times
    return figures


class Squares:
    """They are held as one long number with a byte for each square, so that a shift moves them all.

    No square may be listed twice.
    """

    def __init__(self, lattice: Lattice, spaces: Collection[str]) -> None:
        self._width, self._height = lattice.width, lattice.height
        is_all = len(spaces) == len(lattice)
        flags = bytearray([is_all]) * len(lattice)
        for number in () if is_all else map(lattice.numbers.__getitem__, spaces):
            flags[number] = 1
        # A blank after each row keeps its end apart from the start of the next.
        rows = [flags[first : first + self._width] + b"\0" for first in range(0, len(flags), self._width)]
        self._squares = int.from_bytes(b"".join(rows))

    def _open_to(self, across: int, down: int) -> bytes:
        """A flag for each of the squares that has none of the others next to it in a direction."""
        bits = 8 * (across + down * (self._width + 1))
        beyond = self._squares << bits if bits > 0 else self._squares >> -bits
        return (self._squares & ~beyond).to_bytes((self._width + 1) * self._height)

    def _xs(self, flags: bytes, shift: float) -> Iterator[str]:
        return compress(_figures(self._width + 1, shift, 1) * self._height, flags)

    def _ys(self, flags: bytes, shift: float) -> Iterator[str]:
        return compress(_figures(self._height, shift, self._width + 1), flags)

    def cover(self) -> str:
        """Path data that fills them, with one strip for each unbroken row."""
        firsts, lasts = self._open_to(-1, 0), self._open_to(1, 0)
        strips = zip(self._xs(firsts, -_HALF), self._ys(firsts, -_HALF), self._xs(lasts, _HALF), strict=True)
        down = f"v{SPACE}"
        return "".join([f"M{left} {top}H{right}{down}H{left}z" for left, top, right in strips])

    def edge(self, inset: float) -> str:
        """Path data for a line this far inside them, one side of a square at a time."""
        lines, out = [], _HALF - inset
        for across, down in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            flags, stroke = self._open_to(across, down), f"{'v' if across else 'h'}{SPACE}"
            xs, ys = self._xs(flags, across * out or -_HALF), self._ys(flags, down * out or -_HALF)
            lines += [f"M{x} {y}{stroke}" for x, y in zip(xs, ys, strict=True)]
        return "".join(lines)
