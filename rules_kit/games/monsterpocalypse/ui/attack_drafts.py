"""Fills the gaps in an attack that is half asked, and keeps it legal while a reader edits it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.input.schema import fold
from rules_kit.core.input.validate import read_ask
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import changed

from ..attack.ask import SUPER_STRIKE, AttackAsk
from ..attack.collisions import landing_faults
from ..attack.declared import DeclaredAttack
from ..attack.legality import attacks_left, can_target, lacks_attack, most_action, power_range, reach_checks
from ..attack.modifiers import build_dice
from ..attack.odds import DicePool
from ..attack.solve import ATTACK, declare
from ..attack.state import AttackRun
from ..battlefield import Battlefield, battlefield, stat_of
from ..geometry import adjacent, distance
from ..pieces import Model, Piece, asked_model, models_of
from ..state import SUPPLY

NO_ROLL = {"ask.strikes": None, "ask.super_strike": None}
UNTARGETED = ("stomp", "rampage")
_USUAL_SPEND = 5
_POWER_ATTACKS = {
    "monster": ("body-slam", "throw"),
    "building": ("ram",),
    "asset": ("ram",),
    "unit": ("swat",),
}


def ask_of(position: Position[Piece]) -> AttackAsk | None:
    """The ask, if it is complete."""
    try:
        return read_ask(ATTACK, position)
    except ScenarioError:
        return None


def run_of(position: Position[Piece], ask: AttackAsk | None) -> AttackRun | None:
    """The run behind a scenario, or else behind its bare attack, so that a bad choice can be mended."""
    if ask is None:
        return None
    simpler: tuple[dict[str, Any], ...] = ({}, {"strikes": ()}, {"strikes": (), "choices": {}})
    for changes in simpler:
        with suppress(ScenarioError):
            run: AttackRun | None = ATTACK.solve(position, ask.model_copy(update=changes)).workings.run
            return run
    return None


def edited(position: Position[Piece], changes: Changes) -> Position[Piece]:
    """The same position with a changed question."""
    return replace(position, scenario=position.scenario.change(changes)) if changes else position


def in_play(position: Position[Piece]) -> list[Model]:
    return [model for model in models_of(position) if model.at]


def asked_on_map(position: Position[Piece], key: str) -> Model | None:
    model = asked_model(position, key)
    return model if model and model.at else None


def asked_type(position: Position[Piece]) -> str:
    kind = fold(str(position.asked("type") or ""))
    return "body-slam" if kind == fold("body-slam") else kind


def asked_team(position: Position[Piece]) -> list[str]:
    named = position.asked("attacker") or []
    return named if isinstance(named, list) else [named]


def _stats_left(field: Battlefield, model: Model) -> list[str]:
    return ["power"] if model.piece.combo_earned else attacks_left(field, model)


def reaches(field: Battlefield, model: Model, kind: str, target: Model) -> bool:
    """Whether a model could aim this kind of attack at a target, given the dice."""
    if lacks_attack(model, stat_of(kind)):
        return False
    keys: dict[str, Any] = {"attacker": (model.name,), "type": kind, "target": target.name}
    ask = AttackAsk.model_construct(**keys, action=1, power=SUPPLY)
    try:
        return all(check.passed for check in reach_checks(DeclaredAttack(field, ask, False), target))
    except ScenarioError:
        return False


def _is_hopeless(model: Model, kind: str, target: Model) -> bool:
    """Whether all the dice on a unit's card could not show the target's printed DEF."""
    stats = model.stats(stat_of(kind))
    if model.kind != "unit" or stats is None:
        return False
    return SUPER_STRIKE * ((stats.action or 0) + (stats.boost or 0)) < (target.form.defense or 0)


def open_type(field: Battlefield, model: Model, target: Model) -> str | None:
    """The plainest attack that a model has left and could aim at a target, and if possible hit it with."""
    left, kinds = _stats_left(field, model), ("brawl", "blast", *_POWER_ATTACKS.get(target.kind, ()))
    allowed = [one for one in kinds if stat_of(one) in left and reaches(field, model, one, target)]
    return min(allowed, key=lambda one: _is_hopeless(model, one, target), default=None)


def _usual_type(field: Battlefield, leader: Model, target: Model) -> str:
    """An attack that is allowed, or else the one whose refusal says most."""
    if kind := open_type(field, leader, target):
        return kind
    if _stats_left(field, leader) == ["power"]:
        return _POWER_ATTACKS[target.kind][0]
    return "brawl" if adjacent(leader.spaces, target.spaces) or lacks_attack(leader, "blast") else "blast"


def best_target(position: Position[Piece], leader: Model, kind: str) -> Model | None:
    """The likeliest target: one in reach of this kind of attack, a monster before others, the nearest."""
    field, wanted = battlefield(position), {"ram": "building", "swat": "unit"}.get(kind, "monster")
    return min(
        (one for one in field.in_play if can_target(leader, one) and (kind or one.is_fighter)),
        key=lambda one: (
            bool(kind) and not reaches(field, leader, kind, one),
            one.kind != wanted,
            not one.is_fighter,
            distance(leader.spaces, one.spaces),
        ),
        default=None,
    )


def _affordable(position: Position[Piece], dice: int, pool: str) -> int:
    held = position.asked(pool)
    return min(dice, held) if isinstance(held, int) else dice


def suggest(position: Position[Piece]) -> Changes:
    """The first monster attacks the nearest enemy, with a middling handful of dice."""
    fighters = sorted(
        (one for one in in_play(position) if one.is_fighter), key=lambda one: one.kind != "monster"
    )
    leader = asked_on_map(position, "attacker") or next(iter(fighters), None)
    if leader is None or position.board is None:
        return {}
    kind = asked_type(position)
    found: dict[str, Any] = {"attacker": [leader.name]}
    if kind == "rampage":
        found["direction"] = "E"
    elif kind != "stomp" and (
        target := asked_on_map(position, "target") or best_target(position, leader, kind)
    ):
        found["target"] = target.name
        found["type"] = kind or _usual_type(battlefield(position), leader, target)
    if leader.piece.combo_earned and not kind:
        found["combo_strike"] = True
        found.setdefault("type", "stomp")
    if kind := kind or found.get("type", ""):
        stats = leader.stats(stat_of(kind))
        action = min(_USUAL_SPEND, (stats and stats.action) or 1)
        found["action"] = max(1, _affordable(position, action, "action_pool"))
        is_free = found.get("combo_strike") or position.asked("combo_strike")
        if kind == "throw" or (stat_of(kind) == "power" and not is_free):
            found["power"] = _affordable(position, _USUAL_SPEND if kind == "throw" else 1, "power_pool")
    return {f"ask.{key}": value for key, value in found.items() if position.asked(key) in (None, [])}


def _mended_team(before: Position[Piece], after: Position[Piece]) -> list[str]:
    """A new leader swaps places with the old one, and only the units of its side stay with it."""
    old, new, leader = asked_team(before), asked_team(after), asked_on_map(after, "attacker")
    if leader is None or old[:1] == new[:1]:
        return new
    if leader.name in new[1:]:
        new = [leader.name, *old]
    allies = [one.name for one in in_play(after) if one.kind == leader.kind == "unit" and one.is_ally(leader)]
    return list(dict.fromkeys([leader.name, *(name for name in new if name in allies)]))


def _mended_aim(before: Position[Piece], after: Position[Piece], team: Sequence[str]) -> Changes:
    """What the reader has just chosen stays. The type, the target and the team give way to it."""
    field, kind = battlefield(after, errata=after.asked("errata") is not False), asked_type(after)
    leader, target = asked_on_map(after, "attacker"), asked_on_map(after, "target")
    new_type = changed(before, after, "ask.type")
    if leader is None or not leader.is_fighter or not kind:
        return {}
    if kind in UNTARGETED and (new_type or leader.kind == "monster"):
        return {"ask.target": None} if new_type else {}
    if not new_type and lacks_attack(leader, stat_of(kind)):
        kind = "brawl"
    aimed_by_hand = changed(before, after, "ask.target")

    def in_reach(one: Model | None) -> bool:
        if one is None:
            return False
        return reaches(field, leader, kind, one) if new_type else bool(open_type(field, leader, one))

    if not aimed_by_hand and not in_reach(target):
        other = best_target(after, leader, kind if new_type else "")
        if in_reach(other) or not (target and can_target(leader, target)):
            target = other
    if target is None:
        return {} if aimed_by_hand else {"ask.target": None}
    if not new_type and not reaches(field, leader, kind, target):
        kind = open_type(field, leader, target) or kind
    if reaches(field, leader, kind, target):
        team = [name for name in team if name in field.by_name and reaches(field, field[name], kind, target)]
    return {"ask.type": kind, "ask.target": target.name, "ask.attacker": team}


def _afresh(before: Position[Piece], after: Position[Piece]) -> Changes:
    """What belonged to the attack that this one replaces."""
    stale = ["to", "choices", "order"]
    kinds = asked_type(before), asked_type(after)
    if kinds[1] != "rampage":
        stale.append("direction")
    if kinds[1] in ("brawl", "blast"):
        stale.append("combo_strike")
    # A throw goes as far as its Power Dice take it, so a reader who has said "none" is asked for one.
    said_none = kinds[1] == "throw" and after.asked("power") == 0
    if kinds[0] != kinds[1] and not {*kinds} <= {"brawl", "blast"} and not said_none:
        stale.append("power")
    return {f"ask.{key}": None for key in stale}


def _dice_in_bounds(attack: DeclaredAttack) -> Changes:
    ask, allowed = attack.ask, power_range(attack)
    action = max(len(ask.attacker), min(ask.action, most_action(attack), ask.action_pool))
    power = min(ask.power if ask.type == "throw" else max(ask.power, allowed.start), allowed.stop - 1)
    return {"ask.action": action} | ({} if power == ask.power else {"ask.power": power})


def _dice_of(position: Position[Piece]) -> DicePool | None:
    with suppress(ScenarioError):
        return build_dice(declare(position, read_ask(ATTACK, position)))[0]
    return None


def _redeclared(before: Position[Piece], after: Position[Piece]) -> Position[Piece]:
    """After a change of attackers, type or target: an attack that is legal, if there is one."""
    after = after if asked_team(after) else edited(after, suggest(after))
    team = _mended_team(before, after)
    draft = edited(after, {"ask.attacker": team} if team != asked_team(after) else {})
    if team[:1] != asked_team(before)[:1] or changed(before, after, "ask.type", "ask.target"):
        draft = edited(draft, _mended_aim(before, draft, team))
        draft = edited(draft, _afresh(before, draft))
    draft = edited(draft, suggest(draft))
    with suppress(ScenarioError):
        draft = edited(draft, _dice_in_bounds(declare(draft, read_ask(ATTACK, draft))))
    return draft if _dice_of(draft) == _dice_of(before) else edited(draft, NO_ROLL)


def _stale_landing(before: Position[Piece], after: Position[Piece], ask: AttackAsk) -> Changes:
    """A landing place goes when fewer dice or a moved piece put it out of reach."""
    attack, moved = declare(after, ask), [one.at for one in before.pieces] != [one.at for one in after.pieces]
    if changed(before, after, "ask.to") or not (moved or changed(before, after, "ask.power")):
        return {}
    if ask.has_landing and ask.to and attack.leader.at and attack.target and attack.target.at:
        return {"ask.to": None} if any(landing_faults(attack, attack.target, ask.to, ask.power)) else {}
    return {}


def _stale_rolls(before: Position[Piece], after: Position[Piece], ask: AttackAsk) -> Changes:
    """Clearing a roll clears those that followed it. A roll also goes when fewer dice could not show it."""
    earlier, dice = ask_of(before), _dice_of(after)
    if earlier and len(ask.strikes) < len(earlier.strikes):
        count = next(
            (at for at, one in enumerate(ask.strikes) if one != earlier.strikes[at]), len(ask.strikes)
        )
        return {"ask.strikes": ask.strikes[:count]} if count else NO_ROLL
    if dice and changed(before, after, "ask.action", "ask.power"):
        return NO_ROLL if max(ask.strikes, default=0) > SUPER_STRIKE * sum(dice) else {}
    return {}


def _stale_choice(before: Position[Piece], after: Position[Piece], ask: AttackAsk) -> Changes:
    """A choice goes when a new landing place, order or earlier choice has made it illegal."""
    run = run_of(after, ask) if changed(before, after, "ask.to", "ask.choices", "ask.order") else None
    if run is None or not run.broken or not run.choices or not run.choices[-1].on_board:
        return {}
    path = ("ask", "choices", run.choices[-1].key)
    return {path: None} if before.scenario.get(path) == after.scenario.get(path) else {}


def mend(before: Position[Piece], after: Position[Piece]) -> Changes:
    """Drop or trim whatever an edit has outdated."""
    if after.board is None:
        return {}
    if changed(before, after, "ask.attacker", "ask.type", "ask.target"):
        old, new = after.scenario.get("ask", {}), _redeclared(before, after).scenario.get("ask", {})
        return {f"ask.{key}": new.get(key) for key in {**old, **new} if old.get(key) != new.get(key)}
    ask = ask_of(after)
    if ask is None:
        return {}
    stale = (_stale_landing, _stale_rolls, _stale_choice)
    return {path: value for find in stale for path, value in find(before, after, ask).items()}
