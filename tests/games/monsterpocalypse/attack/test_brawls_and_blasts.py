"""Who may attack, with which dice, against which DEF."""

import pytest

from rules_kit import ScenarioError
from tests.games.monsterpocalypse.attack.scenes import (
    after,
    asset,
    attack,
    building,
    cites,
    fire,
    foe,
    known,
    monster,
    refused,
    titan,
    unit,
)

PAIR = ["A", "B"]


def boost(pieces, type="blast", target="Foe", **ask):
    ruling = attack(pieces, type, target, **({"action": 1} | ask))
    return ruling.answer["dice"]["boost"], ruling


@pytest.mark.parametrize(("at", "legal"), [("C3", True), ("C5", True), ("D3", False), ("C6", False)])
def test_a_brawl_needs_an_adjacent_target(at, legal):
    ruling = attack([titan(), unit("Tank", at, "blue")], "brawl", "Tank")
    assert ruling.answer["legal"] is legal
    assert cites(ruling, "base.brawl")


@pytest.mark.parametrize(("at", "legal"), [("F1", True), ("G1", False), ("D4", True), ("E4", False)])
def test_range_counts_one_diagonal_and_nothing_blocks_it(at, legal):
    ruling = attack([unit("A", "A1", "red"), building("Wall", "B1"), unit("B", at, "blue")], "blast", "B")
    assert ruling.answer["legal"] is legal
    assert cites(ruling, "base.blast")


@pytest.mark.parametrize(("strikes", "damage"), [(7, {}), (8, {"Foe": 1}), (12, {"Foe": 1})])
def test_a_tie_hits_and_a_hit_is_one_damage(strikes, damage):
    ruling = attack([titan(), foe()], "brawl", "Foe", strikes=strikes)
    assert (ruling.answer["hit"], ruling.answer["damage"]) == (bool(damage), damage)
    assert after(ruling, "Foe.health") == 11 - len(damage)
    assert cites(ruling, "base.hit")


def test_an_illegal_attack_gives_every_reason():
    tank = unit("A", "A1", "red", attacked=True)
    ruling = attack([tank, foe(at="H5")], "blast", "Foe", action=3, power=1)
    assert refused(ruling, "base.one-attack", "base.blast", "base.attack-dice", "errata.unit-power-dice")


@pytest.mark.parametrize(
    "target", [unit("X", "C3", "red"), unit("X", None, "blue"), fire("C3") | {"name": "X"}]
)
def test_only_enemies_and_buildings_on_the_map_are_targets(target):
    assert refused(attack([titan(), target], "brawl", "X"), "base.targets")


def test_a_special_rule_can_let_a_unit_roll_power_dice():
    ruling = attack([unit("A", "A1", "red", "Practice Battery"), foe()], "blast", "Foe", power=2)
    assert ruling.answer["dice"]["power"] == 2
    assert cites(ruling, "errata.unit-power-dice")


@pytest.mark.parametrize(("action", "legal"), [(2, False), (3, True), (6, True), (7, False)])
def test_three_belchers_roll_three_to_six_action_dice(action, legal):
    team = [known("Belcher", f"A{row}", "red", name=f"B{row}") for row in (1, 2, 3)]
    ruling = attack([*team, foe()], "blast", "Foe", attacker=["B1", "B2", "B3"], action=action)
    assert ruling.answer["legal"] is legal
    assert cites(ruling, "base.combined")


def test_the_rulebooks_combined_attack_on_the_mothership_has_eight_boost_dice():
    names = ["G-Tank Elite", "G-Tank", "Sun Fighter Elite", "Sun Fighter"]
    team = [known(name, at, "red") for name, at in zip(names, ("A1", "A2", "A5", "A6"), strict=True)]
    ship = known("Ares Mothership", "D3", "blue", health=5)
    ruling = attack([*team, ship], "blast", "Ares Mothership", attacker=names, action=4, strikes=9)
    assert ruling.answer["dice"] == {"action": 4, "boost": 8, "power": 0}
    assert ruling.answer["damage"] == {"Ares Mothership": 1}
    assert cites(ruling, "special.commander", "special.anti-air", "model.g-tank.aim", "errata.unit-type")


