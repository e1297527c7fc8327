"""A game's terms, read from the one place where they are written: the `glossary.md` beside its chapters."""

import re
from dataclasses import dataclass
from pathlib import Path

from rules_kit.chapters import CLOSING_LINK, TERM

from .prose import parse, plain_text

NAME = "glossary"


@dataclass(frozen=True)
class Term:
    anchor: str
    words: tuple[str, ...]
    """The term, and its other forms."""
    meaning: str


def read_terms(folder: Path) -> list[Term]:
    """Each entry of the glossary in a folder. A reader may have edited it, so nothing here can fail."""
    try:
        tokens = parse((folder / f"{NAME}.md").read_text(encoding="utf-8-sig", errors="replace"))
    except OSError:
        return []
    terms = []
    for entry in filter(None, (TERM.fullmatch(token.content) for token in tokens)):
        anchor, words, meaning = entry.groups()
        inline = [child for token in parse(CLOSING_LINK.sub("", meaning)) for child in token.children or ()]
        terms.append(Term(anchor, tuple(re.findall(r"\*\*([^*]+)\*\*", words)), plain_text(inline)))
    return terms
