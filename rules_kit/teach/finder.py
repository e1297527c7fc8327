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
SYNONYM, LIGHT, UNKNOWN = 0.7, 0.5, 6.0  # The worth of a stand-in, a light word and a word that no rule has.
SAYING, PAIR = 0.8, 0.15  # Rewards for being like a whole saying, and for the same two words in a row.
FAVOUR = {"games": 2.0, "hints": 1.25}
STANDING = {"published": 1.0, "base": 0.96, "fan": 0.96, "assumption": 0.92}
RELEVANT, TAIL = 0.4, 0.4  # The share of the question that must be met, and of the best score.

_ENGLISH = tomllib.loads((files("rules_kit.teach") / "english.toml").read_text(encoding="utf-8"))
_FILLER = frozenset(_ENGLISH["filler"].split())
_SAME = {word: meant.split() for meant, words in _ENGLISH["same"].items() for word in words.split()}
_stem = lru_cache(maxsize=8192)(PorterStemmer().stem)


def _words(text: str) -> list[str]:
    plain = re.sub(r"['’]s\b|['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return [word for typed in re.findall(r"d\d+|b2b|[a-z]+|\d+", plain) for word in _SAME.get(typed, [typed])]


class _Finder:
    """The index. A rule's sayings are its title and the ways in which players ask about it."""

    def __init__(self) -> None:
        self.spellings = {*_FILLER, *_SAME}
        self.light = set(self.learn(_ENGLISH["light"]))
        self.phrases: dict[tuple[str, ...], list[tuple[str, str]]] = defaultdict(list)
        talks = [dict(data_tables(package, "talk.toml")) for package in PACKAGES]
        for talk in (_ENGLISH, *talks):
            for kind in ("synonyms", *FAVOUR):
                for meant, phrases in talk.get(kind, {}).items():
                    for phrase in phrases.split(","):
                        self.phrases[self.learn(phrase, frozenset())].append((kind, meant))
        asked = {key: ways for talk in talks for key, ways in talk["asked"].items()}
        builder = Builder()
        builder.field("terms")
        builder.b(B)
        builder.k1(K1)
        self.sayings, self.pairs = {}, {}
        for key, rule in all_rules().items():
            sayings = [self.learn(saying) for saying in (rule.title, *asked.get(key, ()))]
            parts = [*sayings, sayings[0], self.learn(rule.text), self.learn(key.split(".", 2)[-1])]
            builder.add({"id": key, "terms": [term for part in parts for term in part]})
            self.sayings[key] = [set(saying) for saying in sayings if saying]
            self.pairs[key] = {pair for part in parts for pair in pairwise(part)}
        self.index = builder.build()
        self.rarity = {
            term: log(1 + len(self.pairs) / len(posting["terms"])) * (LIGHT if term in self.light else 1)
            for term, posting in self.index.inverted_index.items()
        }
        self.scores = cache(self._scores)

    def learn(self, text: str, skip: frozenset[str] = _FILLER) -> tuple[str, ...]:
        """The terms of a text of ours, whose spellings become known."""
        self.spellings.update(words := _words(text))
        return tuple(_stem(word) for word in words if word not in skip)

    def _scores(self, term: str) -> dict[str, float]:
        query = self.index.create_query()
        query.term(term, use_pipeline=False)
        worth = LIGHT if term in self.light else 1
        return {hit["ref"]: hit["score"] * worth for hit in self.index.query(query)}

    def spell(self, word: str, last: bool) -> list[str]:
        """The word if it is known, or else the known words that it may be meant for."""
        if word in self.spellings or word.isdigit():
            return [word]
        alike = sorted(known for known in self.spellings if known[0] == word[0])
        if last and (longer := [known for known in alike if known.startswith(word)]):
            return sorted(longer, key=lambda known: self.rarity.get(_stem(known), UNKNOWN))[:6]
        if _stem(word) in self.rarity or (_stem(word),) in self.phrases:
            return [word]
        near = [known for known in alike if abs(len(known) - len(word)) <= 1 + len(word) // 8]
        swapped = {word[:at] + b + a + word[at + 2 :] for at, (a, b) in enumerate(pairwise(word))}
        return sorted(swapped & self.spellings) or get_close_matches(word, near, 1, 0.8) or [word]

    def read(self, text: str) -> tuple[list[dict[str, float]], dict[str, float]]:
        """The terms that each word may mean, with their worth; and the favour owed to each game."""
        typed = _words(text)
        spelt = [_words(" ".join(self.spell(word, at == len(typed)))) for at, word in enumerate(typed, 1)]
        stems = [_stem(words[0]) for words in spelt]
        meant = [{_stem(word): 1.0 for word in words if word not in _FILLER} for words in spelt]
        favour: dict[str, float] = {}
        names: set[int] = set()
        for at in range(len(stems)):
            for end in range(at + 1, min(at + 3, len(stems)) + 1):
                for kind, value in self.phrases.get(tuple(stems[at:end]), ()):
                    if kind in FAVOUR:
                        favour[value] = max(favour.get(value, 1), FAVOUR[kind])
                        names.update(range(at, end) if kind == "games" else ())
                        continue
                    for terms in filter(None, meant[at:end]):
                        terms.update(dict.fromkeys(set(self.learn(value)) - set(terms), SYNONYM))
        rest = [terms for at, terms in enumerate(meant) if terms and at not in names]
        return rest or list(filter(None, meant)), favour

    def rank(self, text: str) -> list[str]:
        meant, favour = self.read(text)
        totals: dict[str, float] = defaultdict(float)
        met: dict[str, float] = defaultdict(float)
        whole = strange = 0.0
        for terms in meant:
            best: dict[str, float] = {}
            for term in filter(self.rarity.__contains__, terms):
                for key, score in self.scores(term).items():
                    best[key] = max(best.get(key, 0), score * terms[term])
            weight = min((self.rarity[term] for term in terms if term in self.rarity), default=0)
            whole += weight
            strange += 0 if weight or self.light & set(terms) else UNKNOWN
            for key, score in best.items():
                totals[key] += score
                met[key] += weight
        if not totals or max(met.values()) < RELEVANT * (whole * KNOWN + strange):
            return []
        for start, boost in favour.items():
            starts = tuple(start.split())
            totals.update({key: total * boost for key, total in totals.items() if key.startswith(starts)})
        worth = {term: value for terms in meant for term, value in terms.items()}
        pairs = {(a, b) for one, two in pairwise(meant) for a in one for b in two}
        final = {}
        for key, total in Counter(totals).most_common(SHORTLIST):
            like = max(
                sum(self.rarity[t] * worth.get(t, 0) for t in saying) / sum(map(self.rarity.__getitem__, saying))
                for saying in self.sayings[key]
            )
            reward = SAYING * like**2 + PAIR * min(2, len(pairs & self.pairs[key]))
            final[key] = total * (met[key] / whole) ** COV * (1 + reward) * STANDING[all_rules()[key].status]
        order = sorted(final, key=lambda key: -final[key])[:MOST_HITS]
        return [key for key in order if final[key] >= TAIL * final[order[0]]]


B, K1, COV, KNOWN = 0.5, 1.6, 0.5, 0.6
_finder = cache(_Finder)


def find_rules(words: str) -> list[Rule]:
    """The rules that best answer these words, best first. Empty if none is relevant."""
    text, rules = words.strip()[:MOST_LETTERS], all_rules()
    if text.lower() in rules:
        return [rules[text.lower()]]
    return [rules[key] for key in _finder().rank(text)]
