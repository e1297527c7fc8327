"""Keeps the controls of an attack to what is legal, for a game, where nothing else is offered."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.ui import Input
from rules_kit.core.words import sentence

from ..attack.declared import DeclaredAttack
from ..attack.legality import checks, legal_spends
from ..attack.solve import declare
from ..battlefield import stat_of
from ..explore.candidates import attack_types, redeclared, targets
from ..pieces import Piece
from .attack_drafts import UNTARGETED, ask_of


def _allows(attack: DeclaredAttack, **keys: Any) -> bool:
    """Whether the attack with these keys is legal, given all the dice that it could roll."""
    other = redeclared(attack, to=None, **keys)
    with suppress(ScenarioError):
        action, power = legal_spends(other)
        if action and power:
            return all(one.passed for one in checks(redeclared(other, action=action[-1], power=power[-1])))
    return False


def legal_types(attack: DeclaredAttack) -> Iterator[str]:
    """The kinds of attack that the leader could make on its target, or on none."""
    leader, field = attack.leader, attack.field
    for kind in attack_types(field, leader):
        is_combo = leader.piece.combo_earned and stat_of(kind) == "power"
        keys = {"attacker": (leader.name,), "type": kind, "direction": "N", "combo_strike": is_combo}
        aims = (
            [attack.target.name] if attack.target and kind not in UNTARGETED else targets(field, leader, kind)
        )
        if any(_allows(attack, **keys, target=aim) for aim in aims):
            yield kind


def helpers(attack: DeclaredAttack) -> list[str]:
    """The units that could join the leader's attack."""
    leader = attack.leader
    allies = (
        one.name for one in attack.field.in_play if one.kind == leader.kind == "unit" and one.is_ally(leader)
    )
    return [name for name in allies if name != leader.name and _allows(attack, attacker=(leader.name, name))]


def _narrowed(attack: DeclaredAttack, one: Input) -> Input:
    ask = attack.ask
    if one.path == "ask.type":
        kinds = list(legal_types(attack))
        kinds += [] if ask.type in kinds else [ask.type]
        return replace(one, options={kind: sentence(kind.replace("-", " ")) for kind in kinds})
    if one.path in ("ask.action", "ask.power"):
        action, power = legal_spends(redeclared(attack, to=None))
        dice = action if one.path == "ask.action" else power
        return replace(one, span=(dice.start, max(dice.start, dice.stop - 1)))
    if one.path == "ask.attacker":
        team = {*helpers(attack), *ask.attacker[1:]}
        return replace(one, label="With", options={name: name for name in sorted(team)})
    return one


def legal_values(position: Position[Piece], one: Input) -> Input:
    """One of the attack's inputs, with only the values that the attackers and their pools allow."""
    if ask := ask_of(position):
        with suppress(ScenarioError):
            return _narrowed(declare(position, ask), one)
    return one
