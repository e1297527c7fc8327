"""The changes that a reader's hands make to a scenario: paint, move, add, remove, resize."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

from rules_kit.core.board.maps import write_map
from rules_kit.core.board.schema import Board
from rules_kit.core.board.spaces import cell
from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Game, Position, StateKey
from rules_kit.core.input.schema import FieldShape, checked, fields_of
from rules_kit.core.input.validate import read_question
from rules_kit.core.scenario import Changes, Scenario
from rules_kit.core.state import state_kept
from rules_kit.core.ui import GameUi
from rules_kit.games import find_game, position_of


def _homes(scenario: Scenario) -> Mapping[str, StateKey]:
    return read_question(find_game(scenario.get("game")), scenario).state_keys(position_of(scenario, {}))


def redrafted(scenario: Scenario, changes: Changes) -> Scenario:
    """A changed scenario. Pools and hands that its ask would lose, or give to another, move to the state."""
    changed = scenario.change(changes)
    same_question = changed.get("question") == scenario.get("question")
    if "state" in changes or (same_question and not scenario.get("state")):
        return changed
    state, saved = state_kept(scenario, _homes(scenario), _homes(changed) if same_question else None)
    gone = {("ask", key): None for key in saved} if same_question else {}
    kept = changed.change({"state": state, **gone})
    try:
        position_of(kept, {})
    except ScenarioError:
        return changed  # The old ask held a value that makes no sense, and the state does not take it.
    return kept


def move(ui: GameUi[Any], position: Position[Any], name: str, space: str) -> Changes:
    """Put a piece on a space, whatever the rules of movement say."""
    keys = ui.put(position.piece(name), position.grid.find(space), position.grid)
    return {("piece", position.index(name), key): value for key, value in keys.items()}


def add(game: Game[Any], ui: GameUi[Any], position: Position[Any], stock: str, space: str) -> Changes:
    """Add a piece from the game's stock, under a name that is not in use."""
    keys = dict(ui.stock[stock])
    taken = {piece.name.casefold() for piece in position.pieces}
    names = (f"{keys['name']} {number}" if number > 1 else keys["name"] for number in count(1))
    keys["name"] = next(name for name in names if name.casefold() not in taken)
    keys |= ui.put(checked(game.piece, keys, "piece"), position.grid.find(space), position.grid)
    return {("piece", len(position.pieces)): keys}


def _respelt(value: Any, shape: FieldShape, what: str, new: Callable[[str], str | None]) -> Any:
    """A value of an ask with each name of a piece, or each name of a space, rewritten. None takes one out."""
    if isinstance(value, list):
        items = (_respelt(item, shape, what, new) for item in value)
        return [item for item in items if item is not None] or None
    if isinstance(value, Mapping) and shape.table:
        fields = fields_of(shape.table)
        table = {
            key: _respelt(inner, fields[key][1], what, new) if key in fields else inner
            for key, inner in value.items()
        }
        # A part of the ask that cannot do without what is gone, such as a turn's attack, goes too.
        lost = [key for key in table if table[key] is None and fields[key][0].is_required()]
        return None if lost and shape.optional else table
    if isinstance(value, Mapping) and shape.mentions:
        named = shape.mentions.what
        return {key: new(inner) if named(key) == what else inner for key, inner in value.items()}
    if isinstance(value, str) and shape.mentions:
        return new(value) if shape.mentions.what(value) == what else value
    if isinstance(value, str) and shape.names and shape.names.what in (what, "place"):
        return new(value)
    return value


def _respelt_ask(game: Game[Any], scenario: Scenario, what: str, new: Callable[[str], str | None]) -> Changes:
    shape = FieldShape(read_question(game, scenario).ask)
    ask = scenario.get("ask", {})
    respelt = _respelt(ask, shape, what, new)
    return {("ask", key): respelt[key] for key in ask if respelt[key] != ask[key]}


def rename(game: Game[Any], position: Position[Any], old: str, new: str | None) -> Changes:
    """Rename a piece, or with None remove it, and let the question follow."""
    index = position.index(old)
    own = {("piece", index, "name"): new} if new else {("piece", index): None}
    ask = _respelt_ask(game, position.scenario, "piece", lambda word: new if word == old else word)
    return {**own, **ask}


def resize(game: Game[Any], position: Position[Any], width: int, height: int) -> Changes:
    """Grow or crop the board at its right and bottom edges."""
    checked(Board, {"size": [width, height]}, "board")
    grid = position.grid
    rows = [["."] * width for _ in range(height)]
    for row, old in zip(rows, grid.rows, strict=False):
        row[: len(old)] = old[:width]
    lost = {space for space in grid.spaces if cell(space)[0] >= width or cell(space)[1] >= height}
    lost -= {piece.name for piece in position.pieces}
    return {
        "board.map": write_map(rows),
        "board.size": None,
        **_respelt_ask(game, position.scenario, "space", lambda word: None if word in lost else word),
    }
