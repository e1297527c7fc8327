"""Reach, range and walls on the brickfield."""

import pytest

from rules_kit import ScenarioError
from tests.games.toy_battle.scenes import (
    UPRIGHT,
    bricks,
    on_bricks,
)
from tests.playing import overlay
from tests.support import cited, rule_on


@pytest.mark.parametrize(
    ("attack", "rule", "table"),
    [
        ("close", "reach", {0: None, 1: -1, 2: -1, 3: 0, 4: 0, 5: 1, 40: 1}),
        ("ranged", "range", {0: -2, 6: -2, 7: -1, 12: -1, 13: 0, 18: 0, 19: 1, 24: 1, 25: 2}),
    ],
)
def test_the_to_hit_table(attack, rule, table):
    for pips, modifier in table.items():
        ruling = bricks("range", "", pips=pips, attack=attack)
        assert ruling.answer["modifier"] == modifier
        assert cited(ruling) == [f"tbs.brick.modifier.{rule}"]
        assert bool(ruling.readings) == (attack == "ranged" and pips in (18, 25))


@pytest.mark.parametrize(("pips", "modifier"), [(17, 0), (18, 1), (24, 1), (25, None)])
def test_the_other_readings_of_the_table(pips, modifier):
    readings = {"brick-18-pips": "+1", "brick-past-24": "out"}
    assert bricks("range", "", pips=pips, attack="ranged", readings=readings).answer["modifier"] == modifier


@pytest.mark.parametrize(("pips", "modifier"), [(12, -1), (13, None)])
def test_an_inch_of_range_is_a_pip(pips, modifier):
    ruling = bricks("range", "", pips=pips, attack="ranged", inches=12)
    assert ruling.answer["modifier"] == modifier
    assert "tbs.brick.range" in cited(ruling)


@pytest.mark.parametrize(
    ("rows", "blocked"),
    [
        (". .12 ./. .12 .", True),
        (". .11 ./. .11 .", False),
        (".1 .12 ./.1 .12 .", False),
        (". B4 ./. . .", True),
    ],
)
def test_a_wall_blocks_when_it_reaches_both_heads(rows, blocked):
    scenario = on_bricks("range", rows, who=UPRIGHT, to="C1", attack="ranged")
    ruling = rule_on(scenario)
    assert (ruling.answer["pips"], ruling.answer["blocked"]) == (2, blocked)
    assert (overlay(scenario).marks["C1"].label == "×") is blocked
    assert ("tbs.brick.building" in cited(ruling)) is blocked


def test_one_clear_line_between_legs_is_enough():
    rex = {"name": "Rex", "legs": ["C1", "C2"]}
    assert not bricks("range", ". B4 ./. . .", who=UPRIGHT, others=[rex], to="Rex", attack="close").answer[
        "blocked"
    ]


@pytest.mark.parametrize(
    ("keys", "words"), [({"attack": "close", "pips": 2}, "not both"), ({"attack": "close"}, "give pips")]
)
def test_refusals(keys, words):
    with pytest.raises(ScenarioError, match=words):
        bricks("range", "..B/..T", **keys)
