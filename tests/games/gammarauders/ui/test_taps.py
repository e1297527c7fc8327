"""Taps, drags and edits in an exhibit, from a move through a battle to its retreat."""

import re

import pytest

from rules_kit import exhibit, sandbox
from tests.driving import Driver
from tests.games.gammarauders.scenes import piece, scene
from tests.playing import form, places, solved

RED = piece("Red", "bioborg", side="Red", weapon=4, mounts=3, pods=2)
BLUE = piece("Blue", "bioborg", side="Blue", weapon=4, mounts=2)
SCOUT = piece("Scout", "soldier", side="Blue")


def fight(*others, **keys):
    """Red attacks Blue in the middle of a row of five."""
    pieces = (one | {"at": "C1"} for one in (RED, BLUE))
    return scene("attack", ".....", *pieces, *others, attacker="Red", target="Blue", **keys)


def battle(**keys):
    return scene("battle", **{"attacker": {"weapon": 4}, "defender": {"weapon": 4}, **keys})


def asked(driver):
    return driver.live.scenario.get("ask")


def test_a_place_tells_the_way_there_and_what_it_costs():
    found = places(scene("move", "..C.", SCOUT, piece="Scout"))
    assert {name: place.label for name, place in found.items()} == {"B1": "1 of 3", "C1": "2 of 3, must stop"}
    assert list(found["C1"].path) == ["A1", "B1", "C1"]


@pytest.mark.parametrize(
    ("mover", "words"),
    [
        (piece("Mover", "bioborg", "D1", prone=True), "Mover moves up to 3 spaces. </b>It has 6 to"),
        (piece("Mover", "gamma-jet"), "Mover can fly to any of 8 spaces."),
    ],
)
def test_the_verdict_tells_the_distance_from_the_number_of_places(mover, words):
    assert words in Driver(exhibit(scene("move", "." * 9, mover, piece="Mover"))).html("verdict")


def test_choosing_another_piece_drops_the_way_and_the_errands_of_the_last():
    pieces = RED, piece("Pod", "pod", "B1"), piece("Tank", "hover-tank", "D1", side="Red")
    driver = Driver(exhibit(scene("move", "....", *pieces, piece="Red", to="B1", pick_up="Pod")))
    assert asked(driver.click("D1")) == {"piece": "Tank"}


def test_a_tap_on_the_space_that_it_left_takes_the_move_back():
    driver = Driver(exhibit(scene("move", "...", RED, piece="Red", to="C1")))
    assert asked(driver.click("A1")) == {"piece": "Red"}


def test_a_tap_on_a_far_fortress_walks_there_and_the_next_attacks_it():
    fort = piece("Fort", "fortress", "C1", side="Blue")
    driver = Driver(exhibit(scene("move", "...", RED, fort, piece="Red"), game=True))
    assert driver.click("C1").live.scenario.get("Red.at") == "C1"
    assert asked(driver.click("C1")) == {"attacker": "Red", "target": "Fort"}


def test_a_space_out_of_reach_leaves_the_deeds_that_need_no_move():
    driver = Driver(sandbox(scene("move", "..", RED | {"stunned": True}, piece="Red")))
    assert "action.recover" in driver.click("B1").controls


def test_both_sides_dice_are_shown_with_their_totals():
    attack, defence = solved(
        fight(SCOUT | {"at": "C1"}, attacker_pods=1, attacker_rolled=7, defender_rolled=6)
    ).rolls
    assert (len(attack.dice), attack.total, attack.bonus, attack.outcome) == (
        2,
        7,
        4,
        "Loses the tie",
    )
    assert (len(defence.dice), defence.total, defence.bonus, defence.good) == (1, 6, 5, True)


@pytest.mark.parametrize(("rolled", "different_faces"), [("doubles", 1), ("no-doubles", 2)])
def test_the_dice_of_a_knock_down_agree_with_its_result(rolled, different_faces):
    sides = {"attacker": {"weapon": 9, "rolled": 6}, "defender": {"weapon": 3, "rolled": 1}}
    driver = Driver(exhibit(battle(**sides, push_over=True, knock_down_roll=rolled)))
    faces = re.findall(r'alt="[^"]*: (\d)"', driver.html("dice"))
    assert (len(faces), len(set(faces[2:]))) == (4, different_faces)


