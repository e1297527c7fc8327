"""The search as plain tables, for a site that cannot run Python or has not yet started it."""

from typing import Any

from rules_kit.draw.prose import paragraph
from rules_kit.games import all_rules

from ..view import Context
from .app import hit_html
from .finder import NOTHING_FOUND, STANDING, search_tables


def word_index(context: Context) -> dict[str, Any]:
    """The finder's tables, and each rule as the search shows it."""
    rules = [
        {
            "id": rule.id,
            "title": rule.title,
            "standing": STANDING[rule.status],
            "html": hit_html(rule, context),
        }
        for rule in all_rules().values()
    ]
    return search_tables() | {"rules": rules, "nothingFound": paragraph(NOTHING_FOUND, "fault")}
