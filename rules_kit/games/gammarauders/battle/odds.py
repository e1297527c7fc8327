"""The exact odds of a legal battle. A margin is the attacker's total less the defender's."""

from collections.abc import Iterator
from fractions import Fraction

from rules_kit.core.dice import D6, percent, sum_of
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Step
from rules_kit.core.words import sentence

from ..units import can_fall
from .ask import SPECIALS, Battle, Side
from .totals import total_of

DOUBLES = Fraction(1, 6)
PUSH_MARGIN = 6
RAM_MARGIN = 4


class Fight:
    """Both totals, and the chance of each way that the battle can go."""

    def __init__(self, battle: Battle, readings: Readings) -> None:
        self.battle = battle
        self.attack = total_of(battle.attacker, battle.defender, readings)
        self.defence = total_of(battle.defender, battle.attacker, readings)
        dice = [(self.attack.dice, D6), (self.defence.dice, [-face for face in D6])]
        self.margins = sum_of(dice, self.attack.bonus - self.defence.bonus)
        self.wins = self.margins.at_least(1)

    def risk(self, side: Side) -> tuple[int, str, str]:
        """The least loss that puts a side at risk of knock-down, its rule, and how to say it."""
        attacker = self.battle.attacker
        if side is attacker:
            if attacker.ram:
                return 0, "gamma.option.ram-backfire", "its ram loses at all"
        elif attacker.option and self.battle.topples:
            return 1, f"gamma.option.{attacker.option}", f"the {SPECIALS[attacker.option].label} wins at all"
        elif attacker.ram:
            return RAM_MARGIN, "gamma.option.ram-knock-down", "it loses to the ram by 4 or more"
        return PUSH_MARGIN, "gamma.option.push-threshold", "it loses by 6 or more"

    def can_topple(self, side: Side) -> bool:
        """Only a standing Bioborg can be knocked down, and only if the option is in play."""
        return self.battle.knock_downs and can_fall(side.kind, side.name) and not side.down

    def falls(self, side: Side) -> Fraction:
        """The chance that a side ends up knocked down."""
        if not self.can_topple(side):
            return Fraction(0)
        least = self.risk(side)[0]
        attacking = side is self.battle.attacker
        return DOUBLES * (self.margins.at_most(-least) if attacking else self.margins.at_least(least))

    def immunity(self, side: Side) -> Step | None:
        """Why a side that players might expect to fall never does."""
        if side.kind == "fortress" and self.battle.attacker.ram:
            return Step("gamma.option.ram-fortress", "A Fortress can be rammed, but is never knocked prone.")
        if side.monster and not can_fall(side.kind, side.name):
            return Step("gamma.option.push-immune", f"{sentence(side.title)} can never be knocked down.")
        return None

    def odds_steps(self) -> Iterator[Step]:
        """The chances, before any die is rolled."""
        tie = self.margins.exactly(0)
        ties = f" A tie ({percent(tie)}) goes to {self.battle.defender.title}." if tie else ""
        yield Step("gamma.battle.tie", f"The attack needs the higher total: {percent(self.wins)}.{ties}")
        if not self.battle.knock_downs:
            return
        for side in (self.battle.defender, self.battle.attacker):
            if immunity := self.immunity(side):
                yield immunity
            elif self.can_topple(side):
                _, rule, when = self.risk(side)
                chance = percent(self.falls(side))
                text = f"{sentence(side.title)} falls if {when} and it rolls doubles: {chance}."
                yield Step(rule, text)

    def misrolls(self) -> list[Step]:
        """Why a typed roll cannot have come from a side's dice."""
        pairs = ((self.battle.attacker, self.attack.dice), (self.battle.defender, self.defence.dice))
        return [
            Step(
                "gamma.term.d6",
                f"{dice}d6 give {dice} to {6 * dice}, so {side.title} cannot roll {side.rolled}.",
            )
            for side, dice in pairs
            if side.rolled is not None and not dice <= side.rolled <= 6 * dice
        ]
