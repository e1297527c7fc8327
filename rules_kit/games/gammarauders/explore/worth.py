"""What an attack is worth: its chances, what is at stake, and what its Pods buy."""

from fractions import Fraction
from functools import partial

from rules_kit.core.moves import Move
from rules_kit.core.options import Column, Option, Spends
from rules_kit.core.words import counted, listed

from ..battle.aftermath import Aftermath
from ..battle.ask import UNARMED_MOVES
from ..battle.forces import Force
from ..battle.legality import faults_of
from ..battle.odds import BattleOdds
from ..dice import DIE
from .trials import Trial, Trials

COLUMNS = (
    Column("win_chance", "Wins", "chance"),
    Column("win_chance_against_pods", "Against Pods", "chance"),
)


def _result(odds: BattleOdds, margin: int) -> Aftermath:
    return Aftermath(odds, margin - odds.attack.bonus, -odds.defence.bonus)


def _popcorn_lost(odds: BattleOdds, *, by_defender: bool) -> Fraction:
    """How many units one side loses, on average."""
    results = ((odds.margins.exactly(margin), _result(odds, margin)) for margin in odds.margins.totals)
    return sum((chance * one.lost for chance, one in results if one.attacker_won == by_defender), Fraction(0))


def _pods_at_stake(result: Aftermath, loser: Force) -> int:
    """Those that its Popcorn carries, and those in a Fortress that falls."""
    stored = loser.fortress.held if loser.fortress and result.trashes_fortress else 0
    return stored + sum(member.is_carrier for member in loser.members)


def _at_stake(result: Aftermath, loser: Force) -> str:
    """The most that the loser of this result has to lose, besides the card that every loser gives."""
    pods, units = _pods_at_stake(result, loser), result.loser.units.total()
    stakes = {
        "the Fortress": result.trashes_fortress,
        "a weapon": result.discards,
        counted(pods, "Pod"): pods,
        f"{units} Popcorn": units,
    }
    return listed(name for name, is_at_stake in stakes.items() if is_at_stake)


def _label(trial: Trial) -> str:
    ask = trial.sides.ask
    if ask.ram:
        return "Ram"
    if ask.option:
        return UNARMED_MOVES[ask.option].label
    if ask.escort_only:
        return "Escort attack"
    return "Unarmed attack" if ask.unarmed else "Attack"


def _detail(trial: Trial, to_win: str, to_lose: str) -> str:
    ask, armed = trial.sides.ask, trial.sides.attack.own.armed
    text = ask.target
    if ask.ram and ask.unarmed:
        text += f" with {UNARMED_MOVES[ask.option].label}" if ask.option else ", unarmed"
    elif armed and armed.other_weapons and not ask.unarmed:
        text += f" with {armed.weapon_name or 'weapon'} {armed.weapon}"
    if to_win:
        text += f". At stake: {to_win}"
    if to_lose and trial.odds.wins < 1:
        text += f". {ask.attacker} risks {to_lose}"
    return text


def _defences(trials: Trials, trial: Trial) -> list[BattleOdds]:
    """The odds against each piece that could lead the defence, when it burns all the Pods that it may."""
    leaders = trials.leaders(trials.position.piece(trial.keys["target"]))
    found = (trials.dearest({**trial.keys, "target": one.name}, "defender") for one in leaders)
    return [one.odds for one in found if one]


def _option(trials: Trials, trial: Trial, defences: list[BattleOdds], pods: int) -> Option:
    odds = trial.odds
    won, failed = _result(odds, 1), _result(odds, 0)
    to_win, to_lose = _at_stake(won, trial.sides.defence), _at_stake(failed, trial.sides.attack)
    beaten, lost = _popcorn_lost(odds, by_defender=True), _popcorn_lost(odds, by_defender=False)
    figures: dict[str, Fraction | int | str | bool] = {
        "win_chance": odds.wins,
        "win_chance_against_pods": min(defence.wins for defence in defences),
        "popcorn_beaten": beaten,
        "popcorn_lost": lost,
        "pods_burned": pods,
        "pods_at_stake": _pods_at_stake(won, trial.sides.defence),
        "trashes_fortress": won.trashes_fortress,
        "risks_weapon": failed.discards,
    }
    return Option(
        Move("attack", trials.as_asked(trial), _label(trial)),
        trial.keys["target"],
        _detail(trial, to_win, to_lose),
        figures,
        rank=(odds.wins, won.trashes_fortress, -pods, beaten - lost),
        dice=((odds.attack.dice, DIE),),
        cost=counted(pods, "Pod") if pods else "",
        spends=partial(_spends, trials, trial),
    )


def option_of(trials: Trials, trial: Trial) -> Option:
    return _option(trials, trial, _defences(trials, trial), trial.pods)


def _one_more(trials: Trials, trial: Trial) -> Option | None:
    """With a Pod that the attacker need not have, if a battle allows so many."""

    def dearer(odds: BattleOdds) -> BattleOdds:
        attacker = odds.battle.attacker.model_copy(update={"pods": odds.battle.attacker.pods + 1})
        return trials.odds(odds.battle.model_copy(update={"attacker": attacker}))

    odds = dearer(trial.odds)
    if faults_of(odds.battle, trials.position.readings):
        return None
    more = Trial({**trial.keys, "attacker_pods": odds.battle.attacker.pods}, trial.sides, odds)
    return _option(trials, more, [dearer(defence) for defence in _defences(trials, trial)], trial.pods + 1)


def _spends(trials: Trials, trial: Trial) -> Spends:
    more = _one_more(trials, trial)
    cheaper = tuple(option_of(trials, one) for one in trials.cheaper(trial))
    return Spends(cheaper, (("+1 Pod", more),) if more else ())
