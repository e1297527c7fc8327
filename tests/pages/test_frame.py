"""The bar, the menu and the column, in the reader's view and on the site."""

import re
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tests.browser import reader
from tests.driving import CHAPTERS
from tests.selection import STARTS_KERNELS

pytestmark = pytest.mark.full
UNREADABLE = Path(__file__).with_name("checks.js").read_text("utf-8")
RANGE = "toy-battle/02-range"
SECTIONS = re.findall(r"(?m)^## (.*)", CHAPTERS[RANGE].read_text("utf-8"))
# Notes each place that the title, the first paragraph and the menu have had, from the first paint on.
WATCH_PLACES = """
window.places = new Set();
(function note() {
  const parts = ["h1", ".book-prose p", ".book-menu"].map((selector) => document.querySelector(selector));
  if (parts.every(Boolean)) places.add(JSON.stringify(parts.map((part) => part.getBoundingClientRect())));
  requestAnimationFrame(note);
})();
"""


def box(page, selector):
    return page.locator(selector).first.bounding_box()


def test_an_exhibit_fills_the_column_while_prose_keeps_a_reading_width(host, browser):
    with reader(browser, width=1920) as page:
        host.open(page, RANGE)
        assert box(page, ".rk")["width"] >= 1350
        assert box(page, ".book-prose")["width"] <= 850
        for width in (1920, 1280, 1000, 700, 390, 320):
            page.set_viewport_size({"width": width, "height": 844})
            assert page.evaluate("document.documentElement.scrollWidth") == width
        page.set_viewport_size({"width": 390, "height": 844})
        assert (box(page, ".rk")["x"], box(page, ".rk")["width"]) == (4, 382)
        page.evaluate("scrollTo(0, 1500)")
        assert box(page, ".book-bar") == {"x": 0, "y": 0, "width": 390, "height": 50}
        height = "getComputedStyle(document.documentElement).getPropertyValue('--rk-bar-height')"
        assert page.evaluate(height) == "50px"


def test_a_sandbox_has_the_whole_width_of_a_projector(host, browser):
    with reader(browser, width=1920) as page:
        host.open(page, "monsterpocalypse/10-sandbox")
        assert box(page, ".rk")["width"] >= 1800
        if host.suffix == ".ipynb":
            assert box(page, ".rk-board")["width"] > 900


def test_the_prose_does_not_move_as_the_page_arrives(host, browser):
    with reader(browser) as page:
        page.add_init_script(WATCH_PLACES)
        host.open(page, RANGE)
        page.wait_for_timeout(200)
        assert page.evaluate("places.size") == 1
        assert page.faults == []


def test_the_menu_follows_the_scroll_and_the_foot_leads_both_ways(host, browser):
    with reader(browser) as page:
        host.open(page, RANGE)
        expect(page).to_have_title("Reach and range")
        expect(page.locator(".book-kicker")).to_have_text(re.compile(r"Chapter 3 · \d+ minutes"))
        expect(page.locator(".book-menu [aria-current=page]")).to_have_text("Reach and range")
        expect(page.locator(".book-menu .book-label").first).to_have_text("On the board")
        expect(page.locator(".book-sections a")).to_have_text(SECTIONS)
        present = page.locator(".book-sections [aria-current]")
        page.locator(".book-sections a").nth(1).click()
        expect(present).to_have_text(SECTIONS[1])
        assert 56 <= page.get_by_role("heading", name=SECTIONS[1]).bounding_box()["y"] < 100
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        expect(present).to_have_text(SECTIONS[-1])
        expect(page.get_by_role("link", name="Contents")).to_have_count(0)
        page.get_by_role("link", name="Previous Moving on the board").click()
        expect(page.locator("h1")).to_have_text("Moving on the board")
        page.get_by_role("link", name="Previous Your first turn").click()
        expect(page.locator("h1")).to_have_text("Your first turn")
        expect(page.locator("[rel=prev]")).to_have_count(0)
        page.get_by_role("link", name="Next Moving on the board").press("Enter")
        expect(page.locator("h1")).to_have_text("Moving on the board")


