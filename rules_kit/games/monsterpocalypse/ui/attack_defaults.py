"""The attack that a game drafts for a player: the best of its kind, with enough dice and no more."""

from contextlib import suppress
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.scenario import Changes

from ..attack.declared import DeclaredAttack
from ..attack.legality import legal_spends
from ..attack.odds import spends
from ..attack.solve import declare
from ..explore.candidates import Budget, redeclared
from ..explore.plans import roll_of
from ..explore.ranking import options_of
from ..pieces import Piece
from .attack_drafts import ask_of
from .attack_limits import helpers

_SAFE_ENOUGH, _SAFE_ENOUGH_TO_HURL = 85, 95
"""The chance of a hit, in percent, beyond which dice are saved. More rides on a throw or a slam."""
_AIM = ("type", "to", "direction", "combo_strike")


def _aimed(attack: DeclaredAttack, *, keeps_type: bool) -> DeclaredAttack:
    """The type, landing place and direction of the best option. Power attacks are saved for monsters."""
    ask, target = attack.ask, attack.target
    budget = Budget(ask.action_pool, ask.power_pool or 0)
    options = options_of(attack.field, attack.leader.name, budget, among=[target.name] if target else None)
    asks = [one.move.ask for one in options if one.move.ask.get("target") == ask.target]
    if keeps_type:
        asks = [one for one in asks if one["type"] == ask.type]
    elif target and target.kind != "monster":
        asks.sort(key=lambda one: one["type"] not in ("brawl", "blast"))
    return redeclared(attack, **{key: asks[0].get(key) for key in _AIM}) if asks else attack


def _enough(attack: DeclaredAttack) -> tuple[dict[str, int], bool]:
    """The dice to roll, and whether they are safe enough. Only a monster is worth extra Power Dice."""
    action, power = legal_spends(attack)
    if not action or not power:
        return {}, False
    if attack.target is None or attack.target.kind != "monster":
        power = power[:1]
    wanted = _SAFE_ENOUGH_TO_HURL if attack.ask.has_landing else _SAFE_ENOUGH
    if attack.target and (safe := spends(roll_of(attack), wanted, action, power)):
        return {"action": safe[0].dice.action, "power": safe[0].dice.power}, True
    return {"action": action[-1], "power": power[-1]}, False


def _joined(attack: DeclaredAttack) -> DeclaredAttack:
    """Units join in until the attack is safe enough, or the pool cannot pay for another."""
    attack = redeclared(attack, attacker=attack.ask.attacker[:1])
    for name in helpers(attack):
        if _enough(attack)[1] or len(attack.ask.attacker) >= attack.ask.action_pool:
            break
        attack = redeclared(attack, attacker=(*attack.ask.attacker, name))
    return attack


def sensible(position: Position[Piece], *, keeps_type: bool = False, keeps_team: bool = False) -> Changes:
    """Changes to the position's attack. One that lacks a figure is left for its ruling to ask."""
    ask = ask_of(position)
    if ask is None or ask.strikes:
        return {}
    with suppress(ScenarioError):
        attack = declare(position, ask)
        if not keeps_team:
            attack = _joined(_aimed(attack, keeps_type=keeps_type))
        keys: dict[str, Any] = {key: getattr(attack.ask, key) for key in _AIM}
        keys |= {"attacker": list(attack.ask.attacker), **_enough(attack)[0]}
        return {f"ask.{key}": value or None for key, value in keys.items()}
    return {}
