"""The opening hand."""

import pytest

from rules_kit import ScenarioError
from tests.games.gammarauders.scenes import (
    ask,
)
from tests.support import cited


@pytest.mark.parametrize(
    ("keys", "expected", "rule"),
    [
        ({"weapons": 0}, {"redraw": 10}, "no-weapon"),
        ({"weapons": 0, "play_immediately": 2}, {"redraw": 2}, "play-immediately"),
        ({"weapons": 1}, {"bioborg": 1, "fortress": 0, "discards": 4, "hand": 5}, "hand-limit"),
        ({"weapons": 7}, {"bioborg": 4, "fortress": 1, "discards": 0, "hand": 5}, "mount-weapons"),
    ],
)
def test_the_opening_hand(keys, expected, rule):
    ruling = ask("set-up", mounts=4, **keys)
    assert expected.items() <= ruling.answer.items()
    assert f"gamma.setup.{rule}" in cited(ruling)


def test_an_opening_hand_holds_only_ten_cards():
    assert ask("set-up", weapons=7, mounts=4, play_immediately=3).answer == {"redraw": 3}
    with pytest.raises(ScenarioError, match="10 in all"):
        ask("set-up", weapons=8, mounts=4, play_immediately=3)
