"""Terrain, regions and their numbers."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_kit import exhibit
from rules_kit.core.drill import Problem
from rules_kit.core.pictures import Mark, Overlay, RefusedStep, Token, Trail
from rules_kit.draw.layout import layout_of
from rules_kit.draw.terrain import ART
from rules_kit.draw.tones import STYLES
from rules_kit.games import GAMES, find_game
from rules_kit.teach.problems import Attempt
from tests.draw.reading import SVG, blank, of_class, parsed, scene, square_at, squares_inside, words
from tests.driving import Driver
from tests.scenes import WALK, WALK_REACH

SQUARES = [f"{column}{row}" for column in "ABCDE" for row in range(1, 6)]


def outlined(picture, tone):
    """The squares inside the line round a region."""
    pens = (pen for group in of_class(picture, f"rk-{tone}") for pen in of_class(group, "rk-pen"))
    return squares_inside(next(pen.get("d") for pen in pens if pen.get("d", "").endswith("z")))


def test_terrain_and_costs_are_drawn_on_their_own_squares():
    lower, upper = map(parsed, Driver(exhibit(WALK)).scene.layers(numbers=True))
    grounds = [of_class(lower, f"rk-{art}")[0].get("d") for art in ("forest", "building", "water")]
    assert [squares_inside(data) for data in grounds] == [{"C1"}, {"B2"}, {"C2"}]
    (numbers,) = of_class(upper, "rk-numbers")
    costs = {square_at(one.get("x"), one.get("y")): int(one.text) for one in numbers.iter() if one.text}
    assert {"A1": 0} | costs == WALK_REACH


def test_a_board_keeps_its_coordinates():
    lower = parsed(scene("tbs-board", [". F .", ". . B3"]).layers()[0])
    assert words(of_class(lower, "rk-edge")[0]) == ["A", "B", "C", "1", "2"]


@given(st.sets(st.sampled_from(SQUARES), min_size=1))
def test_a_regions_outline_takes_in_its_spaces_and_no_others(spaces):
    overlay = Overlay(marks=dict.fromkeys(sorted(spaces), Mark()))
    assert outlined(parsed(scene("tbs-board", blank(5, 5), overlay=overlay).picture()), "good") == spaces


def test_the_reach_of_a_wide_base_takes_in_all_that_it_would_cover_and_where_it_stands():
    titan = Token("Titan", "monster", ("A1", "B1", "A2", "B2"))
    overlay = Overlay(marks={"C1": Mark("2", base=2)}, mover="Titan")
    picture = parsed(scene("monsterpocalypse", blank(5, 3), titan, overlay=overlay).picture())
    assert outlined(picture, "good") == {f"{column}{row}" for column in "ABCD" for row in (1, 2)}


@pytest.mark.parametrize(("numbers", "shown"), [(False, []), (True, ["7"])])
def test_a_cost_shows_on_demand_and_a_word_always(numbers, shown):
    overlay = Overlay(marks={"A1": Mark("7"), "C1": Mark("stop", "warn")})
    picture = parsed(scene("tbs-board", blank(3, 1), overlay=overlay, numbers=numbers).picture())
    assert [word for word in words(picture) if word in ("7", "stop")] == [*shown, "stop"]


@given(
    st.lists(st.sampled_from(SQUARES), min_size=1, max_size=5),
    st.sampled_from(["square", "hex"]),
    st.fixed_dictionaries({"flight": st.booleans(), "outline": st.booleans(), "base": st.integers(1, 2)}),
)
def test_any_trail_can_be_drawn_even_one_that_goes_nowhere(spaces, kind, how):
    gorgo = Token("Gorgo", "monster", (spaces[-1],))
    board = scene(
        "tbs-board", blank(5, 5), gorgo, kind=kind, overlay=Overlay(trails=(Trail(tuple(spaces), **how),))
    )
    assert bool(of_class(parsed(board.picture()), "rk-trail")) == (how["outline"] or len(set(spaces)) > 1)


def test_a_question_outlines_each_space_that_it_names_alone_and_fills_none():
    solved = Driver(exhibit(WALK)).session.state.solved
    problem = Problem(solved.scenario, "Is it A2, B2, B1 or C1?", "choice", ("A2",), {"B2": "No."}, "")
    board = Attempt(problem, solved, ()).scene(revealed=False)
    picture = parsed(board.picture())
    outlines = [of_class(trail, "rk-pen")[0].get("d") for trail in of_class(picture, "rk-trail")]
    assert [squares_inside(data) for data in outlines] == [{"A2"}, {"B2"}, {"B1"}, {"C1"}]
    assert not of_class(picture, "rk-landing")


def test_each_landing_place_has_its_own_tone_though_the_bases_would_overlap():
    marks = {"A1": Mark("1", base=2, always=True), "B1": Mark("5", "bad", base=2, always=True)}
    picture = parsed(scene("monsterpocalypse", blank(4, 3), overlay=Overlay(marks)).picture())
    assert (outlined(picture, "good"), outlined(picture, "bad")) == ({"A1"}, {"B1"})


def test_the_legend_takes_the_boards_dark_colours_and_no_others():
    overlay = Overlay(marks={"A1": Mark()}, legend={"good": "may end here"})
    keys = {label: picture for picture, label in scene("gammarauders", [". S"], overlay=overlay).legend()}
    swamp, reach = (parsed(keys[label]).find(f".//{SVG}style").text for label in ("swamp", "may end here"))
    assert swamp == "@media (prefers-color-scheme: dark){.rk-swamp{fill: #55683a}}"
    assert ".rk-good{--rk-pen: #52d1b2}" in reach
    assert ".rk-backing{fill: #1b2230}" in reach


@pytest.mark.parametrize("columns", ["B", "ABC"])
def test_a_bands_label_keeps_off_an_arrow(columns):
    marks = {f"{column}{row}": Mark("-2", "band1") for column in columns for row in (1, 2, 3)}
    overlay = Overlay(marks, (Trail(("A2", "E2")),))
    picture = parsed(scene("tbs-board", blank(5, 3), overlay=overlay).picture())
    rows = {square_at(one.get("x"), one.get("y"))[1] for one in picture.iter() if one.text == "-2"}
    assert rows and "2" not in rows


def test_a_maps_number_lies_over_an_outline_and_its_key_claims_no_number():
    board = scene("tbs-board", [". B7"], overlay=Overlay({"B1": Mark()}))
    assert board.picture().index(">7<") > board.picture().rindex("rk-good")
    assert [words(parsed(picture)) for picture, _ in board.legend()] == [["#"]]


def test_on_the_plan_a_way_is_good_as_far_as_its_refused_step():
    overlay = Overlay(
        trails=(Trail(("A1", "B1", "C1", "D1"), "bad", costs=(71, 72, 73)),),
        refused_step=RefusedStep("B1", "C1", "too tall"),
    )
    picture = parsed(scene("tbs-brickfield", [". . B3 ."], overlay=overlay).picture())
    stops = {
        tone: [
            (one.text, square_at(one.get("x"), one.get("y")))
            for group in of_class(picture, f"rk-{tone}")
            for one in group.iter(f"{SVG}text")
        ]
        for tone in ("good", "bad")
    }
    assert stops == {"good": [("71", "B1")], "bad": [("×", "C1")]}


def test_a_stacks_height_is_written_where_no_figure_stands():
    comet = Token("Comet", "brickman", ("A1", "B1"))
    picture = parsed(scene("tbs-brickfield", [".8 .8 .8 ."], comet).picture())
    assert [square_at(one.get("x"), one.get("y")) for one in picture.iter() if one.text == "8"] == ["C1"]


@pytest.mark.parametrize("game", GAMES)
def test_no_two_terrains_differ_by_colour_alone(game):
    arts = [ART[kind.art] for kind in find_game(game).terrain]
    for one, other in combinations(arts, 2):
        assert (one.sign and one.sign.rest) != (other.sign and other.sign.rest)
        assert not one.drawing or one.drawing != other.drawing


def test_no_two_tones_differ_by_colour_alone():
    assert len({(style.dashes, style.width) for style in STYLES.values()}) == len(STYLES)


@given(st.sampled_from(["square", "hex"]), st.tuples(*[st.floats(-80, 260)] * 2, *[st.floats(0, 120)] * 2))
def test_every_space_that_reaches_into_a_box_is_found_near_it(kind, where):
    left, top, right, bottom = where[0], where[1], where[0] + where[2], where[1] + where[3]
    layout = layout_of(scene("tbs-board", blank(5, 5), kind=kind).grid)
    reaching = {
        space
        for space, (x, y) in layout.centres.items()
        if left - 20 < x < right + 20 and top - 20 < y < bottom + 20
    }
    assert reaching <= set(layout.near(left, top, right, bottom))


def test_the_board_is_sent_its_costs_only_while_the_reader_wants_them():
    walk = Driver(exhibit(WALK))
    stage = walk.panel.stage

    def shown():
        return bool(of_class(parsed(stage.upper), "rk-numbers")), stage.about["numbers"]

    assert (shown(), stage.about["hasNumbers"]) == ((False, False), True)
    walk.board("numbers", True).click("A2")
    assert shown() == (True, True)
    walk.board("numbers", False)
    assert shown() == (False, False)
