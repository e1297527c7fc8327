"""The position afterwards, what a deed waits for, and the `[state]` table."""

import pytest

from rules_kit import Scenario, ScenarioError, exhibit, sandbox
from tests.driving import Driver
from tests.games.monsterpocalypse.attack.scenes import building, foe, scenario, titan, unit
from tests.games.monsterpocalypse.scenes import guards, known, monster, piece, scene
from tests.playing import press
from tests.support import cited, rule_on


def brawl(*pieces, **ask):
    return scenario(
        pieces or [titan(), foe()], "brawl", "Foe", **{"action": 5, "power": 3, "strikes": 8} | ask
    )


def pools(**sides):
    players = {side: {"unit_pool": unit, "power_pool": power} for side, (unit, power) in sides.items()}
    return {"state.players": players}


def test_carrying_on_leaves_the_pools_that_the_ruling_gives():
    driver = Driver(exhibit(brawl(action_pool=6, power_pool=4))).press("action.carry-on")
    after = driver.live.scenario
    assert [after.get(path) for path in ("ask.action_pool", "ask.power_pool", "format")] == [1, 1, 1]
    again = driver.press("action.new-turn").live
    assert "holds only 1 Action Die" in again.ruling.verdict


def test_pools_that_are_not_given_are_not_invented():
    after = rule_on(brawl()).after
    assert [after.get(path) for path in ("state", "ask.action_pool", "ask.power_pool")] == [None] * 3


def test_the_state_pays_for_an_attack_and_keeps_the_defenders_dice():
    before = brawl(titan("Energy Sap"), foe("Riled")).change(pools(red=(4, 4), blue=(2, 0)))
    after = rule_on(before).after
    assert after.get("state.players") == pools(red=(9, 1), blue=(3, 1))["state.players"]
    assert (after.get("ask.action_pool"), after.get("format")) == (None, 2)
    assert not rule_on(before.change(pools(red=(6, 4)))).answer["legal"]


def test_a_full_pool_or_an_empty_one_stops_the_defenders_dice():
    before = brawl(titan("Energy Sap"), foe("Riled")).change(pools(blue=(10, 10)))
    assert rule_on(before).after.get("state.players.blue") == {"unit_pool": 10, "power_pool": 10}


def test_an_ask_key_wins_over_the_state_and_is_kept_up_to_date():
    after = rule_on(brawl(action_pool=6).change(pools(red=(10, 4)))).after
    assert (after.get("ask.action_pool"), after.get("state.players.red")) == (1, {"power_pool": 1})


@pytest.mark.parametrize(
    ("question", "ask", "unit_pool"),
    [
        ("step", {"piece": "Titan", "dice": 9, "to": "C1"}, 7),
        ("spawn", {"piece": "Spare", "to": "F1"}, 3),
        ("action", {"piece": "Titan", "action": "Sprint", "to": "B1"}, 6),
        ("advance", {"piece": "Titan", "to": "B1"}, 5),
    ],
)
def test_each_deed_pays_from_the_right_pool(question, ask, unit_pool):
    pieces = [
        monster("Titan", "A1", spd=3, rules=["Action: Sprint"]),
        unit("Spare", None, "red", cost=2),
        piece("spawn-point", "Gate", "F1", side="red"),
    ]
    after = rule_on(scene(question, [6, 2], pieces, **ask).change(pools(red=(5, 0)))).after
    assert after.get("state.players.red.unit_pool") == unit_pool


def test_a_monster_cannot_step_on_dice_that_it_does_not_have():
    steps = scene("step", [9, 2], [monster("Titan", "A1")], piece="Titan", dice=5).change(pools(red=(8, 0)))
    assert rule_on(steps).answer["reach"] == {"A1": 0, "B1": 1, "C1": 2}


