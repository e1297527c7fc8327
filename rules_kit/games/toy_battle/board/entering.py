"""What objects, rubble and water do to a combatant that comes into their space."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Annotated

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.board.grid import Grid
from rules_kit.core.dice import sum_of
from rules_kit.core.ruling import Step
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button
from rules_kit.core.words import counted

from .pieces import OBJECT, RUBBLE, Figure

D10 = range(1, 11)
Roll = Annotated[int, Field(ge=1, le=10)]
Rolls = Annotated[tuple[Roll, ...], Field(max_length=limits.DICE, title="The d10 for each object")]
CRUSH = "tbs.board.object.crush"


def crush_chance(toughness: int) -> Fraction:
    """The chance that a d10 is strictly above an object's toughness."""
    return sum_of([(1, D10)]).at_least(toughness + 1)


def crush_step(who: str, toughness: int | None, roll: int | None) -> Step:
    """A monster's roll against an object, as far as it is known."""
    if toughness is None:
        rolls = f"rolls {roll} on the d10" if roll else "rolls a d10"
        return Step(CRUSH, f"{who} {rolls}. If that beats the object's toughness, remove the object.")
    if roll is None:
        odds = f"The chance is {crush_chance(toughness) * 10} in 10"
        return Step(CRUSH, f"{who} rolls a d10, and must beat {toughness} to crush the object. {odds}.")
    if roll > toughness:
        return Step(CRUSH, f"{who} rolls {roll}, which beats toughness {toughness}. Remove the object.")
    return Step(CRUSH, f"{who} rolls {roll}, which does not beat toughness {toughness}. The object stays.")


def water_step(piece: Figure, where: str) -> Step:
    if piece.afloat:
        return Step("tbs.board.water.prone", f"{piece.name} {piece.afloat}, so is not prone {where}.")
    return Step("tbs.board.water.prone", f"{piece.name} counts as prone {where}.")


class Trample:
    """Follows one combatant through the spaces that it enters, using up its d10 rolls in order."""

    def __init__(self, grid: Grid, piece: Figure, rolls: Sequence[int]) -> None:
        self._grid, self._piece, self._rolls = grid, piece, list(rolls)
        self.rubble: list[str] = []
        self.objects: list[str] = []
        """Those that it rolls for."""
        self.crushed: list[str] = []

    def enter(self, space: str, terrain: str) -> list[Step]:
        name = self._piece.name
        if terrain == RUBBLE:
            self.rubble.append(space)
            return [Step("tbs.board.rubble.effects", f"Any special rules of that rubble hit {name} at once.")]
        if terrain != OBJECT:
            return []
        if self._piece.kind == "character":
            return [Step(CRUSH, f"{name} is a character, so does not roll to crush the object.")]
        self.objects.append(space)
        toughness, roll = self._grid.number(space), self._rolls.pop(0) if self._rolls else None
        if toughness and roll and roll > toughness:
            self.crushed.append(space)
        return [crush_step(f"As a monster, {name}", toughness, roll)]

    def spare_rolls(self) -> list[Step]:
        if not self._rolls:
            return []
        return [Step(CRUSH, f"There is no object to roll for with {counted(len(self._rolls), 'spare d10')}.")]

    def answer(self) -> dict[str, list[str]]:
        return {"rubble_effects": self.rubble, "objects": self.objects, "crushed": self.crushed}


def roll_action(objects: Sequence[str], rolls: Sequence[int]) -> Button | None:
    """Rolls for the objects that have no roll yet, if there are any."""
    due = min(len(objects), limits.DICE) - len(rolls)

    def roll(random: Random) -> Changes:
        return {"ask.rolls": [*rolls, *(random.choice(D10) for _ in range(due))]}

    return Button("roll", "Roll the d10", roll) if due > 0 else None
