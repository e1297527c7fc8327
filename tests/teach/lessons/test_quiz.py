"""A quiz whose options no longer hold the book's answer, or whose words could mislead it."""

import pytest

from rules_kit import Scenario, ScenarioError, quiz
from tests.driving import Driver
from tests.teach.lessons.evening import WALK

SIEGE = Scenario(
    game="gammarauders",
    question="battle",
    ask={"attacker": {"weapon": 5, "rolled": 4}, "defender": {"kind": "fortress", "weapon": 4, "rolled": 2}},
)


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({}, "defender.dice"),
        ({"ask.attacker.pods": 6}, "attacker.dice"),
        ({"ask.defender.rolled": 1}, "popcorn_lost"),
    ],
    ids=["another answer", "now illegal", "a roll that no longer fits"],
)
def test_it_says_that_it_is_out_of_date_and_shows_the_ruling(changes, key):
    live = quiz(SIEGE.change(changes), "How many?", key, (1, "One", ""), (3, "Three", "It is one."))
    assert "out of date" in repr(live)
    driver = Driver(live)
    assert "out of date" in driver.text("notes")
    assert "It is one." not in driver.press("option.1").text("wrong")
    assert driver.press("again").press("option.2").text("correct")
    assert driver.text("verdict")


def test_a_sound_quiz_gives_no_warning():
    assert "out of date" not in repr(quiz(SIEGE, "How many?", "defender.dice", (2, "Two", "")))


def test_a_misspelt_key_of_a_finished_ruling_is_still_an_error():
    with pytest.raises(ScenarioError, match="popcorn_lost"):
        quiz(SIEGE, "How many?", "popcorn_lots", (1, "One", ""))


def test_a_piece_with_a_name_like_a_space_does_not_outline_that_space():
    walk = WALK.change({"Gorgo.name": "E1", "ask.piece": "E1"})
    scene = Driver(quiz(walk, "Can E1 reach D1?", "reach", answered_by="space")).scene
    outlined = {space for trail in scene.overlay.trails for space in trail.spaces}
    assert ("D1" in outlined, "E1" in outlined) == (True, False)
