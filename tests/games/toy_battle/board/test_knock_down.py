"""Knock-down on the board, and standing up again."""

import pytest

from rules_kit.core.events import Changed
from tests.games.toy_battle.scenes import board, events_by_rule
from tests.support import cited, rule_on

STANDING_UP = "tbs.assume.standing-up"
DOWN = {"knocked_down": True}


def test_a_knock_down_keeps_its_space():
    ruling = board("knock-down", "..")
    assert ruling.answer == {"knocked_down": True, "ends": "A1"}
    assert cited(ruling) == ["tbs.board.knock-down"]


def test_a_knock_down_is_recorded_on_the_piece_and_not_asked_again():
    ruling = board("knock-down", "..", grid="hex", others=[{"name": "Rex", "at": "B1"}])
    assert ruling.events == (Changed("Gorgo", "knocked_down", True, "a knock-down"),)
    assert ruling.after.get("piece") == [{"name": "Gorgo", "at": "A1", **DOWN}, {"name": "Rex", "at": "B1"}]
    assert rule_on(ruling.after).verdict == "Gorgo is on A1, and is not being knocked back."


@pytest.mark.parametrize("to", ["A1", "D1"])
def test_a_later_move_takes_standing_up_as_done_and_charges_nothing_for_it(to):
    ruling = board("move", ".....", who=DOWN, inches=6, to=to)
    assert ruling.answer["reach"] == {"A1": 0, "B1": 1, "C1": 2, "D1": 3}
    assert events_by_rule(ruling)[0] == (STANDING_UP, Changed("Gorgo", "knocked_down", None, "standing up"))
    assert "Deluxe book" in ruling.steps[cited(ruling).index(STANDING_UP)].text
    assert ruling.after.get("piece") == [{"name": "Gorgo", "at": to}]


@pytest.mark.parametrize("ask", [{}, {"to": "E1"}])
def test_it_stays_down_until_a_legal_move_is_made(ask):
    ruling = board("move", ".....", who=DOWN, inches=6, **ask)
    assert STANDING_UP in cited(ruling)
    assert ruling.events == ()


def test_one_that_is_on_its_feet_hears_nothing_of_standing_up():
    assert STANDING_UP not in cited(board("move", "..", inches=6, to="B1"))


def test_a_knock_back_does_not_stand_it_up():
    after = board("knock-back", "..", who=DOWN, direction="E", spaces=1).after
    assert after.get("piece") == [{"name": "Gorgo", "at": "B1", **DOWN}]
