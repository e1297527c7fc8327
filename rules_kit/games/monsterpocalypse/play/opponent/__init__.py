"""The book as a player. It keeps nothing between moves, and uses no Actions."""

from dataclasses import replace
from random import Random
from typing import Any

from rules_kit.core.input.validate import read_ask
from rules_kit.core.moves import Advice
from rules_kit.core.play import Decision

from ...attack.collisions import landing_damage
from ...attack.solve import declare
from ...explore.candidates import Budget
from ...geometry import distance, footprint
from ...movement.spaces import Mover
from ...setup.solve import Placing
from ...turn.legality import ready
from ...turn.solve import TURN
from ...ui.turn_buttons import usual_push
from .. import moves
from ..situation import Situation
from .attacks import attack_advice, best_attack
from .monsters import chosen_sortie, monster_budget, sortie_advice
from .units import advance_advice, spawn_advice

_WORTH_A_TURN = 0.4
"""The value of an attack for which the monster takes a turn that the units could have had."""


def _placement(now: Situation, placing: Placing, random: Random) -> Advice:
    model = random.choice(placing.models)
    points = [one for one in now.field.in_play if one.kind == "spawn-point"]
    if model.kind == "building":
        goals = [one for one in points if one.side == now.side]
        why = "A building near your spawn points is easy to secure."
    else:
        goals = now.on_map(now.enemy, "monster") or [one for one in points if one.side == now.enemy]
        why = "From there it has a short way to the enemy."

    def far(at: str) -> float:
        """With a little chance in it, so that no two cities are alike."""
        gaps = [distance(footprint(at, 2), goal.spaces) for goal in goals] or [0]
        return sum(gaps) / len(gaps) + random.uniform(0, 5)

    clear = [at for at in placing.spaces if not now.field.under(footprint(at, 2))]  # Of spawn points.
    return Advice(moves.placement(model, min(clear or placing.spaces, key=far)), why)


def _activation(now: Situation) -> Advice:
    turn = now.turn
    if not turn.pool("unit") or not turn.pool("monster"):
        return Advice(moves.moves_of_no_piece(now)[0], "The other pool is empty.")
    budget = monster_budget(now, now.side)
    for monster in now.on_map(now.side, "monster"):
        attack = chosen_sortie(now, monster, budget).attack
        if attack and attack.value >= _WORTH_A_TURN:
            return Advice(moves.activation("monster"), f"{monster.name} has the dice to {attack.in_words}.")
    why = "Your monster has no good attack with these dice, and the units will pass it more."
    return Advice(moves.activation("unit"), why)


def _advancing(now: Situation, budget: Budget) -> Advice | None:
    if now.turn.activation == "unit":
        units = (now.field[name] for name in ready(now.position, now.turn, "advance"))
        return next(filter(None, (advance_advice(now, unit) for unit in units)), None)
    for monster in now.on_map(now.side, "monster"):
        if advice := sortie_advice(now, monster, chosen_sortie(now, monster, budget)):
            return advice
    return None


def _pushing(now: Situation) -> Advice:
    dice, turn = usual_push(now.turn), now.turn
    why = "Nothing more is worth doing."
    has_waited = not any(one.piece.advanced or one.piece.attacked for one in now.on_map(now.side, "monster"))
    if turn.activation == "monster" and has_waited and turn.active_pool:
        # Its empty pool also tempts the enemy in, so two monsters never wait for each other for ever.
        dice, why = turn.active_pool, "Your monster does best to wait here, so your units can have its dice."
    elif dice < turn.active_pool:
        why = "Nothing more is worth doing, and the dice kept will pay for another Monster Activation."
    elif dice:
        other = "monster" if turn.activation == "unit" else "units"
        why = f"Nothing more is worth doing, and your {other} can use the spare dice."
    return Advice(moves.push(dice), why)


def _in_phase(now: Situation, phase: str) -> Advice | None:
    """The book's next deed in this phase, which may be one that is still to come."""
    budget = Budget(now.turn.active_pool, now.turn.power_pool)
    match phase:
        case "spawn":
            return spawn_advice(now)
        case "power":
            return Advice(moves.moves_of_no_piece(now)[0], "Powering up costs nothing.")
        case "advancement":
            return _advancing(now, budget)
        case "attack":
            attack = best_attack(now.field, ready(now.position, now.turn, "attack"), budget)
            return attack_advice(attack) if attack else None
    return _pushing(now)


def advise(now: Situation, random: Random) -> Advice:
    if now.placing:
        return _placement(now, now.placing, random)
    if now.is_setting_up:
        return Advice(moves.moves_of_no_piece(now)[0], "There is nothing to choose yet.")
    if now.turn.phase is None:
        return _activation(now)
    found = ((phase, _in_phase(now, phase)) for phase in (now.turn.phase, *now.turn.later_phases))
    phase, (move, why) = next((phase, advice) for phase, advice in found if advice)
    return Advice(move if phase == now.turn.phase else replace(move, ask={"skip_to": phase, **move.ask}), why)


def decide(now: Situation, decision: Decision) -> Any:
    """It lands a monster where that hurts most, and moves an enemy unit into a fire but never its own."""
    turn = read_ask(TURN, now.position) if not now.is_setting_up else None
    if turn and turn.attack and decision.path == "ask.attack.to":
        attack = declare(now.position, turn.attack)
        if target := attack.target:
            return max(decision.options, key=lambda to: landing_damage(attack, target, to))
    if turn and turn.spawn and turn.spawn.to and decision.path == "ask.spawn.shove":
        unit = next(one for one in now.field.under([turn.spawn.to]) if one.kind == "unit")
        placer, is_enemy = Mover(now.field, unit, "place"), unit.side != now.side
        return max(decision.options, key=lambda to: bool(placer.spot(to).harmful_at_rest) == is_enemy)
    return decision.options[0]
