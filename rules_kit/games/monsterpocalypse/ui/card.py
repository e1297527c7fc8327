"""Which of a model's figures a question can turn on, for the card that is shown beside it."""

from rules_kit.core.game import Position

from ..cards import ATTACKS
from ..pieces import Piece
from .attack_drafts import asked_team, asked_type

_LOOKING_AHEAD = ("turn", "options", "danger")
"""Questions in which any model may move, attack or be attacked."""
_MOVES = ("advance", "action")
_WITHOUT_FIGURES = ("force", "set-up", "relation")


def on_card(position: Position[Piece], piece: Piece, path: str) -> bool:
    question, key = position.scenario.get("question"), path.partition(".")[0]
    if question in _WITHOUT_FIGURES or key in ("model", "kind", "type"):
        return False
    is_open = question in _LOOKING_AHEAD
    attack = asked_type(position) if question == "attack" and piece.name in asked_team(position) else ""
    if key in ATTACKS:
        return is_open or key == attack or (key == "power" and attack not in ("", *ATTACKS))
    match key:
        case "spd":
            return is_open or attack == "rampage" or (question in _MOVES and _is_asked_about(position, piece))
        case "def":
            return is_open or (question in ("attack", "action") and not attack)
        case "cost":
            return question in ("spawn", "action", "turn")
        case "full_health":
            return piece.health is not None and question in ("action", "attack", "early-end", "turn")
        case "faction" | "agenda":
            return key in piece.model_fields_set
    return True


def _is_asked_about(position: Position[Piece], piece: Piece) -> bool:
    return piece.name in (position.asked("piece"), position.asked("target"))
