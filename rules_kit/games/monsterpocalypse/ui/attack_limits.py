"""Keeps the controls of an attack to what is legal, for a game, where nothing else is offered."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.ui import Input
from rules_kit.core.words import sentence

from ..attack.ask import AttackType
from ..attack.declared import DeclaredAttack
from ..attack.legality import attacks_left, can_target, lacks_attack, most_action, power_range
from ..attack.solve import declare
from ..battlefield import stat_of
from ..pieces import Piece
from .attack_drafts import UNTARGETED, ask_of, reaches


def _types(attack: DeclaredAttack) -> Iterator[str]:
    """The kinds of attack that the leader could make on its target, or on none."""
    leader, field = attack.leader, attack.field
    aims = [attack.target] if attack.target else [one for one in field.in_play if can_target(leader, one)]
    is_earned = leader.piece.combo_earned
    for kind in get_args(AttackType):
        stat = stat_of(kind)
        is_left = stat in attacks_left(field, leader) or (is_earned and stat == "power")
        is_paid = stat != "power" or (leader.kind == "monster" and (attack.ask.power_pool or is_earned))
        if not (is_left and is_paid) or lacks_attack(leader, stat):
            continue
        if kind in UNTARGETED or any(reaches(field, leader, kind, one) for one in aims):
            yield kind


def _narrowed(attack: DeclaredAttack, one: Input) -> Input:
    ask = attack.ask
    if one.path == "ask.type":
        kinds = {ask.type, *_types(attack)}
        options = {kind: sentence(kind.replace("-", " ")) for kind in get_args(AttackType) if kind in kinds}
        return replace(one, options=options)
    if one.path == "ask.action":
        return replace(one, span=(len(ask.attacker), min(most_action(attack), ask.action_pool)))
    if one.path == "ask.power":
        return replace(one, span=(power_range(attack).start, power_range(attack).stop - 1))
    if one.path == "ask.attacker" and attack.target:
        field, target = attack.field, attack.target
        helpers = (field[name] for name in one.options or () if name != attack.leader.name)
        able = (
            unit.name
            for unit in helpers
            if ask.stat in attacks_left(field, unit) and reaches(field, unit, ask.type, target)
        )
        return replace(one, label="With", options={name: name for name in (*able, *ask.attacker[1:])})
    return one


def legal_values(position: Position[Piece], one: Input) -> Input:
    """One of the attack's inputs, with only the values that the attackers and their pools allow."""
    if ask := ask_of(position):
        with suppress(ScenarioError):
            return _narrowed(declare(position, ask), one)
    return one
