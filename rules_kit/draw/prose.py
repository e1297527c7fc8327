"""Rulings and tables as HTML and as plain text. Everything that came from a reader is escaped here."""

from collections.abc import Callable, Iterable, Sequence

from rules_kit.core.pictures import Meter, Sheet
from rules_kit.core.ruling import Ruling, Step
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
    if style in ("title", "verdict", "prompt", "point"):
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
    return f'<small class="rk-cite">[{name}]</small>'


def steps_html(steps: Sequence[Step], link: Link, first: int = 1) -> str:
    items, stage = [], ""
    for number, step in enumerate(steps, first):
        if step.stage not in ("", stage):
            items.append(f'<li class="rk-stage" style="display: block"><b>{words(step.stage)}</b></li>')
        stage = step.stage
        items.append(f'<li value="{number}">{words(step.text)} {citation(step.rule, link)}</li>')
    return f'<ol class="rk-steps">{"".join(items)}</ol>'


def reading_lines(ruling: Ruling) -> list[str]:
    """A sentence for each reading that a ruling leaned on."""
    lines = []
    for key, value in ruling.readings.items():
        reading = all_readings()[key]
        lead = "Your house rule changed this answer" if key in ruling.house_rules else "Reading"
        lines.append(f"{lead}: {reading.title} {reading.label(value).rstrip('.')}.")
    return lines


def reasons_html(ruling: Ruling, link: Link) -> str:
    """The steps of a ruling, and its readings."""
    return steps_html(ruling.steps, link) + "".join(
        paragraph(line, "reading") for line in reading_lines(ruling)
    )


def sheet_html(sheet: Sheet) -> str:
    def row(cells: Iterable[str], tag: str, now: bool = False) -> str:
        marked = list(cells)
        if now and marked:
            marked[0] = f"▶ {marked[0]}"
        opening = '<tr class="rk-now">' if now else "<tr>"
        return opening + "".join(f"<{tag}>{words(cell)}</{tag}>" for cell in marked) + "</tr>"

    body = "".join(row(cells, "td", index == sheet.highlight) for index, cells in enumerate(sheet.rows))
    head = f"<caption>{words(sheet.title)}</caption><thead>{row(sheet.header, 'th')}</thead>"
    return f'<div class="rk-sheet" tabindex="0"><table>{head}<tbody>{body}</tbody></table></div>'


def sheet_text(sheet: Sheet) -> str:
    return "\n".join([sheet.title, *(" | ".join(row) for row in (sheet.header, *sheet.rows))])


def legend_html(entries: Iterable[tuple[str, str]]) -> str:
    keys = (
        f'<span><img alt="" width="20" height="20" src="{data_uri(picture)}"> {words(label)}</span> '
        for picture, label in entries
    )
    return f'<p class="rk-legend">{"".join(keys)}</p>'


def meters_html(meters: Iterable[Meter]) -> str:
    rows = ""
    for meter in meters:
        full = max(0, min(meter.value, meter.most))
        pips = "●" * full + "○" * (meter.most - full) if meter.most <= 20 else ""
        rows += f"<p><span>{words(meter.label)}:</span> <b>{meter.value}</b> "
        rows += f'<span aria-hidden="true">{pips}</span></p>'
    return f'<div class="rk-meters">{rows}</div>' if rows else ""
