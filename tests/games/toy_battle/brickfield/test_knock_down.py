"""The brickfield has no knock-down."""

import pytest

from rules_kit import ScenarioError
from tests.games.toy_battle.scenes import (
    ACROSS,
    bricks,
)
from tests.support import cited, rule_on


def test_there_is_no_knock_down():
    ruling = bricks("knock-down", "..", who=ACROSS)
    assert ruling.answer == {"knocked_down": False, "ends": "A1+B1"}
    assert cited(ruling) == ["tbs.brick.knock-down"]


def test_the_position_afterwards_is_the_same_and_asks_something_else():
    ruling = bricks("knock-down", "..", who=ACROSS)
    assert ruling.events == ()
    assert ruling.after.get("piece") == [{"name": "Gorgo", "legs": ["A1", "B1"]}]
    assert rule_on(ruling.after).verdict == "Gorgo is on A1 and B1, and is not being knocked back."


def test_a_brickman_cannot_be_given_as_knocked_down():
    with pytest.raises(ScenarioError, match='no key "knocked_down"'):
        bricks("move", "..", who={"knocked_down": True}, inches=1)
