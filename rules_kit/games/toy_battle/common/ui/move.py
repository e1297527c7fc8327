"""How a reader asks about a move in either conversion, and makes it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.pictures import Mark, Meter
from rules_kit.core.play import Chance
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, carry_out, changed
from rules_kit.core.words import counted, listed

from ..ask import PaceAsk
from ..combatant import C
from .attack import fresh_attack
from .forms import (
    asked_piece,
    first_piece,
    input_or_inches,
    mend_roll,
    required_input,
    suggest_piece,
    suggest_unless_inches,
)

_USUAL_INCHES = 6
"""What is first offered for a piece that has no Distance to walk or run by."""


def _lacks_distance(position: Position[C]) -> bool:
    piece = asked_piece(position, "piece")
    return piece is not None and piece.distance is None


def move_form(position: Position[C]) -> list[Input]:
    if _lacks_distance(position):
        return [replace(required_input(position, "inches"), span=(1, 24)), Input("ask.piece")]
    pace = replace(required_input(position, "pace"), chips=True)
    return [*input_or_inches(position, pace, "to walk or run"), Input("ask.piece")]


def _pace_or_inches(position: Position[C]) -> dict[str, Any]:
    if _lacks_distance(position) and position.asked("inches") is None:
        return {"ask.pace": None, "ask.inches": _USUAL_INCHES}
    return suggest_unless_inches(position, "pace", "walk")


def suggest_move(position: Position[C]) -> Changes:
    return suggest_piece(position) | _pace_or_inches(position)


def mend_move(before: Position[C], after: Position[C]) -> Changes:
    """A destination outlasts a change of pace or terrain, so that the reader sees what that does to it."""
    changes = _pace_or_inches(after) | mend_roll(before, after, "rolls")
    if changed(before, after, "ask.piece"):
        changes["ask.to"] = None
    return changes


def fresh_move(position: Position[C], name: str) -> Changes | None:
    """The piece that is moving already keeps its pace or inches. Any other starts at a walk."""
    piece = position.piece(name)
    if not piece.spaces:
        return None
    pace: dict[str, Any] = {"inches": _USUAL_INCHES} if piece.distance is None else {"pace": "walk"}
    if position.scenario.get("question") == "move" and position.asked("piece") == name:
        pace = {key: position.asked(key) for key in ("pace", "inches") if position.asked(key) is not None}
    return {"question": "move", "ask": {"piece": name, **pace}}


def click_move(position: Position[C], space: str) -> Changes | None:
    """A tap asks why a space is out of reach. One on the start takes the move back."""
    piece = asked_piece(position, "piece")
    if piece is None:
        return None
    return {"ask.to": None if space in piece.spaces else space}


def _aim_button(position: Position[C], mover: str) -> list[Button]:
    """The button that goes from a move to the same piece's attack, if there is anyone to attack."""
    target = first_piece(position, but=mover)
    attack = fresh_attack(position, mover, target) if target else None
    return [Button("turn-attack", f"Aim with {mover}", attack)] if attack else []


def move_buttons(position: Position[C], ask: PaceAsk, ruling: Ruling) -> list[Button]:
    """The one thing to do next. Rolling makes the move too, so that a bad roll cannot be dodged."""
    if isinstance(ruling.needs, Chance):
        return [Button("roll", f"{ruling.needs.prompt} and move", rolls=1, carries_out=True)]
    return carry_out(ruling, "move", "Make this move") or _aim_button(position, ask.piece)


def cost_label(cost: int, allowance: int, *, prone: bool) -> str:
    """What the preview of a place says."""
    return f"{cost} of {allowance}{', prone' if prone else ''}"


def move_headline(ask: PaceAsk, ruling: Ruling, unit: str) -> str:
    """Where a move ends and what it costs, or else why it is refused."""
    answer = ruling.answer
    if "legal" not in answer:
        return f"{ask.piece} has {counted(answer['allowance'], unit)} of movement."
    if answer["legal"]:
        end = answer["path"][-1]
        used = f"{answer['cost']} of {counted(answer['allowance'], unit)}"
        results = [f"crushes {counted(len(answer['crushed']), 'object')}"] if answer.get("crushed") else []
        if end in answer["prone"]:
            results.append("is prone")
        if "+" in end:  # Two legs leave no room on the first line for the cost.
            return f"{ask.piece} reaches {listed(end.split('+'))}. It {listed([f'uses {used}', *results])}."
        then = f" It {listed(results)}." if results else ""
        return f"{ask.piece} reaches {end} in {used}.{then}"
    if answer["cost"]:
        return f"Too far: it costs {answer['cost']}; {ask.piece} has {answer['allowance']}."
    return f"{ask.piece} cannot go there. {ruling.steps[-1].text}"


@lru_cache(maxsize=256)
def cost_mark(cost: int, prone: bool) -> Mark:
    """The mark on a place where a move may end."""
    if prone:
        return Mark(str(cost), "warn", f"costs {cost}, prone here")
    return Mark(str(cost), "good", f"costs {cost}")


def ends_of_the_way(marks: Mapping[str, Mark], start: Sequence[str], end: Sequence[str]) -> dict[str, Mark]:
    """Once a piece is shown as moved, its reach still takes in the start, and no number lies under it."""
    under = {space: replace(marks[space], label="") for space in end if space in marks}
    return dict.fromkeys(start, Mark(note="where the move began")) | under


def out_of_reach_mark(ruling: Ruling) -> Mark:
    """The mark on a destination that was refused, with its cost if there is a way there."""
    return Mark(str(ruling.answer["cost"] or "×"), "bad", "out of reach", always=True)


def movement_meter(ruling: Ruling) -> Meter:
    allowance = ruling.answer["allowance"]
    spent = ruling.answer["cost"] if ruling.answer.get("legal") else 0
    return Meter("Movement left", max(allowance - spent, 0), allowance)
