"""Finds the book's chapters, and the chapter that explains each rule."""

import re
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ANCHOR = re.compile(r'<a id="([^"]+)"></a>')
"""A chapter claims a rule by putting this, with the rule's id, where it explains it."""
CHAPTERS: ContextVar[Path | None] = ContextVar("chapters", default=None)
"""Set by an export of the reader's own chapters, before any are read."""


def book_folder() -> Path:
    """The notebooks: inside the package when it is installed from a wheel, else beside it."""
    if chosen := CHAPTERS.get():
        return chosen
    package = Path(__file__).resolve().parent
    return package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"


def chapter_sources() -> list[Path]:
    """The Markdown half of each chapter's pair."""
    folder = book_folder()
    return sorted([*folder.glob("*.md"), *folder.glob("[!.]*/*.md")])


@dataclass(frozen=True)
class Home:
    """Where a rule is explained."""

    chapter: str
    """The notebook's path from the book's folder."""
    title: str
    heading: str


@cache
def rule_homes() -> Mapping[str, Home]:
    """Each anchored rule's place in the book."""
    homes = {}
    for source in chapter_sources():
        chapter = source.relative_to(book_folder()).with_suffix(".ipynb").as_posix()
        title = heading = ""
        prose = re.sub(r"(?ms)\A---$.*?^---$|^```.*?^```$", "", source.read_text(encoding="utf-8"))
        for line in prose.splitlines():
            if line.startswith("#"):
                heading = ANCHOR.sub("", line).strip("# ")
                title = title or heading
            for rule in ANCHOR.findall(line):
                homes[rule] = Home(chapter, title, heading)
    return homes


def place_of(anchor: str) -> str | None:
    """The notebook and anchor that explain a rule, from the book's folder. A term's place is its own."""
    if "#" in anchor:
        return anchor
    home = rule_homes().get(anchor)
    return f"{home.chapter}#{anchor}" if home else None
