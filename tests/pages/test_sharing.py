"""A link is copied or sent in one tap, and whoever follows it need not scroll."""

import re

import pytest
from playwright.sync_api import expect

from rules_kit.store.links import write_link
from tests.browser import press, reader
from tests.scenes import named

pytestmark = pytest.mark.full
SMALL_PHONE = {"width": 390, "height": 600}
LAPTOP = {"width": 1280, "height": 650}


@pytest.mark.parametrize(
    ("chapter", "drawer", "offer", "opens"),
    [
        ("play/tiny-town", "Save, open", "Share as a link", "shared.html#game.1."),
        ("toy-battle/11-lesson", "", "Share with learners", "lesson.html#1."),
    ],
)
def test_a_link_is_copied_or_handed_to_the_phone(chapter, drawer, offer, opens, live_site, browser):
    with reader(browser, width=390) as page:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.add_init_script("navigator.share = async ({ url }) => { window.sent = url; }")
        page.goto(live_site(f"{chapter}.html"))
        page.locator("[data-cell]").evaluate_all("all => all.forEach(host => host.click())")
        main = page.locator("main")
        if drawer:
            press(main, re.compile(drawer))
        press(main, offer)
        expect(main.get_by_role("button", name="Share…")).to_be_in_viewport()
        press(main, "Copy")
        expect(main.locator(".rk-is-share")).to_contain_text("Copied.")
        press(main, "Share…")
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied.startswith(live_site(opens)) and copied == page.evaluate("window.sent")

        page.set_viewport_size(SMALL_PHONE)
        for damaged in (copied[:-30], live_site(opens.partition("#")[0])):
            page.goto(damaged)
            expect(page.get_by_text("cut short")).to_be_in_viewport(ratio=1, timeout=90_000)
        assert page.faults == []


def test_a_friend_sees_the_ruling_on_the_first_screen_and_can_copy_without_a_clipboard(live_site, browser):
    tall = named("Gorgo").change({"notes": "A long story. " * 70, "board": {"size": [12, 14]}})
    with reader(browser, width=390) as page:
        page.add_init_script("delete Navigator.prototype.share; delete Navigator.prototype.clipboard;")
        page.goto(live_site(f"shared.html#{write_link(tall, {})}"))
        board = page.locator(".rk")
        for screen in (LAPTOP, SMALL_PHONE):
            page.set_viewport_size(screen)
            expect(board.locator(".rk-verdict")).to_be_in_viewport(ratio=1, timeout=90_000)
        press(board, re.compile("Save, open"))
        press(board, "Share as a link")
        press(board, "Copy")
        expect(board.locator(".rk-is-share")).to_contain_text("Copied.")
        expect(board.get_by_role("button", name="Share…")).to_have_count(0)
