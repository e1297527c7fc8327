"""The six power attacks, and collisions."""

import pytest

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
    scenario,
    titan,
    unit,
)
from tests.playing import overlay
from tests.support import rule_on


def throw(*others, **keys):
    return rule_on(throwing(*others, **keys))


def throwing(*others, mine=(), theirs=(), **ask):
    return scenario(
        [titan(*mine), foe(*theirs), *others],
        "throw",
        "Foe",
        **({"power": 4, "to": "G3", "strikes": 8} | ask),
    )


def test_only_monsters_make_power_attacks_and_they_need_a_power_die():
    assert refused(attack([unit("A", "B3", "red"), foe()], "stomp"), "base.power-attack")
    assert refused(attack([titan()], "stomp", power=0), "base.power-attack")


def test_combo_strike_adds_three_boost_dice_and_needs_no_power_die():
    ruling = attack([titan("Combo Strike", attacked=True)], "stomp", power=0, combo_strike=True)
    assert ruling.answer["dice"] == {"action": 2, "boost": 7, "power": 0}
    assert refused(attack([titan()], "stomp", combo_strike=True), "model.sergeant-titanica.combo-strike")


@pytest.mark.parametrize("type", ["throw", "body-slam"])
def test_a_throw_or_slam_needs_alignment(type):
    assert refused(attack([titan(), foe(at="C4")], type, "Foe"), "base.aligned")


@pytest.mark.parametrize(
    ("under", "mine", "theirs", "damage", "cite"),
    [
        ([], (), (), 1, "base.damage"),
        ([building("B", "G3")], (), (), 3, "base.collision"),
        ([building("B", "H4")], (), ("Flight",), 3, "errata.hazard-damage"),
        ([building("B", "G3", "Incombustible")], (), (), 2, "base.debris"),
        ([building("B", "G3", "Incombustible", "Spire")], (), (), 3, "special.spire"),
        ([building("B", "G3")], (), ("Armored",), 2, "special.armored"),
        ([building("B", "G3")], ("Disintegrate",), (), 2, "special.disintegrate"),
        ([building("B", "E3")], (), (), 1, "errata.throw-distance"),
        ([fire("G3")], (), ("High Mobility",), 2, "errata.hazard-damage"),
        ([fire("G3", "rubble")], (), (), 1, "base.damage"),
        ([unit("U", "G3", "blue")], (), (), 1, "base.earning"),
        ([unit("U", "G3", "red")], (), (), 1, "errata.allied-power-dice"),
        ([asset("G3")], (), (), 1, "errata.asset-collision"),
        ([], ("Windup",), (), 2, "special.windup"),
        ([], ("Windup", "Annihilate"), (), 2, "base.super-damage"),
        ([building("B", "G3")], ("Annihilate",), ("Resilience",), 3, "special.resilience"),
    ],
)
def test_each_point_of_a_throw(under, mine, theirs, damage, cite):
    ruling = throw(*under, mine=mine, theirs=theirs)
    assert ruling.answer["damage"] == {"Foe": damage}
    assert sum(point["points"] for point in ruling.answer["points"]) == damage
    assert overlay(throwing(*under, mine=mine, theirs=theirs, strikes=None)).marks["G3"].label == str(damage)
    assert cites(ruling, cite)


@pytest.mark.parametrize(("to", "damage"), [("D3", 1), ("E3", 1), ("F3", 1)])
def test_a_monster_thrown_within_its_hazard_is_not_hurt_again(to, damage):
    ruling = throw(fire("D3"), to=to)
    assert ruling.answer["damage"] == {"Foe": damage}
    assert cites(ruling, "faq.thrown-same-hazard") is (to != "F3")


def test_a_hazard_that_it_was_not_in_does_hurt():
    assert throw(fire("E3"), to="D3").answer["damage"] == {"Foe": 2}


def test_the_landing_places_of_a_throw_fill_a_lane():
    marks = overlay(throwing(power=2, to=None, strikes=None)).marks
    assert set(marks) == {"D2", "D3", "D4", "E2", "E3", "E4"}


