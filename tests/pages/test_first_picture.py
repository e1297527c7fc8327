"""In real Chromium, a chapter's first board shows before its kernel has answered, and then stays put."""

import pytest
from playwright.sync_api import expect

from tests.browser import reader
from tests.selection import STARTS_KERNELS

pytestmark = [pytest.mark.full, STARTS_KERNELS]
BOXES = """exhibit => [exhibit.querySelector('.rk-board'), exhibit].flatMap(part => {
    const box = part.getBoundingClientRect();
    return [box.x, box.y + scrollY, box.width, box.height];
})"""


@pytest.mark.parametrize(
    ("chapter", "width"),
    [
        ("monsterpocalypse/05-attack-timing", 1280),
        ("gammarauders/01b-setting-up", 1280),
        ("play/tiny-town", 390),
        ("toy-battle/06-brickfield", 390),
    ],
)
def test_the_live_board_takes_the_pictures_place(book, browser, chapter, width):
    with reader(browser, width=width) as page:
        held = []
        page.route(
            "**/voila/static/voila.js*", lambda route: held.append(route)
        )  # Nothing goes live without.
        page.goto(book.url(f"{chapter}.ipynb"), wait_until="commit")
        waiting = page.locator(".book-waiting:has(.rk-board)")
        expect(waiting.locator("[data-piece]").first).to_be_visible()
        expect(waiting).to_have_attribute("aria-busy", "true")
        expect(waiting.locator(".rk-at-verdict:visible")).to_have_count(0)
        exhibit = waiting.locator("..").element_handle()
        before = exhibit.evaluate(BOXES)
        while not held:
            page.wait_for_timeout(50)
        held[0].continue_()
        expect(page.locator(".book-waiting")).to_have_count(0)
        assert exhibit.evaluate(BOXES) == pytest.approx(before, abs=4)
