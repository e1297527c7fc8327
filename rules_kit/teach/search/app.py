"""The search box."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules_kit.chapters import rule_homes
from rules_kit.core.catalogue import Rule
from rules_kit.draw.prose import STATUS, paragraph, words
from rules_kit.draw.shapes import safe
from rules_kit.games import all_readings

from ..view import AppState, Block, Context, Control, Group, Prose, UiEvent, say

EXAMPLES = ("both monsters die", "vets swamp", "18 studs")


@dataclass(frozen=True, kw_only=True)
class Query(AppState):
    words: str = ""


def hit_html(rule: Rule, context: Context) -> str:
    """A rule that was found, with its source and a link to its chapter."""
    html = f"<p><b>{words(rule.title)}</b></p><p>{words(rule.text)}</p>"
    house = context.folder.house_rules()
    for key, reading in all_readings().items():
        if reading.rule == rule.id and house.get(key, reading.default) != reading.default:
            html += paragraph(f"Your house rule: {reading.title} {reading.label(house[key])}", "correct")
    html += paragraph(" · ".join(filter(None, (rule.source, STATUS[rule.status]))), "notes")
    if address := context.link(rule.id):
        home = rule_homes()[rule.id]
        html += f'<p><a href="{safe(address)}">Read it and try it: {words(home.heading)}</a></p>'
    return f'<div class="rk-hit">{html}</div>'


def _answer(question: str, context: Context) -> Prose:
    from .finder import NOTHING_FOUND, find_rules  # The index is built only once someone asks.

    found = find_rules(question)
    if not found:
        return say("fault", "head", NOTHING_FOUND)
    hits = "".join(hit_html(rule, context) for rule in found)
    return Prose("hits", "head", hits, "\n".join(rule.id for rule in found))


def answer_html(question: str, context: Context) -> str:
    """What the search page shows for a question."""
    return _answer(question, context).html


class Search:
    """The app behind `search`."""

    def start(self, context: Context) -> Query:
        return Query()

    def update(self, state: Query, event: UiEvent, context: Context) -> Query:
        return Query(words=event.value)

    def view(self, state: Query, context: Context) -> Sequence[Block]:
        box = Group("box", "head", (Control("words", "text", "Ask the book", state.words, style="search"),))
        if not state.words.strip():
            return [box, *self.still(state, context)]
        return [box, _answer(state.words, context)]

    def still(self, state: Query, context: Context) -> Sequence[Block]:
        examples = ", ".join(f"“{example}”" for example in EXAMPLES)
        return [say("hint", "head", f"Search for a rule in your own words: {examples}.")]
