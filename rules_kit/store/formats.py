"""The progress file (docs/your-files.md)."""

from typing import Annotated

from pydantic import Field

from rules_kit.core.input import toml
from rules_kit.core.input.schema import Name, Schema, checked, fold

PROGRESS_FORMAT = 1
GUEST = "Guest"
Tally = Annotated[int, Field(ge=0)]


class Record(Schema):
    """One learner's history with one drill."""

    tried: Tally = 0
    right: Tally = 0
    streak: Tally = 0
    due: Tally = 0
    """It comes up again once the learner has answered this many problems in all."""

    def joined(self, other: "Record") -> "Record":
        return self.model_copy(update={"tried": self.tried + other.tried, "right": self.right + other.right})


class Progress(Schema):
    """Every learner's records, by game and drill."""

    format: Annotated[int, Field(ge=1)] = PROGRESS_FORMAT
    current: Name = GUEST
    learners: dict[Name, dict[str, Record]] = Field(default_factory=dict)

    def spelling(self, typed: str) -> str:
        """A learner's name as it is already kept, for "ada" is Ada, or else as it was typed."""
        name = checked(Progress, {"current": typed}, "learner").current
        same = (known for known in self.learners if fold(known) == fold(name))
        return name if name in self.learners else next(same, name)

    def renamed(self, old: str, new: str | None) -> "Progress":
        """A learner's records under another name, joined to any that are there. None removes them."""
        learners: dict[str, dict[str, Record]] = {}
        for learner, records in self.learners.items():
            if name := new if learner == old else learner:
                kept = learners.setdefault(name, {})
                kept |= {key: record.joined(kept.get(key, Record())) for key, record in records.items()}
        current = (new or next(iter(learners), GUEST)) if self.current == old else self.current
        return Progress(current=current, learners=learners)


def read_progress(raw: bytes) -> Progress:
    data = toml.parse(toml.decode(raw))
    toml.check_format(data, PROGRESS_FORMAT)
    return checked(Progress, data, "")


def write_progress(progress: Progress) -> str:
    return toml.write_quickly(progress.model_dump())
