"""Practice problems for the brickfield."""

from functools import partial
from itertools import accumulate
from random import Random
from typing import Any

from rules_kit.core.board.maps import write_map
from rules_kit.core.board.spaces import space_name
from rules_kit.core.catalogue import readings_of
from rules_kit.core.drill import Drill, Problem, Solver, choice
from rules_kit.core.readings import Readings
from rules_kit.core.scenario import Scenario
from rules_kit.core.words import counted, signed

from ..common.drills import NAMES, farthest_right, scatter
from ..common.hit_tables import BOARD_TABLES, AttackKind, brick_table
from .pieces import PLATES_PER_BRICK, stance_named


def _scenario(question: str, **keys: Any) -> Scenario:
    return Scenario(game="tbs-brickfield", question=question, **keys)


def _pips_reached(solve: Solver, scenario: Scenario) -> dict[str, int]:
    """The least that it costs to get a leg onto each pip."""
    costs: dict[str, int] = {}
    for stance, cost in solve(scenario).answer["reach"].items():
        for pip in stance_named(stance):
            costs[pip] = min(cost, costs.get(pip, cost))
    return costs


def _reach(random: Random, solve: Solver) -> Problem:
    name = random.choice(NAMES)
    inches = random.randint(4, 7)
    rows = scatter(random, 10, 4, "." * 11 + "T")
    for column, terrain in zip(random.sample(range(1, 5), 2), "FW", strict=True):
        for row in rows:
            row[column] = terrain
    rows[1][0] = rows[2][0] = "."
    scenario = _scenario(
        "move",
        board={"map": write_map(rows)},
        piece=[{"name": name, "legs": ["A2", "A3"]}],
        ask={"piece": name, "inches": inches},
    )
    costs = _pips_reached(solve, scenario.change({"ask.inches": 100}))
    beyond = {}
    for down, letters in enumerate(rows):
        for across, letter in enumerate(letters):
            pip = space_name(across, down)
            if letter == "T":
                beyond[pip] = "A tile has no pip to stand on."
            elif pip in costs:
                beyond[pip] = (
                    f"Forest and water count twice, so that costs {costs[pip]} of only {inches} pips."
                )
            else:
                beyond[pip] = "Tiles leave no way to get both legs there."
    prompt = f"{name} moves {inches} inches. How far to the right can it get a foot? Tap that pip."
    hint = "An inch is a pip. Landing on forest or water costs 2, and a rotation can swing a leg forward."
    return farthest_right(scenario, prompt, _pips_reached(solve, scenario), beyond, hint)


def _modifier(attack: AttackKind, random: Random, solve: Solver) -> Problem:
    pips = random.randint(1, 6) if attack == "close" else random.choice((3, 6, 7, 10, 12, 13, 15, 18, 19, 24))
    scenario = _scenario("range", ask={"pips": pips, "attack": attack})
    ruling = solve(scenario)
    right = ruling.answer["modifier"]
    readings = Readings(readings_of("toy_battle"), ruling.readings)
    table = brick_table(attack, readings)
    other = brick_table("ranged" if attack == "close" else "close", readings)
    edge = f"That is the next band. {ruling.steps[-1].text}"
    slips = [
        (table.modifier(pips + 1), edge),
        (table.modifier(pips - 1), edge),
        (BOARD_TABLES[attack].modifier(pips), "That is the board's table, which counts spaces and not pips."),
        (other.modifier(pips), f"That comes from the {other.title.lower()} table."),
        (-right, "Mind the sign: near targets are minus, and far ones plus."),
        (0, "Near or far still matters on bricks."),
    ]
    options = [(signed(modifier), why) for modifier, why in slips if modifier is not None]
    prompt = (
        f"A brickman makes a {attack} attack at {counted(pips, 'pip')}. What is the modifier for distance?"
    )
    hint = (
        f"Each band is {2 if attack == 'close' else 6} pips wide, "
        f"and the nearest gives {signed(table.bands[0].modifier)}."
    )
    return choice(scenario, prompt, signed(right), options, hint)


def _climb(random: Random, solve: Solver) -> Problem:
    name = random.choice(NAMES)
    height = random.choice((8, 12, 12, 16))
    if random.random() < 0.5:
        unit, letter, plates_each = "bricks", "B", PLATES_PER_BRICK
        usual_rises, too_big = (1, 1, 1, 2), 3
    else:
        unit, letter, plates_each = "plates", ".", 1
        usual_rises, too_big = (2, 3, height // 2, height // 2), height // 2 + 1
    rises = random.choices(usual_rises, k=5)
    rises[random.randint(1, 4)] = too_big
    levels = list(accumulate(rises))
    row = [".", *(f"{letter}{level}" for level in levels)]
    scenario = _scenario(
        "move",
        board={"map": write_map([row, row])},
        piece=[{"name": name, "legs": ["A1", "A2"], "height": height}],
        ask={"piece": name, "inches": 6},
    )
    reached = _pips_reached(solve, scenario)
    stuck = len(reached) // 2  # The first column that it cannot reach, since each has two pips.
    step = rises[stuck - 1] * plates_each
    if 2 * step > height:
        why = f"{step} plates is more than half of {height}"
    else:
        why = "bricks are climbed one at a time"
    too_high = f"The step up to column {space_name(stuck, 0)[0]} is too big: {why}."
    beyond = {space_name(column, down): too_high for column in range(stuck, len(row)) for down in (0, 1)}
    prompt = (
        f"{name} is {height} plates tall, and moves 6 inches. "
        f"The stairs are {', '.join(map(str, levels))} {unit} high. "
        "How high can it climb? Tap that stair."
    )
    hint = "Look at each rise, not at the total. A brick is 3 plates."
    return farthest_right(scenario, prompt, reached, beyond, hint)


DRILLS = (
    Drill("tbs-brickfield-reach", "How far can it get?", "tbs.brick.move", _reach),
    Drill("tbs-brickfield-climb", "Climb the stairs", "tbs.brick.elevation.step-height", _climb),
    Drill(
        "tbs-brickfield-modifier",
        "Pick the modifier",
        "tbs.brick.modifier.range",
        partial(_modifier, "ranged"),
    ),
    Drill(
        "tbs-brickfield-close",
        "Pick the close modifier",
        "tbs.brick.modifier.reach",
        partial(_modifier, "close"),
    ),
)
