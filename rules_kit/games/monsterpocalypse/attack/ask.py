"""What a reader asks about an attack."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.input.schema import Count, Dice, Mentions, Name, PieceName, Schema, SpaceName

from ..battlefield import stat_of
from ..choices import Choices
from ..specials import specials, standard_name
from ..state import SUPPLY, Pool
from ..triggers import POWERS_UP

AttackType = Literal["brawl", "blast", "body-slam", "ram", "rampage", "stomp", "swat", "throw"]
Percent = Annotated[int, Field(ge=1, le=100)]
SUPER_STRIKE = 2
"""The strikes that a die's best face counts for."""


def is_trigger(typed: str) -> bool:
    special = specials().get(standard_name(typed))
    return bool(special and special.on and POWERS_UP not in special.on)


Order = Annotated[
    tuple[Name, ...],
    Field(max_length=limits.TRIGGERS),
    Mentions(lambda typed: None if is_trigger(typed) else "piece"),
]


class AttackAsk(Schema):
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
    super_strike: bool | tuple[bool, ...] = Field(False, title="An Action Die shows a super strike")
    """One answer for each roll, or one for every roll that has strikes enough."""
    combo_strike: bool = Field(False, title="This is a Combo Strike")
    choices: Choices
    order: Order = Field((), title="Resolve first")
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

    def shows_super_strike(self, roll: int, strikes: int) -> bool:
        """Whether an Action Die shows a super strike in the roll with this index, which came to `strikes`."""
        given = self.super_strike
        if isinstance(given, tuple):
            given = roll < len(given) and given[roll]
        return given and strikes >= SUPER_STRIKE

    @property
    def stat(self) -> str:
        return stat_of(self.type)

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
