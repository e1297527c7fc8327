"""The changes that a reader's hands make to a scenario: paint, move, add, remove, resize."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

from rules_kit.core.board.maps import write_map
from rules_kit.core.board.schema import Board
from rules_kit.core.board.spaces import cell
from rules_kit.core.game import Changes, Game, Position
from rules_kit.core.input.schema import Schema, checked, fields_of
from rules_kit.core.input.validate import read_question
from rules_kit.core.scenario import Scenario


def move(game: Game[Any], position: Position[Any], name: str, space: str) -> Changes:
    """Put a piece on a space, whatever the rules of movement say."""
    keys = game.move(position.piece(name), position.grid.find(space), position.grid)
    return {("piece", position.index(name), key): value for key, value in keys.items()}


def add(game: Game[Any], position: Position[Any], stock: str, space: str) -> Changes:
    """Add a piece from the game's stock, under a name that is not in use."""
    keys = dict(game.stock[stock])
    taken = {piece.name.casefold() for piece in position.pieces}
    names = (f"{keys['name']} {number}" if number > 1 else keys["name"] for number in count(1))
    keys["name"] = next(name for name in names if name.casefold() not in taken)
    keys |= game.move(checked(game.piece, keys, "piece"), position.grid.find(space), position.grid)
    return {("piece", len(position.pieces)): keys}


def _respell(value: Any, table: type[Schema] | None, new: Callable[[str], str | None]) -> Any:
    """Rewrite each name of a piece or space in an ask. None takes it out."""
    if isinstance(value, list):
        return [kept for item in value if (kept := _respell(item, table, new)) is not None] or None
    if not isinstance(value, Mapping):
        return new(value) if isinstance(value, str) else value
    shapes = {key: shape for key, (_, shape) in fields_of(table).items()} if table else {}
    return {
        key: inner
        if key in shapes and shapes[key].words
        else _respell(inner, getattr(shapes.get(key), "table", None), new)
        for key, inner in value.items()
    }


def _respell_ask(game: Game[Any], scenario: Scenario, new: Callable[[str], str | None]) -> Changes:
    return {"ask": _respell(scenario.get("ask", {}), read_question(game, scenario).ask, new)}


def rename(game: Game[Any], position: Position[Any], old: str, new: str | None) -> Changes:
    """Rename a piece, or with None remove it, and let the question follow."""
    index = position.index(old)
    own = {("piece", index, "name"): new} if new else {("piece", index): None}
    return {**own, **_respell_ask(game, position.scenario, lambda word: new if word == old else word)}


def resize(game: Game[Any], position: Position[Any], width: int, height: int) -> Changes:
    """Grow or crop the board at its right and bottom edges."""
    checked(Board, {"size": [width, height]}, "board")
    grid = position.grid
    rows = [[*row, *"." * width][:width] for row in (*grid.rows, *[()] * height)[:height]]
    lost = {space for space in grid.spaces if cell(space)[0] >= width or cell(space)[1] >= height}
    lost -= {piece.name for piece in position.pieces}
    return {
        "board.map": write_map(rows),
        "board.size": None,
        **_respell_ask(game, position.scenario, lambda word: None if word in lost else word),
    }
