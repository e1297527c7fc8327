"""The block that lists a piece's options, with the pinned one above them."""

from rules_kit.core.options import Option, Ranking
from rules_kit.core.pictures import Sheet
from rules_kit.core.words import counted
from rules_kit.draw import prose
from rules_kit.draw.layout import layout_of
from rules_kit.draw.options import (
    differences,
    fold_html,
    heading_html,
    line_html,
    name_of,
    options_sheet,
    preview_attribute,
    sender,
)
from rules_kit.draw.prose import words
from rules_kit.games import all_readings

from ..view import Context, Prose
from . import exploring
from .outlook import Outlook, Pin, spaces_at
from .state import ExhibitSpec, ExhibitState

IN_VIEW = 6
_RULED_PREVIEWS = 12
"""Further down the list, a preview is only a line to the target, which needs no ruling."""


def _title(ranking: Ranking) -> str:
    return f"{ranking.piece}’s attacks from {ranking.place}"


def _pressed(is_on: bool) -> str:
    return f' aria-pressed="{str(is_on).lower()}"'


def _aside(lead: str, text: str) -> str:
    return f'<p class="rk-aside"><b>{words(lead)}</b> {words(text)}</p>'


def _preview(outlook: Outlook, ranking: Ranking, option: Option, row: int) -> str:
    solved = outlook.solved
    position, own = solved.position, spaces_at(solved, ranking.piece, ranking.place)
    target: tuple[str, ...] = ()
    if solved.has_piece(option.target):
        target = solved.game_ui.token(position, position.piece(option.target)).spaces
    trails = outlook.attack(option).overlay.trails if row < _RULED_PREVIEWS else ()
    return preview_attribute(layout_of(position.grid), own, target, trails)


def _cheaper(state: ExhibitState, outlook: Outlook, ranking: Ranking, row: int) -> str:
    cheaper = outlook.spends(row).cheaper
    lines = "".join(
        sender(
            "option",
            f"{row}.{number}",
            "rk-row",
            line_html(ranking.columns, one, named=name_of(one) != name_of(outlook.options[row])),
            _pressed(number == state.spend),
        )
        for number, one in enumerate((outlook.options[row], *cheaper))
    )
    label = counted(len(cheaper), "cheaper spend")
    return prose.folded_html(label, lines, is_open=state.spend > 0) if cheaper else ""


def _opened(state: ExhibitState, outlook: Outlook, ranking: Ranking, row: int, context: Context) -> str:
    """What the chosen row holds below its line."""
    option, pin = exploring.chosen_option(state, outlook) or outlook.options[row], state.pin
    is_pinned = pin is not None and pin.holds(outlook, option)
    html = ""
    if pin and not is_pinned and pin.ranking.columns == ranking.columns:
        html += _aside("Against the pinned:", differences(ranking.columns, option, pin.option))
    for label, dearer in () if state.spend else outlook.spends(row).one_more:
        html += _aside(f"{label}:", differences(ranking.columns, dearer, option))
    deed = f"Move and {option.move.label.lower()}" if ranking.first else option.move.label
    buttons = sender("pin", "", "rk-pin", "Pinned" if is_pinned else "Pin", _pressed(is_pinned))
    if outlook.allows(option):
        buttons += " " + sender("take", "", "rk-take", words(deed))
    else:
        html += _aside("Not yet:", "the turn does not allow it straight after this move.")
    html += f'<p class="rk-deeds">{buttons}</p>'
    html += _cheaper(state, outlook, ranking, row)
    if ruling := outlook.attack(option).ruling:
        whole = prose.paragraph(ruling.verdict, "whole") + prose.reasons_html(ruling, context.link)
        html += prose.folded_html("Why?", whole)
    return html


def _rows(state: ExhibitState, outlook: Outlook, ranking: Ranking, context: Context) -> str:
    options, shows_all = outlook.options, "all-options" in state.unfolded
    is_long = len(options) > IN_VIEW + 1
    html = ""
    for row, option in enumerate(options):
        is_chosen = row == state.row
        if is_long and row >= IN_VIEW and not (shows_all or is_chosen):
            continue
        shown = (exploring.chosen_option(state, outlook) if is_chosen else None) or option
        more = f' aria-expanded="{str(is_chosen).lower()}"'
        more += "" if is_chosen else _preview(outlook, ranking, option, row)
        line = sender("option", row, "rk-row", line_html(ranking.columns, shown), more)
        if is_chosen:
            line += _opened(state, outlook, ranking, row, context)
        html += f'<div class="rk-option{" rk-chosen" if is_chosen else ""}">{line}</div>'
    if is_long:
        label = f"Only the best {IN_VIEW}" if shows_all else f"All {len(options)} attacks"
        html += fold_html("all-options", label, is_open=shows_all)
    return html


