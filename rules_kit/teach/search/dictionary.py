"""Tells ordinary English from names. `web/page/word-question.js` does the same."""

from functools import cache
from itertools import pairwise
from string import ascii_lowercase

from .words import ENGLISH

ENDINGS = ("s", "es", "ed", "ing", "ly", "er", "est", "ness", "nt", "ve")
_NEVER_HEARD = 50
"""The count that the library gives a word which it knows only from a word list."""


@cache
def dictionary() -> frozenset[str]:
    """The library's words that are in use, and what players write in chat."""
    from spellchecker import SpellChecker

    counts = SpellChecker().word_frequency.dictionary
    used = (word for word, count in counts.items() if count > _NEVER_HEARD and word.isalpha())
    return frozenset([*used, *ENGLISH["chat"].split()])


def plain_words() -> list[str]:
    """The dictionary, less the words that are another with an ending. The plain site is sent these."""
    return sorted(word for word in dictionary() if dictionary().isdisjoint(_roots(word) - {word}))


def _roots(word: str) -> set[str]:
    """What a word may be made from, as "moving" is from "move", "running" from "run", "tries" from "try"."""
    roots = {word}
    for ending in ENDINGS:
        if word.endswith(ending) and len(bare := word.removesuffix(ending)) > 1:
            roots |= {bare, f"{bare}e"}
            if bare[-1] in (bare[-2], "i"):
                roots.add(bare[:-1] + ("y" if bare[-1] == "i" else ""))
    return roots


def is_english(word: str) -> bool:
    """The dictionary is American, so "colour" is also tried as "color"."""
    return any(not dictionary().isdisjoint(_roots(one)) for one in (word, word.replace("our", "or")))


def may_be_a_name(word: str) -> bool:
    """Whether a word is not English, even with two letters swapped back or a missing one put in."""
    swapped = (word[:at] + b + a + word[at + 2 :] for at, (a, b) in enumerate(pairwise(word)))
    filled = (word[:at] + letter + word[at:] for at in range(1, len(word) + 1) for letter in ascii_lowercase)
    return not is_english(word) and not any(map(is_english, (*swapped, *filled)))
