"""The tiles and pieces at the start of a game."""

import pytest

from tests.games.gammarauders.scenes import ask, piece
from tests.support import cited

BLOCK = [f"{column}{row}" for column in "ABCD" for row in (1, 2, 3)]
ARMY = ["soldier", "hover-tank", "gamma-jet"] * 4


def layout(tiles=BLOCK, terrain="city", **elvin):
    board = {"grid": "areas", "area": [{"name": tile, "tile": tile, "terrain": terrain} for tile in tiles]}
    pieces = [
        piece("Red fort", "fortress", side="Red"),
        piece("Elvin", "bioborg", side="Red", escort=ARMY) | elvin,
        piece("Blue fort", "fortress", "B2", side="Blue"),
        piece("Hoag", "bioborg", "B2", side="Blue", escort=ARMY[1:]),
        piece("Scout", "soldier", "B2", side="Blue"),
    ]
    return ask("layout", board, *pieces)


def test_a_legal_start():
    assert (layout().answer["legal"], cited(layout())) == (True, ["gamma.base.tiles", "gamma.base.start"])


@pytest.mark.parametrize(
    ("keys", "rule"),
    [
        ({"tiles": BLOCK[:-1]}, "tiles"),
        ({"tiles": [*BLOCK[:-3], "D1", "E1", "F1"]}, "tiles"),
        ({"terrain": "plains"}, "start"),
        ({"at": "B1"}, "start"),
        ({"escort": ARMY[1:]}, "start"),
    ],
)
def test_what_makes_a_start_illegal(keys, rule):
    ruling = layout(**keys)
    assert (ruling.answer["legal"], set(cited(ruling))) == (False, {f"gamma.base.{rule}"})
