"""Short ways to set up a Toy Battle System position."""

from hypothesis import settings

from rules_kit import Scenario
from tests.driving import Driver, lives_of
from tests.support import rule_on

UPRIGHT, ACROSS = {"legs": ["A1", "A2"]}, {"legs": ["A1", "B1"]}
SEEDED = settings(derandomize=True, deadline=None, max_examples=120, database=None)


def scene(game, question, rows, /, *, grid="square", who=None, others=(), readings=None, **ask):
    """Rows of the map are parted by slashes. Gorgo stands on A1 unless `who` says otherwise."""
    gorgo = {"name": "Gorgo", **(who or {})}
    if "legs" not in gorgo:
        gorgo.setdefault("at", "A1")
    keys = {}
    if rows:
        keys = {"board": {"grid": grid, "map": rows.replace("/", "\n")}, "piece": [gorgo, *others]}
    if question in ("move", "knock-back", "knock-down"):
        ask = {"piece": "Gorgo", **ask}
    elif question in ("range", "direction") and rows:
        ask = {"from": "Gorgo", **ask}
    return Scenario(game=game, question=question, ask=ask, readings=readings or {}, **keys)


def board(*args, **keys):
    return rule_on(scene("tbs-board", *args, **keys))


def bricks(*args, **keys):
    return rule_on(scene("tbs-brickfield", *args, **keys))


def on_board(*args, **keys):
    return scene("tbs-board", *args, **keys)


def on_bricks(*args, **keys):
    return scene("tbs-brickfield", *args, **keys)


def terrain(scenario):
    """The map's spelling of each space, row by row."""
    return scenario.get("board.map").split()


def events_by_rule(ruling):
    """Each event, with the rule of the step that carries it."""
    return [(step.rule, event) for step in ruling.steps for event in step.events]


def chapter_exhibit(chapter, title, folder):
    """The real widgets of the exhibit with this title in a chapter."""
    lives = lives_of(f"toy-battle/{chapter}", folder)
    boards = [live for live in lives if hasattr(live, "scenario")]
    return Driver(next(live for live in boards if live.scenario.get("title") == title))


def drawn(driver, name):
    """The token that the widgets draw for a piece."""
    return next(token for token in driver.scene.tokens if token.name == name)
