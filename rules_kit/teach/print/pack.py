"""Problems on paper for a class, and their key as a file of its own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rules_kit.core.board.spaces import cell, space_name
from rules_kit.core.words import listed, sentence
from rules_kit.draw.board import Scene
from rules_kit.draw.paper import Line, Paper
from rules_kit.draw.prose import STATUS, reading_lines
from rules_kit.games import all_rules

from ..carrying import unlike, whose_readings
from ..problems import Attempt
from ..view import Context
from .deciding import deciding_rules

_GAP = 5
_TYPE_SIZES = (10, 9, 8)
_BOARD_SHARES = (0.62, 0.5)
"""How much of the page's width a board may take, with the card beside it."""
_LEAST_SCALE, _GOOD_SCALE = 0.13, 0.22
"""Millimetres to a unit of a board's picture, at which its names can just be read, and read easily."""
_SHORT_FIGURE = 36
"""The most letters that are kept together on one line of a card."""
_ENDINGS = {"": "", "s": "s", "ed": "ed", "ped": "ed", "ing": "ing", "ping": "ing"}


def on_paper(text: str) -> str:
    """Words that were written for a screen, for someone who holds a pencil."""

    def marked(found: re.Match[str]) -> str:
        return ("Mark" if found[0][0].isupper() else "mark") + _ENDINGS[found[1].lower()]

    return re.sub(r"(?i)\b(?:tap(?!ed|ing)|click)(s|p?ed|p?ing|)\b(?: on\b)?", marked, text)


def rule_name(rule_id: str) -> str:
    """A rule's title, marked when it is not from the three documents."""
    rule = all_rules()[rule_id]
    return f"{rule.title} ({STATUS[rule.status]})" if STATUS[rule.status] else rule.title


def _answer_lines(attempt: Attempt, size: float) -> Iterator[Line]:
    mode, blank = attempt.problem.mode, "_" * 12
    if mode == "click":
        yield Line("", size, "Ring a space on the board,", before=3)
        yield Line(blank, size, "or name it:", before=2)
    elif mode == "number":
        yield Line(blank, size, "Your answer:", before=5)
    elif attempt.options:
        yield Line("", size, "Number them in order:" if mode == "order" else "Tick one:", before=3)
        box = "___" if mode == "order" else "☐"
        yield from (Line(f"{box} {on_paper(option)}", size, before=1) for option in attempt.options)
    else:
        yield Line("", size, "Your ruling, and why:", before=3)
        yield from (Line(blank * 2, size, before=4) for _ in range(4))


@dataclass(frozen=True)
class _Layout:
    """One way to set a problem out: the board to the left of the card and the answer, or over them."""

    card: Sequence[Line]
    answer: Sequence[Line]
    left: float
    """The width of the left column. With the board on top, the card is there."""
    board_on_top: bool
    scale: float
    """Of the board, in the room that the words leave. Below zero they do not fit."""


def _sides(scene: Scene | None) -> list[tuple[str, str]]:
    """Who plays for whom, since paper has no colour to show it. A card, if there is one, says so itself."""
    tokens = [one for one in scene.tokens if one.spaces and one.side not in ("", one.name)] if scene else []
    sides = {token.side: [one.name for one in tokens if one.side == token.side] for token in tokens}
    return [(sentence(side), ", ".join(names)) for side, names in sides.items()] if len(sides) > 1 else []


def _unbroken(figures: str) -> str:
    """A card's line, which then wraps between its short figures and not within them."""
    parts = (one.replace(" ", "\xa0") if len(one) <= _SHORT_FIGURE else one for one in figures.split(" · "))
    return "\xa0· ".join(parts)


def _layouts(page: Paper, attempt: Attempt, scene: Scene | None, room: float) -> Iterator[_Layout]:
    for size in _TYPE_SIZES if scene else (12, *_TYPE_SIZES):
        lines = attempt.card_lines or _sides(scene)
        card = [Line(_unbroken(figures), size, heading) for heading, figures in lines]
        answer = list(_answer_lines(attempt, size + 0.5))
        left = page.epw * _BOARD_SHARES[-1 if scene else 0] if card else 0
        below = max(page.card_height(card, left - _GAP), page.height_of(answer, page.epw - left))
        scale = page.board_scale(scene, page.epw, room - below) if scene else room - below
        yield _Layout(card, answer, left, True, scale)
        for share in _BOARD_SHARES if scene else ():
            left, right = page.epw * share, page.epw * (1 - share)
            if scene and page.card_height(card, right) + page.height_of(answer, right) <= room:
                yield _Layout(card, answer, left, False, page.board_scale(scene, left - _GAP, room))


def _best_layout(page: Paper, attempt: Attempt, scene: Scene | None, room: float) -> _Layout:
    """The largest type that leaves a good board, or else the largest board."""
    tried: list[_Layout] = []
    for layout in _layouts(page, attempt, scene, room):
        if tried and layout.board_on_top and max(one.scale for one in tried) >= _GOOD_SCALE:
            break
        tried.append(layout)
    return max(tried, key=lambda layout: (layout.scale, not layout.board_on_top, -layout.left))


