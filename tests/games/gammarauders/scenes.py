"""Short ways to set a Gammarauders scene."""

from random import Random

from rules_kit import Scenario
from rules_kit.core.input.validate import read_ask, read_question
from rules_kit.games import find_game, position_of
from tests.support import rule_on

GAME = find_game("gammarauders")


def piece(name, kind, at="A1", **keys):
    return {"name": name, "kind": kind, "at": at, **keys}


def scene(question, terrain=None, *pieces, readings=None, **ask):
    """`terrain` is a hex map, a whole board table, or None for no board."""
    board = {"grid": "hex", "map": terrain} if isinstance(terrain, str) else terrain
    keys = {"board": board, "piece": pieces, "ask": ask, "readings": readings or {}}
    return Scenario(game="gammarauders", question=question, **keys)


def ask(*args, **keys):
    return rule_on(scene(*args, **keys))


def _parts(scenario):
    question, position = read_question(GAME, scenario), position_of(scenario, {})
    return question, (position, read_ask(question, position), rule_on(scenario))


def buttons(scenario):
    question, parts = _parts(scenario)
    return {action.id: action for action in question.actions(*parts)}


def press(scenario, *ids, seed=0):
    rng = Random(seed)
    for button in ids:
        scenario = scenario.change(buttons(scenario)[button].draft(rng))
    return scenario


def figure(scenario, name):
    question, parts = _parts(scenario)
    return question.figures[name](*parts)
