"""Extra attacks, and the attacks that follow from one."""

import pytest

from tests.games.monsterpocalypse.attack.scenes import (
    attack,
    building,
    cites,
    foe,
    known,
    refused,
    scenario,
    titan,
    unit,
)
from tests.playing import buttons, form, press
from tests.support import rule_on


def how_far(model, *types, health=5):
    """How many of these attacks, each a miss, a monster makes one after another."""
    now = scenario([known(model, "A3", "red", health=health), foe()], "brawl", "Foe")
    for made, type in enumerate(types):
        keys = {"ask.type": type, "ask.power": int(type == "stomp"), "ask.strikes": 0}
        ruling = rule_on(now.change(keys))
        if not ruling.answer["legal"]:
            return made
        now = ruling.after
    return len(types)


@pytest.mark.parametrize(
    ("model", "types", "made"),
    [
        ("Terra Khan", ["brawl", "stomp", "brawl"], 2),
        ("Terra Khan", ["stomp", "brawl", "blast"], 2),
        ("Terra Khan", ["brawl", "brawl", "brawl"], 2),
        ("Terra Khan", ["blast", "stomp"], 1),
        ("Sky Sentinel", ["blast", "brawl", "blast"], 2),
        ("Sky Sentinel", ["stomp", "blast"], 2),
        ("Sky Sentinel", ["brawl", "brawl"], 1),
    ],
)
def test_an_extra_attack_comes_in_either_order_and_only_once(model, types, made):
    assert how_far(model, *types) == made


def test_an_extra_attack_needs_the_form_that_has_it():
    assert how_far("Terra Khan", "brawl", "brawl", health=6) == 1


@pytest.mark.parametrize(("rule", "type"), [("Lightning Attack", "brawl"), ("Rapid Fire", "blast")])
def test_an_attack_that_is_not_recorded_was_the_usual_one(rule, type):
    second = attack([titan(rule, attacked=True), foe()], type, "Foe", strikes=0)
    assert cites(second, f"special.{rule.lower().replace(' ', '-')}")
    assert refused(rule_on(second.after), "base.one-attack")
    renewed = rule_on(second.after.change({"question": "new-turn", "ask": None})).after
    assert renewed.get("Titan.attacks_made") is None


def turn(*pieces, **keys):
    keys = {"side": "red", "activation": "monster", "phase": "attack", "unit_pool": 2, **keys}
    return scenario(pieces, "brawl").change({"question": "turn", "ask": keys})


SARGE = known("Sergeant Titanica", "A3", "red", health=5, name="Sarge")
PUNCH = {"attacker": "Sarge", "type": "brawl", "target": "Foe", "action": 1}
COMBO = {"attacker": "Sarge", "type": "stomp", "action": 1, "combo_strike": True}


@pytest.mark.parametrize(("strikes", "legal"), [(8, True), (7, False)])
def test_in_a_turn_a_combo_strike_needs_the_brawl_to_have_hit(strikes, legal):
    punched = rule_on(turn(SARGE, foe(), attack=PUNCH | {"strikes": strikes})).after
    ruling = rule_on(punched.change({"ask.attack": COMBO}))
    assert ruling.answer["legal"] is legal
    assert cites(ruling, "special.combo-strike", "fan.one-source-rule")
    if legal:
        assert ruling.answer["dice"] == {"action": 1, "boost": 5 + 3, "power": 0}


@pytest.mark.parametrize(
    "between", [{"attack": COMBO | {"strikes": 0}}, {"step": {"piece": "Sarge", "dice": 1, "to": "A4"}}]
)
def test_a_combo_strike_is_made_once_and_straight_away(between):
    earned = turn(SARGE | {"attacked": True, "combo_earned": True}, foe())
    later = rule_on(earned.change({f"ask.{key}": value for key, value in between.items()})).after
    assert not rule_on(later.change({"ask.attack": COMBO})).answer["legal"]


@pytest.mark.parametrize(("health", "legal"), [(5, True), (6, False)])
def test_a_lone_attack_takes_the_hit_as_given_but_not_the_form(health, legal):
    ruling = attack([SARGE | {"health": health}], "stomp", power=0, combo_strike=True)
    assert ruling.answer["legal"] is legal


def test_a_turns_button_begins_the_attack_that_is_left():
    earned = press(turn(SARGE | {"attacked": True, "combo_earned": True}, foe()), "attack")
    assert (earned.get("ask.attack.combo_strike"), rule_on(earned).answer["legal"]) == (True, True)
    shooter = titan("Rapid Fire", attacked=True)
    assert press(turn(shooter, foe()), "attack").get("ask.attack.type") == "blast"
    assert "attack" not in buttons(turn(shooter | {"attacks_made": ["blast", "brawl"]}, foe()))


def volley(*targets, rules=()):
    others = [unit(name, f"E{row}", "blue") for row, name in enumerate("WXYZ", 1)]
    keys = ("Multi-Fire", "Multi-Fire 2", "Multi-Fire 3")
    pieces = [titan("Multi-Fire", *rules), *others, building("Tower", "C5")]
    strikes = [0] * (len(targets) + 1)
    return attack(pieces, "blast", "W", strikes=strikes, choices=dict(zip(keys, targets, strict=False)))


