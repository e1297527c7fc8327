"""Short ways to set a game in the middle of a turn."""

from rules_kit.core.moves import Move
from rules_kit.matches.state import State
from tests.games.monsterpocalypse.scenes import monster, piece, scene, unit


def giant(name, at, side="red", **keys):
    return monster(name, at, side, practice=True, **keys)


def tank(name, at=None, side="red", **keys):
    return unit(name, at, side, practice=True, **keys)


def tower(name, at):
    return piece("building", name, at, **{"def": 5})


def game(board, pieces, activation=None, phase=None, *, dice=10, power=0):
    """Red is to play. `dice` are in the active pool, or with no activation in the Monster Pool."""
    pools = {"unit_pool": dice if activation == "unit" else 10 - dice, "power_pool": power}
    turn = scene("turn", board, pieces, side="red", activation=activation, phase=phase, **pools)
    return State.starting(turn, {})


def turn(**ask):
    return Move("turn", ask)


def after(state, move):
    return State(state.rule_on(move).after, {})
