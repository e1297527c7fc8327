"""The list of a game's moves, and the ways back and forth through it."""

from collections.abc import Sequence

from rules_kit.core.pictures import Token
from rules_kit.draw.icons import side_icon
from rules_kit.draw.prose import words
from rules_kit.draw.shapes import safe
from rules_kit.matches.record import PERSON, Record

from ..view import Control, Group, Prose

_MOST_ROWS = 120
"""A longer game lists only the moves around the one on show."""


def _children(record: Record) -> dict[int, list[int]]:
    children: dict[int, list[int]] = {}
    for number, node in enumerate(record.nodes, 1):
        children.setdefault(node.parent, []).append(number)
    return children


def _onward(children: dict[int, list[int]], number: int) -> list[int]:
    """The newest line that goes on from a move."""
    numbers = []
    while number in children:
        numbers.append(number := children[number][-1])
    return numbers


def _told(record: Record, numbers: list[int]) -> list[int]:
    return [number for number in numbers if record.nodes[number - 1].told]


def destinations(record: Record) -> dict[str, int | None]:
    """The move that each button leads to, if any. `undo` goes to just before a person's last choice."""
    line = record.line(record.current)
    past, ahead = _told(record, line), _told(record, _onward(_children(record), record.current))
    starts = (record.nodes[number - 1].parent for number in reversed(line))
    return {
        "first": 0 if past else None,
        "previous": [0, *past][-2] if past else None,
        "following": ahead[0] if ahead else None,
        "latest": ahead[-1] if ahead else None,
        "undo": next((number for number in starts if _is_a_persons_choice(record, number)), None),
    }


def _is_a_persons_choice(record: Record, number: int) -> bool:
    state = record.state_after(number)
    return record.seats[state.to_play] == PERSON and state.forced is None


def _go(number: int, style: str, inside: str, more: str = "") -> str:
    sends = f'data-send="go-to" data-value="{number}"'
    return f'<button type="button" class="{style}" {sends}{more}>{inside}</button>'


def _other_line(record: Record, children: dict[int, list[int]], number: int) -> str:
    """A button to the next line tried in place of this move, or of an untold one just before it."""
    while number:
        parent = record.nodes[number - 1].parent
        if len(rivals := children[parent]) > 1:
            place = rivals.index(number)
            rival = rivals[(place + 1) % len(rivals)]
            shown = [*_told(record, [rival, *_onward(children, rival)]), rival][0]
            return _go(shown, "rk-other-line", f"⇄ {place + 1}/{len(rivals)}", ' title="See another line"')
        number = 0 if parent and record.nodes[parent - 1].told else parent
    return ""


def move_list(record: Record, cast: Sequence[Token]) -> Prose:
    """The line on show. Moves that have been taken back follow it, dimmed."""
    children = _children(record)
    past = _told(record, record.line(record.current))
    ahead = _told(record, _onward(children, record.current))[: _MOST_ROWS // 10]
    icons = {side: side_icon(side, cast) for side in record.seats}
    rows, lines, turn = [], [], 0
    for number in [*past, *ahead][-_MOST_ROWS:]:
        node = record.nodes[number - 1]
        side = record.mover(number)
        icon = f'<i role="img" aria-label="{safe(side)}">{icons[side]}</i>' if side else ""
        inside = (
            f'<span class="rk-turn">{node.turn if node.turn != turn else ""}</span>'
            f"{icon}<span>{words(node.told)}</span>"
        )
        now = ' aria-current="step"' if past and number == past[-1] else ""
        row = _go(number, "rk-ahead" if number in ahead else "", inside, now)
        rows.append(f"<li>{row}{_other_line(record, children, number)}</li>")
        lines.append(node.told)
        turn = node.turn
    html = f'<div class="rk-moves"><ol aria-label="Moves">{"".join(rows)}</ol></div>' if rows else ""
    return Prose("moves", "right", html, "\n".join(lines))


def steps_through(record: Record) -> Group:
    labels = {"first": "« Start", "previous": "‹ Back", "following": "Next ›", "latest": "Latest »"}
    leads_to = destinations(record)
    controls = (
        Control(f"go.{name}", "button", label, style="quiet", enabled=leads_to[name] is not None)
        for name, label in labels.items()
    )
    return Group("through", "right", tuple(controls) if any(node.told for node in record.nodes) else ())
