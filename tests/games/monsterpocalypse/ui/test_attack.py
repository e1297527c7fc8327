"""The attack question as a reader plays with it: taps, controls and buttons."""

import pytest

from rules_kit import exhibit, sandbox
from rules_kit.games import position_of
from rules_kit.games.monsterpocalypse.ui.attack_taps import fresh_attack, targets
from tests.driving import Driver
from tests.games.monsterpocalypse.attack.scenes import attack, building, cites, foe, scenario, titan, unit
from tests.playing import places, press, solved
from tests.support import rule_on

TOWERS = [building("North", "G2"), building("South", "G4")]
TEAM = [unit("Ada", "D2", "red"), unit("Bo", "B3", "red"), unit("Ninja", "F2", "blue", defense=3)]


def played(*args, **keys):
    driver = Driver(sandbox(scenario(*args, **keys)))
    return driver.press("more") if "more" in driver.controls else driver


def tokens(driver):
    return {token.name: token for token in driver.scene.tokens if token.spaces}


def asked(driver, *keys):
    return [driver.live.scenario.get(f"ask.{key}") for key in keys]


def test_a_throw_onto_two_buildings_is_ruled_from_an_empty_board_with_no_typing():
    driver = Driver(sandbox(scenario([titan()], "brawl").change({"piece": None, "ask": None})))
    driver.click("A3").set("tool", "add:Blue monster").click("C3")
    driver.set("tool", "add:Building").click("I2", "I4").press("edit")
    ruling = driver.set("ask.type", "throw").click("I3").live.ruling
    assert ruling.answer["dice"]["power"] == 6
    assert ruling.answer["on_hit"]["damage"] == {"Blue": 5}
    assert ruling.verdict.count("1 for") == 5


def test_after_a_throw_onto_two_towers_the_board_shows_them_fallen():
    driver = played([titan(), foe(), *TOWERS], "throw", "Foe", power=4, to="G3", strikes=8)
    shown = tokens(driver)
    assert shown["Foe"].spaces[0] == "G3"
    assert sorted(token.figure for token in shown.values()) == ["hazard", "hazard", "monster", "monster"]
    health = {one.label: (one.was, one.value, one.gap_after) for one in driver.scene.overlay.meters}
    assert health["Foe"] == (11, 6, 5)


def test_a_fallen_building_is_named_on_the_board_just_once():
    brawl = played([titan(), building("Shed", "C3", defense=4)], "brawl", "Shed", strikes=4)
    assert [(one.figure, one.words) for one in brawl.scene.overlay.callouts] == [("✕", "Shed")]
    throw = played([titan(), foe(), *TOWERS], "throw", "Foe", power=4, to="G3", strikes=8)
    assert [one.figure for one in throw.scene.overlay.callouts] == ["−1"] * 5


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
    assert driver.press("action.new-turn").set("ask.type", "blast").live.ruling.answer["legal"]


# Taps


def test_the_targets_are_what_some_attack_can_reach():
    near, far = unit("Near", "G3", "blue"), unit("Far", "H3", "blue")  # RNG 5 ends at column G.
    position = position_of(
        scenario([titan(), foe(), near, far, unit("Pal", "A5", "red")], "brawl", "Foe"), {}
    )
    assert targets(position, "Titan") == ["Foe", "Near"]
    spent = position_of(scenario([titan(attacked=True), foe()], "brawl", "Foe"), {})
    assert targets(spent, "Titan") == []


@pytest.mark.parametrize(
    ("target", "kind", "legal"), [("Foe", "brawl", True), ("Near", "blast", True), ("Far", "blast", False)]
)
def test_a_fresh_attack_is_the_plainest_and_fits_the_pool(target, kind, legal):
    pieces = [titan(), foe(), unit("Near", "G3", "blue"), unit("Far", "H3", "blue")]
    before = scenario(pieces, "throw", "Foe", to="D3", action_pool=3)
    after = before.change(fresh_attack(position_of(before, {}), "Titan", target))
    assert [after.get(f"ask.{key}") for key in ("type", "action", "to")] == [kind, 3, None]
    assert rule_on(after).answer["legal"] is legal


