"""Tag as a whole game: the moves that are listed, the book's choices, and games from start to end."""

from itertools import product
from random import Random

import pytest

from rules_kit import ScenarioError, solve
from rules_kit.core.moves import Move
from rules_kit.matches.simulate import Result, new_game, played_out
from rules_kit.matches.state import State
from rules_kit.starts import start_scenario
from rules_kit.store.games import read_record, write_record
from tests.games.toy_battle.common.test_tag import both_conversions, tag
from tests.games.toy_battle.scenes import random_scene

both_starts = pytest.mark.parametrize("start", ["monster-tag", "brick-tag"])


def game_of(scenario, kinds, number):
    return played_out(new_game(State.starting(scenario, {}), kinds, 1, number))


def every_try(state):
    """Each piece's walk and run to every space or pair of pips, and every kind of attack on each other."""
    grid, pieces = state.position.grid, state.position.pieces
    ways = "ES" if grid.kind == "square" else ""
    pairs = [f"{one}+{other}" for one in grid.spaces for way in ways if (other := grid.step(one, way))]
    for piece in pieces:
        for pace, place in product(("walk", "run"), pairs if len(piece.spaces) == 2 else grid.spaces):
            yield Move("move", {"piece": piece.name, "pace": pace, "to": place})
        for target, kind in product(pieces, ("close", "ranged")):
            yield Move("range", {"from": piece.name, "to": target.name, "attack": kind})
        yield Move("knock-down", {"piece": piece.name})


def is_legal(state, move):
    try:
        state.rule_on(move)
    except ScenarioError:
        return False
    return True


def spelt(moves):
    return sorted(f"{move.question} {dict(move.ask)}" for move in moves)


@both_conversions
@pytest.mark.parametrize("seed", range(3))
def test_the_listed_moves_are_exactly_the_legal_ones(game, seed):
    start = random_scene(game, Random(seed), in_tag=True).change({"state.rounds": 1})
    record = game_of(start, ["random"], seed)
    for state in (record.start, *(node.after for node in record.nodes)):
        assert spelt(state.moves()) == spelt(move for move in every_try(state) if is_legal(state, move))


@both_starts
@pytest.mark.parametrize("number", range(4))
def test_random_games_end_with_the_points_that_were_earned_and_replay(start, number):
    scenario = start_scenario(start)
    record = game_of(scenario, ["random"], number)
    assert record.turns == 2 * scenario.get("state.rounds")
    earned = dict.fromkeys(record.seats, 0)
    for node in record.nodes:
        before = record.state_after(node.parent)
        earned[before.to_play] += solve(node.move.asked_of(before.scenario)).answer["points"]
    assert {name: record.state.scenario.get(f"state.players.{name}.score", 0) for name in earned} == earned
    assert record.state.winner == (max(earned, key=earned.get) if len(set(earned.values())) > 1 else "draw")
    assert read_record(write_record(record)).state.scenario == record.state.scenario


@both_starts
@pytest.mark.full
def test_the_book_beats_a_random_player_from_either_seat(start):
    results = [Result.of(game_of(start_scenario(start), ["computer", "random"], n)) for n in range(20)]
    for seat in (results[::2], results[1::2]):
        assert sum(result.players.get(result.winner) == "computer" for result in seat) >= 9


@both_starts
@pytest.mark.full
def test_the_first_player_can_beat_the_book_by_following_its_hints(start):
    scenario = start_scenario(start)
    winners = [game_of(scenario, ["computer"], number).state.winner for number in range(12)]
    assert winners.count(scenario.get("state.turn")) >= 6


def advice_in(scenario):
    state = State.starting(scenario, {})
    return state.play.advise(state.position, Random(0))


def test_the_book_shoots_from_the_trees_and_says_why():
    advice = advice_in(tag("tbs-board", "move", ". . . F . / . . . . .", rex="E1"))
    assert advice.move.ask["to"] == "D1"
    assert "scores 2 points. Rex could score 1 in reply" in advice.why


def test_the_book_steps_on_a_car_for_its_chance_of_a_point():
    advice = advice_in(tag("tbs-board", "move", ". . . . / . O4 . ."))
    assert "worth 0.6 more" in advice.why
    assert "B2" in solve(advice.move.asked_of(tag("tbs-board", "move", ". . . . / . O4 . ."))).answer["path"]


def test_the_book_takes_the_high_ground():
    assert advice_in(tag("tbs-brickfield", "move", ". . . . / . B1 . .")).move.ask["to"] == "B2"


def test_the_book_shoots_at_once_if_no_move_is_better():
    advice = advice_in(tag("tbs-board", "move", "F . . .", rex="C1"))
    assert (advice.move.question, advice.move.ask["to"]) == ("range", "Rex")


@both_conversions
def test_any_position_is_played_on_or_says_what_it_lacks(game):
    free = tag(game, "move").change({"state": None, "question": "knock-down", "ask": {"piece": "Rex"}})
    assert game_of(free, ["computer"], 0).turns == 6
    for changes, lack in (
        ({"Rex.distance": None}, '"Rex" needs a place and a distance'),
        ({"Rex.at": None}, '"Rex" needs a place and a distance'),
        ({("piece", 1): None}, "at least two pieces"),
    ):
        with pytest.raises(ScenarioError, match=lack):
            State.starting(free.change(changes), {})
