import json

import pytest

from rules_kit import ScenarioError, notebook, simulations
from rules_kit.matches.simulate import Result
from rules_kit.teach.simulations import app
from rules_kit.teach.simulations.findings import findings, length_chart, wins_chart
from rules_kit.teach.simulations.trial import Trial
from tests.driving import Driver
from tests.duel import DUEL
from tests.test_cli import run

THROWS = {"monpoc-throw-area": "any"}
SEATS = {"red": "computer", "blue": "computer"}


@pytest.fixture(autouse=True)
def short_starts(monkeypatch):
    starts = {"duel": DUEL, "rout": DUEL.change({"Gloom.health": 2})}
    monkeypatch.setattr(notebook, "start_titles", lambda: {name: name.title() for name in starts})
    monkeypatch.setattr(notebook, "start_scenario", starts.get)
    monkeypatch.setattr(app, "_SECONDS_BETWEEN_PICTURES", 0)  # Each tick is then one move.


def results(driver):
    return driver.session.state.trial.results


def played(driver, games=None):
    """Tick as the board does, until so many games are played or the series ends."""
    while driver.picture and len(results(driver)) != games:
        driver.board("tick", None)
    return driver


def test_the_page_plays_the_same_games_as_the_command(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL.to_toml(), encoding="utf-8")
    lines = run("simulate", tmp_path / "duel.toml", "--games", 3, "--players", "computer,random", "--json")
    driver = played(Driver(simulations("duel", games=3, players="computer,random")))
    assert list(results(driver)) == [Result(**json.loads(line)) for line in lines.stdout.splitlines()]


def test_it_shows_its_board_before_it_has_played_a_move_but_stores_the_results():
    driver = Driver(simulations("duel"))
    assert (driver.session.state.trial.record.nodes, driver.picture.tick) == ((), 1)
    assert "2 games played." in repr(driver.live)


def test_a_house_rule_that_never_comes_up_changes_no_game():
    driver = played(Driver(simulations("duel", house_rule={"monpoc-sprint": "three"})))
    assert driver.text("findings").startswith("Of 2 games, the house rule changed the winner in 0 and")


def test_each_game_is_played_without_the_house_rule_and_then_with_it_from_one_seed():
    first, second, third = (
        Trial(DUEL, ("computer",), 2, THROWS, (Result("red", SEATS, 1),) * done).record for done in range(3)
    )
    assert [record.start.house for record in (first, second, third)] == [{}, THROWS, {}]
    assert first.seed == second.seed != third.seed


def test_a_longer_series_keeps_the_games_so_far_and_can_be_stopped():
    driver = played(Driver(simulations("duel")))
    first = results(driver)
    played(driver.set("games", "10").press("run"), 3)
    assert "game 4 of 10" in driver.text("progress")
    driver.press("run")
    assert (results(driver)[:2], driver.picture) == (first, None)
    assert driver.text("findings").startswith("3 games played.")
    assert results(driver.set("games", "2")) == first
    assert "run" not in driver.controls


@pytest.mark.parametrize(
    ("control", "value"),
    [("start", "rout"), ("players", "computer,random"), ("house-rule", "monpoc-sprint=three")],
)
def test_another_choice_clears_the_charts(control, value):
    driver = played(Driver(simulations("duel"))).set(control, value)
    assert (results(driver), driver.text("findings").startswith("Press")) == ((), True)
    assert "2 games" in played(driver.press("run")).text("findings")


def test_the_charts_and_words_count_only_games_that_were_played_both_ways():
    games = [("red", 3), ("blue", 4), ("red", 5), ("red", 3), ("draw", 5), ("draw", 5), ("blue", 40)]
    trial = Trial(DUEL, ("computer",), 4, THROWS, tuple(Result(side, SEATS, turns) for side, turns in games))
    wins, lengths = wins_chart(trial), length_chart(trial)
    assert wins.labels == ("Red", "Red", "Blue", "Blue", "Draw", "Draw")
    assert [one.values for one in wins.series] == [(2, None, 0, None, 1, None), (None, 1, None, 1, None, 1)]
    assert (lengths.labels, [one.values for one in lengths.series]) == (
        ("3", "4", "5"),
        [(1, 0, 2), (1, 1, 1)],
    )
    assert next(findings(trial)) == "Of 3 games, the house rule changed the winner in 1 and the length in 2."


def test_games_of_one_length_get_no_chart_of_lengths():
    trial = Trial(DUEL, ("computer",), 2, {}, (Result("red", SEATS, 6), Result("blue", SEATS, 6)))
    assert length_chart(trial) is None
    assert next(findings(trial)).endswith("Turns in a game: 6.")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"start": "chess"}, "duel, rout"),
        ({"games": 0}, "at least one game"),
        ({"players": "person"}, "computer,random"),
        ({"house_rule": {"tbs-diagonal": "none"}}, "tbs-diagonal"),
        ({"house_rule": {**THROWS, "monpoc-sprint": "three"}}, "at most one house rule"),
    ],
)
def test_a_cell_that_asks_for_the_impossible_is_told_why(arguments, message):
    with pytest.raises(ScenarioError, match=message):
        simulations(**{"start": "duel", **arguments})
