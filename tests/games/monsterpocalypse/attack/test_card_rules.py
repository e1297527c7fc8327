"""The special rules of whole cards that change an attack's dice, reach, damage or aftermath."""

import pytest

from tests.games.monsterpocalypse.attack.scenes import (
    attack,
    building,
    cites,
    fire,
    foe,
    known,
    refused,
    resolved,
    scenario,
    titan,
    unit,
)
from tests.games.monsterpocalypse.scenes import ask
from tests.playing import click, form, overlay
from tests.support import rule_on

CREW = [unit(f"G{at}", at, "red") for at in ("H3", "I3", "J3")]
"""They secure a building on H1."""


def zone(at, kind="power-zone"):
    return {"name": "Zone", "kind": kind, "at": at}


def boost(*args, **keys):
    return attack(*args, **keys).answer["dice"]["boost"]


def test_destabilizer_helps_each_vanguard_against_a_building_only():
    pieces = [known("Vanguard", "A1", "red", name="One"), known("Vanguard", "A2", "red", name="Two")]
    pieces += [building("B", "C1"), unit("U", "B3", "blue")]
    ruling = attack(pieces, "blast", "B", attacker=["One", "Two"])
    assert (ruling.answer["dice"]["boost"], cites(ruling, "special.destabilizer")) == (4, True)
    assert boost(pieces, "blast", "U", attacker=["One", "Two"]) == 2


@pytest.mark.parametrize(("tile", "dice"), [(fire("A3", "rubble"), 5), (fire("A5"), 5), (fire("A6"), 4)])
def test_improvised_weapon_needs_debris_under_or_beside_it(tile, dice):
    ruling = attack([known("Globbicus", "A3", "red"), foe(), tile], "brawl", "Foe")
    assert (ruling.answer["dice"]["boost"], cites(ruling, "special.improvised-weapon")) == (dice, True)


def test_unwieldy_stops_the_boost_dice_of_a_throw_only():
    pieces = [titan(), foe("Unwieldy")]
    assert (boost(pieces, "throw", "Foe"), boost(pieces, "body-slam", "Foe")) == (0, 4)
    assert cites(attack(pieces, "throw", "Foe"), "special.unwieldy")


def test_terrify_takes_the_boost_dice_of_adjacent_units_only():
    pieces = [
        unit("Near", "B3", "red", "Aim"),
        unit("Far", "A3", "red"),
        known("Cthugrosh", "C3", "blue", health=5),
    ]
    ruling = attack(pieces, "blast", "Cthugrosh", attacker=["Near", "Far"])
    assert (ruling.answer["dice"]["boost"], cites(ruling, "special.terrify")) == (1, True)
    assert boost([titan(), pieces[2]], "brawl", "Cthugrosh") == 4


@pytest.mark.parametrize(
    ("type", "target", "dice"),
    [("blast", "Sun", 0), ("blast", "Edge", 0), ("blast", "Corner", 3), ("brawl", "Edge", 4)],
)
def test_shadow_screen_covers_the_building_and_units_on_its_edges(type, target, dice):
    pieces = [titan(), known("Sun Industries Building", "D3", name="Sun")]
    ruling = attack([*pieces, unit("Edge", "C3", "blue"), unit("Corner", "C2", "blue")], type, target)
    assert (ruling.answer["dice"]["boost"], cites(ruling, "special.shadow-screen")) == (dice, dice == 0)


@pytest.mark.parametrize(
    ("rule", "power", "earned"), [("Power Hitter", 1, 0), ("Power Hitter", 0, 2), ("Practice Battery", 1, 2)]
)
def test_power_hitter_earns_nothing_once_it_rolls_power_dice(rule, power, earned):
    pieces = [unit("Ape", "A1", "red", rule, "Power Gorge"), unit("U", "B1", "blue")]
    ruling = attack(pieces, "brawl", "U", action=1, power=power, strikes=2)
    assert (ruling.answer["power_dice"], cites(ruling, "special.power-hitter")) == (earned, earned == 0)


def test_resource_domination_still_hands_a_power_hitter_a_die_back():
    pieces = [unit("Ape", "A1", "red", "Power Hitter"), unit("U", "B1", "blue")]
    pieces += [known("Martian Command Post", "H1"), *CREW]
    assert attack(pieces, "brawl", "U", action=1, power=2, strikes=2).answer["power_dice"] == 1


