"""The rule of occupancy."""

import pytest

from tests.games.toy_battle.scenes import board


@pytest.mark.parametrize(("add", "fits"), [("combatant", "BCD"), ("object", "AB"), ("building", "B")])
def test_what_fits_in_a_space(add, fits):
    for column in "ABCDE":
        assert board("occupancy", "..OFB", add=add, at=f"{column}1").answer["legal"] == (column in fits)
