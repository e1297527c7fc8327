"""The 2018 rulebook's worked attacks, by page. Those of pp. 32–36 leave the cards' special rules out."""

from fractions import Fraction

import pytest

from tests.games.monsterpocalypse.scenes import ask, known

FIGHT = [12, 8]


def plain(model, at, side="red", **keys):
    return known(model, at, side, rules=[], **keys)


def test_page_18_a_sun_fighter_needs_two_strikes_and_its_dice_cross_over():
    pieces = [known("Sun Fighter", "A1"), known("Belcher", "D1", "blue")]
    keys = {"attacker": "Sun Fighter", "type": "blast", "target": "Belcher", "action": 2}
    answer = ask("attack", FIGHT, pieces, strikes=2, **keys).answer
    assert (answer["hit"], answer["pools"]) == (True, {"unit": 8, "monster": 2})
    # Under 2 is two blanks (9 ways of 36) or a blank and a strike (12).
    assert answer["hit_chance"] == Fraction(15, 36)
    assert not ask("attack", FIGHT, pieces, strikes=1, **keys).answer["hit"]


@pytest.mark.parametrize(("action", "power"), [(1, 0), (7, 0), (7, 4), (8, 0)])
def test_page_18_defender_x_brawls_with_up_to_seven_action_dice_and_always_four_boost(action, power):
    pieces = [known("Defender X", "A1"), known("Gorghadra", "C1", "blue")]
    keys = {"attacker": "Defender X", "type": "brawl", "target": "Gorghadra"}
    answer = ask("attack", FIGHT, pieces, action=action, power=power, **keys).answer
    assert answer.get("dice") == ({"action": action, "boost": 4, "power": power} if action < 8 else None)


@pytest.mark.parametrize(("action", "legal"), [(2, False), (3, True), (6, True), (7, False)])
def test_page_28_three_belchers_roll_three_to_six_action_dice(action, legal):
    belchers = [known("Belcher", at, name=f"Belcher {at}") for at in ("A1", "A2", "A3")]
    keys = {"attacker": [one["name"] for one in belchers], "type": "blast", "target": "Armodax"}
    assert (
        ask("attack", FIGHT, [*belchers, known("Armodax", "D1", "blue")], action=action, **keys).answer[
            "legal"
        ]
        is legal
    )


def test_page_28_four_units_roll_eight_boost_dice_at_the_mothership():
    team = {"G-Tank Elite": "A1", "G-Tank": "A2", "Sun Fighter Elite": "A4", "Sun Fighter": "B4"}
    pieces = [
        *(known(name, at) for name, at in team.items()),
        known("Ares Mothership", "E2", "blue", health=5),
    ]
    keys = {"attacker": list(team), "type": "blast", "target": "Ares Mothership"}
    answer = ask("attack", FIGHT, pieces, action=4, strikes=9, **keys).answer
    assert (answer["dice"]["boost"], answer["def"], answer["damage"]) == (8, 8, {"Ares Mothership": 1})
    assert [ask("attack", FIGHT, pieces, action=dice, **keys).answer["legal"] for dice in (8, 9)] == [
        True,
        False,
    ]


def test_page_29_three_anti_air_units_add_three_boost_dice():
    jets = [known("Sun Fighter", at, name=f"Jet {at}") for at in ("A1", "A2", "A3")]
    keys = {"attacker": [one["name"] for one in jets], "type": "blast", "target": "Saucer", "action": 3}
    assert ask("attack", FIGHT, [*jets, known("Saucer", "D2", "blue")], **keys).answer["dice"]["boost"] == 3


@pytest.mark.parametrize(("target", "damage"), [("Armodax", 1), ("Terra Khan", 2)])
def test_page_30_resilience_stops_annihilate(target, damage):
    pieces = [known("Gorghadra", "A1", health=5), known(target, "C1", "blue")]
    answer = ask(
        "attack", FIGHT, pieces, attacker="Gorghadra", type="brawl", target=target, action=5, strikes=9
    ).answer
    assert answer["damage"] == {target: damage}


@pytest.mark.parametrize(("at", "defense"), [("E5", 3), ("E3", 4)])
def test_page_30_force_field_counts_once_and_adds_to_cover(at, defense):
    shielded = known("Belcher", at, "blue", rules=["Force Field", "Force Field"])
    pieces = [known("G-Tank", "B4"), shielded, known("Skyscraper", "E1")]
    assert (
        ask("attack", FIGHT, pieces, attacker="G-Tank", type="blast", target="Belcher", action=1).answer[
            "def"
        ]
        == defense
    )


def test_page_32_a_slam_onto_a_skyscraper_and_a_belcher():
    pieces = [
        plain("Defender X", "C3"),
        plain("Gorghadra", "C1", "blue"),
        plain("Skyscraper", "F3"),
        plain("Belcher", "E3", "blue"),
    ]
    keys = {"attacker": "Defender X", "type": "body-slam", "target": "Gorghadra", "to": "E3"}
    answer = ask("attack", FIGHT, pieces, action=5, power=1, strikes=8, **keys).answer
    assert (answer["damage"], set(answer["destroyed"]), answer["power_dice"]) == (
        {"Gorghadra": 3},
        {"Skyscraper", "Belcher"},
        3,
    )


def test_page_33_a_ram_brings_the_skyscraper_down_on_two_models():
    pieces = [
        plain("Gorghadra", "A3"),
        plain("Skyscraper", "C3"),
        plain("Defender X", "E2", "blue"),
        plain("G-Tank", "E4", "blue"),
    ]
    answer = ask(
        "attack",
        FIGHT,
        pieces,
        attacker="Gorghadra",
        type="ram",
        target="Skyscraper",
        action=5,
        power=1,
        strikes=7,
    ).answer
    assert answer["dice"] == {"action": 5, "boost": 4, "power": 1}
    assert (answer["damage"], set(answer["destroyed"]), answer["power_dice"]) == (
        {"Defender X": 1},
        {"Skyscraper", "G-Tank"},
        3,
    )


def test_page_34_a_rampage_stops_short_of_the_skyscraper():
    pieces = [
        plain("Gorghadra", "A3"),
        plain("Downtown Highrise", "C3"),
        plain("G-Tank", "E3", "blue"),
        plain("Skyscraper", "G3"),
    ]
    ruling = ask(
        "attack",
        FIGHT,
        pieces,
        attacker="Gorghadra",
        type="rampage",
        direction="E",
        action=3,
        power=3,
        strikes=6,
    )
    assert (ruling.answer["destroyed"], ruling.answer["power_dice"]) == (["Downtown Highrise", "G-Tank"], 3)
    assert ruling.steps[-1].position.get("Gorghadra.at") == "E3"


def test_page_36_a_throw_lands_five_spaces_away_but_never_on_a_monster():
    pieces = [
        plain("Gorghadra", "A3"),
        plain("Defender X", "C3", "blue", health=5),
        plain("G-Tank", "H3", "blue"),
        plain("Downtown Highrise", "I3"),
        plain("Ares Mothership", "F4"),
    ]
    keys = {
        "attacker": "Gorghadra",
        "type": "throw",
        "target": "Defender X",
        "action": 5,
        "power": 5,
        "strikes": 10,
    }
    answer = ask("attack", FIGHT, pieces, to="H3", **keys).answer
    assert (answer["damage"], set(answer["destroyed"]), answer["power_dice"]) == (
        {"Defender X": 3},
        {"G-Tank", "Downtown Highrise"},
        3,
    )
    assert not ask("attack", FIGHT, pieces, to="F3", **keys).answer["legal"]
