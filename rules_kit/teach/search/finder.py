"""Finds the entries that answer a player's words, allowing for table talk and typing errors."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from math import prod, sqrt
from typing import NamedTuple

from rules_kit.core.catalogue import Rule

from .entries import Entry, game_of
from .index import scores, the_index
from .question import Meanings, Question, read, unknown_names
from .words import PAGE

NOTHING_FOUND = "No rule in this book seems to be about that, and it knows no model of that name."
UNKNOWN_NAME = "This book knows no model, rule or page called “{}”."
MOST_HITS, MOST_LETTERS, TAIL = 8, 1000, 0.4  # A hit must reach the TAIL share of the best score.
PAIR, NAMED = (
    0.15,
    1.6,
)  # The reward for two words in a row, as the rule has them, and the boost for its name.
LEADING = 3  # So many rules come before the cards and terms that a question only mentions.


@dataclass(frozen=True)
class Found:
    entries: list[Entry]
    note: str
    """It says which names the book does not know, or else that nothing was found."""


class _Match(NamedTuple):
    """What one word of a question, or all of them, adds to an entry."""

    score: float = 0
    rarity: float = 0
    proof: float = 0


def _matches(meanings: Meanings) -> dict[str, _Match]:
    """What one word adds to each entry, by the meaning that suits that entry best."""
    index = the_index()
    rarity = index.rarity[next(iter(meanings))]
    best: dict[str, _Match] = {}
    for term, worth in meanings.items():
        share = worth * sqrt(min(1, rarity / index.rarity[term]))
        proof = worth * index.proof(term)
        for key, score in scores(term).items():
            best[key] = max(best.get(key, _Match()), _Match(score * share, rarity, proof))
    return best


def _totals(known: list[Meanings]) -> dict[str, _Match]:
    """What all the words add to each entry. A word that is repeated counts once."""
    matches = defaultdict(list)
    for meanings in {next(iter(meanings)): meanings for meanings in known}.values():
        for key, match in _matches(meanings).items():
            matches[key].append(match)
    return {key: _Match(*map(sum, zip(*found, strict=True))) for key, found in matches.items()}


def _scored(question: Question) -> dict[str, float]:
    index, known = the_index(), []
    for meanings in question.words:
        if indexed := {term: worth for term, worth in meanings.items() if term in index.rarity}:
            known.append(indexed)
    totals = _totals(known)
    proof = max((total.proof for total in totals.values()), default=0) + len(question.favour)
    if proof < min(len(question.strange), 2):
        return {}  # Words that the book never uses outweigh its own: this is about something else.
    pairs = [set(product(one, two)) for one, two in pairwise(known)]
    final = {}
    for key, total in totals.items():
        boost = prod(factor for starts, factor in question.favour.items() if key.startswith(starts))
        if key in question.named:
            boost *= NAMED
        in_a_row = [pair for pair in pairs if not pair.isdisjoint(index.pairs[key])]
        reward = 1 + PAIR * min(2, len(in_a_row))
        final[key] = total.score * sqrt(total.rarity) * boost * reward * index.standing[key]
    return final


def _asked_for(text: str, question: Question) -> Iterator[str]:
    """The entries that a question asks for outright, by id, title, name, heading or page."""
    index = the_index()
    for key, entry in index.entries.items():
        if text == key or (text == entry.rule.title.lower() and entry.kind != "term"):
            yield key
    subject = tuple(term for term in question.terms if term not in index.asking)
    yield from index.called.get(question.terms) or index.called.get(subject, [])
    for at, end in combinations(range(min(len(subject), index.longest) + 1), 2):
        if {*subject[:at], *subject[end:]} <= index.figures:  # As in "the DEF of a Hunter".
            keys = index.called.get(subject[at:end], ())
            yield from (key for key in keys if index.entries[key].kind == "card")


def _games(question: Question, page: str, asked: set[str]) -> set[str]:
    """What to search. Sure signs of another game outweigh the page, and a game's name outweighs both."""
    if question.games:
        return question.games
    if page:
        return question.sure_signs if question.sure_signs and page not in question.signs | asked else {page}
    return question.signs | asked if question.signs else set()


def _within(games: set[str], question: Question, asked: list[str], scored: dict[str, float]) -> list[str]:
    """The ids to show from these games, or from any game if none is given."""
    entries = the_index().entries

    def belongs(key: str) -> bool:
        return not games or game_of(key) in games

    asked = list(filter(belongs, asked))
    if asked and any(map(PAGE.fullmatch, question.terms)):
        return asked
    ranked = sorted(filter(belongs, scored), key=lambda key: -scored[key])
    named = list(filter(belongs, question.named))
    best = max((scored[key] / (NAMED if key in named else 1) for key in ranked), default=0)
    ranked = [key for key in ranked if scored[key] >= TAIL * best]
    # Whatever is named is listed, however little else of the question it matches.
    named.sort(key=lambda key: (entries[key].kind == "rule", -scored.get(key, 0)))
    keys = dict.fromkeys([*asked, *ranked[:LEADING], *named[:LEADING], *ranked])
    return list(keys)[: max(MOST_HITS, len(asked))]


def find(words: str, game: str = "") -> Found:
    """What best answers these words, best first. `game` is the folder of the page that they were asked on."""
    index, text = the_index(), words.strip()[:MOST_LETTERS]
    question = read(text)
    asked, scored = list(dict.fromkeys(_asked_for(text.lower(), question))), _scored(question)
    page = next((game_of(key) for key, entry in index.entries.items() if entry.game == game), "")
    games = _games(question, page, set(map(game_of, asked)))
    keys = _within(games, question, asked, scored) or _within(set(), question, asked, scored)
    unknown = unknown_names(text, question, has_hits=bool(keys))
    entries = [index.entries[key] for key in keys]
    if unknown:
        return Found(entries, UNKNOWN_NAME.format("” or “".join(unknown)))
    return Found(entries, "" if entries else NOTHING_FOUND)


def find_rules(words: str, game: str = "") -> list[Rule]:
    """Only the catalogue's rules among what is found."""
    return [entry.rule for entry in find(words, game).entries if entry.kind == "rule"]