@pytest.mark.parametrize(
    ("type", "at", "legal"), [("brawl", "D3", True), ("brawl", "E3", False), ("swat", "D3", False)]
)
def test_reach_carries_a_brawl_two_spaces(type, at, legal):
    ruling = attack([known("Krakenoctus", "A3", "red"), unit("U", at, "blue")], type, "U")
    assert (ruling.answer["legal"], cites(ruling, "special.reach")) == (legal, type == "brawl")


@pytest.mark.parametrize(("crew", "at", "legal"), [(3, "H7", True), (3, "I7", False), (2, "H7", False)])
def test_radar_network_adds_one_to_rng_while_secured(crew, at, legal):
    pieces = [titan(at="A7"), unit("U", at, "blue"), known("Communications Array", "H1"), *CREW[:crew]]
    ruling = attack(pieces, "blast", "U")
    assert (ruling.answer["legal"], cites(ruling, "special.radar-network")) == (legal, legal)


@pytest.mark.parametrize(("type", "choice"), [("brawl", "Fling"), ("swat", "Swat")])
@pytest.mark.parametrize(("health", "at", "legal"), [(6, "J3", True), (6, "K3", False), (7, "I3", False)])
def test_slingshot_hurls_seven_spaces(type, choice, health, at, legal):
    pieces = [
        known("Krakenoctus", "A3", "red", health=health),
        unit("U", "C3", "blue"),
        unit("V", at, "blue"),
    ]
    ruling = attack(pieces, type, "U", strikes=[2, 2], choices={choice: "V"})
    assert (ruling.answer["legal"], cites(ruling, "special.slingshot")) == (legal, health == 6)


def test_air_drop_throws_two_spaces_further_than_the_power_dice():
    throw = scenario([known("Pteradax", "A3", "red", health=5), foe()], "throw", "Foe")
    assert [to for to in ("F3", "G3") if to in overlay(throw).marks] == ["F3"]
    assert click(throw, "H3").get("ask.power") == 3
    ruling = rule_on(throw.change({"ask.to": "G3", "ask.power": 2, "ask.wanted": 1}))
    assert (ruling.answer["cheapest"]["power"], cites(ruling, "special.air-drop")) == (2, True)
    assert refused(rule_on(throw.change({"ask.to": "G3"})), "errata.throw-distance")


def test_a_lone_wolf_neither_leads_nor_joins():
    pieces = [known("Hunter", "A1", "red"), unit("Gun", "A2", "red"), foe()]
    assert attack(pieces, "blast", "Foe").answer["legal"]
    for team in (["Hunter", "Gun"], ["Gun", "Hunter"]):
        assert refused(attack(pieces, "blast", "Foe", attacker=team), "special.lone-wolf")


@pytest.mark.parametrize(
    ("others", "type", "defense"),
    [
        ([zone("C3")], "blast", 5),
        ([zone("C3", "negative-zone")], "blast", 5),
        ([zone("C3"), building("B", "D3")], "blast", 5),
        ([zone("C3")], "brawl", 4),
        ([zone("C3", "spawn-point")], "blast", 4),
    ],
)
def test_dig_in_is_cover_on_a_zone(others, type, defense):
    assert (
        attack([titan(), known("Brontox", "C3", "blue"), *others], type, "Brontox").answer["def"] == defense
    )


def test_dig_in_shows_in_a_relation_and_indirect_fire_ignores_it():
    pieces = [titan("Indirect Fire"), known("Brontox", "C3", "blue"), zone("C3")]
    ruling = ask("relation", [6, 6], pieces, piece="Brontox", other="Titan")
    assert (ruling.answer["cover"], cites(ruling, "special.dig-in", "fan.one-source-rule")) == (True, True)
    assert attack(pieces, "blast", "Brontox").answer["def"] == 4


