"""The fold that ends every app, and gives the meaning of each game word that the app now shows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from html import unescape

from rules_kit.draw.charts import chart_table
from rules_kit.draw.prose import Link, folded_html, paragraph, sheet_text, words
from rules_kit.draw.shapes import safe
from rules_kit.games import all_rules, names_of, package_of
from rules_kit.glossary import Glossary, Term, glossary_of, term_place

from .view import Block, Group, Picture, Plot, Prose

TERMS = "terms"
"""The id of the fold, and of the event that opens and shuts it."""
_LABEL = "Words used here"
_STYLE = re.compile(r"<style.*?</style>", re.S)
_INSIDE_A_PHRASE = re.compile(r"</?(?:b|i|tspan)\b[^>]*>")


def _lines(markup: str) -> list[str]:
    return unescape(re.sub(r"<[^>]*>", "\0", _INSIDE_A_PHRASE.sub(" ", _STYLE.sub("", markup)))).split("\0")


def _words_of(block: Block) -> Iterator[str]:
    if isinstance(block, Group):
        for control in block.controls:
            yield from (control.label, *(label for _, label in control.options))
    elif isinstance(block, Picture):
        yield from _lines(block.scene.picture())
        yield from block.scene.notes().values()
        yield from (place.label for place in block.places)
    elif isinstance(block, Plot):
        yield from sheet_text(chart_table(block.chart)).splitlines()
    else:
        yield from _lines(block.html)


def words_shown(blocks: Sequence[Block]) -> list[str]:
    """Each separate run of words that a reader can see in some blocks, on a board and its tips too."""
    return list(dict.fromkeys(line for block in blocks for line in _words_of(block) if line.strip()))


def _entry(term: Term, address: str | None) -> str:
    name = f"<b>{words(term.words[0])}</b>"
    if address:
        name = f'<a href="{safe(address)}" target="_blank">{name}</a>'
    others = f" ({words(', '.join(term.words[1:]))})" if term.words[1:] else ""
    return f"<p>{name}{others}: {words(term.meaning)}</p>"


@cache
def vocabulary(package: str) -> Glossary:
    """A game's glossary, and then its other special rules. Each anchor is one that a page can link to."""
    terms = [replace(term, anchor=term_place(package, term)) for term in glossary_of(package).terms]
    listed = {word for term in terms for word in term.words}
    for named in sorted(names_of(package), key=lambda named: named.name):
        if not named.card and named.name not in listed:
            terms.append(Term(named.rules[0], (named.name,), all_rules()[named.rules[0]].text))
            listed.add(named.name)
    return Glossary(tuple(terms))


def meanings(game: str, blocks: Sequence[Block], link: Link) -> str:
    """What each term in some blocks means, as HTML."""
    terms = vocabulary(package_of(game)).used_in(" | ".join(words_shown(blocks)))
    entries = "".join(_entry(term, link(term.anchor)) for term in terms)
    return f'<div class="rk-columns">{entries or paragraph("None that needs explaining.", "empty")}</div>'


def live_fold(html: str = "") -> Prose:
    """It is shut while it holds nothing, so that no tap waits for words that nobody has asked for."""
    summary = f'<summary data-send="{TERMS}" data-value="">{_LABEL}</summary>'
    return Prose(TERMS, "foot", f"<details{' open' if html else ''}>{summary}{html}</details>")


def still_fold(html: str) -> Prose:
    """The same, for a page with no Python to fill it later."""
    return Prose(TERMS, "foot", folded_html(_LABEL, html))
