"""Small scenarios that the tests of the shared machinery start from."""

from rules_kit import Scenario

WALK = '''# Gorgo's stroll
format = 1
game = "tbs-board"
question = "move"
title = "Wading in"

[board]
grid = "square"
map = """
. . F . .
. B W . .
"""

[[piece]]
name = "Gorgo"  # the big one
at = "A1"
distance = 3

[ask]
piece = "Gorgo"
pace = "walk"
'''
# Three spaces of movement: forest and water cost 2, and nobody enters the building.
WALK_REACH = {"A1": 0, "B1": 1, "A2": 1, "C1": 3, "C2": 3}
SHOT_AT_18 = Scenario(game="tbs-brickfield", question="range", ask={"pips": 18, "attack": "ranged"})
ODDS = Scenario(game="monsterpocalypse", question="odds", ask={"action": 2, "boost": 0, "power": 0, "def": 2})
SITE_HOUSE_RULES = {"brick-18-pips": "+1", "gamma-veteran-swamp": "barred"}
ODD_NAMES = ["<b>A&B</b></script>", "$5 or $6", "$$", "Gōjira ×2", 'say "hi" {nb}']


def walk(**changes):
    return Scenario.from_toml(WALK).change(changes)


def named(name):
    return walk().change({"Gorgo.name": name, "ask.piece": name, "title": name})
