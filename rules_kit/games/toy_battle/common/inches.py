"""The inches of a move or a range, and what they come to in spaces and in pips."""

from math import ceil

from rules_kit.core.errors import MissingInputError, quoted
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from .ask import PaceAsk, check_one_of
from .combatant import Combatant

INCHES_PER_DISTANCE = {"walk": 2, "run": 3}
MOVE_INCHES = 2
RANGE_INCHES = 3


def in_inches(number: int) -> str:
    return counted(number, "inch", "inches")


def inches_moved(piece: Combatant, ask: PaceAsk) -> tuple[int, list[Step]]:
    """The inches of a move, before either conversion."""
    check_one_of(ask, "pace", "inches")
    if ask.pace is None:
        return ask.inches or 0, []
    if piece.distance is None:
        raise MissingInputError(f"piece {quoted(piece.name)} needs a distance to {ask.pace}, such as 3.")
    inches = piece.distance * INCHES_PER_DISTANCE[ask.pace]
    text = f"With Distance {piece.distance}, {piece.name} {ask.pace}s {in_inches(inches)}."
    return inches, [Step("tbs.assume.pace", text)]


def move_spaces(inches: int) -> tuple[int, Step]:
    """Spaces of movement: half the inches, rounded up."""
    spaces = ceil(inches / MOVE_INCHES)
    rounding = f"{inches / MOVE_INCHES:g}, rounded up to " if inches % MOVE_INCHES else ""
    text = f"Movement is 2 inches to the space: {inches} ÷ 2 is {rounding}{counted(spaces, 'space')}."
    return spaces, Step("tbs.board.move", text)


def range_spaces(inches: int, readings: Readings, what: str = "Range") -> tuple[int, Step]:
    """Spaces of reach or range: a third of the inches."""
    spaces, over = divmod(inches, RANGE_INCHES)
    rounding = ""
    if over:
        way = readings["tbs-range-rounding"]
        thirds = "⅓" if over == 1 else "⅔"
        rounding = f"{spaces or ''}{thirds}, rounded {way} to "
        if way == "up":
            spaces += 1
    text = f"{what} is 3 inches to the space: {inches} ÷ 3 is {rounding}{counted(spaces, 'space')}."
    return spaces, Step("tbs.board.range", text)


def move_pips(inches: int) -> Step:
    text = f"A pip is an inch, so a move of {in_inches(inches)} is {counted(inches, 'pip')}."
    return Step("tbs.brick.move", text)


def range_pips(inches: int) -> Step:
    text = f"A pip is an inch, so an attack of {in_inches(inches)} carries {counted(inches, 'pip')}."
    return Step("tbs.brick.range", text)
