"""The commands `simulate` and `replay`."""

import json
import os
import subprocess
import sys
import tomllib
from contextlib import suppress
from itertools import product
from pathlib import Path

import pytest

from rules_kit import Scenario
from rules_kit.starts import start_chapters
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.games import read_record
from tests.duel import DUEL, SAMPLE_FILE, edited
from tests.scenes import WALK
from tests.test_cli import run

TAG_FOR_THREE = Scenario(
    game="tbs-board",
    question="move",
    board={"size": [5, 5]},
    piece=[{"name": name, "at": at, "distance": 1} for name, at in [("A", "A1"), ("B", "E1"), ("C", "C5")]],
    state={"turn": "A", "rounds": 2},
    ask={"piece": "A"},
)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = {
        "duel.toml": DUEL.to_toml(),
        "alone.toml": DUEL.change({"piece": DUEL.get("piece")[:1], "state": None}).to_toml(),
        "three.toml": TAG_FOR_THREE.to_toml(),
        "walk.toml": WALK,
        "house.toml": '[readings]\ntbs-diagonal = "none"\n',
        "odd-house.toml": '[readings]\nmonpoc-throw-area = "far"\n',
        "damaged.toml": edited('to = "B1"', 'to = "A5"'),
    }
    for name, text in texts.items():
        Path(name).write_text(text, encoding="utf-8")


