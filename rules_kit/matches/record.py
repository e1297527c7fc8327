"""A game as a tree of the moves that were tried, with the dice that fell."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

from rules_kit.core.errors import ScenarioError
from rules_kit.core.moves import Move
from rules_kit.core.ruling import Ruling

from .players import Attempt, Player, seen_through
from .state import State

PERSON = "person"


@dataclass(frozen=True)
class Node:
    """One complete move. Its ask holds every roll and decision, so it replays without the seed."""

    parent: int
    """The number of the move that it follows. Moves count from 1, and 0 is the start."""
    move: Move
    faces: tuple[int, ...]
    """What each die showed, in the order of rolling."""
    after: State = field(compare=False, repr=False)
    told: str = field(compare=False)
    """Its line in the move list, if it has one."""
    turn: int = field(compare=False)
    """Which turn it belongs to, from 1. Setting up is turn 0."""


@dataclass(frozen=True)
class Record:
    """It never changes once made. `current` is the number of the move that led to the position on show."""

    start: State
    seed: int
    seats: Mapping[str, str]
    """What plays each side: `PERSON`, or a kind of `PLAYERS`."""
    nodes: tuple[Node, ...] = ()
    current: int = 0

    def state_after(self, number: int) -> State:
        return self.nodes[number - 1].after if number else self.start

    @property
    def state(self) -> State:
        return self.state_after(self.current)

    def line(self, number: int) -> list[int]:
        """The numbers of the moves that lead to this one, and then its own."""
        numbers = []
        while number:
            numbers.append(number)
            number = self.nodes[number - 1].parent
        return numbers[::-1]

    def replies(self, number: int) -> list[int]:
        """The moves that have been tried after this one, the newest last."""
        return [at for at, node in enumerate(self.nodes, 1) if node.parent == number]

    def mover(self, number: int) -> str:
        """Whose move it was. A roll before the first turn is everyone's, and so nobody's."""
        node = self.nodes[number - 1]
        return "" if node.faces and not node.turn else self.state_after(node.parent).to_play

    @property
    def turns(self) -> int:
        """How many turns have had a move so far."""
        return self.nodes[self.current - 1].turn if self.current else 0

    def random(self, purpose: str, fallen: int = 0) -> Random:
        """The same numbers whenever the game is this many moves old, so going back buys no better dice."""
        return Random(f"{self.seed} {len(self.line(self.current))} {purpose} {fallen}")

    @cached_property
    def forced(self) -> Attempt | None:
        """The next move, if it leaves no choice, rolled for and taken as far as any decision within it."""
        move = self.state.forced
        return seen_through(self.state, move, {}, self.random("dice")) if move else None

    def _turn_now(self) -> int:
        if self.state.turn is None:
            return self.turns
        if self.current and self.state_after(self.nodes[self.current - 1].parent).turn == self.state.turn:
            return self.turns
        return self.turns + 1

    def with_move(self, move: Move, faces: tuple[int, ...] = (), ruling: Ruling | None = None) -> "Record":
        """The record after one more complete move. Pass its ruling if `State.rule_on` has just given it."""
        for number in self.replies(self.current):
            if self.nodes[number - 1].move == move:
                return replace(self, current=number)
        state = self.state
        ruling = ruling or state.rule_on(move)
        if ruling.needs or ruling.after is None:
            raise ScenarioError(f"the move is not finished. {ruling.needs.prompt if ruling.needs else ''}")
        told = state.play.told(state.asking(move).position, ruling)
        node = Node(self.current, move, faces, State(ruling.after, state.house), told, self._turn_now())
        return replace(self, nodes=(*self.nodes, node), current=len(self.nodes) + 1)

    def played_on(self, players: Mapping[str, Player]) -> "Record":
        """The record after the next move, in a game in which every side is among `players`."""
        state = self.state
        move = state.forced or players[state.to_play].choose(state, self.random("choice"))
        move, ruling, fallen = seen_through(state, move, players, self.random("dice"))
        return self.with_move(move, tuple(face for _, face in fallen), ruling)
