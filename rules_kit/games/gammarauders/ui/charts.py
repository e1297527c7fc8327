"""Tables and charts of a legal battle."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rules_kit.core import limits
from rules_kit.core.dice import percent
from rules_kit.core.pictures import Chart, Series, Sheet
from rules_kit.core.readings import Readings
from rules_kit.core.words import sentence, signed

from ..battle.ask import UNARMED_MOVES, BattleAsk
from ..battle.legality import faults_of
from ..battle.odds import BattleOdds
from ..battle.totals import Total
from ..units import MONSTERS


def _odds_if(battle: BattleAsk, readings: Readings, role: str = "attacker", **keys: Any) -> BattleOdds | None:
    """The same battle with one side changed, if that is legal."""
    changed = battle.model_copy(update={role: getattr(battle, role).model_copy(update=keys)})
    return None if faults_of(changed, readings) else BattleOdds(changed, readings)


def _wins(variants: Iterable[BattleOdds | None]) -> tuple[float | None, ...]:
    return tuple(float(odds.wins) if odds else None for odds in variants)


def _falls(variants: Iterable[BattleOdds | None], role: str) -> tuple[float | None, ...]:
    return tuple(float(odds.falls(getattr(odds.battle, role))) if odds else None for odds in variants)


def _totals(battle: BattleAsk, readings: Readings) -> Sheet:
    odds = BattleOdds(battle, readings)

    def cell(total: Total, label: str) -> str:
        terms = tuple(term for term in total.terms if term.label == label)
        return str(Total(terms)) if terms else "–"

    labels = dict.fromkeys(term.label for term in odds.attack.terms + odds.defence.terms if term.label)
    first = [label for label in labels if label in ("Weapon", "Unarmed ATT")]
    last = [label for label in ("Fortress", "Pods", "Battle die") if label in labels]
    middle = [label for label in labels if label not in first + last]
    rows = [(label, cell(odds.attack, label), cell(odds.defence, label)) for label in first + middle + last]
    rows.append(("Total", str(odds.attack), str(odds.defence)))
    header = ("", sentence(battle.attacker.title), sentence(battle.defender.title))
    return Sheet("The two totals", header, tuple(rows), len(rows) - 1)


def _margin(battle: BattleAsk, readings: Readings) -> Chart:
    odds = BattleOdds(battle, readings).margins
    chances = {margin: float(odds.exactly(margin)) for margin in odds.totals}
    return Chart(
        "By how much?",
        "Attacker's total less the defender's",
        "Chance",
        tuple(map(signed, chances)),
        (
            Series("Attacker wins", tuple(p if margin > 0 else None for margin, p in chances.items())),
            Series("Defender wins", tuple(p if margin <= 0 else None for margin, p in chances.items())),
        ),
        percent=True,
    )


def _losses(battle: BattleAsk, readings: Readings) -> Chart | None:
    odds = BattleOdds(battle, readings).margins
    theirs, ours = battle.defender.units.total(), battle.attacker.units.total()
    if not theirs and not ours:
        return None
    # Losses share the margin's axis: the attacker's to the left of none, the defender's to the right.
    chances: dict[int, float] = {}
    for margin in odds.totals:
        lost = max(-ours, min(margin, theirs))
        chances[lost] = chances.get(lost, 0) + float(odds.exactly(margin))
    series = (
        Series("Defender's losses", tuple(p if lost > 0 else None for lost, p in chances.items())),
        Series("No losses", tuple(p if lost == 0 else None for lost, p in chances.items())),
        Series("Attacker's losses", tuple(p if lost < 0 else None for lost, p in chances.items())),
    )
    labels = tuple(str(abs(lost)) for lost in chances)
    return Chart("Popcorn lost", "Units lost", "Chance", labels, series, percent=True)


def _pods(battle: BattleAsk, readings: Readings) -> Chart:
    now = battle.attacker.pods
    counts = range(max(0, now - 4), min(max(now + 2, 4), limits.DICE) + 1)
    wins = _wins(_odds_if(battle, readings, pods=pods) for pods in counts)
    series = (
        Series("Now", tuple(win if pods == now else None for pods, win in zip(counts, wins, strict=True))),
        Series(
            "Instead", tuple(win if pods != now else None for pods, win in zip(counts, wins, strict=True))
        ),
    )
    labels = tuple(map(str, counts))
    return Chart(
        "What Pods buy", "Pods that the attacker burns", "Attacker wins", labels, series, percent=True
    )


def _one_more(battle: BattleAsk, readings: Readings) -> Sheet:
    now = BattleOdds(battle, readings).wins
    rows = [("Nobody", percent(now), "")]
    for role, side in (("attacker", battle.attacker), ("defender", battle.defender)):
        if more := _odds_if(battle, readings, role, pods=side.pods + 1):
            rows.append(
                (sentence(side.title), percent(more.wins), f"{float(more.wins - now) * 100:+.1f} points")
            )
        else:
            rows.append((sentence(side.title), "not allowed", ""))
    return Sheet("What one more Pod buys", ("Who burns it", "Attacker wins", "Change"), tuple(rows), 0)


def _ram(battle: BattleAsk, readings: Readings) -> Chart | None:
    if not battle.attacker.ram:
        return None
    spaces = range((MONSTERS[battle.attacker.kind].speed or 0) + 1)
    variants = [_odds_if(battle, readings, ram=ram) for ram in spaces]
    series = (
        Series("Rammer wins", _wins(variants), "line"),
        Series("Target falls", _falls(variants, "defender"), "line"),
        Series("Rammer falls", _falls(variants, "attacker"), "line"),
    )
    return Chart("The run-up", "Spaces moved to ram", "Chance", tuple(map(str, spaces)), series, percent=True)


def _ways(battle: BattleAsk, readings: Readings, pods: int) -> dict[str, dict[str, Any]]:
    """The legal ways for an unarmed attacker to spend this many Pods, by label."""
    ways: dict[str, dict[str, Any]] = {}
    if pods == 0:
        ways["No Pod"] = {"pods": 0, "option": None}
    elif pods == 1:
        ways["A die"] = {"pods": 1, "option": None}
    if pods:
        for key, move in UNARMED_MOVES.items():
            label = f"{move.label} and a die" if pods > 1 else move.label
            ways[label] = {"pods": pods - 1, "option": key}
    return {label: keys for label, keys in ways.items() if _odds_if(battle, readings, **keys)}


def _moves(battle: BattleAsk, readings: Readings) -> Sheet | None:
    attacker = battle.attacker
    if not attacker.bare_handed:
        return None
    rows: list[tuple[str, ...]] = []
    now = None
    for pods in range(3):
        for label, keys in _ways(battle, readings, pods).items():
            if odds := _odds_if(battle, readings, **keys):
                if keys == {"pods": attacker.pods, "option": attacker.option}:
                    now = len(rows)
                rows.append((label, str(pods), percent(odds.wins), percent(odds.falls(odds.battle.defender))))
    return Sheet("Every way to spend Pods", ("Spent on", "Pods", "Wins", "Target falls"), tuple(rows), now)


def _worth(battle: BattleAsk, readings: Readings) -> Chart | None:
    """What the next Pod adds to the chance of winning, however far ahead or behind the attacker starts."""
    attacker = battle.attacker
    plain = _odds_if(battle, readings, option=None)
    if not attacker.bare_handed or plain is None:
        return None
    leads = range(-8, 5)
    level = attacker.modifier - plain.attack.bonus + plain.defence.bonus

    def wins(**keys: Any) -> tuple[float | None, ...]:
        return _wins(_odds_if(battle, readings, modifier=level + lead, **keys) for lead in leads)

    before = wins(option=None)
    series = []
    for label, keys in _ways(battle, readings, attacker.pods + 1).items():
        gains = tuple((after or 0) - (base or 0) for after, base in zip(wins(**keys), before, strict=True))
        series.append(Series(label.removesuffix(" and a die"), gains, "line"))
    title = f"What the {'second' if attacker.pods else 'first'} Pod adds"
    x_label = "Attacker's lead before dice and moves"
    chart = Chart(
        title, x_label, "Extra chance to win", tuple(map(signed, leads)), tuple(series), percent=True
    )
    return chart if series else None


FIGURES: Mapping[str, Callable[[BattleAsk, Readings], Chart | Sheet | None]] = {
    "totals": _totals,
    "margin": _margin,
    "losses": _losses,
    "one-more-pod": _one_more,
    "pods": _pods,
    "ram": _ram,
    "moves": _moves,
    "worth": _worth,
}
