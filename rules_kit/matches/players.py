"""The players that need no person, and how a move is seen through to its end."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple, Protocol

from rules_kit.core.dice import Die
from rules_kit.core.moves import Move
from rules_kit.core.play import Chance, Decision
from rules_kit.core.ruling import Ruling

from .state import State


class Player(Protocol):
    def choose(self, state: State, random: Random) -> Move: ...

    def decide(self, asking: State, decision: Decision, random: Random) -> Any: ...


class Computer:
    """The book. It sees only what its side may see."""

    def choose(self, state: State, random: Random) -> Move:
        return state.play.advise(state.seen_by(state.to_play), random).move

    def decide(self, asking: State, decision: Decision, random: Random) -> Any:
        return asking.play.decide(asking.seen_by(decision.player), decision)


class AtRandom:
    """It picks any piece that has a move, or none, and then any of its moves."""

    def choose(self, state: State, random: Random) -> Move:
        pieces = [*state.play.actors(state.position), ""]
        random.shuffle(pieces)
        listed = (list(state.play.moves(state.position, piece)) for piece in pieces)
        return random.choice(next(filter(None, listed)))

    def decide(self, asking: State, decision: Decision, random: Random) -> Any:
        return random.choice(decision.options)


PLAYERS: Mapping[str, Player] = {"computer": Computer(), "random": AtRandom()}


class Attempt(NamedTuple):
    """A move as far as it has got, its ruling, and the dice that have fallen for it."""

    move: Move
    ruling: Ruling
    fallen: tuple[tuple[Die, int], ...] = ()


def seen_through(state: State, move: Move, players: Mapping[str, Player], dice: Random) -> Attempt:
    """Roll and decide until the move is complete, or waits for a side that is not among `players`."""
    fallen: tuple[tuple[Die, int], ...] = ()
    while True:
        ruling, asking = state.rule_on(move), state.asking(move)
        needs = ruling.needs
        if isinstance(needs, Chance):
            faces = [dice.choice(die.faces) for die in needs.dice]
            fallen += tuple(zip(needs.dice, faces, strict=True))
            changes = needs.enter(faces)
        elif needs and needs.player in players:
            changes = needs.choose(players[needs.player].decide(asking, needs, dice))
        else:
            return Attempt(move, ruling, fallen)
        move = Move.of(asking.scenario.change(changes))
