"""Whatever the book writes, it opens: scenarios, games and lessons, as downloads, saves and links."""

import tomllib
from random import Random

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from rules_kit import Scenario, ScenarioError, exhibit, lesson, sandbox
from rules_kit.core import limits
from rules_kit.core.pictures import Sheet
from rules_kit.draw.paper import Paper
from rules_kit.matches.record import Record
from rules_kit.matches.state import State
from rules_kit.notebook import CONTEXT
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.games import game_link, read_game_link, read_record, write_record
from rules_kit.store.lessons import Lesson, Puzzle, lesson_link, read_lesson, read_lesson_link, write_lesson
from rules_kit.store.links import read_link, write_link
from rules_kit.store.shelf import Shelf
from rules_kit.teach.filing import download
from rules_kit.teach.view import Context, UiEvent
from tests.driving import Driver
from tests.duel import DUEL
from tests.scenes import WALK, walk
from tests.support import ROOT

seeded = settings(derandomize=True, max_examples=60, suppress_health_check=list(HealthCheck))
AWKWARD = ['"', "'", '"""', "\\", "\n", "\r", "\t", "\x1b", "\x7f", "\0", "#", "```", "True", "\xa0", "é🦖"]
texts = st.lists(st.one_of(st.sampled_from([*AWKWARD, "\ud83e"]), st.text(max_size=4)), max_size=8).map(
    "".join
)
SEATS = {"red": "person", "blue": "person"}


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


def as_a_scenario(scenario, files):
    saved = files.read(files.write("one", scenario.to_toml(), replace=True).stem)
    return Scenario.from_toml(saved), read_link(write_link(scenario, {}))[0]


def as_a_game(scenario, files):
    record = Record(State.starting(scenario, {}), 1, SEATS)
    saved = files.read(files.write("one", write_record(record), replace=True).stem)
    return record, read_record(saved), read_game_link(game_link(record))


@seeded
@given(title=texts, notes=texts, deep=st.integers(1, limits.NESTING - 1))
@example(title="é", notes="a. " * 300 + "\n" + "b." * 300, deep=limits.NESTING - 1)
@example(title="\x1b", notes="é" * 100_000, deep=1)
def test_any_words_come_back_from_each_file_and_link(title, notes, deep):
    folder, words = ReaderFolder(), {"title": title, "notes": notes, "expect": nested(deep)}
    scenario = walk().change(words)
    assert as_a_scenario(scenario, folder.scenarios) == (scenario, scenario)
    record, *opened = as_a_game(DUEL.change(words), folder.games)
    assert opened == [record, record]
    prompt = UiEvent("prompt", title).value.strip().strip("\x1c\x1d\x1e\x1f")
    mine = Lesson("Mine", (Puzzle(scenario, prompt, "reach", wrong=(prompt,)),))
    assert read_lesson(write_lesson(mine).encode()) == read_lesson_link(lesson_link(mine)) == mine


@pytest.mark.parametrize(
    ("kind", "letter"), [*(("scenario", one) for one in 'é🦖"\x01'), ("game", "🦖"), ("lesson", "é")]
)
def test_what_fills_the_limit_opens_and_one_letter_more_is_not_written(kind, letter):
    folder = ReaderFolder()
    files, write, read, link, read_tail = {
        "scenario": (
            folder.scenarios,
            Scenario.to_toml,
            Scenario.from_toml,
            lambda one: write_link(one, {}),
            lambda tail: read_link(tail)[0],
        ),
        "game": (folder.games, write_record, read_record, game_link, read_game_link),
        "lesson": (Shelf(folder), write_lesson, read_lesson, lesson_link, read_lesson_link),
    }[kind]

    def holding(letters):
        scenario = DUEL.change({"notes": "." + letter * letters + "."})
        if kind == "game":
            return Record(State.starting(scenario, {}), 1, SEATS)
        return Lesson("Mine", (Puzzle(scenario, "Well?", "legal"),)) if kind == "lesson" else scenario

    one, two = (len(write(holding(letters)).encode()) for letters in (1, 2))
    most = 1 + (files.most - one) // (two - one)
    full, over = holding(most), holding(most + 1)
    assert read(download("one", write(full), files).content) == read_tail(link(full)) == full
    text = write(over)
    for way in (
        lambda: download("one", text, files),
        lambda: files.write("one", text, replace=True),
        lambda: link(over),
    ):
        with pytest.raises(ScenarioError, match=f"would be over {files.most // 1000:,} kB"):
            way()


CASES = sorted((ROOT / "tests" / "cases").glob("*/*.toml"))


@pytest.mark.fuzz
@pytest.mark.parametrize("seed", range(24))
def test_a_question_that_is_unfinished_or_outdated_opens_from_a_download_a_save_and_a_link(seed, on_the_site):
    random = Random(seed)
    scenario = Scenario.from_toml(random.choice(CASES).read_bytes()).change({"expect": None})
    key = random.choice(sorted(scenario.get("ask") or ["piece"]))
    board = Driver(sandbox(scenario.change({("ask", key): random.choice([None, "Nobody", 999])})))
    board.press("files").set("name", "Half done").press("save").press("share").press("download")
    file, tail = board.session.state.download, board.session.state.link[1].partition("#")[2]
    for way in (("upload", file.name, file.content), ("shared", tail), ("open", "Half done")):
        other = Driver(sandbox(walk())).board(*way)
        assert other.notice.startswith("Opened")
        assert other.live.scenario.change({"readings": None}) == board.live.scenario.change(
            {"readings": None}
        )


@pytest.fixture
def on_the_site():
    token = CONTEXT.set(Context(site="https://club.example/"))
    yield
    CONTEXT.reset(token)


def test_half_an_emoji_in_any_typed_text_becomes_a_mark():
    board = Driver(exhibit(walk(title="Half \ud83e", notes="\udc00"))).press("files")
    assert board.press("print.A4").session.state.download.name == "Half \ufffd.pdf"
    board.board("name", "Mine \ud83e").press("save").press("add-to-lesson")
    board.board("prompt", "Where \ud83e?").board("title", "\ud83e night").press("add")
    assert ReaderFolder().open_scenario("Mine \ufffd").get("title") == "Mine \ufffd"
    page = Driver(lesson()).board("new-learners", "Ada \ud83e").press("print.A4")
    assert (page.text("title"), page.text("questions")) == ("\ufffd night", "Where \ufffd?")
    assert page.session.state.download.content.startswith(b"%PDF")
    assert board.upload("\ud83e.toml", WALK.encode()).notice == 'Opened "\ufffd.toml".'
    assert tomllib.loads(walk(title="\ud83e\udd96").to_toml())["title"] == "🦖"


@pytest.mark.parametrize("columns", [1, 12])
@pytest.mark.parametrize("cell", ["line\n" * 150, "W" * 1500], ids=["lines", "one word"])
def test_a_heading_or_a_row_of_any_height_prints(cell, columns):
    page = Paper("Letter", "Tall")
    page.add_page()
    row = (cell, *["x"] * (columns - 1))
    page.sheet(Sheet("Tall", row, (row,)))
    assert page.finished().startswith(b"%PDF")
