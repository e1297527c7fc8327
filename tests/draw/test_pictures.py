import re
from itertools import combinations
from typing import get_args
from xml.etree import ElementTree

import pytest

from rules_kit import exhibit
from rules_kit.core.pictures import Chart, Figure, Series, Token
from rules_kit.draw import tokens
from rules_kit.draw.board import _TONES
from rules_kit.draw.charts import chart_svg, figure_of
from rules_kit.draw.terrain import ART
from rules_kit.games import GAMES, find_game
from rules_kit.teach.view import Plot
from tests.driving import Driver
from tests.scenes import ODD_NAMES, ODDS, WALK, WALK_REACH, named

SVG = "{http://www.w3.org/2000/svg}"


def squares(picture, name):
    """The spaces under the paths of a class. A square is 40 wide, and A1 is centred on the origin."""
    data = "".join(path.get("d") for path in picture.iter(f"{SVG}path") if path.get("class") == name)
    return {
        f"{'ABCDE'[(int(x) + 20) // 40]}{(int(y) + 20) // 40 + 1}"
        for x, y in re.findall(r"M(-?\d+) (-?\d+)", data)
    }


def test_terrain_and_costs_are_drawn_on_their_own_squares():
    picture = ElementTree.fromstring(Driver(exhibit(WALK)).scene.picture())
    assert [squares(picture, f"rk-{art}") for art in ("forest", "building", "water")] == [
        {"C1"},
        {"B2"},
        {"C2"},
    ]
    assert squares(picture, "rk-warn") == {"C2"}
    costs = {
        f"{'ABCDE'[round(float(text.get('x')) / 40)]}{round(float(text.get('y')) / 40) + 1}": int(text.text)
        for text in picture.iter(f"{SVG}text")
        if text.text.isdigit() and not text.get("class")
    }
    assert {"A1": 0} | costs == WALK_REACH


def test_bars_are_as_tall_as_their_chances():
    blocks = Driver(exhibit(ODDS, show="odds")).session.blocks
    picture = ElementTree.fromstring(
        chart_svg(next(block.chart for block in blocks if isinstance(block, Plot)))
    )
    bars = []
    for group in picture.iter(f"{SVG}g"):
        for bar in group.iter(f"{SVG}path") if group.get("id", "").startswith("series") else ():
            left, bottom, _, top = map(float, re.findall(r"-?[\d.]+", bar.get("d"))[:4])
            bars.append((left, bottom - top))
    heights = [height for _, height in sorted(bars)]
    # Two Action Dice, each 3 blanks, 2 strikes and a double: 0 to 4 strikes in 36ths.
    assert [36 * height / sum(heights) for height in heights] == pytest.approx([9, 12, 10, 4, 1], abs=0.01)


@pytest.mark.parametrize("count", [10, 28, 37])
def test_the_last_label_of_a_long_chart_stays_inside_it(count):
    figure = figure_of(Chart("Way", "Stance", "Level", ("AB15",) * count, (Series("Ground", (1,) * count),)))
    assert max(text.get_window_extent().x1 for text in figure.texts) <= figure.bbox.x1


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_is_drawn_as_typed(name):
    chart = Chart(name, name, name, (name,), (Series(name, (1,)), Series("other", (2,), "line")))
    assert [text.text for text in ElementTree.fromstring(chart_svg(chart)).iter(f"{SVG}text")].count(
        name
    ) == 5
    board = ElementTree.fromstring(Driver(exhibit(named(name))).scene.picture())
    assert [group.get("data-piece") for group in board.iter(f"{SVG}g") if group.get("data-piece")] == [name]


@pytest.mark.parametrize("game", GAMES)
def test_no_two_terrains_differ_by_colour_alone(game):
    for one, other in combinations(find_game(game).terrain, 2):
        assert [shape.rest for shape in ART[one.art].shapes] != [
            shape.rest for shape in ART[other.art].shapes
        ]


def test_no_two_tones_sides_or_figures_differ_by_colour_alone():
    assert len({shape.rest for *_, shape in _TONES.values()}) == len(_TONES)
    bases = tokens.bases([Token("x", "monster", (), side) for side in ("Ants", "blue", "Bees", "Red")])
    assert len({base.rest for base in bases.values()}) == 4
    drawn = {tokens.figure(Token("x", figure, ()), bases["blue"]) for figure in get_args(Figure)}
    assert len(drawn) == len(get_args(Figure))
