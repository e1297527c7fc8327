"""Tells ordinary English from names. `web/page/word-question.js` does the same."""

import tomllib
from functools import cache
from importlib.resources import files
from itertools import pairwise
from string import ascii_lowercase

from .words import ENGLISH

ENDINGS = ("s", "es", "ed", "ing", "ly", "er", "est", "ness", "nt", "ve")


@cache
def dictionary() -> frozenset[str]:
    listed = tomllib.loads((files("rules_kit.teach.search") / "dictionary.toml").read_text(encoding="utf-8"))
    return frozenset(f"{listed['words']} {ENGLISH['chat']}".split())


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
    return not dictionary().isdisjoint(_roots(word))


def may_be_a_name(word: str) -> bool:
    """Whether a word is not English, even with two letters swapped back or a missing one put in."""
    swapped = (word[:at] + b + a + word[at + 2 :] for at, (a, b) in enumerate(pairwise(word)))
    filled = (word[:at] + letter + word[at:] for at in range(1, len(word) + 1) for letter in ascii_lowercase)
    return not is_english(word) and not any(map(is_english, (*swapped, *filled)))
