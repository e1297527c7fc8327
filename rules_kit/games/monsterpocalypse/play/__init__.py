"""Monsterpocalypse as a game, from set-up to victory, on the questions `set-up` and `turn`."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.moves import Advice, Move, Play
from rules_kit.core.play import Decision
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Scenario

from ..pieces import Piece, sides_of
from ..turn.legality import game_over
from . import guide, moves, opponent, start, words
from .situation import situation_of, turn_move


class Monsterpocalypse(Play[Piece]):
    most_turns = 400

    def start(self, position: Position[Piece]) -> Scenario:
        return start.as_game(position)

    def sides(self, position: Position[Piece]) -> Sequence[str]:
        return sides_of(position)

    def to_play(self, position: Position[Piece]) -> str:
        return situation_of(position).side

    def turn(self, position: Position[Piece]) -> object:
        return position.state.side

    def winner(self, position: Position[Piece]) -> str | None:
        over = game_over(position) if position.state.side else None
        return over.answer.get("winner") if over else None

    def actors(self, position: Position[Piece]) -> Sequence[str]:
        return [] if self.winner(position) else moves.actors(situation_of(position))

    def moves(self, position: Position[Piece], piece: str) -> Iterator[Move]:
        now = situation_of(position)
        if not self.winner(position):
            yield from moves.moves_of(now, piece) if piece else moves.moves_of_no_piece(now)

    def forced(self, position: Position[Piece]) -> Move | None:
        return None if self.winner(position) else moves.forced(situation_of(position))

    def objection(self, position: Position[Piece]) -> str | None:
        return start.objection(situation_of(position))

    def advise(self, position: Position[Piece], random: Random) -> Advice:
        return opponent.advise(situation_of(position), random)

    def decide(self, position: Position[Piece], decision: Decision) -> Any:
        return opponent.decide(situation_of(position), decision)

    def in_turn(self, position: Position[Piece], move: Move) -> Move:
        if move.question not in moves.LISTS:
            return move
        ask = {key: value for key, value in move.ask.items() if key not in ("action_pool", "power_pool")}
        return turn_move(move.label, **{move.question: ask}, **guide.skipping(position, move.question))

    def at_rest(self, position: Position[Piece], piece: str) -> Move:
        return guide.at_rest(situation_of(position), piece)

    def prompt(self, position: Position[Piece]) -> str:
        return guide.prompt(situation_of(position))

    def told(self, position: Position[Piece], ruling: Ruling) -> str:
        return words.told(situation_of(position), ruling)

    def rules_at_hand(self, position: Position[Piece]) -> Sequence[str]:
        return guide.rules_at_hand(situation_of(position))


PLAY = Monsterpocalypse()
