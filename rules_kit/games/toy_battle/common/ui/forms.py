"""The inputs that both conversions use, and how they fill the gaps in an ask."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules_kit.core.board.grid import Grid
from rules_kit.core.game import Position
from rules_kit.core.ui import Input, changed

from ..combatant import C
from ..directions import COMPASS

POWERS = {"swim": "Swim", "flight": "In flight", "ignore-terrain": "Ignores terrain as it moves"}
COMBATANT_FORM = (Input("distance", span=(1, 10)), Input("powers", options=POWERS))


def fill_gaps(position: Position[C], wanted: Mapping[str, Any]) -> dict[str, Any]:
    """The changes that give the wanted values to those keys that the ask does not have yet."""
    return {
        f"ask.{key}": value
        for key, value in wanted.items()
        if value is not None and position.asked(key) is None
    }


def required_input(position: Position[C], key: str) -> Input:
    """A control for an optional key that the question needs just now, so it cannot be unset."""
    return Input(f"ask.{key}", default=position.asked(key))


def first_piece(position: Position[C], but: str | None = None) -> str | None:
    """The name of the first piece on the board."""
    return next((piece.name for piece in position.pieces if piece.spaces and piece.name != but), None)


def asked_piece(position: Position[C], key: str) -> C | None:
    """The piece that a key of the ask names, if it names one."""
    name = position.asked(key)
    return next((piece for piece in position.pieces if piece.name == name), None)


def centre_of(grid: Grid) -> str | None:
    return grid.at(grid.width // 2, grid.height // 2)


def suggest_piece(position: Position[C]) -> dict[str, Any]:
    return fill_gaps(position, {"piece": first_piece(position)})


def suggest_unless_inches(position: Position[C], key: str, usual: str | int) -> dict[str, Any]:
    """Typed inches take the place of this key, which comes back when they are cleared."""
    if position.asked("inches") is None:
        return fill_gaps(position, {key: usual})
    if position.asked(key) is None:
        return {}
    return {f"ask.{key}": None}


def input_or_inches(position: Position[C], usual: Input, why_clear: str) -> list[Input]:
    """The usual control with a box for inches beside it, or the box alone while it is filled."""
    if position.asked("inches") is None:
        return [usual, Input("ask.inches", "Or type the inches")]
    return [Input("ask.inches", f"Inches (clear it {why_clear})")]


def facing_input(position: Position[C], key: str) -> Input:
    """A choice of the directions that this board has."""
    directions = position.board.directions if position.board else COMPASS
    options = {direction: COMPASS[direction].capitalize() for direction in directions}
    return replace(required_input(position, key), options=options)


def mend_facing(position: Position[C], key: str) -> dict[str, Any]:
    """Hexes have no north or south, so those turn to the next facing clockwise."""
    facing = position.asked(key)
    if position.board and position.board.kind == "hex" and facing in ("N", "S"):
        return {f"ask.{key}": "NE" if facing == "N" else "SW"}
    return {}


def mend_roll(before: Position[C], after: Position[C], key: str) -> dict[str, Any]:
    """Dice belong to the question that they were rolled for, so any other edit picks them up."""
    path = f"ask.{key}"
    return {} if changed(before, after, path) else {path: None}


def roll_entry(sides: int, label: str) -> Input:
    """Where a reader enters one die that was rolled at the table."""
    return Input("ask.roll", label, options={str(face): str(face) for face in range(1, sides + 1)})
