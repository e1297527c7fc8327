"""What holds for every kind of file: loose typing, Windows-1252, the format's number and long numbers."""

import re
import shutil
from itertools import permutations

import pytest
from click.testing import CliRunner

from rules_kit import Scenario, ScenarioError, lesson, play, sandbox
from rules_kit.cli import main
from rules_kit.store.bookmarks import read_bookmarks
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.formats import read_progress
from rules_kit.store.games import read_record
from rules_kit.store.house_rules import read_house_rules
from rules_kit.store.lessons import read_lesson
from rules_kit.store.results import read_results
from rules_kit.teach.lessons.state import Course
from tests.driving import Driver
from tests.duel import DUEL
from tests.scenes import walk
from tests.support import ROOT
from tests.typing_forms import FORMS

FORMATS = ROOT / "tests" / "formats"
READERS = {
    "1/scenarios/wading.toml": Scenario.from_toml,
    "1/house-rules.toml": read_house_rules,
    "1/progress.toml": read_progress,
    "results-1.toml": read_results,
    "bookmarks-1.toml": read_bookmarks,
    "game-1.toml": read_record,
    "lesson-1.toml": read_lesson,
}
GUESSED = "read as Windows-1252"


def sample(name):
    return (FORMATS / name).read_text("utf-8")


@pytest.mark.parametrize("typed", ["2.0", "1.0", '"1.0"', "true", "0.5", "[1]", "99999999999"])
@pytest.mark.parametrize("name", READERS)
def test_a_format_is_a_whole_number_that_the_book_knows(name, typed):
    with pytest.raises(ScenarioError, match=r"^format: .* is no format of this book"):
        READERS[name](sample(name).replace("format = 1", f"format = {typed}", 1).encode())


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("game-1.toml", "format = 2", "format = 2.0"), ("lesson-1.toml", "\ngame =", "\nformat = 2.0\ngame =")],
)
def test_so_is_that_of_a_scenario_inside_another_file(name, old, new):
    with pytest.raises(ScenarioError, match=r"format: 2\.0 is no format"):
        READERS[name](sample(name).replace(old, new).encode())


@pytest.mark.parametrize(
    "number", ["0x" + "f" * 5000, "0o" + "7" * 5000, "9" * 5000], ids=["hex", "octal", "ten"]
)
@pytest.mark.parametrize("name", [name for name in READERS if "house" not in name])
def test_a_very_long_number_is_refused(name, number):
    for found in list(re.finditer(r"(?<== )\d+", sample(name)))[:4]:
        text = sample(name)[: found.start()] + number + sample(name)[found.end() :]
        with pytest.raises(ScenarioError, match="far too long"):
            READERS[name](text.encode())


KINDS = {"scenario": "1/scenarios/wading.toml", "saved game": "game-1.toml", "lesson": "lesson-1.toml"}


@pytest.mark.parametrize(("given", "wanted"), list(permutations(KINDS, 2)))
def test_a_file_that_is_opened_in_the_wrong_place_says_what_it_is(given, wanted):
    with pytest.raises(ScenarioError, match=rf"^it is a {given}, not a {wanted}\. Open it "):
        READERS[KINDS[wanted]](sample(KINDS[given]).encode())


def with_a_map(name):
    """The sample, with its map on lines of its own."""
    rows = 'map = """\n' + ". . . . . .\n" * 6 + '"""'
    text = sample(name).replace("size = [6, 6]", rows)
    return text.replace('board = {map = ". F . . . ."}', 'board.map = """\n. F . . . .\n"""')


@pytest.mark.parametrize("form", FORMS)
def test_a_loosely_typed_lesson_gives_the_same_answers(form):
    def answers(content):
        opened = read_lesson(content)
        return opened.house, [set(map(str.lower, one.problem.right)) for one in Course(opened, {}).attempts()]

    text = with_a_map("lesson-1.toml")
    assert answers(FORMS[form](text)) == ({"tbs-diagonal": "none"}, [{"a1", "b1", "c1"}, {"no"}, {"4"}])


def test_a_lessons_inner_keys_and_choices_may_be_typed_loosely():
    text = sample("lesson-1.toml").replace('"space"\nanswer = "reach"', '"number"\nanswer = "Reach. c1"')
    first, _, last = Course(read_lesson(text.replace('["6", "12"]', "6").encode()), {}).attempts()
    assert (first.problem.right, last.options) == (("3",), ("4", "6"))


@pytest.mark.parametrize("form", FORMS)
def test_a_loosely_typed_game_has_the_same_ending(form):
    record = read_record(FORMS[form](with_a_map("game-1.toml")))
    assert (record.state.winner.lower(), record.turns, record.current) == ("red", 3, 18)
    assert list(record.seats.values()) == ["person", "computer"]


def windows(name):
    return sample(name).replace("Gorgo", "Gôrgo").replace("Gōjira", "Gôrgo").encode("cp1252")


@pytest.mark.parametrize(
    ("page", "name"),
    [
        (lambda: sandbox(walk()), "1/scenarios/wading.toml"),
        (lambda: play(DUEL), "game-1.toml"),
        (lesson, "lesson-1.toml"),
    ],
    ids=["scenario", "game", "lesson"],
)
def test_a_windows_file_opens_on_a_page_with_a_notice(page, name, reader_folder):
    opened = Driver(page()).upload("old.toml", windows(name))
    assert opened.notice.startswith('Opened "old.toml"')
    assert (GUESSED in opened.notice, "Gôrgo" in repr(opened.session.blocks)) == (True, True)
    assert GUESSED not in Driver(page()).upload("new.toml", sample(name).encode()).notice
    for folder in ("scenarios", "games", "lessons"):
        (reader_folder / folder).mkdir(parents=True, exist_ok=True)
        (reader_folder / folder / "Old.toml").write_bytes(windows(name))
    assert GUESSED in Driver(page()).board("open", "Old").notice


def test_house_rules_from_windows_hold_with_one_notice(reader_folder):
    shutil.copytree(FORMATS / "1", reader_folder)
    folder = ReaderFolder()
    rules = folder.house_rules()
    folder.house_file.write_bytes(f"# Café\n{sample('1/house-rules.toml')}".encode("cp1252"))
    assert (folder.house_rules(), GUESSED in folder.take_notices()) == (rules, True)
    assert (folder.house_rules(), folder.take_notices()) == (rules, "")


@pytest.mark.parametrize(
    ("command", "name"), [("solve", "1/scenarios/wading.toml"), ("replay", "game-1.toml")]
)
def test_a_windows_file_opens_at_the_command_line_with_a_notice(command, name, tmp_path):
    (tmp_path / "old.toml").write_bytes(windows(name))
    run = CliRunner().invoke(main, [command, str(tmp_path / "old.toml")])
    assert (run.exit_code, "Gôrgo" in run.stdout, GUESSED in run.stderr) == (0, True, True)
