"""In real Chromium, a sandbox is as its tab left it."""

import pytest
from playwright.sync_api import expect

from tests.browser import (
    drag,
    in_lab,
    open_chapter,
    press,
    reader,
    run_all,
    running_book,
    wait_for_kernel,
)
from tests.selection import STARTS_KERNELS

pytestmark = pytest.mark.full
SANDBOX = "toy-battle/05-board-sandbox"


def gorgo_is_on(page, space):
    gorgo = page.locator('.rk:has(.rk-at-history) .rk-upper [data-piece="Gorgo"]').first
    expect(gorgo).to_have_attribute("data-spaces", f'["{space}"]', timeout=90_000)


def carry_gorgo(page, start, end):
    board = page.locator(".rk:has(.rk-at-history):has(.rk-upper)").first
    wait_for_kernel(page)
    if not board.locator("[data-editing]").count():
        press(board, "✎ Edit")
        board.locator("[data-editing]").wait_for()
    drag(board, start, end)
    gorgo_is_on(page, end)
    wait_for_kernel(page)


def with_two_tabs(page, go):
    """Each tab gets its own board back, with its Undo. The first is left on A1, and has the last word."""
    go(page)
    carry_gorgo(page, "A3", "A2")
    other = page.context.new_page()
    go(other)
    gorgo_is_on(other, "A2")
    carry_gorgo(other, "A2", "G1")
    page.goto(page.url.replace("05-board-sandbox", "glossary"))
    page.go_back()
    gorgo_is_on(page, "A2")
    carry_gorgo(page, "A2", "A1")
    other.reload()
    gorgo_is_on(other, "G1")
    press(other.locator(".rk:has(.rk-upper)").first, "Undo")
    gorgo_is_on(other, "A2")
    other.close()
    carry_gorgo(page, "A1", "B1")


@STARTS_KERNELS
def test_in_the_notebooks_it_outlasts_back_a_reload_and_a_restart(browser, tmp_path):
    with running_book(tmp_path) as book, reader(browser) as page:
        with_two_tabs(page, lambda tab: open_chapter(tab, book.url(f"{SANDBOX}.ipynb")))
    with running_book(tmp_path) as book, reader(browser) as page:
        in_lab(page, book, f"{SANDBOX}.ipynb")
        board = run_all(page)
        gorgo_is_on(page, "B1")
        press(board, "Undo")
        gorgo_is_on(page, "A1")


def test_on_the_site_it_wakes_by_itself(live_site, browser):
    def go(tab):
        tab.goto(live_site(f"{SANDBOX}.html"))
        if tab is page:
            tab.locator(".book-wake").first.click()
        tab.locator(".rk-at-history").first.wait_for(timeout=90_000)

    with reader(browser) as page:
        with_two_tabs(page, go)
        assert page.faults == []