def test_there_is_no_fresh_attack_on_an_ally():
    assert fresh_attack(position_of(scenario(TEAM, "blast", "Ninja"), {}), "Ada", "Bo") is None


def test_in_an_example_a_unit_joins_with_one_tap_and_leads_with_another():
    team = scenario([*TEAM, unit("Cy", "C4", "red")], "blast", "Ninja", attacker=["Ada", "Bo"])
    driver = Driver(exhibit(team))
    assert asked(driver.click("C4"), "attacker", "action") == [["Ada", "Bo", "Cy"], 3]
    assert asked(driver.click("C4"), "attacker") == [["Cy", "Ada", "Bo"]]


def test_a_far_landing_place_brings_its_power_dice_as_far_as_the_pool_goes():
    offered = places(scenario([titan(), foe(), *TOWERS], "throw", "Foe", power=1, power_pool=4))
    assert offered["G3"].label == "5 damage, with 4 Power Dice"
    assert offered["G3"].spaces == ("G3", "H3", "G4", "H4")
    assert "H3" not in offered


def test_a_tap_sends_a_rampage_along_its_row_or_column():
    driver = Driver(exhibit(scenario([titan(), foe(at="K7")], "rampage", direction="E")))
    assert asked(driver.click("B7"), "direction") == ["S"]


def test_a_tap_chooses_the_second_target_of_a_swat_whose_roll_keeps_the_first():
    driver = played([titan(), unit("U", "C3", "blue"), foe(at="F3")], "swat", "U", strikes=5)
    driver.click("F3").press("action.roll")
    first, _ = driver.live.scenario.get("ask.strikes")
    assert (first, driver.live.ruling.answer["rolls_needed"]) == (5, False)


def test_a_button_reorders_triggers_and_a_tap_moves_the_runner():
    driver = played([titan("Beat Back", "Hit & Run"), foe()], "brawl", "Foe", strikes=8)
    driver.press("action.first-hit&run").click("A6")
    assert [one["rule"] for one in driver.live.ruling.answer["resolved"]] == ["Hit & Run", "Beat Back"]
    assert driver.live.ruling.steps[-1].position.get("Titan.at") == "A6"


def test_a_marked_space_under_a_model_can_be_tapped():
    driver = played([titan(), foe("Reposition")], "brawl", "Foe", strikes=8).click("D4")
    assert "Reposition takes Foe to D4" in driver.live.ruling.verdict


# Drafts


@pytest.mark.parametrize("kind", ["body-slam", "blast", "brawl", "stomp", "rampage", "ram", "swat"])
def test_a_change_from_a_throw_gives_a_fresh_legal_draft(kind):
    pieces = [titan(), foe(), building("Shed", "A1"), unit("U", "A5", "blue"), *TOWERS]
    driver = played(pieces, "throw", "Foe", action=7, power=4, to="G3", strikes=20).set("ask.type", kind)
    assert driver.live.ruling.answer["legal"]
    assert asked(driver, "type", "to", "strikes") == [kind, None, None]
    assert not cites(driver.live.ruling, "assume.not-applied")


def test_a_unit_that_drops_out_takes_its_dice_along():
    pieces = [*TEAM[:2], unit("Ninja", "F2", "blue", "Cloak")]
    driver = played(pieces, "blast", "Ninja", attacker=["Ada", "Bo"], action=4).set("ask.attacker.Bo", False)
    assert driver.live.ruling.answer["dice"] == {"action": 2, "boost": 1, "power": 0}
    assert not driver.set("ask.attacker.Bo", True).live.ruling.answer["legal"]


@pytest.mark.parametrize(
    ("leader", "team"), [("Bo", ["Bo", "Ada"]), ("Titan", ["Titan"]), ("Ninja", ["Ninja"])]
)
def test_a_new_leader_keeps_only_the_units_that_can_join_it(leader, team):
    driver = played([*TEAM, titan(at="D4")], "blast", "Ninja", attacker=["Ada", "Bo"], action=4)
    assert asked(driver.set("ask.attacker.0", leader), "attacker") == [team]
    assert driver.live.ruling.answer["legal"]


