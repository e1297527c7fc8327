"""A one-page reference sheet, with the group's house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..core.catalogue import readings_of
from ..draw import prose
from ..draw.shapes import safe
from ..store.desk import file_stem
from .filing import print_buttons
from .view import Block, Download, Event, Group, Prose, Room, State, say

Sections = Mapping[str, Sequence[tuple[str, str]]]
"""Headings, each with its lines: the id of a rule, and a few words on it."""


@dataclass(frozen=True)
class Reference:
    """The app behind `reference_sheet`."""

    package: str
    title: str
    credit: str
    sections: Sections

    def _sections(self, room: Room) -> Sections:
        house = room.desk.house_rules()
        ours = [
            (reading.rule, f"{reading.title} {reading.label(house[key]).rstrip('.')}.")
            for key, reading in readings_of(self.package).items()
            if house.get(key, reading.default) != reading.default
        ]
        return (
            {"Our house rules, which win over the lines below": ours, **self.sections}
            if ours
            else self.sections
        )

    def pdf(self, room: Room, paper: str) -> Download:
        from .handouts import reference_handout

        lines = [(heading, [line for _, line in rows]) for heading, rows in self._sections(room).items()]
        name = f"{file_stem(self.title).lower().replace(' ', '-')}-{paper}.pdf"
        return Download(name, reference_handout(self.title, self.credit, lines, paper))

    def start(self, room: Room) -> State:
        return State()

    def update(self, state: State, event: Event, room: Room) -> State:
        return replace(state, download=self.pdf(room, event.id.removeprefix("print.")))

    def view(self, state: State, room: Room) -> Sequence[Block]:
        html, text = "", []
        for heading, rows in self._sections(room).items():
            html += f"<section>{prose.paragraph(heading, 'point')}"
            for rule, line in rows:
                lead, colon, rest = map(prose.words, line.partition(": "))
                lead = f"<b>{lead}</b>" if colon else lead
                address = room.link(rule)
                html += f'<p><a href="{safe(address)}">{lead}</a>' if address else f"<p>{lead}"
                html += f"{colon}{rest}</p>"
            html += "</section>"
            text += [heading, *(f"  {line} [{rule}]" for rule, line in rows)]
        return [
            say("title", "head", self.title),
            say("notes", "head", self.credit),
            Group("print", "head", tuple(print_buttons(room))),
            Prose("sheet", "head", f'<div class="rk-columns">{html}</div>', "\n".join(text)),
        ]

    still = view
