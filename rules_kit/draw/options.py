"""A piece's options as HTML and as a table. Each button reports what it stands for, and holds no rule."""

import json
from collections.abc import Iterable, Sequence
from fractions import Fraction
from statistics import fmean

from rules_kit.core.dice import percent
from rules_kit.core.options import Column, Option
from rules_kit.core.pictures import Callout, Sheet, Trail
from rules_kit.core.words import counted

from .layout import SPACE, Layout
from .prose import words
from .regions import outline
from .shapes import Point, line, safe

_NOTHING = "–"


def _rounded(number: Fraction | int, places: int) -> str:
    """What is not nothing never shows as nothing."""
    text = f"{float(abs(number)):.{places}f}"
    return text if float(text) or not number else f"<{10**-places:g}"


def _signed(number: Fraction | int, places: int = 1) -> str:
    size = str(abs(number)) if number == int(number) else _rounded(number, places)
    sign = "−" if number < 0 else "+"
    return f"{sign}{size}".replace("+<", "<+").replace("−<", ">−")


def figure_text(column: Column, option: Option) -> str:
    value = option.figures.get(column.key, "")
    if isinstance(value, bool):
        return "Yes" if value else _NOTHING
    if isinstance(value, str):
        return value or _NOTHING
    if column.kind == "chance":
        return percent(Fraction(value)).replace("under ", "<").replace("over ", ">")
    if column.kind == "words":
        return str(value)
    if not value:
        return "0" if column.kind == "modifier" else _NOTHING
    if column.kind == "average":
        return ("−" if value < 0 else "") + _rounded(value, 2)
    return _signed(value)


def figures_text(columns: Sequence[Column], option: Option) -> str:
    """Such as "Hit 86.3%, avg. damage 4.31"."""
    texts = ((column.title, figure_text(column, option)) for column in columns)
    return " · ".join(f"{title} {text}" for title, text in texts if text != _NOTHING)


def chip_for(columns: Sequence[Column], option: Option, spaces: Sequence[str]) -> Callout:
    """An option's first figure, to stand beside its target."""
    return Callout(tuple(spaces), figure_text(columns[0], option), columns[0].title)


def differences(columns: Sequence[Column], option: Option, base: Option) -> str:
    """How an option differs from another, figure by figure. That of two chances is in points."""
    found = []
    for column in columns:
        new, old = option.figures.get(column.key, ""), base.figures.get(column.key, "")
        if new == old:
            continue
        if isinstance(new, str | bool) or isinstance(old, str | bool):
            found.append(f"{column.title} {figure_text(column, base)} → {figure_text(column, option)}")
        elif column.kind == "chance":
            found.append(f"{column.title} {_signed(100 * (new - old))} points")
        else:
            found.append(f"{column.title} {_signed(new - old, 2)}")
    return " · ".join(found) or "No difference"


def name_of(option: Option) -> str:
    return f"{option.move.label} {option.detail}".strip()


def _dice_text(count: int, die: str) -> str:
    return f"{count} {die.removesuffix(' Die')}" if die.endswith(" Die") else f"{count}{die}"


def spend_text(option: Option) -> str:
    dice = (_dice_text(count, die.name) for count, die in option.dice if count)
    return ", ".join(filter(None, (*dice, option.cost)))


def _spend_html(option: Option) -> str:
    """A die that is known by its colour is a small square, and its name is there for a screen reader."""
    parts = []
    for count, die in option.dice:
        if count and die.name.endswith(" Die"):
            kind = safe(die.name.removesuffix(" Die"))
            title = safe(counted(count, die.name, die.name.replace(" Die", " Dice")))
            parts.append(f'<span title="{title}">{count} <i class="rk-{kind.lower()}-die">{kind}</i></span>')
        elif count:
            parts.append(f"<span>{words(_dice_text(count, die.name))}</span>")
    if option.cost:
        parts.append(f"<span>{words(option.cost)}</span>")
    return f'<small class="rk-spend">{" ".join(parts)}</small>'


def _cell(column: Column, option: Option) -> str:
    value, bar = option.figures.get(column.key), ""
    if column.kind == "chance" and isinstance(value, Fraction | int):
        bar = f'<i class="rk-bar" style="--share: {float(value):.0%}"></i>'
    title = f'<span class="rk-voice">{words(column.title)} </span>'
    return (
        f'<span class="rk-cell rk-of-{column.kind}">{title}{words(figure_text(column, option))}{bar}</span>'
    )


def sender(event: str, value: object, classes: str, inside: str, more: str = "") -> str:
    """A button that sends an event. `inside` is HTML."""
    sends = f'data-send="{event}" data-value="{safe(str(value))}"'
    return f'<button type="button" class="{classes}" {sends}{more}>{inside}</button>'


def fold_html(event: str, label: str, *, is_open: bool) -> str:
    inside = f'{words(label)} <span aria-hidden="true">{"▴" if is_open else "▾"}</span>'
    return sender(event, "", "rk-unfold", inside, f' aria-expanded="{str(is_open).lower()}"')


def switch_html(event: str, label: str, *, is_on: bool) -> str:
    more = f' role="switch" aria-checked="{str(is_on).lower()}"'
    return sender(event, "", "rk-toggle", f"<i></i>{words(label)}", more)


def _middle(layout: Layout, spaces: Sequence[str]) -> Point:
    across, down = zip(*(layout.centres[space] for space in spaces), strict=True)
    return fmean(across), fmean(down)


def preview_attribute(
    layout: Layout, attacker: Sequence[str], target: Sequence[str], trails: Iterable[Trail]
) -> str:
    """The outlines and lines that the board shows by itself while the pointer is on a row."""
    shapes, lines = outline(layout, target, inset=1, radius=6), ""
    for trail in trails:
        spaces = [space for space in trail.spaces if space in layout.centres]
        if trail.outline:
            shapes += outline(layout, spaces, inset=1, radius=6)
        elif spaces[1:]:
            shift = (trail.base - 1) * SPACE / 2
            points = (layout.centres[space] for space in spaces)
            lines += line([(x + shift, y + shift) for x, y in points]).data(0, 0)
    if target and not lines:
        lines = line([_middle(layout, attacker), _middle(layout, target)]).data(0, 0)
    return f' data-preview="{safe(json.dumps({"shapes": shapes, "lines": lines}))}"'


def line_html(columns: Sequence[Column], option: Option, *, named: bool = True) -> str:
    """An option's name, its dice and its figures."""
    name = f"<span><b>{words(option.move.label)}</b> {words(option.detail)}</span> " if named else ""
    cells = " ".join(_cell(column, option) for column in columns)
    return f'<span class="rk-attack">{name}{_spend_html(option)}</span> {cells}'


def heading_html(columns: Sequence[Column], note: str) -> str:
    titles = " ".join(f'<span class="rk-cell rk-of-{one.kind}">{words(one.title)}</span>' for one in columns)
    return f'<p class="rk-row rk-titles" aria-hidden="true"><span>{words(note)}</span> {titles}</p>'


def options_sheet(title: str, columns: Sequence[Column], options: Iterable[Option]) -> Sheet:
    """The same list as a table, for plain text and for paper."""
    header = ("Attack", "Spends", *(column.title for column in columns))
    rows = [
        (name_of(option), spend_text(option), *(figure_text(column, option) for column in columns))
        for option in options
    ]
    if any(row[1] for row in rows):
        return Sheet(title, header, tuple(rows))
    return Sheet(title, (header[0], *header[2:]), tuple((row[0], *row[2:]) for row in rows))
