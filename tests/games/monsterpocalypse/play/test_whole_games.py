"""Seeded games of both starts, from the first move to the last."""

from collections import Counter
from random import Random

import pytest

from rules_kit.matches.simulate import new_game, played_further
from rules_kit.matches.state import State
from rules_kit.starts import start_scenario
from rules_kit.store.games import read_record, write_record
from tests.replay import check_events

pytestmark = pytest.mark.fuzz


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.full)


def models(state):
    """A destroyed model waits off the map, and only debris comes and goes."""
    pieces = state.scenario.get("piece")
    return Counter(one["name"] for one in pieces if one.get("kind") not in ("hazard", "rubble"))


def check_move(before, node):
    """The dice that changed pools are those that the ruling's events paid, and no model is made or lost."""
    check_events(node.move.asked_of(before.scenario), before.rule_on(node.move))
    assert models(node.after) == models(before)
    for pools in node.after.scenario.get("state.players").values():
        assert 0 <= pools["unit_pool"] <= 10 and 0 <= pools["power_pool"] <= 10


def played(start, players, seed, checks=0):
    """A whole game, in which every so many moves are checked, with some of those that were not made."""
    record, random = new_game(State.starting(start_scenario(start), {}), players, seed, seed), Random(seed)
    while later := played_further(record):
        if checks and len(later.nodes) % checks == 0:
            check_move(record.state, later.nodes[-1])
            listed = list(record.state.moves())
            for move in random.sample(listed, min(len(listed), 4)):
                record.state.rule_on(move)
        record = later
    return record


@pytest.mark.parametrize(
    ("start", "seed", "checks"), [("tiny-town", 1, 3), slow("tiny-town", 2, 10), slow("starter-city", 0, 25)]
)
def test_a_random_game_keeps_the_rules_and_ends_and_replays(start, seed, checks):
    record = played(start, ["random"], seed, checks)
    assert record.state.winner in ("red", "blue", "draw")
    assert not list(record.state.moves())
    assert read_record(write_record(record)).state.scenario == record.state.scenario


@pytest.mark.parametrize(
    ("start", "seed"), [("tiny-town", 0), ("tiny-town", 1), slow("starter-city", 0), slow("starter-city", 1)]
)
def test_the_book_beats_a_random_player_from_either_seat(start, seed):
    record = played(start, ["computer", "random"], seed)
    assert record.seats[record.state.winner] == "computer"


@pytest.mark.parametrize(("start", "most_turns"), [("tiny-town", 16), slow("starter-city", 40)])
def test_the_book_against_itself_ends_briskly(start, most_turns):
    record = played(start, ["computer"], 0, checks=3)
    assert record.state.winner and record.turns <= most_turns
