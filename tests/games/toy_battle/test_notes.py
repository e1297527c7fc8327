"""Doing what the chapters' notes tell the reader to do."""

import pytest

from tests.games.toy_battle.scenes import chapter_exhibit


def test_forest_on_the_way_through_the_park_changes_it(tmp_path):
    park = chapter_exhibit("01-movement", "Across the park", tmp_path)
    assert {"C3", "D3"} <= set(park.live.ruling.answer["path"])
    assert {"C3", "D3"}.isdisjoint(park.press("edit").click("C3", "D3").live.ruling.answer["path"])


def test_the_rubble_strikes_twice_and_then_at_the_start_of_the_turn(tmp_path):
    ruins = chapter_exhibit("03-wreckage", "Through the ruins", tmp_path)
    assert [chip.spaces for chip in ruins.scene.overlay.callouts] == [("B2",), ("C2",)]
    assert "starts its turn in rubble" in ruins.click("B2").press("action.move").html("steps")


def test_a_step_opens_the_garden_wall_and_a_tile_closes_the_fort(tmp_path):
    wall = chapter_exhibit("07-climbing", "The garden wall", tmp_path)
    assert wall.press("edit").click("C2", "C3").live.ruling.answer["legal"]
    fort = chapter_exhibit("07-climbing", "Storm the fort", tmp_path)
    assert fort.set("ask.inches", 15).live.ruling.answer["legal"]
    assert not fort.press("edit").set("tool", "paint:T").click("G5").live.ruling.answer["legal"]


@pytest.mark.parametrize(
    ("chapter", "title", "piece", "space"),
    [
        ("02-range", "Hide and seek", "Gorgo", "B1"),
        ("08-brickfield-combat", "Behind the wall", "Comet", "A5"),
        ("08-brickfield-combat", "Behind the wall", "Comet", "A4"),  # Its lower leg is dragged to A5.
    ],
)
def test_a_drag_finds_the_clear_shot(chapter, title, piece, space, tmp_path):
    hiding = chapter_exhibit(chapter, title, tmp_path)
    assert hiding.live.ruling.answer["blocked"]
    assert not hiding.drag(piece, space).live.ruling.answer["blocked"]


def test_bolt_can_walk_out_of_sight_of_the_roof(tmp_path):
    town = chapter_exhibit("09-brickfield-sandbox", "Brick Town, 30 by 30", tmp_path).set("ready", "1")
    assert not town.live.ruling.answer["blocked"]
    town.click("AB12", "AA17").press("action.move").press("action.turn-attack")
    assert town.live.ruling.answer["blocked"]
    assert town.press("action.swap").live.ruling.answer["blocked"]
