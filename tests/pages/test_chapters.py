"""Chapters in real Chromium: one of each game in the quick run, and all of them in the full run.

They are served by plain JupyterLab, as on a hub. The other tests of pages use `rules-kit`.
"""

from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import open_chapter, reader, wait_for_kernel
from tests.driving import CHAPTERS, READING_CHAPTERS
from tests.selection import STARTS_KERNELS

UNREADABLE = Path(__file__).with_name("checks.js").read_text("utf-8")
PICTURES_SHOW = "[...document.querySelectorAll('.book-prose img')].every(picture => picture.naturalWidth)"
ONE_OF_EACH_GAME = ["toy-battle/01-movement", "gammarauders/05-battles", "monsterpocalypse/05-attack-timing"]
THE_OTHERS = [
    pytest.param(name, marks=pytest.mark.full) for name in READING_CHAPTERS if name not in ONE_OF_EACH_GAME
]


def work(exhibit):
    """Use an exhibit's first control. False if it has none that always changes the page."""
    before = exhibit.inner_html()
    switch, choice = (
        exhibit.locator(".rk-right input[type=checkbox]"),
        exhibit.locator(".rk-head select, .rk-right select"),
    )
    button = exhibit.locator(".rk-right button:enabled:not(.mod-active)")
    slider = exhibit.locator(".rk-right .noUi-handle")
    if switch.count():
        switch.first.click()
    elif choice.count() and choice.first.locator("option").count() > 1:
        choice.first.select_option(index=0 if choice.first.evaluate("list => list.selectedIndex") else 1)
    elif button.count():
        button.first.click()
    elif slider.count():
        lowest = slider.first.get_attribute("aria-valuenow") == slider.first.get_attribute("aria-valuemin")
        slider.first.press("ArrowRight" if lowest else "ArrowLeft")
    else:
        return False
    expect(exhibit).not_to_have_js_property("innerHTML", before)
    wait_for_kernel(exhibit.page)
    return True


@STARTS_KERNELS
@pytest.mark.parametrize("chapter", ONE_OF_EACH_GAME + THE_OTHERS)
def test_a_chapter_opens_live_answers_clicks_and_can_be_read(chapter, hub, browser):
    stored = nbformat.read(CHAPTERS[chapter].with_suffix(".ipynb"), 4)
    with reader(browser) as page:
        open_chapter(page, hub.url(f"{chapter}.ipynb"))
        exhibits = page.locator(".rk")
        outputs = sum(len(cell.get("outputs", ())) for cell in stored.cells)
        # The home page and the glossaries have a search box of their own, in place of their first cell's.
        expect(exhibits).to_have_count(outputs - 1 if chapter.endswith(("index", "glossary")) else outputs)
        worked = [work(exhibit) for exhibit in exhibits.all()]
        assert any(worked) or not page.locator(".rk-verdict:not(.rk-pair *)").count()
        expect(page.get_by_text("Drawing the chart…")).to_have_count(0)
        page.wait_for_function(PICTURES_SHOW)
        text = page.inner_text("body")
        assert [
            word for word in ("rules_kit", "Traceback", "tripped over", "not answering") if word in text
        ] == []
        for width, scheme in ((1280, "light"), (390, "dark")):
            page.set_viewport_size({"width": width, "height": 900})
            page.emulate_media(color_scheme=scheme)
            # Voilà fits its panel to the window by script, a moment after the window has changed.
            page.wait_for_function("() => document.querySelector('.lm-BoxPanel')?.offsetWidth <= innerWidth")
            assert page.evaluate(UNREADABLE) == [], (width, scheme)
        assert page.faults == []
