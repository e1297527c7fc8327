"""The `battle` question: two totals, the odds and the aftermath, with no board."""

from collections.abc import Iterable, Mapping

from rules_kit.core.play import Chance
from rules_kit.core.ruling import Ruling, Step

from ..dice import roll_for_doubles, roll_for_sums
from ..pieces import GammaPosition
from .aftermath import Aftermath, aftermath_of
from .ask import BattleAsk
from .explain import aftermath_steps, aftermath_verdict, odds_steps, odds_verdict, total_steps
from .legality import faults_of, require_figures
from .odds import BattleOdds

ROLL_PATHS = {"attacker": "ask.attacker.rolled", "defender": "ask.defender.rolled"}
KNOCK_DOWN_PATH = "ask.knock_down_roll"


def refusal(faults: Iterable[Step]) -> Ruling:
    """The ruling on a battle that cannot be fought."""
    return Ruling("This battle is not allowed.", {"legal": False}, tuple(faults))


def battle_roll(odds: BattleOdds, paths: Mapping[str, str]) -> Chance:
    """The dice of each side that has no roll yet, or one that its dice cannot show."""
    sides = {
        "attacker": (odds.battle.attacker, odds.attack),
        "defender": (odds.battle.defender, odds.defence),
    }
    dice = {
        paths[role]: total.dice for role, (side, total) in sides.items() if not total.can_roll(side.rolled)
    }
    return roll_for_sums("Roll the battle dice.", dice)


def knock_down_roll(result: Aftermath) -> Chance | None:
    """The 2d6 that a loser at risk has still to roll."""
    if not result.must_roll_to_stay_up:
        return None
    return roll_for_doubles(f"Roll 2d6 to see if {result.loser.title} stays up.", [KNOCK_DOWN_PATH])


def before_the_roll(odds: BattleOdds, paths: Mapping[str, str]) -> Ruling:
    """The ruling on a legal battle that waits for its dice. `paths` says where each side's roll is kept."""
    steps = (*total_steps(odds), *odds_steps(odds))
    return Ruling(odds_verdict(odds), odds.answer, steps, needs=battle_roll(odds, paths), workings=odds)


def solve(position: GammaPosition, ask: BattleAsk) -> Ruling:
    """The odds of a battle, and its aftermath once both rolls are given."""
    if faults := faults_of(ask, position.readings):
        return refusal(faults)
    require_figures(ask)
    odds = BattleOdds(ask, position.readings)
    result = aftermath_of(odds)
    if result is None:
        return before_the_roll(odds, ROLL_PATHS)
    steps = (*total_steps(odds), *aftermath_steps(result).values())
    answer = odds.answer | result.answer
    return Ruling(aftermath_verdict(result), answer, steps, needs=knock_down_roll(result), workings=odds)
