"""Finds the rules that answer a player's words, allowing for table talk and typing errors."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise, product
from math import log, prod, sqrt
from typing import Any, NamedTuple

from lunr.builder import Builder
from lunr.stemmer import PorterStemmer

from rules_kit.core.catalogue import Rule, data_tables
from rules_kit.games import PACKAGES, all_readings, all_rules

NOTHING_FOUND = "No rule in this book seems to be about that. Try other words, or the name of a piece."
MOST_HITS, MOST_LETTERS, TAIL = 8, 400, 0.4  # A hit must reach the TAIL share of the best score.
GUESS, SYNONYM, LIGHT = 0.85, 0.7, 0.5  # The worth of a mended word, a stand-in and a light word.
PAIR = 0.15  # The reward for two words in a row, as the rule has them.
FAVOUR = {"games": 3.0, "hints": 1.25}
STANDING = {"published": 1.0, "base": 0.96, "fan": 0.96, "assumption": 0.92}

Meanings = dict[str, float]
"""The terms that one word of a question may mean, with the worth of each."""
Favour = dict[tuple[str, ...], float]
"""A boost for the rules whose ids start in any of these ways."""

_ENGLISH = tomllib.loads((files("rules_kit.teach.search") / "english.toml").read_text(encoding="utf-8"))
_FILLER = frozenset(_ENGLISH["filler"].split())
_SAME = {word: meant.split() for meant, words in _ENGLISH["same"].items() for word in words.split()}
_stem = lru_cache(maxsize=8192)(PorterStemmer().stem)


def _words(text: str) -> list[str]:
    plain = re.sub(r"['’]s\b|['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    words = []
    for word in re.findall(r"d\d+|b2b|[a-z]+|\d+", plain):
        words += _SAME.get(word, [word])
    return words


class _Match(NamedTuple):
    """What one word of a question, or all of them, adds to a rule."""

    score: float = 0
    rarity: float = 0
    proof: float = 0
    """How surely it shows that the question is about this book at all."""


class _Finder:
    """The index of each rule's title, text and id, and of the ways in which players ask about it."""

    def __init__(self) -> None:
        self.spellings = {*_FILLER, *_SAME}
        self.light = set(self.learn(_ENGLISH["light"]))
        self.neutral = self.light | set(self.learn(_ENGLISH["everyday"]))
        talks = [dict(data_tables(package, "talk.toml")) for package in PACKAGES]
        self.phrases = defaultdict(list)
        for talk, kind in product((_ENGLISH, *talks), ("synonyms", *FAVOUR)):
            for key, phrases in talk.get(kind, {}).items():
                meant = tuple(key.split()) if kind in FAVOUR else self.learn(key)
                for phrase in phrases.split(","):
                    self.phrases[self.learn(phrase, skip=frozenset())].append((kind, meant))
        asked = {key: ways for talk in talks for key, ways in talk.get("asked", {}).items()}
        for reading in all_readings().values():
            asked.setdefault(reading.rule, []).append(reading.title)
        builder = Builder()
        builder.field("terms")
        self.pairs = {}
        for key, rule in all_rules().items():
            texts = (rule.title, rule.title, rule.text, key.split(".", 2)[-1], *asked.get(key, ()))
            parts = [self.learn(text) for text in texts]
            builder.add({"id": key, "terms": [term for part in parts for term in part]})
            self.pairs[key] = {pair for part in parts for pair in pairwise(part)}
        self.index = builder.build()
        self.topics = {term for rule in all_rules().values() for term in self.learn(rule.title)}
        self.rarity: dict[str, float] = {}
        for term, postings in builder.inverted_index.items():
            self.rarity[term] = log(1 + len(self.pairs) / len(postings["terms"]))
            if term in self.light:
                self.rarity[term] *= LIGHT

    def learn(self, text: str, skip: frozenset[str] = _FILLER) -> tuple[str, ...]:
        """The terms of a text of ours, whose spellings become known."""
        words = _words(text)
        self.spellings.update(words)
        return tuple(_stem(word) for word in words if word not in skip)

    def spell(self, word: str, last: bool) -> list[str]:
        """The word if it is known, or else the known words that it may be meant for."""
        if word in self.spellings or word.isdigit():
            return [word]
        alike = sorted(known for known in self.spellings if known[0] == word[0])
        if last and (longer := [known for known in alike if known.startswith(word)]):
            return sorted(longer, key=lambda known: self.rarity.get(_stem(known), 99))[:6]
        if _stem(word) in self.rarity or (_stem(word),) in self.phrases:
            return [word]
        near = [known for known in alike if abs(len(known) - len(word)) <= 1 + len(word) // 8]
        swaps = {word[:at] + b + a + word[at + 2 :] for at, (a, b) in enumerate(pairwise(word))}
        if mended := swaps & self.spellings:
            return sorted(mended)
        return get_close_matches(word, near, n=1, cutoff=0.8) or [word]

    def read(self, text: str) -> tuple[list[Meanings], Favour]:
        """What each word may mean, and the favour owed to each game."""
        typed = _words(text)
        meant: list[Meanings] = []
        likeliest = []
        for number, word in enumerate(typed, 1):
            spellings = _words(" ".join(self.spell(word, last=number == len(typed))))
            likeliest.append(_stem(spellings[0]))
            kept = [one for one in spellings if one not in _FILLER]
            meant.append({_stem(one): 1.0 if one in typed else GUESS for one in kept})
        favour: Favour = {}
        game_names: set[int] = set()
        for at, size in product(range(len(typed)), (1, 2, 3)):
            phrase = tuple(likeliest[at : at + size])
            for kind, value in self.phrases.get(phrase, ()):
                if kind == "synonyms":
                    for meanings in filter(None, meant[at : at + size]):
                        meanings.update({term: SYNONYM for term in value if term not in meanings})
                elif kind == "games" or at not in game_names:
                    favour[value] = max(favour.get(value, 1), FAVOUR[kind])
                    if kind == "games":
                        game_names.update(range(at, at + size))
        # A game's name is searched for only when the question holds nothing else.
        others = [meanings for at, meanings in enumerate(meant) if meanings and at not in game_names]
        return others or [meanings for meanings in meant if meanings], favour

    def tables(self) -> dict[str, Any]:
        """What `web/page/word-search.js` needs to rank rules without Python. It numbers them in order."""
        numbers = {key: number for number, key in enumerate(all_rules())}
        terms = {}
        for term, rarity in self.rarity.items():
            weight = LIGHT if term in self.light else 1
            scores = {numbers[key]: round(score * weight, 1) for key, score in _scores(term).items()}
            terms[term] = {"rarity": round(rarity, 2), "proof": self._proof(term, 1), "scores": scores}
        return {
            "spellings": {word: self.learn(word, skip=frozenset()) for word in sorted(self.spellings)},
            "filler": sorted({_stem(word) for word in _FILLER}),
            "neutral": sorted(self.neutral),
            "phrases": {" ".join(phrase): meant for phrase, meant in self.phrases.items()},
            "terms": terms,
            "favour": FAVOUR,
            "synonym": SYNONYM,
            "tail": TAIL,
            "mostHits": MOST_HITS,
            "mostLetters": MOST_LETTERS,
        }

    def _proof(self, term: str, worth: float) -> float:
        if term in self.neutral:
            return 0
        return worth if term in self.topics else worth / 2

    def _matches(self, meanings: Meanings) -> dict[str, _Match]:
        """What one word adds to each rule, by the meaning that suits that rule best."""
        likeliest = next(iter(meanings))
        rarity = self.rarity[likeliest]
        best: dict[str, _Match] = {}
        for term, worth in meanings.items():
            share = worth * sqrt(min(1, rarity / self.rarity[term]))
            if term in self.light:
                share *= LIGHT
            proof = self._proof(term, worth)
            for key, score in _scores(term).items():
                best[key] = max(best.get(key, _Match()), _Match(score * share, rarity, proof))
        return best

    def _totals(self, known: list[Meanings]) -> dict[str, _Match]:
        """What all the words add to each rule."""
        matches = defaultdict(list)
        for meanings in known:
            for key, match in self._matches(meanings).items():
                matches[key].append(match)
        return {
            key: _Match(
                score=sum(match.score for match in found),
                rarity=sum(match.rarity for match in found),
                proof=sum(match.proof for match in found),
            )
            for key, found in matches.items()
        }

    def _is_strange(self, meanings: Meanings) -> bool:
        """Whether a word is neither the book's, nor everyday English, nor a number."""
        return not any(term in self.rarity or term in self.neutral or term.isdigit() for term in meanings)

    def rank(self, text: str) -> list[str]:
        """Rule ids, best first. Each word counts once for a rule."""
        meant, favour = self.read(text)
        known = []
        for meanings in meant:
            if indexed := {term: worth for term, worth in meanings.items() if term in self.rarity}:
                known.append(indexed)
        totals = self._totals(known)
        if not totals:
            return []
        strange = [meanings for meanings in meant if self._is_strange(meanings)]
        proof = max(total.proof for total in totals.values()) + len(favour)
        if proof < min(len(strange), 2):
            return []  # Words that the book never uses outweigh its own: this is about something else.
        pairs = [set(product(one, two)) for one, two in pairwise(known)]
        final: dict[str, float] = {}
        for key, total in totals.items():
            boost = prod(factor for starts, factor in favour.items() if key.startswith(starts))
            in_a_row = [pair for pair in pairs if pair & self.pairs[key]]
            reward = 1 + PAIR * min(2, len(in_a_row))
            standing = STANDING[all_rules()[key].status]
            final[key] = total.score * sqrt(total.rarity) * boost * reward * standing
        least = TAIL * max(final.values())
        return sorted((key for key in final if final[key] >= least), key=lambda key: -final[key])


_finder = cache(_Finder)


@cache
def _scores(term: str) -> dict[str, float]:
    query = _finder().index.create_query()
    query.term(term, use_pipeline=False)
    return {hit["ref"]: hit["score"] for hit in _finder().index.query(query)}


def search_tables() -> dict[str, Any]:
    return _finder().tables()


def find_rules(words: str) -> list[Rule]:
    """The rules that best answer these words, best first. Empty if none is relevant."""
    text, rules = words.strip()[:MOST_LETTERS].lower(), all_rules()
    named = [key for key, rule in rules.items() if text in (key, rule.title.lower())]
    keys = list(dict.fromkeys(named + _finder().rank(text)))
    return [rules[key] for key in keys[:MOST_HITS]]
