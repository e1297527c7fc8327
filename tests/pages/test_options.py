"""The list of options and the danger in real Chromium, in the reader's view and on the live site."""

import pytest
from playwright.sync_api import expect

from tests.browser import click_space, open_chapter, press, reader, wait_for_kernel
from tests.selection import STARTS_KERNELS

pytestmark = pytest.mark.full
CHAPTER = "monsterpocalypse/06b-options-and-danger"


def first_exhibit(page, where, request):
    if where == "reader's view":
        open_chapter(page, request.getfixturevalue("book").url(f"{CHAPTER}.ipynb"))
        return page.locator(".rk").first
    page.goto(request.getfixturevalue("live_site")(f"{CHAPTER}.html"))
    host = page.locator("[data-cell]").first
    host.evaluate("host => host.click()")
    expect(host.locator("button.rk-row").first).to_be_visible(timeout=120_000)
    return host.locator(".rk")


@pytest.mark.parametrize("where", [pytest.param("reader's view", marks=STARTS_KERNELS), "live site"])
def test_an_option_is_previewed_pinned_and_made_by_pointer_and_by_keyboard(where, browser, request):
    with reader(browser) as page:
        table = first_exhibit(page, where, request)
        rows, aim = table.locator("button.rk-row"), table.locator(".rk-aim")
        rows.first.hover()
        throw = aim.get_attribute("d")
        page.mouse.move(0, 0)
        assert throw and not aim.get_attribute("d")
        rows.nth(1).focus()
        assert aim.get_attribute("d") not in ("", throw)

        page.keyboard.press("Enter")
        expect(rows.nth(1)).to_have_attribute("aria-expanded", "true")
        expect(rows.nth(1)).to_be_focused()
        press(table, "Pin")
        expect(table.locator(".rk-pinned")).to_contain_text("Brawl")

        wait_for_kernel(page)
        table.get_by_role("switch", name="Danger").click()
        expect(table.locator(".rk-left-out")).to_be_visible()
        click_space(table, "B3")
        expect(table.locator(".rk-verdict")).to_contain_text("Foe could attack")

        rows.first.click()
        expect(table.locator(".rk-chosen")).to_contain_text("Against the pinned")
        press(table, "Throw")
        expect(table.get_by_role("button", name="Back to the options")).to_be_visible()
        assert page.faults == []
