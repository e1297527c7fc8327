"""Whole games between players that need no person, so that a group can see what a house rule does."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import match
from rules_kit.core.moves import DRAW
from rules_kit.core.words import counted, listed, sentence

from .players import PLAYERS
from .record import Record
from .state import State

UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Result:
    """How one game came out."""

    winner: str
    """A side, `DRAW` or `UNFINISHED`."""
    players: Mapping[str, str]
    turns: int

    @classmethod
    def of(cls, record: Record) -> "Result":
        return cls(record.state.winner or UNFINISHED, dict(record.seats), record.turns)

    def __str__(self) -> str:
        turns = counted(self.turns, "turn")
        if self.winner in self.players:
            return f"{sentence(self.winner)} ({self.players[self.winner]}) won in {turns}."
        return f"It was a draw after {turns}." if self.winner == DRAW else f"It is unfinished after {turns}."


def new_game(start: State, kinds: Sequence[str], seed: int, number: int) -> Record:
    """One game of a series, counted from 0, before its first move.

    The kinds of player are repeated to fill the seats, and move on one seat from each game to the next.
    """
    sides = start.play.sides(start.position)
    kinds = [match("kind of player", kind, PLAYERS) for kind in kinds]
    if not 0 < len(kinds) <= len(sides):
        raise ScenarioError(f"name 1 to {len(sides)} players, not {len(kinds)}, for {listed(sides)}.")
    seats = {side: kinds[(seat - number) % len(sides) % len(kinds)] for seat, side in enumerate(sides)}
    return Record(start, Random(f"{seed} {number}").getrandbits(31), seats)


def played_further(record: Record) -> Record | None:
    """The record after one more move, or None if the game has ended or has gone on too long."""
    if record.state.winner or len(record.nodes) >= limits.SIMULATED_MOVES:
        return None
    later = record.played_on({side: PLAYERS[kind] for side, kind in record.seats.items()})
    return later if later.turns <= record.start.play.most_turns else None


def played_out(record: Record) -> Record:
    """The record at the end of the game."""
    while later := played_further(record):
        record = later
    return record


def wins_by_side(results: Sequence[Result]) -> dict[str, int]:
    """How many games each side won, and then how many were drawn or unfinished, if any."""
    return dict.fromkeys(results[0].players, 0) | _tally([result.winner for result in results])


def wins_by_kind(results: Sequence[Result]) -> dict[str, int]:
    """The same for each kind of player."""
    winners = [result.players.get(result.winner, result.winner) for result in results]
    return dict.fromkeys(results[0].players.values(), 0) | _tally(winners)


def _tally(winners: Sequence[str]) -> dict[str, int]:
    return dict(sorted(Counter(winners).items(), key=lambda pair: pair[0] in (DRAW, UNFINISHED)))


def summary(results: Sequence[Result]) -> list[str]:
    """What a series of games showed, in a few sentences."""

    def shares(wins: Mapping[str, int]) -> str:
        return ", ".join(f"{name} {count} ({count / len(results):.0%})" for name, count in wins.items())

    turns = [result.turns for result in results]
    lines = [f"Wins by side: {shares(wins_by_side(results))}."]
    if len(set(results[0].players.values())) > 1:
        lines.append(f"Wins by player: {shares(wins_by_kind(results))}.")
    if len(set(turns)) == 1:
        return [*lines, f"Turns in a game: {turns[0]}."]
    average = sum(turns) / len(turns)
    return [*lines, f"Turns in a game: {average:.1f} on average, from {min(turns)} to {max(turns)}."]
