"""The Edit state, in which pieces and terrain go wherever the reader puts them: its tools and its forms."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules_kit.core.catalogue import readings_of
from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.validate import paint
from rules_kit.games import package_of

from ..forms import Bound, Forms, grid_control, reading_control
from ..view import Control, button
from . import edits
from .state import ExhibitSpec, ExhibitState
from .taps import tokens_on
from .transitions import edit

_FAMILIES = {"move": "Move", "add": "Add", "paint": "Paint", "remove": "Remove"}


def _tools(spec: ExhibitSpec, state: ExhibitState) -> dict[str, str]:
    """Every tool and its label. Open ground comes last, as the eraser."""
    solved = state.solved
    tools = {"move": "Move"} if solved.position.pieces or spec.sandbox else {}
    if spec.sandbox:
        tools |= {f"add:{label}": label for label in solved.game_ui.stock}
    for kind in sorted(solved.game.terrain, key=lambda kind: kind.letter == "."):
        if spec.sandbox or (spec.paint and kind.letter in f"{spec.paint.upper()}."):
            tools[f"paint:{kind.letter}"] = kind.name.capitalize()
    if spec.sandbox:
        tools["remove"] = "Remove"
    return tools


def can_edit(spec: ExhibitSpec, state: ExhibitState) -> bool:
    return spec.sandbox or bool(state.solved.position.board and not spec.game and _tools(spec, state))


def with_tool(spec: ExhibitSpec, state: ExhibitState, wanted: str) -> ExhibitState:
    """Take up a tool, or the first of a family such as `paint`."""
    tools = _tools(spec, state)
    tool = wanted if wanted in tools else next((one for one in tools if one.startswith(f"{wanted}:")), "move")
    return replace(state, tool=tool, held=None, amount=None, instead=(), last=None)


def toggled(spec: ExhibitSpec, state: ExhibitState) -> ExhibitState:
    """Enter the Edit state, or leave it."""
    if state.tool or not can_edit(spec, state):
        return replace(state, tool="", held=None)
    return with_tool(spec, state, "paint" if spec.paint else "move")


def tool_controls(spec: ExhibitSpec, state: ExhibitState) -> Iterator[Control]:
    """The families of tools, then the members of the one in hand."""
    tools, family = _tools(spec, state), state.tool.partition(":")[0]
    families = tuple(
        (key, label) for key, label in _FAMILIES.items() if any(one.startswith(key) for one in tools)
    )
    if families[1:]:
        yield Control("tools", "choice", "", family, families, style="chips")
    if members := tuple((tool, label) for tool, label in tools.items() if tool.startswith(f"{family}:")):
        yield Control("tool", "choice", "", state.tool, members, style="chips")
    if (brush := state.brush) and brush.numbers:
        span = (brush.numbers[0], min(brush.numbers[-1], 24 // max(brush.plates, 1) if brush.plates else 9))
        yield Control("amount", "number", brush.number_means, state.amount or span[0], span=span)


def hint(state: ExhibitState) -> str:
    tool, _, what = state.tool.partition(":")
    if state.held:
        return f"Now tap where {state.held} should go."
    return {
        "paint": "Tap a space to paint it. To paint a line, press, hold and drag.",
        "add": f"Tap a space to add: {what}.",
        "remove": "Tap a piece to remove it.",
    }.get(tool, "Drag a piece anywhere, or tap it and then a space.")


def put(spec: ExhibitSpec, state: ExhibitState, name: str, space: str) -> ExhibitState:
    moved = edit(spec, state, edits.move(state.solved.game_ui, state.solved.position, name, space))
    return replace(moved, selected=name, held=None)


def painted(spec: ExhibitSpec, state: ExhibitState, spaces: list[str]) -> ExhibitState:
    return edit(spec, state, paint(state.solved.position, spaces, state.paint_text)) if state.brush else state


def tap(spec: ExhibitSpec, state: ExhibitState, space: str) -> ExhibitState:
    solved, (tool, _, stock) = state.solved, state.tool.partition(":")
    position = solved.position
    here = [token.name for token in tokens_on(solved.tokens(position), space)]
    if tool == "paint":
        return painted(spec, state, [space])
    if tool == "add":
        added = edit(spec, state, edits.add(solved.game, solved.game_ui, position, stock, space))
        return replace(added, selected=added.solved.position.pieces[-1].name)
    if state.held:
        if state.held not in here:
            return put(spec, state, state.held, space)
        # Tapping again goes on to the next piece in the space, and at last lets go.
        here = here[here.index(state.held) + 1 :]
        if not here:
            return replace(state, held=None)
    if not here:
        raise ScenarioError(f"there is no piece on {space}. {hint(state)}")
    if tool == "remove":
        return edit(spec, state, edits.rename(solved.game, position, here[0], None))
    return replace(state, held=here[0], selected=here[0])


def selected_piece(state: ExhibitState) -> int | None:
    """The place in the list of the piece whose details a sandbox shows."""
    names = [piece.name for piece in state.solved.position.pieces]
    if not names:
        return None
    return names.index(state.selected) if state.selected in names else 0


def piece_controls(state: ExhibitState) -> list[Bound]:
    index = selected_piece(state)
    if index is None:
        return []
    game, position = state.solved.game, state.solved.position
    name = position.pieces[index].name
    remove = Bound(button("remove", f"Remove {name}"), lambda _: edits.rename(game, position, name, None))
    return [*Forms(state.solved).piece_form(index), remove]


def _whole(text: str) -> Any:
    return int(text) if text.strip().isdecimal() and len(text) < 9 else text


def board_controls(state: ExhibitState) -> Iterator[Bound]:
    solved = state.solved
    game, position, board = solved.game, solved.position, solved.position.board
    title = Control("title", "text", "Title", position.scenario.get("title", ""))
    yield Bound(title, lambda text: {"title": text.strip() or None})
    if board is None:
        new = {"board": {"grid": game.grids[0], "size": solved.game_ui.size}}
        yield Bound(button("board", "Add a board"), lambda _: new)
    elif board.kind != "areas":
        columns = Control("board.columns", "text", "Columns", str(board.width))
        rows = Control("board.rows", "text", "Rows", str(board.height))
        yield Bound(columns, lambda text: edits.resize(game, position, _whole(text), board.height))
        yield Bound(rows, lambda text: edits.resize(game, position, board.width, _whole(text)))
        yield from grid_control(solved)
    if board:
        empty = {
            **paint(position, board.spaces, "."),
            **dict.fromkeys(("piece", "ask", "state", "title", "notes")),
        }
        yield Bound(button("board.clear", "Clear the board"), lambda _: empty)
    if position.scenario.get("state"):
        yield Bound(button("state.clear", "Forget the turn, pools and hands"), lambda _: {"state": None})
    leaned_on = solved.ruling.readings if solved.ruling else {}
    for key in readings_of(package_of(game.id)):
        if key in leaned_on or position.scenario.get(("readings", key)):
            yield reading_control(key, position)