def test_a_monster_cannot_combine():
    assert refused(
        attack([titan(), unit("A", "C2", "red"), foe()], "brawl", "Foe", attacker=["Titan", "A"]),
        "base.combined",
    )


@pytest.mark.parametrize(("pools", "legal"), [((2, 3), True), ((1, 3), False), ((2, 2), False)])
def test_dice_come_from_the_pools(pools, legal):
    ruling = attack([titan(), foe()], "brawl", "Foe", power=3, action_pool=pools[0], power_pool=pools[1])
    assert ruling.answer["legal"] is legal


@pytest.mark.parametrize(
    ("at", "errata", "legal"), [("C2", True, True), ("B1", True, False), ("B1", False, True)]
)
def test_every_gunner_must_be_near_a_cloaked_target(at, errata, legal):
    pieces = [unit("A", "C1", "red"), unit("B", at, "red"), unit("Ninja", "E1", "blue", "Cloak")]
    ruling = attack(pieces, "blast", "Ninja", attacker=PAIR, errata=errata)
    assert ruling.answer["legal"] is legal
    assert cites(ruling, "faq.cloak")
    assert not legal or cites(ruling, "errata.combined-blast")


@pytest.mark.parametrize(("third", "legal"), [("C1", True), ("D1", False)])
def test_cannot_have_cloak_beats_having_it(third, legal):
    guards = [unit(name, at, "red") for name, at in zip("ABC", ("C2", "C3", third), strict=True)]
    pieces = [*guards, building("HQ", "A1", "Intel"), unit("Ninja", "G2", "blue", "Cloak")]
    ruling = attack(pieces, "blast", "Ninja")
    assert ruling.answer["legal"] is legal
    assert cites(ruling, "errata.cannot-wins") is legal


@pytest.mark.parametrize(
    ("keys", "errata", "dice"),
    [
        ({}, True, 2),
        ({"advanced": True}, True, 1),
        ({"extra_advance": True}, True, 1),
        ({"placed": True}, True, 2),
        ({"placed": True}, False, 1),
    ],
)
def test_aim_is_lost_by_advancing(keys, errata, dice):
    got, ruling = boost([unit("A", "A1", "red", "Aim", **keys), foe()], errata=errata)
    assert got == dice
    assert cites(ruling, "model.g-tank.aim")
    assert cites(ruling, "assume.before-errata") is not errata


@pytest.mark.parametrize(("type", "at", "dice"), [("Elite Shinobot", "C1", 2), ("Shinobot", "D1", 1)])
def test_commander_reaches_two_spaces(type, at, dice):
    boss = unit("Boss", at, "red", "Commander", type=type, elite=True)
    assert boost([unit("Shinobot", "A1", "red"), boss, foe()])[0] == dice


def test_a_shinobot_gunner_is_no_shinobot():
    got, ruling = boost([unit("Shinobot Gunner", "A1", "red"), known("Shinobot Elite", "B1", "red"), foe()])
    assert got == 1
    assert cites(ruling, "faq.shinobot-gunners")


@pytest.mark.parametrize("model", ["Defender X", "Squix", "Ulgoth", "Bellower"])
@pytest.mark.parametrize(("at", "dice"), [("C1", 0), ("D1", 1)])
def test_disruption_reaches_two_spaces(model, at, dice):
    got, ruling = boost(
        [unit("A", "A1", "red"), known(model, at, "blue", rules=["Disruption"]), foe(at="A4")]
    )
    assert got == dice
    assert cites(ruling, f"model.{model.lower().replace(' ', '-')}.disruption") is (dice == 0)


@pytest.mark.parametrize(("errata", "dice"), [(True, 0), (False, 1)])
def test_disruption_now_touches_every_participant(errata, dice):
    pieces = [unit("A", "B3", "red"), unit("B", "B4", "red"), foe("Disruption")]
    assert boost(pieces, attacker=PAIR, action=2, errata=errata)[0] == dice


