"""Lays an exhibit out as blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_kit.core.errors import MissingInputError
from rules_kit.core.pictures import Chart, Overlay, Sheet
from rules_kit.core.words import sentence
from rules_kit.draw import prose

from ..solved import Solved
from ..view import Block, Context, Control, Group, Plot, Prose, Slot, board_blocks, button, say
from . import files
from .controls import drawer_controls, main_controls, selected_piece, tool_controls
from .state import ExhibitSpec, ExhibitState


def _hint(state: ExhibitState) -> str:
    tool, _, what = state.tool.partition(":")
    if state.held:
        return f"Now click where {state.held} should go."
    if tool == "ask" and state.solved.ui.hint:
        return state.solved.ui.hint
    return {
        "paint": "Click spaces, or drag across them, to paint.",
        "add": f"Click a space to add: {what}.",
        "remove": "Click a piece to remove it.",
    }.get(tool, "Drag a piece, or click it and then a space." if state.solved.position.pieces else "")


def _reasons(solved: Solved, frame: int, context: Context) -> Iterator[Block]:
    ruling = solved.ruling
    if ruling is None:
        reason = sentence(str(solved.fault).removeprefix("ask, ").removeprefix("ask: "))
        if (
            solved.position.board
            and not solved.position.pieces
            and isinstance(solved.fault, MissingInputError)
        ):
            reason = "Add some pieces to the board."
        yield say("fault", "right", f"No ruling yet. {reason}")
        return
    yield Prose("verdict", "right", prose.paragraph(ruling.verdict, "verdict"), str(ruling))
    if frame:
        first = sum(map(len, solved.frames[: frame - 1])) + 1
        yield Prose("frame", "right", prose.steps_html(solved.frames[frame - 1], context.link, first))
    else:
        yield Prose("steps", "right", prose.reasons_html(ruling, context.link))


def _shown(
    spec: ExhibitSpec, state: ExhibitState, context: Context
) -> tuple[list[Block], list[Block], list[Block]]:
    """The board, the figures, and the ruling."""
    solved = state.solved
    figures = solved.figures(spec.show)
    position, overlay = solved.moment(
        state.frame, [one for one in figures.values() if isinstance(one, Overlay)]
    )
    board = board_blocks(solved.scene(position, overlay, state.held), brush=state.brush is not None)
    if overlay.meters:
        counts = "; ".join(f"{meter.label}: {meter.value}" for meter in overlay.meters)
        board.append(Prose("meters", "left", prose.meters_html(overlay.meters), counts))
    drawn: list[Block] = []
    slot: Slot = "left"
    for name, figure in figures.items():
        if isinstance(figure, Chart):
            drawn.append(Plot(f"figure.{name}", slot, figure))
        elif isinstance(figure, Sheet):
            drawn.append(Prose(f"figure.{name}", slot, prose.sheet_html(figure), prose.sheet_text(figure)))
    return board, drawn, list(_reasons(solved, state.frame, context))


def _heading(solved: Solved) -> list[Block]:
    return [say(key, "head", solved.scenario.get(key, "")) for key in ("title", "notes")]


def exhibit_still(spec: ExhibitSpec, state: ExhibitState, context: Context) -> Sequence[Block]:
    board, figures, reasons = _shown(spec, replace(state, frame=0, held=None), context)
    return [*_heading(state.solved), *board, *figures, *reasons]


def _ready(spec: ExhibitSpec, state: ExhibitState) -> tuple[Control, ...]:
    if len(spec.scenarios) == 1:
        return ()
    options = [
        (str(index), one.get("title", f"Scenario {index + 1}")) for index, one in enumerate(spec.scenarios)
    ]
    chosen = str(spec.scenarios.index(state.origin)) if state.origin in spec.scenarios else ""
    own = [] if chosen else [("", "Your own")]
    return (
        Control(
            "ready",
            "choice",
            "Start from" if spec.sandbox else f"Choose one of {len(options)} scenes",
            chosen,
            (*own, *options),
        ),
    )


def _trace(state: ExhibitState) -> tuple[Control, ...]:
    last = len(state.solved.frames)
    if not last:
        return ()
    stage = state.solved.frames[state.frame - 1][0].stage or "Meanwhile" if state.frame else ""
    return (
        button("back", "◀ Back", enabled=state.frame > 0),
        button("next", "Next ▶" if state.frame else "Step through ▶", enabled=state.frame < last, main=True),
        Control("frame", "number", stage or "The whole ruling", state.frame, span=(0, last), style="bare"),
    )


def _drawers(spec: ExhibitSpec, state: ExhibitState, context: Context) -> Iterator[Block]:
    drawers = {"drawer.pieces": "Edit pieces", "drawer.board": "Edit board"} if spec.sandbox else {}
    drawers["drawer.files"] = "Save, open, share" if context.site else "Save, open, print"
    handles = (
        button(key, f"{label} {'▴' if state.drawer == key else '▾'}") for key, label in drawers.items()
    )
    yield Group(
        "history",
        "left",
        (button("undo", "Undo", enabled=bool(state.history)), button("reset", "Reset"), *handles),
    )
    controls = [bound.control for bound in drawer_controls(state)]
    if state.drawer == "drawer.pieces":
        names, index = [piece.name for piece in state.solved.position.pieces], selected_piece(state)
        if index is None:
            yield say(
                "empty", "left", "There are no pieces yet. Choose one above the board, then click a space."
            )
        else:
            controls.insert(
                0, Control("selected", "choice", "Piece", names[index], tuple(zip(names, names, strict=True)))
            )
    elif state.drawer == "drawer.files":
        controls = list(files.controls(state, context))
    yield Group("drawer", "left", tuple(controls))


def exhibit_view(spec: ExhibitSpec, state: ExhibitState, context: Context) -> Sequence[Block]:
    board, figures, reasons = _shown(spec, state, context)
    if board:
        board = [Group("tools", "left", tool_controls(spec, state)), *board]
        board.insert(3, say("hint", "left", _hint(state)))
    offered = (one for one in state.solved.buttons if one.id.startswith(spec.actions))
    # With no board, the controls take its place beside the ruling.
    slot: Slot = "right" if board else "left"
    title, notes = _heading(state.solved)
    ready = _ready(spec, state)
    return [
        Group("ready", "head", ready),
        *([] if ready and ready[0].value else [title]),  # The list already shows it.
        notes,
        *board,
        Group("controls", slot, tuple(bound.control for bound in main_controls(spec, state))),
        Group("trace", "right", _trace(state)),
        Group("actions", slot, tuple(button(f"action.{one.id}", one.label) for one in offered)),
        *reasons,
        *_drawers(spec, state, context),
        *figures,
    ]