def test_an_action_is_remembered_for_the_next_model_that_tries_it():
    runners = [unit(name, at, "red", "Action: Sprint", spd=2) for name, at in (("One", "A1"), ("Two", "A2"))]
    sprint = scene("action", [4, 2], runners, piece="One", action="Sprint", to="B1")
    for start in (sprint, sprint.change({"state.side": "red"})):
        second = rule_on(rule_on(start).after.change({"ask.piece": "Two"}))
        assert "used Sprint already" in second.verdict


def test_powering_up_fills_one_pool_and_drains_the_other():
    zones = [piece("power-zone", "Plus", "A1"), piece("negative-zone", "Minus", "B1")]
    up = scene("power-up", [4, 1], [*zones, *guards("A1", "B1"), unit("Foe", "D1", "blue")], side="red")
    players = rule_on(up.change(pools(red=(5, 2), blue=(5, 3)))).after.get("state.players")
    assert (players["red"]["power_pool"], players["blue"]["power_pool"]) == (3, 2)


def test_a_throw_waits_for_a_landing_place_and_then_for_its_dice():
    throw = scenario([titan(), foe(), building("B", "E3")], "throw", "Foe", action=2, power=1)
    landing = rule_on(throw).needs
    assert (landing.kind, landing.player, landing.options) == ("decision", "red", ("D2", "D3", "D4"))
    throw = throw.change(landing.choose("D3"))
    roll = rule_on(throw).needs
    assert [die.name for die in roll.dice] == ["Action Die"] * 2 + ["Boost Die"] * 4 + ["Power Die"]
    assert rule_on(throw).events == ()
    ruling = rule_on(throw.change(roll.enter([1, 1, 1, 1, 1, 1, 2])))
    assert ruling.needs is None
    assert [(event.kind, event.cause) for event in ruling.events if event.kind != "paid"] == [
        ("rolled", "the throw"),
        ("moved", "the throw"),
        ("damaged", "the hit"),
        ("damaged", "B"),
        ("damaged", "the attack"),
        ("damaged", "its fire"),
        ("removed", "the attack"),
        ("entered", "B"),
        ("changed", "its attack"),
        ("changed", "its attack"),
    ]
    assert [ruling.after.get(path) for path in ("Foe.health", "Foe.at", "B.at", "Fire.at")] == [
        8,
        "D3",
        None,
        "E3",
    ]


def test_a_throw_that_has_hit_still_waits_for_its_landing_place_but_a_miss_does_not():
    hit, miss = (rule_on(scenario([titan(), foe()], "throw", "Foe", strikes=strikes)) for strikes in (8, 7))
    assert (hit.needs.path, hit.after, miss.needs, miss.after.get("Foe.at")) == ("ask.to", None, None, "C3")


def test_a_swat_waits_for_its_second_roll():
    pieces = [titan(), unit("U", "C3", "blue"), foe(at="F3")]
    ruling = rule_on(scenario(pieces, "swat", "U", strikes=5, choices={"Swat": "Foe"}))
    assert (ruling.after, ruling.needs.enter([0, 0, 1, 1, 1, 1, 0])["ask.strikes"]) == (None, [5, 4])


@pytest.mark.parametrize(
    ("strikes", "super_strike", "damage"),
    [([5, 1], True, 1), ([5, 2], True, 2), ([5, 2], [True, False], 1), ([5, 2], [False, True], 2)],
)
def test_each_roll_of_a_swat_has_its_own_super_strike(strikes, super_strike, damage):
    pieces = [titan("Crunch"), unit("U", "C3", "blue"), foe(at="F3", **{"def": 1})]
    swat = scenario(pieces, "swat", "U", strikes=strikes, super_strike=super_strike, choices={"Swat": "Foe"})
    assert rule_on(swat).answer["damage"] == {"Foe": damage}


