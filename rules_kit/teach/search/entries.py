"""What the search can find: each game's rules, cards and glossary, and the names that they go by."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from rules_kit.core.catalogue import Rule, data_tables, rules_of
from rules_kit.games import PACKAGES, names_of
from rules_kit.glossary import folder_of, glossary_of, term_place

from .words import split

_PAGES = re.compile(r"\bpp?\. (\d+(?:(?:–|, | and )\d+)*)")


@dataclass(frozen=True)
class Entry:
    """A rule, or a card or a term that is written out like one."""

    rule: Rule
    game: str
    """The game's folder of chapters."""
    home: str
    """The anchor that its link leads to."""
    kind: Literal["rule", "card", "term"] = "rule"


@dataclass(frozen=True)
class Name:
    """Words that ask for an entry outright. Entries that share them come in the order of `NAME_KINDS`."""

    words: str
    entry: str
    kind: str


NAME_KINDS = ("proper", "common", "term", "heading", "aside")
"""A model or special rule, another rule's name, a glossary's term, a heading or page, a page in brackets."""


@dataclass
class Library:
    entries: dict[str, Entry] = field(default_factory=dict)
    names: list[Name] = field(default_factory=list)


@cache
def talk_of(package: str) -> Mapping[str, Mapping[str, Any]]:
    """The tables of all a game's talk files together."""
    talk: dict[str, dict[str, Any]] = defaultdict(dict)
    for kind, table in data_tables(package, "talk.toml"):
        talk[kind].update(table)
    return dict(talk)


def game_of(key: str) -> str:
    """How every id in the game of this one starts."""
    return key.partition(".")[0]


def _pages(source: str) -> Iterator[int]:
    for pages in _PAGES.findall(source):
        for first, last in re.findall(r"(\d+)(?:–(\d+))?", pages):
            yield from range(int(first), int(last or first) + 1)


def _headings(rule: Rule) -> Iterator[Name]:
    """Each page and heading that a rule's source gives after the name of its document."""
    plain = re.sub(r" \(.*?\)", "", rule.source)
    for page in _pages(rule.source):
        yield Name(f"page {page}", rule.id, "heading" if page in _pages(plain) else "aside")
    if rule.status in ("published", "base"):
        document, *parts = re.split(r"[,;] ", _PAGES.sub("", plain))
        for part in filter(None, parts):
            heading = re.sub(r"^\d+\. ", "", part).removeprefix(f"{document.split()[0]} ")
            for words in dict.fromkeys((part, heading, *heading.split("/"))):
                yield Name(words, rule.id, "heading")


def _add_game(library: Library, package: str) -> None:
    game, rules, talk = folder_of(package), rules_of(package), talk_of(package)
    start = game_of(next(iter(rules)))
    for rule in rules.values():
        library.entries[rule.id] = Entry(rule, game, rule.id)
        library.names += _headings(rule)
    for named in names_of(package):
        keys = named.rules
        if named.card:
            keys = (f"{start}.card.{'-'.join(split(named.name))}",)
            card = Rule(keys[0], named.name, named.card, named.credit, "text", "fan")
            library.entries[card.id] = Entry(card, game, named.rules[0], "card")
        elite_first = re.sub(r"(.+) (Elite)$", r"\2 \1", named.name)
        for words in dict.fromkeys((named.name, elite_first)):
            library.names += [Name(words, key, "proper") for key in keys]
    for key, names in talk.get("names", {}).items():
        library.names += [Name(words.strip(), key, "common") for words in names.split(",")]
    glossary = f"{game.replace('-', ' ').title()} glossary"
    for term in glossary_of(package).terms:
        key, meaning = f"{start}.glossary.{term.anchor}", term.meaning[:1].upper() + term.meaning[1:]
        rule = Rule(key, term.words[0], meaning, glossary, "text")
        library.entries[key] = Entry(rule, game, term_place(package, term), "term")
        library.names += [Name(form, key, "term") for form in term.words]


@cache
def library() -> Library:
    found = Library()
    for package in PACKAGES:
        _add_game(found, package)
    return found