@pytest.mark.parametrize(
    ("to", "cite"),
    [("H3", "errata.throw-distance"), ("C3", "errata.throw-distance"), ("E5", "assume.throw-lane")],
)
def test_a_throw_has_limits(to, cite):
    assert refused(throw(to=to), cite)


def test_the_other_reading_allows_any_direction_but_never_a_monster():
    anywhere = {"monpoc-throw-area": "any"}
    assert throw(to="C6", readings=anywhere).answer["legal"]
    assert refused(throw(to="B3", readings=anywhere), "errata.throw-distance")


def test_a_throw_with_nowhere_to_land_is_illegal():
    assert refused(attack([titan(at="I3"), foe(at="K3")], "throw", "Foe", power=5), "errata.throw-distance")


def test_a_missed_throw_moves_nothing():
    ruling = throw(building("B", "G3"), strikes=7)
    assert (ruling.answer["destroyed"], after(ruling, "Foe.at")) == ([], "C3")


def test_before_the_roll_a_throw_says_what_a_hit_would_do():
    ruling = throw(building("N", "G2"), building("S", "G4"), strikes=None)
    assert "damage" not in ruling.answer
    assert ruling.answer["on_hit"]["damage"] == {"Foe": 5}
    assert ruling.verdict.count("1 for") == 5


def test_the_rulebooks_throw():
    under = [unit("G-Tank", "H3", "blue"), building("Highrise", "H4")]
    ruling = throw(*under, action=5, power=5, to="H3", strikes=10)
    assert (ruling.answer["damage"], ruling.answer["power_dice"]) == ({"Foe": 3}, 3)
    assert [piece["at"] for piece in after(ruling, "piece") if piece["kind"] == "hazard"] == ["H4"]


def test_a_slam_lands_on_one_of_the_other_three_sides():
    pieces = [titan(at="E3"), foe(), monster("Other", "F5", "blue")]
    assert set(overlay(scenario(pieces, "body-slam", "Foe")).marks) == {"E1", "G3"}
    assert refused(attack(pieces, "body-slam", "Foe", to="G2"), "errata.body-slam")


@pytest.mark.parametrize("errata", [True, False])
def test_the_errata_lets_a_slam_land_on_an_asset(errata):
    ruling = attack([titan(at="E3"), foe(), asset("G3")], "body-slam", "Foe", to="G3", errata=errata)
    assert ruling.answer["legal"] is errata
    assert cites(ruling, "errata.body-slam")


def test_steady_stops_boost_dice_for_a_slam_only():
    slam = attack([titan(), foe("Steady")], "body-slam", "Foe")
    assert slam.answer["dice"]["boost"] == 0
    assert cites(slam, "special.steady")
    assert throw(theirs=["Steady"]).answer["dice"]["boost"] == 4


def test_a_ram_strikes_the_far_side_only():
    around = [
        unit("Own", "E3", "red", defense=9),
        asset("E4"),
        unit("Corner", "E5", "blue"),
        unit("Side", "C5", "blue"),
    ]
    ruling = attack([titan(), building("Tower", "C3"), *around], "ram", "Tower", strikes=6)
    assert (ruling.answer["destroyed"], ruling.answer["power_dice"]) == (["Tower", "Own", "Crate"], 2)
    assert cites(ruling, "base.ram", "errata.asset-treated-as")


def test_a_ram_needs_a_building():
    assert refused(attack([titan(), foe()], "ram", "Foe"), "base.ram")
    assert refused(attack([titan(), asset("C3")], "ram", "Crate"), "base.ram")


def rampage(*others, mine=(), **ask):
    return attack([titan(*mine), *others], "rampage", **({"direction": "E", "strikes": 6} | ask))


