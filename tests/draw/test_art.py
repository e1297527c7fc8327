"""A picture carries only the art that it uses, and all of the art prints."""

import io
import re

import pytest
from pypdf import PdfReader

from rules_kit.core.pictures import Callout, Mark, Overlay, Token, Trail
from rules_kit.draw.art import drawings
from rules_kit.draw.icons import die_icon
from rules_kit.draw.paper import Paper
from rules_kit.draw.shapes import circle
from rules_kit.games import GAMES, find_game
from tests.draw.reading import SVG, blank, parsed, scene, words
from tests.scenes import ODD_NAMES

GORGO = Token("Gorgo", "monster", ("A1",), art="lizard")


def printed(board):
    paper = Paper("A4", "A board")
    paper.add_page()
    paper.board(board, paper.board_scale(board, paper.epw, paper.eph / 2))
    return PdfReader(io.BytesIO(paper.finished())).pages[0]


def test_a_picture_holds_each_drawing_that_it_uses_once_and_no_other():
    picture = scene("tbs-board", [". F F F", ". W . F"], GORGO).picture()
    held = {name: picture.count(paths) for name, paths in drawings().items() if paths in picture}
    assert held == {"lizard": 1, "forest": 1, "water": 1}
    defined = {f"#{one.get('id')}" for one in parsed(picture).iter() if one.get("id")}
    assert [use.get("href") in defined for use in parsed(picture).iter(f"{SVG}use")] == [True] * 4


@pytest.mark.parametrize("radius", [16.17, 19.11, 4.04, 10])
def test_a_circle_is_two_exact_halves(radius):
    arc = circle(0, 0, radius, "none").rest.split("a")[1].split()
    assert float(arc[5]) == 2 * float(arc[0])


def test_a_stored_picture_is_light():
    assert len(scene("tbs-board", [". F F . W . B ."] * 6, GORGO).picture()) < 12_000


@pytest.mark.parametrize("game", GAMES)
def test_every_terrain_prints_in_grey_with_its_marks_and_names(game):
    letters = " ".join(kind.letter for kind in find_game(game).terrain for _ in range(2))
    overlay = Overlay(
        marks={"B2": Mark("stop", "bad")},
        trails=(Trail(("A1", "C2"), flight=True),),
        callouts=(Callout(("A1",), "−1", "tower"),),
        legend={"bad": "out of bounds"},
    )
    page = printed(scene(game, [letters] * 4, GORGO, overlay=overlay))
    assert all(word in page.extract_text() for word in ("Gorgo", "stop", "tower", "out of bounds"))
    colours = [
        set(values) for values, operator in page.get_contents().operations if operator in (b"rg", b"RG")
    ]
    assert all(len(colour) == 1 for colour in colours)


def test_every_path_of_every_drawing_prints_each_time_that_it_is_used():
    def marks(arts):
        spaces = scene("tbs-board", blank(14, 10)).grid.spaces
        tokens = [Token(space, "rubble", (space,), art=art) for space, art in zip(spaces, arts, strict=False)]
        operations = printed(scene("tbs-board", blank(14, 10), *tokens)).get_contents().operations
        return sum(operator in (b"f", b"B", b"S", b"f*", b"B*") for _, operator in operations)

    def shapes(arts):
        return sum(len(re.findall("<(?:path|circle|ellipse|rect)", drawings()[art])) for art in arts)

    every, hearts = [*drawings()] * 2, ["heart"] * len(drawings()) * 2
    assert marks(every) - marks(hearts) == shapes(every) - shapes(hearts)


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_prints_as_typed(name):
    board = scene("tbs-board", blank(8, 3), Token(name, "monster", ("D2",)))
    assert name in printed(board).extract_text()


@pytest.mark.parametrize("face", range(1, 7))
def test_a_d6_shows_its_face_in_pips_and_another_die_as_a_number(face):
    *_, pips = parsed(die_icon("d6", face)).iter(f"{SVG}path")
    assert pips.get("d").count("M") == face
    assert words(parsed(die_icon("d8", face))) == [str(face)]


def test_each_plain_die_has_its_own_outline_rolled_or_not():
    def outline(die, face):
        return next(parsed(die_icon(die, face)).iter(f"{SVG}path")).get("d")

    dice = "d6", "d8", "d10"
    assert len({outline(die, None) for die in dice}) == 3
    assert [outline(die, None) for die in dice] == [outline(die, 5) for die in dice]
    assert [words(parsed(die_icon(die, None))) for die in dice] == [["?"]] * 3


@pytest.mark.parametrize("die", ["Action Die", "Boost Die", "Power Die"])
def test_a_blank_a_strike_and_a_double_strike_all_differ(die):
    assert len({die_icon(die, face) for face in (0, 1, 2)}) == 3


@pytest.mark.parametrize(("columns", "is_drawn"), [(48, True), (100, False)])
def test_a_figure_is_printed_unless_it_would_be_a_blot_and_its_name_always(columns, is_drawn):
    figures = (Token("Gorgo", "monster", ("C2",), art=art) for art in ("lizard", "ape"))
    lizard, ape = (printed(scene("tbs-board", blank(columns, 3), figure)) for figure in figures)
    assert (lizard.get_contents().get_data() != ape.get_contents().get_data()) == is_drawn
    assert "Gorgo" in lizard.extract_text()
