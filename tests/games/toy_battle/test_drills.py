"""Each drill's right answer, worked out again from its scenario alone."""

import math
from random import Random

import networkx as nx
import pytest

from rules_kit.games import all_readings, all_rules, drills_of
from tests.games.toy_battle import oracles
from tests.support import rule_on

DRILLS = {drill.id: drill for game in ("tbs-board", "tbs-brickfield") for drill in drills_of(game)}
CONTRARY = {
    key: reading.choices[1].value
    for key, reading in all_readings().items()
    if reading.rule.startswith("tbs.")
}


def last_column(spaces):
    spaces = set(spaces)
    return {space for space in spaces if space[0] == max(spaces)[0]}


def signed(modifier):
    return {f"{modifier:+}".replace("+0", "0")}


def spaces(problem, ask, house):
    if "may move" in problem.prompt:
        count = math.ceil(ask["inches"] / 2)
    else:
        count = (math.floor if house else math.ceil)(ask["inches"] / 3)
    return {"1 space" if count == 1 else f"{count} spaces"}


def board_reach(problem, ask, house):
    scenario, piece = problem.scenario, problem.scenario.get("piece")[0]
    allowance = math.ceil(piece["distance"] * {"walk": 2, "run": 3}[ask["pace"]] / 2)
    rows, start = oracles.rows_of(scenario), oracles.place(piece["at"])
    return last_column(
        oracles.board_reach(scenario.get("board.grid"), rows, start, allowance, readings=house)
    )


def board_modifier(problem, ask, house):
    graph = oracles.touching(problem.scenario.get("board.grid"), oracles.rows_of(problem.scenario), not house)
    ends = (oracles.place(piece["at"]) for piece in problem.scenario.get("piece"))
    return signed(oracles.board_modifier(ask["attack"], nx.shortest_path_length(graph, *ends)))


def crush(problem, ask, house):
    return {f"{sum(roll > ask['toughness'] and ask['kind'] == 'monster' for roll in range(1, 11))} in 10"}


def direction(problem, ask, house):
    hexes = {"NE": "C2", "E": "D3", "SE": "C4", "SW": "B4", "W": "B3", "NW": "B2"}
    squares = {"N": "C2", "NE": "D2", "E": "D3", "SE": "D4", "S": "C4", "SW": "B4", "W": "B3", "NW": "B2"}
    ring = hexes if problem.scenario.get("board.grid") == "hex" else squares
    return {([*ring.values()] * 2)[list(ring).index(ask["first"]) + ask["roll"] - 1]}


def knock_back(problem, ask, house):
    row = oracles.rows_of(problem.scenario)[1]
    line = list(range(9) if ask["direction"] == "E" else range(8, -1, -1))
    held = [
        far for far, x in enumerate(line) if row[x] == "B" and oracles.name((x, 1)) not in ask["destroys"]
    ]
    return {oracles.name((line[min([ask["spaces"], *(far - 1 for far in held)])], 1))}


def brick_reach(problem, ask, house):
    piece = problem.scenario.get("piece")[0]
    graph = oracles.brick_graph(oracles.rows_of(problem.scenario), 2, piece.get("height", 12), readings=house)
    reach = oracles.brick_reach(graph, map(oracles.place, piece["legs"]), ask["inches"])
    return last_column(pip for stance in reach for pip in stance.split("+"))


def brick_modifier(problem, ask, house):
    return signed(1 if house and ask["pips"] == 18 else oracles.brick_modifier(ask["attack"], ask["pips"]))


WORKINGS = {
    "tbs-board-spaces": spaces,
    "tbs-board-range": spaces,
    "tbs-board-close": board_modifier,
    "tbs-brickfield-close": brick_modifier,
    "tbs-board-reach": board_reach,
    "tbs-board-modifier": board_modifier,
    "tbs-board-crush": crush,
    "tbs-board-direction": direction,
    "tbs-board-knock-back": knock_back,
    "tbs-brickfield-reach": brick_reach,
    "tbs-brickfield-climb": brick_reach,
    "tbs-brickfield-modifier": brick_modifier,
}


@pytest.mark.fuzz
@pytest.mark.parametrize("house", [{}, CONTRARY], ids=["book", "house"])
@pytest.mark.parametrize("name", DRILLS)
def test_drill(name, house):
    assert DRILLS[name].rule in all_rules()
    for seed in range(40):
        problem = DRILLS[name].make(Random(seed), lambda scenario: rule_on(scenario, house=house))
        assert set(problem.right) == WORKINGS[name](problem, problem.scenario.get("ask"), house)
        assert problem.wrong
        assert problem.wrong.keys().isdisjoint(problem.right)


@pytest.mark.fuzz
def test_the_knock_back_drill_says_which_buildings_fall():
    for seed in range(10):
        problem = DRILLS["tbs-board-knock-back"].make(Random(seed), rule_on)
        assert f"flatten {' and '.join(problem.scenario.get('ask.destroys'))}, but no other" in problem.prompt
