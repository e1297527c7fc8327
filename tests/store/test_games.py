import re
import tomllib
from dataclasses import replace

import pytest

from rules_kit import ScenarioError
from rules_kit.core import limits
from rules_kit.matches.record import Record
from rules_kit.matches.state import State
from rules_kit.store.games import game_link, read_game_link, read_record, write_record
from tests.duel import DUEL, SAMPLE, SAMPLE_FILE, edited
from tests.scenes import ODD_NAMES, WALK

MISS = "action = 2, strikes = [1]}}\nfaces = [0, 1, 0]"


@pytest.fixture(scope="module")
def game():
    return read_record(SAMPLE_FILE.read_bytes())


def test_a_game_and_a_link_of_format_1_open(game):
    assert (game.state.winner, game.turns, game.current, game.seed) == ("red", 3, 18, 7)
    assert game.seats == {"red": "person", "blue": "computer"}
    assert game.start.house == {"monpoc-throw-area": "any"}
    assert game.nodes[5].faces == (1, 0, 2)
    assert read_game_link(SAMPLE_FILE.with_name("game-link-1.txt").read_text("ascii").strip()) == game


@pytest.mark.parametrize("current", [0, 3, 18])
def test_a_file_and_a_link_keep_every_line_and_the_place_in_it(game, current):
    game = replace(game, current=current)
    assert read_record(write_record(game)) == read_game_link(game_link(game)) == game


@pytest.mark.parametrize("text", [*ODD_NAMES, "two\nlines", "it's\n'''", "a\\b\t\x7f\r\n", "😀\n[[move]]\n"])
def test_a_readers_text_is_kept_as_it_was(text):
    record = Record(State.starting(DUEL.change({"notes": text}), {}), 1, {"red": "person", "blue": "person"})
    assert tomllib.loads(write_record(record))["start"]["notes"] == text
    assert read_record(write_record(record)) == record


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_game_that_notepad_has_saved_opens(game, encoding):
    assert read_record(SAMPLE.replace("\n", "\r\n").encode(encoding)) == game


def test_a_game_typed_from_the_table_needs_no_numbers_faces_or_seats(game):
    typed = re.sub(r"(?m)^(number|faces|moves|seed|format|red|blue) = .*\n", "", SAMPLE)
    record = read_record(typed)
    assert (record.state.scenario.get("piece"), record.turns) == (game.state.scenario.get("piece"), 3)
    assert record.seats == {"red": "person", "blue": "person"}


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (MISS, MISS.replace("[1]", "[2]"), r"move 12: its faces make .*\[1\], but its ask says \[2\]"),
        (MISS, MISS.replace("[0, 1, 0]", "[2, 1, 0]"), r"move 12: its faces make .*3"),
        (MISS, MISS.replace("[0, 1, 0]", "[0, 1, 7]"), r"move 12: the Boost Die has no face"),
        (MISS, MISS.replace("[0, 1, 0]", "[0, 1]"), r"move 12: this roll needs 3 faces, not 2"),
        (MISS, MISS.replace("[0, 1, 0]", "[0, 1, 0, 0]"), r"move 12: it has 1 face more than it has dice"),
        (MISS, "action = 2}}", r"move 12: the move is not finished"),
        ('to = "B1"', 'to = "A5"', r"move 4: .*A5"),
        ('"Titan", to = "B1"', '"Gōjira", to = "E1"', r"move 4: .*Gōjira"),
        ('"Titan", to = "B1"}', '"Gōjira", to = "E1"}, side = "blue"', r"move 4: a move cannot set side"),
        ('"Titan", to = "B1"', '"Nobody", to = "B1"', r"move 4: .*Nobody"),
        ('to = "B1"', 'to = "B2"', r"move 4: it repeats move 3"),
        ('to = "B1"', "to = B1", r"move 4: line \d+, .* cannot be read"),
        ("follows = 2", "follows = 4", r"move 4: it follows move 4, which is not an earlier move"),
        ("follows = 2", "folows = 2", r"move 4: .*folows"),
        ("number = 7", "number = 8", r"move 7: .* numbered 8. One is missing or repeated"),
        ('monpoc-throw-area = "any"', "", r"move 18: "),
        ("[2, 1, 1, 0]", '[2, 1, 1, 0]\n[[move]]\nquestion = "turn"', r"move 19: the game is over"),
        ("moves = 18", "current = 19", r"current: there is no move 19"),
        ('red = "person"', 'green = "person"', r"seats: .*green"),
        ('red = "person"', 'red = "wizard"', r"seats: .*wizard"),
        ('at = "D1"', 'at = "Z9"', r"start: .*Z9"),
        ("format = 1", "format = 99", r"format: .*Update the book"),
    ],
)
def test_a_damaged_game_is_refused_with_the_place_at_fault(old, new, fault):
    with pytest.raises(ScenarioError, match=f"^{fault}"):
        read_record(edited(old, new))


@pytest.mark.parametrize(
    ("cut_before", "move"),
    [("[[move]]\nnumber = 1\n", 1), ("[[move]]  # Gōjira", 12), ('"Titan", action', 12), ("1, 0]\n$", 18)],
)
def test_a_game_that_is_cut_short_is_refused_at_the_cut(cut_before, move):
    with pytest.raises(ScenarioError, match=f"^move {move}: "):
        read_record(SAMPLE[: f"{SAMPLE}$".index(cut_before)])


def test_a_cut_is_noticed_even_when_it_lies_past_the_move_on_show(game):
    text = write_record(replace(game, current=3))
    with pytest.raises(ScenarioError, match=r"^move 18: .*cut short"):
        read_record(text[: text.rindex("[[move]]")])


def test_a_link_that_is_cut_short_is_refused(game):
    with pytest.raises(ScenarioError, match="cut short"):
        read_game_link(game_link(game)[:-20])


def test_a_scenario_is_told_from_a_game():
    with pytest.raises(ScenarioError, match="a scenario, not a saved game"):
        read_record(WALK)


def test_a_game_may_fill_the_size_limit_but_not_pass_it(game):
    full = SAMPLE.encode().ljust(limits.RECORD_BYTES, b"#")
    assert read_record(full) == game
    with pytest.raises(ScenarioError, match=r"^it is too large. The most allowed is 4,000 kB"):
        read_record(full + b"#")
