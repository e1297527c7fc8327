import re

import nbformat
import pytest

from rules_kit.book import first_picture
from rules_kit.book.pairs import CODE_ON_SHOW
from rules_kit.chapters import chapter_sources
from tests.teach.lessons.evening import WALK


def chapter(scenario):
    sources = ["from rules_kit import *", f"exhibit({scenario!r})", "raise SystemExit"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(one) for one in sources])
    notebook.metadata[first_picture.KEY] = first_picture.drawn(notebook.cells)
    return notebook


def board(scenario):
    (html,) = first_picture.stored(chapter(scenario)).values()
    return re.search(r'<div class="rk-lower">.*?</svg></div>', html, re.S)[0]


def test_the_board_is_the_same_whatever_the_ruling():
    assert 'data-piece="Gorgo"' in board(WALK)
    assert board(WALK) == board(WALK.change({"ask.pace": "run"})) == board(WALK.change({"ask.to": "C1"}))


def test_an_edit_of_the_boards_cell_or_an_earlier_one_drops_the_picture():
    for edited, shown in ((0, []), (1, []), (2, [1])):
        notebook = chapter(WALK)
        notebook.cells[edited].source += "  # Changed."
        assert list(first_picture.stored(notebook)) == shown


@pytest.mark.parametrize("source", chapter_sources(), ids=lambda source: source.stem)
def test_each_chapter_with_a_board_stores_its_first_picture(source):
    notebook = nbformat.read(source.with_suffix(".ipynb"), 4)
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    stills = (output.get("data", {}).get("text/html", "") for output in outputs)
    has_a_board = any('<div class="rk-at-board">' in html for html in stills)
    assert first_picture.stored(notebook) or not has_a_board or source.stem == CODE_ON_SHOW