def test_two_disruptors_take_one_die():
    got, ruling = boost([titan(), foe("Disruption"), unit("Squix", "C2", "blue", "Disruption")])
    assert got == 2
    assert cites(ruling, "base.same-name")


def test_disruption_takes_nothing_from_a_partner():
    bare = unit("A", "B3", "red", blast={"rng": 5, "action": 2, "boost": 0})
    got, ruling = boost([bare, unit("B", "H3", "red"), foe("Disruption")], attacker=PAIR, action=2)
    assert got == 1
    assert cites(ruling, "assume.disruption")


@pytest.mark.parametrize(
    ("rule", "type", "cite"),
    [
        ("Blood Rage", "brawl", "terra-khan.blood-rage"),
        ("High Impact", "blast", "rogzor.high-impact"),
        ("Wing Leader", "blast", "sky-sentinel.wing-leader"),
    ],
)
def test_a_monsters_bonus_goes_to_allied_units_of_its_faction(rule, type, cite):
    def dice(side, faction, type=type, **ask):
        pieces = [
            unit("A", "B3", "red", "Flight", faction="X"),
            foe(),
            monster("M", "J6", side, rule, faction=faction),
        ]
        return boost(pieces, type, **ask)

    assert cites(dice("red", "X")[1], f"model.{cite}")
    other = "blast" if type == "brawl" else "brawl"
    tries = (
        dice("red", "X"),
        dice("red", "Y"),
        dice("blue", "X"),
        dice("red", "X", other),
        dice("blue", "X", errata=False),
    )
    assert [got for got, _ in tries] == [2, 1, 1, 1, 2]


def test_wing_leader_needs_flight():
    assert boost([unit("A", "B3", "red"), foe(), monster("M", "J6", "red", "Wing Leader")])[0] == 1


@pytest.mark.parametrize(("third", "dice"), [("C1", 2), ("D1", 1)])
def test_a_security_building_must_be_secured(third, dice):
    guards = [unit(name, at, "red") for name, at in zip("ABC", ("C2", "C3", third), strict=True)]
    got, ruling = boost([*guards, building("Flats", "A1", "Security Building"), foe(at="F2")])
    assert got == dice
    assert cites(ruling, "special.security-building") is (dice == 2)


@pytest.mark.parametrize(
    ("mine", "theirs", "type", "defense", "cite"),
    [
        ((), (), "blast", 3, "base.cover"),
        ((), ("Force Field",), "blast", 4, "special.force-field"),
        ((), ("Force Field",), "brawl", 2, "base.hit"),
        (("Indirect Fire",), (), "blast", 2, "special.indirect-fire"),
        (("Penetrator",), (), "blast", 2, "model.yasheth.penetrator"),
        (("Spotter",), (), "blast", 2, "special.spotter"),
        (("Spotter",), (), "brawl", 2, "base.hit"),
        (("Flank",), (), "brawl", 1, "special.flank"),
        (("Flank", "Penetrator"), (), "brawl", 1, "model.yasheth.penetrator"),
    ],
)
def test_def_is_built_term_by_term(mine, theirs, type, defense, cite):
    ruling = attack(
        [titan(*mine), unit("Tank", "C3", "blue", *theirs), building("Tower", "D3")], type, "Tank"
    )
    assert ruling.answer["def"] == defense
    assert cites(ruling, cite)


def test_a_monster_gets_no_cover():
    assert attack([titan(), foe(), building("Tower", "E3")], "blast", "Foe").answer["def"] == 8


def test_an_asset_is_attacked_as_a_building_and_earns_nothing():
    ruling = attack([titan("Demolisher"), asset("C3")], "brawl", "Crate", strikes=3)
    assert (ruling.answer["destroyed"], ruling.answer["power_dice"]) == (["Crate"], 0)
    assert cites(ruling, "errata.asset-treated-as", "errata.asset-damage", "errata.asset-no-power-dice")


def test_an_unknown_rule_is_named_as_not_applied():
    ruling = attack([titan("Moon Punch"), foe("flight")], "brawl", "Foe")
    assert ruling.answer["not_applied"] == ["Moon Punch"]
    assert any("Moon Punch" in step.text for step in ruling.steps if step.rule == "monpoc.assume.not-applied")