@pytest.mark.parametrize(("attacker", "defense"), [("GH3", 2), ("Apart", 3)])
def test_vantage_point_is_for_units_beside_the_secured_building(attacker, defense):
    pieces = [*CREW, unit("Apart", "H4", "red"), known("Imperial State Building", "H1")]
    ruling = attack([*pieces, unit("U", "H6", "blue"), building("B", "H7")], "blast", "U", attacker=attacker)
    assert (ruling.answer["def"], cites(ruling, "special.vantage-point")) == (defense, defense == 2)


@pytest.mark.parametrize(("type", "damage"), [("brawl", 2), ("blast", 1)])
def test_weapon_master_is_on_the_brawl_alone(type, damage):
    ruling = attack([known("Zor-Raiden", "A3", "red", health=5), foe()], type, "Foe", strikes=8)
    assert (ruling.answer["damage"], cites(ruling, "special.weapon-master")) == ({"Foe": damage}, damage == 2)


def test_demolition_hurts_the_units_that_the_roll_reaches():
    around = [unit("Soft", "E3", "blue", defense=6), unit("Hard", "E4", "blue", defense=7)]
    ruling = attack([known("Globbicus", "A3", "red"), building("B", "C3"), *around], "brawl", "B", strikes=6)
    assert (ruling.answer["destroyed"], cites(ruling, "special.demolition")) == (["B", "Soft"], True)


def test_a_swat_does_nothing_to_a_burrower():
    pieces = [titan(), known("Crawler", "C3", "blue"), unit("Own", "D3", "red"), unit("U", "C4", "blue")]
    ruling = attack(pieces, "swat", "Crawler", strikes=[6, 6], choices={"Swat": "U"})
    assert (ruling.answer["destroyed"], ruling.answer["returned"]) == ([], [])
    assert cites(ruling, "special.burrower")
    assert attack(pieces, "swat", "U", strikes=[6, 6], choices={"Swat": "Crawler"}).answer["destroyed"] == [
        "U"
    ]
    assert attack(pieces, "stomp", strikes=6).answer["destroyed"] == ["Crawler", "U"]


def test_a_stomp_does_nothing_to_an_uncrushable_unit():
    pieces = [titan(), known("Exo-Armor", "C3", "blue"), unit("U", "C4", "blue")]
    ruling = attack(pieces, "stomp", strikes=6)
    assert (ruling.answer["destroyed"], cites(ruling, "special.uncrushable")) == (["U"], True)
    assert cites(attack(pieces, "stomp"), "special.uncrushable")
    assert attack(pieces, "swat", "Exo-Armor", strikes=6).answer["destroyed"] == ["Exo-Armor"]


@pytest.mark.parametrize(("others", "damage"), [([], 2), ([unit("Grip", "G3", "red", "Grappler")], 3)])
def test_fire_proof_holds_in_a_collision_unless_it_is_grappled(others, damage):
    pieces = [titan(), known("Incinerus", "C3", "blue"), building("B", "E3"), *others]
    ruling = attack(pieces, "throw", "Incinerus", power=2, to="E3", strikes=9)
    assert (ruling.answer["damage"], cites(ruling, "special.fire-proof")) == (
        {"Incinerus": damage},
        damage == 2,
    )


def test_fire_step_lights_rubble_when_it_is_thrown_pushed_or_rampaging():
    rest = [fire("E3", "rubble"), unit("U", "F3", "red")]
    thrown = scenario([titan(), foe("Fire Step"), *rest], "throw", "Foe", to="D3", strikes=8)
    pushed = scenario([titan("Beat Back"), foe("Fire Step"), *rest], "brawl", "Foe", strikes=8)
    assert overlay(thrown.change({"ask.strikes": None})).marks["D3"].label == "2"
    for now in (thrown, pushed.change({"ask.choices": {"Beat Back": "E 1"}})):
        ruling = rule_on(now)
        assert (ruling.answer["damage"], ruling.answer["destroyed"]) == ({"Foe": 2}, ["U"])
        assert ruling.after.get("Blaze.kind") == "hazard"
    charge = attack([titan("Fire Step", "Fire Proof"), rest[0]], "rampage", direction="E", strikes=0)
    assert (charge.after.get("Blaze.kind"), charge.answer["damage"]) == ("hazard", {})