@pytest.mark.parametrize(
    ("others", "ends", "destroyed", "damage"),
    [
        ([], "G3", [], {}),
        ([foe(at="F4")], "D3", [], {}),
        ([building("B", "E3", defense=7)], "C3", [], {}),
        ([building("B", "D3")], "G3", ["B"], {}),
        ([building("B", "H3")], "G3", ["B"], {"Titan": 1}),
        ([unit("U", "D3", "blue", defense=7)], "G3", [], {}),
        ([unit("U", "H4", "blue", defense=7)], "G3", ["U"], {}),
        ([unit("U", "D3", "red")], "G3", ["U"], {}),
        ([fire("D3")], "G3", [], {}),
        ([fire("H4")], "G3", [], {"Titan": 1}),
    ],
)
def test_a_rampage(others, ends, destroyed, damage):
    ruling = rampage(*others)
    assert (after(ruling, "Titan.at"), ruling.answer["destroyed"], ruling.answer["damage"]) == (
        ends,
        destroyed,
        damage,
    )
    assert not {"def", "hit", "hit_chance"} & set(ruling.answer)


def test_a_rampage_stops_at_the_edge_and_a_flyer_ignores_the_fire():
    ruling = rampage(fire("A1"), mine=["Flight"], direction="N")
    assert (after(ruling, "Titan.at"), ruling.answer["damage"]) == ("A1", {})


def test_a_rampage_meets_a_whole_row():
    ruling = rampage(building("Soft", "D2"), building("Hard", "D4", defense=7))
    assert (after(ruling, "Titan.at"), ruling.answer["destroyed"]) == ("B3", ["Soft"])
    assert cites(ruling, "assume.rampage-row")


def test_a_rampage_is_straight_and_takes_the_place_of_the_advance():
    assert refused(rampage(direction="NE"), "assume.straight-line")
    assert refused(attack([titan(advanced=True)], "rampage", direction="E"), "base.rampage")


@pytest.mark.parametrize(("side", "earned"), [("blue", 2), ("red", 0)])
def test_rampager_pays_nothing_for_friends(side, earned):
    ruling = rampage(unit("U", "D3", side), mine=["Rampager"])
    assert ruling.answer["power_dice"] == earned
    assert cites(ruling, "faq.rampager")


@pytest.mark.parametrize(("reading", "earned"), [("buildings", 3), ("enemies", 2)])
def test_rampager_and_buildings(reading, earned):
    ruling = rampage(building("B", "D3"), mine=["Rampager"], readings={"monpoc-rampager": reading})
    assert ruling.answer["power_dice"] == earned


def test_penetrator_helps_a_swat_but_not_a_stomp_or_rampage():
    tough = unit("U", "C3", "blue", defense=7)
    assert attack([titan("Penetrator"), tough], "swat", "U", strikes=6).answer["destroyed"] == ["U"]
    for ruling in (
        rampage(tough, mine=["Penetrator"]),
        attack([titan("Penetrator"), tough], "stomp", strikes=6),
    ):
        assert ruling.answer["destroyed"] == []
        assert cites(ruling, "faq.penetrator-power-attacks")


def test_a_stomp_hits_flyers_and_assets_and_spares_allies():
    around = [
        unit("Jet", "C2", "blue", "Flight"),
        unit("Own", "C3", "red"),
        asset("C4"),
        unit("Far", "D3", "blue"),
    ]
    ruling = attack([titan(), *around], "stomp", strikes=3)
    assert ruling.answer["destroyed"] == ["Jet", "Crate"]
    assert cites(ruling, "base.stomp", "assume.stomp-allies")


@pytest.mark.parametrize(("at", "kind"), [("A3", "rubble"), ("C5", "rubble"), ("D3", "hazard")])
def test_a_stomp_puts_out_fires_whatever_the_roll(at, kind):
    assert after(attack([titan(), fire(at)], "stomp", strikes=0), "Blaze.kind") == kind


def swat(at="H3", **ask):
    pieces = [titan(), unit("U", "C3", "blue"), foe(at=at)]
    return attack(pieces, "swat", "U", **({"choices": {"Swat": "Foe"}} | ask))


