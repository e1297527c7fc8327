"""The Gammasaurus's free turn."""

import pytest

from tests.games.gammarauders.scenes import ask
from tests.support import cited

SEATS = [{"name": "Ana", "order": 5}, {"name": "Ben", "order": 2}]


@pytest.mark.parametrize(
    ("keys", "legal", "rule"),
    [
        ({"actions": ["move"]}, True, "move"),
        ({"actions": ["card"]}, True, "card"),
        ({"actions": ["move"], "player": "Ana"}, False, "control"),
        ({"actions": ["move"], "player": "Ana", "readings": {"gamma-npc-control": "everyone"}}, True, "move"),
        ({"actions": ["move", "card"]}, False, "one-action"),
        ({"actions": ["battle"], "target": "Ana"}, True, "battle"),
        ({"actions": ["battle"], "target": "ben"}, False, "battle"),
        ({"actions": ["mount"], "open_mounts": 1, "weapon_in_hand": True}, True, "mount"),
        ({"actions": ["mount"], "open_mounts": 0, "weapon_in_hand": True}, False, "mount"),
        ({"actions": ["mount"], "open_mounts": 1, "weapon_in_hand": False}, False, "mount"),
    ],
)
def test_the_gammasaurus_gets_one_action(keys, legal, rule):
    ruling = ask("gammasaurus", players=SEATS, **{"player": "Ben"} | keys)
    assert (ruling.answer["legal"], cited(ruling)[-1]) == (legal, f"gamma.option.npc-{rule}")
