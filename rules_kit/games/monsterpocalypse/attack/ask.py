"""What a reader asks about an attack."""

import re
from typing import Annotated, Literal

from pydantic import Field, field_validator

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.input.schema import Count, Dice, Name, PieceName, Schema, SpaceName, match

from ..specials import specials, standard_name

AttackType = Literal["brawl", "blast", "body-slam", "ram", "rampage", "stomp", "swat", "throw"]
Percent = Annotated[int, Field(ge=1, le=100)]
SUPPLY = 10
"""Each player owns ten Action Dice and ten Power Dice."""
Pool = Annotated[int, Field(ge=0, le=SUPPLY)]
DECLINE = "no"
BERSERKER_MOVE = "Berserker's move"


def choice_key(name: str, use: int) -> str:
    """The key of a rule's choice: its name the first time, then "Hit & Run 2" and so on."""
    return name if use == 1 else f"{name} {use}"


def _standard_key(typed: str) -> str:
    parts = re.fullmatch(r"(.+?)\s*([1-9][0-9]{0,2})?", typed)
    name, use = (parts[1], int(parts[2] or 1)) if parts else (typed, 1)
    names = ["Swat", BERSERKER_MOVE, *(name for name, special in specials().items() if special.on)]
    return choice_key(match("trigger", standard_name(name).replace("’", "'"), names), use)


class Attack(Schema):
    """One attack, and as much of its outcome as the reader knows."""

    attacker: Annotated[tuple[PieceName, ...], Field(min_length=1, max_length=limits.PIECES)] = Field(
        title="Attackers (the first one leads)"
    )
    type: AttackType = Field(title="Attack")
    target: PieceName | None = Field(None, title="Target")
    action: Dice = Field(title="Action Dice")
    power: Dice = Field(0, title="Power Dice")
    to: SpaceName | None = Field(None, title="Landing place")
    direction: Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"] | None = Field(None, title="Direction")
    strikes: Annotated[tuple[Count, ...], Field(max_length=limits.TRIGGERS)] = Field(
        (), title="Strikes rolled"
    )
    super_strike: bool = Field(False, title="An Action Die shows a super strike")
    combo_strike: bool = Field(False, title="This is a Combo Strike")
    choices: Annotated[dict[Name, Name], Field(max_length=limits.TRIGGERS)] = Field(
        default_factory=dict, title="Choices"
    )
    order: Annotated[tuple[Name, ...], Field(max_length=limits.TRIGGERS)] = Field((), title="Resolve first")
    action_pool: Pool = Field(SUPPLY, title="Action Dice in the active pool")
    power_pool: Pool | None = Field(None, title="Dice in the Power Pool")
    wanted: Percent | None = Field(None, title="Chance wanted (%)")
    errata: bool = Field(True, title="With the errata")
    every_step: bool = Field(True, title="Show the empty steps too")

    @field_validator("attacker")
    @classmethod
    def _each_once(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            if names.count(name) > 1:
                raise ScenarioError(f"{quoted(name)} is listed twice. Name each attacker once.")
        return names

    @field_validator("choices")
    @classmethod
    def _known_triggers(cls, choices: dict[str, str]) -> dict[str, str]:
        spelt = {_standard_key(key): value for key, value in choices.items()}
        if len(spelt) < len(choices):
            raise ScenarioError("one trigger is given twice.")
        return spelt

    @property
    def stat(self) -> str:
        """The figures that it uses: `brawl`, `blast` or `power`."""
        return self.type if self.type in ("brawl", "blast") else "power"

    @property
    def has_target(self) -> bool:
        return self.type not in ("stomp", "rampage")

    @property
    def has_landing(self) -> bool:
        return self.type in ("body-slam", "throw")

    @property
    def noun(self) -> str:
        """What a player calls it."""
        return self.type.replace("-", " ")
