"""A game's terms, read from the one place where they are written: the `glossary.md` beside its chapters."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from .chapters import ANCHOR, book_folder

NAME = "glossary"
_ENTRY = re.compile(rf"{ANCHOR.pattern}((?:\*\*[^*]+\*\*(?:, )?)+): (.+?)(?: \[[^]]+\]\(([^)]+)\)\.?)?")
_MARKUP = re.compile(r"[][*`]|(?<=\])\([^)]+\)")


@dataclass(frozen=True)
class Term:
    anchor: str
    words: tuple[str, ...]
    """The term, and its other forms."""
    meaning: str
    taught: str = ""
    """Its closing link."""


def _pattern_of(word: str) -> str:
    """A form with a capital, such as Pod, is only that term when it has one."""
    pattern = re.sub(r"[^\w\s]", r"\\\g<0>", word).replace(" ", r"\s+")
    return re.sub(r"^[a-z]", lambda first: f"[{first[0]}{first[0].upper()}]", pattern)


@dataclass(frozen=True)
class Glossary:
    terms: tuple[Term, ...] = ()

    @cached_property
    def forms(self) -> list[tuple[str, Term]]:
        """Longest first, so that a Power Die is not taken for a power."""
        forms = ((word, term) for term in self.terms for word in term.words)
        return sorted(forms, key=lambda form: -len(form[0]))

    @cached_property
    def pattern(self) -> str:
        """It finds any term, in Python or JavaScript, and has a group for each of `forms`."""
        groups = "|".join(f"({_pattern_of(word)})" for word, _ in self.forms)
        return rf"(?<![\w-])(?:{groups})(?:e?s)?(?![\w-])"

    def used_in(self, text: str) -> list[Term]:
        """The terms that a text uses, in the glossary's order."""
        groups = {found.lastindex for found in re.finditer(self.pattern, text)}
        used = {term for group, (_, term) in enumerate(self.forms, 1) if group in groups}
        return [term for term in self.terms if term in used]


def read_glossary(folder: Path) -> Glossary:
    """The glossary in a folder. A reader may have edited it, so nothing here can fail."""
    try:
        text = (folder / f"{NAME}.md").read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return Glossary()
    terms = []
    for item in re.split(r"\n+[-*] |\n\n", text):
        if entry := _ENTRY.fullmatch(" ".join(item.split())):
            anchor, words, meaning, taught = entry.groups("")
            forms = tuple(re.findall(r"\*\*([^*]+)\*\*", words))
            terms.append(Term(anchor, forms, _MARKUP.sub("", meaning), taught))
    return Glossary(tuple(terms))


def folder_of(package: str) -> str:
    """The folder of a game's chapters."""
    return package.replace("_", "-")


@cache
def glossary_of(package: str) -> Glossary:
    """A game's glossary, as the book came with it."""
    return read_glossary(book_folder() / folder_of(package))


def term_place(package: str, term: Term) -> str:
    """The notebook and anchor of a term's entry, from the book's folder."""
    return f"{folder_of(package)}/{NAME}.ipynb#{term.anchor}"
