"""The book's contents, read from the one place where they are written: `index.md`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

from markdown_it.token import Token

from rules_kit.glossary import Glossary, read_glossary

from .prose import Heading, heading_at, parse, plain_text

TITLE = "Giant Monster Rulebook"
OPENS_IN_LAB = "Opens in JupyterLab"
"""A link with this title leads to JupyterLab, and not to the reader's view."""


@dataclass(frozen=True)
class Chapter:
    """One line of the contents."""

    path: str
    """From the book's folder, without a suffix."""
    title: str
    note: str
    group: str
    number: int | None
    """Its place in its game. A chapter in a bulleted list has none, and takes no tick."""
    opens_in_lab: bool

    @property
    def kind(self) -> str:
        """`play` in the folder of that name, `sandbox` or `lesson` if its name ends so, or else `chapter`."""
        if self.path.startswith("play/"):
            return "play"
        ending = self.path.rpartition("-")[2]
        return ending if ending in ("sandbox", "lesson") else "chapter"


@dataclass
class Part:
    """A `##` section of the contents that lists chapters."""

    heading: Heading
    blurb: str = ""
    picture: str = ""
    picture_words: str = ""
    chapters: list[Chapter] = field(default_factory=list)
    glossary: Glossary = field(default_factory=Glossary)

    @property
    def folder(self) -> str:
        """That of its first chapter, where its glossary is."""
        return self.chapters[0].path.rpartition("/")[0]

    @property
    def is_game(self) -> bool:
        return any(chapter.number for chapter in self.chapters)

    def of_kind(self, kind: str) -> list[Chapter]:
        return [chapter for chapter in self.chapters if chapter.kind == kind]


@dataclass
class Contents:
    """The book's title, the paragraph under it, and its parts."""

    heading: Heading = field(default_factory=lambda: Heading(1, TITLE))
    tagline: str = ""
    parts: list[Part] = field(default_factory=list)

    @property
    def games(self) -> list[Part]:
        return [part for part in self.parts if part.is_game]

    @property
    def chapters(self) -> list[Chapter]:
        return [chapter for part in self.parts for chapter in part.chapters]

    def part_of(self, path: str) -> Part | None:
        for part in self.parts:
            if any(chapter.path == path for chapter in part.chapters):
                return part
        return None


def _chapter(line: Sequence[Token], group: str, number: int | None) -> Chapter | None:
    """The chapter of a list item that starts with a link to a notebook."""
    if not line or line[0].type != "link_open":
        return None
    address = unquote(str(line[0].attrGet("href")))
    if not address.endswith(".ipynb") or ":" in address:
        return None
    end = [token.type for token in line].index("link_close")
    return Chapter(
        path=address.removesuffix(".ipynb"),
        title=plain_text(line[:end]),
        note=plain_text(line[end:]).lstrip(":, "),
        group=group,
        number=number,
        opens_in_lab=line[0].attrGet("title") == OPENS_IN_LAB,
    )


def _read_part(heading: Heading, tokens: Sequence[Token], folder: Path) -> Part:
    part, group, numbered = Part(heading), "", False
    for opening, text in pairwise(tokens):
        line = text.children or []
        if subheading := heading_at(opening, text):
            group = subheading.title
        elif opening.type == "list_item_open":
            numbered = bool(opening.info)
        elif opening.type == "paragraph_open" and opening.level > 0:
            chapter = _chapter(line, group, len(part.chapters) + 1 if numbered else None)
            if chapter and _exists(folder, chapter):
                part.chapters.append(chapter)
        elif opening.type == "paragraph_open":
            part.blurb = part.blurb or plain_text(line)
            for token in line:
                if token.type == "image":
                    part.picture, part.picture_words = str(token.attrGet("src")), token.content
    return part


def _exists(folder: Path, chapter: Chapter) -> bool:
    try:
        return (folder / f"{chapter.path}.ipynb").is_file()
    except OSError:
        return False


def read_contents(folder: Path) -> Contents:
    """The contents of the book in a folder. A reader may have edited them, so nothing here can fail."""
    try:
        tokens = parse((folder / "index.md").read_text(encoding="utf-8-sig", errors="replace"))
    except OSError:
        return Contents()
    sections: list[tuple[Heading, list[Token]]] = []
    for opening, text in pairwise(tokens):
        heading = heading_at(opening, text)
        if heading and heading.level <= 2:
            sections.append((heading, []))
        elif sections:
            sections[-1][1].append(opening)
    contents = Contents()
    for heading, section in sections:
        part = _read_part(heading, section, folder)
        if heading.level == 1:
            contents.heading, contents.tagline = heading, part.blurb
        elif part.chapters:
            if part.is_game:
                part.glossary = read_glossary(folder / part.folder)
            contents.parts.append(part)
    return contents
