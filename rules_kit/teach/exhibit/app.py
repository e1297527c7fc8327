"""An exhibit: a scenario, the controls that a chapter offers for it, and what each event does."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.input.validate import paint, question_name
from rules_kit.core.scenario import Changes, Scenario
from rules_kit.games import position_of

from ..solved import Solved, standard
from ..view import Block, Context, UiEvent
from . import edits, files
from .buttons import press
from .controls import bindings, check_controls
from .state import ExhibitSpec, ExhibitState
from .view import exhibit_still, exhibit_view

UNDO_DEPTH = 100


class Exhibit:
    """The app behind `exhibit` and `sandbox`."""

    def __init__(self, spec: ExhibitSpec) -> None:
        self.spec = replace(spec, scenarios=tuple(map(standard, spec.scenarios)))

    def start(self, context: Context) -> ExhibitState:
        solved = Solved.of(self.spec.scenarios[0], context.folder.house_rules())
        if solved.fault and not self.spec.sandbox:
            raise solved.fault
        check_controls(self.spec, solved)
        return self._fresh(solved)

    def _fresh(self, solved: Solved) -> ExhibitState:
        frame = 1 if self.spec.stepping and solved.frames else 0
        return ExhibitState(solved=solved, origin=solved.scenario, frame=frame)

    def view(self, state: ExhibitState, context: Context) -> Sequence[Block]:
        return exhibit_view(self.spec, state, context)

    def still(self, state: ExhibitState, context: Context) -> Sequence[Block]:
        return exhibit_still(self.spec, state, context)

    def update(self, state: ExhibitState, event: UiEvent, context: Context) -> ExhibitState:
        house = context.folder.house_rules() if state.shared_house is None else state.shared_house
        if house != state.solved.house:
            state = replace(state, solved=Solved.of(state.solved.scenario, house), frame=0)
        solved, value = state.solved, event.value
        match event.id:
            case "space":
                return self._click(state, solved.position.grid.find(value))
            case "brush":
                return self._edit(state, paint(solved.position, value, state.paint_text))
            case "drag":
                return self._move(state, *value)
            case "tool":
                return replace(state, tool=value, held=None, amount=None)
            case "amount":
                return replace(state, amount=value)
            case "selected":
                return replace(state, selected=solved.position.index(value))
            case "drawer.pieces" | "drawer.board" | "drawer.files":
                return replace(state, drawer="" if state.drawer == event.id else event.id)
            case "frame" | "back" | "next":
                frame = {"frame": value, "back": state.frame - 1, "next": state.frame + 1}[event.id]
                return replace(state, frame=max(0, min(frame, len(solved.frames))))
            case "undo" if state.history:
                *earlier, (scenario, origin) = state.history
                back = self._edited(state, Solved.of(scenario, house))
                return replace(back, origin=origin, history=tuple(earlier), sliding="")
            case "scenario":
                return replace(self._load(state, standard(value), house), origin=state.origin)
            case "reset":
                return self._load(state, state.origin, house)
            case "ready" if value:
                return self._load(state, self.spec.scenarios[int(value)], house)
            case "open" | "upload" | "shared" if value:
                scenario, title, shared = files.opened(event, solved, context)
                loaded = self._load(
                    state, scenario, context.folder.house_rules() if shared is None else shared
                )
                return replace(loaded, notice=f"Opened {title}.", shared_house=shared)
            case "save" | "replace" | "name" | "download" | "share" | "print.A4" | "print.Letter":
                return files.update(self.spec, state, event, context)
        return self._control(state, event, context)

    def _load(self, state: ExhibitState, scenario: Scenario, house: Mapping[str, str]) -> ExhibitState:
        fresh = self._fresh(Solved.of(scenario, house))
        history = state.history if scenario == state.solved.scenario else self._remember(state)
        return replace(fresh, history=history, drawer=state.drawer, shared_house=state.shared_house)

    def _remember(self, state: ExhibitState) -> tuple[tuple[Scenario, Scenario], ...]:
        return (*state.history, (state.solved.scenario, state.origin))[-UNDO_DEPTH:]

    def _edit(self, state: ExhibitState, changes: Changes, *, sliding: str = "") -> ExhibitState:
        return self._go_to(state, edits.redrafted(state.solved.scenario, changes), sliding=sliding)

    def _go_to(self, state: ExhibitState, scenario: Scenario, *, sliding: str = "") -> ExhibitState:
        """Show a changed scenario. A position that cannot exist is refused; a question may be unfinished."""
        before = state.solved
        if scenario == before.scenario:
            return state
        if self.spec.sandbox:
            ui = before.game_ui.questions[question_name(before.game, scenario)]
            scenario = scenario.change(ui.suggest(position_of(scenario, before.house)) or {})
        # One pull of a slider is one step to undo.
        history = state.history if sliding and sliding == state.sliding else self._remember(state)
        return replace(
            self._edited(state, Solved.of(scenario, before.house)), history=history, sliding=sliding
        )

    def _edited(self, state: ExhibitState, solved: Solved) -> ExhibitState:
        """Show another scenario, at the same stage of its trace and with the same tool if it has them."""
        stages = [steps[0].stage for steps in solved.frames]
        stage = state.solved.frames[state.frame - 1][0].stage if state.frame else None
        frame = stages.index(stage) + 1 if stage in stages else self._fresh(solved).frame
        tool = state.tool if solved.game is state.solved.game else "ask"
        return replace(state, solved=solved, frame=frame, held=None, tool=tool)

    def _move(self, state: ExhibitState, name: str, space: str) -> ExhibitState:
        solved = state.solved
        moved = self._edit(state, edits.move(solved.game_ui, solved.position, name, space))
        return replace(moved, selected=solved.position.index(name), held=None)

    def _click(self, state: ExhibitState, space: str) -> ExhibitState:
        game, position = state.solved.game, state.solved.position
        tool, _, stock = state.tool.partition(":")
        tokens = (state.solved.game_ui.token(position, piece) for piece in position.pieces)
        here = [
            token.name for token in sorted(tokens, key=lambda token: token.is_floor) if space in token.spaces
        ]
        if tool == "paint":
            return self._edit(state, paint(position, [space], state.paint_text))
        if tool == "add":
            added = self._edit(state, edits.add(game, state.solved.game_ui, position, stock, space))
            return replace(added, selected=len(position.pieces))
        if tool == "remove":
            if not here:
                raise ScenarioError(f"there is no piece on {space} to remove.")
            return self._edit(state, edits.rename(game, position, here[0], None))
        if state.held:
            if state.held not in here:
                return self._move(state, state.held, space)
            # Clicking again goes on to the next piece in the space, and at last lets go.
            here = here[here.index(state.held) + 1 :]
            if not here:
                return replace(state, held=None)
        elif tool == "ask" and (changes := state.solved.ui.click(position, space)):
            return self._edit(state, changes)
        if not here:
            raise ScenarioError(f"there is no piece on {space}. Click a piece, then where it should go.")
        return replace(state, held=here[0], selected=position.index(here[0]), frame=0)

    def _control(self, state: ExhibitState, event: UiEvent, context: Context) -> ExhibitState:
        for button in state.solved.buttons:
            if event.id == f"action.{button.id}":
                pressed = self._go_to(
                    state, press(button, state.solved.scenario, state.solved.house, context.dice)
                )
                # The trace was of a deed that is now done.
                return replace(pressed, frame=0) if button.carries_out else pressed
        bound = bindings(self.spec, state).get(event.id)
        if bound is None:
            return state  # A second click on a control that the first one took away.
        changes = bound.changes(event.value)
        path: Any = next(iter(changes), ())
        if len(changes) == 1 and path[:1] == ("piece",) and path[2:] == ("name",):
            position = state.solved.position
            old = position.pieces[path[1]].name
            if not changes[path]:
                raise ScenarioError(f"{quoted(old)} needs a name.")
            changes = edits.rename(state.solved.game, position, old, changes[path])
        edited = self._edit(state, changes, sliding=event.id if bound.control.kind == "number" else "")
        if (
            edited.solved.fault
            and bound.control.kind == "text"
            and state.solved.ruling
            and not self.spec.sandbox
        ):
            raise edited.solved.fault
        return edited
