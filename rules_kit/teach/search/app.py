"""The search box."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules_kit.chapters import rule_homes
from rules_kit.draw.prose import STATUS, paragraph, words
from rules_kit.draw.shapes import safe
from rules_kit.games import all_readings

from ..view import AppState, Block, Context, Control, Group, Prose, UiEvent, say

if TYPE_CHECKING:
    from .entries import Entry

EXAMPLES = ("both monsters die", "vets swamp", "18 studs")
_ONWARD = {"card": "Choose it in the card finder", "term": "See it in the glossary"}


@dataclass(frozen=True, kw_only=True)
class Query(AppState):
    words: str = ""


def house_rules_html(rules: Sequence[str], house: Mapping[str, str], *, and_the_others: bool) -> str:
    """The house rules that bear on some rules. The other choices are hidden until the page shows one."""
    html = ""
    for reading in (one for one in all_readings().values() if any(map(one.bears_on, rules))):
        chosen = reading.value_in(house)
        for choice in reading.choices[1:]:
            if choice.value == chosen or and_the_others:
                marks = f'data-house-rule="{reading.key}={choice.value}"'
                marks += "" if choice.value == chosen else " hidden"
                note = words(f"Your house rule, which wins over this: {reading.saying(choice.value)}")
                html += f'<p class="rk-correct" {marks}>{note}</p>'
    return html


def hit_html(entry: "Entry", context: Context) -> str:
    """An entry that was found, with its source and a link to its chapter."""
    rule = entry.rule
    html = f"<p><b>{words(rule.title)}</b></p><p>{words(rule.text)}</p>"
    html += house_rules_html([rule.id], context.folder.house_rules(), and_the_others=bool(context.site))
    html += paragraph(" · ".join(filter(None, (rule.source, STATUS[rule.status]))), "notes")
    if address := context.link(entry.home):
        onward = _ONWARD.get(entry.kind) or f"Read it and try it: {rule_homes()[rule.id].heading}"
        html += f'<p><a href="{safe(address)}">{words(onward)}</a></p>'
    return f'<div class="rk-hit">{html}</div>'


def _answer(question: str, context: Context, game: str = "") -> Prose:
    from .finder import find  # The index is built only once someone asks.

    found = find(question, game)
    if not found.entries:
        return say("fault", "head", found.note)
    html = paragraph(found.note, "fault") + "".join(hit_html(one, context) for one in found.entries)
    lines = [found.note, *(one.rule.id for one in found.entries)]
    return Prose("hits", "head", html, "\n".join(filter(None, lines)))


def answer_html(question: str, context: Context, game: str = "") -> str:
    """What the search page shows for a question. `game` is the folder of the page that it was asked on."""
    return _answer(question, context, game).html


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

    def game_of(self, state: Query) -> str:
        return ""

    def still(self, state: Query, context: Context) -> Sequence[Block]:
        examples = ", ".join(f"“{example}”" for example in EXAMPLES)
        return [say("hint", "head", f"Search for a rule in your own words: {examples}.")]