def test_rolling_records_a_super_strike_for_the_roll_that_showed_it():
    pieces = [titan("Crunch", "Berserker's rule"), foe(**{"def": 1})]
    now = scenario(pieces, "blast", "Foe", choices={"Berserker's rule": "Foe"})
    for faces in ([2, 0, 0, 0, 0], [1, 0, 2, 0, 0]):
        now = now.change(rule_on(now).needs.enter(faces))
    assert (now.get("ask.super_strike"), rule_on(now).answer["damage"]) == ([True, False], {"Foe": 3})
    driver = Driver(sandbox(now)).press("more").set("ask.super_strike.1", True)
    assert driver.live.ruling.answer["damage"] == {"Foe": 4}


def _beside_a_command_post(question, **ask):
    figures = {"health": 9, "def": 3, "blast": {"rng": 5, "action": 4, "boost": 0}}
    pieces = [
        monster("One", "A1", **figures),
        monster("Two", "A3", **figures),
        monster("Foe", "D2", "blue", **figures),
    ]
    return scene(
        question,
        [9, 4],
        [*pieces, known("Martian Command Post", "G1", None), *guards("G3", "H3", "I3")],
        **ask,
    )


BLAST = {"attacker": ["Two"], "type": "blast", "target": "Foe", "action": 1, "power": 2}


@pytest.mark.parametrize(("used", "dice"), [([], 1), (["resource domination"], 0)])
def test_a_preview_promises_only_the_die_that_the_roll_will_pay(used, dice):
    turn = {"side": "red", "activation": "monster", "phase": "attack", "unit_pool": 0, "power_pool": 6}
    asked = _beside_a_command_post("turn", attack=BLAST, used=used, **turn)
    assert rule_on(asked).answer["on_hit"]["power_dice"] == dice
    assert rule_on(asked.change({"ask.attack.strikes": 3})).after.get("ask.power_pool") == 4 + dice


def test_a_lone_attack_remembers_a_once_a_turn_rule_until_a_new_turn():
    first = _beside_a_command_post("attack", **BLAST, strikes=3)
    after = rule_on(first).after
    assert after.get("state") == {"used": ["Resource Domination"]}
    assert rule_on(after.change({"ask.attacker": "One"})).answer["on_hit"]["power_dice"] == 0
    assert rule_on(press(after, "new-turn")).answer["on_hit"]["power_dice"] == 1


def test_a_sandbox_keeps_the_turn_while_other_questions_are_asked():
    turn = {"side": "blue", "activation": "monster", "phase": "attack", "unit_pool": 3, "power_pool": 2}
    driver = Driver(sandbox(scene("turn", [9, 6], [titan(), foe()], enemy_power_pool=7, **turn)))
    verdict, meters = driver.live.ruling.verdict, driver.text("meters")
    for question in ("odds", "attack", "power-up", "action", "turn"):
        driver.set("question", question)
    assert (driver.live.ruling.verdict, driver.text("meters")) == (verdict, meters)
    assert "Blue Monster Pool: 7" in meters
    for button in ("next", "end"):
        driver.press(f"action.{button}")
    assert driver.live.ruling.verdict.startswith("Red to play")
    driver.press("edit").press("board-settings").press("state.clear")
    assert driver.live.scenario.get("format") == 1


def test_a_turn_is_a_chain_of_deeds():
    now = scene("turn", [9, 6], [titan(), foe()], side="red", unit_pool=4)
    assert rule_on(now).needs.options == ("unit", "monster")
    now = rule_on(now.change({"ask.activation": "monster"})).after
    assert now.get("ask.phase") == "power"
    now = rule_on(rule_on(now).after.change({"ask.next_phase": True})).after
    attack = now.change({"ask.attack": {"attacker": "Titan", "type": "brawl", "target": "Foe", "action": 1}})
    now = rule_on(attack.change(rule_on(attack).needs.enter([2, 2, 2, 2, 0]))).after
    assert [now.get(path) for path in ("ask.unit_pool", "Foe.health", "ask.attack")] == [5, 10, None]
    now = rule_on(now.change({"ask.next_phase": True})).after
    assert rule_on(now).needs.options == (0, 1, 2, 3, 4, 5)
    assert not rule_on(now.change({"ask.next_phase": True})).answer["legal"]
    now = rule_on(now.change({"ask.push": 2})).after
    assert (now.get("ask"), now.get("Titan.attacked")) == ({"side": "blue", "enemy_unit_pool": 7}, None)


