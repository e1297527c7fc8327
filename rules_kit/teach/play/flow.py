"""How a game on the Play page goes on: a person's deeds, the book's moves, and going back."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.events import Rolled
from rules_kit.core.moves import Move
from rules_kit.core.play import Chance
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Scenario
from rules_kit.matches.players import Attempt, Computer, Player, seen_through
from rules_kit.matches.record import Record

from ..exhibit.state import ExhibitState, Motion
from ..exhibit.transitions import fresh, go_to
from ..rolls import Fallen
from ..solved import Solved
from .state import PlaySpec, PlayState


def _showing(spec: PlaySpec, state: PlayState, scenario: Scenario) -> ExhibitState:
    """The board on another scenario, with the same folds open and each piece in the same colours."""
    before, house = state.board, state.record.state.house
    solved = replace(Solved.of(scenario, house), earlier_cast=before.solved.cast)
    unfolded = before.unfolded - {"why", "assumptions", "readings", "more"}
    return replace(fresh(spec.playing, solved), unfolded=unfolded, serial=state.serial)


def _after_the_dice(ruling: Ruling) -> list[str]:
    """The rules of the steps that follow a ruling's last roll."""
    rolled = (at for at, step in enumerate(ruling.steps, 1) if Rolled in map(type, step.events))
    return [step.rule for step in ruling.steps[max(rolled, default=0) :]]


def _coached(spec: PlaySpec, state: PlayState, ruling: Ruling | None) -> PlayState:
    """The coach brings in one rule for each of a person's choices: what matters next, or what just happened.

    It is silent while the book plays. When the game ends, it tells all that is new in how it did.
    """
    now, untold = state.record.state, spec.coach.keys() - set(state.coached)
    if now.winner and ruling:
        new = [rule for rule in dict.fromkeys(_after_the_dice(ruling)) if rule in untold]
    elif spec.coach and state.is_open_to_taps:
        at_hand = now.play.rules_at_hand(now.position)
        cited = [step.rule for step in ruling.steps] if ruling else []
        new = [rule for rule in (*at_hand, *cited) if rule in untold][:1]
        if not new and set(state.coaching) <= set(at_hand):
            return state
    else:
        new = []
    return replace(state, coaching=tuple(new), coached=(*state.coached, *new))


def at_rest(spec: PlaySpec, state: PlayState, last: Solved | None = None, fallen: Fallen = ()) -> PlayState:
    """The page between two moves, with the deed that led there."""
    state = replace(state, fallen=(), binding=None, advice=None)
    now = state.record.state
    asked = now.play.at_rest(now.position, (last and last.chosen) or "").asked_of(now.scenario)
    board = _showing(spec, state, asked)
    if last:
        board = replace(board, last=replace(last, earlier_cast=board.solved.earlier_cast), fallen=fallen)
    return _coached(spec, replace(state, board=board), last.ruling if last else None)


def _with_attempt(record: Record, attempt: Attempt) -> Record:
    return record.with_move(attempt.move, tuple(face for _, face in attempt.fallen), attempt.ruling)


def _is_told(record: Record) -> bool:
    return bool(record.nodes[record.current - 1].told)


def past_formalities(record: Record) -> Record:
    """The record after each move that leaves no choice and is not worth a line, such as an empty phase."""
    while attempt := record.forced:
        if attempt.ruling.needs or _is_told(onward := _with_attempt(record, attempt)):
            break
        record = onward
    return record


def _recorded(spec: PlaySpec, state: PlayState, attempt: Attempt, motion: Motion) -> PlayState:
    """The page after a complete move. One that is not worth a line leaves the last deed on show."""
    before, record = state.record.state, _with_attempt(state.record, attempt)
    if _is_told(record):
        last: Solved | None = Solved.of(attempt.move.asked_of(before.scenario), before.house)
    else:
        last, motion = None, Motion()
    after = at_rest(spec, replace(state, record=past_formalities(record)), last, attempt.fallen)
    counts = {meter.label: meter.value for meter in state.board.moment.overlay.meters}
    return replace(after, board=replace(after.board, motion=replace(motion, counts=motion.counts or counts)))


