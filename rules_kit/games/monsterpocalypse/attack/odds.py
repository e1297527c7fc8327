"""The exact chance of a hit, and the cheapest dice that reach a wanted chance."""

from fractions import Fraction
from typing import Any, NamedTuple

from pydantic import Field

from rules_kit.core.dice import Die, Odds, percent, sum_of
from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import Count, Dice, Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed

from ..pieces import Piece
from ..pools import dice_text
from ..state import SUPPLY, Pool
from .ask import Percent

FACES = {"Action": (0, 0, 0, 1, 1, 2), "Boost": (0, 0, 1, 1, 1, 2), "Power": (0, 1, 1, 1, 1, 2)}
"""The strikes on each face of each kind of die."""


class DicePool(NamedTuple):
    """The dice of one roll."""

    action: int
    boost: int
    power: int

    @property
    def odds(self) -> Odds:
        return sum_of(zip(self, FACES.values(), strict=True))

    def chance(self, defense: int) -> Fraction:
        """The chance of at least this many strikes."""
        return self.odds.at_least(defense)

    @property
    def dice(self) -> tuple[Die, ...]:
        """Each die, Action Dice first."""
        kinds = zip(self, FACES, strict=True)
        return tuple(Die(f"{kind} Die", FACES[kind]) for number, kind in kinds for _ in range(number))

    def __str__(self) -> str:
        kinds = zip(self, FACES, strict=True)
        return listed(dice_text(number, kind) for number, kind in kinds if number) or "no dice"


def spends(boost: int, defense: int, wanted: int, action: range, power: range) -> list[DicePool]:
    """Each spend that reaches `wanted` percent with no die to spare, fewest Power Dice first."""
    found: list[DicePool] = []
    for red in power:
        tries = (DicePool(white, boost, red) for white in action if not found or white < found[-1].action)
        enough = next((one for one in tries if one.chance(defense) * 100 >= wanted), None)
        if enough:
            found.append(enough)
    return found


def advice(options: list[DicePool], defense: int, wanted: int) -> tuple[dict[str, Any], Step]:
    """The answer keys and the step for the cheapest spend."""
    rows = [{"action": one.action, "power": one.power, "hit_chance": one.chance(defense)} for one in options]
    text = f"No spend that is allowed reaches {wanted}%."
    if options:
        best = options[0]
        text = (
            f"The cheapest way to reach {wanted}% is {best._replace(boost=0)}, "
            f"which hits {percent(best.chance(defense))} of the time."
        )
    return {"cheapest": rows[0] if rows else None, "spends": rows}, Step("monpoc.assume.cheapest", text)


class OddsAsk(Schema):
    """Some dice against a DEF."""

    action: Dice = Field(title="Action Dice")
    boost: Dice = Field(0, title="Boost Dice")
    power: Dice = Field(0, title="Power Dice")
    defense: Count = Field(alias="def", title="DEF")
    wanted: Percent | None = Field(None, title="Chance wanted (%)")
    most_action: Pool = Field(SUPPLY, title="Most Action Dice you could spend")
    most_power: Pool = Field(SUPPLY, title="Most Power Dice you could spend")


def _solve(_: Position[Piece], ask: OddsAsk) -> Ruling:
    dice = DicePool(ask.action, ask.boost, ask.power)
    chance = dice.chance(ask.defense)
    mean = sum(number * sum(faces) for number, faces in zip(dice, FACES.values(), strict=True)) / 6
    needed = counted(ask.defense, "strike")
    steps = [
        Step("monpoc.base.strikes", f"You roll {dice}, for {mean:.1f} strikes on average."),
        Step("monpoc.base.hit", f"You hit on {needed} or more. That happens {percent(chance)} of the time."),
    ]
    answer: dict[str, Any] = {"hit_chance": chance, "dice": dice._asdict(), "def": ask.defense}
    verdict = f"The chance to hit DEF {ask.defense} is {percent(chance)}."
    if ask.wanted:
        limits = range(1, ask.most_action + 1), range(ask.most_power + 1)
        keys, step = advice(spends(ask.boost, ask.defense, ask.wanted, *limits), ask.defense, ask.wanted)
        answer |= keys
        steps.append(step)
        verdict = f"{step.text} With {dice}, the chance is {percent(chance)}."
    return Ruling(verdict, answer, tuple(steps))


ODDS = Question("What is the chance to hit?", OddsAsk, _solve)
