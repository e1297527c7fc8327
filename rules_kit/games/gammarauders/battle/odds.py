"""The exact odds of a legal battle. A margin is the attacker's total less the defender's."""

from fractions import Fraction
from typing import Any, NamedTuple

from rules_kit.core.dice import D6, sum_of
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Step
from rules_kit.core.words import sentence

from ..dice import DOUBLES
from ..units import can_fall
from .ask import UNARMED_MOVES, BattleAsk, Side
from .totals import total_of

PUSH_MARGIN = 6
RAM_MARGIN = 4


class Risk(NamedTuple):
    """The least gap by which a loss risks a knock-down, the rule that says so, and how to word it."""

    gap: int
    rule: str
    when: str


class BattleOdds:
    """Both totals, and the chance of each way that the battle can go."""

    def __init__(self, battle: BattleAsk, readings: Readings) -> None:
        self.battle = battle
        self.readings = readings
        self.attack = total_of(battle.attacker, battle.defender, readings)
        self.defence = total_of(battle.defender, battle.attacker, readings)
        dice = [(self.attack.dice, D6), (self.defence.dice, [-face for face in D6])]
        self.margins = sum_of(dice, self.attack.bonus - self.defence.bonus)
        self.wins = self.margins.at_least(1)

    def risk(self, side: Side) -> Risk:
        """The loss that puts a side at risk of knock-down."""
        attacker = self.battle.attacker
        if side is attacker:
            if attacker.ram:
                return Risk(0, "gamma.option.ram-backfire", "its ram loses at all")
        elif attacker.option and self.battle.topples:
            label = UNARMED_MOVES[attacker.option].label
            return Risk(1, f"gamma.option.{attacker.option}", f"the {label} wins at all")
        elif attacker.ram:
            return Risk(RAM_MARGIN, "gamma.option.ram-knock-down", "it loses to the ram by 4 or more")
        return Risk(PUSH_MARGIN, "gamma.option.push-threshold", "it loses by 6 or more")

    def can_topple(self, side: Side) -> bool:
        """Only a standing Bioborg can be knocked down, and only if the option is in play."""
        return self.battle.knock_downs and can_fall(side.kind, side.name) and not side.is_prone

    def falls(self, side: Side) -> Fraction:
        """The chance that a side ends up knocked down."""
        if not self.can_topple(side):
            return Fraction(0)
        gap = self.risk(side).gap
        if side is self.battle.attacker:
            return DOUBLES * self.margins.at_most(-gap)
        return DOUBLES * self.margins.at_least(gap)

    def immunity(self, side: Side) -> Step | None:
        """Why a side that players might expect to fall never does."""
        if side.fortified and not side.monster and self.battle.attacker.ram:
            return Step("gamma.option.ram-fortress", "A Fortress can be rammed, but is never knocked prone.")
        if side.monster and not can_fall(side.kind, side.name):
            return Step("gamma.option.push-immune", f"{sentence(side.title)} can never be knocked down.")
        return None

    def misrolls(self) -> list[tuple[Side, int]]:
        """Each side whose typed roll cannot have come from its dice, with the number of those dice."""
        pairs = ((self.battle.attacker, self.attack), (self.battle.defender, self.defence))
        return [
            (side, total.dice) for side, total in pairs if side.rolled and not total.can_roll(side.rolled)
        ]

    @property
    def answer(self) -> dict[str, Any]:
        return {
            "legal": True,
            "attacker": {"dice": self.attack.dice, "bonus": self.attack.bonus},
            "defender": {"dice": self.defence.dice, "bonus": self.defence.bonus},
            "attacker_wins": self.wins,
            "attacker_knocked_down": self.falls(self.battle.attacker),
            "defender_knocked_down": self.falls(self.battle.defender),
        }
