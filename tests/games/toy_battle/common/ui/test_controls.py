"""The controls and buttons that both conversions share."""

import pytest

from rules_kit import exhibit, sandbox
from tests.driving import Driver
from tests.games.toy_battle.scenes import drawn, scene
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


both_games = pytest.mark.parametrize("game", ["tbs-board", "tbs-brickfield"])


def rivals(game, question="move", **ask):
    """Gorgo, who has a Distance, and Rex, who has none. A wall hides Zilly from both."""
    others = [{"name": "Rex", "at": "H1"}, {"name": "Zilly", "at": "J1", "distance": 1}]
    return scene(game, question, ". . . . . . . . B4 .", who={"distance": 1}, others=others, **ask)


@both_games
def test_in_a_sandbox_taps_alone_move_aim_and_change_sides(game):
    table = Driver(sandbox(rivals(game, pace="walk")))
    assert table.scene.overlay.targets == ("Rex",)
    assert table.click("B1", "H1").live.scenario.get("ask") == {
        "from": "Gorgo",
        "to": "Rex",
        "attack": "ranged",
    }
    assert table.live.scenario.get("Gorgo.at") == "B1"
    assert table.click("H1", "G1").live.ruling.answer["path"] == ["H1", "G1"]
    assert table.click("J1").live.scenario.get("ask") == {"piece": "Zilly", "pace": "walk"}
    assert drawn(table, "Rex").spaces == ("G1",)


@both_games
def test_dragging_an_attacker_is_a_checked_move(game):
    play = Driver(exhibit(rivals(game, "range", to="Rex", attack="ranged"), game=True))
    assert "Too far" in play.drag("Gorgo", "G1").html("verdict")
    assert play.live.scenario.get("Gorgo.at") == "A1"
    assert play.drag("Gorgo", "B1").live.scenario.get("Gorgo.at") == "B1"


@both_games
def test_a_tap_on_the_start_takes_a_move_back(game):
    table = Driver(exhibit(rivals(game, pace="walk")))
    assert drawn(table.click("B1"), "Gorgo").spaces == ("B1",)
    assert drawn(table.click("A1"), "Gorgo").spaces == ("A1",)


@both_games
def test_another_mover_or_attacker_gets_a_fresh_draft(game):
    table = Driver(sandbox(rivals(game, pace="run", to="B1")))
    assert table.set("ask.piece", "Rex").live.scenario.get("ask") == {"piece": "Rex", "inches": 6}
    table = Driver(sandbox(rivals(game, "range", to="Rex", attack="ranged")))
    assert table.set("ask.from", "Rex").live.scenario.get("ask.to") == "Gorgo"


@both_games
def test_a_range_and_a_roll_can_be_cleared(game):
    shot = Driver(exhibit(rivals(game, "range", to="Rex", attack="ranged", inches=3), "ask.inches"))
    assert not shot.live.ruling.answer["in_range"]
    assert shot.press("ask.inches.clear").live.ruling.answer["in_range"]
    spin = Driver(exhibit(rivals(game, "direction", first="N"))).press("more")
    assert spin.set("ask.roll", "3").text("dice") == "The d8: 3 is east"
    assert spin.set("ask.roll", "").live.ruling.needs