def test_a_known_model_changes_its_figures_in_hyper_form_and_each_can_be_overridden():
    def dice(**keys):
        return boost([known("Defender X", "A3", "red", **keys), foe()], "brawl")[0]

    assert [dice(), dice(health=6), dice(health=5), dice(health=5, brawl={"boost": 1})] == [4, 4, 5, 1]
    assert dice(health=5, brawl={"boost": 1}, hyper={"brawl": {"boost": 2}}) == 2


def test_a_missing_attack_is_illegal_but_an_unknown_one_is_asked_for():
    assert refused(attack([known("Armodax", "A3", "red"), foe()], "blast", "Foe"), "base.attack-dice")
    with pytest.raises(ScenarioError, match="does not know the Bellower's blast RNG"):
        attack([known("Bellower", "A3", "red"), foe()], "blast", "Foe")


@pytest.mark.parametrize(
    ("pieces", "ask", "message"),
    [
        ([titan(), foe(at="B4")], {}, "both on B4"),
        ([titan(), foe(at="L3")], {}, "hangs off"),
        ([titan(), foe(kind=None)], {}, "needs a kind"),
        ([titan(), foe(kind="unit")], {}, "only a monster has health"),
        ([titan(), foe(full_health=9)], {}, "above its full_health"),
        ([titan(side=None), foe(side=None)], {}, "side"),
        ([titan(), foe()], {"attacker": ["Titan", "titan"]}, "listed twice"),
        ([titan(), foe()], {"choices": {"Flung": "Foe"}}, 'Did you mean "Fling"'),
        ([titan(), foe()], {"order": ["Beet Back"]}, 'Did you mean "Beat Back"'),
        (
            [titan("Beat Back"), foe()],
            {"choices": {"beat back": "up"}, "strikes": 8},
            "Beat Back: there is no direction",
        ),
    ],
)
def test_nonsense_gets_a_plain_message(pieces, ask, message):
    with pytest.raises(ScenarioError, match=message):
        attack(pieces, "brawl", "Foe", **ask)


@pytest.mark.parametrize(("at", "legal"), [("D1", True), ("E1", False)])
def test_a_grunt_scorcher_reaches_three_spaces(at, legal):
    scorcher = known("Scorcher", "A1", "red", blast={"action": 2, "boost": 1})
    ruling = attack([scorcher, foe(at=at)], "blast", "Foe")
    assert ruling.answer["legal"] is legal
    assert cites(ruling, "model.scorcher-grunt.range")


@pytest.mark.parametrize(("strikes", "doubted"), [(12, False), (13, True)])
def test_a_roll_that_six_dice_cannot_show_is_ruled_on_with_a_warning(strikes, doubted):
    ruling = attack([titan(), foe()], "brawl", "Foe", strikes=strikes)
    assert ruling.answer["damage"] == {"Foe": 1}
    assert ("12 strikes at most" in ruling.verdict) is doubted


def test_a_unit_may_be_given_its_one_health():
    ruling = attack([titan(), unit("U", "C3", "blue", health=1)], "brawl", "U", strikes=2)
    assert (ruling.answer["destroyed"], ruling.answer["damage"]) == (["U"], {})


def test_commander_may_be_spelt_as_on_the_card():
    boss = unit("Boss", "B4", "red", "Commander: G-Tank", type="G-Tank", elite=True)
    ruling = attack([unit("A", "B3", "red", type="G-Tank"), boss, foe()], "blast", "Foe")
    assert (ruling.answer["dice"]["boost"], ruling.answer["not_applied"]) == (2, [])


@pytest.mark.parametrize(("rules", "legal"), [((), False), (("Practice Battery",), True)])
def test_before_the_errata_only_a_card_gave_a_unit_power_dice(rules, legal):
    ruling = attack([unit("A", "B3", "red", *rules), foe()], "blast", "Foe", power=1, errata=False)
    assert ruling.answer["legal"] is legal
    assert any("never roll Power Dice" in step.text for step in ruling.steps)
