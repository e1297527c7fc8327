from random import Random

import networkx as nx
import pytest

from rules_kit import solve
from rules_kit.core.board.spaces import cell, space_name
from rules_kit.games.monsterpocalypse.drills.movement import DRILLS

pytestmark = pytest.mark.fuzz


def covered(piece):
    (x, y), size = cell(piece["at"]), 2 if piece["kind"] in ("monster", "building", "hazard") else 1
    return {(x + i, y + j) for i in range(size) for j in range(size)}


def touching(one, other):
    return any(max(abs(x - u), abs(y - v)) == 1 for x, y in covered(one) for u, v in covered(other))


def limit_of_advance(scenario):
    tank, ally, foe = scenario.get("piece")
    rows = [line.split() for line in scenario.get("board.map").splitlines()]
    letters = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
    graph = nx.DiGraph()
    graph.add_node((cell(tank["at"]), 0))
    for (x, y), letter in letters.items():
        if "High Mobility" in tank["rules"] or (letter != "W" and (x, y) != cell(foe["at"])):
            for dx, dy, used in ((i, j, u) for i in (-1, 0, 1) for j in (-1, 0, 1) for u in (0, 1)):
                if (x + dx, y + dy) in letters and used + abs(dx * dy) < 2:
                    cost = 2 if letter == "F" and not tank["rules"] else 1
                    graph.add_edge(((x + dx, y + dy), used), ((x, y), used + abs(dx * dy)), weight=cost)
    least = {}
    for (spot, _), cost in nx.single_source_dijkstra_path_length(graph, (cell(tank["at"]), 0)).items():
        least[spot] = min(cost, least.get(spot, cost))
    ends = {space_name(*spot) for spot in least if least[spot] == tank["spd"] and letters[spot] != "W"}
    return ends - {ally["at"], foe["at"]}


def fire_damage(scenario):
    titan, *fires = scenario.get("piece")
    end, columns = cell(scenario.get("ask.to"))[0], [cell(fire["at"])[0] for fire in fires]
    burnt = [column for column in columns if 2 <= column <= end + 1]
    if titan["rules"] == ["High Mobility"] and scenario.get("question") == "advance":
        burnt = [column for column in burnt if column >= end - 1]
    return {f"{0 if titan['rules'] == ['Flight'] else len(burnt)} damage"}


def relation(scenario):
    one, other = scenario.get("piece")
    edges = sum(abs(x - u) + abs(y - v) == 1 for x, y in covered(one) for u, v in covered(other))
    corner = "Adjacent only" if touching(one, other) else "Not adjacent"
    return {(corner, "Base-to-base, but not aligned", "Aligned")[edges]}


def power_gained(scenario):
    pieces, total = scenario.get("piece"), 0
    units = [piece for piece in pieces if piece["kind"] == "unit"]
    for piece in pieces:
        sides = [unit["side"] for unit in units if touching(piece, unit)]
        total += piece["kind"] == "building" and len(sides) >= 3 and "blue" not in sides
        total += piece["kind"] == "power-zone" and any(unit["at"] == piece["at"] for unit in units)
    return {f"{total} Power {'Die' if total == 1 else 'Dice'}"}


def may_act(scenario):
    building, *others = scenario.get("piece")
    sides = [piece["side"] for piece in others if piece["kind"] == "unit" and touching(building, piece)]
    if sides != ["red"] * 3:
        return {"No: it is not secured"}
    return {"No: it has been used" if scenario.get("ask.used") else "Yes"}


CHECKS = {
    "monpoc-actions": may_act,
    "monpoc-advance": limit_of_advance,
    "monpoc-hazards": fire_damage,
    "monpoc-relation": relation,
    "monpoc-power-up": power_gained,
}


@pytest.mark.parametrize("drill", DRILLS, ids=lambda drill: drill.id)
def test_each_drill_agrees_with_an_independent_count(drill):
    answers = set()
    for seed in range(80):
        problem = drill.make(Random(seed), solve)
        assert set(problem.right) == CHECKS[drill.id](problem.scenario)
        assert problem.wrong
        assert not set(problem.right) & set(problem.wrong)
        answers.add(problem.right)
    assert len(answers) >= 3
