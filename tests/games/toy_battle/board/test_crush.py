"""The roll to crush an object."""

from fractions import Fraction

import pytest

from rules_kit.core.events import Rolled
from tests.games.toy_battle.scenes import board, on_board
from tests.playing import buttons, figure, press
from tests.support import rule_on


@pytest.mark.parametrize("toughness", range(12))
def test_the_chance_to_crush(toughness):
    faces = [board("crush", "", toughness=toughness, roll=roll).answer["crushed"] for roll in range(1, 11)]
    assert faces == [roll > toughness for roll in range(1, 11)]
    assert board("crush", "", toughness=toughness).answer["chance"] == Fraction(sum(faces), 10)
    assert board("crush", "", toughness=toughness, kind="character").answer["chance"] == 0


def test_the_odds_chart_picks_out_this_object():
    chart = figure(on_board("crush", "", toughness=3), "odds")
    assert chart.series[0].values == (None, None, 0.7, *[None] * 7)


def test_a_monster_waits_for_its_d10_and_leaves_no_position():
    start = on_board("crush", "", toughness=6)
    waiting = rule_on(start).needs
    assert [die.faces for die in waiting.dice] == [tuple(range(1, 11))]
    rolled = rule_on(start.change(waiting.enter([7])))
    assert rolled.events == (Rolled("d10", 7, "stepping on an object"),)
    assert (rolled.answer["crushed"], rolled.needs, rolled.after) == (True, None, None)


@pytest.mark.parametrize("roll", [{}, {"roll": 10}])
def test_a_character_has_nothing_to_roll(roll):
    start = on_board("crush", "", toughness=1, kind="character", **roll)
    ruling = rule_on(start)
    assert (ruling.needs, ruling.events, buttons(start)) == (None, (), {})


def test_a_monster_can_roll_again():
    start = on_board("crush", "", toughness=6, roll=1)
    assert {press(start, "roll", seed=seed).get("ask.roll") for seed in range(60)} == set(range(1, 11))
