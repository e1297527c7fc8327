"""Monsterpocalypse's first game and sandbox, worked in a real page."""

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


@pytest.mark.parametrize("width", [1280, 390])
def test_reds_first_turn_in_tiny_town_takes_five_taps_and_no_drag_skips_a_rule(book, browser, width):
    touch = width < 600
    with reader(browser, width=width, touch=touch) as page:
        open_chapter(page, book.url("play/tiny-town.ipynb"))
        town = page.locator(".rk").first
        expect(town.locator(".rk-coach")).to_contain_text("Welcome to Tiny Town")
        click_space(town, "A2", touch=touch)
        expect_on(town, "Cy", "A2")

        drag(town, "B1", "K1")
        expect(town).to_contain_text("Ann cannot advance to K1")
        expect_on(town, "Ann", "B1")

        for name, space in (("Cy", "D1"), ("Ann", "D2"), ("Bo", "D3")):
            click_space(town, space, touch=touch)
            expect_on(town, name, space)
        press(town, "End the turn, pushing 9", touch=touch)
        expect(town.locator(".rk-status")).to_contain_text("Red's monster turn")
        assert page.faults == []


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
