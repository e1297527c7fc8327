"""Lays an exhibit out as blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_kit.core.pictures import Chart, Meter, Overlay, Sheet
from rules_kit.core.ui import Button
from rules_kit.draw import prose, tray
from rules_kit.draw.board import Scene
from rules_kit.draw.rail import progress_html, rail_html

from ..carrying import whose_readings
from ..filing import tidy_controls
from ..moment import Moment, busy_stops, steps_by_stop
from ..puzzles.adding import ADD
from ..rolls import with_faces
from ..view import Block, Context, Control, Group, Picture, Plot, Prose, Slot, board_blocks, button, fold, say
from . import editing, exploring, files, options_board, options_list, palette, reasons, taps
from .controls import main_controls, offered_buttons, stop_buttons, stop_controls
from .state import ExhibitSpec, ExhibitState

_NARROW_SHEET = 2
"""A table with no more columns than this fits beside the board."""


def _picture(spec: ExhibitSpec, state: ExhibitState, moment: Moment) -> Picture | None:
    solved = state.solved
    if state.tool:
        scene = editing.scene(state, moment.overlay)
        if scene is None:
            return None
        edited = Picture(scene, drag="free", brush=state.brush is not None, editing=True, large=spec.sandbox)
        return replace(edited, fitted=state.tool.startswith("tile:"))
    if moment.scene is None:
        return None
    overlay, places = moment.scene.overlay, () if state.held else solved.places(moment.stage)
    if not moment.events:
        taken = {space for place in places if place.over_pieces for space in place.spaces}
        covered = {token.name for token in moment.scene.tokens if taken and taken >= set(token.spaces)}
        targets = taps.targets(spec, solved) or overlay.targets
        overlay = replace(overlay, targets=tuple(name for name in targets if name not in covered))
    scene = replace(moment.scene, overlay=overlay, held=state.held or solved.chosen, numbers=spec.numbers)
    happening = moment
    if state.last and not moment.events:
        happening = Moment(state.last, carried_out=True)
        scene = happening.leaving_traces(scene)
    picture = Picture(scene, places, large=spec.sandbox, tick=state.serial if state.playing else 0)
    if state.motion.pieces:
        film = happening.film(state.serial, scene, after_dice=state.motion.dice, seen=state.motion.seen)
        picture = replace(picture, film=film)
    if places or taps.roams(spec, solved):
        picture = replace(picture, drag="checked")
    picture = options_board.picture_of(spec, state, picture)
    return replace(picture, drag="free") if spec.kind == "arrange" else picture


def _hint(spec: ExhibitSpec, state: ExhibitState) -> str:
    if state.tool or state.held:
        return palette.hint(state)
    if hint := options_board.hint(spec, state):
        return hint
    solved = state.solved
    hints = [solved.ui.hint_for(solved.position, solved.places(state.moment.stage))]
    if solved.ui.pick is None and taps.targets(spec, solved) and not state.moment.events:
        hints.append("Tap a marked rival to attack.")
    if spec.kind == "arrange":
        hints.append("Drag any piece to rearrange the scene.")
    return " ".join(filter(None, hints))


def _dice(state: ExhibitState) -> Prose:
    """On the rail, a roll shows from its own stop until the next roll's."""
    solved = state.last if state.last and state.last.has_rolled else state.solved
    rolls, tumbling = list(with_faces(solved.rolls, state.fallen)), state.motion.dice
    if state.stop is not None and solved is state.solved:
        past = [stop.stage for stop in solved.stops[: state.stop + 1]]
        stage = next((stage for stage in reversed(past) if any(one.roll.stage == stage for one in rolls)), "")
        waiting = [tray.FallenRoll(one.roll.earlier, None) for one in rolls if one.roll.earlier and not stage]
        rolls = waiting + [one for one in rolls if one.roll.stage in ("", stage)]
        tumbling = tumbling and stage in ("", past[-1])
    told = (
        " ".join(filter(None, (f"{roll.label}:", "".join(tray.sum_of(roll)), roll.words)))
        for roll in (one.roll for one in rolls)
        if roll.has_fallen
    )
    return Prose("dice", "right", tray.dice_html(rolls, tumbling=tumbling), "; ".join(told))


def _meters(state: ExhibitState, meters: Sequence[Meter], scene: Scene | None) -> Prose:
    earlier = state.motion.counts
    meters = [
        replace(meter, was=earlier.get(meter.label)) if meter.was is None and meter.kind != "count" else meter
        for meter in meters
    ]
    html = tray.meters_html(
        meters, scene.everyone if scene else (), moving=bool(earlier) or state.motion.pieces
    )
    return Prose("meters", "right", html, "; ".join(f"{meter.label}: {meter.value}" for meter in meters))


