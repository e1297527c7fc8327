"""Each attack drill, over many seeds, against a count made from its scenario by other means."""

from random import Random

import pytest

from rules_kit.games.monsterpocalypse.drills.attack import DRILLS
from tests.support import rule_on

pytestmark = pytest.mark.fuzz


ORDER = [
    "Energy Sap",
    "Bifurcate",
    "Riled",
    "Demolisher",
    "Blast Radius",
    "Incubator",
    "Energy Cycle",
    "Reposition",
]


def near(one, other):
    across, down = abs(ord(one["at"][0]) - ord(other["at"][0])), abs(int(one["at"][1]) - int(other["at"][1]))
    return (across, down) in {(0, 1), (0, 2), (1, 0), (2, 0), (1, 1), (1, 2), (2, 1)}


def collision_damage(scenario):
    titan, _, *under = scenario.get("piece")
    points = {"building": 2, "hazard": 1}
    return [
        str(
            1
            + len(titan["rules"])
            + sum(points.get(one["kind"], 0) - len(one.get("rules", ())) for one in under)
        )
    ]


def trigger_order(scenario):
    return sorted((rule for piece in scenario.get("piece") for rule in piece["rules"]), key=ORDER.index)


def boost_dice(scenario):
    ada, bo, boss, *foes = scenario.get("piece")
    total = 0
    for tank in (ada, bo):
        total += (
            tank["blast"]["boost"] + (not tank["advanced"]) + (boss["type"] == "Tank" and near(boss, tank))
        )
        total -= any(near(foe, tank) for foe in foes)
    return [str(total)]


def defense(scenario):
    titan, tank, *towers = scenario.get("piece")
    bonus = len(tank["rules"]) + any(tower["at"] in ("F1", "F2", "F4") for tower in towers)
    return [str(max(1, tank["def"] + bonus * (scenario.get("ask.type") == "blast") - len(titan["rules"])))]


ORACLES = {
    "collision-damage": collision_damage,
    "trigger-order": trigger_order,
    "boost-dice": boost_dice,
    "defense": defense,
}


@pytest.mark.parametrize("drill", DRILLS, ids=lambda drill: drill.id)
def test_a_drill_has_the_right_answer_and_real_wrong_ones(drill):
    answers = set()
    for seed in range(60):
        problem = drill.make(Random(seed), rule_on)
        assert [item.split(" (")[0] for item in problem.right] == ORACLES[drill.id.removeprefix("monpoc-")](
            problem.scenario
        )
        assert problem.wrong
        assert problem.right[0] not in problem.wrong
        answers.add(problem.right)
    assert len(answers) > 3
