"""A link to a rule or a heading goes on to wherever it now is."""

from urllib.parse import quote

import jupytext
import pytest
from playwright.sync_api import expect

from rules_kit import chapters
from rules_kit.book import editions
from rules_kit.book import site as exporter
from tests.book.reading import parsed
from tests.browser import reader, running_book
from tests.released.releases import RELEASES, without
from tests.selection import STARTS_KERNELS

pytestmark = pytest.mark.full
LONG = "\n\nWords.\n" * 60
SPLIT_BOOK = {
    "index": "# Book\n\n## Chess\n\n1. [A](chess/a.ipynb)\n2. [B](chess/b.ipynb)\n3. [C](chess/c.ipynb)\n\n"
    "## Go\n\n1. [D](go/d.ipynb)\n2. [E](go/e.ipynb)",
    "chess/a": f'# A{LONG}\n<a id="chess.pawn"></a>Pawns.\n\n## At the table',
    "chess/b": "# B\n\n## Stays",
    "chess/c": f'# C{LONG}\n<a id="chess.rook"></a>Rooks.\n\n## Who’s first – me?{LONG}\n## At the table',
    "go/d": '# D\n\n<a id="both.clock"></a>Clocks.\n\n## Ko',
    "go/e": "# E\n\n## Ko",
}
MOVES = [
    ("chess.rook", "C"),
    ("chess.pawn", "A"),
    ("both.clock", "D"),
    ("Who’s-first-–-me?", "C"),
    ("At-the-table", "C"),
    ("Stays", "B"),
]


@pytest.fixture(scope="module", params=[pytest.param("reader's view", marks=STARTS_KERNELS), "site"])
def chapter_b(request, tmp_path_factory):
    """The address of a chapter from which rules and sections have been moved."""
    scratch = tmp_path_factory.mktemp("split")
    folder = scratch / "chapters"
    for name, text in SPLIT_BOOK.items():
        source = folder / f"{name}.md"
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(text, "utf-8")
        notebook = jupytext.read(source)
        notebook.metadata = {
            "kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}
        }
        jupytext.write(notebook, source.with_suffix(".ipynb"))
    if request.param == "site":
        chapters.rule_homes()  # It is cached, and must be that of the real book.
        with pytest.MonkeyPatch.context() as patch:
            for module in (chapters, editions, exporter):
                patch.setattr(module, "book_folder", lambda: folder)
            exporter.export(scratch / "site", {}, live=False)
        yield (scratch / "site/chess/b.html").as_uri()
    else:
        with running_book(scratch / "home", "--chapters", str(folder)) as book:
            yield book.url("chess/b.ipynb")


@pytest.mark.parametrize(("anchor", "title"), MOVES)
def test_a_link_goes_on_to_its_anchors_new_chapter(chapter_b, browser, anchor, title):
    with reader(browser) as page:
        page.goto(f"{chapter_b}#{quote(anchor)}", wait_until="commit")
        expect(page.locator("h1")).to_have_text(title)
        expect(page.locator(f'[id="{anchor}"]')).to_be_in_viewport()
        page.go_back()
        assert page.url == "about:blank"


@pytest.mark.parametrize("anchor", ["Ko", "nowhere", "%E0%A4%A"], ids=["in two others", "unknown", "garbled"])
def test_a_link_with_no_sure_home_stays_on_its_chapter(chapter_b, browser, anchor):
    with reader(browser) as page:
        page.goto(f"{chapter_b}#{anchor}")
        page.wait_for_function("book.anchors")
        page.wait_for_timeout(200)
        expect(page.locator("h1")).to_have_text("B")
        assert page.faults == []


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.number)
def test_every_address_and_anchor_of_a_release_lands(release, site, browser):
    """Each anchor that is no longer in its chapter is followed."""
    with reader(browser) as page:
        for chapter, anchors in release.anchors.items():
            file = site / f"{chapter}.html"
            for anchor in without(anchors, parsed(file)[0]):
                page.goto(f"{file.as_uri()}#{quote(anchor)}", wait_until="commit")
                expect(page.locator(":target"), f"{chapter}#{anchor}").to_be_in_viewport()
        assert page.faults == []
