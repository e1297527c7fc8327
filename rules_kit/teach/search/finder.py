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

_ENGLISH = tomllib.loads((files("rules_kit.teach.search") / "english.toml").read_text(encoding="utf-8"))
_FILLER = frozenset(_ENGLISH["filler"].split())
_SAME = {word: meant.split() for meant, words in _ENGLISH["same"].items() for word in words.split()}
_stem = lru_cache(maxsize=8192)(PorterStemmer().stem)


def _words(text: str) -> list[str]:
    plain = re.sub(r"['’]s\b|['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return [word for raw in re.findall(r"d\d+|b2b|[a-z]+|\d+", plain) for word in _SAME.get(raw, [raw])]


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
        self.rarity = {
            t: log(1 + len(self.pairs) / len(p["terms"])) for t, p in builder.inverted_index.items()
        }
        self.rarity.update({term: self.rarity[term] * LIGHT for term in self.light & set(self.rarity)})

    def learn(self, text: str, skip: frozenset[str] = _FILLER) -> tuple[str, ...]:
        """The terms of a text of ours, whose spellings become known."""
        self.spellings.update(words := _words(text))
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
        return sorted(swaps & self.spellings) or get_close_matches(word, near, 1, 0.8) or [word]

    def read(self, text: str) -> tuple[list[dict[str, float]], dict[tuple[str, ...], float]]:
        """The terms that each word may mean, with their worth; and the favour owed to each game."""
        typed = _words(text)
        spelt = [_words(" ".join(self.spell(word, at == len(typed)))) for at, word in enumerate(typed, 1)]
        meant = [{_stem(w): 1.0 if w in typed else GUESS for w in ws if w not in _FILLER} for ws in spelt]
        favour: dict[tuple[str, ...], float] = {}
        names: set[int] = set()
        for at, size in product(range(len(spelt)), (1, 2, 3)):
            for kind, value in self.phrases.get(tuple(_stem(ws[0]) for ws in spelt[at : at + size]), ()):
                if kind == "synonyms":
                    for terms in filter(None, meant[at : at + size]):
                        terms.update({term: SYNONYM for term in value if term not in terms})
                elif kind == "games" or at not in names:
                    favour[value] = max(favour.get(value, 1), FAVOUR[kind])
                    names.update(range(at, at + size) if kind == "games" else ())
        return [m for at, m in enumerate(meant) if m and at not in names] or [m for m in meant if m], favour

    def rank(self, text: str) -> list[str]:
        """Rule ids, best first. Each word counts once for a rule, by the meaning that suits it best."""
        meant, favour = self.read(text)
        known = [found for terms in meant if (found := {t: terms[t] for t in terms if t in self.rarity})]
        hits = defaultdict(list)
        for terms in known:
            weight = self.rarity[next(iter(terms))]
            best: dict[str, tuple[float, float, float]] = {}
            for term, worth in terms.items():
                share = (
                    worth * sqrt(min(1, weight / self.rarity[term])) * (LIGHT if term in self.light else 1)
                )
                proof = 0 if term in self.neutral else worth if term in self.topics else worth / 2
                for key, score in _scores(term).items():
                    best[key] = max(best.get(key, (0, 0, 0)), (score * share, weight, proof))
            for key, hit in best.items():
                hits[key].append(hit)
        sums = {key: [*map(sum, zip(*found, strict=True))] for key, found in hits.items()}
        strange = sum(not any(t in self.rarity or t in self.neutral or t.isdigit() for t in m) for m in meant)
        if not sums or max(proof for *_, proof in sums.values()) + len(favour) < min(strange, 2):
            return []  # Words that the book never uses outweigh its own: this is about something else.
        pairs = [set(product(one, two)) for one, two in pairwise(known)]
        final: dict[str, float] = {}
        for key, (score, met, _) in sums.items():
            boost = prod(boost for starts, boost in favour.items() if key.startswith(starts))
            in_a_row = min(2, sum(not self.pairs[key].isdisjoint(pair) for pair in pairs))
            final[key] = score * sqrt(met) * boost * (1 + PAIR * in_a_row) * STANDING[all_rules()[key].status]
        least = TAIL * max(final.values())
        return sorted((key for key in final if final[key] >= least), key=lambda key: -final[key])


_finder = cache(_Finder)


@cache
def _scores(term: str) -> dict[str, float]:
    query = _finder().index.create_query()
    query.term(term, use_pipeline=False)
    return {hit["ref"]: hit["score"] for hit in _finder().index.query(query)}


def find_rules(words: str) -> list[Rule]:
    """The rules that best answer these words, best first. Empty if none is relevant."""
    text, rules = words.strip()[:MOST_LETTERS].lower(), all_rules()
    named = [key for key, rule in rules.items() if text in (key, rule.title.lower())]
    return [rules[key] for key in dict.fromkeys(named + _finder().rank(text))][:MOST_HITS]
