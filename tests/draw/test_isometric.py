"""The brickfield, seen from a corner."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_kit.core.pictures import Mark, Overlay, RefusedStep, Token, Trail
from rules_kit.draw.solids import View, project
from tests.draw.reading import blank, of_class, parsed, scene, words

COMET = Token("Comet", "brickman", ("A1", "A2"), "Red", height=12)
PIPS = st.sampled_from([f"{column}{row}" for column in "ABC" for row in (1, 2, 3)])
HEIGHTS = st.sampled_from([".", ".", ".2", "B1", "B100", "F", "F3", "W", "T1"])


def view(rows, *tokens, **overlay):
    return parsed(scene("tbs-brickfield", rows, *tokens, overlay=Overlay(**overlay)).isometric())


def rise(ground):
    """How far up the picture a stop on the middle pip lies, when that pip is of this ground."""
    picture = view([". . .", f". {ground} .", ". . ."], trails=(Trail(("A2", "B2"), costs=(9,)),))
    return next(-float(one.get("y")) for one in picture.iter() if one.text == "9")


def test_only_a_game_with_heights_has_the_view():
    assert scene("tbs-board", [". B3"]).isometric() is None


def test_heights_are_to_scale_and_a_brick_is_three_plates():
    plate = rise(".2") - rise(".1")
    assert plate > 0
    assert rise(".7") - rise(".1") == pytest.approx(6 * plate)
    assert rise("B2") == rise(".6")


def test_a_figure_stands_as_tall_as_its_plates():
    def top(height):
        picture = view(blank(3, 3), Token("Comet", "brickman", ("A1", "A2"), height=height))
        (figure,) = (one for one in picture.iter() if one.get("data-figure"))
        return max(-float(re.match(r"M\S+ (-?[\d.]+)", face.get("d"))[1]) for face in figure)

    assert top(20) - top(8) == pytest.approx(rise(".13") - rise(".1"), abs=4)


@pytest.mark.parametrize("east", [True, False])
@pytest.mark.parametrize("south", [True, False])
def test_the_board_is_turned_and_never_mirrored(east, south):
    (x1, y1), (x2, y2) = (project(*View(east, south).turn(step)) for step in ((1, 0), (0, 1)))
    assert x1 * y2 - y1 * x2 > 0  # From east to south is a turn to the right, as on the plan.


def test_a_climb_is_numbered_as_far_as_the_step_that_is_too_tall():
    picture = view(
        [". . .2 B3", ". . .2 B3"],
        COMET,
        trails=(Trail(("A1", "B1", "C1", "D1"), "bad", costs=(1, 2, 3)),),
        refused_step=RefusedStep("C1", "D1", "7 plates, 1 too many"),
    )
    assert words(of_class(picture, "rk-trail")[0]) == ["1", "2"]
    assert {"Comet", "×", "7 plates, 1 too many"} <= set(words(picture))
    assert words(of_class(picture, "rk-edge")[0]) == ["A", "B", "C", "D", "1", "2"]


def test_a_blocked_shot_is_not_drawn_inside_the_wall():
    def dashes(middle):
        picture = view([f". {middle} {middle} {middle} ."], trails=(Trail(("A1", "E1"), "bad"),))
        return len(of_class(picture, "rk-pen"))

    assert 2 < dashes("B4") < dashes(".") / 2


def test_no_number_lies_over_a_figure():
    picture = view(blank(3, 2), COMET, trails=(Trail(("C1", "B1", "A1"), costs=(71, 72)),))
    assert words(of_class(picture, "rk-trail")[0]) == ["71"]


def test_a_large_field_is_shown_only_round_its_figures():
    assert words(of_class(view(blank(40, 40), COMET), "rk-edge")[0]) == [
        "A",
        "B",
        "C",
        "D",
        "1",
        "2",
        "3",
        "4",
    ]


@given(st.lists(HEIGHTS, min_size=9, max_size=9), st.lists(PIPS, min_size=1, max_size=4), st.booleans())
def test_any_field_can_be_drawn_with_its_figure_inside_the_picture(heights, way, prone):
    rows = [" ".join(heights[start : start + 3]) for start in (0, 3, 6)]
    token = Token("Comet", "brickman", (way[0],), state="prone" if prone else "", height=12)
    picture = view(rows, token, trails=(Trail(tuple(way)),), marks=dict.fromkeys(way, Mark()))
    left, top, across, down = map(float, picture.get("viewBox").split())
    (figure,) = (one for one in picture.iter() if one.get("data-figure"))
    for face in figure:
        x, y = map(float, re.match(r"M(\S+) (-?[\d.]+)", face.get("d")).groups())
        assert left < x < left + across and top < y < top + down


def test_a_clear_shot_between_two_figures_is_drawn_above_their_waists():
    def height_of_line(*tokens):
        (trail,) = of_class(view(blank(7, 2), *tokens, trails=(Trail(("A1", "G1")),)), "rk-trail")
        return -float(
            re.match(r"M\S+ (-?[\d.]+)", next(one for one in trail.iter() if one.get("d")).get("d"))[1]
        )

    bolt = Token("Bolt", "brickman", ("G1", "G2"), "Blue", height=12)
    assert height_of_line(COMET, bolt) - height_of_line(COMET) > rise(".7") - rise(".1")
