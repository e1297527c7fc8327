from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_kit.core.dice import D6, percent, sum_of

faces = st.lists(st.integers(-3, 4), min_size=1, max_size=4)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 2), faces), max_size=3), st.integers(-5, 5))
def test_odds_agree_with_listing_every_roll(dice, bonus):
    rolls = Counter(
        sum(roll) + bonus for roll in product(*(die for count, die in dice for _ in range(count)))
    )
    odds = sum_of(dice, bonus)
    for total in range(min(rolls) - 2, max(rolls) + 3):
        assert odds.exactly(total) == Fraction(rolls[total], rolls.total())
        assert odds.at_least(total) == Fraction(sum(rolls[t] for t in rolls if t >= total), rolls.total())


def test_a_hundred_dice_stay_exact():
    assert sum_of([(100, D6)]).at_most(333) == (100 @ icepool.d6).probability("<=", 333)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1/99999", "under 0.1%"), ("5/12", "41.7%"), ("99998/99999", "over 99.9%"), ("1", "100%")],
)
def test_only_the_impossible_and_the_certain_show_as_0_and_100(chance, shown):
    assert percent(Fraction(chance)) == shown
