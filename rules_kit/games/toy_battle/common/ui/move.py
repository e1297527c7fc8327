"""How a reader asks about a move in either conversion, and makes it."""

from functools import lru_cache

from rules_kit.core.game import Position
from rules_kit.core.pictures import Mark, Meter
from rules_kit.core.play import Chance
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, carry_out

from ..ask import PaceAsk
from ..combatant import C, occupants
from .forms import first_piece, input_or_inches, required_input, suggest_piece, suggest_unless_inches


def move_form(position: Position[C]) -> list[Input]:
    pace = required_input(position, "pace")
    return [Input("ask.piece"), *input_or_inches(position, pace, "to walk or run")]


def suggest_move(position: Position[C]) -> Changes:
    return suggest_piece(position) | suggest_unless_inches(position, "pace", "walk")


def click_move(position: Position[C], space: str) -> Changes | None:
    """A click asks for the way to a space, or hands the move to the piece that stands there."""
    piece = occupants(position).get(space)
    if piece is None:
        return {"ask.to": space, "ask.rolls": None}
    if piece.name == position.asked("piece"):
        return None
    return {"ask.piece": piece.name, "ask.to": None, "ask.rolls": None}


def roll_button(ruling: Ruling) -> list[Button]:
    """The button that rolls the dice that a ruling waits for, if it waits for any."""
    if isinstance(ruling.needs, Chance):
        return [Button("roll", ruling.needs.prompt, rolls=1)]
    return []


def _aim_button(position: Position[C], mover: str) -> list[Button]:
    """The button that goes from a move to the same piece's attack, if there is anyone to attack."""
    target = first_piece(position, but=mover)
    if target is None:
        return []
    attack = {"question": "range", "ask": {"from": mover, "to": target, "attack": "ranged"}}
    return [Button("turn-attack", f"Aim with {mover}", attack)]


def move_buttons(position: Position[C], ask: PaceAsk, ruling: Ruling) -> list[Button]:
    """The one thing to do next: roll, make the move, or go on to the attack."""
    return (
        roll_button(ruling) or carry_out(ruling, "move", "Make this move") or _aim_button(position, ask.piece)
    )


@lru_cache(maxsize=256)
def cost_mark(cost: int, prone: bool) -> Mark:
    """The mark on a place where a move may end."""
    if prone:
        return Mark(str(cost), "warn", f"costs {cost}, prone here")
    return Mark(str(cost), "good", f"costs {cost}")


def out_of_reach_mark(ruling: Ruling) -> Mark:
    """The mark on a destination that was refused, with its cost if there is a way there."""
    return Mark(str(ruling.answer["cost"] or "×"), "bad", "out of reach", always=True)


def movement_meter(ruling: Ruling) -> Meter:
    allowance = ruling.answer["allowance"]
    spent = ruling.answer["cost"] if ruling.answer.get("legal") else 0
    return Meter("Movement left", max(allowance - spent, 0), allowance)
