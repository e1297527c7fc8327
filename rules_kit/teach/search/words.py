"""Turns text into the terms that the search compares. `web/page/word-search.js` splits text the same way."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files

from lunr.stemmer import PorterStemmer

Terms = tuple[str, ...]

ENGLISH = tomllib.loads((files("rules_kit.teach.search") / "english.toml").read_text(encoding="utf-8"))
FILLER = frozenset(ENGLISH["filler"].split())
SAME = {word: meant.split() for meant, words in ENGLISH["same"].items() for word in words.split()}
PAGE = re.compile(r"p\d+")
"""The one word that "p. 22" and "page 22" both become."""
_WHOLE = frozenset(ENGLISH["whole"].split())
_STEMMER = PorterStemmer()


def split(text: str) -> list[str]:
    """The words of a text as they are spelt, without case, accents or punctuation."""
    plain = re.sub(r"['’]s\b|['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    plain = re.sub(r"\b(?:[a-z]\.){2,}(?:[a-z]\b)?", lambda initials: initials[0].replace(".", ""), plain)
    plain = re.sub(r"\b(?:pp?|pg|pages?)\.? ?(?=\d)", "p", plain)
    return re.findall(r"[dp]\d+|b2b|[a-z]+|\d+", plain.replace("&", " and "))


def words_of(text: str) -> list[str]:
    return [word for typed in split(text) for word in SAME.get(typed, [typed])]


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    singular = word.removesuffix("s")
    return singular if singular in _WHOLE else str(_STEMMER.stem(word))


def terms_of(text: str) -> Terms:
    return tuple(map(stem, words_of(text)))
