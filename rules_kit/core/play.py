"""What an unfinished deed waits for. To go on, change the scenario as it says and solve again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar

from .dice import Die
from .errors import ScenarioError, quoted
from .scenario import Changes
from .words import counted


@dataclass(frozen=True)
class Decision:
    """A player must choose one of `options`, each a value for the scenario's `path`."""

    kind: ClassVar[str] = "decision"
    player: str
    """The side that chooses, or the piece's name where there are no sides."""
    prompt: str
    path: str
    options: tuple[Any, ...]

    def choose(self, option: Any) -> Changes:
        """The changes that make this choice."""
        return {self.path: option}


@dataclass(frozen=True)
class Chance:
    """Dice must be rolled. Drawing a card is a die with a face for each card."""

    kind: ClassVar[str] = "chance"
    prompt: str
    dice: tuple[Die, ...]
    enter: Callable[[Sequence[int]], Changes] = field(repr=False, compare=False)
    """Given the face that each die shows, the changes that record the roll."""

    def check(self, faces: Sequence[int]) -> None:
        """Refuse a roll that these dice cannot show."""
        if len(faces) != len(self.dice):
            raise ScenarioError(f"this roll needs {counted(len(self.dice), 'face')}, not {len(faces)}.")
        for die, face in zip(self.dice, faces, strict=True):
            if face not in die.faces:
                allowed = ", ".join(map(str, dict.fromkeys(die.faces)))
                raise ScenarioError(f"the {die.name} has no face {quoted(face)}. Allowed: {allowed}.")

    def roll(self, random: Random) -> Changes:
        """The changes that record a random roll."""
        return self.enter([random.choice(die.faces) for die in self.dice])
