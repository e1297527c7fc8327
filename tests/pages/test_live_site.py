"""The live site runs the book's own Python in the browser."""

import html
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules_kit.notebook import LiveBoard
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.games import read_record
from rules_kit.store.links import write_link
from rules_kit.teach.before_and_after import BeforeAndAfter
from tests.browser import click_space, download, drag, field, press, reader, upload, wait_for_kernel
from tests.driving import READING_CHAPTERS, Driver, lives_of
from tests.scenes import ODD_NAMES, SHOT_AT_18, SITE_HOUSE_RULES, named

pytestmark = pytest.mark.full
UNREADABLE = Path(__file__).with_name("checks.js").read_text("utf-8")


def as_text(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


@pytest.fixture(scope="module")
def phone(browser):
    with reader(browser, width=390) as page:
        yield page


@pytest.mark.parametrize("chapter", [name for name in READING_CHAPTERS if "reference" not in name])
def test_the_site_gives_the_notebooks_rulings(chapter, live_site, phone, reader_folder):
    ReaderFolder().change_house_rules(SITE_HOUSE_RULES)
    # A pair of rulings has nothing to play with, so it never wakes.
    lives = [live for live in lives_of(chapter, reader_folder) if not isinstance(live._app, BeforeAndAfter)]
    if chapter.endswith(("index", "glossary")):
        del lives[0]  # These pages have a search box of their own.
    phone.goto(live_site(f"{chapter}.html"))
    hosts = phone.locator("[data-cell]")
    expect(hosts).to_have_count(len(lives))
    assert phone.evaluate(UNREADABLE) == []
    hosts.evaluate_all("all => all.forEach(host => host.click())")
    expect(phone.locator("[data-cell]:not(:has(.rk-prose))")).to_have_count(0, timeout=120_000)
    for host, live in zip(hosts.all(), lives, strict=True):
        if isinstance(live, LiveBoard) and live.ruling:
            here = Driver(live)
            assert host.locator(".rk-verdict").text_content() in as_text(here.html("verdict"))
            if "why" not in here.session.state.unfolded:
                here.press("why")
                press(host, re.compile("Why"))
                wait_for_kernel(phone)
            assert host.locator(".rk-at-steps").text_content() == as_text(here.html("steps"))
    assert phone.evaluate(UNREADABLE) == []
    assert phone.faults == []


def test_a_link_carries_a_position_and_house_rules_to_another_phone(live_site, browser):
    with reader(browser) as page:
        page.goto(live_site("shared.html#") + write_link(named(ODD_NAMES[0]), {"tbs-diagonal": "none"}))
        board = page.locator(".rk")
        expect(board.locator(".rk-title")).to_have_text(ODD_NAMES[0], timeout=90_000)
        press(board, "✎ Edit")
        drag(board, "A1", "D1")
        press(board, "Done editing")
        click_space(board, "E2")
        press(board, re.compile("Save, open"))
        press(board, "Share as a link")
        link, saved = field(board, "Copy this link").input_value(), download(board, "Download")
        upload(board, "shot.toml", SHOT_AT_18.to_toml().encode())
        expect(board.locator(".rk-verdict")).to_contain_text("+1")  # The site's own house rule again.
        upload(board, "mine.toml", saved)
        expect(board.locator(".rk-verdict")).to_contain_text("E2 in 2")
        press(board, "Use my rules")
        expect(board.locator(".rk-verdict")).to_contain_text("E2 in 1")
    with reader(browser, width=390) as page:
        page.goto(link)
        expect(page.locator(".rk-verdict")).to_contain_text("E2 in 2", timeout=90_000)
        expect(page.locator(".rk")).to_contain_text("keeps its own rules, not yours")
        page.goto(link[:-30])
        expect(page.locator(".rk-notice")).to_contain_text("cut short", timeout=90_000)
        assert page.faults == []


def game_of(page):
    """The game as the page downloads it."""
    board = page.locator(".rk")
    if not board.get_by_role("button", name="Download", exact=True).count():
        press(board, re.compile("Save, open"))
    return read_record(download(board, "Download"))


def test_a_game_wakes_by_itself_plays_on_survives_a_reload_and_travels_as_a_link(live_site, browser):
    with reader(browser, width=390) as page:
        page.goto(live_site("play/tiny-town.html"))
        board = page.locator(".rk")
        expect(board.get_by_role("button", name="Hint", exact=True)).to_be_visible(timeout=90_000)
        press(board.locator(".rk-control", has_text="Red is played by"), "The book")
        board.locator('.rk-moves [data-send="go-to"]').nth(3).wait_for(state="attached")
        press(board, "❚❚ Pause")
        played = game_of(page)
        assert len(played.nodes) >= 4
        press(board, "Share as a link")
        link = field(board, "Copy this link").input_value()

        page.reload()
        press(board, "❚❚ Pause")
        taken_up = game_of(page)
        assert (taken_up.seed, taken_up.nodes[: len(played.nodes)]) == (played.seed, played.nodes)
        assert page.faults == []
    with reader(browser) as page:
        page.goto(link)
        press(page.locator(".rk"), "❚❚ Pause")
        shared = game_of(page)
        assert (shared.seed, shared.nodes[: len(played.nodes)]) == (played.seed, played.nodes)
        assert page.faults == []
