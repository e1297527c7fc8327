"""The controls of an exhibit that edit its scenario, and its tools for the board."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules_kit.core.catalogue import readings_of
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.input.schema import fields_of
from rules_kit.core.input.validate import paint
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input
from rules_kit.games import package_of

from ..forms import Bound, Forms, reading_control
from ..solved import Solved
from ..view import Control, button
from . import edits
from .state import ExhibitSpec, ExhibitState

_MOST_TOOLS = 12
"""With more, those that add or paint fold away until one of them is chosen."""
_GRIDS = {"square": "Squares", "hex": "Hexes"}


def _grid(solved: Solved, label: str = "") -> list[Bound]:
    board = solved.position.board
    options = tuple((kind, name) for kind, name in _GRIDS.items() if kind in solved.game.grids)
    if board is None or board.kind == "areas" or len(options) < 2:
        return []
    control = Control("board.grid", "choice", label or "Board", board.kind, options)
    return [Bound(control, lambda kind: {"board.grid": kind})]


def _question(state: ExhibitState) -> Bound:
    solved = state.solved
    options = tuple((key, question.title) for key, question in solved.game.questions.items())

    def ask_instead(key: str) -> Changes:
        """Only the piece that is asked about carries over to another question."""
        piece = (
            solved.scenario.get("ask.piece") if "piece" in fields_of(solved.game.questions[key].ask) else None
        )
        return {"question": key, "ask": {"piece": piece}}

    return Bound(
        Control("question", "choice", "Question", solved.scenario.get("question"), options), ask_instead
    )


def main_controls(spec: ExhibitSpec, state: ExhibitState) -> list[Bound]:
    """The chapter's chosen controls, or in a sandbox the whole question."""
    if spec.sandbox:
        return [_question(state), *Forms(state.solved).question_form()]
    found = []
    for wanted in spec.controls:
        # A control may belong to another of the exhibit's scenarios, or to one that a file has replaced.
        with suppress(ScenarioError):
            found += _chosen(state.solved, wanted)
    return found


def _chosen(solved: Solved, wanted: Input) -> list[Bound]:
    if wanted.path == "ask":
        return Forms(solved).question_form()
    return _grid(solved, wanted.label) if wanted.path == "board.grid" else Forms(solved).chosen(wanted)


def check_controls(spec: ExhibitSpec, first: Solved) -> None:
    """Refuse a chapter's control that fits none of its scenarios."""
    waiting = dict.fromkeys(range(len(spec.controls)), "")
    for scenario in spec.scenarios:
        if not waiting:
            return
        solved = first if scenario == first.scenario else Solved.of(scenario, first.house)
        for index in list(waiting):
            try:
                _chosen(solved, spec.controls[index])
                del waiting[index]
            except ScenarioError as fault:
                waiting[index] = str(fault)
    for index, reason in waiting.items():
        raise ScenarioError(f"control {quoted(spec.controls[index].path)}: {reason}")


def _board_controls(state: ExhibitState) -> Iterator[Bound]:
    game, position = state.solved.game, state.solved.position
    title = Control("title", "text", "Title", position.scenario.get("title", ""))
    yield Bound(title, lambda text: {"title": text.strip() or None})
    board = position.board
    if board is None:
        yield Bound(
            button("board", "Add a board"),
            lambda _: {"board": {"grid": game.grids[0], "size": state.solved.game_ui.size}},
        )
    elif board.kind != "areas":

        def whole(text: str) -> Any:
            return int(text) if text.strip().isdecimal() and len(text) < 9 else text

        columns = Control("board.columns", "text", "Columns", str(board.width))
        rows = Control("board.rows", "text", "Rows", str(board.height))
        yield Bound(columns, lambda text: edits.resize(game, position, whole(text), board.height))
        yield Bound(rows, lambda text: edits.resize(game, position, board.width, whole(text)))
        yield from _grid(state.solved)
    if board:
        empty = {
            **paint(position, board.spaces, "."),
            "piece": None,
            "ask": None,
            "state": None,
            "title": None,
            "notes": None,
        }
        yield Bound(button("board.clear", "Clear the board"), lambda _: empty)
    if position.scenario.get("state"):
        yield Bound(button("state.clear", "Forget the turn, pools and hands"), lambda _: {"state": None})
    leaned_on = state.solved.ruling.readings if state.solved.ruling else {}
    for key in readings_of(package_of(game.id)):
        if key in leaned_on or position.scenario.get(("readings", key)):
            yield reading_control(key, position)


def selected_piece(state: ExhibitState) -> int | None:
    """The piece whose details the sandbox shows."""
    count = len(state.solved.position.pieces)
    return min(state.selected, count - 1) if count else None


def drawer_controls(state: ExhibitState) -> list[Bound]:
    """The controls of the sandbox drawer that is open."""
    if state.drawer == "drawer.board":
        return list(_board_controls(state))
    index = selected_piece(state)
    if state.drawer != "drawer.pieces" or index is None:
        return []
    game, position = state.solved.game, state.solved.position
    name = position.pieces[index].name
    remove = Bound(button("remove", f"Remove {name}"), lambda _: edits.rename(game, position, name, None))
    return [*Forms(state.solved).piece_form(index), remove]


def bindings(spec: ExhibitSpec, state: ExhibitState) -> dict[str, Bound]:
    """Every control on show that edits the scenario, by id."""
    return {bound.control.id: bound for bound in (*main_controls(spec, state), *drawer_controls(state))}


def tool_controls(spec: ExhibitSpec, state: ExhibitState) -> tuple[Control, ...]:
    """What a click on the board can do."""
    game = state.solved.game
    tools = {"ask": "Ask", "move": "Move pieces"}
    if spec.sandbox:
        tools |= {f"add:{label}": f"+ {label}" for label in state.solved.game_ui.stock} | {"remove": "Remove"}
    for kind in game.terrain:
        if spec.sandbox or (spec.paint and kind.letter in f"{spec.paint.upper()}."):
            tools[f"paint:{kind.letter}"] = f"Paint {kind.name.lower()}"
    if not state.solved.position.pieces and not spec.sandbox:
        del tools["move"]
    if not state.solved.ui.hint:
        # With nothing to ask of a space, a click already moves pieces.
        tools["ask"] = tools.pop("move", "Look")
    if len(tools) == 1:
        return ()
    if len(tools) > _MOST_TOOLS:
        # Each opens on its first piece, or on the first terrain that is not open ground.
        for family, label, first in (("add:", "Add pieces…", 0), ("paint:", "Paint…", 1)):
            members = [tool for tool in tools if tool.startswith(family)]
            if members[first:] and not state.tool.startswith(family):
                tools[members.pop(first)] = label
                tools = {tool: text for tool, text in tools.items() if tool not in members}
    chips = Control("tool", "choice", "A click will", state.tool, tuple(tools.items()), style="chips")
    if state.tool not in tools:
        chips = replace(chips, value="ask")
    brush = state.brush
    if not brush or not brush.numbers:
        return (chips,)
    span = (brush.numbers[0], min(brush.numbers[-1], 24 // max(brush.plates, 1) if brush.plates else 9))
    return chips, Control("amount", "number", brush.number_means, state.amount or span[0], span=span)
