"""Short ways to set a Gammarauders scene."""

from rules_kit import Scenario
from rules_kit.games import position_of
from tests.support import rule_on

AREAS = {
    "grid": "areas",
    "area": [
        {"name": "Camp", "neighbours": ["Lake", "Ridge"]},
        {"name": "Lake", "terrain": "water", "neighbours": ["Town"]},
        {"name": "Ridge", "terrain": "mountain", "neighbours": ["Pass"]},
        {"name": "Pass", "neighbours": ["Town"]},
        {"name": "Town", "terrain": "city", "neighbours": []},
        {"name": "Island", "neighbours": []},
    ],
}
HAND = [{"kind": "soldier", "number": 3}, {"kind": "any", "number": 2}, {"kind": "hover-tank", "number": 1}]
ANA = {"name": "Ana", "order": 3, "cards": 2, "reinforcements": HAND, "pods": 2, "popcorn": {"soldier": 2}}
BEN = {"name": "Ben", "order": 6, "cards": 1, "popcorn": {"soldier": 1, "veteran": 2}}


def piece(name, kind, at="A1", **keys):
    return {"name": name, "kind": kind, "at": at, **keys}


def scene(question, terrain=None, *pieces, readings=None, state=None, **ask):
    """`terrain` is a hex map, a whole board table, or None for no board."""
    board = {"grid": "hex", "map": terrain} if isinstance(terrain, str) else terrain
    keys = {"board": board, "piece": pieces, "state": state, "ask": ask, "readings": readings or {}}
    return Scenario(game="gammarauders", question=question, **keys)


def ask(*args, **keys):
    return rule_on(scene(*args, **keys))


def terrain_at(scenario, space):
    return position_of(scenario, {}).grid.terrain(space)


def told(ruling):
    """The rule of each step that has events, with the kinds of those events."""
    steps = [step for step in ruling.steps if step.events]
    return [(step.rule.removeprefix("gamma."), [event.kind for event in step.events]) for step in steps]


def do(action, player="Ana", **keys):
    return {"player": player, "do": action, **keys}


def skip(*steps):
    """The choices by which Ana and Ben get through these steps of a round and do nothing."""

    def finish(step, name):
        return do("harvest", name, roll=7) if step == 3 else do("done", name)

    return [finish(step, name) for step in steps for name in ("Ana", "Ben")]
