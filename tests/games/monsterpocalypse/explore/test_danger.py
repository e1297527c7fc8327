"""The worst that one enemy could do on each space."""

import pytest

from rules_kit import ScenarioError
from tests.games.monsterpocalypse.explore.test_options import BIG, TANK, chance
from tests.games.monsterpocalypse.scenes import monster, piece, scene, unit
from tests.support import cited, rule_on

BANK = piece("building", "Bank", "E1", **{"def": 6})
PATROL = scene(
    "danger", [11, 5], [unit("Able", "D3", **TANK), unit("Raider", "K3", "blue", **TANK), BANK], piece="Able"
)


def danger(scenario):
    return rule_on(scenario).answer["danger"]


def test_cover_lowers_the_danger_and_distance_ends_it():
    ruling = rule_on(PATROL)
    found = ruling.answer["danger"]
    assert [found[at]["harm"] for at in ("D4", "D2", "C3")] == [chance(2, 1, 0, 3), chance(2, 1, 0, 4), 0]
    assert (found["D4"]["enemy"], found["C3"]["enemy"]) == ("Raider", None)
    assert "monpoc.assume.danger" in cited(ruling)
    assert "combined" in ruling.answer["leaves_out"]


def test_the_enemy_starts_a_new_turn_with_the_dice_that_it_has():
    state = {"side": "red", "players": {"blue": {"unit_pool": 1}}}
    spent = PATROL.change({"Raider.advanced": True, "Raider.attacked": True, "state": state})
    ruling = rule_on(spent)
    assert ruling.answer["danger"]["D4"]["harm"] == chance(1, 1, 0, 3)
    staged = ruling.workings.staged("D4")
    assert (staged.get("Able.at"), staged.get("state.side")) == ("D4", "blue")
    assert rule_on(staged).answer["hit_chance"] == chance(1, 1, 0, 3)


def test_a_model_that_has_advanced_has_only_its_own_space():
    assert list(danger(PATROL.change({"Able.advanced": True}))) == ["D3"]


def test_a_space_that_a_hazard_makes_fatal_is_not_shown_as_safe():
    ruling = rule_on(PATROL.change({"piece": [*PATROL.get("piece"), piece("hazard", "Fire", "A3")]}))
    assert ruling.answer["danger"]["B3"]["destroyed"]
    assert "B3" not in ruling.workings.threats


def test_an_enemy_goes_out_of_its_way_for_a_better_shot():
    elite = unit("Boss", "K5", "blue", type="Tank", elite=True, rules=["Commander"], spd=0)
    led = PATROL.change({"Raider.type": "Tank", "Able.at": "F4", "Able.advanced": True, "Raider.at": "K2"})
    threat = danger(led.change({"piece": [*led.get("piece"), elite]}))["F4"]
    assert threat["harm"] == chance(2, 2, 0, 3)


def test_a_ram_hurts_the_monster_behind_the_building():
    pieces = [monster("Titan", "C1", advanced=True, **BIG), BANK, monster("Foe", "G1", "blue", **BIG)]
    threat = danger(scene("danger", [8, 2], pieces, piece="Titan", power_pool=1))["C1"]
    assert (threat["ask"]["type"], threat["harm"]) == ("ram", chance(7, 2, 1, 6))


def test_a_unit_can_be_crushed_by_its_own_monster():
    pieces = [
        monster("Foe", "A1", "blue", **BIG | {"spd": 0}),
        monster("Titan", "C1", **BIG),
        unit("Able", "H1", advanced=True, **TANK),
    ]
    crush = scene("danger", [9, 2], pieces, piece="Able", power_pool=4)
    threat = danger(crush)["H1"]
    assert (threat["ask"]["to"], threat["harm"]) == ("G1", chance(7, 2, 4, 8))
    assert danger(crush.change({"ask.power_pool": 3}))["H1"]["enemy"] is None


def test_a_survey_that_would_take_too_long_is_refused(monkeypatch):
    monkeypatch.setattr("rules_kit.games.monsterpocalypse.explore.danger.MOST_WEIGHED", 100)
    with pytest.raises(ScenarioError, match="too many ways to come at Able"):
        danger(PATROL)


def test_a_threat_that_needs_no_roll_is_still_given_as_in_the_enemys_options():
    # A unit under the end of a rampage is destroyed whatever is rolled.
    pieces = [monster("Foe", "A1", "blue", **BIG | {"spd": 2}), unit("Able", "D1", advanced=True, **TANK)]
    crush = scene("danger", [6, 2], pieces, piece="Able", power_pool=4)
    threat = danger(crush)["D1"]
    options = rule_on(crush.change({"question": "options", "ask.piece": "Foe"})).answer["options"]
    (entry,) = [one for one in options if one["ask"]["type"] == "rampage"]
    assert (threat["harm"], threat["hit_chance"]) == (1, chance(7, 2, 4, 3))
    assert entry.items() <= threat.items()
