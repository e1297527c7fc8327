"""A series of simulated games, played by the book's readings and, if one is being tried, by a house rule."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rules_kit.core.scenario import Scenario
from rules_kit.matches.record import Record
from rules_kit.matches.simulate import Result, new_game, played_further
from rules_kit.matches.state import State

SEED = 1
"""The same as that of `rules-kit simulate`, so that both play the same games."""


@dataclass(frozen=True)
class Trial:
    """With a house rule, each game is played twice from the same seed: first without it, and then with it."""

    start: Scenario
    players: tuple[str, ...]
    games: int
    house_rule: Mapping[str, str]
    results: tuple[Result, ...] = ()
    under_way: Record | None = None

    @property
    def ways(self) -> tuple[Mapping[str, str], ...]:
        return ({}, self.house_rule) if self.house_rule else ({},)

    @property
    def total(self) -> int:
        return self.games * len(self.ways)

    @property
    def is_done(self) -> bool:
        return len(self.results) == self.total

    @property
    def series(self) -> list[tuple[Result, ...]]:
        """For each way of playing, the results of the games that have been played in every way."""
        ways = len(self.ways)
        whole = self.results[: len(self.results) // ways * ways]
        return [whole[way::ways] for way in range(ways)]

    @cached_property
    def record(self) -> Record:
        """The game under way, or else the next."""
        if self.under_way:
            return self.under_way
        number, way = divmod(len(self.results), len(self.ways))
        return new_game(State.starting(self.start, self.ways[way]), self.players, SEED, number)

    def one_move_on(self) -> "Trial":
        if later := played_further(self.record):
            return replace(self, under_way=later)
        return replace(self, results=(*self.results, Result.of(self.record)), under_way=None)
