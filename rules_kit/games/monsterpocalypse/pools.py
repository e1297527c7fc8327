"""Where the attacker's dice are while an attack is resolved."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules_kit.core.pictures import Meter
from rules_kit.core.ruling import Step

from .attack.ask import SUPPLY, Attack
from .attack.odds import dice


@dataclass
class Purse:
    """The attacker's ten Action Dice, and the Power Dice that the attack earns."""

    ask: Attack
    active: str
    """The pool that pays: `monster` or `unit`."""
    earned: int = 0
    enemy_earned: int = 0
    sapped: int = 0
    cycled: int = 0
    owed: int = 0
    """Action Dice due to the Monster Pool that could not be moved yet."""
    in_play: bool = True

    @property
    def pools(self) -> dict[str, int]:
        """The dice in each pool now. The Power Pool is known only if the reader gave its size."""
        ask = self.ask
        left = ask.action_pool - ask.action
        other = SUPPLY - ask.action_pool + (0 if self.in_play else ask.action)
        monster, unit = (left, other) if self.active == "monster" else (other, left)
        pools = {"monster": monster + self.cycled, "unit": unit - self.cycled}
        if ask.power_pool is not None:
            room = SUPPLY - (ask.power if self.in_play else 0)
            pools["power"] = min(ask.power_pool - ask.power + self.earned, room)
        return pools

    def cycle(self) -> bool:
        """Move an Action Die from the Unit Pool to the Monster Pool, or note it as owed."""
        moved = self.pools["unit"] > 0
        self.cycled += moved
        self.owed += not moved
        return moved

    def settle(self) -> Iterator[Step]:
        """Put the dice in play away, and pay what is owed."""
        ask, before = self.ask, self.pools
        self.in_play = False
        other = "Unit" if self.active == "monster" else "Monster"
        well = f", and {dice(ask.power, 'Power')} back in the Dice Well" if ask.power else ""
        yield Step("monpoc.base.pools", f"Put {dice(ask.action, 'Action')} in the {other} Pool{well}.")
        if paid := min(self.owed, self.pools["unit"]):
            self.cycled += paid
            text = f"Now pay what was owed: {dice(paid, 'Action')} from the Unit Pool to the Monster Pool."
            yield Step("monpoc.faq.dice-owed", text)
        self.owed = 0
        if ask.power_pool is None:
            return
        if paid := self.pools["power"] - before["power"]:
            yield Step("monpoc.faq.dice-owed", f"Now collect the {dice(paid, 'Power')} that had to wait.")
        if lost := ask.power_pool - ask.power + self.earned - self.pools["power"]:
            yield Step(
                "monpoc.base.earning", f"The Power Pool is full at {SUPPLY}, so you miss out on {lost}."
            )

    def meters(self) -> Iterator[Meter]:
        """The counts worth watching. A pool is shown only if the reader gave its size."""
        if "action_pool" in self.ask.model_fields_set:
            yield Meter("Monster Pool", self.pools["monster"], SUPPLY)
            yield Meter("Action Dice in play", self.ask.action if self.in_play else 0, SUPPLY)
            yield Meter("Unit Pool", self.pools["unit"], SUPPLY)
        if self.ask.power_pool is not None:
            yield Meter("Power Pool", self.pools["power"], SUPPLY)
        yield Meter("Power Dice earned", self.earned, max(SUPPLY, self.earned))
        if self.enemy_earned:
            yield Meter("Defender earned", self.enemy_earned, max(SUPPLY, self.enemy_earned))
