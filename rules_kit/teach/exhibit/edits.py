"""The changes that a reader's hands make to a scenario: paint, move, add, remove, resize."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import count
from typing import Any

from rules_kit.core import limits
from rules_kit.core.board.grid import Grid
from rules_kit.core.board.maps import write_map
from rules_kit.core.board.schema import Board
from rules_kit.core.board.spaces import cell
from rules_kit.core.board.terrain import blocks
from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Game, Position, StateKey
from rules_kit.core.input.schema import FieldShape, checked, fields_of, fold
from rules_kit.core.input.validate import read_question, repaint
from rules_kit.core.scenario import Changes, Scenario
from rules_kit.core.state import state_kept
from rules_kit.core.ui import GameUi
from rules_kit.games import find_game, position_of

NOTHING_ON_IT: Changes = dict.fromkeys(("piece", "ask", "state", "title", "notes"))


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


def free_name(name: str, taken: Iterable[str]) -> str:
    """This name, with a number if it is in use."""
    folded, stem = set(map(fold, taken)), name[: limits.NAME_LETTERS - 4]
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return next(one for one in names if fold(one) not in folded)


def add(
    game: Game[Any], ui: GameUi[Any], position: Position[Any], keys: Mapping[str, Any], space: str | None
) -> Changes:
    """Add a piece on a space, or off the board, under a name that is not in use."""
    piece = {**keys, "name": free_name(keys["name"], (piece.name for piece in position.pieces))}
    if space:
        piece |= ui.put(checked(game.piece, piece, "piece"), position.grid.find(space), position.grid)
    return {("piece", len(position.pieces)): piece}


def _block_from(grid: Grid, space: str, width: int) -> list[str]:
    """The square that starts at a space, or as near to it as the edges allow."""
    column, row = cell(space)
    left, top = min(column, grid.width - width), min(row, grid.height - width)
    return [one for y in range(width) for x in range(width) if (one := grid.at(left + x, top + y))]


def brush(game: Game[Any], position: Position[Any], spaces: Iterable[str], text: str) -> Changes:
    """Paint spaces. Terrain that comes in blocks goes on and comes off a whole block at a time."""
    grid, width = position.grid, next(kind.block for kind in game.terrain if kind.letter == text[0])
    old = [block for kind in game.terrain if kind.block > 1 for block in blocks(grid, kind)]
    new: list[str] = []
    for space in map(grid.find, spaces):
        covered = next((block for block in old if space in block), None) if width > 1 else [space]
        covered = covered or _block_from(grid, space, width)
        if set(new).isdisjoint(covered):
            new += covered
    broken = [space for block in old if not set(new).isdisjoint(block) for space in block]
    return repaint(position, dict.fromkeys(broken, ".") | dict.fromkeys(new, text))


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


def without_mention(game: Game[Any], scenario: Scenario, what: str, gone: Collection[str]) -> Changes:
    """The changes that take these pieces, or these spaces, out of the ask."""
    return _respelt_ask(game, scenario, what, lambda word: None if word in gone else word)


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
        **without_mention(game, position.scenario, "space", lost),
    }
