"""A one-page reference sheet, with the group's house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules_kit.core.catalogue import Reading
from rules_kit.core.words import listed
from rules_kit.draw import prose
from rules_kit.draw.shapes import safe
from rules_kit.games import readings_for
from rules_kit.store.named import file_stem

from ..view import AppState, Block, Context, Download, Group, Prose, UiEvent, say
from .buttons import print_buttons

Sections = Mapping[str, Sequence[tuple[str, ...]]]
"""Headings, each with its lines: the id of a rule, a few words on it, and any readings that they assume."""


class _Line(NamedTuple):
    rule: str
    text: str
    is_overruled: bool = False


def _marked(rule: str, text: str, numbers: Sequence[str]) -> _Line:
    """A line, with the house rules that overrule it named in its lead."""
    if not numbers:
        return _Line(rule, text)
    lead, colon, rest = text.partition(": ")
    noun = "house rules" if numbers[1:] else "house rule"
    return _Line(rule, f"{lead} (overruled by {noun} {listed(numbers)}){colon}{rest}", is_overruled=True)


@dataclass(frozen=True)
class Reference:
    """The app behind `reference_sheet`."""

    game: str
    title: str
    credit: str
    sections: Sections

    def _overrules(self, reading: Reading, line: tuple[str, ...]) -> bool:
        """On a sheet whose lines name no readings, a house rule overrules every line on its rule."""
        if any(one[2:] for lines in self.sections.values() for one in lines):
            return reading.key in line[2:]
        return reading.bears_on(line[0])

    def _sections(self, context: Context) -> Mapping[str, Sequence[_Line]]:
        house = context.folder.house_rules()
        chosen = (one for one in readings_for(self.game).values() if one.value_in(house) != one.default)
        ours = {str(number): reading for number, reading in enumerate(chosen, 1)}

        def marked(line: tuple[str, ...]) -> _Line:
            return _marked(
                line[0], line[1], [number for number in ours if self._overrules(ours[number], line)]
            )

        sections = {heading: list(map(marked, lines)) for heading, lines in self.sections.items()}
        if not ours:
            return sections
        top = [_Line(one.rule, f"{number}. {one.saying(house[one.key])}") for number, one in ours.items()]
        return {"Our house rules, which win over the lines below": top, **sections}

    def pdf(self, context: Context, paper: str) -> Download:
        """One page, in the largest type that fits."""
        from rules_kit.draw.paper import Paper

        lines = [(heading, [row.text for row in rows]) for heading, rows in self._sections(context).items()]
        for size in (13, 12, 11, 10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7):
            page = Paper(paper, self.title)
            page.add_page()
            page.say(self.title, 16, bold=True, after=0.5)
            page.say(self.credit, 7.5)
            page.columns(lines, size)
            if page.pages_count == 1:
                break
        return Download(f"{file_stem(self.title).lower().replace(' ', '-')}-{paper}.pdf", page.finished())

    def start(self, context: Context) -> AppState:
        return AppState()

    def update(self, state: AppState, event: UiEvent, context: Context) -> AppState:
        return replace(state, download=self.pdf(context, event.id.removeprefix("print.")))

    def game_of(self, state: AppState) -> str:
        return self.game

    def view(self, state: AppState, context: Context) -> Sequence[Block]:
        html, text = "", []
        for heading, rows in self._sections(context).items():
            html += f"<section>{prose.paragraph(heading, 'point')}"
            for rule, line, is_overruled in rows:
                lead, colon, rest = map(prose.words, line.partition(": "))
                if colon:
                    lead = f"<b>{lead}</b>"
                if address := context.link(rule):
                    lead = f'<a href="{safe(address)}">{lead}</a>'
                opening = '<p class="rk-overruled">' if is_overruled else "<p>"
                html += f"{opening}{lead}{colon}{rest}</p>"
            html += "</section>"
            text += [heading, *(f"  {row.text} [{row.rule}]" for row in rows)]
        return [
            say("title", "head", self.title),
            say("notes", "head", self.credit),
            Group("print", "head", tuple(print_buttons())),
            Prose("sheet", "head", f'<div class="rk-columns">{html}</div>', "\n".join(text)),
        ]

    still = view
