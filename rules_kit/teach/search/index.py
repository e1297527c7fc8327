"""Everything that the search knows of words: their spellings, rarity and meanings, and where they occur."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from itertools import combinations, pairwise, product
from math import log

from lunr.builder import Builder

from rules_kit.games import PACKAGES, all_readings

from .entries import NAME_KINDS, game_of, library, talk_of
from .words import ENGLISH, FILLER, PAGE, SAME, Terms, split, stem, terms_of, words_of

LIGHT = 0.5  # The worth of a light word.
FAVOUR = {"games": 3.0, "signs": 1.4, "hints": 1.25}
STANDING = {"published": 1.0, "base": 0.96, "fan": 0.96, "assumption": 0.92, "card": 0.5}


class Index:
    """The index of each rule's title, text and id, and of the ways in which players ask about it."""

    def __init__(self) -> None:
        self.entries = library().entries
        self.spellings = {*FILLER, *SAME}
        self.filler = set(map(stem, FILLER))
        self.light = set(self._learn(ENGLISH["light"]))
        self.neutral = self.light | set(self._learn(ENGLISH["everyday"]))
        self.asking = set(self._learn(ENGLISH["asking"]))
        self.figures = set(self._learn(ENGLISH["figures"]))
        self.standing = {
            key: STANDING.get(entry.kind) or STANDING[entry.rule.status]
            for key, entry in self.entries.items()
        }
        self.phrases: dict[Terms, list[tuple[str, Terms]]] = defaultdict(list)
        """What some words in a row mean. Each meaning is the name of a talk file's table, and its values."""
        self.called: dict[Terms, list[str]] = defaultdict(list)
        """The entries that a question asks for, if it is nothing but these terms."""
        self.pairs: dict[str, set[Terms]] = {}
        self._read_talk()
        self._read_entries()
        self._read_names()
        self.longest = max(map(len, self.phrases))
        titles = [entry.rule.title for entry in self.entries.values()]
        self.topics = {term for title in titles for term in self._learn(title)}
        self.joined = self._run_together(titles)
        """The words that each run-together name stands for."""
        self.capitals = self._capitals()
        """Each two terms in a row that are part of some name."""
        self._by_letter = defaultdict(list)
        for word in sorted({*self.spellings, *self.joined}):
            self._by_letter[word[0]].append(word)

    def _learn(self, text: str, skip: frozenset[str] = FILLER) -> Terms:
        """The terms of a text of ours, whose spellings become known."""
        words = words_of(text)
        self.spellings.update(words)
        return tuple(stem(word) for word in words if word not in skip)

    def _read_talk(self) -> None:
        for talk, kind in product((ENGLISH, *map(talk_of, PACKAGES)), ("synonyms", *FAVOUR)):
            for key, phrases in talk.get(kind, {}).items():
                meant = tuple(key.split()) if kind in FAVOUR else self._learn(key)
                for phrase in phrases.split(","):
                    self.phrases[self._learn(phrase, skip=frozenset())].append((kind, meant))

    def _read_entries(self) -> None:
        asked: dict[str, list[str]] = defaultdict(list)
        for package in PACKAGES:
            for key, ways in talk_of(package)["asked"].items():
                asked[key] += ways
        for reading in all_readings().values():
            asked[reading.rule].append(reading.title)
        for name in library().names:
            if name.kind == "proper" and name.words not in self.entries[name.entry].rule.title:
                asked[name.entry].append(name.words)
        builder = Builder()
        builder.field("terms")
        for key, entry in self.entries.items():
            rule = entry.rule
            if entry.kind == "term":
                continue  # A term is found by name alone, so that it never crowds out a rule.
            texts = [rule.title]
            if entry.kind == "rule":
                texts += [rule.title, rule.text, key.split(".", 2)[-1], *asked[key]]
            parts = [self._learn(text) for text in texts]
            builder.add({"id": key, "terms": [term for part in parts for term in part]})
            self.pairs[key] = {pair for part in parts for pair in pairwise(part)}
        self.lunr = builder.build()
        self.rarity: dict[str, float] = {}
        for term, postings in builder.inverted_index.items():
            self.rarity[term] = log(1 + len(self.pairs) / len(postings["terms"]))
            if term in self.light:
                self.rarity[term] *= LIGHT

    def _read_names(self) -> None:
        """Any name answers a question that is only that name. A telling one counts in a longer one too."""
        ordinary = set(map(terms_of, ENGLISH["ordinary"].split(",")))
        rules = (entry.rule for entry in self.entries.values() if entry.kind != "term")
        in_rules = {term for rule in rules for term in terms_of(f"{rule.title} {rule.text}")}
        by_rank = sorted(library().names, key=lambda name: -self.standing[name.entry])
        for name in sorted(by_rank, key=lambda name: NAME_KINDS.index(name.kind)):
            terms = self._learn(name.words, skip=frozenset())
            if (key := self.without_filler(terms)) and name.entry not in self.called[key]:
                self.called[key].append(name.entry)
            is_jargon = name.kind == "term" and not set(key) <= in_rules | self.neutral
            is_page = any(map(PAGE.fullmatch, terms))
            if terms not in ordinary and (name.kind in ("proper", "common") or is_jargon or is_page):
                self.phrases[terms].append(("names", (name.entry,)))
                if name.kind == "proper":
                    self.phrases[terms].append(("signs", (f"{game_of(name.entry)}.",)))

    def _run_together(self, titles: Iterable[str]) -> dict[str, list[str]]:
        """Any stretch of a name may be typed as one word, and so may two words of a title."""
        runs = [list(pair) for title in titles for pair in pairwise(split(title)) if not FILLER & set(pair)]
        for name in library().names:
            words = split(name.words)
            if name.kind not in ("heading", "aside"):
                runs += [words[at:end] for at, end in combinations(range(len(words) + 1), 2) if end > at + 1]
        joined = {}
        for run in runs:
            joined["".join(run)] = words_of(" ".join(run))
            if "and" in run[1:-1]:
                joined["".join(word for word in run if word != "and")] = joined["".join(run)]
        in_use = {*self.rarity, *self.neutral, *self.filler}
        return {word: run for word, run in joined.items() if word.isalpha() and stem(word) not in in_use}

    def _capitals(self) -> set[Terms]:
        texts = [name.words for name in library().names]
        for entry in self.entries.values():
            prose = f"{entry.rule.text}. {entry.rule.source}"
            texts += [entry.rule.title, *re.findall(r"[A-Z]\w*(?:[ -][A-Z]\w*)+", prose)]
        return {pair for terms in (*map(terms_of, set(texts)), *self.phrases) for pair in pairwise(terms)}

    def without_filler(self, terms: Iterable[str]) -> Terms:
        return tuple(term for term in terms if term not in self.filler)

    def spell(self, word: str, last: bool) -> list[str]:
        """The word if it is known, or else the known words that it may be meant for, if there are any."""
        if word in self.spellings or word in self.joined or not word.isalpha():
            return [word]
        alike = self._by_letter.get(word[0], [])
        if last and (longer := [known for known in alike if known.startswith(word)]):
            single = [known for known in longer if known not in self.joined]
            return sorted(single, key=lambda known: self.rarity.get(stem(known), 99))[:6] or longer[:1]
        if stem(word) in self.rarity or (stem(word),) in self.phrases or stem(word) in self.neutral:
            return [word]
        near = [known for known in alike if abs(len(known) - len(word)) <= 1 + len(word) // 8]
        swaps = {word[:at] + b + a + word[at + 2 :] for at, (a, b) in enumerate(pairwise(word))}
        if mended := swaps & self.spellings:
            return sorted(mended)
        return get_close_matches(word, near, n=1, cutoff=0.8)

    def proof(self, term: str) -> float:
        """How surely a term shows that a question is about this book at all."""
        if term in self.neutral:
            return 0
        return 1 if term in self.topics else 0.5


the_index = cache(Index)


@cache
def scores(term: str) -> dict[str, float]:
    """How well a term suits each entry that has it."""
    query = the_index().lunr.create_query()
    query.term(term, use_pipeline=False)
    weight = LIGHT if term in the_index().light else 1
    return {hit["ref"]: hit["score"] * weight for hit in the_index().lunr.query(query)}