@pytest.mark.parametrize(
    ("faction", "type", "defense"),
    [("Shadow Sun Syndicate", "blast", 7), ("Waste", "blast", 8), ("Shadow Sun Syndicate", "brawl", 8)],
)
def test_death_blossom_lends_penetrator_to_faction_blasts(faction, type, defense):
    pieces = [unit("Gun", "B3", "red", faction=faction), foe(), known("Zor-Magna", "K7", "red", health=5)]
    ruling = attack(pieces, type, "Foe", action=1)
    assert (ruling.answer["def"], cites(ruling, "special.death-blossom")) == (defense, defense == 7)


@pytest.mark.parametrize(
    ("rules", "at", "defense"),
    [((), "E3", 7), ((), "C3", 7), ((), "F3", 8), (["Penetrator"], "E3", 7), (["Penetrator"], "F3", 7)],
)
def test_feed_the_flames_is_penetrator_beside_a_hazard_and_never_a_second_one(rules, at, defense):
    ruling = attack([titan("Feed the Flames", *rules), foe(), fire(at)], "brawl", "Foe")
    assert ruling.answer["def"] == defense
    assert cites(ruling, "special.feed-the-flames") is (defense == 7 and not rules)


@pytest.mark.parametrize(("at", "legal"), [("G3", False), ("H3", True)])
def test_shadow_field_cloaks_the_units_beside_it(at, legal):
    ruling = attack([titan(), unit("U", "F3", "blue"), known("Shadow Gate", at, "blue")], "blast", "U")
    assert (ruling.answer["legal"], cites(ruling, "special.shadow-field")) == (legal, not legal)


def power_pools(now, held):
    after = rule_on(
        now.change({"state.players": {"red": {"power_pool": 0}, "blue": {"power_pool": held}}})
    ).after
    return [after.get(f"state.players.{side}.power_pool") for side in ("red", "blue")]


@pytest.mark.parametrize(
    ("health", "held", "pools", "rule"),
    [(6, 2, [0, 1], "power-drain"), (5, 2, [1, 1], "siphon"), (5, 0, [1, 0], "siphon")],
)
def test_power_drain_and_siphon_take_a_power_die(health, held, pools, rule):
    now = scenario([known("Zor-Magna", "A3", "red", health=health), foe()], "brawl", "Foe", strikes=8)
    assert power_pools(now, held) == pools
    assert (rule_on(now).answer["power_drained"], cites(rule_on(now), f"special.{rule}")) == (1, True)


def test_arcane_void_lends_siphon_once_to_a_combined_attack():
    pieces = [unit("A", "B3", "red"), unit("B", "B4", "red"), foe(), known("Yasheth", "K7", "red", health=5)]
    now = scenario(pieces, "brawl", "Foe", attacker=["A", "B"], strikes=8)
    assert (power_pools(now, 3), cites(rule_on(now), "special.arcane-void")) == ([1, 2], True)


def test_focused_will_moves_one_die_a_turn():
    pieces = [titan("Lightning Attack"), known("Zor-Magna", "C3", "blue")]
    now = scenario(pieces, "brawl", "Zor-Magna", strikes=8).change({"state.players.blue.unit_pool": 5})
    first = rule_on(now)
    assert (resolved(first), cites(first, "special.focused-will")) == ([(3, "Focused Will")], True)
    second = rule_on(first.after.change({"ask.strikes": 8}))
    assert [one.after.get("state.players.blue.unit_pool") for one in (first, second)] == [4, 4]


def test_power_converter_pays_once_a_turn_and_only_for_an_enemy():
    pieces = [
        titan("Lightning Attack"),
        unit("U", "C3", "blue"),
        unit("V", "C4", "blue"),
        building("B", "A5"),
    ]
    pieces += [known("Harbinger Comet Shard", "H1"), *CREW]
    first = attack(pieces, "brawl", "U", strikes=6)
    second = rule_on(first.after.change({"ask.target": "V", "ask.strikes": 6}))
    assert [one.answer["power_dice"] for one in (first, second)] == [2, 1]
    assert (resolved(first), cites(first, "special.power-converter")) == ([(8, "Power Converter")], True)
    assert attack(pieces, "brawl", "B", strikes=6).answer["power_dice"] == 2


