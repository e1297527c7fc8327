"""The search box of every page, and the page that answers it."""

import csv
import re

import pytest
from playwright.sync_api import expect

from rules_kit.teach.search.finder import find
from tests.browser import reader
from tests.searching import CHECKS
from tests.support import ROOT

pytestmark = pytest.mark.full
RANGE = "toy-battle/02-range"


def test_the_slash_key_asks_and_the_search_page_has_answered(host, browser):
    with reader(browser) as page:
        host.open(page, RANGE)
        page.keyboard.press("/")
        page.keyboard.type("vets/swamp")
        page.keyboard.press("Enter")
        expect(page).to_have_title("Search")
        box, hits = page.get_by_label("Ask the book"), page.locator(".rk-hit")
        expect(box).to_have_value("vets/swamp")
        expect(hits.first).to_contain_text("Veteran")
        box.fill("pizza recipe <img src=x>")
        expect(page.locator(".book-hits")).to_contain_text("No rule in this book")
        box.fill("both monsters die")
        page.get_by_role("radio", name="All games").check()
        hits.filter(has_text="a draw").get_by_role("link").click()
        expect(page.locator("[id='monpoc.faq.draw']")).to_be_in_viewport()
        page.go_back()
        expect(box).to_have_value("both monsters die")
        expect(hits.first).to_contain_text("a draw")
        assert page.faults == []


def test_on_a_phone_one_tap_opens_the_bars_search_box(host, browser):
    with reader(browser, width=390, touch=True) as page:
        host.open(page, RANGE)
        page.touchscreen.tap(365, 25)
        assert page.get_by_label("Search the book").bounding_box()["width"] > 250
        page.keyboard.type("18 studs\n")
        expect(page.locator(".rk-hit").first).to_be_in_viewport()


def test_the_bar_passes_its_game_along_and_back_keeps_it(host, browser):
    with reader(browser) as page:
        host.open(page, RANGE)
        page.get_by_label("Search the book").fill("water")
        page.keyboard.press("Enter")
        sources = page.locator(".rk-hit .rk-notes")
        expect(page.get_by_role("radio", name="Toy Battle")).to_be_checked()
        expect(sources.first).to_contain_text(re.compile("TBS|Toy Battle"))
        expect(sources.filter(has_text="Gammarauders")).to_have_count(0)
        page.get_by_role("radio", name="Gammarauders").check()
        expect(sources.first).to_contain_text("Gammarauders")
        page.locator(".rk-hit a").first.click()
        expect(page.locator("[id='gamma.terrain.water']")).to_be_in_viewport()
        page.go_back()
        expect(page.get_by_role("radio", name="Gammarauders")).to_be_checked()
        expect(sources.first).to_contain_text("Gammarauders")
        assert page.faults == []


@pytest.mark.parametrize("chapter", ["index", "monsterpocalypse/glossary"])
def test_back_keeps_the_question_in_a_pages_own_box(host, browser, chapter):
    with reader(browser) as page:
        host.open(page, chapter)
        box, hits = page.get_by_label("Ask the book"), page.locator(".rk-hit")
        box.fill("can Leviathron rampage")
        expect(page.locator(".book-hits")).to_contain_text("“Leviathron”")
        hits.first.get_by_role("link").click()
        expect(page.locator("[id='monpoc.base.rampage']")).to_be_in_viewport()
        page.go_back()
        expect(box).to_have_value("can Leviathron rampage")
        expect(hits.first).to_contain_text("Rampage")


@pytest.fixture(scope="module")
def plain_search(site, browser):
    """The plain site's search, as `tests.searching` calls one."""
    script = """([words, game]) => {
        const { entries, note } = book.find(words, game);
        return [entries.map((entry) => entry.id), note];
    }"""
    with reader(browser) as page:
        page.goto((site / "search.html").as_uri() + "?q=pod")
        page.locator(".rk-hit").first.wait_for()
        yield lambda words, game="": page.evaluate(script, [words, game])


@pytest.fixture
def word_search(plain_search):
    """Gives the ids that the plain site's search finds."""
    return lambda words: plain_search(words)[0]


@pytest.mark.parametrize("check", CHECKS)
def test_without_python(plain_search, check):
    check(plain_search)


def test_without_python_the_right_rule_is_in_the_top_three_for_nine_questions_in_ten(word_search):
    with (ROOT / "tests/teach/search/questions.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["rules"]]
    found = [row for row in rows if set(row["rules"].split()) & set(word_search(row["question"])[:3])]
    assert len(found) >= 0.9 * len(rows)


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("globicus", "monpoc.model.globbicus.bifurcate"),
        ("swmap", "gamma.terrain.swamp"),
        ("body sl", "monpoc.errata.body-slam"),
        ("can my tank go up a mountain?", "gamma.terrain.mountain"),
        ("gamma.faq.hoag", "gamma.faq.hoag"),
    ],
)
def test_without_python_slips_and_half_typed_words_find_the_rule(word_search, words, rule):
    assert rule in word_search(words)[:3]


@pytest.mark.parametrize("words", ["pizza recipe", "how do I castle in chess", "???", "怪獣", "__proto__"])
def test_without_python_nothing_relevant_finds_nothing(word_search, words):
    assert word_search(words) == []


def test_on_the_live_site_the_full_search_takes_over(live_site, browser):
    words = "can a monster step over units in water"
    with reader(browser) as page:
        page.goto(live_site(f"search.html?q={words}"))
        expect(page.locator(".book-hits[data-full]")).to_be_visible(timeout=90_000)
        links, found = page.locator(".rk-hit a"), find(words).entries
        expect(links).to_have_count(len(found))
        for link, entry in zip(links.all(), found, strict=True):
            expect(link).to_have_attribute("href", re.compile(f"/club/.*#{entry.home.split('#')[-1]}$"))
        assert page.faults == []
