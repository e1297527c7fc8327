"""Short ways to set a scene and to carry on from it."""

from rules_kit import Scenario
from tests import playing
from tests.support import rule_on


def piece(kind, name, at=None, **keys):
    return {"name": name, "kind": kind, "at": at, **keys}


def unit(name, at=None, side="red", **keys):
    return piece("unit", name, at, side=side, **keys)


def monster(name, at=None, side="red", **keys):
    return piece("monster", name, at, side=side, **keys)


def known(model, at=None, side="red", **keys):
    return {"name": model, "model": model, "at": at, "side": side, **keys}


def several(count, model, side="red"):
    """Copies of a known model, off the map."""
    return [known(model, side=side, name=f"{side} {model} {number + 1}") for number in range(count)]


def guards(*spaces, side="red"):
    return [unit(f"Guard {at}", at, side) for at in spaces]


def scene(question, board, pieces, /, **ask):
    """`board` is a map, or a size."""
    table = {"map": board} if isinstance(board, str) else {"size": board}
    return Scenario(game="monsterpocalypse", question=question, board=table, piece=pieces, ask=ask)


def ask(question, board, pieces, /, **keys):
    return rule_on(scene(question, board, pieces, **keys))


def press(scenario, button="do"):
    return playing.press(scenario, button)


def then(scenario, question, **keys):
    """Do what the scenario asks about, and ask something else."""
    return press(scenario).change({"question": question, "ask": keys})
