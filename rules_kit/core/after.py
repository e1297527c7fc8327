"""The one place where events are applied to a scenario, to give the position afterwards."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from . import limits
from .board.schema import Board
from .events import Changed, Damaged, Entered, Event, Moved, Paid, Removed, TerrainChanged
from .game import Game, Position, Question
from .input.schema import Schema, checked
from .input.validate import repaint
from .ruling import Ruling
from .scenario import Scenario
from .state import given_keys, into_state, out_of_state


class _Tables:
    """A scenario's pieces, state and terrain as plain tables that events change in place."""

    def __init__(self, game: Game[Any], position: Position[Any]) -> None:
        self.game = game
        self.pieces = {piece.name: piece.as_data() for piece in position.pieces}
        self.state: dict[str, Any] = position.scenario.get("state", {})
        self.terrain: dict[str, str] = {}

    def _set(self, event: Paid | Changed, value: Any) -> None:
        if event.of == "piece":
            self.pieces[event.holder][event.key] = value or None  # A piece leaves out what it lacks.
        elif event.of == "player":
            self.state.setdefault("players", {}).setdefault(event.holder, {})[event.key] = value
        else:
            self.state[event.key] = value

    def apply(self, event: Event) -> None:
        match event:
            case Moved():
                self.pieces[event.piece] |= self.game.standing_on(event.path[-1])
            case Damaged() if event.health is not None:
                self.pieces[event.piece]["health"] = event.health or None
            case Removed(kept=True):
                self.pieces[event.piece]["at"] = None
            case Removed():
                del self.pieces[event.piece]
            case Entered():
                piece = self.pieces.setdefault(event.piece, {"name": event.piece, **(event.keys or {})})
                piece |= self.game.standing_on(event.space)
            case Paid() if event.left is not None:
                self._set(event, event.left)
            case Changed():
                self._set(event, event.value)
            case TerrainChanged():
                self.terrain[event.space] = event.terrain


def played(game: Game[Any], position: Position[Any], events: Iterable[Event]) -> Scenario | None:
    """The scenario once these events have happened, or None if it would hold too many pieces."""
    tables = _Tables(game, position)
    for event in events:
        tables.apply(event)
    if len(tables.pieces) > limits.PIECES:
        return None
    changes: dict[Any, Any] = {"piece": list(tables.pieces.values()) or None, "state": tables.state}
    if tables.terrain:
        changes["board"] = checked(Board, position.scenario.get("board"), "board").as_data()
        changes |= repaint(position, tables.terrain)
    return position.scenario.change(changes)


def _played_out(
    game: Game[Any],
    question: Question[Any, Any],
    typed: Scenario,
    position: Position[Any],
    ask: Schema,
    events: Iterable[Event],
) -> Scenario | None:
    """Apply events, and leave each value of the state where the scenario as `typed` keeps it.

    A scenario with no `[state]` gets one only for what its ask has no key for.
    """
    standard = position.scenario.change({"ask": ask.as_data()})
    before = into_state(standard, question.state_keys(position))
    after = played(game, replace(position, scenario=before), events)
    if after is None or not after.get("state"):
        return after
    state = checked(game.state or Schema, after.get("state"), "state")
    homes = question.state_keys(replace(position, scenario=after, state=state))
    in_ask = given_keys(typed, homes)
    if not typed.get("state"):
        in_ask += [key for key, home in homes.items() if not home.prefers_state]
    return out_of_state(after, {key: homes[key] for key in in_ask})


def with_after(
    game: Game[Any],
    question: Question[Any, Any],
    typed: Scenario,
    position: Position[Any],
    ask: Schema,
    ruling: Ruling,
) -> Ruling:
    """The ruling on a deed with its `after`, if the deed is legal and waits for nothing."""
    if question.next_ask is None or not ruling.answer.get("legal", True):
        return ruling
    if ruling.needs and not ruling.events:
        return ruling
    then = {} if ruling.needs else question.next_ask(position, ask, ruling)
    if then is None:
        return ruling
    so_far = _played_out(game, question, typed, position, ask, ruling.events)
    if so_far is None:
        return ruling
    so_far = so_far.change(then)
    *earlier, last = ruling.steps
    steps = (*earlier, replace(last, position=so_far))
    return replace(ruling, steps=steps, after=None if ruling.needs else so_far)
