"""Charts, on both themes' pages and on paper."""

import re

import pytest

from rules_kit import exhibit
from rules_kit.core.pictures import Chart, Series
from rules_kit.draw.charts import chart_svg
from rules_kit.draw.quick_chart import quick_chart_html
from rules_kit.teach.view import Plot
from rules_kit.web import FOLDER
from tests.draw.reading import SVG, of_class, parsed, words
from tests.driving import Driver
from tests.scenes import ODD_NAMES, ODDS

CARDS = re.search(r"--rk-card: light-dark\((.*), (.*)\)", (FOLDER / "theme.css").read_text("utf-8")).groups()
STYLES = ["bar", "line"] * 3 + ["limit"]
SERIES = tuple(Series(f"Way {number}", (1, 2), style) for number, style in enumerate(STYLES))
EVERY_STYLE = Chart("Odds", "Dice", "Chance", ("1", "2"), SERIES)


def contrast(one, other):
    """As WCAG defines it."""

    def light(colour):
        parts = (part / 255 for part in bytes.fromhex(colour[1:]))
        linear = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dimmer, brighter = sorted((light(one), light(other)))
    return (brighter + 0.05) / (dimmer + 0.05)


def test_bars_are_as_tall_as_their_chances():
    blocks = Driver(exhibit(ODDS, show="odds")).session.blocks
    picture = parsed(chart_svg(next(block.chart for block in blocks if isinstance(block, Plot))))
    bars = []
    for group in picture.iter(f"{SVG}g"):
        for bar in group.iter(f"{SVG}path") if group.get("id", "").startswith("series") else ():
            left, bottom, _, top = map(float, re.findall(r"-?[\d.]+", bar.get("d"))[:4])
            bars.append((left, bottom - top))
    heights = [height for _, height in sorted(bars)]
    # Two Action Dice, each 3 blanks, 2 strikes and a double: 0 to 4 strikes in 36ths.
    assert [36 * height / sum(heights) for height in heights] == pytest.approx([9, 12, 10, 4, 1], abs=0.01)


def test_a_live_chart_takes_the_pages_ink_and_a_stored_one_brings_its_own_paper():
    live, stored = chart_svg(EVERY_STYLE, themed=True), chart_svg(EVERY_STYLE)
    assert all("fill: currentColor" in text.get("style") for text in parsed(live).iter(f"{SVG}text"))
    assert '"fill: #ffffff"' not in live
    assert "fill: #ffffff" in stored and "currentColor" not in stored


@pytest.mark.parametrize("card", CARDS, ids=["light", "dark"])
def test_every_series_stands_out_from_the_card(card):
    # The grid is faint by design, and white is the hatching inside a bar.
    colours = set(re.findall(r"#[0-9a-f]{6}\b", chart_svg(EVERY_STYLE, themed=True))) - {"#8d95a5", "#ffffff"}
    assert len(colours) == 6
    assert [colour for colour in colours if contrast(colour, card) < 3] == []


@pytest.mark.parametrize("count", [10, 28, 37])
def test_the_labels_of_a_long_chart_stay_inside_it_and_apart(count):
    picture = parsed(
        chart_svg(Chart("Way", "Stance", "Level", ("AB15",) * count, (Series("Ground", (1,) * count),)))
    )
    places = [float(text.get("x")) for text in picture.iter(f"{SVG}text") if text.text == "AB15"]
    width = 26  # That of "AB15" in 10-point type.
    assert places[-1] + width / 2 <= float(picture.get("viewBox").split()[2])
    assert places[1] - places[0] >= width


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_is_charted_as_typed(name):
    chart = Chart(name, name, name, (name,), (Series(name, (1,)), Series("other", (2,), "line")))
    assert words(parsed(chart_svg(chart))).count(name) == 5
    assert "".join(quick(chart).itertext()).count(name) == 5


def quick(chart):
    return parsed(f"<div>{quick_chart_html(chart)}</div>")


def test_the_sites_bars_reach_the_grid_lines_of_their_values():
    series = Series("Chance", (0.1, None, 0.4)), Series("Other", (None, 0.3, None))
    picture = quick(Chart("Odds", "Dice", "Chance", ("1", "2", "3"), series, percent=True))
    baseline_drop = 0.36 * 14
    labels = {round(float(one.get("y")) - baseline_drop): one.text for one in picture.iter(f"{SVG}text")}
    bars = "".join(bar.get("d") for group in of_class(picture, "rk-series") for bar in group)
    corners = sorted((float(x), float(y)) for x, y in re.findall(r"M([\d.]+) ([\d.]+)", bars))
    assert [labels[round(top)] for _, top in corners] == ["10%", "30%", "40%"]


@pytest.mark.parametrize(
    ("values", "levels"),
    [((0, 0), ["0", "1"]), ((-1, 2), ["-1", "0", "1", "2"]), ((3, 19), ["0", "5", "10", "15", "20"])],
)
def test_the_sites_chart_has_round_levels_that_take_in_every_value(values, levels):
    picture = quick(Chart("Height", "Step", "Plates", ("A", "B"), (Series("Ground", values, "line"),)))
    assert [one.text for one in picture.iter(f"{SVG}text") if one.get("text-anchor") == "end"] == levels
