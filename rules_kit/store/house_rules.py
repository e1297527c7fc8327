"""The house-rules file (docs/your-files.md). Readers type in it, so a slip costs only its own line."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from rules_kit.core.errors import ScenarioError, quoted, unknown
from rules_kit.core.input import toml
from rules_kit.core.input.schema import fold
from rules_kit.core.readings import check_readings
from rules_kit.games import all_readings

FORMAT = 1
_MOST_LINES = 400
"""A longer file that is not TOML is no file of house rules."""
_HIDDEN = "#\ue000"
"""Makes a comment of a broken line while the rest is read or changed."""


class HouseRules(NamedTuple):
    readings: Mapping[str, str]
    faults: tuple[str, ...] = ()
    """What is wrong with each line that could not be used."""


def _sound_part(text: str) -> tuple[str, list[str]]:
    """The text with its broken lines hidden, and what is wrong with each."""
    lines = re.split(r"\r\n?|\n", text.removesuffix("\n").removesuffix("\r"))
    try:
        toml.parse(text, may_be_empty=True)
    except ScenarioError:
        if len(lines) > _MOST_LINES:
            raise
    else:
        return text, []
    sound, faults = "", []
    for number, line in enumerate(lines, 1):
        try:
            toml.parse(sound + line, may_be_empty=True)
            sound += f"{line}\n"
        except ScenarioError as error:
            sound += f"{_HIDDEN}{line}\n"
            place = "" if str(error).startswith("line ") else f"line {number}, {quoted(line.strip())}: "
            faults.append(f"{place}{error}")
    return sound, faults


def _entries(data: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    """Each reading's table and key. Those under a lost or misspelt heading count too."""
    for name, value in data.items():
        if isinstance(value, dict):
            yield from ((value, key) for key in value)
        elif fold(name) != "format":
            yield data, name


@lru_cache(maxsize=1)  # Every event asks.
def read_house_rules(raw: bytes) -> HouseRules:
    """The readings that a house-rules file chooses, and its slips."""
    text, faults = _sound_part(toml.decode(raw))
    data = toml.parse(text, may_be_empty=True)
    toml.check_format(data, FORMAT)
    headings = (name for name, value in data.items() if isinstance(value, dict))
    faults += (unknown("heading", name, ["readings"]) for name in headings if fold(name) != "readings")
    readings: dict[str, str] = {}
    for table, typed in _entries(data):
        try:
            ((key, value),) = check_readings({typed: table[typed]}, all_readings()).items()
            if key in readings:
                raise ScenarioError(f"readings: {key} is given twice.")
            readings[key] = value
        except ScenarioError as error:
            faults.append(str(error))
            if len(faults) > _MOST_LINES:
                raise
    return HouseRules(readings, tuple(faults))


def changed_house_rules(raw: bytes, changes: Mapping[str, str | None]) -> str:
    """The file with these readings chosen, or with None taken out. Every other line stays, sound or not."""
    text, _ = _sound_part(toml.decode(raw))
    data = toml.parse(text, may_be_empty=True) or {"format": FORMAT}
    for key, value in changes.items():
        given = [(table, typed) for table, typed in _entries(data) if fold(typed) == fold(key)]
        for table, typed in given:
            del table[typed]
        if value:
            table, typed = given[0] if given else (_readings_table(data), key)
            table[typed] = value
    changed = toml.write(data, text)
    # A layout that would not take the change is written afresh, and its broken lines then come last.
    lost = [line for line in text.split("\n") if line.startswith(_HIDDEN) and line not in changed]
    return "".join([changed, *(f"{line}\n" for line in lost)]).replace(_HIDDEN, "")


def _readings_table(data: dict[str, Any]) -> dict[str, Any]:
    """Where a new reading goes."""
    tables = (value for name, value in data.items() if fold(name) == "readings" and isinstance(value, dict))
    table = next(tables, None)
    if table is None:
        table = data if "readings" in data else data.setdefault("readings", {})
    return table
