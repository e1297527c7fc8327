"""How both conversions fill in a question, answer a click and pass the turn."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from rules_kit.core.game import A, Position, Question
from rules_kit.core.pictures import Mark
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input

from ..combatant import C, holders


def asked(position: Position[C], key: str) -> Any:
    """A value of the ask, which may still be incomplete."""
    return position.scenario.get(("ask", key))


def gaps(position: Position[C], wanted: Mapping[str, Any]) -> dict[str, Any]:
    """The wanted values for those keys that the ask does not have yet."""
    return {
        f"ask.{key}": value
        for key, value in wanted.items()
        if value is not None and asked(position, key) is None
    }


def kept(position: Position[C], key: str) -> Input:
    """A control for an optional key that the question needs just now, so it cannot be unset."""
    return Input(f"ask.{key}", default=asked(position, key))


def someone(position: Position[C], but: str | None = None) -> str | None:
    """The first piece on the board."""
    return next((piece.name for piece in position.pieces if piece.spaces and piece.name != but), None)


def suggest_piece(position: Position[C]) -> Changes:
    return gaps(position, {"piece": someone(position)})


def unless_inches(position: Position[C], key: str, usual: str | int) -> dict[str, Any]:
    """Typed inches take the place of this key, which comes back when they are cleared."""
    if asked(position, "inches") is None:
        return gaps(position, {key: usual})
    return {} if asked(position, key) is None else {f"ask.{key}": None}


def or_inches(position: Position[C], usual: Input, back: str) -> list[Input]:
    """The usual control with a box for inches beside it, or the box alone while it is filled."""
    if asked(position, "inches") is None:
        return [usual, Input("ask.inches", "Or type the inches")]
    return [Input("ask.inches", f"Inches (clear it {back})")]


def suggest_move(position: Position[C]) -> Changes:
    return gaps(position, {"piece": someone(position)}) | unless_inches(position, "pace", "walk")


def suggest_attack(position: Position[C]) -> Changes:
    wanted: dict[str, Any] = {"attack": "ranged"}
    if position.board and asked(position, "pips") is None:
        attacker = asked(position, "from") or someone(position, asked(position, "to"))
        if attacker:
            grid = position.board
            centre = grid.at(grid.width // 2, grid.height // 2)
            wanted |= {"from": attacker, "to": someone(position, attacker) or centre}
    return gaps(position, wanted)


def move_form(position: Position[C]) -> list[Input]:
    return [Input("ask.piece"), *or_inches(position, kept(position, "pace"), "to walk or run")]


def click_move(position: Position[C], space: str) -> Changes | None:
    """A click asks for the way to a space, or hands the move to the piece that stands there."""
    piece = holders(position).get(space)
    if piece is None:
        return {"ask.to": space, "ask.rolls": None}
    if piece.name == asked(position, "piece"):
        return None
    return {"ask.piece": piece.name, "ask.to": None, "ask.rolls": None}


def move_question(
    ask: type[A],
    solve: Callable[[Position[C], A], Ruling],
    actions: Callable[[Position[C], A, Ruling], Sequence[Button]],
    hint: str,
) -> Question[C, A]:
    return Question("Where can it move?", ask, solve, move_form, suggest_move, click_move, hint, actions)


@lru_cache(maxsize=256)
def cost_mark(cost: int, prone: bool) -> Mark:
    """The mark on a place where a move may end."""
    return Mark(str(cost), "warn" if prone else "good", f"costs {cost}" + (", prone here" if prone else ""))


def click_target(position: Position[C], space: str) -> Changes | None:
    """A click aims at a space or piece. The attacker and its target are picked up instead."""
    piece = holders(position).get(space)
    if piece and piece.name in (asked(position, "from"), asked(position, "to")):
        return None
    return {"ask.to": piece.name if piece else space}


def attack_next(position: Position[C], mover: str) -> list[Button]:
    """From a move to the same piece's attack, if there is anyone to attack."""
    target = someone(position, mover)
    changes = {"question": "range", "ask": {"from": mover, "to": target, "attack": "ranged"}}
    return [Button("turn-attack", f"Aim with {mover}", lambda _: changes)] if target else []


def reply(position: Position[C], attacker: str | None, target: str | None) -> list[Button]:
    """What a piece that has been attacked can do next."""
    pieces = {piece.name: piece for piece in position.pieces}
    if attacker == target or attacker not in pieces or target not in pieces:
        return []
    actions = [Button("swap", "Attack back", lambda _: {"ask.from": target, "ask.to": attacker})]
    if pieces[target].distance is not None:
        move = {"question": "move", "ask": {"piece": target, "pace": "walk"}}
        actions.append(Button("turn-move", f"Now move {target}", lambda _: move))
    return actions
