"""Files as players type them: loose forms give the same ruling, and faults get one plain message."""

import contextlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_kit import Scenario, ScenarioError, solve
from rules_kit.core import limits
from rules_kit.core.board.maps import read_map, write_map
from rules_kit.core.board.spaces import cell, space_name
from tests.scenes import WALK, WALK_REACH
from tests.support import ROOT
from tests.typing_forms import FORMS

seeded = settings(derandomize=True, deadline=None, max_examples=300)
SAMPLES = [
    "tbs-board/hex-detour",
    "tbs-brickfield/both-legs-level",
    "gammarauders/escort",
    "monsterpocalypse/rough-and-water",
    "monsterpocalypse/fling-before-incubator",
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_loosely_typed_file_gives_the_same_ruling(sample, form):
    text = (ROOT / "tests" / "cases" / f"{sample}.toml").read_text("utf-8")
    assert solve(Scenario.from_toml(FORMS[form](text))) == solve(Scenario.from_toml(text))


def test_true_may_have_a_capital_and_text_is_left_as_typed():
    text = (ROOT / "tests/cases/gammarauders/carrying-a-pod.toml").read_text("utf-8")
    scenario = Scenario.from_toml('notes = """True\xa0story\n```"""\n' + text.replace("true", "True"))
    assert (scenario.get("notes"), solve(scenario).answer["reach"]) == (
        "True\xa0story\n```",
        {"A1": 0, "B1": 1},
    )


SECOND = '[[piece]]\nname = "Zed"\nat = "A1"\n[ask]'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "distance = 3",
            "distnace = 3",
            'piece "Gorgo": there is no key "distnace". Did you mean "distance"?',
        ),
        (
            'piece = "Gorgo"',
            'piece = "Gorga"',
            'ask, piece: there is no piece "Gorga". Did you mean "Gorgo"?',
        ),
        ('"walk"', '"wlak"', "Allowed: walk, run."),
        ("tbs-board", "tbs-bored", 'Did you mean "tbs-board"?'),
        ('"move"', '"mvoe"', 'Did you mean "move"?'),
        (". B W . .", ". B W .", "row 2 has 4 spaces but row 1 has 5"),
        (". B W . .", ". B Q . .", 'C2 is "Q". Allowed: . open'),
        (". B W . .", ". B W7 . .", 'C2 is "W7". W takes no number'),
        (". B W . .", ".,B,,.,.", "row 2 has an empty cell"),
        (". B W . .", ".\tB\t\t.\t.", "row 2 has an empty cell"),
        (". B W . .", ". B # . .", 'row 2 has "#"'),
        ('"A1"', '"F1"', 'piece "Gorgo", at: F1 is off the board, which runs from A1 to E2.'),
        ('"A1"', '"11"', '"11" is not a space'),
        ("[ask]", SECOND, "A1"),
        ("[ask]", SECOND.replace("Zed", "Gorgo"), 'two pieces are named "Gorgo"'),
        ("distance = 3", "distance = -1", "distance: -1 is too small"),
        ("distance = 3", "distance = true", "distance needs a number"),
        ("distance = 3", "distance = 3\nDistance = 4", "distance is given twice"),
        ("format = 1", "format = 3\nnovelty = 1", "this file is format 3"),
        ('"walk"', "“walk”", "line 21"),
        ('"walk"', "walk", 'line 21, "pace = walk", cannot be read'),
        ('pace = "walk"', 'pace = "walk"\n[readings]\ntbs-diagonal = "two"', "Allowed: one, none."),
        ('grid = "square"', 'grid = "square"\nsize = [3, 3]', "size says [3, 3] but the map is [5, 2]"),
    ],
)
def test_a_fault_gets_a_message_with_its_place(old, new, message):
    assert old in WALK
    with pytest.raises(ScenarioError, match=re.escape(message)):
        solve(Scenario.from_toml(WALK.replace(old, new)))


@pytest.mark.parametrize(
    ("dice", "message"), [(-1, "too small"), (1.5, "not a whole number"), (10**9, "too large")]
)
def test_dice_are_whole_and_within_the_limit(dice, message):
    with pytest.raises(ScenarioError, match=f"ask, action: .*{message}"):
        solve(Scenario(game="monsterpocalypse", question="odds", ask={"action": dice, "def": 2}))


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b"", "it is empty"),
        (b"\x89PNG\r\n\x1a\n\0", "not UTF-8"),
        (WALK.replace("Gorgo", "G\x81rgo").encode("latin-1"), "line 1 is not UTF-8"),
        (b"#" * (limits.FILE_BYTES + 1), "too large"),
        (b"a = " + b"[" * 9000 + b"]" * 9000, "nested too deeply"),
        (b"a." * 90_000 + b"a = 1", "nested too deeply"),
        (b"a = " + b"9" * 9000, "cannot be read"),
    ],
    ids=["empty", "picture", "code page", "large", "deep list", "deep key", "long number"],
)
def test_a_file_that_is_no_scenario_is_refused(raw, message):
    with pytest.raises(ScenarioError, match=message):
        Scenario.from_toml(raw)


@pytest.mark.parametrize(
    "board", [lambda n: {"size": [n, 1]}, lambda n: {"map": "." * n}, lambda n: {"map": ".\n" * n}]
)
def test_a_board_may_reach_the_limit_but_not_pass_it(board):
    scenario = Scenario.from_toml(WALK)
    assert len(solve(scenario.change({"board": board(limits.BOARD_SIDE)})).answer["reach"]) == 4
    with pytest.raises(ScenarioError, match=f"most allowed is {limits.BOARD_SIDE}"):
        solve(scenario.change({"board": board(limits.BOARD_SIDE + 1)}))


def test_too_many_pieces_are_refused():
    with pytest.raises(ScenarioError, match=f"most allowed is {limits.PIECES}"):
        Scenario.from_toml(WALK).change({"piece": [{"name": "x"}] * (limits.PIECES + 1)})


def test_a_round_trip_keeps_comments_and_everything_else():
    text = WALK + '\n[expect]\nanything = {at = ["all", 1.5]}\n'
    assert Scenario.from_toml(text).to_toml() == text
    assert Scenario.from_toml(text).change({"Gorgo.at": "B1"}).to_toml() == text.replace('"A1"', '"B1"')
    assert solve(Scenario.from_toml(text)).answer["reach"] == WALK_REACH


@seeded
@given(st.text())
def test_any_notes_survive_saving(notes):
    scenario = Scenario.from_toml(WALK).change({"notes": notes})
    assert Scenario.from_toml(scenario.to_toml().encode()) == scenario


@seeded
@given(st.one_of(st.text(), st.text(alphabet='.FB13 ,;"\t\n\r\0ß…')))
def test_any_text_is_a_map_or_a_plain_refusal(text):
    with contextlib.suppress(ScenarioError):
        rows = read_map(text)
        assert len({len(row) for row in rows}) == 1
        assert read_map(write_map(rows)) == rows


@seeded
@given(st.one_of(st.text(), st.text(alphabet="aZ019 ٣")))
def test_any_text_is_a_space_or_a_plain_refusal(text):
    with contextlib.suppress(ScenarioError):
        assert space_name(*cell(text)) == re.sub(r"\s|(?<![0-9])0+", "", text).upper()


@pytest.mark.parametrize(
    ("name", "place"), [("A1", (0, 0)), ("Z9", (25, 8)), ("AA10", (26, 9)), ("CV100", (99, 99))]
)
def test_spaces_are_named_as_in_a_spreadsheet(name, place):
    assert (cell(name), space_name(*place)) == (place, name)
