"""The lines of a game's move list."""

from rules_kit.core.events import Entered, Paid
from rules_kit.core.input.validate import read_ask
from rules_kit.core.ruling import Ruling
from rules_kit.core.words import listed

from ..attack.ask import AttackAsk
from ..turn.ask import TurnAsk
from ..turn.solve import TURN
from .situation import Situation

_VERBS = {"body-slam": "slam"}


def _attack_line(now: Situation, attack: AttackAsk, ruling: Ruling) -> str:
    leader, *others = attack.attacker
    who = f"{len(attack.attacker)} units" if others else leader
    verb = _VERBS.get(attack.type, attack.type) + ("" if others else "s")
    line = f"{who} {verb} {attack.target if attack.has_target else ''}".strip()
    if ruling.answer.get("hit") is False:
        return f"{line}: a miss"
    monsters = {model.name for model in now.on_map(now.enemy, "monster")}
    damage = sum(points for name, points in ruling.answer.get("damage", {}).items() if name in monsters)
    return f"{line} for {damage}" if damage else line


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


def told(now: Situation, ruling: Ruling) -> str:
    if now.is_setting_up:
        if ruling.answer["stage"] == "roll":
            return ruling.verdict.removesuffix(".")
        placed = (event for event in ruling.events if isinstance(event, Entered))
        return listed(f"{event.piece} on {event.space}" for event in placed)
    line = _turn_line(now, read_ask(TURN, now.position), ruling)
    paid = (event for event in ruling.events if isinstance(event, Paid) and event.amount > 0)
    earned = sum(event.amount for event in paid if (event.holder, event.key) == (now.side, "power_pool"))
    return f"{line} +{earned} Power" if earned else line
