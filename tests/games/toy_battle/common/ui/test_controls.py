"""The controls and buttons that both conversions share."""

import pytest

from tests.games.toy_battle.scenes import scene
from tests.playing import buttons, click, form, press, suggested
from tests.support import rule_on


@pytest.mark.parametrize("game", ["tbs-board", "tbs-brickfield"])
def test_two_players_take_turns(game):
    start = scene(game, "move", "......", others=[{"name": "Rex", "at": "F1", "distance": 1}], inches=4)
    aiming = press(click(start, "C1"), "move", "turn-attack")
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
    scenario = scene(game, name, "......", who={"distance": 3}, **ask)
    for inches, expected in ((7, by_inches), (None, cleared)):
        assert "ask.inches" in form(scenario)
        scenario = suggested(scenario.change({"ask.inches": inches}))
        assert rule_on(scenario).answer[key] == expected


@pytest.mark.parametrize("game", ["tbs-board", "tbs-brickfield"])
@pytest.mark.parametrize(
    ("to", "offered"), [(None, "turn-attack"), ("A1", "turn-attack"), ("B1", "move"), ("E1", "turn-attack")]
)
def test_only_a_move_that_goes_somewhere_can_be_made(game, to, offered):
    start = scene(game, "move", "......", others=[{"name": "Rex", "at": "F1"}], inches=2).change(
        {"ask.to": to}
    )
    assert list(buttons(start)) == [offered]
