"""Random directions on the board."""

import pytest

from rules_kit import ScenarioError
from rules_kit.core.events import Rolled
from tests.games.toy_battle.scenes import board, on_board
from tests.playing import click, press
from tests.support import cited, rule_on


@pytest.mark.parametrize(
    ("grid", "facings", "toward"),
    [
        ("square", ["W", "NW", "N", "NE", "E", "SE", "S", "SW"], "B1"),
        ("hex", ["W", "NW", "NE", "E", "SE", "SW"], "C1"),
    ],
)
def test_facings_are_numbered_clockwise(grid, facings, toward):
    ruling = board("direction", ".../.../...", grid=grid, who={"at": "B2"}, first="W", roll=3)
    assert ruling.answer == {
        "die": len(facings),
        "facings": facings,
        "direction": facings[2],
        "toward": toward,
    }
    assert set(cited(ruling)) == {"tbs.board.direction.die", "tbs.board.direction.numbering"}


def test_the_first_facing_is_clicked_and_the_right_die_rolled():
    start = click(on_board("direction", ".../...", grid="hex", first="E"), "A2")
    assert start.get("ask.first") == "SE"
    assert {press(start, "roll", seed=seed).get("ask.roll") for seed in range(40)} == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(("grid", "sides"), [("square", 8), ("hex", 6)])
def test_a_direction_waits_for_its_die_and_leaves_no_position(grid, sides):
    start = on_board("direction", "..", grid=grid, first="E")
    waiting = rule_on(start).needs
    assert [die.faces for die in waiting.dice] == [tuple(range(1, sides + 1))]
    rolled = rule_on(start.change(waiting.enter([1])))
    assert rolled.events == (Rolled(f"d{sides}", 1, "a random direction"),)
    assert (rolled.answer["toward"], rolled.needs, rolled.after) == ("B1", None, None)


def test_the_die_can_be_rolled_again():
    start = on_board("direction", "..", first="E", roll=1)
    assert {press(start, "roll", seed=seed).get("ask.roll") for seed in range(60)} == set(range(1, 9))


@pytest.mark.parametrize(
    ("keys", "words"), [({"grid": "hex", "first": "E", "roll": 7}, "d6"), ({}, "give first")]
)
def test_refusals(keys, words):
    with pytest.raises(ScenarioError, match=words):
        board("direction", "../..", **keys)
