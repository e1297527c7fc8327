"""How the pieces look."""

import pytest

from tests.games.gammarauders.scenes import piece, scene
from tests.playing import solved


@pytest.mark.parametrize(
    ("kind", "keys", "badge"),
    [
        ("soldier", {}, ""),
        ("soldier", {"carrying_pod": True}, "1P"),
        ("bioborg", {"pods": 3}, "3P"),
        ("pod", {}, ""),
        ("pod", {"pods": 2}, "2P"),
    ],
)
def test_a_badge_counts_pods(kind, keys, badge):
    shown = solved(scene("move", ".", piece("It", kind, **keys), piece="It"))
    assert shown.game_ui.token(shown.position, shown.position.piece("It")).badge == badge
