"""Inches as a move and as a range."""

import pytest

from tests.games.toy_battle.scenes import board


@pytest.mark.parametrize(("inches", "move", "reach"), [(6, 3, 2), (9, 5, 3), (24, 12, 8)])
def test_the_converter(inches, move, reach):
    assert board("convert", "", inches=inches).answer == {"move": move, "range": reach}
