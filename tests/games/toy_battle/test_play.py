"""Whatever a reader clicks, each question answers or refuses in plain words."""

from contextlib import suppress
from random import Random

import pytest

from rules_kit import ScenarioError
from rules_kit.games import find_game, position_of
from tests.games.toy_battle import oracles
from tests.games.toy_battle.scenes import click, parts, press, scene
from tests.support import rule_on

TERRAIN = {
    "tbs-board": [".", ".", "B", "B2", "F", "O", "O4", "R", "W"],
    "tbs-brickfield": [".", ".", ".", ".", "F", "W", "T", "B", "B4", ".5"],
}


@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game in TERRAIN for name in find_game(game).questions]
)
def test_random_play(game, name):
    for seed in range(8):
        random, question = Random(seed), find_game(game).questions[name]
        rows = [random.choices(TERRAIN[game], k=6) for _ in range(5)]
        rows[0][0] = rows[0][1] = rows[3][3] = "."
        who = {"distance": 3, "powers": random.sample(["swim", "flight", "ignore-terrain"], seed % 2)}
        who |= {"legs": ["A1", "B1"]} if game == "tbs-brickfield" and seed % 4 else {}
        grid, rex = random.choice(find_game(game).grids), {"name": "Rex", "at": "D4", "distance": 2}
        scenario = scene(game, name, oracles.as_map(rows), grid=grid, who=who, others=[rex]).change(
            {"ask": {}}
        )
        scenario = scenario.change(question.suggest(position_of(scenario, {})))
        for _ in range(8):
            question, given = parts(scenario)
            assert not question.suggest(given[0])
            overlay = given[2].overlay
            assert {mark.tone for mark in overlay.marks.values()} <= overlay.legend.keys()
            for draw in question.figures.values():
                draw(*given)
            if (actions := question.actions(*given)) and random.random() < 0.5:
                scenario = scenario.change(random.choice(actions).draft(random))
            else:
                scenario = click(scenario, random.choice(given[0].grid.spaces)) or scenario
        for key in scenario.get("ask"):
            with suppress(ScenarioError):
                rule_on(scenario.change({("ask", key): None}))


@pytest.mark.parametrize("game", TERRAIN)
def test_two_players_take_turns(game):
    start = scene(game, "move", "......", others=[{"name": "Rex", "at": "F1", "distance": 1}], inches=4)
    aiming = press(press(click(start, "C1"), "move"), "turn-attack")
    assert rule_on(aiming).answer["modifier"] == {"tbs-board": -1, "tbs-brickfield": -2}[game]
    assert rule_on(press(aiming, "turn-move")).answer["reach"]["F1"] == 0


@pytest.mark.parametrize(
    ("game", "name", "ask", "key", "by_inches", "cleared"),
    [
        ("tbs-board", "move", {"pace": "run"}, "allowance", 4, 3),
        ("tbs-brickfield", "move", {"pace": "run"}, "allowance", 7, 6),
        ("tbs-board", "knock-back", {"direction": "E", "spaces": 1}, "ends", "E1", "D1"),
    ],
)
def test_a_sandbox_changes_to_inches_and_back(game, name, ask, key, by_inches, cleared):
    scenario, question = (
        scene(game, name, "......", who={"distance": 3}, **ask),
        find_game(game).questions[name],
    )
    for inches, expected in ((7, by_inches), (None, cleared)):
        assert "ask.inches" in [one.path for one in question.form(position_of(scenario, {}))]
        scenario = scenario.change({"ask.inches": inches})
        scenario = scenario.change(question.suggest(position_of(scenario, {})))
        assert rule_on(scenario).answer[key] == expected
