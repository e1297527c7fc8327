"""Taking sections off a building."""

import pytest

from rules_kit.core.events import TerrainChanged
from tests.games.toy_battle.scenes import board, events_by_rule, on_board, terrain
from tests.playing import buttons, press
from tests.support import rule_on


@pytest.mark.parametrize(("lost", "left"), [(2, "B1"), (3, "R"), (4, "R")])
def test_a_building_loses_sections(lost, left):
    start = on_board("destroy", ". B3", at="B1", sections=lost)
    assert events_by_rule(rule_on(start)) == [
        ("tbs.board.building.rubble", TerrainChanged("B1", left, "a hit"))
    ]
    assert terrain(press(start, "destroy")) == [".", left]


@pytest.mark.parametrize(
    ("lost", "verdict"),
    [
        (1, "The building on B1 has 2 sections, and nothing is hitting it."),
        (3, "There is no building on B1."),
    ],
)
def test_the_position_afterwards_is_not_hit_again(lost, verdict):
    after = board("destroy", ". B3", at="B1", sections=lost).after
    resting = rule_on(after)
    assert after.get("ask") == {"at": "B1", "sections": 0}
    assert (resting.verdict, resting.events, resting.after, buttons(after)) == (verdict, (), None, {})


def test_only_a_building_can_be_hit():
    ruling = board("destroy", ".F", at="B1", sections=1)
    assert (ruling.answer, ruling.events, ruling.after) == ({"legal": False}, (), None)
