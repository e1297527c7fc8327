from dataclasses import replace
from random import Random

import pytest

from rules_kit import ScenarioError
from rules_kit.core.moves import Move
from rules_kit.matches.players import PLAYERS, seen_through
from rules_kit.store.games import read_record
from tests.duel import SAMPLE

BRAWL = {"attacker": ["Titan"], "type": "brawl", "target": "Gōjira", "action": 2}


@pytest.fixture(scope="module")
def game():
    return read_record(SAMPLE)


def advance(to):
    return Move("turn", {"advance": {"piece": "Titan", "to": to}})


def test_a_line_leaves_out_what_was_taken_back(game):
    assert (game.line(5), game.line(3), game.replies(2)) == ([1, 2, 4, 5], [1, 2, 3], [3, 4])
    assert [game.state_after(number).scenario.get("Titan.at") for number in (2, 3, 4)] == ["A1", "B2", "B1"]


def test_turns_are_counted_as_each_gets_its_first_move(game):
    turns = {number: replace(game, current=number).turns for number in (0, 1, 8, 9, 14, 15, 18)}
    assert turns == {0: 0, 1: 1, 8: 1, 9: 2, 14: 2, 15: 3, 18: 3}


def test_a_move_that_was_tried_before_is_followed_and_a_new_one_branches(game):
    back = replace(game, current=2)
    assert back.with_move(advance("B2")) == replace(game, current=3)
    branched = back.with_move(advance("A2"))
    assert (branched.line(branched.current), branched.nodes[:18]) == ([1, 2, 19], game.nodes)


def test_going_back_and_round_by_another_move_buys_no_better_dice(game):
    third, fourth, later = (replace(game, current=n).random("dice").random() for n in (3, 4, 5))
    assert third == fourth != later
    assert replace(game, current=3, seed=8).random("dice").random() != third


@pytest.mark.parametrize(
    ("after", "move", "reason"),
    [(5, Move("turn", {"attack": BRAWL}), "not finished"), (18, advance("A1"), "the game is over")],
)
def test_only_a_whole_move_in_a_running_game_is_recorded(game, after, move, reason):
    with pytest.raises(ScenarioError, match=reason):
        replace(game, current=after).with_move(move)


def test_seeing_a_move_through_rolls_its_dice_and_writes_their_total_in_its_ask(game):
    totals = set()
    for seed in range(8):
        move, ruling, fallen = seen_through(
            game.state_after(5), Move("turn", {"attack": BRAWL}), {}, Random(seed)
        )
        total = sum(face for _, face in fallen)
        assert (len(fallen), move.ask["attack"]["strikes"]) == (3, [total])  # 2 Action Dice and 1 Boost Die.
        assert ruling.after.get("Gōjira.health") == (1 if total >= 3 else 2)
        totals.add(total >= 3)
    assert totals == {True, False}


def test_the_random_player_can_choose_each_legal_move_and_no_other(game):
    state = game.state_after(2)
    chosen = {repr(PLAYERS["random"].choose(state, Random(seed)).ask) for seed in range(150)}
    assert chosen == {repr(move.ask) for move in state.moves()}
