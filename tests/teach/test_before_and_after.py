"""The view that sets an old rule beside the new one."""

from html import unescape

import pytest

from rules_kit import Scenario, ScenarioError, before_and_after, solve
from rules_kit.notebook import CONTEXT
from rules_kit.store.folder import ReaderFolder
from rules_kit.teach.view import Context
from tests.driving import Driver

OWN_CITY = {"readings.gamma-own-city": "clear"}


def homeward(name="Elvin"):
    return Scenario(
        game="gammarauders",
        question="move",
        board={"grid": "hex", "map": ". C ."},
        piece=[
            {"name": name, "kind": "bioborg", "side": "Red", "at": "A1"},
            {"name": "Fort", "kind": "fortress", "side": "Red", "at": "B1"},
        ],
        ask={"piece": name, "to": "C1"},
    )


def sides(live):
    return Driver(live).html("pair").split("<section>")[1:]


def test_each_side_has_its_heading_board_verdict_and_every_step():
    old, new = sides(before_and_after(homeward(), OWN_CITY, ("Then", "Now")))
    assert ("Then" in old, "Elvin reaches C1" in old) == (True, True)
    assert ("Now" in new, "Elvin cannot reach C1" in new) == (True, True)
    for html, scenario in ((old, homeward().change(OWN_CITY)), (new, homeward())):
        assert html.count('role="img" aria-label') == 1
        assert all(step.text in unescape(html) for step in solve(scenario).steps)


def test_a_stored_notebook_has_the_boards_as_images():
    html = before_and_after(homeward(), OWN_CITY)._repr_mimebundle_()["text/html"]
    assert (html.count('<img class="rk-still"'), html.count("<svg")) == (2, 0)


def test_a_house_rule_does_not_hide_the_difference(tmp_path):
    folder = ReaderFolder(tmp_path)
    folder.change_house_rules({"gamma-own-city": "clear"})
    token = CONTEXT.set(Context(folder))
    try:
        assert "cannot reach" in sides(before_and_after(homeward(), OWN_CITY))[1]
    finally:
        CONTEXT.reset(token)


def test_names_and_headings_stay_text():
    assert "<u>" not in "".join(sides(before_and_after(homeward("<u>Elvin"), OWN_CITY, ("<u>", "<u>"))))


def test_a_change_that_does_not_fit_is_named():
    with pytest.raises(ScenarioError, match="errata"):
        before_and_after(homeward(), {"ask.errata": False})