def _figures(figures: dict[str, Chart | Sheet | Overlay], moment: Moment) -> Iterator[Block]:
    """Charts go beside a board. A table would give a trace's ending away, so it waits for the last stop."""
    beside: Slot = "right" if moment.solved.position.board else "left"
    for name, figure in figures.items():
        if isinstance(figure, Chart):
            yield Plot(f"figure.{name}", beside, figure)
        elif isinstance(figure, Sheet) and moment.is_end:
            slot = beside if len(figure.header) <= _NARROW_SHEET else "left"
            yield Prose(f"figure.{name}", slot, prose.sheet_html(figure), prose.sheet_text(figure))


def _moment(spec: ExhibitSpec, state: ExhibitState) -> tuple[Moment, list[Block]]:
    figures = state.solved.figures(spec.show)
    extras = [one for one in figures.values() if isinstance(one, Overlay)]
    moment = replace(state.moment, extras=extras) if extras else state.moment
    return moment, list(_figures(figures, moment))


def _heading(state: ExhibitState) -> list[Block]:
    return [say(key, "head", state.solved.scenario.get(key, "")) for key in ("title", "notes")]


def exhibit_still(spec: ExhibitSpec, state: ExhibitState, context: Context) -> Sequence[Block]:
    state = replace(state, stage=None, tool="", last=None)
    (moment, figures), ruling = _moment(spec, state), state.solved.ruling
    scene = moment.scene and replace(moment.scene, numbers=True)
    found: list[Block] = []
    if exploring.question_of(state) in exploring.QUESTIONS:
        scene, found = options_board.still_scene(spec, state), [options_list.still(spec, state)]
        if exploring.question_of(state) == "danger":
            found = [options_board.danger_block(spec, state)]
    blocks = [*_heading(state), *board_blocks(Picture(scene) if scene else None), *reasons.verdict(state)]
    blocks += [whose_readings(state.solved.leaned_on, context), *found]
    if ruling:
        whole = prose.reasons_html(ruling, context.link)
        if ruling.verdict not in state.solved.headline:
            whole = prose.paragraph(ruling.verdict, "whole") + whole
        blocks.append(Prose("steps", "left", prose.folded_html("Why?", whole, is_open=spec.why)))
    return [*blocks, _dice(state), _meters(state, moment.overlay.meters, scene), *figures]


def _scenes(spec: ExhibitSpec, state: ExhibitState) -> tuple[Control, ...]:
    if len(spec.scenarios) == 1:
        return ()
    options = [
        (str(index), one.get("title", f"Scenario {index + 1}")) for index, one in enumerate(spec.scenarios)
    ]
    chosen = str(spec.scenarios.index(state.origin)) if state.origin in spec.scenarios else ""
    own = [] if chosen else [("", "Your own")]
    label = "Start from" if spec.sandbox else f"Choose one of {len(options)} scenes"
    return (Control("ready", "choice", label, chosen, (*own, *options)),)


def _trace(state: ExhibitState) -> list[Block]:
    solved, stop = state.solved, state.stop
    if stop is None:
        return [Prose("rail", "left", progress_html(solved.progress))] if solved.progress else []
    busy = busy_stops(solved)
    told = [number for number, steps in enumerate(steps_by_stop(solved)) if steps]
    controls = (
        button("back", "‹ Back", enabled=any(number < stop for number in busy)),
        button("play", "❚❚ Pause" if state.playing else "► Play", enabled=len(busy) > 1),
        button("next", "Next ›", enabled=not state.moment.is_end, main=True),
    )
    return [
        Prose("rail", "left", rail_html(solved.stops, stop, busy, told)),
        Group("trace", "left", controls),
    ]


def _action(one: Button, *, main: bool = False) -> Control:
    return button(f"action.{one.id}", one.label, main=main)


def _is_for_editing(spec: ExhibitSpec) -> bool:
    """Whether Edit belongs by the board, and not out of the way at the foot."""
    return spec.sandbox or bool(spec.paint)


