"""A slip in house-rules.toml costs only its own line."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_kit import exhibit
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.house_rules import changed_house_rules, read_house_rules
from tests.driving import Driver
from tests.scenes import walk

FILE = """# The club's rules
format = 1

[readings]
tbs-diagonal = "none"  # since May
SLIP
brick-18-pips = "+1"
"""
GOOD = {"tbs-diagonal": "none", "brick-18-pips": "+1"}
SLIPS = {
    'gamma-vetran-swamp = "barred"': 'Did you mean "gamma-veteran-swamp"',
    'gamma-veteran-swamp = "bared"': 'Did you mean "barred"',
    "gamma-veteran-swamp = barred": 'line 6, "gamma-veteran-swamp = barred"',
    'gamma-veteran-swamp = "barred': "line 6",
    'gamma-veteran-swamp = """barred': "line 6",
    'gamma-veteran-swamp = ["barred"': "line 6",
    "gamma-veteran-swamp = “barred”": "straight quotes",
    "gamma-veteran-swamp = 0x" + "f" * 5000: "far too long",
    'tbs-diagonal = "one"': "line 6",
    'TBS_diagonal = "one"': "given twice",
    "[readings": "line 6",
    "[redings]": 'there is no heading "redings"',
}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("slip", SLIPS, ids=range(len(SLIPS)))
def test_a_slip_is_named_and_kept_and_the_other_rules_hold(slip, ending, reader_folder):
    reader_folder.mkdir()
    folder, text = ReaderFolder(), FILE.replace("SLIP", slip)
    folder.house_file.write_bytes(text.replace("\n", ending).encode())
    assert folder.house_rules() == GOOD
    assert SLIPS[slip] in folder.take_notices()
    folder.change_house_rules({"tbs-pass-combatants": "yes"})
    lines = folder.house_file.read_text("utf-8").splitlines()
    assert [line for line in lines if "pass-combatants" not in line] == text.splitlines()
    assert folder.house_rules() == GOOD | {"tbs-pass-combatants": "yes"}


def test_a_page_names_the_slip_and_rules_by_the_rest(reader_folder):
    reader_folder.mkdir()
    ReaderFolder().house_file.write_text(FILE.replace("SLIP", "oops"), "utf-8")
    board = Driver(exhibit(walk()))
    assert 'house-rules.toml: line 6, "oops"' in board.notice
    assert board.live.ruling.readings["tbs-diagonal"] == "none"


def test_choosing_a_reading_mends_its_wrong_value():
    changed = changed_house_rules(
        FILE.replace("SLIP", "Gamma_Veteran_Swamp = 7").encode(), {"gamma-veteran-swamp": "barred"}
    )
    assert read_house_rules(changed.encode()) == (GOOD | {"gamma-veteran-swamp": "barred"}, ())


@settings(derandomize=True, max_examples=200)
@given(st.integers(1, 6), st.text("ab \"'=[]{}.,#\\1“", max_size=12))
def test_any_line_in_place_of_any_other_is_kept_through_a_change(at, slip):
    lines = FILE.replace("SLIP", "").splitlines()
    lines[at] = slip
    raw = "\n".join(lines).encode()
    wanted = {key: value for key, value in GOOD.items() if key.encode() in raw}
    assert read_house_rules(raw).readings == wanted
    changed = changed_house_rules(raw, {"gamma-veteran-swamp": "barred"})
    assert set(filter(str.strip, lines)) <= set(changed.splitlines())
    assert read_house_rules(changed.encode()).readings == wanted | {"gamma-veteran-swamp": "barred"}
