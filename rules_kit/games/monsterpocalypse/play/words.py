"""The lines of a game's move list."""

from collections.abc import Iterator
from dataclasses import replace

from rules_kit.core.events import Damaged, Entered, Paid
from rules_kit.core.input.validate import read_ask
from rules_kit.core.ruling import Ruling
from rules_kit.core.words import listed

from ..attack.ask import AttackAsk
from ..attack.effects import COMPASS
from ..turn.ask import TurnAsk
from ..turn.solve import TURN
from .situation import Situation

_VERBS = {"body-slam": "slam"}


def _attack_line(now: Situation, attack: AttackAsk, ruling: Ruling) -> str:
    leader, *others = attack.attacker
    who = f"{len(attack.attacker)} units" if others else leader
    verb = _VERBS.get(attack.type, attack.type) + ("" if others else "s")
    answer, line = ruling.answer, f"{who} {verb}"
    if attack.has_target:
        line += f" {attack.target}"
    elif attack.type == "rampage":
        line += f" {COMPASS[attack.direction or '']}"
    monsters = {model.name for model in now.on_map(now.enemy, "monster")}
    if damage := sum(points for name, points in answer["damage"].items() if name in monsters):
        return f"{line} for {damage}"
    if not attack.has_target:
        return f"{line}: {len(answer['destroyed']) or 'nothing'} destroyed"
    return f"{line}: {'a hit' if answer['hit'] else 'a miss'}"


def _turn_line(now: Situation, turn: TurnAsk, ruling: Ruling) -> str:
    if turn.attack:
        return _attack_line(now, turn.attack, ruling)
    if turn.spawn:
        return f"Spawns {turn.spawn.piece} on {turn.spawn.to}"
    if turn.advance:
        return f"{turn.advance.piece} to {turn.advance.to}"
    if turn.step:
        return f"{turn.step.piece} steps to {turn.step.to}"
    if turn.action:
        return f"{turn.action.piece} uses {turn.action.action}"
    if turn.deed_phase == "push":
        return f"Pushes {turn.push} {'die' if turn.push == 1 else 'dice'}" if turn.push else "Ends the turn"
    return "Powers up" if turn.phase == "power" else ""


def _fates(now: Situation, ruling: Ruling) -> Iterator[str]:
    """The monsters that a deed destroys or sends hyper."""
    left = {event.piece: event.health for event in ruling.events if isinstance(event, Damaged)}
    for monster in now.field.in_play:
        if monster.kind != "monster" or monster.name not in left:
            continue
        if left[monster.name] == 0:
            yield f"{monster.name} falls"
        elif not monster.is_hyper and replace(monster, health=left[monster.name]).is_hyper:
            yield f"{monster.name} goes hyper"


def told(now: Situation, ruling: Ruling) -> str:
    if now.is_setting_up:
        if ruling.answer["stage"] == "roll":
            return ruling.verdict.removesuffix(".")
        placed = (event for event in ruling.events if isinstance(event, Entered))
        return listed(f"{event.piece} on {event.space}" for event in placed)
    line = _turn_line(now, read_ask(TURN, now.position), ruling)
    paid = (event for event in ruling.events if isinstance(event, Paid) and event.amount > 0)
    if earned := sum(event.amount for event in paid if (event.holder, event.key) == (now.side, "power_pool")):
        line += f", +{earned} Power"
    return ". ".join([line, *_fates(now, ruling)])
