"""Practice problems for the board."""

from functools import partial
from random import Random
from typing import Any

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.maps import write_map
from rules_kit.core.board.spaces import space_name
from rules_kit.core.drill import Drill, Problem, Solver, choice
from rules_kit.core.scenario import Scenario
from rules_kit.core.words import counted, listed, signed

from ..common.directions import clockwise, ray
from ..common.drills import NAMES, farthest_right, scatter
from ..common.hit_tables import BOARD_TABLES, AttackKind
from ..common.inches import INCHES_PER_DISTANCE

GRIDS = ("square", "hex")


def _scenario(question: str, **keys: Any) -> Scenario:
    return Scenario(game="tbs-board", question=question, **keys)


def _open_grid(kind: str, width: int, height: int) -> Grid:
    return Grid(kind, ((".",) * width,) * height)


def _spaces(random: Random, solve: Solver, *, moving: bool) -> Problem:
    inches = random.choice((5, 7, 8, 10, 11, 12, 13, 15, 18, 21))
    scenario = _scenario("convert", ask={"inches": inches})
    answer = solve(scenario).answer
    as_is = (inches, "That is the inches. They still have to be turned into spaces.")
    if moving:
        prompt = f"A monster may move {inches} inches. How many spaces is that?"
        right = answer["move"]
        slips = [
            (inches // 2, "Movement rounds up, never down."),
            (answer["range"], "Dividing by 3 is for range. Movement divides by 2."),
            as_is,
        ]
    else:
        prompt = f"A power has a range of {inches} inches. How many spaces is that?"
        right = answer["range"]
        slips = [(answer["move"], "Dividing by 2 is for movement. Range divides by 3."), as_is]
    options = [(counted(number, "space"), why) for number, why in slips]
    return choice(scenario, prompt, counted(right, "space"), options, "Moves divide by 2, and ranges by 3.")


def _reach(random: Random, solve: Solver) -> Problem:
    name = random.choice(NAMES)
    rows = scatter(random, 9, 4, "....BBFFFWRO")
    row = random.randrange(4)
    distance, pace = random.choice(((3, "walk"), (3, "run"), (4, "walk"), (4, "run"), (5, "walk")))
    rows[row][0] = "."
    rows[row][1] = random.choice("FWR")
    scenario = _scenario(
        "move",
        board={"grid": random.choice(GRIDS), "map": write_map(rows)},
        piece=[{"name": name, "at": space_name(0, row), "distance": distance}],
        ask={"piece": name, "pace": pace},
    )
    answer = solve(scenario).answer
    inches = distance * INCHES_PER_DISTANCE[pace]
    has = f"{inches} inches is only {answer['allowance']} spaces"
    costs = solve(scenario.change({"ask.pace": None, "ask.inches": 200})).answer["reach"]
    no_terrain = solve(scenario.change({("piece", 0, "powers"): ["ignore-terrain"]})).answer["reach"]
    beyond = {}
    for down, letters in enumerate(rows):
        for across, letter in enumerate(letters):
            space = space_name(across, down)
            if letter == "B":
                beyond[space] = "Nobody may stop on a building."
            elif space not in costs:
                beyond[space] = "Buildings shut off every way to that space."
            elif space in no_terrain:
                beyond[space] = (
                    f"That would do on open ground. With this terrain it costs {costs[space]}, and {has}."
                )
            else:
                beyond[space] = f"That costs {costs[space]}, and {has}."
    prompt = f"{name} {pace}s {inches} inches. How far to the right can it get? Tap where it stops."
    hint = "Halve the inches and round up. Forest, objects, rubble and water cost 2 to enter."
    return farthest_right(scenario, prompt, answer["reach"], beyond, hint)


def _modifier(attack: AttackKind, random: Random, solve: Solver) -> Problem:
    name, target = random.sample(NAMES, 2)
    grid = _open_grid(random.choice(GRIDS), 11, 4)
    start = space_name(0, random.randrange(4))
    end = space_name(random.randint(1, 3 if attack == "close" else 10), random.randrange(4))
    scenario = _scenario(
        "range",
        board={"grid": grid.kind, "size": [grid.width, grid.height]},
        piece=[{"name": name, "at": start}, {"name": target, "at": end}],
        ask={"from": name, "to": target, "attack": attack},
    )
    answer, table = solve(scenario).answer, BOARD_TABLES[attack]
    spaces = answer["spaces"]
    other = BOARD_TABLES["ranged" if attack == "close" else "close"]
    slips = [
        (
            table.modifier(spaces + 1),
            f"Do not count the attacker's own space. It is {counted(spaces, 'space')}.",
        ),
        (table.modifier(spaces - 1), f"Count the target's space too. It is {counted(spaces, 'space')}."),
        (other.modifier(spaces), f"That comes from the {other.title.lower()} table."),
        (table.modifier(spaces * 3), "The board's table is in spaces. Do not turn them back into inches."),
        (-answer["modifier"], "Mind the sign: near targets are minus, and far ones plus."),
        (0, f"Near or far still matters on a board. Look up {counted(spaces, 'space')}."),
    ]
    options = [(signed(modifier), why) for modifier, why in slips if modifier is not None]
    prompt = f"{name} makes a {attack} attack on {target}. What is the modifier for distance?"
    hint = "Count the target's space, but not the attacker's."
    return choice(scenario, prompt, signed(answer["modifier"]), options, hint)


def _crush(random: Random, solve: Solver) -> Problem:
    toughness = random.randint(2, 9)
    kind = random.choice(("monster", "monster", "monster", "character"))
    scenario = _scenario("crush", ask={"toughness": toughness, "kind": kind})
    slips = [
        (10 - toughness, "That is a monster's chance. A character never rolls."),
        (11 - toughness, "Only a monster rolls, and a roll equal to the toughness is not enough."),
        (toughness, "Only a monster rolls, and it needs to roll over the toughness, not under."),
        (0, "A monster always gets its roll."),
    ]
    prompt = f"A {kind} steps on a car of toughness {toughness}. What is its chance of crushing the car?"
    options = [(f"{faces} in 10", why) for faces, why in slips]
    right = f"{solve(scenario).answer['chance'] * 10} in 10"
    return choice(scenario, prompt, right, options, "Who rolls? And which faces of a d10 beat the toughness?")


def _direction(random: Random, solve: Solver) -> Problem:
    grid = _open_grid(random.choice(GRIDS), 5, 5)
    name = random.choice(NAMES)
    first = random.choice(grid.directions)
    roll = random.randint(2, len(grid.directions))
    scenario = _scenario(
        "direction",
        board={"grid": grid.kind, "size": [5, 5]},
        piece=[{"name": name, "at": "C3"}],
        ask={"from": name, "first": first, "roll": roll},
    )
    right = solve(scenario).answer["toward"]
    order = clockwise(grid, first)
    slips = {
        grid.directions[roll - 1]: "Start counting from the one you called number 1, not from the top.",
        order[roll % len(order)]: "One too far. The space you start from is already number 1.",
        order[1 - roll]: "That is anticlockwise. The numbers go the way of a clock's hands.",
    }
    wrong = {}
    for direction, why in slips.items():
        space = grid.step("C3", direction)
        if space and space != right:
            wrong[space] = why
    prompt = (
        f"{name} needs a random direction, and calls {grid.step('C3', first)} number 1. "
        f"The d{len(order)} comes up {roll}. Which way is that? Tap the space next to {name}."
    )
    return Problem(
        scenario,
        prompt,
        "click",
        (right,),
        wrong,
        "Count clockwise from number 1. On squares, corners count too.",
    )


def _knock_back(random: Random, solve: Solver) -> Problem:
    name = random.choice(NAMES)
    spaces = random.randint(4, 6)
    direction = random.choice(("E", "W"))
    start = "A2" if direction == "E" else "I2"
    line = ray(_open_grid("square", 9, 3), start, direction, 8)
    rows = scatter(random, 9, 3, ".....BF")
    walls = [line[index] for index in sorted(random.sample(range(1, spaces + 1), 2))]
    rows[1] = ["B" if space_name(column, 1) in walls else random.choice("..F") for column in range(9)]
    falls = random.choice((walls[:1], walls[:1], walls, walls[1:]))
    scenario = _scenario(
        "knock-back",
        board={"map": write_map(rows)},
        piece=[{"name": name, "at": start}],
        ask={"piece": name, "direction": direction, "spaces": spaces, "destroys": falls},
    )
    right = solve(scenario).answer["ends"]
    stop = line.index(right)
    passed, unreached = line[:stop], line[stop + 1 :]
    wrong = dict.fromkeys(passed, "It goes farther. Each space counts once, even forest or rubble.")
    wrong |= dict.fromkeys(unreached, "A building that holds stops it, and so does running out of spaces.")
    for wall in walls:
        if wall not in falls:
            wrong[wall] = "That building holds, and nobody stops inside a building."
        elif wall in passed:
            before_wall = line[line.index(wall) - 1]
            wrong[before_wall] = f"The building at {wall} falls, so it does not stop the knock-back."
            wrong[wall] = "After breaking through, it carries on with the knock-back that is left."
    prompt = (
        f"{name} is knocked {spaces} spaces to the {'right' if direction == 'E' else 'left'}. "
        f"A crash is enough to flatten {listed(falls)}, but no other building. "
        f"Where does {name} land? Tap that space."
    )
    return Problem(scenario, prompt, "click", (right,), wrong, "It stops just before a building that holds.")


DRILLS = (
    Drill("tbs-board-spaces", "Turn a move into spaces", "tbs.board.move", partial(_spaces, moving=True)),
    Drill("tbs-board-range", "Turn a range into spaces", "tbs.board.range", partial(_spaces, moving=False)),
    Drill("tbs-board-reach", "How far can it get?", "tbs.board.forest.move", _reach),
    Drill(
        "tbs-board-modifier", "Pick the modifier", "tbs.board.modifier.range", partial(_modifier, "ranged")
    ),
    Drill(
        "tbs-board-close", "Pick the close modifier", "tbs.board.modifier.reach", partial(_modifier, "close")
    ),
    Drill("tbs-board-crush", "Crush the object", "tbs.board.object.crush", _crush),
    Drill("tbs-board-direction", "Follow the die", "tbs.board.direction.numbering", _direction),
    Drill(
        "tbs-board-knock-back",
        "Where does it land?",
        "tbs.board.knock-back.collision",
        _knock_back,
    ),
)
