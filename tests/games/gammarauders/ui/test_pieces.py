"""How the pieces look."""

import pytest

from tests.games.gammarauders.scenes import piece, scene
from tests.playing import solved


def token_of(kind, **keys):
    shown = solved(scene("move", ".", piece("It", kind, **keys), piece="It"))
    return shown.game_ui.token(shown.position, shown.position.piece("It"))


@pytest.mark.parametrize(
    ("kind", "keys", "pods"),
    [
        ("soldier", {}, 0),
        ("soldier", {"carrying_pod": True}, 1),
        ("bioborg", {"pods": 3}, 3),
        ("pod", {}, 0),
        ("pod", {"pods": 2}, 2),
    ],
)
def test_a_piece_shows_its_pods_unless_it_is_a_lone_pod(kind, keys, pods):
    assert token_of(kind, **keys).pods == pods


def test_a_bioborg_shows_its_escort():
    assert token_of("bioborg", escort=["soldier", "gamma-jet"]).escort == ("soldier", "jet")
