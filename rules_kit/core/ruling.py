"""A ruling: an answer, and the steps that led to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from .events import Event
from .play import Chance, Decision
from .scenario import Scenario


@dataclass(frozen=True)
class Step:
    """One sentence of a ruling, and the id of the rule behind it."""

    rule: str
    text: str
    stage: str = ""
    """Steps that share a stage make one frame of a trace, such as "Step 4: damage"."""
    position: Scenario | None = field(default=None, repr=False, compare=False)
    """On the last step of a deed, the scenario as far as its events take it."""
    events: tuple[Event, ...] = field(default=(), kw_only=True, hash=False)
    """What happens on the table in this step."""

    def causing(self, *events: Event) -> "Step":
        """The same step, with these events after its own."""
        return replace(self, events=(*self.events, *events))


def _jsonable(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _jsonable(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_jsonable(inner) for inner in value]
    return str(value) if isinstance(value, Fraction) else value


@dataclass(frozen=True)
class Ruling:
    """The answer to a scenario's question. Chances in `answer` are `Fraction`s."""

    verdict: str
    """The answer in one sentence."""
    answer: Mapping[str, Any]
    steps: tuple[Step, ...]
    readings: Mapping[str, str] = field(default_factory=dict)
    """The readings that the answer leaned on."""
    house_rules: tuple[str, ...] = ()
    """Those of them that are house rules, and changed the answer."""
    after: Scenario | None = field(default=None, repr=False, compare=False)
    """The position afterwards, when the question is a deed that is legal and complete."""
    needs: Decision | Chance | None = None
    """What a legal deed still waits for."""
    workings: Any = field(default=None, repr=False, compare=False)
    """What the engine found on the way, for the game's own `ui` to draw. It is not public."""

    def __getstate__(self) -> dict[str, Any]:
        """A ruling can be pickled, without its workings."""
        return {**self.__dict__, "workings": None}

    @property
    def events(self) -> tuple[Event, ...]:
        """The events of every step, in order."""
        return tuple(event for step in self.steps for event in step.events)

    def as_json(self) -> dict[str, Any]:
        """The ruling as `rules-kit solve --json` prints it."""
        return {
            "answer": _jsonable(self.answer),
            "steps": [{"rule": step.rule, "text": step.text} for step in self.steps],
            "readings": dict(self.readings),
            "verdict": self.verdict,
            "house_rules": list(self.house_rules),
        }

    def __str__(self) -> str:
        lines, stage = [self.verdict], ""
        for number, step in enumerate(self.steps, 1):
            if step.stage and step.stage != stage:
                lines.append(step.stage)
            stage = step.stage
            lines.append(f"{number:3}. {step.text} [{step.rule}]")
        for key, value in self.readings.items():
            changed = " (your house rule, which changed this answer)" if key in self.house_rules else ""
            lines.append(f"Reading: {key} = {value}{changed}")
        return "\n".join(lines)
