"""The Edit state, in which pieces and terrain go wherever the reader puts them: its taps and its forms."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules_kit.core.catalogue import readings_of
from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.validate import paint
from rules_kit.core.pictures import Mark, Overlay
from rules_kit.draw.board import Scene
from rules_kit.games import package_of

from ..forms import Bound, Forms, grid_control, reading_control
from ..view import Control, button
from . import edits, mirroring, palette, tiling
from .state import ExhibitSpec, ExhibitState
from .taps import tokens_on
from .transitions import edit


def can_edit(spec: ExhibitSpec, state: ExhibitState) -> bool:
    return spec.sandbox or bool(state.solved.position.board and not spec.game and palette.tools(spec, state))


def toggled(spec: ExhibitSpec, state: ExhibitState) -> ExhibitState:
    """Enter the Edit state, or leave it."""
    if state.tool or not can_edit(spec, state):
        return replace(state, tool="", held=None)
    return palette.with_tool(spec, state, "paint" if spec.paint else "move")


def scene(state: ExhibitState, overlay: Overlay) -> Scene | None:
    """The board as it stands. A tool that works on the map itself shows its own marks."""
    solved, (family, _, member) = state.solved, state.tool.partition(":")
    board = solved.position.board
    if board and family == "mirror" and board.kind != "areas":
        half = mirroring.images(board, member, turned=True) or mirroring.images(board, member, turned=False)
        overlay = Overlay(dict.fromkeys(half, Mark(tone="info")), legend={"info": "to be copied"})
    elif family == "tile":
        overlay = Overlay()
    shown = solved.scene(solved.position, replace(overlay, tokens=None), state.held)
    return tiling.with_room(shown) if shown and family == "tile" and state.tool != palette.LIFT else shown


def put(spec: ExhibitSpec, state: ExhibitState, name: str, space: str) -> ExhibitState:
    moved = edit(spec, state, edits.move(state.solved.game_ui, state.solved.position, name, space))
    return replace(moved, selected=name, held=None)


def painted(spec: ExhibitSpec, state: ExhibitState, spaces: list[str]) -> ExhibitState:
    if not state.brush:
        return state
    return edit(spec, state, edits.brush(state.solved.game, state.solved.position, spaces, state.paint_text))


def tap(spec: ExhibitSpec, state: ExhibitState, typed: str) -> ExhibitState:
    solved, (tool, _, member) = state.solved, state.tool.partition(":")
    if state.tool == palette.LIFT:
        return edit(spec, state, tiling.lift(solved, typed))
    if tool == "tile":
        return edit(spec, state, tiling.lay_or_turn(solved, solved.game_ui.tiles[member], typed))
    position, space = solved.position, solved.position.grid.find(typed)
    here = [token.name for token in tokens_on(solved.tokens(position), space)]
    if tool == "paint":
        return painted(spec, state, [space])
    if tool == "mirror":
        raise ScenarioError("choose the half to keep, and press one of the Copy buttons.")
    if keys := palette.new_piece(state):
        added = edit(spec, state, edits.add(solved.game, solved.game_ui, position, keys, space))
        return replace(added, selected=added.solved.position.pieces[-1].name)
    if state.held:
        if state.held not in here:
            return put(spec, state, state.held, space)
        # Tapping again goes on to the next piece in the space, and at last lets go.
        here = here[here.index(state.held) + 1 :]
        if not here:
            return replace(state, held=None)
    if not here:
        raise ScenarioError(f"there is no piece on {space}. {palette.hint(state)}")
    if tool == "remove":
        return edit(spec, state, edits.rename(solved.game, position, here[0], None))
    return replace(state, held=here[0], selected=here[0])


def selected_piece(state: ExhibitState) -> int | None:
    """The place in the list of the piece whose details a sandbox shows, unless the tool is for the map."""
    names = [piece.name for piece in state.solved.position.pieces]
    if not names or state.tool.startswith(("tile:", "mirror:")):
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
    else:
        blank = {**edits.NOTHING_ON_IT, "board": {"grid": game.grids[0], "size": solved.game_ui.size}}
        yield Bound(button("board", "Start a plain board instead"), lambda _: blank)
    if board:
        empty = {**paint(position, board.spaces, "."), **edits.NOTHING_ON_IT}
        yield Bound(button("board.clear", "Clear the board"), lambda _: empty)
    if position.scenario.get("state"):
        yield Bound(button("state.clear", "Forget the turn, pools and hands"), lambda _: {"state": None})
    for key in readings_of(package_of(game.id)):
        if key in solved.leaned_on or position.scenario.get(("readings", key)):
            yield reading_control(key, position)