def test_only_a_file_with_a_state_is_format_2_and_it_is_read_loosely():
    text = brawl().to_toml()
    assert text.startswith("format = 1")
    typed = Scenario.from_toml(f'{text}\n[State.Players." RED"]\n"Unit Pool" = 4\nPOWER-POOL = 4\n')
    assert typed.to_toml().startswith("format = 2")
    assert rule_on(typed).answer["pools"] == {"monster": 1, "unit": 9, "power": 1}
    assert typed.change({"state": None}).to_toml().startswith("format = 1")


def test_a_state_that_makes_no_sense_is_refused_and_a_stray_side_is_named():
    with pytest.raises(ScenarioError, match="state, players, red, unit_pool: 11 is too large"):
        rule_on(brawl().change(pools(red=(11, 0))))
    ruling = rule_on(brawl().change(pools(rde=(4, 0))))
    assert "rde" in ruling.steps[-1].text
    assert cited(ruling)[-1] == "monpoc.assume.not-applied"


def test_one_actions_use_does_not_count_against_another():
    pieces = [unit("One", "A1", "red", "Action: Sprint", spd=2), unit("Two", "C1", "red", "Action: Ignite")]
    sprint = scene("action", [5, 2], [*pieces, piece("rubble", "Heap", "D1")], piece="One", action="Sprint")
    ignite = {"ask.piece": "Two", "ask.action": "Ignite", "ask.target": "Heap"}
    assert rule_on(rule_on(sprint.change({"ask.to": "B1"})).after.change(ignite)).answer["legal"]


def test_pools_stay_with_their_owner_when_the_attacker_changes():
    start = brawl(titan(attacked=True), foe(), strikes=None).change(pools(red=(4, 3), blue=(2, 7)))
    driver = Driver(sandbox(start)).press("action.new-turn").press("more").set("ask.power_pool", 2)
    driver.set("ask.attacker.0", "Foe").set("ask.target", "Titan").set("ask.power", 6)
    assert driver.live.ruling.answer["legal"]
    players = driver.set("question", "odds").live.scenario.get("state.players")
    assert players == pools(red=(4, 2), blue=(2, 7))["state.players"]


@pytest.mark.parametrize(("turn", "power_pool"), [({"unit_pool": 4}, 0), ({}, None)])
def test_an_empty_pool_stays_empty_after_a_turn_that_has_begun(turn, power_pool):
    driver = Driver(sandbox(scene("turn", [9, 6], [titan(), foe()], side="red", **turn)))
    assert driver.set("question", "attack").live.scenario.get("state.players.red.power_pool") == power_pool


def test_a_side_is_found_in_the_state_however_it_is_spelt():
    start = brawl(titan() | {"side": "Dark Red"}, foe()).change({"state.players.dark-red.power_pool": 0})
    assert "holds at most 0 Power Dice" in rule_on(start).verdict


def test_removing_the_attacker_drops_a_turns_attack():
    attack = {"attacker": ["Titan"], "type": "brawl", "target": "Foe", "action": 1}
    turn = {"side": "red", "activation": "monster", "phase": "attack", "unit_pool": 0, "attack": attack}
    driver = Driver(sandbox(scene("turn", [9, 6], [titan(), monster("Twin", "A5"), foe()], **turn)))
    assert "action.next" in driver.press("edit").press("more").press("remove").press("edit").controls


def test_a_deed_with_no_button_of_its_own_gets_the_shared_one():
    up = scene("power-up", [4, 1], [piece("power-zone", "Plus", "A1"), *guards("A1")], side="red")
    assert press(up, "carry-on").get("ask.power_pool") == 1