def test_a_unit_that_takes_over_from_a_stomp_makes_an_attack_of_its_own():
    driver = played([titan(at="A6"), *TEAM], "stomp").set("ask.attacker.0", "Ada")
    assert asked(driver, "type", "target", "power") == ["blast", "Ninja", None]
    assert driver.live.ruling.answer["legal"]


def test_a_throw_with_no_power_die_asks_for_one():
    driver = played([titan(), foe()], "brawl", "Foe", power=0).set("ask.type", "throw")
    assert "Add a Power Die" in driver.live.ruling.verdict
    assert driver.click("E3").live.ruling.answer["dice"]["power"] == 2


def test_fewer_power_dice_give_up_a_landing_place_that_is_too_far():
    driver = played([titan(), foe()], "throw", "Foe", power=5, to="G3")
    assert asked(driver.set("ask.power", 4), "to") == ["G3"]
    assert asked(driver.set("ask.power", 3), "to") == [None]


def test_a_roll_stays_until_the_dice_could_not_show_it():
    driver = played([titan(), foe()], "brawl", "Foe", action=5, strikes=14)
    assert asked(driver.set("ask.action", 3), "strikes") == [
        [14]
    ]  # With 4 Boost Dice, 7 dice show 14 at most.
    assert asked(driver.set("ask.action", 2), "strikes") == [None]


def test_clearing_a_roll_clears_those_that_followed_it():
    pieces = [titan(), unit("U", "C3", "blue"), foe(at="F3")]
    driver = played(pieces, "swat", "U", strikes=[5, 8], choices={"Swat": "Foe"})
    assert asked(driver.press("ask.strikes.1.clear"), "strikes") == [[5]]
    assert asked(driver.press("undo").press("ask.strikes.0.clear"), "strikes") == [None]
    assert asked(driver.press("undo").press("action.roll-clear"), "strikes") == [None]


def test_a_forbidden_choice_can_be_mended():
    pieces = [titan("Fling"), unit("U", "C3", "blue"), foe(at="K3")]
    driver = played(pieces, "brawl", "U", strikes=5, choices={"Fling": "Foe"})
    assert not driver.live.ruling.answer["legal"]
    assert driver.set("ask.choices.Fling", "no").live.ruling.answer["destroyed"] == ["U"]


# Dice


def test_the_dice_are_counted_against_def_before_and_after_they_fall():
    before = scenario([titan(), foe()], "brawl", "Foe", action=5)
    (waiting,), (fallen,) = solved(before).rolls, solved(before.change({"ask.strikes": 7})).rolls
    assert [die.name for die in waiting.dice] == ["Action Die"] * 5 + ["Boost Die"] * 4
    assert (waiting.total, waiting.needed, fallen.total, fallen.outcome) == (None, 8, 7, "Miss")


def test_a_die_that_is_rolled_again_settles_the_hit():
    choices = {"Precision Strike": "blank"}
    rerolled = scenario([titan("Precision Strike"), foe()], "brawl", "Foe", strikes=[7, 1], choices=choices)
    first, second = solved(rerolled).rolls
    assert (first.good, second.good, second.words) == (None, True, "strike, which makes 8")
    assert first.fits((0, 2, 2, 1, 1, 1))
    assert not first.fits((1, 1, 2, 1, 1, 1))
    assert not press(rerolled, "roll-clear").get("ask.choices")


def test_a_trigger_rolls_against_the_def_of_its_own_victim():
    pieces = [titan("Fling"), unit("U", "C3", "blue"), building("Shed", "E3")]
    rolls = solved(scenario(pieces, "brawl", "U", strikes=5, choices={"Fling": "Shed"})).rolls
    assert [(one.total, one.needed) for one in rolls] == [(5, 2), (None, 6)]