def _attempted(spec: PlaySpec, state: PlayState, attempt: Attempt) -> PlayState:
    """The page with a move recorded, or else on the board and waiting for a person's choice."""
    motion = Motion(dice=bool(attempt.fallen), pieces=True)
    attempt = attempt._replace(fallen=(*state.fallen, *attempt.fallen))
    if attempt.ruling.needs is None:
        return _recorded(spec, state, attempt, motion)
    asked = attempt.move.asked_of(state.record.state.scenario)
    state = under_way(spec, state, asked, attempt.fallen, attempt.move)
    return replace(state, board=replace(state.board, motion=motion))


def under_way(
    spec: PlaySpec, state: PlayState, scenario: Scenario, fallen: Fallen, binding: Move | None
) -> PlayState:
    """The page in the middle of a move that a person must finish."""
    board = replace(_showing(spec, state, scenario), fallen=fallen)
    return replace(state, board=board, fallen=fallen, binding=binding, advice=None)


def _seen_through(spec: PlaySpec, state: PlayState, move: Move) -> PlayState:
    """Roll for a move and make the book's decisions, until it is recorded or a person must choose."""
    dice = state.record.random("dice", len(state.fallen))
    return _attempted(spec, state, seen_through(state.record.state, move, state.machines, dice))


def _moved_by(spec: PlaySpec, state: PlayState, players: Mapping[str, Player]) -> PlayState:
    """The page after the next move: the one that is forced, or else the choice of one of these players."""
    record, now = state.record, state.record.state
    if record.forced and record.forced.ruling.needs is None:
        return _attempted(spec, state, record.forced)
    return _seen_through(spec, state, now.forced or players[now.to_play].choose(now, record.random("choice")))


def _is_a_bare_roll(state: PlayState) -> bool:
    """Whether the next move is a roll that nobody chooses, such as a harvest."""
    return bool(state.waits_for_the_book and state.record.forced and state.record.forced.fallen)


def book_moves(spec: PlaySpec, state: PlayState) -> PlayState:
    """The book plays until there is something to see. Bare rolls in a row go by as one, and briskly."""
    rolls = 0
    while state.waits_for_the_book:
        is_bare = _is_a_bare_roll(state)
        state = _moved_by(spec, state, state.machines)
        if is_bare:
            rolls += 1
        if state.board.last and not (is_bare and _is_a_bare_roll(state)):
            break
    if rolls > 1 and is_bare:
        return replace(state, board=replace(state.board, motion=replace(state.board.motion, dice=False)))
    return state


def book_finishes(spec: PlaySpec, state: PlayState) -> PlayState:
    """The book plays until a person must choose, or with no person at the table to the end of a turn."""
    turn = state.record.state.turn
    while state.waits_for_the_book and (state.people or state.record.state.turn == turn):
        state = book_moves(spec, state)
    return state


def book_sets_up(spec: PlaySpec, state: PlayState) -> PlayState:
    """The book makes everybody's moves until the first turn."""
    while state.record.state.turn is None and not state.binding:
        state = _moved_by(spec, state, dict.fromkeys(state.record.seats, Computer()))
    return state


def _keeps(earlier: Any, now: Any) -> bool:
    """Whether an ask still holds all that an earlier one did. A list may be reworked as choices are made."""
    if isinstance(earlier, Mapping):
        return isinstance(now, Mapping) and all(_keeps(one, now.get(key)) for key, one in earlier.items())
    return now is not None if isinstance(earlier, list) else bool(earlier == now)


def _leaves_a_choice(solved: Solved) -> bool:
    """Whether a complete deed still has something that a player may decide, such as an optional trigger."""
    buttons = [one for one in solved.buttons if not one.carries_out and not one.takes_back]
    return bool(buttons or solved.places("") or any(stop.buttons or stop.inputs for stop in solved.stops))


