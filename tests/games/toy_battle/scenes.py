"""Short ways to set up a Toy Battle System position."""

from hypothesis import settings

from rules_kit import Scenario
from rules_kit.core.input.validate import read_ask
from rules_kit.games import find_game, position_of
from tests.support import rule_on

SEEDED = settings(derandomize=True, deadline=None, max_examples=120, database=None)


def scene(game, question, rows, /, *, grid="square", who=None, others=(), readings=None, **ask):
    """Rows of the map are parted by slashes. Gorgo stands on A1 unless `who` says otherwise."""
    gorgo = {"name": "Gorgo", **({} if who and "legs" in who else {"at": "A1"}), **(who or {})}
    keys = (
        {"board": {"grid": grid, "map": rows.replace("/", "\n")}, "piece": [gorgo, *others]} if rows else {}
    )
    if question in ("move", "knock-back", "knock-down"):
        ask = {"piece": "Gorgo", **ask}
    elif question in ("range", "direction") and rows:
        ask = {"from": "Gorgo", **ask}
    return Scenario(game=game, question=question, ask=ask, readings=readings or {}, **keys)


def board(*args, **keys):
    return rule_on(scene("tbs-board", *args, **keys))


def bricks(*args, **keys):
    return rule_on(scene("tbs-brickfield", *args, **keys))


def parts(scenario):
    """The question, and the position, ask and ruling that its actions and figures take."""
    question = find_game(scenario.get("game")).questions[scenario.get("question")]
    position = position_of(scenario, {})
    return question, (position, read_ask(question, position), rule_on(scenario))


def press(scenario, action, random=None):
    question, given = parts(scenario)
    return scenario.change({one.id: one for one in question.actions(*given)}[action].draft(random))


def click(scenario, space):
    question, (position, *_) = parts(scenario)
    changes = question.click(position, space)
    return scenario.change(changes) if changes else None


def figure(scenario, name):
    question, given = parts(scenario)
    return question.figures[name](*given)
