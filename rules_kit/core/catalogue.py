"""The rules and readings that a game keeps in its `data` folder."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal


@dataclass(frozen=True)
class Rule:
    """One rule, in our own words."""

    id: str
    title: str
    text: str
    source: str
    kind: Literal["computed", "text"] = "computed"
    status: Literal["published", "base", "fan", "assumption"] = "published"
    """From one of the three documents, a base rulebook, a fan's transcription, or our assumption."""


@dataclass(frozen=True)
class Named:
    """A model or special rule that players look up by name, and the rules that explain it."""

    name: str
    rules: tuple[str, ...]
    card: str = ""
    """A model's card, in a few lines."""
    credit: str = ""


@dataclass(frozen=True)
class ReadingChoice:
    """One way to read an unclear rule, and the case for it."""

    value: str
    label: str
    case: str


@dataclass(frozen=True)
class Reading:
    """A point on which the source is unclear. The first choice is the default."""

    key: str
    title: str
    rule: str
    choices: tuple[ReadingChoice, ...]
    also: Sequence[str] = ()
    """Other rules whose words take the default for granted."""
    game: str = ""
    """The one game that it belongs to, where a folder holds several."""

    @property
    def default(self) -> str:
        return self.choices[0].value

    def label(self, value: str) -> str:
        return next(choice.label for choice in self.choices if choice.value == value)

    def saying(self, value: str) -> str:
        """The question and one answer to it."""
        return f"{self.title} {self.label(value).rstrip('.')}."

    def value_in(self, house: Mapping[str, str]) -> str:
        return house.get(self.key, self.default)

    def bears_on(self, rule: str) -> bool:
        return rule == self.rule or rule in self.also


def data_tables(package: str, ending: str) -> Iterator[tuple[str, Any]]:
    """The top-level tables of each file in a game's data folder whose name has this ending."""
    folder = files("rules_kit") / "games" / package / "data"
    for file in sorted(folder.iterdir() if folder.is_dir() else (), key=lambda file: file.name):
        if file.name.endswith(ending):
            yield from tomllib.loads(file.read_text(encoding="utf-8")).items()


@cache
def rules_of(package: str) -> Mapping[str, Rule]:
    """A game package's rules by id."""
    return {key: Rule(key, **table) for key, table in data_tables(package, "rules.toml")}


@cache
def readings_of(package: str) -> Mapping[str, Reading]:
    """A game package's readings by key."""
    readings = {}
    for key, table in data_tables(package, "readings.toml"):
        choices = tuple(ReadingChoice(**one) for one in table.pop("choice"))
        readings[key] = Reading(key, choices=choices, **table)
    return readings
