"""What can be asked about a ruling: the keys of its answer that a game lists in `data/answers.toml`."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from rules_kit.core.catalogue import data_tables
from rules_kit.core.errors import ScenarioError, unknown
from rules_kit.core.input.schema import fold
from rules_kit.games import package_of
from rules_kit.store.lessons import AnsweredBy

from ..solved import Solved

VERDICT = "verdict"
NO_ANSWER = object()


@cache
def _labels(package: str) -> Mapping[str, Mapping[str, str]]:
    return dict(data_tables(package, "answers.toml"))


def standard_key(solved: Solved, typed: str) -> str:
    """A dotted key that was typed loosely, spelt as the ruling's answer has it."""
    value: Any = {VERDICT: None, **(solved.ruling.answer if solved.ruling else {})}
    parts = []
    for part in typed.split("."):
        if isinstance(value, list | tuple):
            value = {one if isinstance(one, str) else str(row): one for row, one in enumerate(value)}
        known = value if isinstance(value, Mapping) else {}
        same = [key for key in known if fold(str(key)) == fold(part)]
        parts.append(str(same[0]) if len(same) == 1 and not solved.has_piece(part) else part)
        value = known.get(parts[-1])
    return ".".join(parts)


def look_up(solved: Solved, key: str) -> Any:
    """The value at a dotted key of the ruling's answer. Inside a list, a key asks whether the list has it."""
    ruling = solved.ruling
    if ruling is None:
        raise ScenarioError(str(solved.fault))
    if key == VERDICT:
        return solved.headline
    head, _, inner = key.partition(".")
    if head not in ruling.answer:
        # A deed that is refused, or whose typed roll no longer fits its dice, never gets as far as some keys.
        if solved.is_refused or ruling.needs:
            return NO_ANSWER
        raise ScenarioError(unknown("answer", head, ruling.answer))
    value = ruling.answer[head]
    if not inner:
        return value
    if isinstance(value, list | tuple):
        row, _, rest = inner.partition(".")
        if not (row.isdecimal() and rest):
            return inner in value
        value, inner = next(iter(value[int(row) :]), None), rest
    while isinstance(value, Mapping) and inner not in value and "." in inner:
        table, _, inner = inner.partition(".")
        value = value.get(table)
    return value.get(inner) if isinstance(value, Mapping) else None


def is_number(value: Any) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def spaces_in(solved: Solved, value: Any) -> tuple[str, ...]:
    """The spaces that a value names. A place for a large base, or for two legs, is all that it covers."""
    board, names = solved.position.board, [value] if isinstance(value, str) else value
    if board is None or not isinstance(names, list | tuple | Mapping):
        return ()
    covered = {place.name: place.spaces for place in solved.places("")}
    spaces = (
        space
        for name in map(str, names)
        for space in covered.get(name, [name] if name in board.spaces else name.split("+"))
    )
    return tuple(dict.fromkeys(space for space in spaces if space in board.spaces))


def can_be(answered_by: AnsweredBy, solved: Solved, value: Any) -> bool:
    """Whether a value is one that a learner can give in this way."""
    if answered_by == "space":
        return bool(spaces_in(solved, value))
    if answered_by == "number":
        return is_number(value)
    return isinstance(value, int | str | Fraction | list | tuple)


def _spelt_out(solved: Solved, answer: Mapping[str, Any], key: str, label: str) -> Iterator[tuple[str, str]]:
    if key.partition(".")[0] not in answer:
        return
    if not key.endswith(".*"):
        yield key, label
    elif isinstance(table := look_up(solved, key.removesuffix(".*")), Mapping):
        yield from ((key.replace("*", name), label.replace("{}", name)) for name in table)


def findings(solved: Solved, answered_by: AnsweredBy) -> dict[str, str]:
    """A label for each key that this ruling has an answer to, the likeliest first."""
    if solved.ruling is None:
        return {}
    labels, found = _labels(package_of(solved.game.id)), {}
    kinds: tuple[AnsweredBy, ...] = ("choice", "number") if answered_by == "choice" else (answered_by,)
    for kind in kinds:
        for pattern, words in labels[kind].items():
            for key, label in _spelt_out(solved, solved.ruling.answer, pattern, words):
                if can_be(kind, solved, look_up(solved, key)):
                    found[key] = label
    return found | {VERDICT: "The ruling, in the book's words"} if answered_by == "choice" else found
