"""Names, pages, games and long posts, in the full search. tests/pages/test_search.py asks the plain site."""

import pytest

from rules_kit.teach.search.app import answer_html
from rules_kit.teach.search.finder import find
from rules_kit.teach.view import Context
from tests.searching import CHECKS


def search(words, game=""):
    found = find(words, game)
    return [[entry.rule.id for entry in found.entries], found.note]


@pytest.mark.parametrize("check", CHECKS)
def test_the_full_search(check):
    check(search)


def test_a_card_gives_its_figures_and_says_whose_they_are():
    html = answer_html("ares mothership", Context())
    assert "11 health, hyper at 5. Alpha: SPD 7, DEF 8, blast RNG 3, High Mobility" in html
    assert "BSData" in html and "fan transcription" in html


def test_a_term_links_to_its_own_games_glossary():
    html = answer_html("screening", Context(link=lambda anchor: anchor))
    assert 'href="monsterpocalypse/glossary.ipynb#screening"' in html
