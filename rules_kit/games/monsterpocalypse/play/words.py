"""What a game says: whose turn it is, the lines of its move list, and the rules at hand."""

from rules_kit.core.events import Entered, Paid
from rules_kit.core.input.validate import read_ask
from rules_kit.core.ruling import Ruling
from rules_kit.core.words import listed, sentence

from ..attack.ask import AttackAsk
from ..turn.ask import TurnAsk
from ..turn.legality import game_over
from ..turn.solve import TURN
from .moves import LISTS
from .situation import Situation

_CAN = {"spawn": "spawn", "advance": "advance", "attack": "attack", "step": "step", "action": "use an Action"}
_VERBS = {"body-slam": "slam"}
_AT_HAND = {
    None: ("turn", "pools"),
    "spawn": ("spawn",),
    "power": ("power-up",),
    "advancement": ("advance",),
    "attack": ("attack-dice", "hit"),
    "push": ("pools",),
}


def open_deeds(now: Situation) -> list[str]:
    """The deeds that some model can do now."""
    return [
        deed
        for deed, names in now.ready.items()
        if any(any(LISTS[deed](now, now.field[name])) for name in names)
    ]


def prompt(now: Situation) -> str:
    side = sentence(now.side)
    if now.placing:
        return f"{side} places a {now.placing.models[0].kind} {now.placing.where}."
    if now.is_setting_up:
        return f"{side} plays first." if now.state.roll_winner else "Both players roll for set-up."
    if over := game_over(now.position):
        return over.verdict
    if now.turn.phase is None:
        kinds = (f"{kind}s" for kind in ("unit", "monster") if now.turn.pool(kind))
        return f"{side}'s turn: activate {listed(kinds, 'or')}."
    if now.turn.phase == "power":
        return f"{side}'s turn: power up."
    if now.turn.phase == "push":
        return f"{side}'s turn: push spare dice across, or end it."
    return f"{side}'s turn: {listed([*(_CAN[deed] for deed in open_deeds(now)), 'go on'], 'or')}."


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
    if turn.phase == "push":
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


def rules_at_hand(now: Situation) -> list[str]:
    if now.is_setting_up:
        return [now.placing.rule if now.placing else "monpoc.base.setup-roll"]
    turn = now.turn
    rules = list(_AT_HAND[turn.phase])
    if turn.phase == "advancement":
        rules.append("securing" if turn.activation == "unit" else "step")
    if turn.phase == "attack" and turn.activation == "unit":
        rules.append("combined")
    if turn.phase == "attack" and turn.activation == "monster" and turn.power_pool:
        rules += ["power-attack", "aligned"]
    return [f"monpoc.base.{rule}" for rule in rules]
