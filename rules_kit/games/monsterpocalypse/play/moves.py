"""Every legal move. Each deed's own engine says what is legal.

To keep lists short, an attack is listed with its fewest dice and with its most, though any spend between is
as legal. Where a monster lands, and where a unit on a spawn point is moved to, are left as decisions.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, get_args

from rules_kit.core.moves import Move
from rules_kit.core.play import Decision
from rules_kit.core.ruling import Ruling
from rules_kit.core.words import listed

from ..actions.effects import inputs_of
from ..actions.solve import actions_of, special_for
from ..attack.ask import AttackAsk, AttackType
from ..attack.declared import DeclaredAttack
from ..attack.legality import can_target, checks, lacks_attack, most_action, power_range, reach_checks
from ..battlefield import stat_of
from ..movement.ask import AdvanceAsk, StepAsk
from ..movement.solve import ADVANCE, STEP
from ..pieces import Model
from ..pools import dice_text
from ..specials import action_name
from ..turn.ask import PHASES, TurnAsk
from ..turn.solve import TURN
from ..turn.spawn import SPAWN, SpawnAsk
from .situation import Situation, turn_move


def rule_on(now: Situation, move: Move) -> Ruling:
    """The ruling on a move of this turn, without the position afterwards."""
    return TURN.solve(now.position, TurnAsk.model_validate({**now.turn.as_data(), **move.ask}))


def spawns(now: Situation, unit: Model) -> Iterator[Move]:
    ruling = SPAWN.solve(now.position, SpawnAsk(piece=unit.name, pool=now.turn.active_pool, choices={}))
    for to in ruling.answer.get("spaces", ()):
        yield turn_move(f"Spawn {unit.name} on {to}", spawn={"piece": unit.name, "to": to})


def advance_survey(now: Situation, model: Model) -> Mapping[str, Any]:
    """The answer that says where a model can advance."""
    return ADVANCE.solve(now.position, AdvanceAsk(piece=model.name, choices={})).answer


def advance_to(model: Model, to: str) -> Move:
    return turn_move(f"{model.name} to {to}", advance={"piece": model.name, "to": to})


def advances(now: Situation, model: Model) -> Iterator[Move]:
    return (advance_to(model, to) for to in advance_survey(now, model)["reach"] if to != model.at)


def step_to(now: Situation, monster: Model, to: str) -> Move:
    step = {"piece": monster.name, "dice": now.turn.active_pool, "to": to}
    return turn_move(f"{monster.name} steps to {to}", step=step)


def steps(now: Situation, monster: Model) -> Iterator[Move]:
    ask = StepAsk(piece=monster.name, dice=now.turn.active_pool, choices={})
    survey = STEP.solve(now.position, ask).answer
    for to in survey["reach"]:
        # A fire on the way may send it hyper, and that form may not be able to finish.
        turns_hyper = (
            not monster.is_hyper
            and to in survey["hurt"]
            and (monster.health or 0) - survey["hurt"][to] <= (monster.piece.hyper_at or -1)
        )
        if turns_hyper and not STEP.solve(now.position, ask.model_copy(update={"to": to})).answer["legal"]:
            continue
        if to != monster.at:
            yield step_to(now, monster, to)


def _completed(now: Situation, label: str, ask: Mapping[str, Any]) -> Iterator[Move]:
    """Each way to finish an Action, since one target or another may turn out not to do."""
    move = turn_move(label, action=ask)
    ruling = rule_on(now, move)
    if not isinstance(ruling.needs, Decision):
        if ruling.answer["legal"]:
            yield move
        return
    key = ruling.needs.path.rpartition(".")[2]
    for option in ruling.needs.options:
        if key == "to":
            yield turn_move(f"{label} to {option}", action={**ask, key: option})
        else:
            yield from _completed(now, label, {**ask, key: option})


def actions(now: Situation, model: Model) -> Iterator[Move]:
    for printed in actions_of(model):
        name = action_name(printed)
        ask, label = {"piece": model.name, "action": name}, f"{model.name} uses {name}"
        if "die_to" in inputs_of(special_for(model, printed)):
            for pool in ("unit-pool", "monster-pool"):
                yield from _completed(now, label, {**ask, "die_to": pool})
        else:
            yield from _completed(now, label, ask)


def _declared(now: Situation, ask: Mapping[str, Any]) -> DeclaredAttack:
    pools = {"action_pool": now.turn.active_pool, "power_pool": now.turn.power_pool}
    return DeclaredAttack(now.field, AttackAsk.model_validate({"action": 1, **ask, **pools}), False)


def _is_legal(now: Situation, ask: Mapping[str, Any]) -> bool:
    return all(check.passed for check in checks(_declared(now, ask)))


def _aims(now: Situation, model: Model) -> Iterator[dict[str, Any]]:
    """Each attack of one model that has something in reach, without its dice."""
    targets = [one for one in now.field.in_play if can_target(model, one)]
    for kind in get_args(AttackType) if model.kind == "monster" else ("brawl", "blast"):
        if lacks_attack(model, stat_of(kind)):
            continue
        ask: dict[str, Any] = {"attacker": [model.name], "type": kind}
        if model.piece.combo_earned and stat_of(kind) == "power":
            ask["combo_strike"] = True
        if kind == "stomp":
            yield ask
        elif kind == "rampage":
            yield from ({**ask, "direction": direction} for direction in "NESW")
        else:
            for target in targets:
                aimed = {**ask, "target": target.name}
                attack = _declared(now, {**aimed, "power": now.turn.power_pool})
                if all(check.passed for check in reach_checks(attack, target)):
                    yield aimed


def _teams(now: Situation, aim: Mapping[str, Any]) -> Iterator[list[str]]:
    """The attacker alone, and then leading each set of the units that could join it."""
    (leader,) = aim["attacker"]
    yield [leader]
    if now.field[leader].kind != "unit":
        return
    others = (name for name in now.ready["attack"] if name != leader)
    able = [name for name in others if _is_legal(now, {**aim, "attacker": [leader, name], "action": 2})]
    for size in range(1, min(len(able) + 1, now.turn.active_pool)):
        yield from ([leader, *joining] for joining in combinations(able, size))


def _spends(now: Situation, ask: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """The attack with its fewest dice and with its most."""
    attack = _declared(now, ask)
    fewest, most = len(ask["attacker"]), min(most_action(attack), now.turn.active_pool)

    def first_legal(action: int, powers: Sequence[int]) -> dict[str, Any] | None:
        tries = ({**ask, "action": action, **({"power": power} if power else {})} for power in powers)
        return next((one for one in tries if _is_legal(now, one)), None)

    if dearest := first_legal(most, power_range(attack)[-1:]):
        if (cheapest := first_legal(fewest, power_range(attack))) and cheapest != dearest:
            yield cheapest
        yield dearest


def attack_move(ask: Mapping[str, Any]) -> Move:
    aim = ask.get("target") or ask.get("direction") or ""
    label = f"{listed(ask['attacker'])}: {ask['type'].replace('-', ' ')} {aim}"
    return turn_move(label.strip(), attack=dict(ask))


def attacks(now: Situation, model: Model) -> Iterator[Move]:
    for aim in _aims(now, model):
        for team in _teams(now, aim):
            yield from map(attack_move, _spends(now, {**aim, "attacker": team}))


LISTS: Mapping[str, Callable[[Situation, Model], Iterator[Move]]] = {
    "spawn": spawns,
    "advance": advances,
    "attack": attacks,
    "step": steps,
    "action": actions,
}


def activation(kind: str) -> Move:
    return turn_move(f"Activate {kind}s", activation=kind)


def push(dice: int) -> Move:
    return turn_move(f"Push {dice_text(dice, 'Action')}" if dice else "End the turn", push=dice)


def next_phase(now: Situation) -> Move:
    return turn_move(f"On to the {str(now.turn.following_phase).title()} Phase", next_phase=True)


def placement(model: Model, to: str) -> Move:
    return Move("set-up", {"piece": model.name, "to": to}, f"{model.name} on {to}")


def actors(now: Situation) -> list[str]:
    if now.is_setting_up:
        return [model.name for model in now.placing.models] if now.placing else []
    return list(dict.fromkeys(name for names in now.ready.values() for name in names))


def moves_of(now: Situation, name: str) -> Iterator[Move]:
    if name not in actors(now):
        return
    if now.placing:
        yield from (placement(now.field[name], to) for to in now.placing.spaces)
    for deed, names in now.ready.items():
        if name in names:
            yield from LISTS[deed](now, now.field[name])


def moves_of_no_piece(now: Situation) -> list[Move]:
    if now.placing:
        return []
    if now.is_setting_up:
        return [Move("set-up", {}, "Begin the game" if now.state.roll_winner else "Roll for set-up")]
    turn = now.turn
    if turn.phase is None:
        return [activation(kind) for kind in PHASES if turn.pool(kind)]
    if turn.phase == "power":
        return [turn_move("Power up")]
    if turn.phase == "push":
        return [push(dice) for dice in range(turn.active_pool + 1)]
    return [next_phase(now)]


def forced(now: Situation) -> Move | None:
    """The only move there is. Buildings that are alike count as one."""
    if placing := now.placing:
        kinds = {model.piece.model_copy(update={"name": ""}) for model in placing.models}
        is_settled = len(kinds) == len(placing.spaces) == 1
        return placement(placing.models[0], placing.spaces[0]) if is_settled else None
    only, *others = moves_of_no_piece(now)
    return None if others or any(any(moves_of(now, name)) for name in actors(now)) else only
