"""A very short game of Monsterpocalypse, for the tests of records and simulations."""

from rules_kit import Scenario
from rules_kit.matches.state import State
from tests.support import ROOT

SAMPLE_FILE = ROOT / "tests" / "formats" / "game-1.toml"
SAMPLE = SAMPLE_FILE.read_text("utf-8")
"""Red wins in the third turn, by a throw that needs a house rule. Move 3 was tried and taken back."""

_GIANT = {
    "kind": "monster",
    "spd": 1,
    "def": 2,
    "health": 1,
    "hyper_at": 0,
    "brawl": {"action": 2, "boost": 1},
    "power": {"action": 1, "boost": 1},
}
_DICE = {"unit_pool": 6, "power_pool": 0}
DUEL = Scenario(
    game="monsterpocalypse",
    question="turn",
    board={"size": [4, 2]},
    piece=[
        {"name": "Titan", "side": "red", "at": "A1", **_GIANT},
        {"name": "Gloom", "side": "blue", "at": "C1", **_GIANT},
    ],
    state={"side": "red", "players": {"red": _DICE, "blue": _DICE}},
)
"""Two monsters face to face, with no room to move. The first hit wins."""


def duel():
    return State.starting(DUEL, {})


def edited(old, new):
    """The sample with one change."""
    assert SAMPLE.count(old) == 1, old
    return SAMPLE.replace(old, new)
