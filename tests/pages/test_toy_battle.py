"""The Toy Battle System's chapters, used with a mouse in the reader's view."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser import click_space, drag, field, open_chapter, press, reader, wait_for_kernel
from tests.selection import STARTS_KERNELS

pytestmark = [STARTS_KERNELS, pytest.mark.full]


@pytest.fixture
def opened(browser, book):
    """Opens a chapter, and gives the exhibit that has some words in it."""

    @contextmanager
    def open_exhibit(chapter, words):
        with reader(browser) as page:
            open_chapter(page, book.url(f"toy-battle/{chapter}.ipynb"))
            place = next(n for n, text in enumerate(page.locator(".rk").all_inner_texts()) if words in text)
            yield page.locator(".rk").nth(place)
            assert page.faults == []

    return open_exhibit


def choose(exhibit, label, option):
    wait_for_kernel(exhibit.page)
    field(exhibit, label).select_option(label=option)


def test_every_move_in_monster_tag_is_checked_and_the_book_replies(browser, book):
    with reader(browser) as page:
        open_chapter(page, book.url("play/monster-tag.ipynb"))
        tag = page.locator(".rk").first
        drag(tag, "A3", "I1")
        expect(tag).to_contain_text("Too far: it costs 8; Gorgo has 5.")
        click_space(tag, "D4")
        expect(tag).to_contain_text("D4 is a building")
        drag(tag, "I4", "A1")
        expect(tag).to_contain_text("It is Gorgo's turn, not Krakka's.")
        drag(tag, "A3", "F3")
        expect(tag).to_contain_text("Gorgo reaches F3 in 5 of 5 spaces.")
        click_space(tag, "C2")
        expect(tag).to_contain_text("Gorgo has already moved this turn.")
        press(tag, "Shoot for 1 point")
        expect(tag).to_contain_text("Gorgo's turn: move, then shoot. Round 2 of 3.", timeout=30_000)
        assert page.faults == []


def test_hexes_after_aiming_north_give_a_fresh_knock_back(opened):
    with opened("04-knock-back", "Krakka lands a punch") as punch:
        click_space(punch, "C1")
        expect(punch).to_contain_text("Gorgo ends on C1.")
        choose(punch, "Board", "Hexes")
        expect(punch).to_contain_text("Gorgo ends on D1.")


def test_the_sandbox_keeps_krakka_chosen_and_clears_a_range_and_a_roll(opened):
    with opened("05-board-sandbox", "Start from") as table:
        click_space(table, "K3")
        expect(table).to_contain_text("Krakka has 3 spaces of movement.")
        choose(table, "Question", "What does a knock-down do?")
        expect(table).to_contain_text("Krakka is knocked down")

        choose(table, "Question", "Which way does it go at random?")
        choose(table, "Your own d8", "3")
        expect(table).to_contain_text("It goes east, toward L3.")
        choose(table, "Your own d8", "(none)")
        expect(table).to_contain_text("Each has a 1 in 8 chance.")

        choose(table, "Start from", "The harbour, on hexes")
        click_space(table, "J1")
        expect(table).to_contain_text("out of range")
        press(table, "Clear")
        expect(table).not_to_contain_text("out of range")


def test_comet_is_dragged_onto_the_platform_by_either_leg(opened):
    with opened("08-brickfield-combat", "Behind the wall") as wall:
        for leg in ("B2", "B3"):
            expect(wall).to_contain_text("The attack is blocked")
            drag(wall, leg, "A5")
            expect(wall).to_contain_text("At 7 pips, the modifier is -1.")
            press(wall, "Reset")


def test_the_keyboard_carries_on_from_the_board_after_a_move_is_made(opened):
    with opened("01-movement", "Open ground") as ground:
        board = ground.locator(".rk-board")
        board.press("ArrowRight")
        board.press("Enter")
        ground.get_by_role("button", name="Make this move").press("Enter")
        expect(board).to_be_focused()
        ground.page.keyboard.press("ArrowRight")
        ground.page.keyboard.press("Enter")
        expect(ground).to_contain_text("Gorgo reaches D3 in 1 of 3 spaces.")


def test_a_tower_is_seen_to_fall_where_gorgo_lands_and_its_chip_hides_no_other(browser, book):
    rewind = "() => document.getAnimations().forEach(one => { one.pause(); one.currentTime = 0; })"
    with reader(browser, motion=True) as page:
        open_chapter(page, book.url("toy-battle/04-knock-back.ipynb"))
        crash = page.locator(".rk", has_text="Through one tower")
        wait_for_kernel(page)
        # The film ends on a timer, so without that timer it stays to be looked at.
        page.evaluate("""() => {
            const wait = setTimeout;
            window.setTimeout = (act, ...rest) => String(act).includes("playing.stop") || wait(act, ...rest);
            new MutationObserver(() => document.getAnimations().forEach((one) => one.pause()))
                .observe(document.body, { childList: true, subtree: true });
        }""")
        press(crash, "The building on D2 falls")
        expect(crash.locator(".rk-upper + .rk-film clipPath")).to_be_attached()
        page.evaluate(rewind)
        chip = crash.locator(".rk-upper .rk-callout")
        expect(chip).to_have_css("opacity", "0")
        page.evaluate("() => document.getAnimations().forEach(one => one.cancel())")
        words, tower = chip.bounding_box(), crash.locator('[data-space="F2"]').bounding_box()
        across = tower["x"] + tower["width"] / 2 - words["x"]
        down = tower["y"] + tower["height"] / 2 - words["y"]
        assert not (0 < across < words["width"] and 0 < down < words["height"])
