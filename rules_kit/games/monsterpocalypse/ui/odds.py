"""The chart of a roll's odds, the table of cheapest spends, and the form of the question `odds`."""

from typing import Any

from rules_kit.core.dice import percent
from rules_kit.core.game import Position
from rules_kit.core.pictures import Chart, Series, Sheet
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Input, QuestionUi, ShownRoll

from ..attack.odds import DicePool, OddsAsk, Rerolls, Roll
from ..pieces import Piece
from ..state import SUPPLY
from .attack_dice import unrolled


def odds_chart(_: Position[Piece], ask: Any, ruling: Ruling) -> Chart | None:
    """The chance of each number of strikes, split at the DEF."""
    if "dice" not in ruling.answer:
        return None
    defense, rerolls = ruling.answer.get("def"), Rerolls(**ruling.answer.get("rerolls", {}))
    odds = Roll(DicePool(**ruling.answer["dice"]), defense, rerolls).odds
    chances = {total: float(odds.exactly(total)) for total in odds.totals}
    title, series = "Chance of each roll", [Series("strikes", tuple(chances.values()))]
    if defense is not None:
        title = f"{percent(odds.at_least(defense))} to hit DEF {defense}"
        series = [
            Series(name, tuple(one if (total >= defense) == hit else None for total, one in chances.items()))
            for name, hit in (("hit", True), ("miss", False))
        ]
    axis = "Strikes after rerolls" if any(rerolls) else "Strikes rolled"
    return Chart(title, axis, "Chance", tuple(map(str, chances)), tuple(series), percent=True)


def spends_sheet(_: Position[Piece], ask: Any, ruling: Ruling) -> Sheet | None:
    """Every spend that reaches the wanted chance with no die to spare."""
    if not ruling.answer.get("spends"):
        return None
    rows = tuple(
        (str(one["action"]), str(one["power"]), percent(one["hit_chance"])) for one in ruling.answer["spends"]
    )
    return Sheet(f"Ways to reach {ask.wanted}%", ("Action Dice", "Power Dice", "Chance"), rows, 0)


def _form(position: Position[Piece]) -> list[Input]:
    spans = {"action": (1, SUPPLY), "boost": (0, 12), "power": (0, SUPPLY), "def": (1, 12)}
    limits = ("most_action", "most_power") if position.scenario.get("ask.wanted") else ()
    return [
        Input(f"ask.{key}", span=spans.get(key))
        for key in (*spans, "reroll_die", "reroll_miss", "wanted", *limits)
    ]


def _suggest(position: Position[Piece]) -> dict[str, int]:
    usual = {"ask.action": 5, "ask.def": 4}
    return {path: value for path, value in usual.items() if position.scenario.get(path) is None}


def _handful(_: Position[Piece], ask: OddsAsk, ruling: Ruling) -> list[ShownRoll]:
    if ask.wanted:  # The question is then about other handfuls.
        return []
    chance = f"{percent(ruling.answer['hit_chance'])} to hit"
    return [unrolled("Your dice", DicePool(**ruling.answer["dice"]), ask.defense, chance)]


def _headline(_: Position[Piece], ask: OddsAsk, ruling: Ruling) -> str:
    if not ask.wanted:
        return ruling.verdict
    if not (best := ruling.answer["cheapest"]):
        return f"No spend that is allowed reaches {ask.wanted}%."
    dice, chance = DicePool(best["action"], 0, best["power"]), percent(best["hit_chance"])
    return f"Spend {dice}. That is {chance} to hit."


ODDS = QuestionUi(
    form=_form,
    suggest=_suggest,
    rolls=_handful,
    headline=_headline,
    figures={"odds": odds_chart, "spends": spends_sheet},
)
