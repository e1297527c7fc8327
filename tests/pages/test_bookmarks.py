"""Ticks, Continue and the theme are remembered."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from rules_kit.store.folder import ReaderFolder
from tests.browser import reader, running_book
from tests.driving import CHAPTERS
from tests.selection import STARTS_KERNELS
from tests.support import ROOT

pytestmark = pytest.mark.full
RANGE = "toy-battle/02-range"
SECTIONS = re.findall(r"(?m)^## (.*)", CHAPTERS[RANGE].read_text("utf-8"))


def tick(page, title):
    return page.get_by_role("checkbox", name=f"Done: {title}")


def go_home(page):
    page.locator(".book-bar .book-name").click()
    return page.get_by_role("region", name="Continue")


def test_reading_to_the_foot_ticks_a_chapter_and_the_reader_has_the_last_word(host, browser):
    with reader(browser) as page:
        host.open(page, RANGE)
        progress = page.locator(".book-menu .book-progress")
        expect(progress).to_have_text(re.compile(r"\b0 of \d+ done"))
        page.mouse.move(270, 400)
        page.mouse.wheel(0, 500)
        page.wait_for_function("scrollY >= 500")
        page.wait_for_timeout(100)
        expect(tick(page, "Reach and range")).not_to_be_checked()
        page.mouse.wheel(0, 100_000)
        expect(tick(page, "Reach and range")).to_be_checked()
        tick(page, "Moving on the board").press("Space")
        expect(progress.locator("progress")).to_have_js_property("value", 2)
        page.get_by_label("I have done this chapter").uncheck()
        page.locator("[rel=next]").click()
        expect(page.locator(".book-kicker")).to_contain_text("Chapter 4")
        expect(tick(page, "Moving on the board")).to_be_checked()
        expect(tick(page, "Reach and range")).not_to_be_checked()
        page.locator("[rel=next]").click()
        expect(page.locator(".book-kicker")).to_contain_text("Chapter 5")
        expect(progress).to_have_text(re.compile(r"\b2 of \d+ done"))


def test_continue_leads_to_the_section_left_and_then_to_the_next_chapter(host, browser):
    with reader(browser) as page:
        host.open(page, "index")
        expect(page.get_by_role("region", name="Continue")).to_contain_text("Start here")
        host.open(page, RANGE)
        page.locator(".book-sections a").nth(1).click()
        expect(page.locator(".book-sections [aria-current]")).to_have_text(SECTIONS[1])
        card = go_home(page)
        expect(card).to_contain_text("Reach and range")
        expect(card).to_contain_text(f"Section 2 of {len(SECTIONS)}")
        card.get_by_role("link", name="Continue").click()
        expect(page.get_by_role("heading", name=SECTIONS[1])).to_be_in_viewport()
        tick(page, "Reach and range").check()
        expect(go_home(page)).to_contain_text(re.compile("Up next.*Wrecking the city"))


def test_a_phone_ticks_and_changes_theme_in_the_drawer(host, browser):
    with reader(browser, width=390, touch=True, dark=True) as page:
        host.open(page, RANGE)
        page.get_by_role("button", name="Chapters").tap()
        tick(page, "Climbing").tap()
        page.get_by_role("button", name="Dark theme", pressed=True).tap()
        host.open(page, "index")
        expect(page.locator("html")).to_have_css("color-scheme", "light")
        expect(tick(page, "Climbing")).to_be_checked()


def test_the_site_says_when_the_browser_will_not_store_a_tick(site, browser):
    with reader(browser) as page:
        page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
        page.goto((site / f"{RANGE}.html").as_uri())
        tick(page, "Climbing").check()
        expect(page.get_by_role("alert")).to_contain_text("will not store")
        assert page.faults == []


@STARTS_KERNELS
def test_bookmarks_outlast_a_restart_and_leave_a_released_progress_file_alone(browser, tmp_path):
    home = shutil.copytree(ROOT / "tests/formats/1", tmp_path / "home")
    progress = (home / "progress.toml").read_bytes()
    (home / "bookmarks.toml").write_text("done = [", "utf-8")
    with reader(browser) as page:
        with running_book(home) as book:
            page.goto(book.url(f"{RANGE}.ipynb"))
            expect(page.get_by_role("alert")).to_contain_text("bookmarks.damaged-1.toml")
            tick(page, "Climbing").check()
            page.get_by_role("button", name="Dark theme").click()
            for _ in range(100):
                saved = ReaderFolder(home).bookmarks()
                if saved.place and saved.done and saved.theme:
                    break
                page.wait_for_timeout(100)
        tick(page, "Knocked flying").check()
        expect(page.locator(".book-notice")).to_contain_text("was not saved")
    with running_book(home) as book, reader(browser) as page:
        page.goto(book.address)
        expect(page.get_by_role("region", name="Continue")).to_contain_text("Reach and range")
        expect(tick(page, "Climbing")).to_be_checked()
        expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert (home / "progress.toml").read_bytes() == progress


@STARTS_KERNELS
def test_only_the_books_own_pages_may_read_or_change_the_bookmarks(book, browser):
    address = book.address.partition("/voila")[0] + "/rulebook/bookmarks"
    with reader(browser) as page:
        assert page.request.get(address, max_redirects=0).status in (302, 403)
        assert page.request.post(address, data={"tick": RANGE}).status == 403
    assert ReaderFolder(book.home).bookmarks().done == []
