"""The live board in real Chromium: previews, motion, size, and what a finger does to it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import (
    answer_any,
    field,
    middle,
    open_chapter,
    press,
    problems_tried,
    reader,
    swipe,
    wait_for_kernel,
)
from tests.selection import STARTS_KERNELS

pytestmark = [pytest.mark.full, STARTS_KERNELS]
BOX = "one => one.getBoundingClientRect().toJSON()"


def opened(page, book, chapter, place=0):
    open_chapter(page, book.url(f"{chapter}.ipynb"))
    return page.locator(".rk").nth(place)


def test_hover_and_focus_preview_a_path_and_its_cost_with_no_kernel(book, browser):
    with reader(browser) as page:
        board = opened(page, book, "toy-battle/01-movement")
        book.end_kernels()
        page.mouse.move(*middle(board, "D3"))
        expect(board.locator(".rk-cost")).to_have_text("2 of 3")
        assert board.locator(".rk-way").get_attribute("d").count("L") == 2
        page.mouse.move(*middle(board, "I3"))
        expect(board.locator(".rk-cost")).to_be_hidden()
        board.locator(".rk-board").press("ArrowRight")
        expect(board.locator(".rk-cost")).to_have_text("1 of 3")


@pytest.mark.parametrize("motion", [True, False], ids=["motion", "reduced motion"])
def test_a_throw_plays_out_unless_motion_is_reduced_and_a_tap_skips_ahead(book, browser, motion):
    with reader(browser, motion=motion) as page:
        table = opened(page, book, "monsterpocalypse/10-sandbox")
        field(table, "Start from").select_option(label="A trigger at almost every step")
        press(table, "Step through it")
        expect(table.locator(".rk-rail")).to_be_visible()
        page.clock.install()  # With the page's clock stopped, the film cannot end by itself.
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
        table.get_by_role("button", name=re.compile("^Step 4")).dispatch_event("click")
        expect(table.locator(".rk-callout").first).to_be_attached()
        assert bool(table.locator(".rk-actor").count()) == motion
        if motion:
            assert not table.locator(".rk-film .rk-lot").count(), "an empty lot hides its building"
            verdict = table.locator(".rk-verdict").inner_text()
            page.mouse.click(*middle(table, "A1"))
            expect(table.locator(".rk-film")).to_have_count(0)
            assert table.locator(".rk-verdict").inner_text() == verdict


def test_nothing_tells_how_a_roll_went_until_its_dice_have_landed(book, browser):
    opacity_at = """(part, time) => {
        for (const animation of document.getAnimations()) animation.currentTime = time;
        return getComputedStyle(part).opacity;
    }"""
    with reader(browser, motion=True) as page:
        open_chapter(page, book.url("monsterpocalypse/03a-brawls-and-blasts.ipynb"))
        table = page.locator(".rk", has_text="Round the back of the tower")
        page.add_style_tag(content=".rk * { animation-play-state: paused !important; }")
        press(table, re.compile("^Roll"))
        expect(table.locator(".rk-tumbling")).to_be_attached()
        wait_for_kernel(page)
        telling = table.locator(".rk-verdict, .rk-tally").all()
        assert [part.evaluate(opacity_at, 400) for part in telling] == ["0", "0"]
        assert [part.evaluate(opacity_at, 700) for part in telling] == ["1", "1"]


def test_on_a_phone_the_board_rail_verdict_and_next_fit_one_screen_at_every_stop(book, browser):
    with reader(browser, width=390, touch=True) as page:
        trace = opened(page, book, "monsterpocalypse/05-attack-timing")
        room = 844 - page.locator(".book-bar").bounding_box()["height"]
        onward, places = trace.get_by_role("button", name="Next ›"), set()
        while True:
            parts = trace.locator(".rk-scroller, .rk-rail, .rk-verdict, .rk-at-trace")
            boxes = parts.evaluate_all(f"all => all.map({BOX})")
            assert len(boxes) == 4
            assert max(box["bottom"] for box in boxes) - min(box["top"] for box in boxes) <= room
            if onward.is_disabled():
                break
            verdict = trace.locator(".rk-when").inner_text()
            press(trace, "Next ›", touch=True)
            expect(trace.locator(".rk-when")).not_to_have_text(verdict, use_inner_text=True)
            places.add(round(onward.bounding_box()["y"]))
        assert len(places) == 1, "Next moved under the finger"


def test_on_a_projector_a_sandbox_is_wide_and_can_fill_the_screen(book, browser):
    with reader(browser, width=1920) as page:
        page.set_viewport_size({"width": 1920, "height": 1080})
        for chapter in (
            "monsterpocalypse/10",
            "gammarauders/11",
            "toy-battle/05-board",
            "toy-battle/09-brickfield",
        ):
            table = opened(page, book, f"{chapter}-sandbox")
            assert table.locator(".rk-board").bounding_box()["width"] > 900, chapter
            book.end_kernels()
        table.evaluate("one => one.scrollIntoView({ behavior: 'instant' })")
        expect(table.locator(".rk-verdict")).to_be_in_viewport()
        press(table, "Full screen")
        assert table.bounding_box()["width"] == 1920


def terrain(table, spaces):
    return {table.locator(f'[data-space="{space}"]').get_attribute("data-says") for space in spaces}


def test_on_a_phone_a_slide_with_a_brush_scrolls_and_a_fast_stroke_leaves_no_holes(book, browser):
    wall = [f"{column}12" for column in "GHIJKLMNOP"]
    with reader(browser, width=390, touch=True) as page:
        table = opened(page, book, "toy-battle/09-brickfield-sandbox")
        press(table, "✎ Edit", touch=True)
        press(table, "Paint", touch=True)
        press(table, "Water", touch=True)
        expect(table.locator(".rk-brush")).to_be_visible()
        wait_for_kernel(page)
        scroller, bare = table.locator(".rk-scroller"), terrain(table, wall)
        x, y = middle(table, "P12")
        before = scroller.evaluate("one => one.scrollLeft")
        swipe(page, (x, y), (x - 120, y))
        expect(scroller).not_to_have_js_property("scrollLeft", before)
        wait_for_kernel(page)
        assert terrain(table, wall) == bare
        expect(table.get_by_role("button", name="Undo")).to_be_disabled()

        scroller.evaluate("one => one.scrollLeft = 0")
        middle(table, wall[-1])
        swipe(
            page, middle(table, wall[0]), middle(table, wall[-1]), steps=2, held=table.locator(".rk-stroke")
        )
        for space in wall:
            expect(table.locator(f'[data-space="{space}"]')).to_have_attribute(
                "data-says", re.compile("water")
            )

        width = table.locator(".rk-board").bounding_box()["width"]
        press(table, "Zoom in", touch=True)
        assert table.locator(".rk-board").bounding_box()["width"] > 1.3 * width


def test_a_drill_scores_no_problem_that_was_not_seen(book, browser):
    with reader(browser, width=390, touch=True) as page:
        drill = opened(page, book, "toy-battle/01-movement", -1)
        expect(field(drill, "Add a learner")).to_be_visible()  # Until it is drawn, a quiz is the last.
        prompt = drill.locator(".rk-prompt").inner_text()
        field(drill, "Add a learner").fill("Ada")
        answer_any(drill)
        expect(drill).to_contain_text("How Ada is doing")
        assert (drill.locator(".rk-prompt").inner_text(), problems_tried(drill)) == (prompt, 1)

        onward = drill.get_by_role("button", name="Next problem ›")
        onward.scroll_into_view_if_needed()
        box = onward.bounding_box()
        for _ in range(2):
            page.touchscreen.tap(box["x"] + 20, box["y"] + 15)
            wait_for_kernel(page)
            expect(onward).to_be_disabled()
        assert problems_tried(drill) == 1
        expect(drill.locator(".rk-correct, .rk-wrong")).to_have_count(0)
