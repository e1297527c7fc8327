"""Rebuilding a Fortress on the board."""

import pytest

from tests.games.gammarauders.scenes import ask, piece, terrain_at
from tests.support import cited

RUINS = piece("Home", "fortress", trashed=True)


def test_a_carrier_in_the_space_burns_a_pod_to_rebuild_fortress_and_city():
    after = ask("rebuild", "X.", RUINS, piece("It", "bioborg", pods=2), piece="It").after
    assert (after.get("It.pods"), after.get("Home.trashed"), terrain_at(after, "A1")) == (1, None, "C")


@pytest.mark.parametrize(
    ("fortress", "carrier", "rule"),
    [
        (RUINS, piece("It", "bioborg", "B1", pods=2), "base.rebuild"),
        (RUINS, piece("It", "soldier"), "base.rebuild"),
        (RUINS, piece("It", "hover-tank", carrying_pod=True), "base.rebuild"),
        (RUINS | {"side": "Blue"}, piece("It", "bioborg", pods=2), "base.rebuild"),
        (RUINS, piece("It", "bioborg", pods=2, ram_stunned=True), "option.ram-stun"),
        (piece("Home", "fortress"), piece("It", "bioborg", pods=2), "rebuild.cost"),
    ],
)
def test_rebuilding_can_be_refused(fortress, carrier, rule):
    ruling = ask("rebuild", "X.", fortress, carrier, piece="It")
    assert (ruling.answer["legal"], cited(ruling)) == (False, [f"gamma.{rule}"])
