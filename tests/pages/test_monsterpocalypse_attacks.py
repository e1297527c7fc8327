"""Monsterpocalypse's attacks on a phone: the rail, taps at each step, and drafts that stay legal."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import click_space, field, open_chapter, press, reader, upload, wait_for_kernel
from tests.games.monsterpocalypse.attack.scenes import building, foe, scenario, titan, unit
from tests.selection import STARTS_KERNELS

pytestmark = [pytest.mark.full, STARTS_KERNELS]


@pytest.fixture
def opened(browser, book):
    """Gives the exhibit of a chapter that has some words in it."""
    with reader(browser, width=390, touch=True) as page:

        def open_exhibit(chapter, words=None):
            open_chapter(page, book.url(f"monsterpocalypse/{chapter}.ipynb"))
            return page.locator(".rk", has_text=words).first

        yield open_exhibit
        assert page.faults == []


def says(exhibit, words):
    expect(exhibit.locator(".rk-verdict")).to_contain_text(words)


def test_at_steps_eleven_and_twelve_of_a_throw_a_tap_makes_the_move(opened):
    throw = opened("05-attack-timing", "A throw onto two towers")
    says(throw, "10 strikes against DEF 8")
    board, verdict = (throw.locator(part).first.bounding_box() for part in (".rk-scroller", ".rk-verdict"))
    onward = throw.get_by_role("button", name="Next ›").bounding_box()
    assert max(one["y"] + one["height"] for one in (verdict, onward)) - board["y"] <= 844

    press(throw, re.compile(r"^Step 11 of 12"), touch=True)
    says(throw, "Hit & Run may move Titan")
    click_space(throw, "D3", touch=True)  # Foe could have landed here too.
    says(throw, "Hit & Run takes Titan to D3")
    press(throw, "Next ›", touch=True)
    says(throw, "Reposition may move Foe")
    click_space(throw, "G3", touch=True)
    says(throw, "Reposition takes Foe to G3")
    press(throw, re.compile(r"^Step 4 of 12"), touch=True)
    says(throw, "It lands on North and South")

    press(throw, "The roll", touch=True)
    expect(throw.locator("img.rk-die")).to_have_count(13)
    press(throw, "Clear the roll", touch=True)
    says(throw, "to hit DEF 8")
    expect(throw.locator(".rk-unrolled")).to_have_count(13)


def test_leaving_bo_out_leaves_a_legal_blast(opened):
    cloaked = opened("03a-brawls-and-blasts", "A cloaked target")
    says(cloaked, "not allowed")
    field(cloaked, "Bo joins in").uncheck()
    says(cloaked, "to hit DEF 3")


def test_a_new_type_or_leader_gives_a_legal_draft(opened):
    table = opened("10-sandbox")
    press(table, re.compile("^Save, open"), touch=True)

    def load(attack, words):
        upload(table, "attack.toml", attack.to_toml().encode())
        says(table, words)

    throw = scenario([titan(), foe(), building("Tower", "G3")], "throw", "Foe", action=7, power=4, to="G3")
    for kind, words in (("Body slam", "Tap a landing place"), ("Blast", "On a hit: Foe takes 1 damage")):
        load(throw, "Foe takes 3 damage")
        press(table, kind, touch=True)
        says(table, words)

    load(scenario([titan(), foe()], "brawl", "Foe", power=0), "to hit DEF 8")
    press(table, "Throw", touch=True)
    says(table, "Add a Power Die")

    pieces = [unit("Ada", "D2", "red"), unit("Bo", "B3", "red"), unit("Ninja", "F2", "blue")]
    load(scenario(pieces, "blast", "Ninja", attacker=["Ada", "Bo"], action=4), "Ninja is destroyed")
    wait_for_kernel(table.page)
    field(table, "Attacker").select_option(label="Bo")
    expect(table.locator(".rk-roll")).to_contain_text("Bo’s roll")
    expect(table.locator(".rk-unrolled")).to_have_count(6)
