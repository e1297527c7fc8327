"""The attack question as a reader plays with it: taps, controls and buttons."""

from rules_kit import sandbox
from tests.driving import Driver
from tests.games.monsterpocalypse.attack.scenes import attack, building, cites, foe, scenario, titan, unit


def played(*args, **keys):
    return Driver(sandbox(scenario(*args, **keys)))


def test_a_throw_onto_two_buildings_is_ruled_from_an_empty_board_with_no_typing():
    driver = Driver(sandbox(scenario([titan()], "brawl").change({"piece": None, "ask": None})))
    driver.set("tool", "add:Red monster").click("A3")
    driver.set("tool", "add:Blue monster").click("C3")
    driver.set("tool", "add:Building").click("I2", "I4")
    driver.set("ask.type", "throw").set("tool", "ask").click("I3")
    ruling = driver.live.ruling
    assert ruling.answer["dice"]["power"] == 6
    assert ruling.answer["on_hit"]["damage"] == {"Blue": 5}
    assert ruling.verdict.count("1 for") == 5


def test_choosing_a_model_replaces_the_practice_figures():
    practice = {"name": "Red", "kind": "monster", "at": "A3", "side": "red", "practice": True}
    made_up = attack([practice, foe()], "blast", "Foe")
    real = attack([practice | {"model": "Defender X"}, foe()], "blast", "Foe")
    assert (made_up.answer["dice"]["boost"], real.answer["dice"]["boost"]) == (3, 4)
    assert cites(made_up, "assume.practice-figures")
    assert not cites(real, "assume.practice-figures")


def test_rolling_and_carrying_on_leads_to_the_next_turn():
    driver = played([titan(), building("Shed", "C3", defense=1), foe(at="F3")], "brawl", "Shed", power=10)
    driver.press("action.roll").press("action.carry-on")
    assert driver.live.scenario.get("Shed.at") is None
    assert "already attacked" in driver.live.ruling.verdict
    assert (
        driver.press("action.new-turn")
        .set("ask.type", "blast")
        .set("ask.action", 5)
        .live.ruling.answer["legal"]
    )


def test_a_second_roll_keeps_the_first():
    driver = played([titan(), unit("U", "C3", "blue"), foe(at="F3")], "swat", "U", strikes=5)
    driver.set("ask.choices.Swat", "Foe").press("action.roll")
    first, _ = driver.live.scenario.get("ask.strikes")
    assert (first, driver.live.ruling.answer["rolls_needed"]) == (5, False)


def test_a_button_reorders_triggers_and_a_tap_moves_the_runner():
    driver = played([titan("Beat Back", "Hit & Run"), foe()], "brawl", "Foe", strikes=8)
    driver.press("action.first-hit&run").click("A6")
    assert [one["rule"] for one in driver.live.ruling.answer["resolved"]] == ["Hit & Run", "Beat Back"]
    assert driver.live.ruling.steps[-1].position.get("Titan.at") == "A6"


def test_a_forbidden_choice_can_be_mended():
    pieces = [titan("Fling"), unit("U", "C3", "blue"), foe(at="K3")]
    driver = played(pieces, "brawl", "U", strikes=5, choices={"Fling": "Foe"})
    assert not driver.live.ruling.answer["legal"]
    assert driver.set("ask.choices.Fling", "no").live.ruling.answer["destroyed"] == ["U"]


def test_lowering_the_dice_under_a_roll_keeps_a_ruling():
    driver = played([titan(), foe()], "brawl", "Foe", action=5, strikes=14).set("ask.action", 1)
    assert driver.live.ruling.verdict.startswith("Check the roll")
    assert driver.set("ask.strikes.0", 10).live.ruling.verdict.startswith("A hit!")


def test_a_marked_space_under_a_model_can_be_tapped():
    driver = played([titan(), foe("Reposition")], "brawl", "Foe", strikes=8).click("D4")
    assert "Reposition takes Foe to D4" in driver.live.ruling.verdict
