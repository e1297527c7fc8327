"""How a rule set is played as a game. A game's whole state is a scenario, and a move is a question."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, NamedTuple

from .game import P, Position
from .play import Decision
from .ruling import Ruling
from .scenario import Scenario

DRAW = "draw"


@dataclass(frozen=True)
class Move:
    """One of a game's own questions, with its ask. It may still wait for dice and decisions."""

    question: str
    ask: Mapping[str, Any]
    label: str = field(default="", compare=False)
    """A few words that would fit a button, such as "Titan to L8"."""

    @classmethod
    def of(cls, scenario: Scenario) -> "Move":
        return cls(scenario.get("question"), scenario.get("ask", {}))

    def asked_of(self, scenario: Scenario) -> Scenario:
        """The scenario with this question in place of its own."""
        return scenario.change({"question": self.question, "ask": self.ask})


class Advice(NamedTuple):
    """The book's choice, and a sentence on why."""

    move: Move
    why: str


class Play(ABC, Generic[P]):
    """What is needed to play a rule set from start to finish.

    It holds no rule: `solve` rules on every move, and a ruling's `after` is the next position. Unless a
    method says otherwise, it ignores the position's own question.
    """

    has_secrets = False
    """Whether players hold things that the others must not see."""
    tables: tuple[str, ...] = ()
    """The figures that a player needs beside the board, such as their hand."""
    most_turns = 200
    """A simulated game that lasts longer is left unfinished."""

    @abstractmethod
    def start(self, position: Position[P]) -> Scenario:
        """Any position as a game, with all that outlasts a move in `[state]`. A game is left as it is.

        It raises a `ScenarioError` that says what is missing from a position that cannot be played.
        """

    @abstractmethod
    def sides(self, position: Position[P]) -> Sequence[str]:
        """The players, spelt as `to_play`, `winner` and each `Decision` spell them. They never change."""

    @abstractmethod
    def to_play(self, position: Position[P]) -> str:
        """Who chooses the next move."""

    @abstractmethod
    def turn(self, position: Position[P]) -> object:
        """Anything that changes exactly when a new turn begins, or None before the first."""

    @abstractmethod
    def winner(self, position: Position[P]) -> str | None:
        """A side, `DRAW`, or None while the game goes on."""

    @abstractmethod
    def actors(self, position: Position[P]) -> Sequence[str]:
        """The pieces that may have a move now."""

    @abstractmethod
    def moves(self, position: Position[P], piece: str) -> Iterator[Move]:
        """Every legal move of one piece or, for "", those that are no piece's, such as ending a phase."""

    @abstractmethod
    def forced(self, position: Position[P]) -> Move | None:
        """The move that is made for whoever is to play, as it leaves no choice: a deal, an empty phase."""

    @abstractmethod
    def objection(self, position: Position[P]) -> str | None:
        """Why the position's own question is no move in a game, as when its ask overrides the state."""

    @abstractmethod
    def advise(self, position: Position[P], random: Random) -> Advice:
        """The book's move. It is given only what `seen_by` shows the player, and `random` breaks ties."""

    def decide(self, position: Position[P], decision: Decision) -> Any:
        """The book's option for what the position's own question waits for, as `seen_by` shows it."""
        return decision.options[0]

    def seen_by(self, position: Position[P], side: str) -> Scenario:
        """The scenario, with its question, less whatever is hidden from this side."""
        return position.scenario

    def in_turn(self, position: Position[P], move: Move) -> Move:
        """A plain move or attack, such as one of the `options`, as it is asked in a game."""
        return move

    @abstractmethod
    def at_rest(self, position: Position[P], piece: str) -> Move:
        """The question to show a person who is to play. `piece` acted last, and may have more to do."""

    @abstractmethod
    def prompt(self, position: Position[P]) -> str:
        """Whose turn it is and what they can do, in a line. Once the game is over, its result."""

    @abstractmethod
    def told(self, position: Position[P], ruling: Ruling) -> str:
        """The position's own deed in a few words, for the move list, or "" if it is not worth a line."""

    def rules_at_hand(self, position: Position[P]) -> Sequence[str]:
        """The ids of the rules that the next choice turns on, the most basic first, for a coach."""
        return ()
