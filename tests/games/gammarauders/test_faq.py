"""Refits, swaps, effect priority and the Gammasaurus's free turn."""

from fractions import Fraction

import pytest

from tests.games.gammarauders.scenes import ask, piece
from tests.support import cited

PAIR = piece("Elvin", "bioborg"), piece("Hoag", "bioborg")
SEATS = [{"name": "Ana", "order": 5}, {"name": "Ben", "order": 2}]


@pytest.mark.parametrize(
    ("task", "fortress", "legal", "rule"),
    [
        ("transfer", {}, True, "faq.fortress-transfer"),
        ("transfer", {"at": "B1"}, False, "faq.fortress-transfer"),
        ("transfer", {"trashed": True}, False, "faq.fortress-transfer"),
        ("transfer", {"side": "Blue"}, False, "faq.fortress-transfer"),
        ("rearrange", {}, True, "faq.rearrange-weapons"),
        ("mount", {"at": "B1"}, False, "faq.rearrange-weapons"),
        ("rearrange", {"trashed": True}, False, "rebuild.trashed-limits"),
        ("arm-fortress", {}, True, "faq.fortress-weapon"),
        ("arm-fortress", {"weapon": 2}, False, "faq.fortress-weapon"),
    ],
)
def test_refitting(task, fortress, legal, rule):
    parts = "refit", "C.", PAIR[0], piece("Fort", "fortress") | fortress
    ruling = ask(*parts, piece="Elvin", task=task)
    assert (ruling.answer["legal"], cited(ruling)) == (legal, [f"gamma.{rule}"])
    assert ask(*parts, piece="Elvin", task=task, card_allows=True).answer["legal"]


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


def test_ability_beats_card_beats_rule():
    assert ask("priority", rule="no").answer == {"allowed": False, "decided_by": "rule"}
    assert ask("priority", rule="no", card="yes").answer == {"allowed": True, "decided_by": "card"}
    assert ask("priority", rule="yes", card="yes", ability="no").answer["allowed"] is False


@pytest.mark.parametrize(
    ("keys", "legal", "rule"),
    [
        ({"actions": ["move"]}, True, "move"),
        ({"actions": ["card"]}, True, "card"),
        ({"actions": ["move"], "player": "Ana"}, False, "control"),
        ({"actions": ["move"], "player": "Ana", "readings": {"gamma-npc-control": "everyone"}}, True, "move"),
        ({"actions": ["move", "card"]}, False, "one-action"),
        ({"actions": ["battle"], "target": "Ana"}, True, "battle"),
        ({"actions": ["battle"], "target": "ben"}, False, "battle"),
        ({"actions": ["mount"], "open_mounts": 1, "weapon_in_hand": True}, True, "mount"),
        ({"actions": ["mount"], "open_mounts": 0, "weapon_in_hand": True}, False, "mount"),
        ({"actions": ["mount"], "open_mounts": 1, "weapon_in_hand": False}, False, "mount"),
    ],
)
def test_the_gammasaurus_gets_one_action(keys, legal, rule):
    ruling = ask("gammasaurus", players=SEATS, **{"player": "Ben"} | keys)
    assert (ruling.answer["legal"], cited(ruling)[-1]) == (legal, f"gamma.option.npc-{rule}")