def games(*arguments):
    result = run("simulate", *arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def saved(folder):
    return [file.read_text("utf-8") for file in sorted(Path(folder).iterdir())]


def test_each_game_is_one_line_and_the_seats_swap():
    lines = games("duel.toml", "--games", 3, "--players", "computer,random")
    first, second = {"red": "computer", "blue": "random"}, {"red": "random", "blue": "computer"}
    assert [line["players"] for line in lines] == [first, second, first]
    for line in lines:
        assert list(line) == ["winner", "players", "turns"]
        assert line["winner"] == ("red" if line["turns"] % 2 else "blue")  # The first hit wins.


def test_with_three_sides_everyone_moves_on_one_seat():
    lines = games("three.toml", "--games", 4, "--players", "computer,random,random")
    assert [[side for side, kind in line["players"].items() if kind == "computer"] for line in lines] == [
        ["A"],
        ["B"],
        ["C"],
        ["A"],
    ]
    (line,) = games("three.toml", "--games", 1, "--players", "computer,random")
    assert (line["players"], line["turns"]) == ({"A": "computer", "B": "random", "C": "computer"}, 6)


def short_cuts(folder):
    """How many saved moves went further than a run of 2 spaces could without a diagonal step."""
    count = 0
    for record in map(read_record, saved(folder)):
        for node, name in product(record.nodes, "ABC"):
            states = (record.state_after(node.parent), node.after)
            old, new = (state.scenario.get(f"{name}.at") for state in states)
            count += abs(ord(old[0]) - ord(new[0])) + abs(int(old[1]) - int(new[1])) > 2
    return count


def test_house_rules_apply_when_named_and_travel_with_the_saved_game():
    ReaderFolder().change_house_rules({"tbs-diagonal": "none"})
    flags = ["three.toml", "--games", 3, "--players", "random", "--save"]
    games(*flags, "plain")
    games(*flags, "house", "--house-rules", "house.toml")
    assert short_cuts("house") == 0 < short_cuts("plain")
    assert read_record(saved("house")[0]).start.house == {"tbs-diagonal": "none"}


@pytest.mark.full
@pytest.mark.parametrize("start", start_chapters())
def test_each_start_is_played_by_name_and_replays(start):
    (line,) = games(start, "--games", 1, "--players", "computer,random", "--save", "kept")
    assert line["winner"] in [*line["players"], "draw"]
    assert json.loads(run("replay", f"kept/{start}-seed-1-game-001.toml", "--json").stdout) == line


def test_unless_told_otherwise_the_book_plays_itself_ten_times():
    assert [line["players"] for line in games("duel.toml")] == [{"red": "computer", "blue": "computer"}] * 10


def test_a_seed_gives_the_same_games_in_any_process_and_however_many_are_played():
    flags = ["duel.toml", "--players", "computer,random", "--games"]
    games(*flags, 3, "--seed", 5, "--save", "here")
    games(*flags, 3, "--seed", 6, "--save", "other")
    command = [sys.executable, "-m", "rules_kit", "simulate", *flags, "2", "--seed", "5", "--save", "there"]
    subprocess.run(command, check=True, capture_output=True, env={**os.environ, "PYTHONHASHSEED": "99"})
    assert saved("there") == saved("here")[:2]
    moves = [[tomllib.loads(text)["move"] for text in saved(folder)] for folder in ("here", "other")]
    assert moves[0] != moves[1]
    assert moves[0][0] != moves[0][2]


def test_replay_prints_the_same_line_for_each_saved_game():
    lines = games("duel.toml", "--games", 2, "--players", "random,computer", "--save", "new/folder")
    files = sorted(Path("new/folder").iterdir())
    assert [file.name for file in files] == ["duel-seed-1-game-001.toml", "duel-seed-1-game-002.toml"]
    assert [json.loads(run("replay", file, "--json").stdout) for file in files] == lines


def test_saving_never_writes_over_a_game():
    games("duel.toml", "--games", 1, "--save", "kept")
    before = saved("kept")
    result = run("simulate", "duel.toml", "--players", "random", "--save", "kept")
    assert (result.exit_code, result.stdout, saved("kept")) == (2, "", before)
    assert "duel-seed-1-game-001.toml already exists" in result.stderr


def test_without_json_there_is_a_summary():
    winners = [line["winner"] for line in games("duel.toml", "--games", 4)]
    red = winners.count("red")
    summary = run("simulate", "duel.toml", "--games", 4).stdout
    assert f"red {red} ({25 * red}%), blue {4 - red} ({100 - 25 * red}%)." in summary


def test_on_a_terminal_the_progress_bar_keeps_out_of_the_json():
    terminal, its_far_end = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-m", "rules_kit", "simulate", "duel.toml", "--games", "2", "--json"]
    piped = subprocess.run(command, stdout=subprocess.PIPE, stderr=its_far_end, check=True).stdout
    os.close(its_far_end)
    shown = b""
    with suppress(OSError):  # How Linux says that there is no more.
        while more := os.read(terminal, 1000):
            shown += more
    os.close(terminal)
    assert [json.loads(line) for line in piped.splitlines()] == games("duel.toml", "--games", 2)
    assert [count for count in (b"0/2", b"1/2", b"2/2") if count not in shown] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tiny-twon"], "tiny-town"),
        (["gone.toml"], "gone.toml: there is no such file"),
        (["alone.toml"], "alone.toml: a game needs pieces of two sides"),
        ([SAMPLE_FILE], "it is a saved game"),
        (["duel.toml", "--games", "0"], "--games"),
        (["duel.toml", "--seed", "lucky"], "--seed"),
        (["duel.toml", "--players", "person"], "computer, random"),
        (["duel.toml", "--players", "random,random,random"], "--players: name 1 to 2 players, not 3"),
        (["duel.toml", "--players", ""], "--players: name 1 to 2 players, not 0"),
        (["duel.toml", "--house-rules", "gone.toml"], "gone.toml: there is no such file"),
        (["duel.toml", "--house-rules", "odd-house.toml"], "lane, any"),
        (["duel.toml", "--save", "walk.toml"], "is a file"),
        (["duel.toml", "--save", "walk.toml/games"], "cannot be written"),
    ],
)
def test_a_bad_flag_or_file_is_refused_before_any_game(arguments, message):
    result = run("simulate", *arguments, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_an_unknown_start_is_answered_with_the_known_ones():
    refusal = run("simulate", "chess").stderr
    assert [name for name in start_chapters() if name not in refusal] == []


def test_replay_tells_the_line_that_was_played():
    line = {"winner": "red", "players": {"red": "person", "blue": "computer"}, "turns": 3}
    assert json.loads(run("replay", SAMPLE_FILE, "--json").stdout) == line
    told = run("replay", SAMPLE_FILE).stdout
    assert ("4  Red: " in told, "3  Red: " in told, "12  Blue: " in told) == (True, False, True)
    assert told.endswith("Red (person) won in 3 turns.\n")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("damaged.toml", "damaged.toml: move 4: "),
        ("walk.toml", "a scenario, not a saved game"),
        ("gone.toml", "no such file"),
        (".", "it is a folder"),
    ],
)
def test_replay_refuses_what_is_not_a_sound_game(name, message):
    result = run("replay", name, "--json")
    assert result.exit_code == 2
    assert message in json.loads(result.stdout)["error"]
    assert message in result.stderr
