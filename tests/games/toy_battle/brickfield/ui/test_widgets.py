"""Carrying out the brickfield's deeds through the real widgets."""

from tests.games.toy_battle.scenes import chapter_exhibit, drawn, on_bricks
from tests.playing import places


def test_carrying_on_from_a_knock_back_does_not_repeat_it(tmp_path):
    shove = chapter_exhibit("08-brickfield-combat", "Across the tiles", tmp_path)
    assert drawn(shove.press("action.carry-on"), "Bolt").spaces == ("H2", "H3")
    assert "Bolt is on H2 and H3, and is not being knocked back." in shove.text("verdict")
    assert "action.carry-on" not in shove.controls
    assert "ends on I2 and I3" in shove.set("ask.pips", 1).text("verdict")
    assert drawn(shove.press("action.carry-on"), "Bolt").spaces == ("I2", "I3")
    assert "ends on D2 and D3" in shove.click("D2").text("verdict")


def test_a_knock_back_into_a_wall_is_hit_flight_and_landing(tmp_path):
    shove = chapter_exhibit("08-brickfield-combat", "Across the tiles", tmp_path).set("ask.pips", 8)
    assert drawn(shove.press("trace"), "Bolt").spaces == ("B2", "B3")
    assert drawn(shove.press("next"), "Bolt").spaces == ("I2", "I3")
    assert shove.scene.overlay.callouts == ()
    assert [chip.spaces for chip in shove.press("next").scene.overlay.callouts] == [("J2", "J3")]
    assert not shove.controls["next"].enabled


def test_the_way_over_a_wall_is_numbered_only_as_far_as_the_wall(tmp_path):
    overlay = chapter_exhibit("07-climbing", "Before the hit", tmp_path).scene.overlay
    assert [(trail.spaces, trail.costs) for trail in overlay.trails] == [
        (("A2", "B2"), (1,)),
        (("B2", "C2", "D2", "E2"), ()),
    ]
    assert (overlay.refused_step.start, overlay.refused_step.end) == ("B2", "C2")


def test_of_equal_ways_the_preview_takes_the_straight_and_the_dry_one():
    assert places(on_bricks("move", ". . . / . . .", inches=2))["C1"].path == ("A1", "B1", "C1")
    assert places(on_bricks("move", ". W . / . F .", inches=3))["C1"].path == ("A1", "B2", "C1")
