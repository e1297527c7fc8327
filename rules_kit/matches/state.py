"""Where a game stands, and how a move takes it on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.input.validate import read_question
from rules_kit.core.moves import Move, Play
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Scenario
from rules_kit.core.state import with_state
from rules_kit.games import find_game, find_play, position_of, solve


@dataclass(frozen=True)
class State:
    """A position between two moves, and the house rules that the game is played by."""

    scenario: Scenario
    house: Mapping[str, str]
    same_pieces: "State | None" = field(default=None, compare=False, repr=False)
    """A state that differs only in its question, so that the pieces need not be read again."""

    @classmethod
    def starting(cls, scenario: Scenario, house: Mapping[str, str]) -> "State":
        """Any position as a game, or a `ScenarioError` that says why it cannot be one."""
        return cls(find_play(scenario.get("game")).start(position_of(scenario, house)), house)

    @cached_property
    def play(self) -> Play[Any]:
        return find_play(self.scenario.get("game"))

    @cached_property
    def position(self) -> Position[Any]:
        if self.same_pieces is None:
            return position_of(self.scenario, self.house)
        question = read_question(find_game(self.scenario.get("game")), self.scenario)
        return with_state(question, replace(self.same_pieces.position, scenario=self.scenario, memo={}))

    @cached_property
    def to_play(self) -> str:
        return self.play.to_play(self.position)

    @cached_property
    def turn(self) -> object:
        return self.play.turn(self.position)

    @cached_property
    def winner(self) -> str | None:
        return self.play.winner(self.position)

    @cached_property
    def forced(self) -> Move | None:
        """The next move, if it leaves no choice."""
        return None if self.winner else self.play.forced(self.position)

    def moves(self) -> Iterator[Move]:
        """Every legal move."""
        for piece in (*self.play.actors(self.position), ""):
            yield from self.play.moves(self.position, piece)

    def asking(self, move: Move) -> "State":
        """The same position while a move is under way."""
        return State(move.asked_of(self.scenario), self.house, self)

    def seen_by(self, side: str) -> Position[Any]:
        if not self.play.has_secrets:
            return self.position
        return position_of(self.play.seen_by(self.position, side), self.house)

    def rule_on(self, move: Move) -> Ruling:
        """The ruling on a legal move, which has `after` or `needs`. Any other raises a `ScenarioError`."""
        if self.winner:
            raise ScenarioError("the game is over.")
        asking = self.asking(move)
        if objection := self.play.objection(asking.position):
            raise ScenarioError(objection)
        ruling = solve(asking.scenario, self.house)
        if ruling.answer.get("legal") is False:
            raise ScenarioError(f"{ruling.verdict} {ruling.steps[0].text}")
        if ruling.after is None and ruling.needs is None:
            raise ScenarioError(f"that is no move. {ruling.verdict}")
        return ruling
