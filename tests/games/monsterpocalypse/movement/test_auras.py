"""The special rules that change another model's advance, and rubble that catches fire."""

import pytest

from tests.games.monsterpocalypse.scenes import ask, known, monster, piece, unit
from tests.support import cited


@pytest.mark.parametrize(("at", "side", "spd"), [("C1", "red", 4), ("D1", "red", 3), ("C1", "blue", 3)])
def test_motivator_speeds_an_ally_that_starts_within_two(at, side, spd):
    ruling = ask("advance", [9, 2], [known("Task Master", "A1"), unit("U", at, side, spd=3)], piece="U")
    assert ruling.answer["allowance"] == spd
    assert ("monpoc.special.motivator" in cited(ruling)) is (side == "red")


def test_motivator_helps_neither_itself_nor_a_rampage():
    pieces = [
        known("Task Master", "A1"),
        monster("Titan", "B1", spd=3, health=5, power={"action": 1, "boost": 0}),
    ]
    assert ask("advance", [9, 2], pieces, piece="Task Master").answer["allowance"] == 5
    assert ask("advance", [9, 2], pieces, piece="Titan").answer["allowance"] == 4
    keys = {"attacker": "Titan", "type": "rampage", "direction": "E", "action": 1, "power": 1, "strikes": 0}
    assert ask("attack", [9, 2], pieces, **keys).after.get("Titan.at") == "E1"


@pytest.mark.parametrize(("at", "legal"), [("D1", True), ("E1", False)])
def test_tunneler_lends_high_mobility_for_the_whole_advance(at, legal):
    pieces = [known("Hammerklak", "A1"), unit("U", at, spd=4), piece("building", "Tower", "F1")]
    ruling = ask("advance", [9, 2], pieces, piece="U", to="H1")
    assert (ruling.answer["legal"], "monpoc.special.tunneler" in cited(ruling)) == (legal, legal)


@pytest.mark.parametrize(
    ("mover", "cost"),
    [
        (unit("U", "G1", "blue", spd=6), 1 + 1 + 2 + 2),
        (unit("U", "G1", "blue", spd=6, rules=["All Terrain"]), 4),
        (unit("U", "G1", "red", spd=6), 4),
        (monster("U", "G1", "blue", spd=6), 4),
    ],
)
def test_treacherous_territory_is_rough_for_enemy_units(mover, cost):
    ruling = ask("advance", [8, 2], [known("White Dajan", "A1", health=5), mover], piece="U", to="C1")
    assert ruling.answer["cost"] == cost
    assert cost == 4 or "monpoc.special.treacherous-territory" in cited(ruling)


@pytest.mark.parametrize(
    ("question", "keys"), [("advance", {}), ("step", {"dice": 1}), ("place", {"spaces": 1})]
)
def test_fire_step_lights_rubble_and_burns_even_a_flyer_on_it(question, keys):
    pieces = [known("Incinerus", "A1", health=4), piece("rubble", "Heap", "C1"), known("Squix", "D1", "blue")]
    ruling = ask(question, [6, 2], pieces, piece="Incinerus", to="B1", **keys)
    paths = ("Heap.kind", "Squix.at", "Incinerus.health")
    assert [ruling.after.get(path) for path in paths] == ["hazard", None, 4]
    assert "monpoc.special.fire-step" in cited(ruling)


def test_fire_step_burns_a_carrier_that_is_not_fire_proof_but_only_on_entering():
    def walk(at, to):
        titan = monster("Titan", at, spd=4, health=9, rules=["Fire Step", "High Mobility"])
        ruling = ask("advance", [7, 2], [titan, piece("rubble", "Heap", "C1")], piece="Titan", to=to)
        return ruling.answer["damage"], ruling.after.get("Titan.health"), ruling.after.get("Heap.kind")

    assert walk("A1", "E1") == (1, 8, "hazard")
    assert walk("B1", "E1") == (0, 9, "rubble")
