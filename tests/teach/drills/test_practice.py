import pytest

from rules_kit import drill, house_rules, quiz
from rules_kit.games import all_readings
from rules_kit.store.folder import ReaderFolder
from tests.driving import Driver, answer
from tests.scenes import SHOT_AT_18


def test_a_missed_rule_comes_back_after_one_other_problem():
    practice = Driver(drill("tbs-board"))
    asked = []
    for right in (False, True, True):
        asked.append(practice.session.state.key)
        answer(practice, right=right).press("another")
    assert asked[0] == asked[2] != asked[1]


@pytest.mark.parametrize("game", ["tbs-board", "tbs-brickfield", "gammarauders", "monsterpocalypse"])
def test_a_wrong_answer_gets_its_own_explanation(game):
    practice = Driver(drill(game))
    for _ in range(8):
        attempt = answer(practice, right=False).session.state.attempt
        assert attempt.problem.wrong[attempt.mistake] in practice.text("wrong")
        practice.press("another")


def test_help_fades_with_a_streak_and_returns_with_a_miss():
    practice, offered = Driver(drill("tbs-board", "tbs-board-reach")), []
    for right in (True, True, True, False, True):
        offered.append(
            "shown" if practice.text("help") else "on request" if "help" in practice.controls else "none"
        )
        answer(practice, right=right).press("another")
    assert offered == ["shown", "on request", "on request", "none", "shown"]


def test_the_rule_which_could_give_the_answer_away_waits_to_be_asked_for():
    practice = Driver(drill("monsterpocalypse", "monpoc-hazards"))
    assert "High Mobility" not in practice.text("help")
    assert "High Mobility" in practice.press("help").text("help")


def test_progress_is_kept_for_each_learner_across_chapters():
    first, second = (
        Driver(drill("tbs-board", "tbs-board-reach")),
        Driver(drill("tbs-board", "tbs-board-reach")),
    )
    answer(first.set("new-learner", " Ada "), right=True)
    answer(second, right=False)
    records = {
        name: one["tbs-board/tbs-board-reach"] for name, one in ReaderFolder().progress().learners.items()
    }
    assert {name: (one.tried, one.right) for name, one in records.items()} == {"Ada": (1, 1), "Guest": (1, 0)}


def test_a_seed_fixes_the_problems():
    assert repr(drill("gammarauders", seed=4)) == repr(drill("gammarauders", seed=4))
    assert len({repr(drill("tbs-board", "tbs-board-reach", seed=seed)) for seed in range(10)}) == 10


def test_a_quiz_follows_the_house_rules_page():
    def right_option():
        options = [(0, "Nothing", ""), (1, "Plus one", "That is the farther band.")]
        return Driver(
            quiz(SHOT_AT_18, "At 18 pips?", "modifier", *options)
        ).session.state.attempt.problem.right

    assert right_option() == ("Nothing",)
    page = Driver(house_rules("tbs-brickfield")).set("brick-18-pips", "+1")
    assert (right_option(), ReaderFolder().house_rules()) == (("Plus one",), {"brick-18-pips": "+1"})
    page.set("brick-18-pips", "0")
    assert ReaderFolder().house_rules() == {}


def test_every_reading_has_a_switch():
    games = ("tbs-board", "gammarauders", "monsterpocalypse")
    assert {key for game in games for key in Driver(house_rules(game)).controls} == set(all_readings())
