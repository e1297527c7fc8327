"""Gammarauders in a real page: the lesson's game, stacks, and values that can be cleared."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import click_space, drag, field, open_chapter, press, reader, wait_for_kernel
from tests.selection import STARTS_KERNELS

pytestmark = [STARTS_KERNELS, pytest.mark.full]


@pytest.fixture
def opened(browser, book):
    """Opens a chapter, and gives the exhibit that holds some words."""
    with reader(browser) as page:

        def open_exhibit(chapter, words):
            open_chapter(page, book.url(f"gammarauders/{chapter}.ipynb"))
            place = next(n for n, text in enumerate(page.locator(".rk").all_inner_texts()) if words in text)
            return page.locator(".rk").nth(place)

        yield open_exhibit
        assert page.faults == []


def test_the_pod_grab_checks_moves_names_a_stack_and_keeps_its_deeds_on_offer(opened):
    game = opened("12-lesson", "Red scout")

    def enter(label, roll):
        wait_for_kernel(game.page)
        field(game, f"{label}: its dice add up to").fill(roll)
        game.page.keyboard.press("Enter")

    # Neither a drag nor two taps take a piece beyond its reach, or move it out of turn.
    drag(game, "F5", "E4")
    expect(game).to_contain_text("It is the turn of Red, not Blue.")
    click_space(game, "B1")
    click_space(game, "G5")
    expect(game).to_contain_text("Red scout cannot reach G5.")

    # Two pieces in one space keep their names and their Pods.
    drag(game, "B3", "D3")
    press(game, "Pick up Pod 2")
    press(game, "Red is done moving")
    expect(game.locator(".rk-rail")).to_contain_text("Blue to play")
    drag(game, "F3", "D3")
    expect(game).to_contain_text("Hoag reaches D3")
    for name, pods in (("Elvin", 2), ("Hoag", 1)):
        expect(game.locator(f'[data-piece="{name}"]')).to_have_text(re.compile(rf"{name}\s*{pods}"))
    press(game, "Blue is done moving")

    # A tap that moves nothing takes no deed away, and a tap on a rival in range attacks.
    click_space(game, "A1")
    expect(game).to_contain_text("That belongs in step 4")
    expect(game.get_by_role("button", name="Attack Hoag", exact=True)).to_be_visible()
    click_space(game, "D3")
    press(game, re.compile("More options"))
    enter("Elvin", "6")
    enter("Hoag", "1")
    click_space(game, "E3")
    press(game, "Carry it out: the loser goes to E3")
    press(game, "Red is done attacking")
    press(game, "Deal the turn order cards")
    expect(game.locator(".rk-rail")).to_contain_text("Round 2 of 3")


def test_a_weapon_and_a_roll_can_be_cleared(opened):
    box = opened("11-sandbox", "Start from")

    def clear(label):
        wait_for_kernel(box.page)
        box.locator(".rk-control", has_text=label).locator("xpath=following-sibling::*[1]").click()

    field(box, "Start from").select_option(label="Any battle, with no board")
    expect(box).to_contain_text("1d6 + 7")
    clear("Defender: weapon value")
    expect(box).to_contain_text("1d6 + 2")
    press(box, re.compile("More options"))
    field(box, "Defender: weapon mounts").fill("4")
    box.page.keyboard.press("Enter")
    expect(box).to_contain_text("Unarmed ATT")
    press(box, "Roll the dice")
    expect(box.locator("img.rk-die")).to_have_count(3)
    press(box, "Back to the odds")
    expect(box.locator(".rk-unrolled")).to_have_count(3)


def test_a_battle_is_stepped_through_on_a_phone_with_next_in_one_place(browser, book):
    with reader(browser, width=390, touch=True) as page:
        open_chapter(page, book.url("gammarauders/06b-sieges.ipynb"))
        siege = page.locator(".rk", has_text="Four players, one Fortress")
        onward, tank = siege.get_by_role("button", name="Next ›"), siege.locator('[data-piece="Tank 1"]')
        heights = []
        for words, tanks in (("Hoag wins 21 to 16.", 1), ("loses 5 Popcorn", 0), ("2 cards and 2 coups", 0)):
            heights.append(onward.bounding_box()["y"] - siege.bounding_box()["y"])
            press(siege, "Next ›", touch=True)
            expect(siege.locator(".rk-verdict")).to_contain_text(words)
            expect(tank).to_have_count(tanks)
        assert max(heights) - min(heights) < 1
        assert page.faults == []
