"""What lies beside the board, as HTML: dice with their faces, health and pools."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from rules_kit.core.dice import Die
from rules_kit.core.pictures import Meter, Token
from rules_kit.core.ui import ShownRoll

from .icons import die_icon, piece_icon
from .prose import side_class, words
from .shapes import data_uri, safe

_MOST_PIPS = 24
_MOST_DICE = 40


@dataclass(frozen=True)
class FallenRoll:
    """A roll and its faces, if it has been made and the dice can show it."""

    roll: ShownRoll
    faces: tuple[int, ...] | None
    typed: bool = False
    """Whether only the total is known, so that the faces are just one way to roll it."""


def _die(die: Die, face: int | None, place: int) -> str:
    picture = data_uri(die_icon(die.name, face))
    if face is None:
        return f'<img class="rk-unrolled" width="32" height="32" alt="{safe(die.name)}" src="{picture}">'
    classes = "rk-die" if face else "rk-die rk-blank"
    return (
        f'<img class="{classes}" style="--place: {place}" width="32" height="32" '
        f'alt="{safe(die.name)}: {face}" src="{picture}">'
    )


def _dice(fallen: FallenRoll) -> str:
    dice = fallen.roll.dice
    if len(dice) > _MOST_DICE:
        return ""
    faces: Sequence[int | None] = fallen.faces or [None] * len(dice)
    rows = ""
    for die, group in groupby(enumerate(dice), key=lambda numbered: numbered[1]):
        pictures = "".join(_die(die, faces[place], place) for place, _ in group)
        name = f"<small>{words(die.name.split()[0])}</small>" if len(set(dice)) > 1 else ""
        rows += f'<span class="rk-dice">{name}<span>{pictures}</span></span> '
    note = "<small>sample faces</small>" if fallen.typed and fallen.faces and dice[1:] else ""
    return f'<div class="rk-handful">{rows}{note}</div>'


def _bar(roll: ShownRoll) -> str:
    """The total, counted along a bar against the number needed."""
    if roll.needed is None or not 0 < roll.needed <= _MOST_PIPS:
        return ""
    total = roll.total or 0
    pips = ""
    for count in range(1, min(max(total, roll.needed + 2), _MOST_PIPS) + 1):
        goal = f' data-needed="{safe(roll.needed_label)}"' if count == roll.needed else ""
        pips += f'<i class="{"rk-full" if count <= total else ""}"{goal}></i>'
    return f'<div class="rk-count" aria-hidden="true">{pips}</div>'


def sum_of(roll: ShownRoll) -> tuple[str, str]:
    """How the number that counts is reached, such as "5 + 7 = ", and that number."""
    if roll.total is None:
        return "", ""
    if roll.bonus is None:
        return "", str(roll.total)
    return f"{roll.total} {'−' if roll.bonus < 0 else '+'} {abs(roll.bonus)} = ", str(roll.total + roll.bonus)


def _roll(fallen: FallenRoll, *, tumbling: bool) -> str:
    roll = fallen.roll
    working, result = sum_of(roll)
    total = f"{working}<b>{result}</b> " if result else ""
    sign, tone = {True: ("✓ ", "rk-won"), False: ("✗ ", "rk-lost"), None: ("", "rk-even")}[roll.good]
    return (
        f'<div class="rk-roll{" rk-tumbling" if tumbling else ""}">'
        f'<p class="rk-label">{words(roll.label)}</p>{_dice(fallen)}<div class="rk-tally">{_bar(roll)}'
        f'<p class="rk-total">{total}{words(roll.words)}</p> '
        f'<p class="rk-outcome {tone}">{sign}{words(roll.outcome)}</p></div></div>'
    )


def dice_html(rolls: Iterable[FallenRoll], *, tumbling: bool = False) -> str:
    """With `tumbling`, the dice that the book rolled are seen to fall."""
    drawn = "".join(_roll(one, tumbling=tumbling and not one.typed) for one in rolls)
    return f'<div class="rk-rolls">{drawn}</div>' if drawn else ""


def _pip(count: int, meter: Meter) -> str:
    was = meter.value if meter.was is None else meter.was
    if count <= meter.value:
        state = "rk-full" if count <= was else "rk-full rk-gained"
    else:
        state = "rk-losing" if count <= was else ""
    gap = " rk-gap" if count == meter.gap_after else ""
    return f'<i class="{state}{gap}"></i>'


def _meter(meter: Meter, tokens: Sequence[Token]) -> str:
    token = next((one for one in tokens if meter.kind == "health" and one.name == meter.label), None)
    icon = f'<img alt="" width="30" height="30" src="{data_uri(piece_icon(token, tokens))}">' if token else ""
    was = "" if meter.was in (None, meter.value) else f"{meter.was} → "
    pips = "".join(_pip(count, meter) for count in range(1, meter.most + 1) if meter.most <= _MOST_PIPS)
    return (
        f'<div class="rk-meter rk-{meter.kind} {side_class(meter.side)}">{icon}'
        f"<p><span>{words(meter.label)}</span> <span>{was}<b>{meter.value}</b></span></p>"
        f'<div class="rk-pips" aria-hidden="true">{pips}</div></div>'
    )


def meters_html(meters: Iterable[Meter], tokens: Sequence[Token], *, moving: bool = False) -> str:
    """With `moving`, dice are seen to leave one pool and arrive in another."""
    drawn = "".join(_meter(meter, tokens) for meter in meters)
    return f'<div class="rk-meters{" rk-moving" if moving else ""}">{drawn}</div>' if drawn else ""
