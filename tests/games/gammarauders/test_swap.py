"""Two Bioborgs trade weapons in the field."""

from fractions import Fraction

import pytest

from tests.games.gammarauders.scenes import (
    ask,
    do,
    piece,
    told,
)
from tests.support import cited, rule_on

PAIR = piece("Elvin", "bioborg"), piece("Hoag", "bioborg")


def swap(*pieces, **keys):
    return ask("swap", "..", *(pieces or PAIR), piece="Elvin", partner="Hoag", **keys)


def test_the_odds_of_dropping_a_weapon():
    assert swap().answer == {"legal": True, "weapon_breaks": Fraction(6, 36), "any_breaks": Fraction(11, 36)}
    assert swap(one_way=True).answer["weapon_breaks"] == Fraction(11, 36)
    assert cited(swap(PAIR[0], PAIR[1] | {"at": "B1"})) == ["gamma.faq.swap-weapons"]


@pytest.mark.parametrize(
    ("keys", "broken"),
    [
        ({}, ["Hoag"]),
        ({"one_way": True}, ["Elvin"]),
        ({"readings": {"gamma-swap-drop": "either"}}, ["Elvin", "Hoag"]),
    ],
)
def test_whose_weapon_breaks(keys, broken):
    assert swap(roll="no-doubles", partner_roll="doubles", **keys).answer["broken"] == broken


@pytest.mark.parametrize("cards", [4, 5])
def test_a_swapped_weapon_counts_towards_the_hand(cards):
    last = swap(roll="no-doubles", partner_roll="no-doubles", cards=cards).steps[-1]
    assert (last.rule, "over 5" in last.text) == ("gamma.faq.swap-to-hand", cards == 5)


ARMED = (
    piece("Elvin", "bioborg", side="Ana", weapon=5, weapon_range=1),
    piece("Hoag", "bioborg", side="Ben", weapon=3),
)
SAFE = {"roll": "no-doubles", "partner_roll": "no-doubles"}


def test_a_swap_waits_for_each_roll_that_is_missing():
    neither, one = swap(), swap(roll="doubles")
    assert neither.needs.enter([2, 2, 2, 3]) == {"ask.roll": "doubles", "ask.partner_roll": "no-doubles"}
    assert (len(one.needs.dice), one.needs.enter([6, 6])) == (2, {"ask.partner_roll": "doubles"})


@pytest.mark.parametrize(
    ("keys", "weapons", "hands"),
    [
        (SAFE, [None, None], [3, 5]),
        (SAFE | {"one_way": True}, [None, 3], [2, 5]),
        (SAFE | {"roll": "doubles"}, [None, None], [3, 4]),
        (SAFE | {"partner_roll": "doubles", "one_way": True}, [None, 3], [2, 4]),
    ],
)
def test_a_weapon_leaves_its_mount_and_reaches_the_other_hand_unless_it_breaks(keys, weapons, hands):
    after = swap(*ARMED, state={"players": {"Ana": {"cards": 2}, "Ben": {"cards": 4}}}, **keys).after
    assert [after.get("Elvin.weapon"), after.get("Hoag.weapon")] == weapons
    assert after.get("Elvin.weapon_range") is None
    assert [after.get(f"state.players.{name}.cards") for name in ("Ana", "Ben")] == hands
    assert after.get("question") == "move"


def test_a_swap_with_no_hands_makes_no_state():
    ruling = swap(*ARMED, **SAFE)
    assert told(ruling) == [
        ("faq.swap-roll", ["rolled", "rolled"]),
        ("faq.swap-to-hand", ["changed"] * 3),
        ("faq.swap-to-hand", ["changed"] * 2),
    ]
    assert ruling.after.get("format") == 1


def test_a_swap_during_a_round_counts_the_hands_as_they_now_are():
    choices = [do("burn"), do("take", kind="card")]
    players = {"Ana": {"order": 1, "cards": 4, "pods": 1}, "Ben": {"order": 2, "cards": 4}}
    ruling = swap(*ARMED, state={"players": players, "choices": choices}, **SAFE)
    assert ["over 5" in step.text for step in ruling.steps if step.rule == "gamma.faq.swap-to-hand"] == [
        False,
        True,
    ]
    held = rule_on(ruling.after.change({"question": "round", "ask": {}})).answer["players"]
    assert (held["Ana"]["cards"], held["Ben"]["cards"]) == (6, 5)
