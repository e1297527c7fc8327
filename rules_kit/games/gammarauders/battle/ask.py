"""The two sides of a battle, as a reader describes them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.input.schema import Count, Dice, Name, Schema

from ..units import MONSTERS, Doubles, Popcorn, can_fall

Option = Literal["roundhouse", "clock-cleaned", "throw", "feeding-frenzy"]
Rolled = Annotated[int, Field(ge=1, le=limits.FIGURE)]


@dataclass(frozen=True)
class Special:
    """One of the four unarmed moves."""

    label: str
    bonus: int
    topples: bool = False


SPECIALS: Mapping[str, Special] = {
    "roundhouse": Special("Roundhouse", 1, topples=True),
    "clock-cleaned": Special("Clock Cleaned", 2),
    "throw": Special("Throw", 3, topples=True),
    "feeding-frenzy": Special("Popcorn Feeding Frenzy", 5),
}
OPTION_LABELS = {key: f"{special.label} (+{special.bonus})" for key, special in SPECIALS.items()}


class Side(Schema):
    """One side of a battle."""

    kind: Literal["bioborg", "gammasaurus", "fortress", "popcorn"] = Field("bioborg", title="Kind")
    name: Name | None = Field(None, title="Name")
    weapon: Count | None = Field(None, title="Weapon value")
    mounts: Count | None = Field(None, title="Weapon mounts")
    unarmed: bool = Field(False, title="Fights unarmed")
    pods: Dice = Field(0, title="Pods burned for dice")
    popcorn: Popcorn = Field(default_factory=lambda: Popcorn.model_validate({}), title="Popcorn")
    allies: Annotated[int, Field(ge=0, le=4)] = Field(0, title="Allied players")
    allied_popcorn: Popcorn = Field(
        default_factory=lambda: Popcorn.model_validate({}), title="Allies' Popcorn"
    )
    modifier: Annotated[int, Field(ge=-limits.FIGURE, le=limits.FIGURE)] = Field(0, title="Cards and powers")
    carried_pods: Count = Field(0, title="Pods carried by its Popcorn")
    cards: Count | None = Field(None, title="Cards in hand and in play")
    prone: bool = Field(False, title="Prone")
    stunned: bool = Field(False, title="Stunned by an unarmed battle")
    ram_stunned: bool = Field(False, title="Stunned by its own ram")
    passed: bool = Field(False, title="Has passed")
    rolled: Rolled | None = Field(None, title="Its dice add up to")

    @property
    def monster(self) -> bool:
        return self.kind in MONSTERS

    @property
    def bare_handed(self) -> bool:
        """Whether it fights by the unarmed rules."""
        return self.monster and (self.unarmed or self.weapon is None)

    @property
    def down(self) -> bool:
        """Whether it really is prone."""
        return self.prone and can_fall(self.kind, self.name)

    @property
    def units(self) -> Counter[str]:
        """All the Popcorn committed on this side."""
        return self.popcorn.units + self.allied_popcorn.units

    @property
    def helpers(self) -> int:
        """How many allied players there are. Allied Popcorn means at least one."""
        return max(self.allies, bool(self.allied_popcorn.units))

    @property
    def title(self) -> str:
        return self.name or "the defender"


class Attacker(Side):
    """The side that starts a battle."""

    ram: Count = Field(0, title="Spaces moved to ram")
    option: Option | None = Field(None, title="Unarmed move")

    @property
    def rises(self) -> bool:
        """Whether it has to stand up before it rams."""
        return bool(self.ram) and super().down

    @property
    def down(self) -> bool:
        return not self.ram and super().down

    @property
    def title(self) -> str:
        return self.name or "the attacker"


class Battle(Schema):
    """Who wins, and what does it cost the loser?"""

    attacker: Attacker = Field(title="Attacker")
    defender: Side = Field(title="Defender")
    push_over: bool = Field(False, title="Such A Push-Over")
    knock_down_roll: Doubles | None = Field(None, title="Knock-down roll")

    @property
    def topples(self) -> bool:
        """Whether the attacker's unarmed move puts a beaten defender at risk."""
        return self.attacker.option is not None and SPECIALS[self.attacker.option].topples

    @property
    def knock_downs(self) -> bool:
        """Whether Such A Push-Over is in play."""
        return self.push_over or self.attacker.ram > 0 or self.topples
