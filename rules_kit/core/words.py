"""Small pieces of English that every game's steps need."""

from collections.abc import Iterable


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
