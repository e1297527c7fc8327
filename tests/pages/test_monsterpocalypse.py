"""Monsterpocalypse's lesson and sandbox, worked in a real page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import click_space, drag, field, open_chapter, press, reader
from tests.selection import STARTS_KERNELS

pytestmark = [pytest.mark.full, STARTS_KERNELS]


@pytest.fixture
def page(browser):
    with reader(browser) as one:
        yield one
        assert one.faults == []


def expect_on(exhibit, name, space):
    expect(exhibit.locator(f'[data-piece="{name}"]')).to_have_attribute("data-spaces", f'["{space}"]')


def test_in_tiny_town_a_drag_or_a_tap_is_a_checked_move(book, page):
    open_chapter(page, book.url("monsterpocalypse/11-lesson.ipynb"))
    town = page.locator(".rk", has_text="The battle for Tiny Town")
    press(town, "Activate units")
    press(town, "On to the Advancement Phase")
    expect(town).to_contain_text("Ann can advance")
    town.evaluate("one => one.scrollIntoView({block: 'center'})")  # Its top row must be clear of the bar.

    drag(town, "B1", "K1")
    expect(town).to_contain_text("Ann cannot advance to K1")
    click_space(town, "B2")
    click_space(town, "J2")
    expect(town).to_contain_text("Bo cannot advance to J2")
    drag(town, "K7", "J7")
    expect(town).to_contain_text("Ed cannot move now")
    for name, space in (("Ann", "B1"), ("Bo", "B2"), ("Ed", "K7")):
        expect_on(town, name, space)

    drag(town, "B1", "D1")
    expect(town).to_contain_text("Ann advances to D1")
    expect_on(town, "Ann", "D1")


def test_an_empty_sandbox_says_what_to_do_next_and_a_known_model_shows_its_name_and_rules(book, page):
    open_chapter(page, book.url("monsterpocalypse/10-sandbox.ipynb"))
    table = page.locator(".rk").first
    press(table, re.compile("Save, open"))
    press(table, re.compile("A4"))
    expect(table.locator(".rk-notice:visible")).to_contain_text(
        "nothing to print yet. Put a piece on the board"
    )

    click_space(table, "A3")
    expect(table.locator(".rk-fault")).to_contain_text("Now add another piece")

    field(table, "Known model (figures transcribed by fans)").select_option(label="Terra Khan")
    expect(table.locator("svg text", has_text="Terra Khan").first).to_be_visible()
    expect(table.locator('[data-piece="Red"]')).to_have_count(0)
    expect(table.get_by_role("button", name="Munch")).to_be_visible()
