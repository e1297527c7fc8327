"""What a reader says about a battle: its two sides, or on a board its two pieces."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.input.schema import Count, Dice, Mentions, Name, Names, PieceName, Schema, SpaceName

from ..dice import Doubles
from ..movement.ask import PieceNames
from ..players import MOST_ALLIES, CardNumber
from ..units import MONSTERS, Armed, ArmyCards, Popcorn, PopcornList, can_fall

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


class Ally(Armed):
    """Another player's Bioborg that joins a side."""

    name: Name | None = Field(None, title="Name")
    pods: Dice = Field(0, title="Pods burned for dice")
    prone: bool = Field(False, title="Prone")

    @property
    def title(self) -> str:
        return self.name or "an allied Bioborg"


class Side(Armed):
    """One side of a battle."""

    kind: Literal["bioborg", "gammasaurus", "fortress", "popcorn"] = Field("bioborg", title="Kind")
    name: Name | None = Field(None, title="Name")
    mounts: Count | None = Field(None, title="Weapon mounts")
    unarmed: bool = Field(False, title="Fights unarmed")
    pods: Dice = Field(0, title="Pods burned for dice")
    popcorn: Popcorn = Field(default_factory=lambda: Popcorn.model_validate({}), title="Popcorn")
    allies: Annotated[int, Field(ge=0, le=MOST_ALLIES)] = Field(0, title="Allied players")
    allied_popcorn: Popcorn = Field(
        default_factory=lambda: Popcorn.model_validate({}), title="Allies' Popcorn"
    )
    allied_bioborgs: Annotated[tuple[Ally, ...], Field(max_length=MOST_ALLIES)] = Field(
        (), title="Allied Bioborg"
    )
    army_cards: ArmyCards = Field((), title="Army cards")
    allied_strong: Popcorn = Field(
        default_factory=lambda: Popcorn.model_validate({}), title="Allies' Popcorn that an Army card doubles"
    )
    in_fortress: bool = Field(False, title="In the space of its standing Fortress")
    modifier: Annotated[int, Field(ge=-limits.FIGURE, le=limits.FIGURE)] = Field(0, title="Cards and powers")
    carried_pods: Count = Field(0, title="Pods carried by its Popcorn")
    bioborg_pods: Count | None = Field(None, title="Pods left on its Bioborg")
    fortress_pods: Count = Field(0, title="Pods left in its Fortress")
    losses: PopcornList = Field((), title="Gives up first")
    allied_losses: PopcornList = Field((), title="Gives up first, from its allies")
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
    def fortified(self) -> bool:
        """Whether a Fortress fights on this side."""
        return self.kind == "fortress"

    @property
    def uses_bioborg(self) -> bool:
        """Whether its weapon and Pods are its Bioborg's."""
        return self.monster

    @property
    def only_popcorn(self) -> bool:
        """Whether there is no Bioborg or Fortress on this side, not even an ally's."""
        return not (self.monster or self.fortified or self.allied_bioborgs)

    @property
    def bare_handed(self) -> bool:
        """Whether it fights by the unarmed option. With no weapon, giving `mounts` is enough for that."""
        return self.uses_bioborg and (self.unarmed or (self.weapon is None and self.mounts is not None))

    @property
    def shows_weapon(self) -> bool:
        """Whether it plays a weapon card."""
        return (self.monster or self.fortified) and self.weapon is not None and not self.bare_handed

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
        least = 1 if self.allied_popcorn.units else 0
        return max(self.allies, len(self.allied_bioborgs), least)

    @property
    def title(self) -> str:
        return self.name or "the defender"


class Defender(Side):
    """The side that is attacked."""

    defend_with: Literal["bioborg", "fortress"] | None = Field(None, title="Weapon and Pods come from")

    @property
    def fortified(self) -> bool:
        return self.kind == "fortress" or self.in_fortress or self.defend_with == "fortress"

    @property
    def uses_bioborg(self) -> bool:
        return self.monster and self.defend_with != "fortress"


class Attacker(Side):
    """The side that starts a battle."""

    ram: Count = Field(0, title="Spaces moved to ram")
    option: Option | None = Field(None, title="Unarmed move")

    @property
    def bare_handed(self) -> bool:
        names_a_move = self.monster and self.weapon is None and self.option is not None
        return names_a_move or super().bare_handed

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
    defender: Defender = Field(title="Defender")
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
    hold_back: tuple[PieceName, ...] = Field((), title="Stays out")
    hold_back_escort: PopcornList = Field((), title="Its escort that stays out of it")
    escort_only: bool = Field(False, title="Only its escort attacks")
    defend_with: Annotated[Name, Names("piece")] | None = Field(None, title="Defender: weapon and Pods from")
    attacker_allies: PieceNames = Field((), title="Joins the attack")
    defender_allies: PieceNames = Field((), title="Joins the defence")
    ally_pods: Annotated[dict[Name, Dice], Field(max_length=limits.PIECES)] | None = Field(
        None, title="Pods that allied Bioborgs burn"
    )
    weapons: Annotated[dict[Name, CardNumber], Field(max_length=limits.PIECES)] | None = Field(
        None, title="The weapon that each Bioborg shows"
    )
    leave_from: PieceNames = Field((), title="Leave to pass from")
    unarmed_attacks: bool = Field(True, title="The unarmed option is in play")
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
    allies_drawn: Annotated[tuple[CardNumber, ...], Field(max_length=MOST_ALLIES)] = Field(
        (), title="The cards that allies draw"
    )
    losses: Annotated[tuple[Name, ...], Field(max_length=limits.PIECES)] = Field((), title="Gives up first")
    retreat: SpaceName | None = Field(None, title="The loser goes to")
    other_retreats: Annotated[dict[Name, SpaceName] | None, Mentions(lambda _: "space")] = Field(
        None, title="Where other survivors go"
    )
