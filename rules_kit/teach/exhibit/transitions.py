"""How an exhibit goes from one scenario to the next, and from one stop of a trace to another."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from rules_kit.core.input.validate import question_name
from rules_kit.core.scenario import Changes, Scenario
from rules_kit.core.ui import Button
from rules_kit.games import position_of

from ..moment import busy_stops
from ..solved import Solved
from .buttons import press
from .edits import redrafted
from .state import Earlier, ExhibitSpec, ExhibitState, Motion

UNDO_DEPTH = 100


def fresh(spec: ExhibitSpec, solved: Solved) -> ExhibitState:
    """An exhibit as it opens on a scenario. An empty sandbox opens ready for its first piece."""
    is_empty = spec.sandbox and solved.position.board and not solved.position.pieces and not solved.ruling
    return ExhibitState(
        solved=solved,
        origin=solved.scenario,
        stage="" if spec.stepping else None,
        tool=f"add:{next(iter(solved.game_ui.stock))}" if is_empty else "",
        selected=solved.chosen or "",
        unfolded=frozenset(["why"] if spec.why else []),
    )


def remembered(state: ExhibitState) -> tuple[Earlier, ...]:
    now = Earlier(state.solved.scenario, state.origin, state.fallen, state.selected)
    return (*state.history, now)[-UNDO_DEPTH:]


def load(spec: ExhibitSpec, state: ExhibitState, scenario: Scenario) -> ExhibitState:
    """Start again from a scenario, in one step that Undo takes back."""
    return replace(
        fresh(spec, Solved.of(scenario, state.solved.house)),
        history=state.history if scenario == state.solved.scenario else remembered(state),
        unfolded=state.unfolded,
        pin=state.pin if scenario.get("game") == state.solved.game.id else None,
        recent=state.recent,
        name=state.name if scenario == state.origin else "",
        serial=state.serial,
    )


def _showing(state: ExhibitState, solved: Solved) -> ExhibitState:
    if solved.game is state.solved.game and state.solved.position.board and not state.tool:
        solved = replace(solved, earlier_cast=state.solved.cast)
    tool = state.tool if solved.game is state.solved.game else ""
    selected = solved.chosen if solved.chosen and solved.chosen != state.solved.chosen else state.selected
    state = replace(state, row=None, spend=0, looking=None)
    return replace(state, solved=solved, tool=tool, selected=selected, held=None, last=None, instead=())


def under(state: ExhibitState, house: Mapping[str, str]) -> ExhibitState:
    """The same position under these house rules, with nothing left that was worked out under others."""
    if house == state.solved.house:
        return state
    return replace(_showing(state, Solved.of(state.solved.scenario, house)), pin=None, motion=Motion())


def undo(state: ExhibitState) -> ExhibitState:
    *history, earlier = state.history
    back = _showing(state, Solved.of(earlier.scenario, state.solved.house))
    back = replace(back, origin=earlier.origin, fallen=earlier.fallen, selected=earlier.selected)
    name = state.name if earlier.origin == state.origin else ""
    return replace(back, history=tuple(history), sliding="", name=name)


def _counts(state: ExhibitState) -> dict[str, int]:
    return {meter.label: meter.value for meter in state.moment.overlay.meters}


def filled_in(scenario: Scenario, like: Solved) -> Scenario:
    ui = like.game_ui.questions[question_name(like.game, scenario)]
    return scenario.change(ui.suggest(position_of(scenario, like.house)) or {})


def go_to(spec: ExhibitSpec, state: ExhibitState, scenario: Scenario, *, sliding: str = "") -> ExhibitState:
    """Show a changed scenario. A position that cannot exist is refused; a question may be unfinished."""
    before = state.solved
    if scenario == before.scenario:
        return state
    if spec.sandbox:
        scenario = filled_in(scenario, before)
    # One pull of a slider is one step to undo.
    history = state.history if sliding and sliding == state.sliding else remembered(state)
    now = replace(_showing(state, Solved.of(scenario, before.house)), history=history, sliding=sliding)
    if sliding or state.tool:
        return now
    seen = state.moment.events
    return replace(now, motion=Motion(pieces=now.moment.events != seen, seen=seen, counts=_counts(state)))


def mended(solved: Solved, changes: Changes) -> Scenario:
    """A changed scenario, less whatever in its ask the change has outdated, and with the gaps filled."""
    scenario = redrafted(solved.scenario, changes)
    if scenario.get("question") != solved.scenario.get("question"):
        return scenario
    outdated = solved.ui.mend(solved.position, position_of(scenario, solved.house))
    repaired = scenario.change(outdated or {})
    return scenario if repaired == scenario else filled_in(repaired, solved)


def edit(spec: ExhibitSpec, state: ExhibitState, changes: Changes, *, sliding: str = "") -> ExhibitState:
    return go_to(spec, state, mended(state.solved, changes), sliding=sliding)


def _at_the_dice(now: ExhibitState, before: Solved, *, again: bool) -> ExhibitState:
    """On the rail, dice are seen to fall: go to the stop of the first that are new."""
    old = () if again else [roll.stage for roll in before.rolls if roll.has_fallen]
    new = (roll.stage for roll in now.solved.rolls if roll.has_fallen and roll.stage not in old)
    stage = next(new, "")
    return replace(now, stage=stage) if stage or again else now


def pressed(spec: ExhibitSpec, state: ExhibitState, button: Button, dice: Random) -> ExhibitState:
    """The exhibit after one of its game's buttons."""
    before = state.solved
    scenario, fallen, done = press(button, before.scenario, before.house, dice)
    now = go_to(spec, state, scenario)
    if fallen:
        goes_on = before.has_rolled and not button.takes_back
        now = replace(
            now,
            fallen=(*state.fallen, *fallen) if goes_on else fallen,
            motion=replace(now.motion, dice=True, pieces=True),
        )
    if done:
        now = replace(now, stage="" if spec.stepping else None, done=done)
    elif fallen and now.stage is not None:
        now = _at_the_dice(now, before, again=button.takes_back)
    if done and (done != before.scenario or not before.ui.plays_out):
        last = replace(Solved.of(done, before.house), earlier_cast=now.solved.earlier_cast)
        now = replace(now, last=last, motion=replace(now.motion, pieces=True))
    return now


def at_stop(state: ExhibitState, number: int) -> ExhibitState:
    """Another stop of the trace. Going forward, what happens there is seen to happen."""
    forward = state.stop is not None and number > state.stop
    stage = state.solved.stops[number].stage
    dice_fall = forward and any(roll.stage == stage for roll in state.solved.rolls)
    return replace(state, stage=stage, motion=Motion(dice=dice_fall, pieces=forward), instead=())


def stepped(state: ExhibitState, way: int) -> ExhibitState:
    """The next stop where anything happens, or for a `way` of -1 the one before."""
    if state.stop is None:
        return state
    beyond = [number for number in busy_stops(state.solved)[::way] if (number - state.stop) * way > 0]
    return at_stop(state, beyond[0]) if beyond else state


def play(state: ExhibitState) -> ExhibitState:
    """Run through the trace by itself: on from here, or from its start if it has ended."""
    if state.moment.is_end:
        return replace(state, stage="", playing=True, motion=Motion(dice=True, pieces=True))
    return tick(state)


def tick(state: ExhibitState) -> ExhibitState:
    onward = stepped(state, 1)
    return replace(onward, playing=not onward.moment.is_end)
