"""Moving, spawning and acting by taps, in an example and in the sandbox."""

from rules_kit import exhibit, sandbox
from tests.driving import Driver
from tests.games.monsterpocalypse.scenes import known, monster, piece, scene, unit
from tests.playing import places


def spaces_of(driver, name):
    return next(token.spaces for token in driver.scene.tokens if token.name == name)


def test_a_monsters_place_covers_its_base_and_tells_its_way_cost_and_damage():
    pieces = [monster("Titan", "A1", spd=4, health=9), piece("hazard", "Fire", "D1")]
    offered = places(scene("advance", [8, 2], pieces, piece="Titan"))
    assert {name: place.label for name, place in offered.items()} == {
        "B1": "1 of 4",
        "C1": "2 of 4, 1 damage",
        "D1": "3 of 4, 1 damage",
        "E1": "4 of 4, 1 damage",
    }
    assert set(offered["C1"].spaces) == {"C1", "D1", "C2", "D2"}
    assert list(offered["C1"].path) == ["A1", "B1", "C1"]


def test_an_example_shows_a_move_as_made_and_a_tap_on_its_start_takes_it_back():
    start = scene("advance", [6, 1], [unit("Tank", "A1", spd=3)], piece="Tank")
    driver = Driver(exhibit(start)).click("D1")
    assert spaces_of(driver, "Tank") == ("D1",)
    assert driver.click("A1").live.scenario.get("ask") == {"piece": "Tank"}
    assert not driver.drag("Tank", "E1").live.ruling.answer["legal"]
    assert spaces_of(driver, "Tank") == ("A1",)


def test_a_tap_on_a_model_that_is_only_in_the_way_says_why_nothing_can_end_there():
    pieces = [unit("Tank", "A1", spd=3), unit("Foe", "C1", "blue"), unit("Jeep", "E1", spd=1)]
    driver = Driver(exhibit(scene("advance", [6, 1], pieces, piece="Tank")))
    assert driver.click("C1").live.ruling.verdict == "Tank cannot advance to C1."
    assert driver.click("E1").live.scenario.get("ask") == {"piece": "Jeep"}


def test_in_the_sandbox_taps_advance_step_and_attack_and_a_new_turn_frees_the_model():
    pieces = [monster("Rex", "A1", practice=True), monster("Foe", "I1", "blue", practice=True)]
    driver = Driver(sandbox(scene("advance", [10, 2], pieces, piece="Rex")))
    driver.click("E1", "E1")
    assert (driver.live.scenario.get("question"), driver.live.scenario.get("Rex.at")) == ("step", "E1")
    ask = driver.click("G1", "I1").live.scenario.get("ask")
    assert (ask["attacker"], ask["type"], ask["target"]) == (["Rex"], "brawl", "Foe")
    assert driver.live.scenario.get("Rex.at") == "G1"
    assert driver.click("G1").press("action.new-turn").live.ruling.answer["allowance"] == 6


def test_a_tap_spawns_and_a_second_moves_the_unit_in_the_way():
    pieces = [unit("Tank", cost=1), piece("spawn-point", "Gate", "B1", side="red"), unit("Foe", "B1", "blue")]
    driver = Driver(exhibit(scene("spawn", [3, 1], pieces, piece="Tank", pool=5))).click("B1")
    assert {place.name for place in driver.picture.places} == {"A1", "C1"}
    driver.click("C1")
    assert [spaces_of(driver, name) for name in ("Tank", "Foe")] == [("B1",), ("C1",)]
    assert driver.text("meters") == "Your Unit Pool: 3; Your Monster Pool: 7"


def test_a_tap_aims_an_action_and_another_target_forgets_the_old_space():
    pieces = [known("Task Master", "B2"), unit("Ann", "D2", "blue"), unit("Bo", "B4", "blue")]
    start = scene("action", [6, 5], pieces, piece="Task Master", action="Telekinesis", target="Ann")
    driver = Driver(exhibit(start)).click("E2")
    assert spaces_of(driver, "Ann") == ("E2",)
    assert driver.click("B4").live.ruling.needs.prompt == "Where does Bo go?"
    assert spaces_of(driver.drag("Bo", "B5"), "Bo") == ("B5",)


def test_a_model_without_the_action_in_hand_brings_its_own():
    pieces = [known("Task Master", "B2"), known("Hammerklak", "E1"), unit("Ann", "C2", "blue")]
    start = scene("action", [9, 4], pieces, piece="Task Master", action="Telekinesis", target="Ann", to="C3")
    ask = Driver(exhibit(start)).click("E1").live.scenario.get("ask")
    assert ask == {"piece": "Hammerklak", "action": "Sprint"}


def test_another_card_starts_unhurt():
    finder = scene("card", [2, 2], [], model="Terra Khan", damage=6)
    driver = Driver(exhibit(finder, "ask.model"))
    assert "hyper" in driver.session.state.moment.headline
    assert not driver.set("ask.model", "Defender X").live.ruling.answer["hyper"]


def test_buildings_that_change_places_each_get_an_arrow():
    crew = [unit(name, at) for name, at in (("Ann", "A3"), ("Bo", "B3"), ("Cy", "C3"))]
    tower = {"name": "Tower", "model": "Imperial State Building", "at": "A1"}
    pieces = [tower, piece("building", "Shop", "F1"), *crew]
    ask = {"piece": "Tower", "action": "City Planning", "target": "Tower", "swap_with": "Shop"}
    trails = Driver(exhibit(scene("action", [7, 3], pieces, **ask))).session.state.moment.overlay.trails
    assert [(trail.spaces, trail.base) for trail in trails] == [(("A1", "F1"), 2), (("F1", "A1"), 2)]
