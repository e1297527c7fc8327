import pytest

from rules_kit.core import limits
from rules_kit.matches.simulate import Result, new_game, played_out, summary
from tests.duel import duel

MIXED = {"red": "computer", "blue": "random"}
SWAPPED = {"red": "random", "blue": "computer"}


def test_a_game_that_outlasts_its_rule_sets_turns_is_left_unfinished(monkeypatch):
    start = duel()
    harmless = start.scenario.change({"Titan.health": 50, "Gloom.health": 50})
    monkeypatch.setattr(type(start.play), "most_turns", 3)
    record = played_out(new_game(start.starting(harmless, {}), ["random"], 1, 0))
    assert Result.of(record) == Result("unfinished", {"red": "random", "blue": "random"}, 3)


def test_a_game_stops_before_its_record_outgrows_a_file(monkeypatch):
    monkeypatch.setattr(limits, "SIMULATED_MOVES", 1)
    record = played_out(new_game(duel(), ["random"], 1, 0))
    assert (len(record.nodes), Result.of(record).winner) == (1, "unfinished")


def test_the_summary_counts_wins_by_side_and_by_player():
    results = [
        Result("draw", MIXED, 9),
        Result("blue", SWAPPED, 2),
        Result("red", MIXED, 4),
        Result("blue", SWAPPED, 3),
    ]
    assert summary(results) == [
        "Wins by side: red 1 (25%), blue 2 (50%), draw 1 (25%).",
        "Wins by player: computer 3 (75%), random 0 (0%), draw 1 (25%).",
        "Turns in a game: 4.5 on average, from 2 to 9.",
    ]


@pytest.mark.parametrize(
    ("winner", "turns", "words"),
    [
        ("blue", 1, "Blue (random) won in 1 turn."),
        ("draw", 6, "It was a draw after 6 turns."),
        ("unfinished", 0, "It is unfinished after 0 turns."),
    ],
)
def test_a_result_in_words(winner, turns, words):
    assert str(Result(winner, MIXED, turns)) == words
