"""A house rule reaches every page, whether it is stored, asleep or already open."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser import download, open_chapter, press, reader
from tests.selection import STARTS_KERNELS

pytestmark = pytest.mark.full
WAKING = {"timeout": 90_000}
BARRED, ALLOWED, WORTH_ONE = "No, like Soldiers", "Yes, they may", "1, like any unit"


def test_no_page_of_the_live_site_contradicts_a_house_rule(live_site, browser):
    """The site was exported with Veterans barred from swamp."""
    with reader(browser, width=390) as page:
        page.goto(live_site("gammarauders/03-moving.html"))
        stored = page.locator('[data-readings~="gamma-veteran-swamp"]').last
        bog = page.locator(f'[data-cell="{stored.get_attribute("data-cell")}"]')
        expect(bog.locator(".rk-verdict")).to_contain_text("cannot")

        rules = page.context.new_page()
        rules.goto(live_site("at-the-table/01-house-rules.html"))
        rules.locator('[data-readings~="gamma-veteran-swamp"] .book-wake').click()
        expect(rules.get_by_role("button", name=BARRED)).to_be_visible(**WAKING)
        for label, verdict in ((ALLOWED, "reaches D1"), (BARRED, "cannot"), (ALLOWED, "reaches D1")):
            press(rules, label)
            expect(bog.locator(".rk-verdict")).to_contain_text(verdict, **WAKING)
        press(rules, WORTH_ONE)
        expect(rules.get_by_text(f"Saved as your house rule: {WORTH_ONE}")).to_be_visible()
        rules.close()

        page.goto(live_site("at-the-table/02-reference-sheets.html"))
        sheet = page.locator('[data-still-cell="2"]')
        expect(sheet.locator(".rk-overruled")).to_contain_text(["Total (overruled"], **WAKING)
        (printed,) = PdfReader(io.BytesIO(download(sheet, "Print (A4 PDF)"))).pages
        words = " ".join(printed.extract_text().split())
        assert (WORTH_ONE in words, BARRED in words) == (True, False)
        assert page.faults == []

        page.context.route("**/worker.js", lambda route: route.abort())  # All the rest needs no Python.
        page.goto(live_site("gammarauders/03-moving.html"))
        expect(bog.locator(".book-stale")).to_be_visible()
        expect(bog.locator(".rk-verdict")).to_be_hidden()
        expect(page.locator(".rk-verdict").first).to_be_visible()
        for address in ("rule/gamma.faq.popcorn-battle.html", "search.html?q=popcorn+battle+veteran"):
            page.goto(live_site(address))
            expect(page.locator(".rk-correct:visible").first).to_contain_text(WORTH_ONE)
        page.goto(live_site("rule/gamma.move.veteran.html"))
        expect(page.locator(".rk-correct")).to_be_hidden()


@STARTS_KERNELS
def test_a_chapter_in_another_tab_follows_without_a_tap(book, browser):
    with reader(browser) as page:
        open_chapter(page, book.url("gammarauders/03-moving.ipynb"))
        bog = page.locator(".rk", has_text="May Veterans enter swamp?")
        expect(bog.locator(".rk-verdict")).to_contain_text("reaches D1")
        note = page.locator('p:has([id="gamma.move.veteran"]) + [data-house-rule]')
        expect(note).to_be_hidden()
        rules = page.context.new_page()
        open_chapter(rules, book.url("at-the-table/01-house-rules.ipynb"))
        press(rules, BARRED)
        expect(bog.locator(".rk-verdict")).to_contain_text("cannot")
        expect(note).to_contain_text(
            f"Your house rule, which wins over this: May Veterans enter swamp? {BARRED}"
        )
        expect(note).to_be_visible()
        page.reload()
        expect(note).to_be_visible()
