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


def random_scene(game, random, *, in_tag=False):
    """Two or three pieces on a small, crowded field, under any readings of moving and measuring."""
    is_board = game == "tbs-board"
    width, height = (random.randint(5, 8), random.randint(2, 4)) if is_board else (random.randint(9, 13), 2)
    scenery = ["B", "B", "F", "F", "W", "O4"] if is_board else ["B1", "B1", "B2", "B4", "B6", "F", "T"]
    rows = [[random.choice(["."] * 10 + scenery) for _ in range(width)] for _ in range(height)]
    pieces = []
    columns = random.sample(range(width), random.choice([2, 2, 3]))
    for name, column in zip(("Gorgo", "Rex", "Zed"), columns, strict=False):
        row, letter = random.randrange(height), "ABCDEFGHIJKLM"[column]
        piece = {"name": name, "distance": 1, "at": f"{letter}{row + 1}"}
        rows[row][column] = random.choice([".", ".", "F" if is_board else "B1"])
        if is_board:
            piece |= {"distance": random.randint(1, 2), "powers": random.choice([[], [], ["ignore-terrain"]])}
        elif random.random() < 0.6:
            rows[1 - row][column] = rows[row][column]
            piece |= {"at": None, "legs": [f"{letter}1", f"{letter}2"], "height": random.choice([12, 12, 18])}
        pieces.append({key: value for key, value in piece.items() if value})
    ways = {
        "tbs-diagonal": ["one", "one", "none"],
        "tbs-pass-combatants": ["no", "no", "yes"],
        "tbs-last-space": ["pay", "enter"],
        "tbs-forest-cover": ["line", "target"],
        "brick-climb": ["one-brick", "half-height"],
    }
    made = Scenario(
        game=game,
        question="move",
        board={
            "grid": random.choice(["square", "hex"]) if is_board else "square",
            "map": "\n".join(map(" ".join, rows)),
        },
        piece=pieces,
        readings={key: random.choice(values) for key, values in ways.items()},
        ask={"piece": "Gorgo", "pace": "run"},
    )
    return made.change({"state": {"turn": "Gorgo"}}) if in_tag else made
