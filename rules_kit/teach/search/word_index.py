"""The search as plain tables, for a site that cannot run Python or has not yet started it."""

from typing import Any

from ..view import Context
from . import finder, question
from .app import hit_html
from .dictionary import ENDINGS, plain_words
from .index import FAVOUR, scores, the_index
from .words import terms_of


def word_index(context: Context) -> dict[str, Any]:
    """What `web/page/word-search.js` needs. Scores give each entry by its place in `entries`."""
    index = the_index()
    numbers = {key: number for number, key in enumerate(index.entries)}
    entries = [
        {
            "id": key,
            "title": entry.rule.title,
            "kind": entry.kind,
            "game": entry.game,
            "standing": index.standing[key],
            "html": hit_html(entry, context),
        }
        for key, entry in index.entries.items()
    ]
    terms = {
        term: {
            "rarity": round(rarity, 2),
            "proof": index.proof(term),
            "scores": {numbers[key]: round(score, 1) for key, score in scores(term).items()},
        }
        for term, rarity in index.rarity.items()
    }
    return {
        "entries": entries,
        "terms": terms,
        "spellings": {word: terms_of(word) for word in sorted(index.spellings)},
        "joined": {word: terms_of(" ".join(index.joined[word])) for word in sorted(index.joined)},
        "phrases": {" ".join(phrase): meant for phrase, meant in index.phrases.items()},
        "called": {" ".join(name): keys for name, keys in index.called.items()},
        "capitals": sorted(" ".join(pair) for pair in index.capitals),
        "filler": sorted(index.filler),
        "neutral": sorted(index.neutral),
        "asking": sorted(index.asking),
        "figures": sorted(index.figures),
        "dictionary": " ".join(plain_words()),
        "endings": ENDINGS,
        "longest": index.longest,
        "favour": FAVOUR,
        "synonym": question.SYNONYM,
        "short": question.SHORT,
        "namedBoost": finder.NAMED,
        "leading": finder.LEADING,
        "tail": finder.TAIL,
        "mostHits": finder.MOST_HITS,
        "mostLetters": finder.MOST_LETTERS,
        "nothingFound": finder.NOTHING_FOUND,
        "unknownName": finder.UNKNOWN_NAME,
    }