def test_the_bar_works_by_keyboard_and_leaves_the_page_where_it_is(host, browser):
    with reader(browser) as page:
        host.open(page, RANGE)
        page.keyboard.press("Tab")
        expect(page.get_by_role("link", name="Skip to the page")).to_be_in_viewport()
        page.evaluate("scrollTo(0, 1200)")
        # Teach comes after the book's name, Learn and Play. The plain site has no Play.
        for key in ["Tab"] * (4 if host.suffix == ".ipynb" else 3) + ["Enter"]:
            page.keyboard.press(key)
        lessons = page.locator(".book-bar details[open] a")
        expect(lessons).to_have_count(4)  # One for each game, and the reader's own.
        page.keyboard.press("Escape")
        expect(lessons).to_have_count(0)
        assert page.evaluate("scrollY") == 1200
        for key in ("Enter", "Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        expect(page.locator("h1")).to_have_text("Gammarauders in 15 minutes")


def test_on_a_phone_the_menu_is_a_drawer(host, browser):
    with reader(browser, width=390, touch=True) as page:
        host.open(page, RANGE)
        menu, opener = page.locator(".book-menu"), page.get_by_role("button", name="Chapters")
        expect(menu).to_be_hidden()
        opener.tap()
        expect(menu).to_be_visible()
        page.touchscreen.tap(380, 500)
        expect(menu).to_be_hidden()
        opener.press("Enter")
        expect(page.get_by_role("button", name="Close the menu")).to_be_focused()
        page.keyboard.press("Escape")
        expect(opener).to_be_focused()
        opener.tap()
        menu.get_by_role("link", name=SECTIONS[1]).tap()
        expect(menu).to_be_hidden()
        expect(page.get_by_role("heading", name=SECTIONS[1])).to_be_in_viewport()
        opener.tap()
        menu.locator("summary").tap()
        menu.get_by_role("link", name="Gammarauders").tap()
        expect(page.locator(".book-page-name")).to_have_text("Your first round")


def test_the_home_page_has_a_card_for_each_game_and_can_be_read(host, browser):
    with reader(browser) as page:
        host.open(page, "index")
        cards = page.locator(".book-game")
        expect(cards.locator("h2")).to_have_text(["Toy Battle System", "Gammarauders", "Monsterpocalypse"])
        page.wait_for_function(
            "[...document.querySelectorAll('.book-game img')].every(one => one.naturalWidth)"
        )
        expect(page.get_by_label("Search the book")).to_be_hidden()
        page.evaluate("scrollTo(0, 1000)")
        expect(page.get_by_label("Search the book")).to_be_in_viewport()
        page.get_by_label("Ask the book").fill("vets swamp")
        expect(page.locator(".rk-hit").first).to_be_visible()
        for width, scheme in ((1280, "light"), (1280, "dark"), (390, "light"), (390, "dark")):
            page.set_viewport_size({"width": width, "height": 900})
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(UNREADABLE) == [], (width, scheme)
        link, chapter = ("Sandbox", "10-sandbox") if host.suffix == ".ipynb" else ("Teach", "11-lesson")
        cards.last.get_by_role("link", name=link).click()
        expect(page).to_have_url(re.compile(f"monsterpocalypse/{chapter}"))
        assert page.faults == []


def test_exhibits_take_the_chosen_theme_and_paper_is_light_and_has_no_frame(host, browser):
    with reader(browser) as page:
        host.open(page, RANGE)
        exhibit = page.locator(".rk").first
        page.get_by_role("button", name="Dark theme").click()
        expect(exhibit).to_have_css("color-scheme", "dark")
        expect(page.locator("body")).to_have_css("background-color", "rgb(19, 24, 35)")
        ground = exhibit.locator(".rk-open").first
        expect(ground).to_have_css("fill", "rgb(51, 61, 81)")
        page.emulate_media(media="print")
        expect(ground).to_have_css("fill", "rgb(240, 236, 225)")
        expect(exhibit).to_have_css("color-scheme", "light")
        expect(page.locator("h1")).to_have_css("color", "rgb(29, 36, 51)")
        for part in (".book-bar", ".book-menu", ".book-foot"):
            expect(page.locator(part)).to_be_hidden()
        assert box(page, "h1")["x"] == 0


@STARTS_KERNELS
@pytest.mark.parametrize("place", ["my notes.ipynb", "../Gōjira ×2.ipynb"], ids=["in the book", "beside it"])
def test_a_readers_own_notebook_opens_in_the_frame(book, browser, place):
    cells = [
        new_markdown_cell("# Friday &lt;b&gt; {{ night }}\n\n## Our table"),
        new_code_cell("quiet = 1"),
        new_code_cell("import ipywidgets\nipywidgets.Button(description='Mine')"),
        new_code_cell("1 / 0"),
        new_code_cell("print('the', 'end')"),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    (edition,) = book.home.glob("book-*")
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), edition / place)
    with reader(browser) as page:
        page.goto(book.url(place))
        expect(page).to_have_title("Friday <b> {{ night }}")
        expect(page.get_by_role("button", name="Mine")).to_be_visible()
        expect(page.locator("[cell-index] > div:empty")).to_have_count(0)
        expect(page.locator(".book-sections a")).to_have_text(["Our table"])
        expect(page.locator(".book-foot")).to_have_count(0)
        page.locator(".book-menu").get_by_role("link", name="Gammarauders").click()
        expect(page.locator("h1")).to_have_text("Gammarauders: your first round")
    (edition / place).unlink()
