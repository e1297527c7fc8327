"""The buttons on the board and of a battle, and where each leads."""

import pytest

from tests.games.gammarauders.scenes import HAND, piece, scene, terrain_at
from tests.playing import buttons, press
from tests.support import rule_on

RED = piece("Red", "bioborg", side="Red", weapon=4, mounts=3, pods=2)
BLUE = piece("Blue", "bioborg", side="Blue", weapon=4)


def test_making_a_move_changes_the_board():
    pieces = piece("Elvin", "bioborg", prone=True, pods=1), piece("Pod", "pod", "C1", pods=2)
    after = press(scene("move", "..C", *pieces, piece="Elvin", to="C1", stand="pod"), "pick-up", "trash")
    assert after.get("piece") == [piece("Elvin", "bioborg", "C1", pods=2, move_over=True)]
    assert terrain_at(after, "C1") == "X"
    assert not buttons(scene("move", "....", piece("S", "soldier", carrying_pod=True), piece="S", to="C1"))


def test_the_buttons_roll_and_take_back():
    start = scene("battle", attacker={"weapon": 20}, defender={"weapon": 4}, push_over=True)
    rolled = press(start, "roll", "knock-down")
    assert rule_on(rolled).answer["knocked_down"] in (True, False)
    assert "knock-down" not in buttons(rolled)
    assert press(rolled, "clear") == start


def test_play_passes_from_moving_to_battle_and_back():
    start = scene("move", "...", RED, BLUE | {"at": "C1", "mounts": 2}, piece="Red", to="C1")
    after = press(start, "move", "attack-Blue", "roll", "carry-out")
    assert after.get("question") == "move"
    assert sorted(("weapon" in one, one["at"]) for one in after.get("piece")) == [(False, "B1"), (True, "C1")]


def test_with_no_space_chosen_the_buttons_act_where_the_piece_stands():
    start = scene("move", "..", piece("Elvin", "bioborg", prone=True), piece("Pod", "pod"), piece="Elvin")
    assert [button.label for button in buttons(start).values()] == ["Stand up", "Stand up and pick up Pod"]
    assert press(start, "pick-up").get("piece") == [piece("Elvin", "bioborg", pods=1)]


@pytest.mark.parametrize(("question", "keys"), [("move", {"stand": "pod"}), ("trash", {})])
def test_trashing_the_city_comes_back_to_the_same_question(question, keys):
    start = scene(question, "C.", RED, piece="Red", **keys)
    after = press(start, "trash")
    assert terrain_at(after, "A1") == "X"
    assert after.change({"board": start.get("board"), "Red.move_over": None}) == start
    assert "trash" not in buttons(after)


@pytest.mark.parametrize("question", ["move", "recover"])
def test_ending_the_stun_frees_the_bioborg(question):
    after = press(scene(question, "..", RED | {"stunned": True}, BLUE, piece="Red"), "recover")
    assert (after.get("question"), after.get("piece")) == ("move", [RED, BLUE])
    assert list(buttons(after)) == ["attack-Blue"]


@pytest.mark.parametrize("key", ["stunned", "passed"])
def test_no_attack_is_offered_to_a_piece_that_cannot_start_one(key):
    assert "attack-Blue" not in buttons(scene("move", "..", RED | {key: True}, BLUE, piece="Red"))


@pytest.mark.parametrize(("retreat", "end"), [(None, "C1"), ("A1", "A1"), ("D1", "C1")])
def test_carrying_out_sends_the_loser_where_the_label_says(retreat, end):
    pieces = RED | {"at": "B1"}, BLUE | {"at": "B1"}
    rolls = {"attacker_rolled": 6, "defender_rolled": 1}
    start = scene("attack", "....", *pieces, attacker="Red", target="Blue", retreat=retreat, **rolls)
    assert buttons(start)["carry-out"].label == f"Carry it out: the loser goes to {end}"
    assert press(start, "carry-out").get("Blue.at") == end


def test_carrying_out_draws_the_winners_card():
    state = {"players": {"Red": {}, "Blue": {"cards": 1, "reinforcements": HAND[:1]}}}
    rolls = {"attacker_rolled": 6, "defender_rolled": 1}
    start = scene("attack", "..", RED, BLUE, state=state, attacker="Red", target="Blue", **rolls)
    hands = [press(start, "carry-out", seed=seed).get("state.players.Red") for seed in range(8)]
    assert {"cards": 1} in hands
    assert {"reinforcements": HAND[:1]} in hands


def test_rolling_again_forgets_the_knock_down_and_the_card():
    keys = {"attacker_rolled": 6, "defender_rolled": 1, "knock_down_roll": "doubles", "drawn": 2}
    again = press(scene("attack", "..", RED, BLUE, attacker="Red", target="Blue", **keys), "roll")
    assert set(again.get("ask")) == {"attacker", "target", "attacker_rolled", "defender_rolled"}


def test_an_errand_in_another_space_waits_for_a_place_to_end():
    assert not buttons(scene("move", "..", RED, piece("Pod", "pod", "B1"), piece="Red", pick_up="Pod"))
