"""Short ways to set a scene and to carry on from it."""

from random import Random

from rules_kit import Scenario
from rules_kit.core.input.validate import read_ask, read_question
from rules_kit.games import find_game, position_of
from tests.support import rule_on

GAME = find_game("monsterpocalypse")


def piece(kind, name, at=None, **keys):
    return {"name": name, "kind": kind, "at": at, **keys}


def unit(name, at=None, side="red", **keys):
    return piece("unit", name, at, side=side, **keys)


def monster(name, at=None, side="red", **keys):
    return piece("monster", name, at, side=side, **keys)


def known(model, at=None, side="red", **keys):
    return {"name": model, "model": model, "at": at, "side": side, **keys}


def guards(*spaces, side="red"):
    return [unit(f"Guard {at}", at, side) for at in spaces]


def scene(question, board, pieces, /, **ask):
    """`board` is a map, or a size."""
    table = {"map": board} if isinstance(board, str) else {"size": board}
    return Scenario(game="monsterpocalypse", question=question, board=table, piece=pieces, ask=ask)


def ask(question, board, pieces, /, **keys):
    return rule_on(scene(question, board, pieces, **keys))


def buttons(scenario):
    question, position = read_question(GAME, scenario), position_of(scenario, {})
    found = question.actions(position, read_ask(question, position), rule_on(scenario))
    return {action.id: action for action in found}


def press(scenario, button="do", seed=0):
    return scenario.change(buttons(scenario)[button].draft(Random(seed)))


def click(scenario, space):
    return scenario.change(read_question(GAME, scenario).click(position_of(scenario, {}), space))


def then(scenario, question, **keys):
    """Do what the scenario asks about, and ask something else."""
    return press(scenario).change({"question": question, "ask": keys})
