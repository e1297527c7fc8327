"""The book as a player."""

from random import Random

from rules_kit.core.moves import Advice

from . import moves
from .situation import Situation


def advise(now: Situation, random: Random) -> Advice:
    for name in moves.actors(now):
        if found := [move for move in moves.moves_of(now, name) if "step" not in move.ask]:
            return Advice(random.choice(found), "It is one of its legal moves.")
    return Advice(moves.moves_of_no_piece(now)[-1], "There is nothing else to do.")
