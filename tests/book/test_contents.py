"""The contents, and what is derived from a chapter's own text: its anchors, its minutes and its page."""

import posixpath
import re
from collections import Counter

import jupytext
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from rules_kit.book.anchors import anchor_table
from rules_kit.book.contents import Contents, read_contents
from rules_kit.book.minutes import minutes
from rules_kit.book.pages import notebook_page
from rules_kit.book.prose import anchors, without_onward_links
from rules_kit.chapters import book_folder
from tests.driving import CHAPTERS

BOOK = read_contents(book_folder())
INDEX = """# Club book

Our own *words*.

Welcome.

## Chess

![A rook](rook.svg)

An old game.

### Openings

1. [First **moves**](chess/a.ipynb): pawns, mostly
2. [Not written yet](chess/missing.ipynb)

### Later

3. [Free play](chess/my%20b-sandbox.ipynb)
4. See [another book](https://example.org/c.ipynb)

## Extras

- [Tinker](own.ipynb "Opens in JupyterLab")

## Thanks

To everyone.
"""


@pytest.fixture
def club(tmp_path):
    (tmp_path / "chess").mkdir()
    for name in ("chess/a", "chess/my b-sandbox", "own"):
        (tmp_path / f"{name}.ipynb").touch()
    (tmp_path / "index.md").write_text(INDEX, "utf-8")
    return read_contents(tmp_path)


def test_the_contents_are_read_from_the_index_and_list_only_what_exists(club):
    chess, extras = club.parts
    assert (club.heading.title, club.tagline, club.games) == ("Club book", "Our own words.", [chess])
    assert (chess.blurb, chess.picture, chess.picture_words) == ("An old game.", "rook.svg", "A rook")
    assert [(one.number, one.path, one.title, one.note, one.group, one.kind) for one in chess.chapters] == [
        (1, "chess/a", "First moves", "pawns, mostly", "Openings", "chapter"),
        (2, "chess/my b-sandbox", "Free play", "", "Later", "sandbox"),
    ]
    assert [(one.number, one.opens_in_lab) for one in extras.chapters] == [(None, True)]


@pytest.mark.parametrize(
    "index", [None, b"", b"\xff\xfe## \x00[", b"1. [A](a.ipynb)", b"## A\n- \n- [](.ipynb)"]
)
def test_a_missing_or_damaged_index_gives_no_chapters(tmp_path, index):
    if index is not None:
        (tmp_path / "index.md").write_bytes(index)
    assert read_contents(tmp_path).chapters == []


def test_the_home_page_keeps_whatever_it_does_not_lay_out_itself(club):
    cells = [new_markdown_cell(INDEX), new_code_cell("import x\nsearch()"), new_code_cell("mine()")]
    body = notebook_page("index", cells, {1: "THE BOX", 2: "MY OUTPUT"}, club).body
    assert re.sub("<.*?>", " ", body).split() == ["Welcome.", "Thanks", "To", "everyone.", "MY", "OUTPUT"]


def test_a_notebook_outside_the_contents_keeps_its_links_and_pasted_pictures():
    pasted = {"my map.png": {"image/png": "QUJD"}}
    cell = new_markdown_cell(
        "![Map](attachment:my%20map.png)\n\n[Contents](../index.ipynb)", attachments=pasted
    )
    page = notebook_page("notes/friday", [cell], {}, Contents())
    assert page.title == "friday"
    assert '<img src="data:image/png;base64,QUJD"' in page.body
    assert ">Contents</a>" in page.body


def test_the_index_lists_each_chapter_once_under_the_number_that_its_page_shows():
    assert sorted(chapter.path for chapter in BOOK.chapters) == sorted(set(CHAPTERS) - {"index"})
    written = re.findall(r"(?m)^(\d+)\. \[.*?\]\((.*?)\.ipynb", CHAPTERS["index"].read_text("utf-8"))
    assert written == [(str(chapter.number), chapter.path) for chapter in BOOK.chapters if chapter.number]


@pytest.mark.parametrize("game", BOOK.games, ids=lambda game: game.heading.title)
def test_the_next_link_for_jupyterlab_agrees_with_the_contents(game):
    for chapter, following in zip(game.chapters, game.chapters[1:], strict=False):
        last_lines = CHAPTERS[chapter.path].read_text("utf-8").rpartition("\n\n")[2]
        address = posixpath.relpath(following.path, posixpath.dirname(chapter.path))
        assert f"({address}.ipynb)" in last_lines, chapter.path


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Go on.\n\nNext: [Two](02.ipynb) · [Contents](../index.ipynb)\n", "Go on."),
        ("Go on.\n\n[Contents](../index.ipynb)", "Go on."),
        ("[Contents](../index.ipynb)", ""),
        ("Back to the [contents](../index.ipynb).", ""),
        ("Now the extras: [Two](02.ipynb) ·\n[Contents](../index.ipynb)", "Now the extras: [Two](02.ipynb)"),
        ("Or see the\n[contents](../index.ipynb).", "Or see the\n[contents](../index.ipynb)."),
    ],
)
def test_only_the_closing_links_are_left_to_jupyterlab(written, shown):
    assert without_onward_links(written).strip() == shown


def test_a_heading_has_the_anchor_that_jupyterlab_gives_it():
    source = '## <a id="own"></a>Can I *hit* `it`?\n\n```\n# A comment\n```\n\n### Minutes 0–3: moving'
    assert anchors(source) == ["Can-I-hit-it?", "Minutes-0–3:-moving", "own"]


def test_no_chapter_has_the_same_anchor_twice_and_each_renamed_heading_leads_to_one():
    table = anchor_table(book_folder())
    places = [f"{chapter['path']}#{anchor}" for chapter in table["chapters"] for anchor in chapter["anchors"]]
    in_chapters = [place for place in places if not place.startswith("index#")]  # Games share group names.
    assert [place for place, count in Counter(in_chapters).items() if count > 1] == []
    assert set(table["renamed"].values()) <= set(places)


@pytest.mark.parametrize(
    ("words", "code", "expected"),
    [
        (1, "", 1),
        (499, "", 2),
        (500, "", 3),
        (400, "from rules_kit import exhibit, quiz\nscene = Scenario()", 2),
        (400, "exhibit(\n    scene)\ndrill('x')\nquiz(scene)\nquiz(scene)", 5),
    ],
)
def test_minutes_count_words_and_things_to_try(words, code, expected):
    prose = '<a id="a.rule"></a>' + "[word](a/long/address.ipynb) " * words
    assert minutes(jupytext.reads(f"{prose}\n\n```python\n{code}\n```\n", "md").cells) == expected
