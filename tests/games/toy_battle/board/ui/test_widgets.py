"""Carrying out the board's deeds through the real widgets."""

import pytest

from rules_kit import control, exhibit, sandbox
from tests.driving import Driver
from tests.games.toy_battle.scenes import chapter_exhibit, drawn, on_board
from tests.playing import solved


def test_carrying_on_from_the_tower_shows_gorgo_in_front_of_it(tmp_path):
    crash = chapter_exhibit("04-knock-back", "Through one tower, into the next", tmp_path)
    seen = []
    for _ in range(5):
        seen.append((*drawn(crash, "Gorgo").spaces, crash.scene.grid.text("D2"), crash.scene.grid.text("F2")))
        assert ("ends on" in crash.html("verdict")) == (len(seen) == 5)
        if crash.controls["next"].enabled:
            crash.press("next")
    assert seen == [
        ("B2", "B2", "B4"), ("C2", "B2", "B4"), ("D2", "R", "B4"), ("E2", "R", "B4"), ("E2", "R", "B2"),
    ]  # fmt: skip
    assert [(*chip.spaces, chip.figure, chip.words) for chip in crash.scene.overlay.callouts] == [
        ("D2", "✕", "D2 falls"),
        ("F2", "−2", "F2 holds"),
    ]

    crash.press("action.carry-on")
    assert drawn(crash, "Gorgo").spaces == ("E2",)
    assert crash.scene.grid.rows[1] == (".", ".", ".", "R", ".", "B2", ".", ".")
    assert (crash.scene.overlay.marks, crash.scene.overlay.trails) == ({}, ())
    assert "Gorgo is on E2, and is not being knocked back." in crash.text("verdict")
    assert {"action.carry-on", "next"}.isdisjoint(crash.controls)

    assert "Gorgo ends on H2" in crash.set("ask.spaces", 3).text("verdict")
    assert "Gorgo ends on E1" in crash.click("E1").text("verdict")


def test_a_slider_that_starts_at_1_makes_room_for_the_knock_back_of_0():
    shove = Driver(
        exhibit(on_board("knock-back", "......", direction="E", spaces=2), control("ask.spaces", span=(1, 6)))
    )
    assert shove.press("action.carry-on").widget("ask.spaces").value == 0
    assert "Gorgo ends on D1" in shove.set("ask.spaces", 1).text("verdict")


@pytest.mark.parametrize(("reading", "inches_each"), [("move", 2), ("range", 3)])
@pytest.mark.parametrize(
    "show", [sandbox, lambda start: exhibit(start, "ask.inches")], ids=["sandbox", "exhibit"]
)
def test_after_a_knock_back_in_inches_the_next_is_aimed_by_a_tap_or_by_inches(show, reading, inches_each):
    readings = {"tbs-knock-back-inches": reading}
    shove = Driver(
        show(on_board("knock-back", "........", direction="E", inches=2 * inches_each, readings=readings))
    )
    assert drawn(shove.press("action.carry-on"), "Gorgo").spaces == ("C1",)
    assert "Gorgo ends on G1" in shove.click("G1").text("verdict")
    assert shove.live.scenario.get("ask") == {"piece": "Gorgo", "direction": "E", "inches": 4 * inches_each}
    assert drawn(shove.press("action.carry-on"), "Gorgo").spaces == ("G1",)
    two_inches = "2" if shove.controls["ask.inches"].kind == "text" else 2
    assert "Gorgo ends on H1" in shove.set("ask.inches", two_inches).text("verdict")


def test_a_tap_only_turns_a_knock_back_whose_inches_were_typed():
    shove = Driver(sandbox(on_board("knock-back", "......", who={"at": "D1"}, direction="E", inches=4)))
    assert "Gorgo ends on B1" in shove.click("C1").text("verdict")


def test_the_tower_comes_down_one_hit_at_a_time(tmp_path):
    timber = chapter_exhibit("03-wreckage", "Timber!", tmp_path)
    assert timber.press("action.destroy").scene.grid.text("C2") == "B2"
    assert "has 2 sections, and nothing is hitting it" in timber.text("verdict")
    assert "action.destroy" not in timber.controls
    assert timber.click("C2").press("action.destroy").scene.grid.text("C2") == "B1"
    assert timber.set("ask.sections", 1).press("action.destroy").scene.grid.text("C2") == "R"
    assert timber.click("E1").press("action.destroy").scene.grid.text("E1") == "B1"


def test_a_piece_knocked_down_in_the_sandbox_lies_prone_until_it_moves():
    table = Driver(sandbox(on_board("move", "....", inches=4))).press("edit")
    assert drawn(table, "Gorgo").state == ""
    assert drawn(table.set("piece.0.knocked_down", True).press("edit"), "Gorgo").state == "prone"
    moved = drawn(table.click("C1").press("action.move"), "Gorgo")
    assert (moved.spaces, moved.state) == (("C1",), "")
    assert table.press("edit").widget("piece.0.knocked_down").value is False


def test_the_knock_down_question_draws_only_its_piece_prone():
    table = Driver(sandbox(on_board("knock-down", "..", others=[{"name": "Rex", "at": "B1"}])))
    assert (drawn(table, "Gorgo").state, drawn(table, "Rex").state) == ("prone", "")


def test_a_flight_over_open_ground_is_one_stop_and_an_object_has_its_die():
    start = on_board("knock-back", ". . . . O4 . W", direction="E", spaces=6, rolls=[5])
    shove = Driver(exhibit(start, stepping=True))
    assert [stop.caption for stop in solved(start).stops] == ["Hit", "Flies", "Object", "Flies", "Lands"]
    assert drawn(shove.press("next"), "Gorgo").spaces == ("D1",)
    assert (shove.text("dice"), shove.scene.grid.text("E1")) == ("", "O4")
    assert shove.press("next").text("dice") == "The object on E1: 5 beats 4"
    assert shove.scene.grid.text("E1") == "."


def test_rolls_from_the_table_are_entered_and_cleared():
    street = Driver(exhibit(on_board("move", ". O4 O4 .", inches=12, to="D1"))).press("more")
    rolls = solved(street.set("ask.rolls", "4, 5").live.scenario).rolls
    assert [(roll.total, roll.good) for roll in rolls] == [(4, False), (5, True)]
    assert street.scene.grid.rows[0] == (".", "O4", ".", ".")
    assert street.set("ask.rolls", "").live.ruling.needs
    assert street.set("ask.rolls", "9, 9").click("C1").live.scenario.get("ask.rolls") is None


@pytest.mark.parametrize(("north_or_south", "on_hexes"), [("N", "NE"), ("S", "SW")])
def test_hexes_turn_an_aim_that_they_do_not_have(north_or_south, on_hexes):
    rows, middle = ".../.../...", {"at": "B2"}
    shove = on_board("knock-back", rows, who=middle, direction=north_or_south, spaces=1)
    assert (
        Driver(exhibit(shove, "board.grid")).set("board.grid", "hex").live.scenario.get("ask.direction")
        == on_hexes
    )
    spin = on_board("direction", rows, who=middle, first=north_or_south, roll=8)
    answer = Driver(exhibit(spin, "board.grid")).set("board.grid", "hex").live.ruling.answer
    assert (answer["die"], answer["facings"][0], answer.get("direction")) == (6, on_hexes, None)


def test_a_tap_on_either_ruler_measures_up_to_it(tmp_path):
    rulers = chapter_exhibit("02-range", "The same inches, twice", tmp_path)
    assert rulers.click("E1").live.scenario.get("ask.inches") == 10
    assert rulers.click("L2").live.scenario.get("ask.inches") == 36
