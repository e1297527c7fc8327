"""How much the browser redraws for a tap or a hover, and that what it shows is still right."""

import json

import pytest
from playwright.sync_api import expect

from rules_kit.teach.view import Heights
from tests.browser import click_space, field, middle, open_chapter, reader, wait_for_kernel
from tests.driving import Driver, lives_of
from tests.selection import STARTS_KERNELS

pytestmark = [pytest.mark.full, STARTS_KERNELS]
CHAPTER = "toy-battle/09-brickfield-sandbox"
MOAT, LARGE = 2, 4
SHOWS = """([selector, innerHTML]) => document.querySelector(selector).firstElementChild
    .isEqualNode(Object.assign(document.createElement("div"), { innerHTML }).firstElementChild)"""


def sandbox(page, book, scene, spaces):
    open_chapter(page, book.url(f"{CHAPTER}.ipynb"))
    table = page.locator(".rk").first
    field(table, "Start from").select_option(index=scene)
    expect(table.locator("[data-space]")).to_have_count(spaces)
    wait_for_kernel(page)
    return table


def test_a_board_redrawn_in_parts_and_its_heights_end_as_python_drew_them(book, browser, tmp_path):
    same = Driver(lives_of(CHAPTER, tmp_path)[0]).set("ready", str(MOAT))
    with reader(browser) as page:
        table = sandbox(page, book, MOAT, 9 * 7)
        tools, documents = page.context.new_cdp_session(page), []
        for pip in ("C5", "F4", "I1", "B7", "C1", "A6"):
            click_space(table, pip)
            (heights,) = (block for block in same.click(pip).session.blocks if isinstance(block, Heights))
            page.wait_for_function(SHOWS, arg=[".rk-upper", same.panel.stage.upper])
            page.wait_for_function(SHOWS, arg=[".rk-at-heights > div", heights.html])
            documents.append(tools.send("Memory.getDOMCounters")["documents"])
        assert (
            documents[-1] <= documents[-4]
        )  # Each picture that is shown as an image would leave one behind.
        assert not page.faults


def test_a_hover_or_a_tap_restyles_none_of_a_large_boards_spaces(book, browser):
    with reader(browser) as page:
        table = sandbox(page, book, LARGE, 48 * 48)
        figure = table.locator(".rk-upper [data-piece]").first
        leg = json.loads(figure.get_attribute("data-spaces"))[0]
        browser.start_tracing(page=page, categories=["devtools.timeline"])
        page.mouse.move(*middle(table, leg))
        expect(table.locator(f'[data-space="{leg}"]')).to_have_css("cursor", "grab")
        before = table.locator(".rk-at-verdict").inner_text()
        click_space(table, "E5")
        expect(table.locator(".rk-at-verdict")).not_to_have_text(before, use_inner_text=True)
        events = json.loads(browser.stop_tracing())["traceEvents"]
        restyled = [event.get("args", {}).get("elementCount", 0) for event in events]
        assert 0 < max(restyled) < 48 * 48


def test_the_numbers_come_and_go_with_their_button_and_outlast_a_tap(book, browser):
    with reader(browser) as page:
        table = sandbox(page, book, MOAT, 9 * 7)
        button, numbers = (
            table.get_by_role("button", name="Show the numbers"),
            table.locator(".rk-numbers text"),
        )
        expect(numbers).to_have_count(0)
        button.click()
        expect(numbers.first).to_be_visible()
        click_space(table, "C5")
        wait_for_kernel(page)
        expect(button).to_have_attribute("aria-pressed", "true")
        expect(numbers.first).to_be_visible()
        button.click()
        expect(numbers).to_have_count(0)
        assert not page.faults