def declared(spec: PlaySpec, state: PlayState) -> PlayState:
    """Bind a person to their draft, and let the book have its say in it. They still roll for themselves."""
    now = state.record.state
    while (decision := state.decision) and (machine := state.machines.get(decision.player)):
        asking = now.asking(Move.of(state.board.solved.scenario))
        option = machine.decide(asking, decision, state.record.random("choice"))
        board = go_to(spec.playing, state.board, asking.scenario.change(decision.choose(option)))
        state = replace(state, board=replace(board, motion=state.board.motion))
    state = replace(state, binding=Move.of(state.board.solved.scenario))
    return _finished_if_it_can_be(spec, state)


def _finished_if_it_can_be(spec: PlaySpec, state: PlayState) -> PlayState:
    """A move that cannot be taken back needs no confirming. The book rolls for its own."""
    board, now = state.board, state.record.state
    ruling, move = board.solved.ruling, Move.of(board.solved.scenario)
    if ruling is None or not state.is_under_way:
        return state
    is_a_persons = now.to_play in state.people
    if isinstance(ruling.needs, Chance) and not is_a_persons:
        return _seen_through(spec, state, move)
    if ruling.after is None or (is_a_persons and _leaves_a_choice(board.solved)):
        return state
    return _recorded(spec, state, Attempt(move, now.rule_on(move), state.fallen), board.motion)


def after_a_touch(spec: PlaySpec, state: PlayState, board: ExhibitState, *, pressed: bool) -> PlayState:
    """The page once its board has answered a person. `pressed` tells a button from a tap or a slider."""
    move = Move.of(board.done or board.solved.scenario)
    if state.binding and not _keeps(state.binding.ask, move.ask):
        raise ScenarioError(f"finish this move first. {state.decision.prompt if state.decision else ''}")
    if board.fallen is not state.board.fallen:
        state = replace(state, fallen=board.fallen)
    if board.done:
        attempt = Attempt(move, state.record.state.rule_on(move), state.fallen)
        return _recorded(spec, state, attempt, board.motion)
    is_new = board.last is not state.board.last or board.solved is not state.board.solved
    if is_new and (board.last or board.solved).is_refused:
        board = replace(board, unfolded=board.unfolded | {"why"})
    elif is_new and (state.board.last or state.board.solved).is_refused:
        board = replace(board, unfolded=board.unfolded - {"why"})
    keeps_draft = board.solved.scenario == state.board.solved.scenario
    state = replace(state, board=board, advice=state.advice if keeps_draft else None)
    if state.decision and state.decision.player != state.record.state.to_play:
        return declared(spec, state) if pressed or state.is_under_way else state
    return _finished_if_it_can_be(spec, state)


def hinted(spec: PlaySpec, state: PlayState) -> PlayState:
    """The book's choice, drafted on the board."""
    now = state.record.state
    advice = now.play.advise(now.seen_by(now.to_play), state.record.random("choice"))
    board = _showing(spec, state, advice.move.asked_of(now.scenario))
    return replace(state, advice=advice, board=replace(board, motion=Motion(pieces=True)))


def hint_taken(spec: PlaySpec, state: PlayState) -> PlayState:
    """Make the hinted move, or the choice that the book would make in the move under way."""
    if state.advice:
        return _seen_through(spec, state, state.advice.move)
    move = Move.of(state.board.solved.scenario)
    if decision := state.decision:
        asking = state.record.state.asking(move)
        option = Computer().decide(asking, decision, state.record.random("choice"))
        move = Move.of(asking.scenario.change(decision.choose(option)))
    return _seen_through(spec, state, move)


def gone_to(spec: PlaySpec, state: PlayState, number: int) -> PlayState:
    """The position after any move of the record, with that move's ruling. The book waits there."""
    record = replace(state.record, current=number)
    state = replace(state, record=past_formalities(record), paused=True)
    if not number:
        return at_rest(spec, state)
    node = record.nodes[number - 1]
    before = record.state_after(node.parent)
    last = Solved.of(node.move.asked_of(before.scenario), before.house)
    dice = [die for roll in last.rolls if roll.has_fallen for die in roll.dice]
    fallen = tuple(zip(dice, node.faces, strict=True)) if len(dice) == len(node.faces) else ()
    state = at_rest(spec, state, last if node.told else None, fallen)
    return replace(state, board=replace(state.board, motion=Motion(pieces=True)))