def _draw(page: Paper, layout: _Layout, scene: Scene | None) -> None:
    if layout.scale < _LEAST_SCALE / 2:  # Not even a whole page holds it, so it runs on over the next.
        if scene:
            page.board(scene, page.board_scale(scene, page.epw, page.eph / 2))
        page.lines([*layout.card, *layout.answer])
        return
    if scene and layout.board_on_top:
        page.board(scene, layout.scale)
    with page.column(0, layout.left - _GAP):
        if layout.board_on_top:
            page.card(layout.card)
        elif scene:
            page.board(scene, layout.scale)
    with page.column(layout.left, page.epw - layout.left):
        if not layout.board_on_top:
            page.card(layout.card)
        page.lines(layout.answer)


def _new_page(page: Paper, title: str) -> None:
    page.add_page()
    with page.column(page.epw - 62, 62):
        page.say("Name: " + "_" * 28, 9)
    with page.column(0, page.epw - 66):
        page.say(title, 10, bold=True)
    page.ln(page.height_of([Line("", 10, title)], page.epw - 66) + 2)


def _whose(attempt: Attempt, context: Context) -> list[Line]:
    """Paper too must say where a problem is not marked by the table's own rules."""
    text = whose_readings(attempt.solved.leaned_on, context).text
    return [Line(text, 8.5)] if text else []


def pack(title: str, attempts: Sequence[Attempt], paper: str, context: Context) -> bytes:
    """Two problems a page. One that would be too small to read in half a page has a whole one."""
    page, is_half_full = Paper(paper, title), False
    _new_page(page, title)
    top, half = page.y, (page.page_break_trigger - page.y) / 2
    for number, attempt in enumerate(attempts, 1):
        scene, label = attempt.scene(revealed=False), f"{number}. " if attempts[1:] else ""
        prompt = [Line("", 11, label + on_paper(attempt.problem.prompt), before=2), *_whose(attempt, context)]
        asking = page.height_of(prompt, page.epw) + _GAP
        layout = _best_layout(page, attempt, scene, half - asking)
        fits_half = layout.scale >= _LEAST_SCALE and len(attempts) > 1
        if not fits_half:
            layout = _best_layout(page, attempt, scene, 2 * half - asking)
        if fits_half and is_half_full:
            page.set_y(top + half)
        elif number > 1:
            _new_page(page, title)
        is_half_full = fits_half and not is_half_full
        page.rule()
        page.lines(prompt)
        page.ln(2)
        _draw(page, layout, scene)
    return page.finished()


def _runs(spaces: Sequence[str]) -> Iterator[str]:
    """Spaces column by column, with "C4–C9" for those that follow one another."""
    cells = enumerate(sorted(map(cell, spaces)))
    for _, run in groupby(cells, lambda pair: (pair[1][0], pair[1][1] - pair[0])):
        first, *rest = (space_name(*place) for _, place in run)
        yield f"{first}–{rest[-1]}" if rest else first


def _answer(attempt: Attempt) -> str:
    """A screen marks many right spaces on the board. A key names them all."""
    problem, board = attempt.problem, attempt.solved.position.board
    if problem.mode != "click" or board is None or len(problem.right) == 1:
        return attempt.answer
    return f"Any of {listed(sorted(problem.right) if board.kind == 'areas' else _runs(problem.right), 'or')}"


def _key_lines(attempt: Attempt, number: int, note: str, context: Context) -> Iterator[Line]:
    problem, ruling, answer = attempt.problem, attempt.solved.ruling, _answer(attempt)
    yield Line(on_paper(problem.prompt), 8.5, f"{number}.", before=1.5)
    yield Line("", 10.5, on_paper(answer), before=1)
    if ruling:
        rules = deciding_rules(attempt)
        if problem.mode != "click" and ruling.verdict != answer:
            yield Line(ruling.verdict, 8.5, "Ruling:")
        yield Line("; ".join(map(rule_name, rules)), 8.5, "Rules:" if len(rules) > 1 else "Rule:")
        if whose := _whose(attempt, context):
            yield from whose
        elif unlike(ruling.readings, {}):
            yield from (Line(line, 8.5) for line in reading_lines(ruling))
    if note:
        yield Line(on_paper(note), 8.5, "Notes:")


def answer_key(
    title: str, attempts: Sequence[Attempt], notes: Sequence[str], paper: str, context: Context
) -> bytes:
    """Each answer and the rules that decide it, with the teacher's notes on it."""
    page = Paper(paper, f"{title}: key")
    page.add_page()
    page.say(f"{title}: key", 14, bold=True)
    for number, (attempt, note) in enumerate(zip(attempts, notes, strict=True), 1):
        lines = list(_key_lines(attempt, number, note, context))
        page.make_room(min(page.height_of(lines, page.epw), page.eph / 3))
        page.rule()
        page.lines(lines)
        page.ln(2)
    return page.finished()
