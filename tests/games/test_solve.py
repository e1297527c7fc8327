"""What holds for `solve` in every game."""

import json
import pickle
import subprocess
import sys
from random import Random

import pytest

from rules_kit import Scenario, ScenarioError, solve
from rules_kit.core import limits
from rules_kit.games import GAMES, find_game, find_ui
from tests.released.releases import RELEASES
from tests.scenes import walk
from tests.support import ROOT, rule_on

SOLVE_EACH_LINE = """
import json, sys
from rules_kit import Scenario, ScenarioError, sandbox
for line in sys.stdin:
    try:
        print(json.dumps(repr(sandbox(Scenario(**json.loads(line))))))
    except ScenarioError as error:
        print(json.dumps(str(error)))
"""


def look_alikes():
    """Scenarios that differ only in what a careless cache might take for the same."""
    for path in sorted((ROOT / "tests" / "cases").rglob("*.toml")):
        scenario = Scenario.from_toml(path.read_bytes())
        yield {
            key: scenario.get(key)
            for key in ("game", "question", "board", "piece", "ask")
            if scenario.get(key)
        }
    typed_defaults = [{}, {"rules": []}, {"brawl": {"rules": []}}, {"brawl": {}}, {"hyper": {"rules": []}}]
    for keys in typed_defaults:
        for health in (11, 5):
            pieces = [
                {"name": "Red", "model": "Gorghadra", "at": "A1", "side": "red", "health": health, **keys},
                {"name": "One", "model": "G-Tank", "at": "C1", "side": "blue"},
                {"name": "Two", "model": "G-Tank", "at": "D1", "side": "blue"},
                {"name": "Blue", "model": "Defender X", "at": "A3", "side": "blue"},
            ]
            for target in ("One", "Blue"):
                ask = {"attacker": "Red", "type": "brawl", "target": target, "action": 5, "strikes": 9}
                yield {
                    "game": "monsterpocalypse",
                    "question": "attack",
                    "board": {"size": [5, 4]},
                    "piece": pieces,
                    "ask": ask,
                }
    for game, piece, ask in (
        ("tbs-board", {"distance": 2}, {"pace": "walk"}),
        ("tbs-brickfield", {"distance": 2}, {"pace": "walk"}),
        ("gammarauders", {"kind": "soldier"}, {}),
    ):
        for grid in find_game(game).grids:
            board, pieces = {"grid": grid, "map": ".W.\n..."}, [{"name": "It", "at": "A1", **piece}]
            yield {
                "game": game,
                "question": "move",
                "board": board,
                "piece": pieces,
                "ask": {"piece": "It", **ask},
            }


def shown_by_a_fresh_process(lines):
    command = [sys.executable, "-c", SOLVE_EACH_LINE]
    run = subprocess.run(command, input="\n".join(lines), capture_output=True, encoding="utf-8", check=True)
    return dict(zip(lines, run.stdout.splitlines(), strict=True))


def test_no_ruling_depends_on_what_was_solved_before():
    lines = [json.dumps(scenario) for scenario in look_alikes()]
    first = shown_by_a_fresh_process(lines)
    assert shown_by_a_fresh_process(lines[::-1]) == first
    assert shown_by_a_fresh_process(Random(1).sample(lines, len(lines))) == first


@pytest.mark.parametrize("game", GAMES)
def test_every_question_can_be_shown(game):
    assert list(find_ui(game).questions) == list(find_game(game).questions)


def test_the_files_of_format_2_open():
    folder = ROOT / "tests" / "formats" / "2" / "scenarios"
    turn, round_so_far = (
        rule_on((folder / name).read_text("utf-8")).answer for name in ("mid-turn.toml", "mid-round.toml")
    )
    assert turn["pools"] == {"monster": 1, "unit": 9, "power": 1}
    assert [round_so_far["players"]["Ana"][key] for key in ("pods", "picks")] == [1, 3]


def test_a_game_refuses_the_state_of_another():
    with pytest.raises(ScenarioError, match=r'state: .*"side"'):
        solve(walk().change({"state.side": "red"}))


def test_a_piece_named_state_keeps_its_paths():
    scenario = walk().change({"Gorgo.name": "state"}).change({"state.at": "B1"})
    assert (scenario.get("piece.0.at"), scenario.get("format")) == ("B1", 1)


def test_a_deed_that_would_leave_too_many_pieces_is_ruled_on_but_has_no_after():
    reserves = [{"name": f"Unit {number}", "kind": "unit"} for number in range(limits.PIECES - 2)]
    red = {"name": "Red", "kind": "monster", "at": "A1", "side": "red", "practice": True}
    pieces = [red, {"name": "Tower", "kind": "building", "at": "C1", "def": 6}, *reserves]
    ask = {"attacker": "Red", "type": "brawl", "target": "Tower", "action": 5, "strikes": 9}
    full = Scenario(game="monsterpocalypse", question="attack", board={"size": [4, 2]}, piece=pieces, ask=ask)
    assert (solve(full).answer["destroyed"], solve(full).after) == (["Tower"], None)
    assert solve(full.change({"piece.2": None})).after.get("Fire.at") == "C1"


def test_every_ruling_can_be_pickled_and_what_it_needs_still_followed():
    for sample in (sample for release in RELEASES for sample in release.rulings):
        ruling = solve(Scenario(**sample["scenario"]))
        copy = pickle.loads(pickle.dumps(ruling))
        assert (copy, copy.after) == (ruling, ruling.after)
        if ruling.needs and ruling.needs.kind == "chance":
            assert copy.needs.roll(Random(1)) == ruling.needs.roll(Random(1))


def test_dice_are_recorded_under_a_loosely_typed_key():
    sides = {"Attacker": {"weapon": 4}, "DEFENDER": {"weapon": 4}}
    battle = Scenario(game="gammarauders", question="battle", ask=sides)
    assert solve(battle.change(solve(battle).needs.enter([5, 2]))).answer["totals"] == {
        "attacker": 9,
        "defender": 6,
    }


@pytest.mark.parametrize(("faces", "message"), [([], "needs 1 face"), ([11], "no face 11")])
def test_a_roll_that_the_dice_cannot_show_is_refused(faces, message):
    with pytest.raises(ScenarioError, match=message):
        solve(Scenario(game="tbs-board", question="crush", ask={"toughness": 4})).needs.enter(faces)
