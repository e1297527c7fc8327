"""Lays the Play page out: an exhibit's board, with the turn, the coach and the moves around it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_kit.core.words import sentence
from rules_kit.draw import prose
from rules_kit.draw.icons import art_icon, side_icon
from rules_kit.matches.record import PERSON

from .. import filing, sharing
from ..carrying import in_force, whose_readings
from ..exhibit.view import exhibit_view
from ..forms import Bound, Forms
from ..puzzles.adding import ADD
from ..solved import Solved
from ..view import Block, Context, Control, Group, Picture, Prose, button, fold
from .move_list import destinations, move_list, steps_through
from .state import PlaySpec, PlayState

_THE_EXHIBITS_OWN = ("ready", "title", "notes", "history", "drawer", "whose", "whose-rules")
_FOR_THE_CHOOSER = ("hint", "stop", "trace", "controls", "more", "attacks")
_DWELL_MS, _DWELL_ON_DICE_MS = 600, 1600
_SEATS = ((PERSON, "A person"), ("computer", "The book"))


def start_controls(spec: PlaySpec, state: PlayState) -> list[Bound]:
    """The chapter's controls for the next game's start."""
    forms = Forms(Solved.of(state.next_start, state.record.state.house))
    bounds = (bound for wanted in spec.controls for bound in forms.chosen(wanted))
    return [Bound(replace(one.control, id=f"start.{one.control.id}"), one.changes) for one in bounds]


def _status(state: PlayState) -> Prose:
    now, chooser = state.record.state, state.chooser
    if now.winner:
        side, text = now.winner, now.play.prompt(now.position)
    elif state.is_curtained:
        side, text = chooser, f"Pass the screen to {sentence(chooser)}, and look away."
    elif state.is_under_way and state.decision:
        side, text = chooser, f"{sentence(chooser)} chooses. {state.decision.prompt}"
    elif chooser not in state.people:
        side, text = chooser, f"{sentence(chooser)}'s turn. The book {'waits' if state.paused else 'plays'}."
    else:
        side, text = chooser, now.play.prompt(now.position)
    style = f"rk-status {prose.side_class(side)}{' rk-result' if now.winner else ''}"
    icon = side_icon(side, state.board.solved.cast) if side in state.record.seats else ""
    html = f'<p class="{style}" role="status">{icon}<b>{prose.words(text)}</b></p>'
    return Prose("status", "left", html, text)


def _verdict(state: PlayState, exhibits: Prose) -> Prose:
    """A deed that is done is headed by whose it was."""
    last, record = state.board.last, state.record
    if last is None or last.is_refused:
        return exhibits if state.is_open_to_taps else replace(exhibits, html="", text="")
    told = (number for number in reversed(record.line(record.current)) if record.nodes[number - 1].told)
    whose = f"{side}'s move" if (side := record.mover(next(told))) else ""
    return replace(exhibits, html=prose.verdict_html(last.headline, whose), text=str(last.ruling))


def _actions(state: PlayState, exhibits: Sequence[Control]) -> Sequence[Control]:
    if state.record.state.winner:
        return [button("new", "Play again", main=True)]
    if state.is_curtained:
        return [button("sit", f"I am {sentence(state.chooser)}", main=True)]
    if state.waits_for_the_book and state.paused:
        return [button("go-on", "► Play on", main=True)]
    if state.waits_for_the_book:
        return [button("pause", "❚❚ Pause"), button("skip", "Skip ahead »")]
    if state.advice:
        own = () if state.awaits_declaring else exhibits  # Another side's buttons may name its secrets.
        return [button("take-hint", "Do it", main=True), *(one for one in own if one.style != "main")]
    if state.awaits_declaring:
        return [button("declare", "Declare it", main=True)]
    if state.record.state.turn is None and not state.is_under_way:
        return [*exhibits, button("set-up", "Let the book set up")]
    return exhibits


def _aids(state: PlayState) -> Group:
    if state.is_under_way:
        help_ = Control("take-hint", "button", "Let the book finish it", style="quiet")
    else:
        help_ = Control("hint", "button", "Hint", style="quiet")
    can_undo = state.is_under_way or destinations(state.record)["undo"] is not None
    undo = Control("go.undo", "button", "Take back", style="quiet", enabled=can_undo)
    return Group("aids", "right", (replace(help_, enabled=state.is_open_to_taps), undo))


def _coach(spec: PlaySpec, state: PlayState, context: Context) -> Prose:
    if state.advice:
        who, lines = "Hint", [(f"{state.advice.move.label}. {state.advice.why}".removeprefix(". "), "")]
    elif state.coaching:
        who, lines = "Coach", [(spec.coach[one], prose.citation(one, context.link)) for one in state.coaching]
    else:
        return Prose("coach", "right", "")
    said = "<br>".join(f"{prose.words(text)} {cite}" for text, cite in lines)
    html = f'<div class="rk-coach" role="status">{art_icon("blob")}<p><b>{who}.</b> {said}</p></div>'
    return Prose("coach", "right", html, " ".join(text for text, _ in lines))


def _picture(state: PlayState, picture: Picture) -> Picture:
    picture = replace(picture, large=True)
    if state.is_open_to_taps:
        return picture
    overlay = replace(picture.scene.overlay, marks={}, legend={}, targets=(), mover="")
    picture = replace(picture, scene=replace(picture.scene, overlay=overlay, held=None), places=(), drag="")
    if not state.waits_for_the_book or state.paused:
        return picture
    dwell = _DWELL_ON_DICE_MS if state.board.motion.dice else _DWELL_MS
    return replace(picture, tick=state.serial + 1, dwell=dwell)


def _board(spec: PlaySpec, state: PlayState, context: Context) -> Iterator[Block]:
    """The exhibit's blocks. Unless a person is choosing, it shows only what all may see."""
    is_open, board = state.is_open_to_taps, state.board
    if state.is_under_way:
        board = replace(board, committed=True)
    playing = spec.playing
    if board.solved.game.id != spec.starts[0].get("game"):  # It came from a file or a sandbox.
        playing = replace(playing, show=state.record.state.play.tables)
    for block in exhibit_view(playing if is_open else spec.watching, board, context):
        if block.id in _THE_EXHIBITS_OWN or (block.id in _FOR_THE_CHOOSER and not is_open):
            continue
        if isinstance(block, Picture):
            yield _picture(state, block)
        elif isinstance(block, Prose) and block.id == "verdict":
            yield _verdict(state, block)
        elif isinstance(block, Group) and block.id == "actions":
            yield replace(block, controls=tuple(_actions(state, block.controls)))
        elif block.id not in ("chips", "steps") or is_open or state.board.last:
            yield block


