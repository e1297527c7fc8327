"""How an option's figures are worded, and how danger is shaded."""

from fractions import Fraction

import pytest

from rules_kit.core.dice import Die
from rules_kit.core.moves import Move
from rules_kit.core.options import Column, Option
from rules_kit.draw.options import differences, figure_text, line_html, options_sheet
from rules_kit.draw.shading import Shading, shades_of, shading_entries
from tests.scenes import ODD_NAMES

HIT, DAMAGE = Column("hit", "Hit", "chance"), Column("damage", "Avg. damage", "average")


def option(detail="Foe", dice=(), cost="", **figures):
    return Option(Move("attack", {}, "Throw"), "Foe", detail, figures, (), dice, cost)


@pytest.mark.parametrize(
    ("kind", "value", "text"),
    [
        ("chance", Fraction(5, 8), "62.5%"),
        ("chance", Fraction(1, 10**6), "<0.1%"),
        ("chance", 1 - Fraction(1, 10**6), ">99.9%"),
        ("average", Fraction(13, 3), "4.33"),
        ("average", Fraction(1, 1000), "<0.01"),
        ("average", Fraction(0), "–"),
        ("gain", Fraction(7, 4), "+1.8"),
        ("modifier", -2, "−2"),
        ("modifier", 0, "0"),
        ("words", True, "Yes"),
    ],
)
def test_a_figure_is_rounded_but_never_to_nothing_or_to_certainty(kind, value, text):
    assert figure_text(Column("figure", "", kind), option(figure=value)) == text


def test_two_chances_differ_by_points_and_equal_figures_go_unsaid():
    base = option(hit=Fraction(1, 2), damage=Fraction(1))
    assert (
        differences((HIT, DAMAGE), option(hit=Fraction(5, 8), damage=Fraction(1)), base) == "Hit +12.5 points"
    )
    assert differences((HIT, DAMAGE), option(hit=Fraction(1, 2), damage=Fraction(3, 4)), base) == (
        "Avg. damage −0.25"
    )
    assert differences((HIT, DAMAGE), base, base) == "No difference"


def test_the_table_for_paper_names_each_die_and_drops_a_column_of_no_spends():
    dice = ((3, Die("Action Die", (0, 1))), (0, Die("Power Die", (0, 1))))
    paid = options_sheet("Attacks", (HIT,), [option(dice=dice, cost="2 Pods", hit=Fraction(1, 2))])
    assert paid.rows == (("Throw Foe", "3 Action, 2 Pods", "50.0%"),)
    assert options_sheet("Attacks", (HIT,), [option(hit=Fraction(1, 2))]).header == ("Attack", "Hit")


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_in_a_row_stays_text(name):
    html = line_html((Column("cover", "Cover", "words"),), option(detail=name, cost=name, cover=name))
    assert "</script>" not in html and "<b>A" not in html and "$$" not in html


def test_a_space_takes_the_mildest_grade_of_the_wide_bases_that_cover_it():
    places = [(("A1", "B1"), None), (("B1", "C1"), 0), (("C1", "D1"), 2)]
    assert shades_of(places) == {"C1": 0, "D1": 2}


def test_a_threatened_place_between_two_safe_ones_is_still_shaded():
    places = [(("A1", "B1"), None), (("B1", "C1"), 1), (("C1", "D1"), None)]
    assert shades_of(places) == {"B1": 1}


def test_each_grade_has_a_key_of_its_own_pattern_in_one_colour():
    entries = list(shading_entries(Shading({"A1": 0, "B1": 1, "C1": 2}, ("Low", "Middling", "High"))))
    assert [label for _, label in entries] == ["Low", "Middling", "High"]
    patterns = {("dasharray" in key, key.count("M")) for key, _ in entries}
    assert len(patterns) == 3
