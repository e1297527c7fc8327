"""A one-page reference sheet, with the group's house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules_kit.core.catalogue import readings_of
from rules_kit.draw import prose
from rules_kit.draw.shapes import safe
from rules_kit.games import package_of
from rules_kit.store.folder import file_stem

from ..view import AppState, Block, Context, Download, Group, Prose, UiEvent, say
from .buttons import print_buttons

Sections = Mapping[str, Sequence[tuple[str, str]]]
"""Headings, each with its lines: the id of a rule, and a few words on it."""


@dataclass(frozen=True)
class Reference:
    """The app behind `reference_sheet`."""

    game: str
    title: str
    credit: str
    sections: Sections

    def _sections(self, context: Context) -> Sections:
        house = context.folder.house_rules()
        ours = [
            (reading.rule, f"{reading.title} {reading.label(house[key]).rstrip('.')}.")
            for key, reading in readings_of(package_of(self.game)).items()
            if house.get(key, reading.default) != reading.default
        ]
        if not ours:
            return self.sections
        return {"Our house rules, which win over the lines below": ours, **self.sections}

    def pdf(self, context: Context, paper: str) -> Download:
        """One page, in the largest type that fits."""
        from rules_kit.draw.paper import Paper

        lines = [(heading, [line for _, line in rows]) for heading, rows in self._sections(context).items()]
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
            for rule, line in rows:
                lead, colon, rest = map(prose.words, line.partition(": "))
                if colon:
                    lead = f"<b>{lead}</b>"
                if address := context.link(rule):
                    lead = f'<a href="{safe(address)}">{lead}</a>'
                html += f"<p>{lead}{colon}{rest}</p>"
            html += "</section>"
            text += [heading, *(f"  {line} [{rule}]" for rule, line in rows)]
        return [
            say("title", "head", self.title),
            say("notes", "head", self.credit),
            Group("print", "head", tuple(print_buttons())),
            Prose("sheet", "head", f'<div class="rk-columns">{html}</div>', "\n".join(text)),
        ]

    still = view
