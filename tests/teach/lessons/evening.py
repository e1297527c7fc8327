"""A teacher's positions, with answers worked out by hand, and the taps that make them a lesson."""

from rules_kit import Scenario, exhibit, lesson
from tests.driving import Driver

# Distance 3 walks 6 inches, which is 3 spaces. The forest costs 2, so the walk ends on C1.
WALK = Scenario(
    game="tbs-board",
    question="move",
    board={"map": ". F . . . ."},
    piece=[{"name": "Gorgo", "at": "A1", "distance": 3}],
    ask={"piece": "Gorgo", "pace": "walk"},
)
# Five spaces is the band with no modifier. 12 inches is only 4 spaces.
SHOT = Scenario(
    game="tbs-board",
    question="range",
    board={"size": [7, 2]},
    piece=[{"name": "Gorgo", "at": "A1"}, {"name": "Krakka", "at": "F1"}],
    ask={"from": "Gorgo", "to": "Krakka", "attack": "ranged", "inches": 12},
)
# Elvin has 4 + 2 + 5 = 11, and Hoag 3 + 3 + 3 = 9, so Hoag loses 2 Popcorn.
BATTLE = Scenario(
    game="gammarauders",
    question="battle",
    ask={
        "attacker": {"name": "Elvin", "weapon": 4, "popcorn": {"soldier": 2}, "rolled": 5},
        "defender": {"name": "Hoag", "weapon": 3, "popcorn": {"soldier": 3}, "rolled": 3},
    },
)
WHERE, REACHES, LOSES = "Where can Gorgo walk?", "Does it reach <Krakka>?", "How much does Hoag lose?"
SECRET = "Ben always forgets the forest"


def add(scenario, prompt, answered_by, about, notes=""):
    board = Driver(exhibit(scenario)).press("add-to-lesson")
    board.set("prompt", prompt).set("answered-by", answered_by).set("about", about).set("private", notes)
    return board.press("add")


def three_positions():
    add(WALK, WHERE, "space", "reach", SECRET)
    add(SHOT, REACHES, "choice", "in_range")
    add(BATTLE, LOSES, "number", "popcorn_lost")
    return Driver(lesson())


def pick(page, label):
    return page.press(next(name for name, control in page.controls.items() if control.label == label))


def all_on_show(page):
    return repr(page.session.blocks)
