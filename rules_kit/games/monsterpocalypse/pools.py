"""One player's dice while a deed is resolved. Each change gives the events that record it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules_kit.core.events import Paid
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from .state import SUPPLY


def dice_text(number: int, kind: str) -> str:
    """ "1 Boost Die", "2 Boost Dice"."""
    return counted(number, f"{kind} Die", f"{kind} Dice")


@dataclass
class Pools:
    """A count of None is not known, and then that pool is taken to have enough."""

    side: str
    unit: int | None = None
    power: int | None = None
    unit_is_assumed: bool = False
    """Whether `unit` is only a default, which the position afterwards must not record."""
    action_in_play: int = 0
    power_in_play: int = 0
    earned: int = 0
    """Power Dice earned, before the limit of ten."""
    drained: int = 0
    """Power Dice that rules took from this player."""
    regained: int = 0
    """Action Dice that rules moved to the Monster Pool."""
    sapped: int = 0
    """Action Dice that rules moved to the Unit Pool."""
    action_owed: int = 0
    power_owed: int = 0

    @property
    def monster(self) -> int | None:
        return None if self.unit is None else SUPPLY - self.unit - self.action_in_play

    def hold(self, activation: str, dice: int | None) -> None:
        """Take the size of the active pool from a question, if it gives one."""
        if dice is not None:
            self.unit = dice if activation == "unit" else SUPPLY - dice

    def _change_unit(self, amount: int, cause: str) -> list[Paid]:
        if self.unit is not None:
            self.unit += amount
        left = None if self.unit_is_assumed else self.unit
        return [Paid(self.side, "unit_pool", amount, left, cause)] if amount else []

    def change_power(self, amount: int, cause: str) -> list[Paid]:
        if self.power is not None:
            self.power += amount
        return [Paid(self.side, "power_pool", amount, self.power, cause)] if amount else []

    def spend(self, activation: str, dice: int, cause: str) -> list[Paid]:
        """Move Action Dice from the active pool to the other."""
        return self._change_unit(-dice if activation == "unit" else dice, cause)

    def earn(self, dice: int, cause: str) -> list[Paid]:
        """Gain Power Dice. Any that the Dice Well lacks just now are owed until the attack is over."""
        room = dice if self.power is None else SUPPLY - self.power_in_play - self.power
        self.earned += dice
        self.power_owed += max(0, dice - room)
        return self.change_power(min(dice, room), cause)

    def lose(self, dice: int, cause: str) -> list[Paid]:
        """Give up Power Dice, as far as there are any."""
        lost = dice if self.power is None else min(dice, self.power)
        self.drained += lost
        return self.change_power(-lost, cause)

    def regain(self, cause: str) -> list[Paid]:
        """Move an Action Die from the Unit Pool to the Monster Pool, or else note it as owed."""
        if self.unit == 0:
            self.action_owed += 1
            return []
        self.regained += 1
        return self._change_unit(-1, cause)

    def sap(self, cause: str) -> list[Paid]:
        """Move an Action Die from the Monster Pool to the Unit Pool, if there is one."""
        if self.monster == 0:
            return []
        self.sapped += 1
        return self._change_unit(1, cause)

    def put_in_play(self, activation: str, action: int, power: int) -> list[Paid]:
        """Pick up the dice of an attack."""
        self.action_in_play, self.power_in_play = action, power
        taken = self._change_unit(-action, "the attack") if activation == "unit" else []
        return taken + self.change_power(-power, "the attack")

    def put_away(self, activation: str) -> Iterator[Step]:
        """Put the dice in play away once the attack is over, and pay what is owed."""
        action, power = self.action_in_play, self.power_in_play
        self.action_in_play = self.power_in_play = 0
        other = "Unit" if activation == "monster" else "Monster"
        well = f", and {dice_text(power, 'Power')} back in the Dice Well" if power else ""
        step = Step("monpoc.base.pools", f"Put {dice_text(action, 'Action')} in the {other} Pool{well}.")
        yield step.causing(*self._change_unit(action, "the attack")) if activation == "monster" else step
        if paid := min(self.action_owed, self.unit or 0):
            self.regained += paid
            text = (
                f"Now pay what was owed: {dice_text(paid, 'Action')} from the Unit Pool to the Monster Pool."
            )
            yield Step("monpoc.faq.dice-owed", text).causing(*self._change_unit(-paid, "what was owed"))
        if paid := min(self.power_owed, SUPPLY - (self.power or 0)):
            text = f"Now collect the {dice_text(paid, 'Power')} that had to wait."
            yield Step("monpoc.faq.dice-owed", text).causing(*self.change_power(paid, "what was owed"))
        if lost := self.power_owed - paid:
            yield Step(
                "monpoc.base.earning", f"The Power Pool is full at {SUPPLY}, so you miss out on {lost}."
            )
