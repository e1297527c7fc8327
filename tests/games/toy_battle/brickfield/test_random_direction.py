"""Random directions on the brickfield."""

import pytest

from rules_kit import ScenarioError
from rules_kit.core.events import Rolled
from tests.games.toy_battle.scenes import bricks, on_bricks
from tests.playing import press
from tests.support import cited, rule_on


def test_directions_may_be_numbered_in_any_order():
    start = on_bricks("direction", ".../.../...", who={"at": "B2"}, first="S", roll=2)
    assert rule_on(start).answer["toward"] == "A3"
    afresh = press(start, "renumber", seed=1).change({"ask.roll": 5})
    ruling = rule_on(afresh)
    assert ruling.answer["direction"] == afresh.get("ask.order")[4]
    assert set(cited(ruling)) == {"tbs.brick.direction"}


def test_a_direction_waits_for_a_d8():
    start = on_bricks("direction", "../..", first="E")
    waiting = rule_on(start).needs
    assert [die.faces for die in waiting.dice] == [tuple(range(1, 9))]
    rolled = rule_on(start.change(waiting.enter([2])))
    assert rolled.events == (Rolled("d8", 2, "a random direction"),)
    assert (rolled.answer["toward"], rolled.needs, rolled.after) == ("B2", None, None)


@pytest.mark.parametrize(("keys", "words"), [({"order": ["N", "S"]}, "list each of")])
def test_refusals(keys, words):
    with pytest.raises(ScenarioError, match=words):
        bricks("direction", "..B/..T", **keys)