@pytest.mark.parametrize(
    ("strikes", "destroyed", "damage"), [([2, 8], ["U"], {"Foe": 1}), ([8, 7], ["U"], {}), ([1, 8], [], {})]
)
def test_a_swat_rolls_twice(strikes, destroyed, damage):
    ruling = swat(strikes=strikes)
    assert (ruling.answer["destroyed"], ruling.answer["damage"]) == (destroyed, damage)


def test_a_swat_carries_five_spaces_from_the_unit():
    assert refused(swat("I3", strikes=[2, 8]), "base.swat")
    assert swat(strikes=2).answer["rolls_needed"]
    assert not swat(strikes=2, choices={}).answer["rolls_needed"]


@pytest.mark.parametrize(("lucky", "damage"), [(True, 2), (False, 1)])
def test_crunch_needs_a_super_strike(lucky, damage):
    ruling = attack([titan("Crunch"), foe()], "brawl", "Foe", strikes=8, super_strike=lucky)
    assert ruling.answer["damage"] == {"Foe": damage}
    assert cites(ruling, "special.crunch")


@pytest.mark.parametrize(
    ("side", "errata", "damage"), [("red", True, 2), ("blue", True, 1), ("blue", False, 2)]
)
def test_feeding_frenzy_needs_an_allied_unit_beside_the_target(side, errata, damage):
    pieces = [known("Terra Khan", "A3", "red"), foe(), unit("U", "E3", side, faction="Terrasaurs")]
    ruling = attack(pieces, "brawl", "Foe", strikes=8, errata=errata)
    assert ruling.answer["damage"] == {"Foe": damage}
    assert cites(ruling, "model.terra-khan.feeding-frenzy")


def test_the_rulebooks_annihilate_against_resilience():
    pieces = [known("Gorghadra", "A3", "red", health=5), known("Armodax", "C3", "blue")]
    assert attack(pieces, "brawl", "Armodax", strikes=7).answer["damage"] == {"Armodax": 1}


def test_a_stomp_or_rampage_needs_no_def_or_spd_until_it_is_rolled():
    pieces = [titan(spd=None), unit("U", "C3", "blue", defense=None)]
    for ruling in (attack(pieces, "stomp"), attack(pieces, "rampage", direction="E")):
        assert (ruling.answer["legal"], ruling.answer["dice"]["boost"]) == (True, 4)


def test_disruption_can_take_one_of_combo_strikes_dice():
    pieces = [titan("Combo Strike", power={"action": 3, "boost": 0}), foe("Disruption")]
    assert attack(pieces, "body-slam", "Foe", combo_strike=True, power=0).answer["dice"]["boost"] == 2


@pytest.mark.parametrize(("errata", "earned"), [(True, 0), (False, 1)])
def test_rampager_paid_for_an_ally_only_before_the_errata(errata, earned):
    pieces = [titan("Rampager"), unit("Pal", "D3", "red")]
    assert attack(pieces, "rampage", direction="E", strikes=2, errata=errata).answer["power_dice"] == earned


def test_the_old_throw_shows_the_count_from_either_monster():
    ruling = attack([titan(), foe()], "throw", "Foe", power=2, to="E3", errata=False)
    assert ruling.answer["legal"]
    assert any("From Titan, it would be 4 spaces" in step.text for step in ruling.steps)


def test_a_known_unit_cannot_join_a_power_attack_whatever_its_card_leaves_unsaid():
    pieces = [
        {"name": "Big", "model": "Gorghadra", "at": "A1", "side": "red"},
        {"name": "Small", "model": "Belcher", "at": "C1", "side": "red"},
    ]
    ask = {"attacker": ["Big", "Small"], "type": "stomp", "action": 2, "power": 1}
    ruling = rule_on(
        game="monsterpocalypse", question="attack", board={"size": [4, 4]}, piece=pieces, ask=ask
    )
    assert not ruling.answer["legal"]
    assert ruling.steps[0].rule == "monpoc.base.power-attack"
