"""Small pieces of English that every game's steps need."""

import re
from collections.abc import Iterable

_SHORTEST_OPENING, LONGEST_OPENING, _LONGEST_REST = 16, 42, 60
"""The letters in the two parts of a verdict."""


def counted(number: int, one: str, many: str = "") -> str:
    """ "1 space", "2 spaces"; give `many` for an irregular plural."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    """A modifier as the tables print it: -1, 0, +1."""
    return f"{number:+}" if number else "0"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """ "A", "A and B", "A, B and C"."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def sentence(text: str) -> str:
    """The same text with a capital first letter."""
    return text[:1].upper() + text[1:]


def verdict_parts(verdict: str) -> tuple[str, str]:
    """A verdict's opening, which is set in bold, and the rest. "A hit!" is too short to stand alone."""
    stops = (stop.end() for stop in re.finditer(r"[.!?] ", verdict))
    end = next((end for end in stops if end > _SHORTEST_OPENING), len(verdict))
    return verdict[:end], verdict[end:]


def fits_a_phone(verdict: str) -> bool:
    """Whether its opening takes one line of a phone, and the rest about one more."""
    opening, rest = verdict_parts(verdict)
    return len(opening.strip()) <= LONGEST_OPENING and len(rest) <= _LONGEST_REST


def whole(text: str) -> str:
    """Text that can be saved and sent. Half of a pasted emoji cannot, so a mark takes its place."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
