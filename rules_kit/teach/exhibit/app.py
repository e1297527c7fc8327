"""An exhibit: a scenario, the controls that a chapter offers for it, and what each event does."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.scenario import Changes

from ..puzzles.adding import ADD, adding
from ..solved import Solved, standard
from ..view import Block, Context, UiEvent
from . import editing, edits, files, option_taps, palette, taps, transitions
from .controls import bindings, check_controls, offered_buttons, stop_buttons
from .state import ExhibitSpec, ExhibitState, Motion
from .view import exhibit_still, exhibit_view


class Exhibit:
    """The app behind `exhibit` and `sandbox`."""

    def __init__(self, spec: ExhibitSpec) -> None:
        self.spec = replace(spec, scenarios=tuple(map(standard, spec.scenarios)))

    def start(self, context: Context) -> ExhibitState:
        solved = Solved.of(self.spec.scenarios[0], context.folder.house_rules())
        if solved.fault and not self.spec.sandbox:
            raise solved.fault
        check_controls(self.spec, solved)
        return transitions.fresh(self.spec, solved)

    def view(self, state: ExhibitState, context: Context) -> Sequence[Block]:
        return exhibit_view(self.spec, state, context)

    def game_of(self, state: ExhibitState) -> str:
        return state.solved.game.id

    def still(self, state: ExhibitState, context: Context) -> Sequence[Block]:
        return exhibit_still(self.spec, state, context)

    def follow(self, state: ExhibitState, house: Mapping[str, str]) -> ExhibitState:
        return transitions.under(state, house)

    def update(self, state: ExhibitState, event: UiEvent, context: Context) -> ExhibitState:
        spec, solved, value, was_playing = self.spec, state.solved, event.value, state.playing
        state = replace(state, playing=False, motion=Motion(), serial=state.serial + 1)
        match event.id:
            case "space" | "place" | "drag" | "brush":
                return self._on_board(state, event, context)
            case "edit":
                return editing.toggled(spec, state)
            case "tool" | "tools" if state.tool:
                return palette.with_tool(spec, state, value)
            case "amount":
                return replace(state, amount=value)
            case "player":
                return replace(state, player=value)
            case "selected":
                return replace(state, selected=value)
            case "why" | "more" | "assumptions" | "readings" | "files" | "board-settings":
                return replace(state, unfolded=state.unfolded ^ {event.id})
            case name if name in option_taps.FOLDS:
                return option_taps.folded(state, name)
            case name if name in option_taps.EVENTS:
                return option_taps.update(spec, state, event, context.dice)
            case "trace":
                return replace(state, stage="" if state.stage is None else None)
            case "back":
                return transitions.stepped(state, -1)
            case "next":
                return transitions.stepped(state, 1)
            case "stop" if 0 <= int(value) < len(solved.stops):
                return transitions.at_stop(state, int(value))
            case "play" if not was_playing:
                return transitions.play(state)
            case "tick" if was_playing:
                return transitions.tick(state)
            case "undo" if state.history:
                return transitions.undo(state)
            case "own-rules":
                return transitions.go_to(spec, state, solved.scenario.change({"readings": None}))
            case "scenario":
                return replace(transitions.load(spec, state, standard(value)), origin=state.origin)
            case "reset":
                return transitions.load(spec, state, state.origin)
            case "ready" if value:
                return transitions.load(spec, state, spec.scenarios[int(value)])
            case "shared":  # Even an empty link, which has lost all that followed its "#".
                return files.opened(spec, state, event, context)
            case "open" | "upload" if value:
                return files.opened(spec, state, event, context)
            case ADD.id:
                return replace(state, hand_over=adding(solved, (self, state), context))
            case name if name in files.EVENTS:
                return files.update(spec, state, event, context)
        return self._control(state, event, context)

    def _on_board(self, state: ExhibitState, event: UiEvent, context: Context) -> ExhibitState:
        spec, find = self.spec, state.solved.position.grid.find
        if event.id == "brush":
            return editing.painted(spec, state, event.value)
        if event.id == "drag":
            name, space = event.value
            if state.tool or spec.kind == "arrange":
                return editing.put(spec, state, name, space)
            return option_taps.drag(spec, state, name, find(space), context.dice)
        space, place = event.value if event.id == "place" else (event.value, None)
        if state.tool or state.held:
            return editing.tap(spec, state, space)
        return option_taps.tap(spec, state, find(space), place, context.dice)

    def _control(self, state: ExhibitState, event: UiEvent, context: Context) -> ExhibitState:
        spec = self.spec
        for number, meaning in enumerate(state.instead):
            if event.id == f"instead.{number}":
                return taps.take(spec, option_taps.looked_away(state), [meaning], context.dice)
        for button in (*offered_buttons(spec, state), *stop_buttons(state)):
            if event.id == f"action.{button.id}":
                return transitions.pressed(spec, state, button, context.dice)
        bound = bindings(spec, state).get(event.id)
        if bound is None:
            return state  # A second tap on a control that the first one took away.
        new_name, changes = _following_names(state, bound.changes(event.value))
        if new_name:  # A new name outdates nothing in the question.
            edited = transitions.go_to(spec, state, edits.redrafted(state.solved.scenario, changes))
        else:
            sliding = event.id if bound.control.kind == "number" else ""
            edited = transitions.edit(spec, state, changes, sliding=sliding)
        if edited.solved.fault and bound.control.kind == "text" and state.solved.ruling and not spec.sandbox:
            raise edited.solved.fault
        return replace(edited, selected=new_name or edited.selected)


def _following_names(state: ExhibitState, changes: Changes) -> tuple[str, Changes]:
    """The new name of a piece that a control renames, and the changes with the question following it."""
    position = state.solved.position
    for index, piece in enumerate(position.pieces):
        if (path := ("piece", index, "name")) in changes:
            if not changes[path]:
                raise ScenarioError(f"{quoted(piece.name)} needs a name.")
            renamed = edits.rename(state.solved.game, position, piece.name, changes[path])
            return changes[path], {**changes, **renamed}
    return "", changes
