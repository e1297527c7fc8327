"""Gammarauders as a whole game, with the practice deck."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from rules_kit.core.input.schema import match
from rules_kit.core.moves import DRAW, Advice, Move, Play
from rules_kit.core.play import Decision
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Scenario

from ..pieces import GammaPiece, GammaPosition
from . import guide, opponent, secrets, start
from .moves import Moves


class Gammarauders(Play[GammaPiece]):
    has_secrets = True
    most_turns = 60
    tables = ("cards", "players")

    def start(self, position: GammaPosition) -> Scenario:
        return start.as_game(position)

    def sides(self, position: GammaPosition) -> Sequence[str]:
        return list(position.state.players)

    def to_play(self, position: GammaPosition) -> str:
        return secrets.whose_go(position)

    def turn(self, position: GammaPosition) -> object:
        """A turn is a whole round, as it is in the game's own rules."""
        state = position.state
        return state.round if state.step and not state.undealt else None

    def winner(self, position: GammaPosition) -> str | None:
        state = position.state
        if state.winner:
            return match("player", state.winner, state.players)
        return DRAW if state.is_out_of_rounds else None

    def actors(self, position: GammaPosition) -> Sequence[str]:
        return [] if self.winner(position) else [piece.name for piece in Moves(position).actors]

    def moves(self, position: GammaPosition, piece: str) -> Iterator[Move]:
        return iter(()) if self.winner(position) else Moves(position).of(piece)

    def forced(self, position: GammaPosition) -> Move | None:
        return None if self.winner(position) else Moves(position).forced

    def objection(self, position: GammaPosition) -> str | None:
        return start.objection(position)

    def advise(self, position: GammaPosition, random: Random) -> Advice:
        return opponent.advise(Moves(position), random)

    def decide(self, position: GammaPosition, decision: Decision) -> Any:
        return opponent.decide(Moves(position), decision)

    def seen_by(self, position: GammaPosition, side: str) -> Scenario:
        return secrets.seen_by(position, side)

    def at_rest(self, position: GammaPosition, piece: str) -> Move:
        return guide.at_rest(Moves(position), piece)

    def prompt(self, position: GammaPosition) -> str:
        return guide.prompt(Moves(position))

    def told(self, position: GammaPosition, ruling: Ruling) -> str:
        return guide.told(Moves(position), ruling)

    def rules_at_hand(self, position: GammaPosition) -> Sequence[str]:
        return guide.rules_at_hand(Moves(position))


PLAY = Gammarauders()
