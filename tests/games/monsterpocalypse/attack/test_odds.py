"""Exact odds, checked against icepool."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die

from rules_kit import ScenarioError
from tests.games.monsterpocalypse.attack.scenes import attack, cites, foe, titan, unit
from tests.support import rule_on

WHITE, BLUE, RED = Die({0: 3, 1: 2, 2: 1}), Die({0: 2, 1: 3, 2: 1}), Die({0: 1, 1: 4, 2: 1})


@cache
def oracle(action, boost, power, defense):
    total = action @ WHITE + boost @ BLUE + power @ RED
    return Fraction(total.quantity(">=", defense), total.denominator())


def odds(action, boost, power, defense, **more):
    ask = {"action": action, "boost": boost, "power": power, "def": defense, **more}
    return rule_on(game="monsterpocalypse", question="odds", ask=ask)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.integers(0, 10), st.integers(0, 20), st.integers(0, 10), st.integers(0, 45))
def test_odds_equal_icepools(action, boost, power, defense):
    assert odds(action, boost, power, defense).answer["hit_chance"] == oracle(action, boost, power, defense)


@pytest.mark.parametrize("handful", [(10, 20, 10), (40, 0, 0), (0, 40, 0), (0, 0, 40)])
@pytest.mark.parametrize("defense", [1, 33, 80, 81])
def test_forty_dice(handful, defense):
    assert odds(*handful, defense).answer["hit_chance"] == oracle(*handful, defense)


@pytest.mark.parametrize(("boost", "defense", "wanted"), [(4, 8, 90), (0, 2, 50), (3, 9, 99), (0, 12, 100)])
def test_the_cheapest_spend_has_the_fewest_power_dice_then_action_dice(boost, defense, wanted):
    spends = product(range(6), range(1, 8))
    enough = [
        (power, action) for power, action in spends if oracle(action, boost, power, defense) * 100 >= wanted
    ]
    ruling = odds(1, boost, 0, defense, wanted=wanted, most_action=7, most_power=5)
    best = ruling.answer["cheapest"]
    assert (best and (best["power"], best["action"])) == min(enough, default=None)
    assert cites(ruling, "assume.cheapest")


def test_the_cheapest_throw_still_carries_the_distance():
    ruling = attack([titan(), foe()], "throw", "Foe", power=6, to="H3", wanted=1)
    assert (ruling.answer["cheapest"]["action"], ruling.answer["cheapest"]["power"]) == (1, 5)


def test_a_unit_is_never_advised_to_spend_power_dice():
    assert attack([unit("A", "A1", "red"), foe()], "blast", "Foe", wanted=50).answer["cheapest"] is None


@pytest.mark.parametrize("action", [-1, 1.5, 101, True])
def test_impossible_dice_are_refused(action):
    with pytest.raises(ScenarioError, match="action"):
        odds(action, 0, 0, 2)