def test_the_losses_show_at_once_and_a_tap_makes_the_retreat():
    driver = Driver(exhibit(fight(SCOUT | {"at": "C1"}, attacker_rolled=6, defender_rolled=1)))
    assert "Blue loses 1 Popcorn and a weapon, and must retreat." in driver.html("verdict")
    assert driver.text("meters") == "Blue's Popcorn: 0"
    assert [token.name for token in driver.scene.tokens] == ["Red", "Blue"]
    assert {place.name for place in driver.picture.places} == {"B1", "D1"}
    assert {token.name: token.spaces for token in driver.click("B1").scene.tokens} == {
        "Red": ("C1",),
        "Blue": ("B1",),
    }


def test_a_roll_made_at_the_table_is_kept_when_the_book_rolls_the_other():
    driver = Driver(exhibit(fight(attacker_pods=2, attacker_rolled=18))).press("action.roll")
    assert asked(driver)["attacker_rolled"] == 18
    assert asked(driver)["defender_rolled"] in range(1, 7)


def test_a_game_takes_no_dice_back():
    driver = Driver(exhibit(fight(), "ask.attacker_pods", game=True)).press("action.roll")
    assert [name for name in driver.controls if name.startswith("action.")] == ["action.carry-out"]
    assert not driver.controls["ask.attacker_pods"].enabled
    assert "finish this first" in driver.click("A1").notice


@pytest.mark.parametrize(
    ("path", "value", "ask"),
    [
        ("ask.attacker_pods", 1, {"attacker": "Red", "target": "Blue", "attacker_pods": 1}),
        ("ask.attacker", "Blue", {"attacker": "Blue", "target": "Red"}),
        ("ask.target", "Red", {"attacker": "Blue", "target": "Red"}),
    ],
)
def test_another_battle_forgets_the_dice_and_the_retreat(path, value, ask):
    driver = Driver(exhibit(fight(attacker_rolled=6, defender_rolled=1, retreat="B1"), path))
    assert asked(driver.set(path, value)) == ask
    assert driver.live.ruling.answer["legal"]


def test_another_kind_of_side_keeps_only_what_it_can_have():
    start = battle(attacker={"name": "Elvin", "mounts": 4, "option": "throw", "pods": 1, "rolled": 7})
    driver = Driver(exhibit(start, "ask.attacker.kind")).set("ask.attacker.kind", "popcorn")
    assert asked(driver)["attacker"] == {"kind": "popcorn", "popcorn": {"soldier": 1}}


def test_a_weapon_can_be_cleared_so_that_a_bioborg_defends_unarmed():
    driver = Driver(sandbox(battle())).press("ask.defender.weapon.clear")
    assert driver.live.ruling.answer["defender"] == {"dice": 1, "bonus": 0}
    driver.press("more").set("ask.defender.mounts", "3")
    assert driver.live.ruling.answer["defender"] == {"dice": 1, "bonus": 3}


def test_a_piece_can_lose_its_weapon_under_edit():
    driver = Driver(sandbox(fight())).press("edit").set("selected", "Blue").press("piece.1.weapon.clear")
    assert driver.live.ruling.answer["defender"] == {"dice": 1, "bonus": BLUE["mounts"]}


def test_an_attacker_can_be_said_to_be_in_its_fortress():
    assert "ask.attacker.in_fortress" in form(battle())


def test_dragging_a_unit_asks_about_it_but_dragging_its_target_does_not():
    pieces = RED, piece("Tank", "hover-tank", "B1", side="Red"), BLUE | {"at": "D1"}
    driver = Driver(exhibit(scene("range", "....", *pieces, piece="Red"), arrange=True))
    assert asked(driver.drag("Blue", "C1")) == {"piece": "Red"}
    assert asked(driver.drag("Tank", "D1")) == {"piece": "Tank"}
