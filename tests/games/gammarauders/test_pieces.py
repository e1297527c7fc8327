"""Positions that cannot exist."""

import pytest

from rules_kit import ScenarioError
from tests.games.gammarauders.scenes import (
    ask,
    piece,
)


@pytest.mark.parametrize(
    ("pieces", "message"),
    [
        ([piece("It", "soldier", escort=["soldier"])], "a Soldier cannot have escort"),
        ([piece("It", "fortress"), piece("Two", "fortress")], "not a city"),
        ([piece("It", "soldier", None)], "needs a space"),
    ],
)
def test_impossible_positions(pieces, message):
    with pytest.raises(ScenarioError, match=message):
        ask("move", "..", *pieces, piece="It")
