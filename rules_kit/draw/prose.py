"""Rulings and tables as HTML and as plain text. Everything that came from a reader is escaped here."""

from collections.abc import Callable, Collection, Iterable, Sequence

from rules_kit.core.events import Damaged
from rules_kit.core.pictures import Sheet
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import verdict_parts
from rules_kit.games import all_readings, all_rules

from .shapes import data_uri, safe

Link = Callable[[str], str | None]
"""The address of a rule's explanation, if the page can link to it."""

STATUS = {
    "published": "",
    "base": "base rulebook",
    "fan": "fan transcription",
    "assumption": "our assumption",
}


def words(text: str) -> str:
    """Text for a page. A dollar sign stands alone in a span, so that it cannot open a formula."""
    return safe(text).replace("$", "<span>$</span>")


def paragraph(text: str, style: str) -> str:
    if not text:
        return ""
    html = words(text)
    if style in ("title", "verdict", "prompt", "point", "edition"):
        html = f"<b>{html}</b>"  # Bold by markup, since a stored notebook has no stylesheet.
    return f'<p class="rk-{style}">{html}</p>'


def citation(rule_id: str, link: Link) -> str:
    """A rule's name, linked to its explanation, and marked when it is not from the three documents."""
    rule, address = all_rules()[rule_id], link(rule_id)
    name = words(rule.title)
    if address:
        # A new tab, because leaving the page would lose the position on its boards.
        name = f'<a href="{safe(address)}" target="_blank" title="{safe(rule.source)}">{name}</a>'
    if STATUS[rule.status]:
        name += f" · {STATUS[rule.status]}"
    return f'<small class="rk-cite">{name}</small>'


def side_class(side: str) -> str:
    """The style that gives something its player's colour and shape."""
    return f"rk-{side.casefold()}" if side.casefold() in ("red", "blue") else "rk-neutral"


def verdict_html(verdict: str, above: str = "", *, refused: bool = False) -> str:
    """The verdict's opening in bold, with any more after it, under a small line that says when it is."""
    opening, rest = verdict_parts(verdict)
    style = "rk-when rk-refused" if refused else "rk-when"
    lead = f'<p class="{style}">{words(above)}</p>' if above else ""
    return f'{lead}<p class="rk-verdict"><b>{words(opening)}</b>{words(rest)}</p>'


def _step_html(step: Step, link: Link) -> str:
    points = sum(
        event.points for event in step.events if isinstance(event, Damaged) and event.health is not None
    )
    hurt = f'<b class="rk-hurt">−{points}</b> ' if points else ""
    return f"<li><span>{hurt}{words(step.text)}</span> {citation(step.rule, link)}</li>"


def steps_html(steps: Sequence[Step], link: Link, *, staged: bool = True) -> str:
    """Steps with their rules, and if `staged` under the names of their stages."""
    items, stage = [], ""
    for step in steps:
        if staged and step.stage not in ("", stage):
            items.append(f'<li class="rk-stage" style="display: block"><b>{words(step.stage)}</b></li>')
        stage = step.stage
        items.append(_step_html(step, link))
    return f'<ul class="rk-steps">{"".join(items)}</ul>'


def assumptions(ruling: Ruling) -> list[Step]:
    """The steps that rest on no source."""
    return list(dict.fromkeys(step for step in ruling.steps if all_rules()[step.rule].status == "assumption"))


def reading_lines(ruling: Ruling, own: Collection[str] = ()) -> list[str]:
    """A sentence for each reading that a ruling leaned on. `own` names those that its position holds."""
    lines = []
    for key, value in ruling.readings.items():
        reading = all_readings()[key]
        if key in ruling.house_rules:
            lead = "Your house rule changed this answer"
        elif key in own:
            lead = "This position’s own reading"
        else:
            lead = "Reading" if value == reading.default else "House rule"
        lines.append(f"{lead}: {reading.saying(value)}")
    return lines


def reasons_html(ruling: Ruling, link: Link) -> str:
    """The steps of a ruling, and its readings."""
    return steps_html(ruling.steps, link) + "".join(
        paragraph(line, "reading") for line in reading_lines(ruling)
    )


def folded_html(label: str, html: str, *, is_open: bool = False) -> str:
    """Something that a page with no kernel can unfold."""
    return f"<details{' open' if is_open else ''}><summary>{words(label)}</summary>{html}</details>"


def _cards_html(sheet: Sheet) -> str:
    rows = ""
    for label, cards in sheet.rows:
        faces = " ".join(f"<span>{words(card)}</span>" for card in cards.splitlines())
        rows += f"<dt>{words(label)}</dt><dd>{faces or 'Nothing'}</dd>"
    return f'<div class="rk-hand"><b>{words(sheet.title)}</b><dl>{rows}</dl></div>'


def sheet_html(sheet: Sheet) -> str:
    if sheet.as_cards:
        return _cards_html(sheet)

    def row(cells: Iterable[str], tag: str, now: bool = False) -> str:
        marked = list(cells)
        if now and marked:
            marked[0] = f"▶\N{NO-BREAK SPACE}{marked[0]}"
        opening = '<tr class="rk-now">' if now else "<tr>"
        return opening + "".join(f"<{tag}>{words(cell)}</{tag}>" for cell in marked) + "</tr>"

    body = "".join(row(cells, "td", index == sheet.highlight) for index, cells in enumerate(sheet.rows))
    head = f"<caption>{words(sheet.title)}</caption><thead>{row(sheet.header, 'th')}</thead>"
    return f'<div class="rk-sheet" tabindex="0"><table>{head}<tbody>{body}</tbody></table></div>'


def sheet_text(sheet: Sheet) -> str:
    return "\n".join([sheet.title, *(" | ".join(row) for row in (sheet.header, *sheet.rows))])


def legend_html(entries: Iterable[tuple[str, str]]) -> str:
    keys = "".join(
        f'<span><img alt="" width="20" height="20" src="{data_uri(picture)}"> {words(label)}</span> '
        for picture, label in entries
    )
    return f'<p class="rk-legend">{keys}</p>' if keys else ""


def heights_html(picture: str | None, *, live: bool) -> str:
    """A board seen from a corner. A browser is slow to load an image, and keeps each one that it has seen."""
    if picture is None:
        return ""
    label = "The same board with its heights"
    if live:
        return f'<div class="rk-heights" role="img" aria-label="{label}">{picture}</div>'
    return f'<img class="rk-heights" alt="{label}" src="{data_uri(picture)}">'