def _actions(spec: ExhibitSpec, state: ExhibitState) -> tuple[Control, ...]:
    """The likeliest next step comes first, and stands out unless Next does."""
    if state.tool:
        return (
            button("edit", "Done editing", main=True),
            button("undo", "Undo", enabled=bool(state.history)),
        )
    if state.looking:
        offers = (
            button(f"instead.{number}", one.label, main=not number)
            for number, one in enumerate(state.instead)
        )
        return (*offers, button("look-away", "Back to the position"))
    buttons = sorted(offered_buttons(spec, state), key=lambda one: one.takes_back)
    leads = bool(buttons) and buttons[0].leads and not buttons[0].takes_back and state.moment.is_end
    controls = [_action(one, main=leads and place == 0) for place, one in enumerate(buttons)]
    others = state.instead[: taps.MOST_OFFERS]
    controls += (button(f"instead.{number}", one.label) for number, one in enumerate(others))
    if not spec.sandbox and exploring.can_go_back(state):
        controls.append(button("explore", "Back to the options"))
    if state.stop is not None and not spec.stepping:
        controls.append(button("trace", "Show it all at once"))
    elif state.stop is None and len(busy_stops(state.solved)) > 1:
        controls.append(button("trace", "Step through it"))
    if _is_for_editing(spec) and editing.can_edit(spec, state):
        controls.append(button("edit", "✎ Edit" if spec.sandbox else "✎ Edit and paint"))
    return tuple(controls)


def _controls(spec: ExhibitSpec, state: ExhibitState) -> Iterator[Block]:
    shown, folded = main_controls(spec, state)
    controls = [bound.control for bound in shown]
    if spec.sandbox and state.tool and (index := editing.selected_piece(state)) is not None:
        names = [piece.name for piece in state.solved.position.pieces]
        controls.insert(
            0, Control("selected", "choice", "Piece", names[index], tuple((name, name) for name in names))
        )
    yield Group("controls", "right", tuple(controls))
    if folded:
        is_open = "more" in state.unfolded
        handle = fold("more", "More options", is_open=is_open, style="link")
        yield Group("more", "right", (handle, *(bound.control for bound in folded if is_open)))
    if spec.sandbox and state.tool:
        is_open = "board-settings" in state.unfolded
        settings = [bound.control for bound in editing.board_controls(state)] if is_open else []
        handle = fold("board-settings", "The board and its readings", is_open=is_open, style="link")
        yield Group("board-settings", "right", (handle, *settings))


def _menu(spec: ExhibitSpec, state: ExhibitState, context: Context) -> Iterator[Block]:
    controls = [
        Control("undo", "button", "Undo", style="quiet", enabled=bool(state.history)),
        Control("reset", "button", "Reset", style="quiet"),
    ]
    if state.tool:
        del controls[0]  # It is beside the tools.
    if editing.can_edit(spec, state) and not state.tool and not _is_for_editing(spec):
        controls.append(Control("edit", "button", "✎ Edit", style="quiet"))
    is_open = "files" in state.unfolded
    controls.append(
        fold("files", "Save, open, share, print" if context.site else "Save, open, print", is_open=is_open)
    )
    yield Group("history", "foot", (*controls, ADD))
    yield Group("drawer", "foot", tuple(files.controls(state, context)) if is_open else ())
    if is_open:
        yield from tidy_controls(state.filing, context.folder.scenarios)


def exhibit_view(spec: ExhibitSpec, state: ExhibitState, context: Context) -> Sequence[Block]:
    moment, figures = _moment(spec, state)
    picture = _picture(spec, state, moment)
    board, scene = board_blocks(picture), picture.scene if picture else None
    (title, notes), scenes = _heading(state), _scenes(spec, state)
    at_stop = (*map(_action, stop_buttons(state)), *(bound.control for bound in stop_controls(spec, state)))
    ahead, explained = options_board.verdict_there(spec, state), options_board.explained(spec, state)
    return [
        Group("ready", "head", scenes),
        *([] if scenes and scenes[0].value and not state.name else [title]),  # The list already shows it.
        notes,
        *board[:1],
        say("hint", "left", _hint(spec, state) if picture else ""),
        Group("tools", "right", tuple(palette.controls(spec, state)) if state.tool and picture else ()),
        *_trace(state),
        *([ahead] if ahead else reasons.verdict(state)),
        Group("actions", "left", _actions(spec, state)),
        Group("stop", "left", at_stop),
        *reasons.whose(spec, state, context),
        *([] if picture else figures),  # With no board, they are what there is to see.
        options_board.danger_block(spec, state),
        reasons.chips(spec, explained, context),
        *reasons.unfolded(explained, context),
        options_list.block(spec, state, context),
        *_controls(spec, state),
        *([] if state.tool else [_dice(state), _meters(state, moment.overlay.meters, scene)]),
        *board[1:],
        *(figures if picture else []),
        *_menu(spec, state, context),
    ]
