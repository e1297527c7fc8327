"""The card that is shown beside a question: what is asked, in a line, and the figures that it can turn on."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.words import counted, listed, sentence

from ..attack.ask import AttackAsk
from ..attack.effects import COMPASS
from ..cards import ATTACKS
from ..pieces import Model, Piece, asked_model, model_of
from .attack_drafts import asked_team, asked_type

CARD_WORDS = {
    "Health left": "Health {}",
    "Hyper at this health": "Hyper at {}",
    "Action Dice": "{} Action",
    "Boost Dice": "{} Boost",
}
_MOVES = ("advance", "action")
_WITHOUT_FIGURES = ("force", "set-up", "relation")
CardLines = Mapping[str, Callable[[Any], Iterable[tuple[str, str]]]]


def _told(words: Callable[[Any], str], first: str, *others: str) -> CardLines:
    """These keys of an ask, told together in one line."""
    return {first: lambda ask: [("", words(ask))], **dict.fromkeys(others, lambda _: ())}


def going(verb: str) -> CardLines:
    """The line of a question about one model's move."""
    return _told(lambda ask: f"{ask.piece} {verb}{f' to {ask.to}' if ask.to else ''}", "piece", "to")


def _attack(ask: AttackAsk) -> str:
    leader, *others = ask.attacker
    who = f"{listed([f'{leader} (leading)', *others])} {ask.noun}" if others else f"{leader} {ask.noun}s"
    words = [who, ask.target if ask.has_target else None]
    if ask.to:
        words.append(f"to {ask.to}")
    if ask.direction:
        words.append(COMPASS[ask.direction])
    dice = (
        f"{ask.action} Action + {ask.power} Power Dice"
        if ask.power
        else counted(ask.action, "Action Die", "Action Dice")
    )
    parts = [" ".join(filter(None, words)), dice]
    if ask.strikes:
        rolled = ", then ".join(map(str, ask.strikes))
        parts.append(
            f"Rolls {rolled} strikes" if ask.strikes[1:] else f"Rolls {counted(ask.strikes[0], 'strike')}"
        )
    return " · ".join(parts)


def _action(ask: Any) -> str:
    aims = (f" {word} {aim}" for word, aim in (("on", ask.target), ("to", ask.to)) if aim)
    return f"{ask.piece} uses {ask.action}{''.join(aims)}"


def _pools(lead: str, ask: Any) -> str:
    """What is left to spend, if the question sets it."""
    pools = {"Action": ask.action_pool, "Power": ask.power_pool}
    dice = " + ".join(f"{number} {kind}" for kind, number in pools.items() if number is not None)
    return f" · {lead} {dice} Dice" if dice else ""


def _options(ask: Any) -> str:
    where = f" from {ask.to}, after advancing" if ask.to else ""
    return f"{ask.piece} attacks{where}{_pools('It has', ask)}"


CARD_LINES: Mapping[str, CardLines] = {
    "attack": _told(
        _attack, "attacker", "type", "target", "to", "direction", "action", "power", "strikes", "every_step"
    ),
    "action": _told(_action, "piece", "action", "target", "to"),
    "relation": _told(lambda ask: f"{ask.piece} and {ask.other}", "piece", "other"),
    "power-up": _told(lambda ask: f"{sentence(ask.side)} powers up", "side"),
    "options": _told(_options, "piece", "to", "action_pool", "power_pool"),
    "danger": _told(
        lambda ask: f"{ask.piece} is in danger{_pools('The enemy has', ask)}",
        "piece", "action_pool", "power_pool",
    ),
}  # fmt: skip


def _parts(position: Position[Piece], model: Model) -> tuple[bool, bool, bool]:
    """Whether a model may move, attack and be attacked, in a question that looks ahead."""
    question, asked = position.scenario.get("question"), asked_model(position, "piece")
    if question == "turn" or asked is None:
        return True, True, True
    is_asked, is_enemy = model.name == asked.name, asked.is_enemy(model)
    if question == "danger":
        return is_asked or is_enemy, is_enemy, not is_enemy
    joins_in = model.kind == asked.kind == "unit" and not is_enemy
    can_rampage = model.kind == "monster"
    return is_asked and (can_rampage or bool(position.asked("to"))), is_asked or joins_in, not is_asked


def on_card(position: Position[Piece], piece: Piece, path: str) -> bool:
    question, key, model = position.scenario.get("question"), path.partition(".")[0], model_of(piece)
    if question in _WITHOUT_FIGURES or key in ("model", "kind", "type"):
        return False
    attack = asked_type(position) if question == "attack" and piece.name in asked_team(position) else ""
    if question in ("turn", "options", "danger"):
        moves, attacks, is_attacked = _parts(position, model)
    else:
        moves = attack == "rampage" or (question in _MOVES and _is_asked_about(position, piece))
        attacks, is_attacked = False, question in ("attack", "action") and not attack
    if key in ATTACKS:
        return attacks or key == attack or (key == "power" and attack not in ("", *ATTACKS))
    is_hurt = (model.health or 0) < (model.piece.full_health or 0) or model.is_hyper
    match key:
        case "spd":
            return moves
        case "def":
            return is_attacked
        case "cost":
            return question in ("spawn", "action", "turn")
        case "health" | "hyper_at":
            return is_hurt or attack == "rampage" or is_attacked or not (attack or attacks)
        case "full_health":
            return is_hurt and question in ("action", "attack", "early-end", "turn")
        case "faction" | "agenda":
            return key in piece.model_fields_set
    return True


def _is_asked_about(position: Position[Piece], piece: Piece) -> bool:
    return piece.name in (position.asked("piece"), position.asked("target"))
