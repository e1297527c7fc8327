"""Checks a scenario against its game."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ..board.grid import Grid
from ..board.maps import write_map
from ..board.schema import Board
from ..board.spaces import cell
from ..board.terrain import build_grid
from ..errors import MissingInputError, ScenarioError, UnknownWordError, quoted
from ..game import A, Game, P, Position, Question
from ..readings import Readings
from ..scenario import Changes, Scenario
from .schema import Schema, Spellings, checked, fold, match


def _lookups(grid: Grid | None, names: Spellings) -> Mapping[str, Callable[[str], str]]:
    def space(typed: str) -> str:
        if grid is None:
            raise MissingInputError(f"{quoted(typed)} needs a [board], with a map or a size.")
        return grid.find(typed)

    def place(typed: str) -> str:
        if typed in names:
            return names.match("piece", typed)
        if names.words and not any(letter.isdigit() for letter in typed) and grid and grid.kind != "areas":
            raise UnknownWordError("piece or space", typed, names.words)
        return space(typed)

    return {"space": space, "piece": lambda typed: names.match("piece", typed), "place": place}


def _read_board(game: Game[P], data: Any) -> Grid | None:
    if data is None:
        return None
    board = checked(Board, data, "board")
    try:
        match(f"{game.id} grid", board.grid, game.grids)
        return build_grid(board, game.terrain)
    except ScenarioError as error:
        raise ScenarioError(f"board: {error}") from None


def read_position(game: Game[P], scenario: Scenario, readings: Readings) -> Position[P]:
    """A scenario's board and pieces, or the reason that they cannot exist."""
    grid = _read_board(game, scenario.get("board"))
    tables = scenario.get("piece", [])
    names = [next((str(one[key]).strip() for key in one if fold(key) == "name"), "") for one in tables]
    lookups = _lookups(grid, Spellings(names))
    pieces, seen = [], set()
    for number, (name, table) in enumerate(zip(names, tables, strict=True), 1):
        try:
            pieces.append(checked(game.piece, table, f"piece {quoted(name or number)}", lookups))
        except MissingInputError as error:
            raise ScenarioError(str(error)) from None
        if name in seen:
            raise ScenarioError(f"two pieces are named {quoted(name)}. Give each its own name.")
        seen.add(name)
    state = checked(game.state or Schema, scenario.get("state", {}), "state", {"pieces": pieces})
    position = Position(scenario, grid, tuple(pieces), readings, state)
    game.check(position)
    return position


def question_name(game: Game[P], scenario: Scenario) -> str:
    """The standard name of the question that a scenario asks."""
    return match(f"{game.id} question", scenario.get("question"), game.questions)


def read_question(game: Game[P], scenario: Scenario) -> Question[P, Any]:
    """The kind of question that a scenario asks."""
    return game.questions[question_name(game, scenario)]


def read_ask(question: Question[P, A], position: Position[P]) -> A:
    """The `[ask]` table, with its pieces and spaces found."""
    lookups = _lookups(position.board, position.names)
    return checked(question.ask, position.scenario.get("ask", {}), "ask", lookups)


def repaint(position: Position[P], texts: Mapping[str, str]) -> Changes:
    """Give each of these spaces its own terrain, spelt as on a map."""
    grid = position.grid
    found = {grid.find(space): text for space, text in texts.items()}
    if grid.kind == "areas":
        return {("board", "area", grid.spaces.index(space), "terrain"): text for space, text in found.items()}
    rows = [list(row) for row in grid.rows]
    for space, text in found.items():
        column, row = cell(space)
        rows[row][column] = text
    return {"board.map": write_map(rows), "board.size": None}


def paint(position: Position[P], spaces: Iterable[str], text: str) -> Changes:
    """Give spaces one terrain."""
    return repaint(position, dict.fromkeys(spaces, text))