@pytest.mark.parametrize(
    ("targets", "legal"),
    [("XY", True), ("XYZ", False), ("W", False), ("XW", False), ("XX", False), (["Tower"], False)],
)
def test_multi_fire_makes_two_more_blasts_at_new_enemy_models(targets, legal):
    ruling = volley(*targets)
    assert ruling.answer["legal"] is legal
    assert cites(ruling, "special.multi-fire", "fan.one-source-rule", "assume.card-gaps")


def test_multi_fire_remembers_its_targets_for_an_extra_blast():
    again = volley("X", rules=["Rapid Fire"]).after
    assert [rule_on(again.change({"ask.target": name})).answer["legal"] for name in "WXY"] == [
        False,
        False,
        True,
    ]


def shoot_at_rogzor(type="blast", at="F3", **keys):
    pieces = [titan(), known("Rogzor", at, "blue", health=5), unit("Tank", "A1", "red")]
    return scenario(pieces, type, "Rogzor", **{"power": 1, "action_pool": 6, "power_pool": 3, **keys})


def test_return_fire_rolls_the_dice_that_missed_with_the_rules_of_its_own_blast():
    missed = shoot_at_rogzor(strikes=7, choices={"Return Fire": "Titan"})
    assert rule_on(missed).needs.prompt == "Roll 2 Action Dice, 3 Boost Dice and 1 Power Die."
    # Rogzor's Penetrator takes Titan from DEF 8 to 7.
    ruling = rule_on(missed.change({"ask.strikes": [7, 7]}))
    assert (ruling.answer["hit"], ruling.answer["damage"]) == (False, {"Titan": 1})
    assert ruling.answer["pools"] == {"monster": 4, "unit": 6, "power": 2}
    assert ruling.after.get("Rogzor.attacked") is None
    assert cites(ruling, "special.return-fire")


def test_return_fire_earns_for_the_defender():
    ruling = rule_on(shoot_at_rogzor(at="D1", strikes=[0, 3], choices={"Return Fire": "Tank"}))
    answer = ruling.answer
    assert (answer["destroyed"], answer["power_dice"], answer["enemy_power_dice"]) == (["Tank"], 0, 1)


def test_return_fire_follows_only_a_missed_blast_and_keeps_to_its_range():
    assert "ask.choices.Return Fire" in form(shoot_at_rogzor(strikes=7))
    assert "ask.choices.Return Fire" not in form(shoot_at_rogzor(strikes=8))
    assert "ask.choices.Return Fire" not in form(shoot_at_rogzor("brawl", "C3", strikes=7))
    assert refused(
        rule_on(shoot_at_rogzor(at="G3", strikes=[0, 3], choices={"Return Fire": "Tank"})), "base.blast"
    )
    assert cites(rule_on(shoot_at_rogzor()), "special.return-fire")


@pytest.mark.parametrize(("between", "legal"), [("Other", False), ("Gun", True)])
def test_a_monster_makes_all_its_attacks_before_the_next_one_starts(between, legal):
    """Rulebook, p. 19."""
    pieces = [titan("Lightning Attack"), foe(), titan(at="E3", name="Other"), unit("Gun", "C5", "red")]
    now = scenario(pieces, "brawl", "Foe", action=1)
    for attacker in ("Titan", between):
        now = rule_on(now.change({"ask.attacker": attacker, "ask.strikes": 0})).after
    ruling = rule_on(now.change({"ask.attacker": "Titan"}))
    assert (ruling.answer["legal"], cites(ruling, "base.one-attack")) == (legal, not legal)


def test_each_player_has_a_use_of_focused_will_in_one_turn():
    pieces = [titan("Focused Will"), foe("Return Fire", "Focused Will"), titan(at="E3", name="Other")]
    state = {"players": {"red": {"unit_pool": 4}, "blue": {"unit_pool": 4}}}
    shot = scenario(pieces, "blast", "Foe", strikes=[0, 8], choices={"Return Fire": "Titan"})
    now = rule_on(shot.change({"state": state})).after
    after = rule_on(now.change({"ask.attacker": "Other", "ask.strikes": 8})).after
    assert after.get("state.players.blue.unit_pool") == 3


@pytest.mark.parametrize(
    ("model", "health", "change"),
    [("Ulgoth", 8, "has lost Gravid"), ("Globbicus", 5, "has Tantrum"), ("Zor-Raiden", 6, None)],
)
def test_a_monster_that_goes_hyper_reacts_with_that_side_and_the_ruling_says_so(model, health, change):
    ruling = attack([titan(), known(model, "C3", "blue", health=health)], "throw", model, to="D3", strikes=9)
    said = [step.text for step in ruling.steps if step.rule == "monpoc.assume.form-afterwards"]
    assert said == ([f"{model} is hyper by now, so it {change}."] if change else [])
