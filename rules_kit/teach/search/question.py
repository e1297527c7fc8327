"""Reads a question: what each word may mean, what it names, and which game it is about."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from .dictionary import is_english, may_be_a_name
from .entries import game_of
from .index import FAVOUR, the_index
from .words import FILLER, PAGE, Terms, split, stem, terms_of, words_of

GUESS, SYNONYM = 0.85, 0.7  # The worth of a mended word, and of a stand-in.
SHORT = 6  # In a question of no more words than this, even a word of plain English may be a name.
_CAPITALS = re.compile(r"\b[A-Z][\w'’]*(?:[ -][A-Z][\w'’]*)*")
_INTRODUCED = re.compile(r"\b(?:called|named) ([a-z]+ [a-z]+)|\b([a-z]+ [a-z]+) (?:ability|special rule)\b")

Meanings = dict[str, float]
"""The terms that one word of a question may mean, with the worth of each."""


@dataclass
class Question:
    words: list[Meanings] = field(default_factory=list)
    terms: Terms = ()
    """The likeliest term of each word, without filler or the name of a game."""
    strange: list[str] = field(default_factory=list)
    """The words that are neither the book's nor everyday English."""
    named: dict[str, Terms] = field(default_factory=dict)
    """The entries that it names, and the terms that name each."""
    favour: dict[Terms, float] = field(default_factory=dict)
    """A boost for the rules whose ids start in any of these ways."""
    games: set[str] = field(default_factory=set)
    """How the ids start in each game that it names."""
    signs: set[str] = field(default_factory=set)
    """The same, for each game whose own words it uses."""
    sure_signs: set[str] = field(default_factory=set)
    """Those that are no accident. One word of plain English in a long question, such as "rampage", may be."""


def _spelt(text: str, question: Question) -> list[tuple[str, Meanings]]:
    """Each word as it was typed, and its spellings as terms, likeliest first. Filler has no worth."""
    index, typed = the_index(), words_of(text)
    spelt: list[tuple[str, Meanings]] = []
    for number, word in enumerate(typed, 1):
        spellings = index.spell(word, last=number == len(typed))
        if not spellings:
            question.strange.append(word)
        if spellings and spellings[0] in index.joined:
            choices = [[part] for part in index.joined[spellings[0]]]
        else:
            choices = [words_of(" ".join(spellings or [word]))]
        worth = 1.0 if word in spellings else GUESS
        for choice in choices:
            spelt.append((word, {stem(one): 0 if one in FILLER else worth for one in choice}))
    return spelt


def read(text: str) -> Question:
    index, question = the_index(), Question()
    words = _spelt(text, question)
    typed, spelt = [word for word, _ in words], [meanings for _, meanings in words]
    likeliest = tuple(next(iter(meanings)) for meanings in spelt)
    meant = [{term: worth for term, worth in meanings.items() if worth} for meanings in spelt]
    game_names: set[int] = set()
    signs: dict[str, set[str]] = defaultdict(set)  # The words that point to each game.
    name_ends = 0  # A name inside a longer one, as in Side Step, names nothing.
    for at in range(len(spelt)):
        for end in range(min(at + index.longest, len(spelt)), at, -1):
            is_inside_name = end <= name_ends
            for kind, value in index.phrases.get(likeliest[at:end], ()):
                if kind == "synonyms":
                    for meanings in filter(None, meant[at:end]):
                        meanings.update({term: SYNONYM for term in value if term not in meanings})
                elif kind == "names":
                    if not is_inside_name and at not in game_names:
                        question.named[value[0]] = likeliest[at:end]
                        name_ends = end
                elif kind == "games" or at not in game_names:
                    question.favour[value] = max(question.favour.get(value, 1), FAVOUR[kind])
                    if kind == "games":
                        game_names.update(range(at, end))
                        question.games.add(game_of(value[0]))
                    elif kind == "signs" and not is_inside_name:
                        signs[game_of(value[0])].update(typed[at:end])
    # A game's name is searched for only when the question holds nothing else.
    others = [at for at, meanings in enumerate(meant) if meanings and at not in game_names]
    kept = others or [at for at, meanings in enumerate(meant) if meanings]
    question.words = [meant[at] for at in kept]
    question.terms = index.without_filler(likeliest[at] for at in kept)
    question.signs = set(signs)
    for game, pointing in signs.items():
        if len(kept) <= SHORT or len(set(map(stem, pointing))) > 1 or not all(map(is_english, pointing)):
            question.sure_signs.add(game)
    return question


def _is_unknown(name: str, question: Question) -> bool:
    """Whether some words with capitals hold a strange word, or are the book's words in no name of its own."""
    index, terms = the_index(), terms_of(name)
    if name.isupper():
        return False  # Shouting, or initials.
    if set(words_of(name)) & set(question.strange):
        return True
    if len(split(name)) < 2 or any(set(terms) & set(named) for named in question.named.values()):
        return False
    return index.without_filler(terms) == terms and not index.capitals & set(pairwise(terms))


def _names_among(strange: list[str], text: str) -> list[str]:
    """Most strange words of a long question are only English that the book never needs, or initials."""
    typed = dict.fromkeys(re.findall(r"\b[A-Za-z][a-z]{3,24}\b", text))
    return [word for word in typed if word.lower() in strange and may_be_a_name(word.lower())]


def unknown_names(text: str, question: Question, *, has_hits: bool) -> list[str]:
    """What looks like a name or a page, and is not one that the book knows, as it was typed."""
    index, names = the_index(), []
    is_short = len(question.words) <= SHORT
    for run in _CAPITALS.finditer(text):
        name = run[0]
        first, _, rest = name.partition(" ")
        opens_sentence = not re.search(r"[\w,] *$", text[: run.start()])
        is_everyday = set(terms_of(first)) <= index.filler | index.neutral
        if opens_sentence and (is_everyday or not is_short):
            name = rest
        if _is_unknown(name, question):
            names.append(re.sub(r"['’]s$", "", name))
    for name in map("".join, _INTRODUCED.findall(text)):
        if index.neutral.isdisjoint(terms_of(name)) and _is_unknown(name, question):
            names.append(name)
    if has_hits:
        told = split(" ".join(names))
        strange = [word for word in question.strange if word not in told]
        names += strange if is_short else _names_among(strange, text)
    names += [
        f"p. {term[1:]}" for term in question.terms if PAGE.fullmatch(term) and (term,) not in index.called
    ]
    return list(dict.fromkeys(names))
