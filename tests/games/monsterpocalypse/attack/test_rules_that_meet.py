"""Special rules of real cards, where one meets another or meets an odd position."""

import pytest

from tests.games.monsterpocalypse.attack.scenes import (
    attack,
    cites,
    fire,
    foe,
    known,
    resolved,
    scenario,
    titan,
    unit,
)
from tests.games.monsterpocalypse.scenes import guards
from tests.support import rule_on


@pytest.mark.parametrize("held", [0, 1])
@pytest.mark.parametrize(
    ("model", "type", "key"), [("Zor-Magna", "brawl", "power_drained"), ("Pteradax", "blast", "dice_sapped")]
)
def test_an_empty_pool_loses_nothing(model, type, key, held):
    pools = {"players": {"blue": {"power_pool": held, "unit_pool": 10 - held}}}
    ruling = rule_on(
        scenario([known(model, "A3", "red"), foe()], type, "Foe", strikes=8).change({"state": pools})
    )
    assert (ruling.answer[key], "loses" in ruling.verdict) == (held, bool(held))


@pytest.mark.parametrize("others", [[], [known("Martian Command Post", "K3", name="Spare")]])
def test_resource_domination_pays_though_the_throw_flattens_the_post(others):
    """The errata asks only that it be secured at the roll. The fallen building earns the other 2."""
    pieces = [titan(), foe(), known("Martian Command Post", "H3"), *guards("J3", "J4", "J5"), *others]
    ruling = attack(pieces, "throw", "Foe", power=4, to="G3", strikes=8)
    assert (ruling.answer["destroyed"], ruling.answer["power_dice"]) == (["Martian Command Post"], 3)


@pytest.mark.parametrize(
    ("type", "keys", "runs"),
    [("swat", {}, True), ("stomp", {}, False), ("rampage", {"direction": "E"}, False)],
)
def test_hit_and_run_needs_a_target(type, keys, runs):
    ruling = attack([known("Zor-Magna", "A3", "red"), unit("U", "C3", "blue")], type, "U", strikes=2, **keys)
    assert ruling.answer["destroyed"] == ["U"]
    assert resolved(ruling) == ([(11, "Hit & Run")] if runs else [])
    assert cites(ruling, "special.hit-and-run")


@pytest.mark.parametrize(
    ("side", "at", "strikes", "ends"),
    [("blue", "D5", 3, "B3"), ("blue", "D5", 4, "G3"), ("blue", "D6", 3, "G3"), ("red", "D5", 3, "G3")],
)
def test_a_grappler_stops_a_rampage_short_of_a_unit_that_it_misses(side, at, strikes, ends):
    pieces = [titan(), known("G-Tank", "D4", "blue"), known("Krakenoctus", at, side)]
    ruling = attack(pieces, "rampage", direction="E", strikes=strikes)
    assert ruling.after.get("Titan.at") == ends
    assert cites(ruling, "fan.grappler", "assume.card-gaps") is (ends == "B3")


@pytest.mark.parametrize(
    ("met", "at", "damage"),
    [
        (fire("D3"), "D5", 1),
        (fire("D3"), "D6", 0),
        (fire("G3"), "G5", 1),
        (fire("B3"), "B5", 0),
        (known("Skyscraper", "D3"), "D5", 1),
        (known("Statue of Liberty", "D3"), "D5", 0),
    ],
)
def test_a_fire_beside_a_grappler_hurts_a_rampage_once(met, at, damage):
    ruling = attack(
        [titan("Flight"), met, known("Krakenoctus", at, "blue")], "rampage", direction="E", strikes=7
    )
    assert (ruling.after.get("Titan.at"), ruling.answer["damage"].get("Titan", 0)) == ("G3", damage)


@pytest.mark.parametrize(("at", "said"), [("E5", True), ("E6", False)])
def test_beat_back_says_that_a_grappler_does_not_stop_it(at, said):
    pieces = [titan("Beat Back"), foe(), unit("U", "E4", "blue"), known("Krakenoctus", at, "red")]
    ruling = attack(pieces, "brawl", "Foe", strikes=8, choices={"Beat Back": "E"})
    assert (ruling.after.get("Foe.at"), cites(ruling, "assume.card-gaps")) == ("E3", said)


@pytest.mark.parametrize(
    ("shooter", "target", "friend", "doubted"),
    [
        ("Sun Fighter", "Saucer", "Armodax", ["Saucer"]),
        ("Strike Fighter", "Chomper", "Sky Sentinel", ["Strike Fighter"]),
        ("Strike Fighter", "Saucer", "Armodax", []),
    ],
)
def test_flight_from_one_source_is_doubted_when_another_rule_turns_on_it(shooter, target, friend, doubted):
    pieces = [known(shooter, "A3", "red"), known(target, "C3", "blue"), known(friend, "J1", "red")]
    notes = [
        step.text for step in attack(pieces, "blast", target).steps if step.rule == "monpoc.fan.one-source"
    ]
    named = [name for name in (shooter, target) if any(name in note and "Flight" in note for note in notes)]
    assert named == doubted


@pytest.mark.parametrize(("typed", "defense"), [({}, 8), ({"def": 7}, 7), ({"hyper": {"def": 6}}, 6)])
def test_the_second_globbicus_keeps_the_doubts_of_its_card_and_what_was_typed(typed, defense):
    pieces = [titan(), known("Globbicus", "C3", "blue", health=5, **typed), fire("A7")]
    split = attack(pieces, "brawl", "Globbicus", strikes=7, choices={"Bifurcate": "A5"}).after
    blow = {"attacker": "Second Globbicus", "type": "brawl", "target": "Titan", "action": 1}
    ruling = rule_on(split.change({"ask": blow}))
    notes = " ".join(step.text for step in ruling.steps if step.rule == "monpoc.fan.one-source")
    assert (ruling.answer["dice"]["boost"], "Improvised Weapon" in notes) == (6, True)
    answer = {"attacker": "Titan", "type": "brawl", "target": "Second Globbicus", "action": 1}
    assert rule_on(split.change({"ask": answer, "Titan.attacked": False})).answer["def"] == defense
