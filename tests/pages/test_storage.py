"""The site says what the browser has not kept, and loses nothing that it had."""

import json
import re

import pytest
from playwright.sync_api import expect

from rules_kit.core.scenario import Scenario
from rules_kit.store.links import write_link
from tests.browser import download, field, press, reader, upload
from tests.scenes import SHOT_AT_18
from tests.support import ROOT

pytestmark = pytest.mark.full
FILL = """() => {
  let text = "";
  for (let size = 1 << 23; size; size >>= 1) {
    try { localStorage.setItem("filler", text + "x".repeat(size)); text += "x".repeat(size); } catch {}
  }
}"""
MAKE_ROOM = "localStorage.removeItem('filler')"
AS_SAFARI = """Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
navigator.storage.persist = async () => { window.askedToPersist = true; };"""


def stored(page, name):
    return page.evaluate("name => localStorage.getItem(book.storagePrefix + name)", name)


def test_with_storage_full_a_save_is_refused_offered_as_a_file_and_kept_once_there_is_room(
    live_site, browser
):
    longer, path = SHOT_AT_18.change({"notes": "Ben was there. " * 30}), "/reader/scenarios/Friday.toml"
    with reader(browser, width=390) as page:
        page.add_init_script(AS_SAFARI)
        page.goto(live_site(f"shared.html#{write_link(SHOT_AT_18, {})}"))
        board, banner = page.locator(".rk"), page.locator(".book-notice")

        def save_as_friday():
            field(board, "Name").fill("Friday")
            field(board, "Name").blur()
            press(board, "Save")

        press(board, re.compile("Save, open"))
        save_as_friday()
        expect(board.locator(".rk-notice")).to_contain_text("Saved")
        expect(banner).to_contain_text("after a week")
        assert page.evaluate("window.askedToPersist")
        press(banner, "Close")
        older = stored(page, path)

        upload(board, "long.toml", longer.to_toml().encode())
        expect(board).to_contain_text("Ben was there.")
        expect(page.locator("input[type=file]")).to_be_attached()
        page.evaluate(FILL)
        for _ in range(2):  # The second time, Python writes the same text again.
            save_as_friday()
            press(board, "Yes, replace it")
            expect(board.locator(".rk-notice")).to_contain_text("NOT kept")
        assert stored(page, path) == older
        offered = download(banner, "Download Friday.toml")
        assert Scenario.from_toml(offered).get("notes") == longer.get("notes")

        page.evaluate(MAKE_ROOM)
        press(banner, "Try again")
        expect(banner).to_contain_text("now kept")
        assert stored(page, path) == offered.decode()
        assert page.faults == []


def test_what_a_browser_has_stored_in_format_1_is_taken_up(live_site, browser):
    """Its reader has dropped one of the two house rules that the site was exported with."""
    sample = json.loads((ROOT / "tests/formats/browser-storage-1.json").read_text("utf-8"))
    with reader(browser) as page:
        page.goto(live_site("rules.html"))
        page.evaluate("sample => Object.assign(localStorage, sample) && null", sample)
        page.goto(live_site("index.html"))
        expect(page.locator("main input[data-chapter='toy-battle/01-movement']")).to_be_checked()
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        page.goto(live_site(f"shared.html#{write_link(SHOT_AT_18, {})}"))
        board = page.locator(".rk")
        press(board, re.compile("Save, open"))
        expect(field(board, "Open a saved scenario")).to_contain_text("wading")
        house = stored(page, "/reader/house-rules.toml")
        assert ("brick-18-pips" in house, "gamma-veteran-swamp" in house) == (True, False)
        assert page.faults == []


def test_a_rename_that_does_not_fit_keeps_the_old_file_and_a_deletion_makes_room(live_site, browser):
    with reader(browser) as page:
        page.goto(live_site("rules.html"))
        page.evaluate("async () => { window.store = await import(`./${book.settings.assets}storage.js`) }")

        def save(changes):
            return page.evaluate("changes => store.save(changes)", changes)

        assert save({"/reader/a.toml": "short", "/reader/big.toml": "x" * 500})
        page.evaluate(FILL)
        assert not save({"/reader/a.toml": None, "/reader/b.toml": "longer" * 20})
        assert (stored(page, "/reader/a.toml"), stored(page, "/reader/b.toml")) == ("short", None)
        assert save({"/reader/big.toml": None})
        assert (stored(page, "/reader/a.toml"), stored(page, "/reader/b.toml")) == (None, "longer" * 20)


def test_a_tick_that_does_not_fit_is_told_of_and_kept_with_the_next(site, browser):
    with reader(browser) as page:
        page.goto((site / "index.html").as_uri())
        first, second, third = page.locator(".book-list input").all()[:3]
        first.check()
        older = stored(page, "bookmarks")
        page.evaluate(FILL)
        second.check()
        expect(page.get_by_role("alert")).to_contain_text("NOT kept")
        assert stored(page, "bookmarks") == older
        page.evaluate(MAKE_ROOM)
        third.check()
        page.reload()
        expect(page.locator(".book-list input:checked")).to_have_count(3)
