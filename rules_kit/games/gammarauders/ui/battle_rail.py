"""The rail of a battle, with or without a board: its sides, dice, losses, spoils and retreat."""

from dataclasses import replace

from rules_kit.core.pictures import Meter
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Stop

from ..battle.aftermath import aftermath_of
from ..battle.ask import BattleAsk
from ..battle.explain import ATTACK, DICE, KNOCK_DOWN, LOSSES, RETREAT, SPOILS
from ..battle.odds import BattleOdds
from .battle_headlines import (
    dice_headline,
    knock_down_headline,
    losses_headline,
    sides_headline,
    spoils_headline,
)

_STOPS = {
    ATTACK: ("Sides", "Who fights"),
    DICE: ("Dice", "The dice and the totals"),
    LOSSES: ("Losses", LOSSES),
    KNOCK_DOWN: ("Topple", KNOCK_DOWN),
    SPOILS: ("Spoils", SPOILS),
    RETREAT: ("Retreat", RETREAT),
}
"""The caption and the title of each stop, by its stage."""


def has_reached(stage: str, goal: str) -> bool:
    """Whether a battle at this stage has got as far as that stop. The stage "" is its end."""
    order = list(_STOPS)
    return not stage or (stage in order and order.index(stage) >= order.index(goal))


def battle_stops(odds: BattleOdds, ruling: Ruling) -> list[Stop]:
    """The stops beyond a roll that is still to be made are dimmed."""
    result, headlines = aftermath_of(odds), {ATTACK: sides_headline(odds)}
    if result:
        headlines |= {
            DICE: dice_headline(result),
            LOSSES: losses_headline(result),
            KNOCK_DOWN: knock_down_headline(result),
            SPOILS: spoils_headline(result, ruling),
        }
    stops: list[Stop] = []
    for stage, (caption, title) in _STOPS.items():
        if stage != KNOCK_DOWN or odds.battle.knock_downs:
            stop = Stop(stage, str(len(stops) + 1), title, caption, headline=headlines.get(stage, ""))
            waits = bool(result and result.must_roll_to_stay_up) and has_reached(stage, SPOILS)
            stops.append(replace(stop, idle=waits))
    return stops


def popcorn_meters(
    battle: BattleAsk, ruling: Ruling, players: tuple[str, str], stage: str
) -> tuple[Meter, ...]:
    """The Popcorn on each side, less what the loser has given up by this stage."""
    meters = []
    sides = {"attacker": battle.attacker, "defender": battle.defender}
    for (role, side), player in zip(sides.items(), players, strict=True):
        has_lost = ruling.answer.get("winner", role) != role and has_reached(stage, LOSSES)
        lost = ruling.answer["popcorn_lost"] if has_lost else 0
        if units := side.units.total():
            meters.append(Meter(f"{player}'s Popcorn", units - lost, units, "health", player, was=units))
    return tuple(meters)
