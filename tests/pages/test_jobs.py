"""Settle a dispute, teach a newcomer, take the book to the table: each from start to finish.

Every test runs twice, in the notebooks and on the live site, with outside requests blocked.
"""

import io
import re
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser import (
    answer_any,
    click_space,
    download,
    field,
    open_chapter,
    press,
    problems_tried,
    reader,
)
from tests.selection import STARTS_KERNELS

pytestmark = pytest.mark.full


@dataclass
class Copy:
    """A phone with one copy of the book on it."""

    page: object
    address: object
    site: bool

    def open(self, chapter):
        if self.site:
            self.page.goto(self.address(f"{chapter}.html"))
        else:
            open_chapter(self.page, self.address(f"{chapter}.ipynb"))

    def exhibit(self, place):
        """The live exhibit at a place in the chapter, woken if it is on the site."""
        one = self.page.locator(".rk").nth(place)
        if self.site:
            host = self.page.locator("[data-cell]").nth(place)
            host.dispatch_event("click")
            expect(host.locator(".rk-prose").first).to_be_attached(timeout=90_000)
        return one


@pytest.fixture(params=[pytest.param("notebooks", marks=STARTS_KERNELS), "site"])
def copy(request, browser):
    site = request.param == "site"
    address = request.getfixturevalue("live_site") if site else request.getfixturevalue("book").url
    with reader(browser, width=390, touch=True) as page:
        yield Copy(page, address, site)
        assert page.faults == []


def test_a_dispute_is_searched_ruled_on_and_settled_by_a_house_rule(copy):
    page = copy.page
    copy.open("index")
    page.get_by_placeholder("Ask in your own words").fill("vets swamp")
    page.keyboard.press("Enter")
    hit = page.locator(".rk-hit", has_text="Veteran").first
    expect(hit).to_contain_text("Gammarauders v1.5")
    hit.get_by_role("link").tap()
    page.wait_for_url(re.compile("gammarauders/.*#gamma"))
    expect(page.locator("h1")).to_have_text(re.compile("Moving"))

    copy.open("at-the-table/01-house-rules")
    readings = copy.exhibit(0)
    press(readings, "No diagonal steps", touch=True)
    expect(readings).to_contain_text("Saved as your house rule: No diagonal steps")
    copy.open("toy-battle/01-movement")
    board = copy.exhibit(0)
    click_space(board, "C4", touch=True)
    expect(board.locator(".rk-verdict")).to_contain_text("C4 in 2")
    press(board, re.compile("Your house rule"), touch=True)
    expect(board).to_contain_text("Your house rule changed this answer")


def test_from_an_empty_board_a_throw_onto_two_buildings_takes_twelve_taps_at_most(copy):
    copy.open("monsterpocalypse/10-sandbox")
    table = copy.exhibit(0)
    expect(table.locator("[data-piece]")).to_have_count(0)
    taps = 0

    def tap(button=None, space=None, *, until):
        nonlocal taps
        if button:
            press(table, button, touch=True)
        else:
            click_space(table, space, touch=True)
        expect(until).to_be_visible()
        taps += 1

    pieces = table.locator("[data-piece]")
    tap(space="A3", until=table.locator(".rk-fault", has_text="Now add another piece"))
    tap("Blue monster", until=table.locator(".rk-hint", has_text="Blue monster"))
    tap(space="C3", until=table.locator(".rk-verdict"))
    tap("Building", until=table.locator(".rk-hint", has_text="Building"))
    tap(space="G2", until=pieces.nth(2))
    tap(space="G4", until=pieces.nth(3))
    tap("Done editing", until=table.locator(".rk-roll"))
    tap("Throw", until=table.locator(".rk-legend", has_text="land"))
    tap(space="G3", until=table.locator(".rk-verdict", has_text="5 damage"))
    tap("Roll the dice", until=table.locator("img.rk-die").first)
    assert taps <= 12


def test_a_learner_drills_by_touch_and_their_progress_is_kept(copy):
    copy.open("toy-battle/01-movement")
    drill = copy.exhibit(-1)
    field(drill, "Add a learner").fill("Ada")
    field(drill, "Add a learner").press("Enter")
    expect(field(drill, "Learner").locator("option:checked")).to_have_text("Ada")
    for _ in range(3):
        expect(drill.locator(".rk-help, button:has-text('hint')")).to_be_visible()
        answer_any(drill)
        expect(drill.locator(".rk-verdict")).to_be_visible()
        press(drill, "Next problem ›", touch=True)
        expect(drill.locator(".rk-verdict")).to_have_count(0)
    copy.open("toy-battle/01-movement")
    drill = copy.exhibit(-1)
    expect(drill).to_contain_text("How Ada is doing")
    assert problems_tried(drill) == 3


def test_a_teacher_prints_a_sheet(copy):
    copy.open("at-the-table/02-reference-sheets")
    if copy.site:
        link = copy.page.get_by_role("link", name="Print this sheet (A4 PDF)").nth(2)
        pdf = copy.page.request.get(link.evaluate("link => link.href")).body()
    else:
        pdf = download(copy.exhibit(2), "Print (A4 PDF)")
    (sheet,) = PdfReader(io.BytesIO(pdf)).pages
    assert "Gammarauders v1.5" in sheet.extract_text()
    assert ("May Veterans enter swamp" in sheet.extract_text()) == copy.site, (
        "the site was exported with that house rule"
    )
