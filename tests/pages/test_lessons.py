"""A teacher's evening in a real browser, in the notebooks and on the site, with no code typed."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from rules_kit import Scenario
from tests.browser import click_space, download, field, open_chapter, press, reader, upload, wait_for_kernel
from tests.selection import STARTS_KERNELS
from tests.teach.lessons.evening import BATTLE, LOSES, REACHES, SECRET, SHOT, WALK, WHERE

pytestmark = pytest.mark.full
INCHES = Scenario(game="tbs-board", question="convert", ask={"inches": 12})
POSITIONS = [  # Each with its question, how it is answered, what about, and what four learners say.
    (WALK, WHERE, "Tapping a space", "reach", ["C1", "D1", "D1", "B1"]),
    (SHOT, REACHES, "A choice", "in_range", ["No", "No", "Yes", "No"]),
    (BATTLE, LOSES, "A number", "popcorn_lost", ["2", "2", "3", "1"]),
    (SHOT, "What is the modifier?", "A number", "modifier", ["0", "0", "0", "-1"]),
    (INCHES, "How many spaces of range?", "A number", "range", ["4", "6", "6", "6"]),
]
ABOUT = {
    "reach": "Any space that it can reach",
    "in_range": "Whether it is in range",
    "popcorn_lost": "How much Popcorn the loser loses",
    "modifier": "The modifier to hit",
    "range": "The spaces of range",
}
LEARNERS = ["Ada", "Ben", "Cy", "Di"]


@pytest.fixture(params=[pytest.param("notebooks", marks=STARTS_KERNELS), "site"])
def visit(request):
    """Opens a chapter, and gives its first exhibit, awake."""

    def in_the_notebooks(page, chapter):
        open_chapter(page, request.getfixturevalue("book").url(f"{chapter}.ipynb"))
        return page.locator(".rk").first

    def on_the_site(page, chapter):
        page.goto(request.getfixturevalue("live_site")(f"{chapter}.html"))
        host = page.locator("[data-cell]").first
        host.evaluate("host => host.click()")
        expect(host.locator(".rk-group").first).to_be_visible(timeout=120_000)
        return host.locator(".rk")

    return on_the_site if request.param == "site" else in_the_notebooks


def type_in(exhibit, label, text):
    wait_for_kernel(exhibit.page)
    box = exhibit.get_by_label(label)
    box.fill(text)
    box.blur()
    wait_for_kernel(exhibit.page)


def build(board):
    press(board, re.compile("Save, open"))
    for scenario, prompt, way, about, _ in POSITIONS:
        upload(board, f"{about}.toml", scenario.to_toml().encode())
        expect(board).to_contain_text(f"{about}.toml")
        press(board, "Add to lesson")
        type_in(board, "Your question", prompt)
        press(board, re.compile(way))
        wait_for_kernel(board.page)
        choice = field(board, "It is about")
        labels = [
            label.replace("\u200b", "").replace("\xa0", " ")
            for label in choice.locator("option").all_text_contents()
        ]
        choice.select_option(index=labels.index(ABOUT[about]))
        type_in(board, "Your notes", SECRET)
        press(board, "Add it")
        expect(board).to_contain_text("now has")


def present(lesson):
    page = lesson.page
    press(lesson, "► Present")
    for _, prompt, way, _, answers in POSITIONS:
        expect(lesson.locator(".rk-prompt")).to_have_text(prompt)
        assert lesson.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
        for name, given in zip(LEARNERS, answers, strict=True):
            expect(lesson).to_contain_text(f"{name}, your answer?")
            if way == "A number":
                type_in(lesson, "Your answer", given)
            else:
                (press if way == "A choice" else click_space)(lesson, given)
        expect(lesson).to_contain_text("Every answer is in.")
        expect(lesson).not_to_contain_text("The answer:")
        page.keyboard.press("ArrowDown")
        expect(lesson).to_contain_text("The answer:")
        assert SECRET not in lesson.text_content()
        page.keyboard.press("ArrowRight")
    press(lesson, "See the results")


def pages_of(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def test_a_lesson_is_built_presented_marked_and_printed(visit, browser):
    with reader(browser) as page:
        build(visit(page, "toy-battle/05-board-sandbox"))
        lesson = visit(page, "at-the-table/05-your-own-lesson")
        type_in(lesson, "Add learners", "Ada, Ben, Cy, Di, ada")
        present(lesson)
        scores = lesson.locator(".rk-at-results td:nth-child(2)")
        expect(scores).to_have_text(["5 of 5", "3 of 5", "1 of 5", "2 of 5"])
        expect(lesson.locator(".rk-questions")).to_contain_text("✗ 6 (×3: Ben, Cy and Di)")
        press(lesson, "‹ Back to the lesson")
        pack = pages_of(download(lesson, re.compile("pack.*A4")))
        key = pages_of(download(lesson, re.compile("key.*A4")))
        assert [[prompt in sheet for _, prompt, *_ in POSITIONS].count(True) for sheet in pack] == [2, 2, 1]
        assert not any(SECRET in sheet or re.search(r"(?i)\btap", sheet) for sheet in pack)
        assert len(key) == 1
        assert SECRET in key[0]
        assert page.faults == []


def test_the_site_fetches_its_printer_at_the_first_print_and_tries_again(live_site, browser):
    with reader(browser) as page:
        fetched = []

        def offline_at_first(route):
            fetched.append(route.request.url)
            return route.continue_() if fetched[3:] else route.abort()  # Each print tries three times.

        page.context.route("**/print.zip", offline_at_first)
        page.goto(live_site("shared.html"))
        board = page.locator(".rk").first
        expect(board.locator(".rk-group").first).to_be_visible(timeout=120_000)
        press(board, re.compile("Save, open"))
        upload(board, "battle.toml", BATTLE.to_toml().encode())
        expect(board).to_contain_text("battle.toml")
        assert fetched == []
        press(board, "Print (A4 PDF)")
        expect(board).to_contain_text("Are you online?")
        (sheet,) = pages_of(download(board, "Print (A4 PDF)"))
        assert "Elvin · Bioborg" in sheet
        assert "Elvin wins 11 to 9." in pages_of(download(board, "Print the key (A4 PDF)"))[0]
        assert len(fetched) == 4
