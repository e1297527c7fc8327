"""What a reader says about a battle: its two sides, or on a board its two pieces."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.input.schema import Count, Dice, Name, PieceName, Schema, SpaceName

from ..dice import Doubles
from ..players import CardNumber
from ..units import MONSTERS, Popcorn, can_fall

Option = Literal["roundhouse", "clock-cleaned", "throw", "feeding-frenzy"]
DiceSum = Annotated[int, Field(ge=1, le=limits.FIGURE)]


@dataclass(frozen=True)
class UnarmedMove:
    """One of the four unarmed moves."""

    label: str
    bonus: int
    topples: bool = False


UNARMED_MOVES: Mapping[str, UnarmedMove] = {
    "roundhouse": UnarmedMove("Roundhouse", 1, topples=True),
    "clock-cleaned": UnarmedMove("Clock Cleaned", 2),
    "throw": UnarmedMove("Throw", 3, topples=True),
    "feeding-frenzy": UnarmedMove("Popcorn Feeding Frenzy", 5),
}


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
    rolled: DiceSum | None = Field(None, title="Its dice add up to")

    @property
    def monster(self) -> bool:
        return self.kind in MONSTERS

    @property
    def bare_handed(self) -> bool:
        """Whether it fights by the unarmed rules."""
        return self.monster and (self.unarmed or self.weapon is None)

    @property
    def is_prone(self) -> bool:
        """Whether it really is prone."""
        return self.prone and can_fall(self.kind, self.name)

    @property
    def units(self) -> Counter[str]:
        """All the Popcorn committed on this side."""
        return self.popcorn.units + self.allied_popcorn.units

    @property
    def ally_count(self) -> int:
        """How many allied players there are. Allied Popcorn means at least one."""
        return max(self.allies, 1) if self.allied_popcorn.units else self.allies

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
        return bool(self.ram) and super().is_prone

    @property
    def is_prone(self) -> bool:
        return not self.ram and super().is_prone

    @property
    def title(self) -> str:
        return self.name or "the attacker"


class BattleAsk(Schema):
    """Who wins, and what does it cost the loser?"""

    attacker: Attacker = Field(title="Attacker")
    defender: Side = Field(title="Defender")
    push_over: bool = Field(False, title="Such A Push-Over")
    knock_down_roll: Doubles | None = Field(None, title="Knock-down roll")

    @property
    def topples(self) -> bool:
        """Whether the attacker's unarmed move puts a beaten defender at risk."""
        return self.attacker.option is not None and UNARMED_MOVES[self.attacker.option].topples

    @property
    def knock_downs(self) -> bool:
        """Whether Such A Push-Over is in play."""
        return self.push_over or self.attacker.ram > 0 or self.topples


class AttackAsk(Schema):
    """What happens if this piece attacks that one?"""

    attacker: PieceName = Field(title="Attacker")
    target: PieceName = Field(title="Target")
    hold_back: tuple[PieceName, ...] = Field((), title="Popcorn that stays out of it")
    attacker_pods: Dice = Field(0, title="Attacker: Pods burned for dice")
    defender_pods: Dice = Field(0, title="Defender: Pods burned for dice")
    ram: bool = Field(False, title="Ramming Speed")
    unarmed: bool = Field(False, title="Attack unarmed")
    option: Option | None = Field(None, title="Unarmed move")
    push_over: bool = Field(False, title="Such A Push-Over")
    attacker_rolled: DiceSum | None = Field(None, title="Attacker: its dice add up to")
    defender_rolled: DiceSum | None = Field(None, title="Defender: its dice add up to")
    knock_down_roll: Doubles | None = Field(None, title="Knock-down roll")
    drawn: CardNumber | None = Field(None, title="The card drawn from the loser")
    retreat: SpaceName | None = Field(None, title="The loser goes to")
