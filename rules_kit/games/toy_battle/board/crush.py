"""A monster's roll to crush an object."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules_kit.core.dice import plain_die, sum_of
from rules_kit.core.events import Rolled
from rules_kit.core.game import Question
from rules_kit.core.input.schema import Count, Schema
from rules_kit.core.play import Chance
from rules_kit.core.ruling import Ruling, Step

from .pieces import BoardPosition, CombatantKind

D10 = plain_die(10)
ROLL_PROMPT = "Roll the d10"
CRUSH_RULE = "tbs.board.object.crush"
D10Roll = Annotated[int, Field(ge=1, le=10)]


class CrushAsk(Schema):
    toughness: Count = Field(title="The object's toughness")
    kind: CombatantKind = Field("monster", title="Who steps on it")
    roll: D10Roll | None = Field(None, title="The d10")


def crushes(roll: int, toughness: int) -> bool:
    """A roll must beat the toughness. A tie is not enough."""
    return roll > toughness


def crush_chance(toughness: int) -> Fraction:
    """The chance that a d10 is strictly above an object's toughness."""
    return sum_of([(1, D10.faces)]).at_least(toughness + 1)


def _crush_text(who: str, toughness: int | None, roll: int | None) -> str:
    if toughness is None:
        rolls = f"rolls {roll} on the d10" if roll else "rolls a d10"
        return f"{who} {rolls}. If that beats the object's toughness, remove the object."
    if roll is None:
        odds = f"The chance is {crush_chance(toughness) * 10} in 10"
        return f"{who} rolls a d10, and must beat {toughness} to crush the object. {odds}."
    if crushes(roll, toughness):
        return f"{who} rolls {roll}, which beats toughness {toughness}. Remove the object."
    return f"{who} rolls {roll}, which does not beat toughness {toughness}. The object stays."


def crush_step(who: str, toughness: int | None, roll: int | None) -> Step:
    """A monster's roll against an object, as far as it is known."""
    step = Step(CRUSH_RULE, _crush_text(who, toughness, roll))
    if roll is None:
        return step
    return step.causing(Rolled(D10.name, roll, "stepping on an object"))


def solve(position: BoardPosition, ask: CrushAsk) -> Ruling:
    if ask.kind == "character":
        step = Step(CRUSH_RULE, "Only monsters crush objects. A character does not roll at all.")
        return Ruling("The object stays.", {"chance": Fraction(0), "crushed": False}, (step,))
    chance = crush_chance(ask.toughness)
    odds = crush_step("A monster", ask.toughness, None)
    if ask.roll is None:
        return Ruling(
            f"The chance of crushing it is {chance * 10} in 10.",
            {"chance": chance},
            (odds,),
            needs=Chance(ROLL_PROMPT, (D10,), lambda faces: {"ask.roll": faces[0]}),
        )
    crushed = crushes(ask.roll, ask.toughness)
    return Ruling(
        "Crunch! The object is removed." if crushed else "The object stays.",
        {"chance": chance, "crushed": crushed},
        (odds, crush_step("It", ask.toughness, ask.roll)),
    )


CRUSH = Question("Is the object crushed?", CrushAsk, solve)
