"""The controls and buttons that an exhibit has on show, and what each one changes."""

from contextlib import suppress
from dataclasses import replace

from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.input.schema import fields_of
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input

from ..forms import Bound, Forms, grid_control
from ..solved import Solved
from ..view import Control
from . import editing, palette
from .edits import redrafted
from .state import ExhibitSpec, ExhibitState
from .transitions import filled_in

_IN_VIEW = 3
"""How many controls stay in view when the rest fold away."""
_IN_VIEW_IN_A_SANDBOX = 6


def _question(state: ExhibitState) -> Bound:
    solved = state.solved
    options = tuple((key, question.title) for key, question in solved.game.questions.items())

    def ask_instead(key: str) -> Changes:
        """Only the chosen piece carries over to another question, if that can be asked of it."""
        blank: Changes = {"question": key, "ask": None}
        holder = solved.game_ui.questions[key].piece_paths[0].split(".")[1]
        field = fields_of(solved.game.questions[key].ask).get(holder)
        if field is None or not field[1].names or not state.selected:
            return blank
        about = {"question": key, "ask": {holder: [state.selected] if field[1].many else state.selected}}
        with_it, without = (
            Solved.of(filled_in(redrafted(solved.scenario, one), solved), solved.house)
            for one in (about, blank)
        )
        return blank if with_it.fault and not without.fault else about

    return Bound(
        Control("question", "choice", "Question", solved.scenario.get("question"), options), ask_instead
    )


def _chosen(solved: Solved, wanted: Input) -> list[Bound]:
    if wanted.path == "ask":
        return Forms(solved).question_form()
    return grid_control(solved, wanted.label) if wanted.path == "board.grid" else Forms(solved).chosen(wanted)


def _disabled(bound: Bound) -> Bound:
    return replace(bound, control=replace(bound.control, enabled=False))


def _question_controls(spec: ExhibitSpec, state: ExhibitState) -> list[Bound]:
    """The chapter's chosen controls, or in a sandbox the whole question."""
    solved = state.solved
    if spec.sandbox:
        return [_question(state), *Forms(solved).question_form()]
    found: list[Bound] = []
    for wanted in spec.controls:
        # A control may belong to another of the exhibit's scenarios, or to one that a file has replaced.
        with suppress(ScenarioError):
            bounds = _chosen(solved, wanted)
            too_late = spec.game and solved.has_rolled and wanted.path != "ask"
            found += map(_disabled, bounds) if too_late else bounds
    return found


def _folded(bounds: list[Bound], in_view: int) -> tuple[list[Bound], list[Bound]]:
    """One more control takes no more room than the button that would unfold it."""
    places = [place for place, bound in enumerate(bounds) if bound.control.kind != "button"]
    cut = places[in_view] if len(places) > in_view + 1 else len(bounds)
    return bounds[:cut], bounds[cut:]


def _new(bounds: list[Bound], known: list[Bound]) -> list[Bound]:
    ids = {bound.control.id for bound in known}
    return [bound for bound in bounds if bound.control.id not in ids]


def main_controls(spec: ExhibitSpec, state: ExhibitState) -> tuple[list[Bound], list[Bound]]:
    """The controls that are always in view, and those that fold away."""
    if state.tool:
        return _folded(editing.piece_controls(state) if spec.sandbox else [], _IN_VIEW_IN_A_SANDBOX)
    shown, folded = _folded(
        _question_controls(spec, state), _IN_VIEW_IN_A_SANDBOX if spec.sandbox else _IN_VIEW
    )
    solved = state.solved
    if not spec.refereed and any(one.rolls for one in offered_buttons(spec, state)):
        for roll in solved.rolls:
            if roll.entry and not (spec.game and roll.has_fallen):
                folded += _new(Forms(solved).bind(roll.entry), [*shown, *folded])
    return shown, folded


def stop_controls(spec: ExhibitSpec, state: ExhibitState) -> list[Bound]:
    """The choices at this stop of the trace that have no control elsewhere."""
    if state.stop is None:
        return []
    inputs, forms = state.solved.stops[state.stop].inputs, Forms(state.solved)
    if not inputs:
        return []
    shown, folded = main_controls(spec, state)
    in_view = [*shown, *folded] if "more" in state.unfolded else shown
    return _new([bound for one in inputs for bound in forms.bind(one)], in_view)


def stop_buttons(state: ExhibitState) -> tuple[Button, ...]:
    return () if state.stop is None else state.solved.stops[state.stop].buttons


def offered_buttons(spec: ExhibitSpec, state: ExhibitState) -> list[Button]:
    """The question's buttons. On the rail, each stop has its own, and the deed is carried out at the end."""
    solved = state.solved
    if state.tool:
        return []
    buttons = [one for one in solved.buttons if one.id.startswith(spec.actions)]
    if spec.game:
        buttons = [one for one in buttons if not one.takes_back]
    if state.stop is None:
        return buttons
    at_stops = {one.id for stop in solved.stops for one in stop.buttons}
    return [one for one in buttons if one.id not in at_stops and (state.moment.is_end or not one.carries_out)]


def bindings(spec: ExhibitSpec, state: ExhibitState) -> dict[str, Bound]:
    """Every control that edits the scenario, by id."""
    shown, folded = main_controls(spec, state)
    bounds = [*shown, *folded, *stop_controls(spec, state)]
    if spec.sandbox and state.tool:
        bounds += (*palette.buttons(state), *editing.board_controls(state))
    return {bound.control.id: bound for bound in bounds if bound.control.enabled}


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
