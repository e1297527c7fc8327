"""Each game's glossary, as the pages read it."""

import re

import pytest

from rules_kit.book.contents import read_contents
from rules_kit.chapters import book_folder
from rules_kit.glossary import Term, read_glossary

GAMES = {game.folder: game for game in read_contents(book_folder()).games}


def test_an_entry_gives_its_forms_and_its_meaning_without_the_closing_link(tmp_path):
    (tmp_path / "glossary.md").write_text(
        '# Words\n\n- <a id="pip"></a>**pip**, **stud**: a *bump* on a\n'
        "  [brick](a.ipynb). [Bricks](b.ipynb#c)\n"
        "- Not an entry.\n"
    )
    assert read_glossary(tmp_path).terms == (Term("pip", ("pip", "stud"), "a bump on a brick.", "b.ipynb#c"),)
    assert read_glossary(tmp_path / "no such folder").terms == ()


@pytest.mark.parametrize("folder", GAMES)
def test_every_line_is_an_entry_in_order_and_no_word_has_two_meanings(folder):
    terms = GAMES[folder].glossary.terms
    source = (book_folder() / folder / "glossary.md").read_text("utf-8")
    assert len(terms) == len(re.findall(r"(?m)^- ", source)) > 0
    words = [word for term in terms for word in term.words]
    assert len(words) == len(set(words))
    firsts = [term.words[0].casefold() for term in terms]
    assert firsts == sorted(firsts)
