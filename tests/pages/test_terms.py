"""A term shows its meaning when it is tapped, in the prose and in an exhibit."""

import pytest
from playwright.sync_api import expect

from rules_kit.glossary import glossary_of
from tests.browser import in_lab, reader, run_all
from tests.selection import STARTS_KERNELS

pytestmark = pytest.mark.full


@pytest.mark.parametrize("where", [".book-prose", ".rk"])
def test_a_tapped_term_shows_its_meaning_on_the_screen_and_stays_on_the_page(where, host, browser):
    meanings = {term.anchor: term.meaning for term in glossary_of("monsterpocalypse").terms}
    with reader(browser, width=390, touch=True) as page:
        host.open(page, "monsterpocalypse/03a-brawls-and-blasts")
        address, term = page.url, page.locator(f"{where} .book-term:visible").first
        term.scroll_into_view_if_needed()
        term.tap()
        meaning = page.locator(".book-meaning")
        expect(meaning).to_contain_text(meanings[term.get_attribute("data-term")])
        expect(meaning).to_be_in_viewport(ratio=1)
        assert page.url == address
        page.keyboard.press("Escape")
        expect(meaning).to_be_hidden()
        assert page.faults == []


def test_on_the_plain_site_and_in_the_readers_view_an_exhibits_fold_explains_its_words(host, browser):
    with reader(browser, width=390, touch=True) as page:
        host.open(page, "monsterpocalypse/03a-brawls-and-blasts")
        fold = page.locator(".rk-at-terms").first
        fold.get_by_text("Words used here").tap()
        expect(fold).to_contain_text("how many strikes")
        fold.get_by_text("Words used here").tap()
        expect(fold.locator("p:visible")).to_have_count(0)
        assert page.faults == []


@STARTS_KERNELS
def test_in_jupyterlab_the_fold_explains_them_too(book, browser):
    with reader(browser) as page:
        in_lab(page, book, "toy-battle/01-movement.ipynb")
        fold = run_all(page).locator(".rk-at-terms")
        fold.get_by_text("Words used here").click()
        expect(fold).to_contain_text("pace: whether you walk or run")


def test_on_the_live_site_a_games_fold_is_filled_when_it_is_opened(live_site, browser):
    with reader(browser) as page:
        page.goto(live_site("play/tiny-town.html"))
        page.locator("summary[data-send=terms]").click(timeout=120_000)
        expect(page.locator(".rk-at-terms")).to_contain_text("a space on the map where your units come in")
        assert page.faults == []
