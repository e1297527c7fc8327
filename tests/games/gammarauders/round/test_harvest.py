"""The chance of a Pod on a tile."""

from fractions import Fraction

import pytest

from tests.games.gammarauders.scenes import (
    scene,
)
from tests.playing import figure
from tests.support import rule_on


def test_the_harvest():
    scenario = scene("harvest", tile=7, players=2)
    assert rule_on(scenario).answer == {"one_roll": Fraction(1, 6), "at_least_one": Fraction(11, 36)}
    assert figure(scenario, "harvest").series[1].values[0] == pytest.approx(1 / 36)
