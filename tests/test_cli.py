import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from rules_kit.cli import main
from tests.scenes import SHOT_AT_18, WALK, WALK_REACH
from tests.support import ROOT


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_a_bad_file_gets_its_line_and_the_others_are_still_solved(file, tmp_path):
    result = run(
        "solve",
        file("bad.toml", "game = "),
        tmp_path / "gone.toml",
        tmp_path,
        file("good.toml", WALK),
        "--json",
    )
    bad, gone, folder, good = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 2
    assert "bad.toml: line 1" in bad["error"]
    assert "no such file" in gone["error"]
    assert "it is a folder" in folder["error"]
    assert (good["answer"]["reach"], good["readings"]["tbs-diagonal"]) == (WALK_REACH, "one")


def test_without_json_the_ruling_is_plain_text(file):
    result = run("solve", file("good.toml", WALK))
    assert (result.exit_code, "[tbs.board.move]" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("changes", "modifier", "changed"),
    [({}, 1, ["brick-18-pips"]), ({"ask.pips": 19}, 1, []), ({"readings.brick-18-pips": "0"}, 0, [])],
)
def test_house_rules_apply_by_a_flag_and_say_when_they_matter(file, changes, modifier, changed):
    house = file("house.toml", '[readings]\nbrick-18-pips = "+1"\ngamma-veteran-swamp = "barred"')
    shot = file("shot.toml", SHOT_AT_18.change(changes).to_toml())
    ruling = json.loads(run("solve", shot, "--json", "--house-rules", house).stdout)
    assert (ruling["answer"]["modifier"], ruling["house_rules"]) == (modifier, changed)


def test_a_misspelt_house_rule_is_refused(file):
    result = run(
        "solve", file("a.toml", WALK), "--house-rules", file("house.toml", '[readings]\ntbs-diagnal = "none"')
    )
    assert result.exit_code == 2
    assert (
        'house.toml: readings: there is no reading "tbs-diagnal". Did you mean "tbs-diagonal"?'
        in result.stderr
    )


def test_every_slip_among_the_house_rules_is_named_and_nothing_is_ruled(file):
    house = file("house.toml", '[readings]\ntbs-diagnal = "none"\nbrick-18-pips = "+1"\ngamma-trade = map')
    result = run("solve", file("a.toml", WALK), "--json", "--house-rules", house)
    assert (result.exit_code, result.stdout) == (2, "")
    assert ("tbs-diagnal" in result.stderr, "line 4" in result.stderr) == (True, True)


def test_every_rule_is_listed_with_a_chapter_that_holds_it():
    rules = json.loads(run("rules", "--json").stdout)
    stored = {chapter: (ROOT / chapter).read_text("utf-8") for chapter in {rule["chapter"] for rule in rules}}
    assert len(rules) > 270
    for rule in rules:
        assert list(rule) == ["id", "title", "text", "source", "chapter"]
        assert all(rule.values())
        assert rule["id"] in stored[rule["chapter"]]


def test_solving_loads_no_widgets_no_charts_and_no_other_game(file):
    command = [sys.executable, "-X", "importtime", "-m", "rules_kit", "solve", file("a.toml", WALK)]
    imports = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    assert "toy_battle" in imports
    assert [
        name for name in ("ipywidgets", "matplotlib", "gammarauders", "monsterpocalypse") if name in imports
    ] == []


def test_solving_loads_nothing_for_pages_or_saving_and_no_data_that_it_does_not_need():
    watch = (
        "import sys\n"
        "sys.addaudithook(lambda event, args: event == 'open' and print(args[0], file=sys.stderr))\n"
        "from rules_kit.__main__ import run; run()"
    )
    case = ROOT / "tests" / "cases" / "monsterpocalypse" / "thrown-onto-two-buildings.toml"
    done = subprocess.run([sys.executable, "-c", watch, "solve", case], capture_output=True, check=True)
    opened = done.stderr.decode(errors="replace").replace("\\", "/")
    assert "attack-specials.toml" in opened
    needless = (
        "filelock/",
        "tomlkit/",
        "/teach/",
        "/draw/",
        "/ui/",
        "models.toml",
        "rules.toml",
        "entry_points",
    )
    assert [name for name in needless if name in opened] == []


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
def test_input_past_a_limit_is_refused_under_a_cap_on_memory(file, tmp_path):
    with (tmp_path / "huge.toml").open("wb") as huge:
        huge.truncate(2**31)
    files = [
        tmp_path / "huge.toml",
        file("key.toml", "x = {" + "a." * 100_000 + "a = 1}"),
        file("board.toml", 'game = "tbs-board"\nquestion = "move"\nboard = {size = [99999999, 99999999]}'),
        file("dice.toml", 'game = "monsterpocalypse"\nquestion = "odds"\nask = {action = 99999999, def = 2}'),
    ]
    capped = (
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**28,) * 2); "
        "from rules_kit.__main__ import run; run()"
    )
    result = subprocess.run([sys.executable, "-c", capped, "solve", *files, "--json"], capture_output=True)
    errors = [json.loads(line)["error"] for line in result.stdout.splitlines()]
    assert (result.returncode, ["most allowed" in error for error in errors]) == (2, [True] * 4)
