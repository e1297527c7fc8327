"""The centres of a board's squares or hexes."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from rules_kit.core.board.spaces import space_names

from .shapes import Point


class Lattice(Mapping[str, Point]):
    """The centre of each space, worked out only when it is wanted. Every second row is indented."""

    def __init__(self, width: int, height: int, step: tuple[int, int], indent: int) -> None:
        self.width, self.height, self.step = width, height, step
        self._names = space_names(width, height)
        self.numbers = dict(zip(self._names, range(width * height), strict=True))
        """The place of each space in the order of reading."""
        self._xs = [range(start, start + width * step[0], step[0]) for start in (0, indent)]
        self._ys = range(0, height * step[1], step[1])

    def __getitem__(self, space: str) -> Point:
        row, column = divmod(self.numbers[space], self.width)
        return self._xs[row % 2][column], self._ys[row]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    @cached_property
    def spaces(self) -> dict[Point, str]:
        """The space at each centre."""
        centres = [(x, y) for row, y in enumerate(self._ys) for x in self._xs[row % 2]]
        return dict(zip(centres, self._names, strict=True))

    def written(self) -> dict[str, str]:
        """Each centre as a picture writes it."""
        xs = [list(map(str, row)) for row in self._xs]
        centres = [f"{x} {y}" for row, y in enumerate(map(str, self._ys)) for x in xs[row % 2]]
        return dict(zip(self._names, centres, strict=True))

    def near(self, left: float, top: float, right: float, bottom: float) -> Iterator[str]:
        """Every space that reaches into a box, and some more round them."""
        across, down = self.step
        first, last = max(0, int(left // across) - 1), min(int(right // across) + 1, self.width - 1)
        for row in range(max(0, int(top // down)), int(bottom // down) + 2) if first <= last else ():
            yield from self._names[row * self.width + first : row * self.width + last + 1]
