"""Where a brickman can stand."""

import pytest

from rules_kit import ScenarioError
from rules_kit.games import find_ui, position_of
from tests.games.toy_battle.scenes import ACROSS, bricks, on_bricks


@pytest.mark.parametrize(("pip", "legs"), [("A2", ["A2", "B2"]), ("C2", ["C2", "B2"]), ("C1", ["C1", "C2"])])
def test_a_figure_put_down_finds_level_pips(pip, legs):
    position = position_of(on_bricks("move", ". B ./. . .", who={"legs": ["A2", "B2"]}), {})
    assert find_ui("tbs-brickfield").put(position.pieces[0], pip, position.grid) == {"legs": legs}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"who": {"legs": ["A1", "B2"]}}, "share an edge"),
        ({"who": {"legs": ["A1", "A1"]}}, "share an edge"),
        ({"who": {"legs": ["B1", "C1"]}}, "differ in height"),
        ({"who": {"at": "C2"}}, "on the tile at C2"),
        ({"who": ACROSS | {"at": "A1"}}, "both at and legs"),
    ],
)
def test_refusals(keys, words):
    with pytest.raises(ScenarioError, match=words):
        bricks("move", "..B/..T", **keys)
