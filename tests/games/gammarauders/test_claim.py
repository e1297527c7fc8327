"""A Pod that appears among carriers."""

import pytest

from rules_kit.core.errors import MissingInputError
from tests.games.gammarauders.scenes import ask, piece
from tests.support import rule_on

STATE = {"players": {"Red": {"order": 2}, "Blue": {"order": 5}}}


def claim(red, **keys):
    pieces = piece("Pod", "pod"), piece("Blue", "soldier", side="Blue"), red | {"side": "Red"}
    return ask("claim", "..", *pieces, pod="Pod", **keys)


@pytest.mark.parametrize(
    ("red", "player"),
    [
        (piece("Red", "veteran"), "Red"),
        (piece("Red", "bioborg", pods=4), "Red"),
        (piece("Red", "bioborg", pods=5, escort=["soldier"]), "Red"),
        (piece("Red", "bioborg", pods=5), "Blue"),
        (piece("Red", "hover-tank"), "Blue"),
        (piece("Red", "soldier", passed=True), "Blue"),
        (piece("Red", "soldier", "B1"), "Blue"),
    ],
)
def test_the_lowest_turn_card_with_a_free_carrier_takes_it(red, player):
    assert claim(red, state=STATE).answer["player"] == player


def test_the_soldier_who_takes_it_cannot_move():
    after = claim(piece("Red", "soldier"), turn_order=["Blue", "Red"], state=STATE).after
    assert (after.get("Blue.carrying_pod"), rule_on(after).answer["reach"]) == (True, {"A1": 0})


def test_the_turn_order_is_not_guessed():
    with pytest.raises(MissingInputError, match="turn_order"):
        claim(piece("Red", "soldier"))
