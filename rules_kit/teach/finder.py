"""Finds the rules that answer a player's words, allowing for table talk and typing errors."""

import re
import tomllib
import unicodedata
from collections import Counter, defaultdict
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from math import log

from lunr.builder import Builder
from lunr.stemmer import PorterStemmer

from ..core.catalogue import Rule, data_tables
from ..games import PACKAGES, all_rules

NOTHING_FOUND = "No rule in this book seems to be about that. Try other words, or the name of a piece."

MOST_HITS, MOST_LETTERS, SHORTLIST = 8, 400, 40
SYNONYM, GUESS = 0.75, 0.8  # What a stand-in is worth, beside the word that was typed.
SAYING, PAIR, GAME = 0.8, 0.15, 1.6  # Rewards: like a whole saying, same two words in a row, game named.
STANDING = {"published": 1.0, "base": 0.96, "fan": 0.96, "assumption": 0.92}
RELEVANT, TAIL = 0.3, 0.4  # The share of the question that a rule must meet, and of the best score.

_stem = lru_cache(maxsize=8192)(PorterStemmer().stem)


def _words(text: str) -> list[str]:
    plain = re.sub(r"['’]s\b|['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.findall(r"\d?d\d+|b2b|[a-z]+|\d+", plain)


class _Finder:
    """The index. A rule's sayings are its title and the ways in which players ask about it."""

    def __init__(self) -> None:
        english = tomllib.loads((files(__package__) / "english.toml").read_text(encoding="utf-8"))
        talks = [dict(data_tables(package, "talk.toml")) for package in PACKAGES]
        self.filler, self.light = set(english["filler"].split()), set(self.stems(english["light"]))
        self.spellings = set(_words(english["light"]))
        self.games = {
            self.read(name): start
            for talk in talks
            for start, names in talk["games"].items()
            for name in names
        }
        self.synonyms: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for talk in (english, *talks):
            for meant, said in talk["synonyms"].items():
                for phrase in said.split(","):
                    self.spellings.update(_words(phrase))
                    self.synonyms[self.stems(phrase)].update(self.stems(meant))
        asked = {key: ways for talk in talks for key, ways in talk["asked"].items()}
        builder = Builder()
        builder.field("terms")
        builder.b(0.5)
        builder.k1(1.6)
        self.sayings, self.pairs = {}, {}
        for key, rule in all_rules().items():
            sayings = [self.read(saying) for saying in (rule.title, *asked.get(key, ()))]
            parts = [*sayings, sayings[0], self.read(rule.text), self.read(key.split(".", 2)[-1])]
            builder.add({"id": key, "terms": [term for part in parts for term in part]})
            self.sayings[key] = [set(saying) for saying in sayings if saying]
            self.pairs[key] = {pair for part in parts for pair in pairwise(part)}
        self.index = builder.build()
        self.rarity = {
            term: log(1 + len(self.pairs) / len(posting["terms"])) * (0.4 if term in self.light else 1)
            for term, posting in self.index.inverted_index.items()
        }
        self.scores = cache(self._scores)

    def stems(self, text: str) -> tuple[str, ...]:
        return tuple(map(_stem, _words(text)))

    def read(self, text: str) -> tuple[str, ...]:
        """The terms of a text of ours, whose spellings are learned."""
        words = [word for word in _words(text) if word not in self.filler]
        self.spellings.update(words)
        return tuple(map(_stem, words))

    def _scores(self, term: str) -> dict[str, float]:
        query = self.index.create_query()
        query.term(term, use_pipeline=False)
        return {
            hit["ref"]: hit["score"] * (0.4 if term in self.light else 1) for hit in self.index.query(query)
        }

    def spell(self, word: str, last: bool) -> list[str]:
        """The word if it is known, or else the known words that it may be meant for."""
        if word in self.filler or word in self.spellings or word.isdigit():
            return [word]
        if last and (longer := [known for known in self.spellings if known.startswith(word)]):
            return sorted(longer, key=lambda known: (self.rarity.get(_stem(known), 9), len(known), known))[:6]
        if _stem(word) in self.rarity or (_stem(word),) in self.synonyms or len(word) < 4:
            return [word]
        near = [
            k
            for k in self.spellings | self.filler
            if k[0] == word[0] and abs(len(k) - len(word)) <= 1 + len(word) // 8
        ]
        return (
            [k for k in near if sorted(k) == sorted(word)][:1]
            or get_close_matches(word, near, 1, 0.8)
            or [word]
        )

    def meanings(self, text: str) -> tuple[list[dict[str, float]], tuple[str, ...]]:
        """For each word that matters, the terms that it may mean and their worth; and the games named."""
        typed = _words(text)
        spelt = [self.spell(word, at == len(typed) - 1) for at, word in enumerate(typed)]
        stems = [_stem(words[0]) for words in spelt]
        meant = [{_stem(word): 1.0 for word in words if word not in self.filler} for words in spelt]
        games = []
        for at in range(len(stems)):
            for end in range(at + 1, min(at + 4, len(stems)) + 1):
                phrase = tuple(stems[at:end])
                for terms in [terms for terms in meant[at:end] if terms] or [meant[at]]:
                    for term in self.synonyms.get(phrase, ()):
                        terms.setdefault(term, SYNONYM)
                if phrase in self.games:
                    games.append(self.games[phrase])
                    for terms in meant[at:end]:
                        terms[""] = 0
        return [m for m in meant if m and "" not in m] or [m for m in meant if m], tuple(games)

    def rank(self, text: str) -> list[str]:
        meant, games = self.meanings(text)
        totals: dict[str, float] = defaultdict(float)
        met: dict[str, float] = defaultdict(float)
        whole = 0.0
        for terms in meant:
            best: dict[str, float] = {}
            for term in terms.keys() & self.rarity:
                for key, score in self.scores(term).items():
                    best[key] = max(best.get(key, 0), score * terms[term])
            weight = min((self.rarity[t] for t in terms if t in self.rarity), default=6)
            whole += weight
            for key, score in best.items():
                totals[key] += (
                    score * STANDING[all_rules()[key].status] * (GAME if key.startswith(games) else 1)
                )
                met[key] += weight
        worth = {term: value for terms in meant for term, value in terms.items()}
        pairs = {(a, b) for one, two in pairwise(meant) for a in one for b in two}
        final = {}
        for key, total in Counter(totals).most_common(SHORTLIST):
            like = max(
                sum(self.rarity[t] * worth.get(t, 0) for t in s) / sum(self.rarity[t] for t in s)
                for s in self.sayings[key]
            )
            final[key] = total * (
                1 + SAYING * like**2 * met[key] / whole + PAIR * min(2, len(pairs & self.pairs[key]))
            )
        order = sorted(final, key=lambda key: -final[key])
        if not order or max(met.values()) < RELEVANT * whole:
            return []
        return [key for key in order[:MOST_HITS] if final[key] >= TAIL * final[order[0]]]


_finder = cache(_Finder)


def find_rules(words: str) -> list[Rule]:
    """The rules that best answer these words, best first. Empty if none is relevant."""
    text, rules = words.strip()[:MOST_LETTERS], all_rules()
    if text.lower() in rules:
        return [rules[text.lower()]]
    return [rules[key] for key in _finder().rank(text)]