def _reread(pin: Pin) -> str:
    """The pinned option under each other reading that changes it, and then the questions that do not."""
    columns, readings = pin.ranking.columns, all_readings()
    changed = [one for one in pin.rereadings if one.option != pin.option]
    html = ""
    for key, value, option in changed:
        lines = _aside(readings[key].title, f"If: {readings[key].label(value).rstrip('.')}.")
        if option:
            lines += f'<p class="rk-row">{line_html(columns, option)}</p>'
            lines += _aside("Read that way:", differences(columns, option, pin.option))
        else:
            lines += _aside("Read that way,", "this attack is not allowed.")
        html += f'<div class="rk-option rk-reread">{lines}</div>'
    if idle := [readings[key].title for key in pin.readings if all(one.key != key for one in changed)]:
        html += _aside("The same however you answer:", " ".join(idle))
    return html


def _pinned(pin: Pin, *, rereads: bool) -> str:
    ranking = pin.ranking
    label = prose.paragraph(f"Pinned: {ranking.piece} from {ranking.place}", "label")
    html = f'<div class="rk-deeds">{label} {sender("unpin", "", "", "Unpin")}</div>'
    html += f'<p class="rk-row">{line_html(ranking.columns, pin.option)}</p>'
    if pin.readings:
        html += fold_html("reread", "Under another reading", is_open=rereads)
        html += _reread(pin) if rereads else ""
    return f'<div class="rk-list rk-pinned">{html}</div>'


def _none(outlook: Outlook) -> str:
    solved = outlook.solved
    if outlook.ranking and outlook.ranking.options:
        return "The turn allows it no attack now."
    return solved.ruling.verdict if solved.ruling else solved.what_next


def _column_titles(outlook: Outlook, ranking: Ranking) -> str:
    has_dice = any(option.dice for option in outlook.options)
    return heading_html(ranking.columns, "Best first, with the dice to roll" if has_dice else "Best first")


def sheet(outlook: Outlook | None) -> Sheet | None:
    if outlook is None or outlook.ranking is None or not outlook.options:
        return None
    return options_sheet(_title(outlook.ranking), outlook.ranking.columns, outlook.options)


def _list(spec: ExhibitSpec, state: ExhibitState, context: Context) -> str:
    """A game leaves the list out while the piece has nothing to attack from where it stands."""
    if not exploring.is_offered(spec, state):
        return ""
    outlook, is_asked = exploring.outlook_of(spec, state), exploring.question_of(state) == "options"
    if outlook is None:
        return fold_html("options", "Options", is_open=False)
    ranking, ruling = outlook.ranking, outlook.solved.ruling
    if (spec.game and not outlook.options and not state.looking) or (is_asked and not outlook.options):
        return ""
    title = _title(ranking) if ranking else "Options"
    html = prose.paragraph(title, "heading") if is_asked else fold_html("options", title, is_open=True)
    if ranking is None or not outlook.options:
        return html + prose.paragraph(_none(outlook), "empty")
    html += _column_titles(outlook, ranking) + _rows(state, outlook, ranking, context)
    if ruling and not is_asked:
        html += prose.folded_html("Why this order?", prose.reasons_html(ruling, context.link))
    return html


def block(spec: ExhibitSpec, state: ExhibitState, context: Context) -> Prose:
    html = ""
    if state.pin and not (state.tool or state.committed):
        html = _pinned(state.pin, rereads="reread" in state.unfolded)
    if listed := _list(spec, state, context):
        html += f'<div class="rk-list">{listed}</div>'
    table = sheet(exploring.outlook_of(spec, state))
    return Prose("attacks", "right", html, prose.sheet_text(table) if table else "")


def still(spec: ExhibitSpec, state: ExhibitState) -> Prose:
    """The list with nothing to tap."""
    outlook = exploring.outlook_of(spec, state)
    table = sheet(outlook)
    if outlook is None or outlook.ranking is None or table is None:
        return Prose("attacks", "right", "")
    ranking = outlook.ranking
    rows = [
        f'<div class="rk-option"><p class="rk-row">{line_html(ranking.columns, option)}</p></div>'
        for option in outlook.options
    ]
    html = prose.paragraph(_title(ranking), "heading") + _column_titles(outlook, ranking)
    html += "".join(rows[:IN_VIEW])
    if rest := rows[IN_VIEW:]:
        html += prose.folded_html(f"{len(rest)} more", "".join(rest))
    return Prose("attacks", "right", f'<div class="rk-list">{html}</div>', prose.sheet_text(table))