def _table(spec: PlaySpec, state: PlayState) -> Iterator[Control]:
    """Who sits where, and what a new game would start from."""
    for number, (side, kind) in enumerate(state.record.seats.items()):
        seats = _SEATS if kind in dict(_SEATS) else (*_SEATS, (kind, "At random"))
        yield Control(
            f"seat.{number}", "choice", f"{sentence(side)} is played by", kind, seats, style="chips"
        )
    if spec.starts[1:]:
        titles = (one.get("title", f"Game {number}") for number, one in enumerate(spec.starts, 1))
        options = tuple((str(index), title) for index, title in enumerate(titles))
        yield Control("start", "choice", "Game", str(state.chosen_start), options)
    yield from (bound.control for bound in start_controls(spec, state))
    if state.begun:
        yield button("new", "Start a new game")
    if state.earlier:
        yield button("earlier", "Go back to the last game")


def _files(state: PlayState, context: Context) -> Iterator[Control]:
    yield from filing.save_controls(state.filing, state.file_name, context.folder.games)
    yield button("download", "Download")
    yield Control("upload", "button", "Open a game…", style="file")
    link = state.link[1] if state.link and state.link[0] is state.record else ""
    yield from sharing.controls(context, link)


def _menu(spec: PlaySpec, state: PlayState, context: Context) -> Iterator[Block]:
    """The seats are on show until the game has begun."""
    is_open = "table" in state.unfolded
    handle = [fold("table", "Players and new game", is_open=is_open, style="link")] if state.begun else []
    yield Group("table", "right", (*handle, *(_table(spec, state) if is_open or not handle else ())))
    is_open = "files" in state.unfolded
    files = fold("files", "Save, open, share" if context.site else "Save, open", is_open=is_open)
    sandbox = Control("sandbox", "button", "Open in the sandbox", style="quiet")
    yield Group("history", "foot", (files, sandbox, ADD))
    yield Group("drawer", "foot", tuple(_files(state, context)) if is_open else ())
    if is_open:
        yield from filing.tidy_controls(state.filing, context.folder.games)


def play_view(spec: PlaySpec, state: PlayState, context: Context) -> Sequence[Block]:
    blocks = list(_board(spec, state, context))
    after_actions = [block.id for block in blocks].index("actions") + 1
    return [
        _status(state),
        *blocks[:after_actions],
        _aids(state),
        _coach(spec, state, context),
        whose_readings(in_force(state.board.solved), context, "game"),
        *blocks[after_actions:],
        move_list(state.record, state.board.solved.cast),
        steps_through(state.record),
        *_menu(spec, state, context),
    ]
