"""Battles between pieces on a board."""

import pytest

from rules_kit.core.errors import MissingInputError
from tests.games.gammarauders.scenes import ask, piece, scene, terrain_at
from tests.playing import press
from tests.support import cited, rule_on

RED = piece("Red", "bioborg", side="Red", weapon=4, mounts=3, pods=2)
WIN = {"attacker": "Red", "target": "Blue", "attacker_rolled": 6, "defender_rolled": 1}


def blue(at="A1", kind="bioborg", **keys):
    weapon = 4 if kind in ("bioborg", "fortress") else None
    return piece("Blue", kind, at, side="Blue", weapon=weapon, **keys)


def test_popcorn_in_range_joins_unless_held_back():
    support = [
        piece("Near tank", "hover-tank", "B1", side="Red"),
        piece("Far tank", "hover-tank", "C1", side="Red"),
        piece("Tube", "thunder-tube", "C1", side="Red"),
        piece("Soldier", "soldier", "B1", side="Red"),
        piece("Their tank", "hover-tank", "B1", side="Blue"),
    ]
    keys = {"attacker": "Red", "target": "Blue"}
    answer = ask("attack", "...", RED, blue(), *support, **keys).answer
    assert (answer["attacker"]["bonus"], answer["defender"]["bonus"]) == (6, 4)
    assert (
        ask("attack", "...", RED, blue(), *support, hold_back="Tube", **keys).answer["attacker"]["bonus"] == 5
    )


@pytest.mark.parametrize(
    ("attacker", "target", "keys", "rule"),
    [
        (RED, blue("B1"), {}, "assume.range"),
        (RED | {"weapon_range": 1}, blue("B1"), {"unarmed": True}, "assume.options"),
        (piece("Red", "thunder-tube"), blue("D1"), {}, "battle.range"),
        (RED, blue() | {"side": "red"}, {}, "battle.match-ups"),
        (RED, blue(kind="mine"), {}, "battle.match-ups"),
        (RED, blue(kind="fortress", trashed=True), {}, "assume.aftermath"),
        (RED, blue(), {"attacker_pods": 3}, "term.pod-burning"),
        (RED, blue(), {"hold_back": ["Red"]}, "assume.committed"),
        (RED, blue(), {"escort_only": True}, "assume.committed"),
        (RED, blue(), {"unarmed": True, "unarmed_attacks": False}, "option.unofficial"),
        (RED | {"attacked": True}, blue(), {}, "base.attacks"),
        (RED | {"pods": 6}, blue(), {}, "assume.carrying"),
        (RED, blue(), {"defend_with": "fortress"}, "base.fortress"),
        (RED, blue(), {"ram": True}, "option.ram-declare"),
        (RED, blue("H1"), {"ram": True}, "option.ram-declare"),
    ],
)
def test_the_board_can_forbid_an_attack(attacker, target, keys, rule):
    ruling = ask("attack", "." * 8, attacker, target, attacker="Red", target="Blue", **keys)
    assert (ruling.answer["legal"], cited(ruling)[0]) == (False, f"gamma.{rule}")


def test_a_ram_counts_the_targets_space_and_stuns_the_rammer():
    start = scene(
        "attack", "." * 8, RED, blue("G1"), ram=True, attacker_pods=1, knock_down_roll="doubles", **WIN
    )
    assert rule_on(start).answer["attacker"] == {"dice": 2, "bonus": 10}
    red, beaten = press(start.change({"ask.retreat": "F1"}), "carry-out").get("piece")
    assert red == RED | {"at": "G1", "pods": 1, "ram_stunned": True, "attacked": True}
    assert beaten == piece("Blue", "bioborg", "F1", side="Blue", prone=True, disarmed=True)


def test_a_retreat_needs_an_open_space_for_the_survivors():
    guard = piece("Guard", "soldier", "C1", side="Red")

    def spaces(soldiers, *others):
        loser = blue("B1", escort=["soldier"] * soldiers)
        return ask("attack", "W..", RED | {"at": "B1", "weapon": 4 + soldiers}, loser, *others, **WIN)

    assert spaces(5).answer["retreat_to"] == ["C1", "A1"]
    assert spaces(6).answer["retreat_to"] == ["C1"]
    assert spaces(5, guard).answer["retreat_to"] == ["A1"]
    cornered = spaces(6, guard)
    assert (cornered.after.get("Blue.at"), cited(cornered)[-3]) == ("C1", "gamma.assume.retreat")


def test_survivors_who_can_enter_no_neighbouring_space_stay():
    ruling = ask(
        "attack", ".W", RED | {"weapon": 10}, blue(escort=["soldier"] * 7), **WIN | {"attacker_rolled": 3}
    )
    assert (ruling.after.get("Blue.at"), cited(ruling)[-2]) == ("A1", "gamma.assume.trapped")


@pytest.mark.parametrize(("reading", "spaces"), [("same", ["West"]), ("any", ["Abroad", "West"])])
def test_a_retreat_stays_on_the_tile(reading, spaces):
    areas = [
        {"name": "West", "tile": "A1", "parts": ["W", "centre"]},
        {"name": "East", "tile": "a1", "parts": ["E"]},
        {"name": "Abroad", "tile": "B1"},
    ]
    board, readings = {"grid": "areas", "area": areas}, {"gamma-retreat-tile": reading}
    ruling = ask("attack", board, RED | {"at": "East"}, blue("East"), readings=readings, **WIN)
    assert ruling.answer["retreat_to"] == spaces


def test_beating_a_fortress_trashes_it_and_takes_its_carriers_pod():
    carrier = piece("Carrier", "soldier", side="Blue", carrying_pod=True)
    start = scene("attack", "C.", RED, blue(kind="fortress"), carrier, **WIN | {"defender_rolled": 2})
    winner, fortress = press(start, "carry-out").get("piece")
    assert (winner["pods"], fortress) == (3, piece("Blue", "fortress", side="Blue", trashed=True))
    after = rule_on(start).after
    assert terrain_at(after, "A1") == "X"


def test_popcorn_that_could_be_anyones_is_not_guessed():
    pieces = RED | {"side": None}, blue() | {"side": None}, piece("Stray", "soldier")
    with pytest.raises(MissingInputError, match="Stray"):
        ask("attack", ".", *pieces, **WIN)
