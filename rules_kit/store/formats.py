"""The house-rules and progress files (docs/your-files.md)."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from rules_kit.core.input import toml
from rules_kit.core.input.schema import Name, Schema, checked
from rules_kit.core.readings import check_readings
from rules_kit.games import all_readings

HOUSE_FORMAT = PROGRESS_FORMAT = 1
Tally = Annotated[int, Field(ge=0)]


class _HouseRules(Schema):
    format: Annotated[int, Field(ge=1)] = HOUSE_FORMAT
    readings: dict[str, Any] = Field(default_factory=dict)


def read_house_rules(raw: bytes) -> dict[str, str]:
    """The readings that a house-rules file chooses."""
    data = toml.parse(toml.decode(raw))
    toml.check_format(data, HOUSE_FORMAT)
    return check_readings(checked(_HouseRules, data, "").readings, all_readings())


def write_house_rules(readings: Mapping[str, str], like: str = "") -> str:
    return toml.write({"format": HOUSE_FORMAT, "readings": dict(readings)}, like)


class Record(Schema):
    """One learner's history with one drill."""

    tried: Tally = 0
    right: Tally = 0
    streak: Tally = 0
    due: Tally = 0
    """It comes up again once the learner has answered this many problems in all."""


class Progress(Schema):
    """Every learner's records, by game and drill."""

    format: Annotated[int, Field(ge=1)] = PROGRESS_FORMAT
    current: Name = "Guest"
    learners: dict[Name, dict[str, Record]] = Field(default_factory=dict)


def read_progress(raw: bytes) -> Progress:
    data = toml.parse(toml.decode(raw))
    toml.check_format(data, PROGRESS_FORMAT)
    return checked(Progress, data, "")


def write_progress(progress: Progress) -> str:
    import tomlkit

    return tomlkit.dumps(progress.model_dump())
