"""The changes that a reader's hands make to a scenario: paint, move, add, remove, resize."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from typing import Any

from ..core.board import Board
from ..core.errors import ScenarioError
from ..core.game import Changes, Game, Position
from ..core.maps import write_map
from ..core.position import read_ask, read_question
from ..core.scenario import Scenario
from ..core.spaces import cell
from ..core.tables import Table, checked, fields_of, match
from ..games import find_game, position_of


def standard(scenario: Scenario) -> Scenario:
    """The same scenario with its keys and words spelt the standard way, so that paths find them."""
    game, position = find_game(scenario.get("game")), position_of(scenario, {})
    changes: dict[str, Any] = {
        "game": game.id,
        "question": match(f"{game.id} question", scenario.get("question"), game.questions),
        "piece": [piece.as_data() for piece in position.pieces] or None,
        "readings": position.readings.chosen or None,
    }
    if position.board:
        changes["board"] = checked(Board, scenario.get("board"), "board").as_data()
    with suppress(ScenarioError):  # Solving says what is wrong with the question.
        changes["ask"] = read_ask(read_question(game, scenario), position).as_data()
    return scenario.change(changes)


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


def _respell(value: Any, table: type[Table] | None, new: Callable[[str], str | None]) -> Any:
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
