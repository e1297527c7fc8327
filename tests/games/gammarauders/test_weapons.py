"""A Bioborg's mounted weapons: which it shows, which it loses, and how it comes by another."""

import pytest

from rules_kit import ScenarioError, sandbox
from tests.driving import Driver
from tests.games.gammarauders.scenes import ask, piece, scene
from tests.support import cited, rule_on

MISSILE = {"weapon": 3, "weapon_range": 2, "weapon_name": "Missile"}
ELVIN = piece("Elvin", "bioborg", "C1", side="Red", weapon=5, other_weapons=[MISSILE, {"weapon": 8}])
HOAG = piece("Hoag", "bioborg", "C1", side="Blue", weapon=10)
HOME = piece("Home", "fortress", "A1", side="Red", weapon=6)
IN_A_GAME = {"players": {"Red": {"order": 1}, "Blue": {"order": 2}}, "step": 6}
LOSES = {"attacker_rolled": 1, "defender_rolled": 6, "retreat": "D1"}


def attack(*pieces, **keys):
    return scene("attack", ".....", *pieces, attacker="Elvin", target="Hoag", **keys)


@pytest.mark.parametrize(
    ("at", "pick", "bonus"), [("C1", None, 8), ("A1", None, 3), ("C1", 1, 5), ("C1", 2, 3), ("A1", 3, None)]
)
def test_one_weapon_counts_and_it_must_reach(at, pick, bonus):
    answer = rule_on(attack(ELVIN | {"at": at}, HOAG, weapons=pick and {"Elvin": pick})).answer
    assert answer.get("attacker", {}).get("bonus") == bonus


def test_any_of_its_weapons_gives_a_bioborg_its_range():
    assert ask("range", ".....", ELVIN, HOAG | {"at": "E1"}, piece="Elvin").answer["targets"] == ["Hoag"]


def test_only_the_weapon_that_was_shown_is_lost():
    elvin = rule_on(attack(ELVIN, HOAG, HOME, weapons={"Elvin": 2}, **LOSES)).after.get("Elvin")
    left = {"at": "D1", "attacked": True, "other_weapons": [{"weapon": 8}]}
    assert elvin == ELVIN | left


@pytest.mark.parametrize(("others", "reach"), [([], {"A1"}), ([MISSILE], {"A1", "B1", "C1", "D1", "E1"})])
def test_losing_the_last_weapon_sends_a_bioborg_home(others, reach):
    ruling = rule_on(attack(ELVIN | {"other_weapons": others}, HOAG, HOME, **LOSES))
    assert ("gamma.base.disarmed" in cited(ruling)) is not bool(others)
    next_move = ruling.after.change({"Hoag": None, "ask": {"piece": "Elvin"}})
    assert set(rule_on(next_move).answer["reach"]) == reach


def test_in_a_game_no_total_is_told_until_every_weapon_is_picked():
    start = attack(ELVIN, HOAG, state=IN_A_GAME)
    assert (rule_on(start).answer, cited(rule_on(start))) == ({"legal": False}, ["gamma.base.hidden-weapons"])
    box = Driver(sandbox(start)).set("ask.weapons.Elvin", "3")
    assert box.live.ruling.answer["attacker"]["bonus"] == 8
    assert box.set("ask.attacker_pods", 1).live.scenario.get("ask.weapons") is None


@pytest.mark.parametrize(("value", "in_the_deck"), [(2, False), (3, True), (10, True), (11, False)])
def test_a_game_and_its_layout_take_only_weapons_from_3_to_10(value, in_the_deck):
    pieces = ELVIN, HOAG | {"weapon": value}
    assert rule_on(attack(*pieces)).answer["defender"]["bonus"] == value
    assert rule_on(attack(*pieces, state=IN_A_GAME, weapons={"Elvin": 1})).answer["legal"] is in_the_deck
    assert ("gamma.base.weapons" in cited(ask("layout", ".....", *pieces))) is not in_the_deck


@pytest.mark.parametrize(("mounts", "legal"), [(2, False), (3, True)])
def test_each_weapon_needs_a_mount(mounts, legal):
    assert rule_on(attack(ELVIN | {"mounts": mounts}, HOAG)).answer["legal"] is legal


def test_a_weapon_that_it_does_not_have_is_an_error():
    with pytest.raises(ScenarioError, match="has 3 weapons"):
        rule_on(attack(ELVIN, HOAG, weapons={"Elvin": 4}))


def test_a_bioborg_at_home_may_take_its_fortresss_weapon_if_it_has_a_mount_free():
    bare = piece("Elvin", "bioborg", side="Red", mounts=1)
    after = ask("refit", "C.", bare | {"disarmed": True}, HOME, piece="Elvin", task="take-weapon").after
    assert after.get("piece") == [bare | {"weapon": 6}, piece("Home", "fortress", side="Red")]
    full = ask("refit", "C.", bare | {"weapon": 4}, HOME, piece="Elvin", task="take-weapon")
    assert cited(full) == ["gamma.setup.mount-weapons"]


@pytest.mark.parametrize(("reading", "legal"), [("yes", True), ("no", False)])
def test_refitting_after_a_pass_follows_the_reading(reading, legal):
    pieces, readings = (ELVIN | {"at": "A1", "passed": True}, HOME), {"gamma-pass-rebuild": reading}
    assert (
        ask("refit", "C.", *pieces, piece="Elvin", task="mount", readings=readings).answer["legal"] is legal
    )


def test_a_reader_mounts_another_weapon_under_edit():
    box = Driver(sandbox(attack(ELVIN | {"other_weapons": []}, HOAG))).press("edit").press("more")
    box.set("piece.0.other_weapons.0.weapon", "9").press("edit")
    assert box.live.ruling.answer["attacker"]["bonus"] == 9


def test_a_lone_weapon_among_the_others_is_lost_too():
    elvin = piece("Elvin", "bioborg", "C1", side="Red")
    after = rule_on(attack(elvin | {"other_weapons": [MISSILE]}, HOAG, **LOSES)).after
    assert after.get("Elvin") == elvin | {"at": "D1", "attacked": True, "disarmed": True}


@pytest.mark.parametrize(
    ("giver", "partner", "one_way", "legal"),
    [("Elvin", "Hoag", True, False), ("Hoag", "Elvin", False, False), ("Hoag", "Elvin", True, True)],
)
def test_a_bioborg_with_no_weapons_left_has_none_to_swap(giver, partner, one_way, legal):
    bare = piece("Elvin", "bioborg", "C1", side="Red", disarmed=True)
    ruling = ask("swap", "...", bare, HOAG, piece=giver, partner=partner, one_way=one_way)
    assert ruling.answer["legal"] is legal
