"""Bifurcate and Incubator, when a hazard sets them off outside an attack."""

import pytest

from rules_kit import sandbox
from tests.driving import Driver
from tests.games.monsterpocalypse.attack.scenes import attack, titan
from tests.games.monsterpocalypse.scenes import ask, known, piece, scene, unit
from tests.support import cited, rule_on

FIRE = piece("hazard", "Fire", "C1")
FLYER = unit("Moth", rules=["Flight"])


@pytest.mark.parametrize(
    ("question", "keys"), [("advance", {}), ("step", {"dice": 2}), ("place", {"spaces": 2})]
)
def test_globbicus_splits_when_a_fire_turns_it_hyper(question, keys):
    pieces = [known("Globbicus", "A1", health=5), FIRE]
    after = ask(
        question, [9, 2], pieces, piece="Globbicus", to="C1", choices={"Bifurcate": "G1"}, **keys
    ).after
    assert [after.get(f"Globbicus.{key}") for key in ("at", "health")] == ["C1", 4]
    assert [after.get(f"Second Globbicus.{key}") for key in ("at", "health")] == ["G1", 4]


def test_the_second_globbicus_must_be_within_four_spaces_or_two_before_the_errata():
    def legal(space, errata):
        pieces, choices = [known("Globbicus", "A1", health=5), FIRE], {"Bifurcate": space}
        ruling = ask("advance", [10, 2], pieces, piece="Globbicus", to="C1", choices=choices, errata=errata)
        return ruling.answer["legal"]

    assert [legal("H1", True), legal("I1", True), legal("F1", False), legal("G1", False)] == [True, False] * 2


def test_globbicus_does_not_split_while_it_stays_alpha():
    ruling = ask("advance", [9, 2], [known("Globbicus", "A1", health=6), FIRE], piece="Globbicus", to="C1")
    assert [one["name"] for one in ruling.after.get("piece")] == ["Globbicus", "Fire"]


def test_ignite_splits_the_other_players_globbicus():
    torch = unit("Torch", "E1", rules=["Action: Ignite"])
    pieces = [torch, known("Globbicus", "C1", "blue", health=5), piece("rubble", "Heap", "C1")]
    ruling = ask("action", [6, 2], pieces, piece="Torch", action="Ignite", target="Heap")
    assert [ruling.after.get(f"Second Globbicus.{key}") for key in ("at", "side")] == ["A1", "blue"]


def test_incubator_replaces_a_unit_that_walks_into_a_fire_and_the_new_one_has_advanced():
    slave = unit("Slave", "B1", spd=4, rules=["Incubator"])
    ruling = ask("advance", [6, 2], [slave, FLYER, FIRE], piece="Slave", to="C1")
    assert ruling.answer["destroyed"]
    assert [ruling.after.get(path) for path in ("Slave.at", "Moth.at", "Moth.advanced")] == [None, "C1", True]
    assert {"monpoc.special.incubator", "monpoc.errata.replacing-models"} <= set(cited(ruling))


def test_a_replacement_that_cannot_fly_burns_in_the_same_fire():
    pieces = [unit("Slave", "B1", spd=4, rules=["Incubator"]), unit("Grub"), FIRE]
    ruling = ask("advance", [6, 2], pieces, piece="Slave", to="C1")
    assert [(event.kind, event.piece) for event in ruling.events if event.kind != "changed"] == [
        ("moved", "Slave"),
        ("damaged", "Slave"),
        ("removed", "Slave"),
        ("entered", "Grub"),
        ("damaged", "Grub"),
        ("removed", "Grub"),
    ]


def test_incubator_cannot_take_the_unit_that_is_about_to_spawn():
    gate = piece("spawn-point", "Gate", "B1", side="red")
    pieces = [unit("Slave", "B1", rules=["Incubator"]), FLYER | {"cost": 1}, FIRE, gate]
    after = ask("spawn", [6, 2], pieces, piece="Moth", to="B1", shove="C1").after
    assert (after.get("Slave.at"), after.get("Moth.at")) == (None, "B1")


def test_riled_pays_nothing_for_a_fire_that_its_carrier_walks_into():
    jumpy = unit("Jumpy", "C3", "blue", rules=["Riled", "Side Step"], **{"def": 4})
    pieces = [titan(), jumpy, piece("hazard", "Fire", "D3")]
    answer = attack(pieces, "brawl", "Jumpy", strikes=1, choices={"Side Step": "D3"}).answer
    assert (answer["destroyed"], answer["enemy_power_dice"]) == (["Jumpy"], 0)


def test_the_reader_chooses_where_the_second_model_goes():
    move = scene("advance", [9, 2], [known("Globbicus", "A1", health=5), FIRE], piece="Globbicus", to="C1")
    assert "Bifurcate puts Second Globbicus at A1" in rule_on(move).verdict
    driver = Driver(sandbox(move)).set("ask.choices.Bifurcate", "G1").press("action.do")
    assert driver.live.scenario.get("Second Globbicus.at") == "G1"


def test_the_hazards_of_an_advance_after_an_attack_are_one_entry_of_its_points():
    fires = [piece("hazard", f"Fire {at}", at) for at in ("A5", "C5")]
    pieces = [titan("Hit & Run"), known("Armodax", "C3", "blue"), *fires]
    ruling = attack(pieces, "brawl", "Armodax", strikes=9, choices={"Hit & Run": "B5"})
    assert ruling.answer["points"] == [
        {"piece": "Armodax", "points": 1, "cause": "the hit"},
        {"piece": "Titan", "points": 2, "cause": "hazards"},
    ]