@pytest.mark.parametrize(
    ("model", "target", "health"),
    [("Terra Khan", "U", 8), ("Terra Khan", "Foe", 7), ("Yasheth", "Foe", 8), ("Yasheth", "U", 7)],
)
def test_munch_feeds_on_units_and_vampirism_on_monsters(model, target, health):
    ruling = attack(
        [known(model, "A3", "red", health=7), foe(), unit("U", "A5", "blue")], "brawl", target, strikes=8
    )
    assert ruling.after.get(f"{model}.health") == health
    assert cites(ruling, "special.munch" if model == "Terra Khan" else "special.vampirism") is (health == 8)


def test_a_monster_whose_health_is_left_out_can_still_feed():
    assert cites(
        attack([titan("Vampirism", health=None), foe()], "brawl", "Foe", strikes=8), "special.vampirism"
    )


@pytest.mark.parametrize(("before", "after"), [(3, 4), (4, 4)])
def test_inexorable_never_heals_into_alpha(before, after):
    pieces = [known("Globbicus", "A3", "red", health=before), known("Downtown Highrise", "C3")]
    ruling = attack(pieces, "brawl", "Downtown Highrise", strikes=6)
    assert (ruling.after.get("Globbicus.health"), cites(ruling, "special.inexorable")) == (after, before == 4)


def test_gravid_may_bring_in_a_faction_unit_after_a_hit():
    pieces = [
        titan(),
        known("Ulgoth", "C3", "blue"),
        known("Squix", None, "blue"),
        known("Belcher", None, "blue"),
    ]
    hit = scenario(pieces, "brawl", "Ulgoth", strikes=7)
    assert rule_on(hit).after.get("Squix.at") is None
    assert list(form(hit)["ask.choices.Gravid"].options) == ["no", "Squix"]
    born = hit.change({"ask.choices": {"Gravid": "Squix", "Gravid's space": "E5"}})
    assert (rule_on(born).after.get("Squix.at"), resolved(rule_on(born))) == ("E5", [(12, "Gravid")])
    assert rule_on(born.change({"ask.strikes": 6})).after.get("Squix.at") is None
    for fault in ({"Gravid": "Belcher"}, {"Gravid": "Squix", "Gravid's space": "F5"}):
        assert refused(rule_on(hit.change({"ask.choices": fault})), "special.gravid")


def test_manufacture_takes_the_space_of_the_unit_that_was_hit():
    pieces = [
        known("Ares Mothership", "A3", "red"),
        unit("U", "C3", "blue"),
        foe(at="E3"),
        known("Vanguard", None, "red"),
    ]
    ruling = attack(pieces, "brawl", "U", strikes=2)
    assert (ruling.after.get("Vanguard.at"), ruling.answer["power_dice"]) == ("C3", 1)
    assert cites(ruling, "special.manufacture")
    shot = {"attacker": "Vanguard", "type": "blast", "target": "Foe", "action": 1}
    assert refused(rule_on(ruling.after.change({"ask": shot})), "errata.cannot-wins")


def test_an_incubator_fills_the_space_before_manufacture_can():
    pieces = [known("Ares Mothership", "A3", "red"), known("Meat Slave", "C3", "blue")]
    after = attack(
        [*pieces, known("Squix", None, "blue"), known("Vanguard", None, "red")],
        "brawl",
        "Meat Slave",
        strikes=2,
    ).after
    assert (after.get("Squix.at"), after.get("Vanguard.at")) == ("C3", None)


@pytest.mark.parametrize(
    ("type", "choices", "returned"),
    [("throw", {}, ["Near"]), ("throw", {"Tantrum": "F3"}, ["Far"]), ("brawl", {}, [])],
)
def test_tantrum_moves_and_then_clears_away_other_factions(type, choices, returned):
    units = [unit("Near", "C5", "red"), unit("Far", "H3", "blue"), unit("Kin", "E5", "blue", faction="Waste")]
    pieces = [titan(), known("Globbicus", "C3", "blue", health=4), *units]
    ruling = attack(pieces, type, "Globbicus", to="D3", strikes=8, choices=choices)
    assert (ruling.answer["returned"], ruling.answer["power_dice"]) == (returned, 0)
    assert cites(ruling, "special.tantrum") is (type == "throw")
