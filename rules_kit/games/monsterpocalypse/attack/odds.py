"""The exact chance of a hit, and the cheapest dice that reach a wanted chance."""

from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from pydantic import Field

from rules_kit.core.dice import Odds, percent, sum_of
from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import Count, Dice, Schema
from rules_kit.core.pictures import Chart, Series, Sheet
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.ui import Input
from rules_kit.core.words import counted, listed

from ..pieces import Piece
from .ask import SUPPLY, Percent, Pool

FACES = {"Action": (0, 0, 0, 1, 1, 2), "Boost": (0, 0, 1, 1, 1, 2), "Power": (0, 1, 1, 1, 1, 2)}
"""The strikes on each face of each kind of die."""


def dice(number: int, kind: str) -> str:
    """ "1 Boost Die", "2 Boost Dice"."""
    return counted(number, f"{kind} Die", f"{kind} Dice")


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

    def roll(self, random: Random) -> list[int]:
        """The strikes on each die, Action Dice first."""
        kinds = zip(self, FACES.values(), strict=True)
        return [random.choice(faces) for number, faces in kinds for _ in range(number)]

    def __str__(self) -> str:
        kinds = zip(self, FACES, strict=True)
        return listed(dice(number, kind) for number, kind in kinds if number) or "no dice"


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


def odds_chart(_: Position[Piece], ask: Any, ruling: Ruling) -> Chart | None:
    """The chance of each number of strikes, split at the DEF."""
    if "dice" not in ruling.answer:
        return None
    odds, defense = DicePool(**ruling.answer["dice"]).odds, ruling.answer.get("def")
    chances = {total: float(odds.exactly(total)) for total in odds.totals}
    title, series = "Chance of each roll", [Series("strikes", tuple(chances.values()))]
    if defense is not None:
        title = f"{percent(odds.at_least(defense))} to hit DEF {defense}"
        series = [
            Series(name, tuple(one if (total >= defense) == hit else None for total, one in chances.items()))
            for name, hit in (("hit", True), ("miss", False))
        ]
    return Chart(title, "Strikes rolled", "Chance", tuple(map(str, chances)), tuple(series), percent=True)


def spends_sheet(_: Position[Piece], ask: Any, ruling: Ruling) -> Sheet | None:
    """Every spend that reaches the wanted chance with no die to spare."""
    if not ruling.answer.get("spends"):
        return None
    rows = tuple(
        (str(one["action"]), str(one["power"]), percent(one["hit_chance"])) for one in ruling.answer["spends"]
    )
    return Sheet(f"Ways to reach {ask.wanted}%", ("Action Dice", "Power Dice", "Chance"), rows, 0)


class OddsAsk(Schema):
    """A handful of dice against a DEF."""

    action: Dice = Field(title="Action Dice")
    boost: Dice = Field(0, title="Boost Dice")
    power: Dice = Field(0, title="Power Dice")
    defense: Count = Field(alias="def", title="DEF")
    wanted: Percent | None = Field(None, title="Chance wanted (%)")
    most_action: Pool = Field(SUPPLY, title="Most Action Dice you could spend")
    most_power: Pool = Field(SUPPLY, title="Most Power Dice you could spend")


def _solve(_: Position[Piece], ask: OddsAsk) -> Ruling:
    handful = DicePool(ask.action, ask.boost, ask.power)
    chance = handful.chance(ask.defense)
    mean = sum(number * sum(faces) for number, faces in zip(handful, FACES.values(), strict=True)) / 6
    needed = counted(ask.defense, "strike")
    steps = [
        Step("monpoc.base.strikes", f"You roll {handful}, for {mean:.1f} strikes on average."),
        Step("monpoc.base.hit", f"You hit on {needed} or more. That happens {percent(chance)} of the time."),
    ]
    answer: dict[str, Any] = {"hit_chance": chance, "dice": handful._asdict(), "def": ask.defense}
    verdict = f"The chance to hit DEF {ask.defense} is {percent(chance)}."
    if ask.wanted:
        limits = range(1, ask.most_action + 1), range(ask.most_power + 1)
        keys, step = advice(spends(ask.boost, ask.defense, ask.wanted, *limits), ask.defense, ask.wanted)
        answer |= keys
        steps.append(step)
        verdict = f"{step.text} With {handful}, the chance is {percent(chance)}."
    return Ruling(verdict, answer, tuple(steps))


def _form(position: Position[Piece]) -> list[Input]:
    spans = {"action": (1, SUPPLY), "boost": (0, 12), "power": (0, SUPPLY), "def": (1, 12)}
    limits = ("most_action", "most_power") if position.scenario.get("ask.wanted") else ()
    return [Input(f"ask.{key}", span=spans.get(key)) for key in (*spans, "wanted", *limits)]


def _suggest(position: Position[Piece]) -> dict[str, int]:
    usual = {"ask.action": 5, "ask.def": 4}
    return {path: value for path, value in usual.items() if position.scenario.get(path) is None}


ODDS = Question(
    "What is the chance to hit?",
    OddsAsk,
    _solve,
    form=_form,
    suggest=_suggest,
    figures={"odds": odds_chart, "spends": spends_sheet},
)
