"""What goes inside the frame: a notebook's prose, with its exhibits between."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Literal

from markdown_it.token import Token

from rules_kit import glossary
from rules_kit.chapters import ANCHOR
from rules_kit.teach.search.app import house_rules_html

from .contents import Contents
from .minutes import minutes
from .prose import Heading, heading_at, headings, parse, to_html, without_onward_links

HOME = "index"


@dataclass(frozen=True)
class Page:
    title: str
    body: str
    """HTML."""
    path: str = ""
    """A notebook's path from the book's folder, without a suffix."""
    sections: Sequence[Heading] = ()
    minutes: int = 0
    layout: Literal["chapter", "home", "search"] = "chapter"
    has_search: bool = False
    """Whether a chapter ends with the frame's search box."""
    notice: str = ""
    """What this copy of the page cannot do. It stands above the rest."""


SEARCH_PAGE = Page("Search", "", layout="search")


def prose_block(html: str) -> str:
    return f'<div class="book-prose">{html}</div>' if html.strip() else ""


def _without_contents(tokens: Sequence[Token], contents: Contents) -> list[Token]:
    """The tokens of a cell of `index.md`, less those that the home page lays out in its own way."""
    parts = [part.heading for part in contents.parts]
    kept = []
    skipping_until = ""
    for token, following in zip_longest(tokens, tokens[1:]):
        heading = heading_at(token, following)
        if heading == contents.heading:
            skipping_until = "paragraph_close" if contents.tagline else "heading_close"
        elif heading and heading.level <= 2:
            skipping_until = "the next section" if heading in parts else ""
        if not skipping_until:
            kept.append(token)
        elif token.type == skipping_until:
            skipping_until = ""
    return kept


def _is_search_box(cell: Any) -> bool:
    return bool(cell.cell_type == "code" and cell.source.rstrip().endswith("\nsearch()"))


def _with_house_rules(tokens: Sequence[Token], house: Mapping[str, str]) -> Iterator[Token]:
    """The prose gives the book's reading, so a reader's own follows each paragraph that it overrules."""
    rules: list[str] = []
    for token in tokens:
        yield token
        rules += ANCHOR.findall(token.content)
        if rules and token.level == 0 and token.nesting <= 0:
            yield Token("html_block", "", 0, content=house_rules_html(rules, house, and_the_others=True))
            rules = []


def notebook_page(
    path: str,
    cells: Sequence[Any],
    outputs: Mapping[int, str],
    contents: Contents,
    house: Mapping[str, str] | None = None,
) -> Page:
    """A notebook's page. `outputs` holds the HTML that stands for each code cell, by the cell's index."""
    is_home = path == HOME and bool(contents.parts)
    # On these pages the frame's own search box stands in for the notebook's. It needs no kernel.
    has_search = (is_home or path.endswith(f"/{glossary.NAME}")) and any(map(_is_search_box, cells))
    blocks: list[str] = []
    found: list[Heading] = []
    for index, cell in enumerate(cells):
        if cell.cell_type == "markdown":
            ends_a_chapter = index == len(cells) - 1 and contents.part_of(path)
            tokens = parse(without_onward_links(cell.source) if ends_a_chapter else cell.source)
            if is_home:
                tokens = _without_contents(tokens, contents)
            found += headings(tokens)
            tokens = list(_with_house_rules(tokens, house or {}))
            blocks.append(prose_block(to_html(tokens, cell.get("attachments", {}))))
        elif cell.cell_type == "raw":
            if cell.metadata.get("raw_mimetype", "") in ("", "text/html"):
                blocks.append(prose_block(cell.source))
        elif not (has_search and _is_search_box(cell)):
            blocks.append(outputs.get(index, ""))
    body = "\n".join(blocks)
    if is_home:
        return Page(contents.heading.title, body, path, layout="home")
    title = next((heading.title for heading in found if heading.level == 1), path.rpartition("/")[2])
    sections = [heading for heading in found if heading.level == 2]
    return Page(title, body, path, sections, minutes(cells), has_search=has_search)
