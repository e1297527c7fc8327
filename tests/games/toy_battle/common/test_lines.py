"""The spaces that a line between two centres crosses."""

from itertools import product

import pytest

from rules_kit.games.toy_battle.common.lines import crossed
from tests.games.toy_battle import oracles


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("start", [(4, 4), (4, 3)])
def test_every_line_agrees_with_clipping_in_fractions(grid, start):
    for end in product(range(9), range(8)):
        (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        near = set(product(range(left - 1, right + 2), range(top - 1, bottom + 2))) - {start, end}
        line = list(crossed(grid, start, end))
        assert set(line) == {cell for cell in near if oracles.crosses(grid, start, end, cell)}
        assert list(crossed(grid, end, start)) == line[::-1]
