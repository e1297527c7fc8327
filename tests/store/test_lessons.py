"""The files of lessons and results: the released samples, loose typing, and what is refused."""

import shutil
from dataclasses import replace

import pytest

from rules_kit import ScenarioError
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.lessons import read_lesson, read_lesson_link, write_lesson
from rules_kit.store.results import read_results, write_results
from rules_kit.store.shelf import Shelf
from rules_kit.teach.lessons.state import Course
from tests.support import ROOT

FORMATS = ROOT / "tests" / "formats"
SAMPLE = (FORMATS / "lesson-1.toml").read_text("utf-8")


def test_the_sample_lesson_opens_whole_with_the_answers_that_the_rules_give():
    lesson = read_lesson(SAMPLE.encode())
    attempts = Course(lesson, {}).attempts()
    assert [set(one.problem.right) for one in attempts] == [{"A1", "B1", "C1"}, {"No"}, {"4"}]
    assert [one.options for one in attempts[1:]] == [("Yes", "No"), ("4", "6", "12")]
    assert (lesson.title, lesson.house) == ("Friday night", {"tbs-diagonal": "none"})
    assert lesson.puzzles[0].notes == "Ben always forgets the forest."


def test_the_sample_link_opens_without_the_notes():
    linked = read_lesson_link((FORMATS / "lesson-link-1.txt").read_text("utf-8").strip())
    assert linked == read_lesson(SAMPLE.encode()).without_notes()


def test_the_sample_note_of_the_latest_lesson_is_followed(reader_folder):
    (reader_folder / "lessons").mkdir(parents=True)
    for name in ("An older one", "Friday night"):
        shutil.copy(FORMATS / "lesson-1.toml", reader_folder / "lessons" / f"{name}.toml")
    shutil.copy(FORMATS / "latest-1.txt", reader_folder / "lessons" / "latest.txt")
    assert Shelf(ReaderFolder()).latest() == "Friday night"


def test_the_sample_results_open_and_are_written_whole():
    results = read_results((FORMATS / "results-1.toml").read_bytes())
    given = results.of("Lesson: Friday night", "Where can Gorgo walk?")
    assert {name: (one.right, one.tried, one.wrong) for name, one in given.items()} == {
        "Ada": (1, 1, {}),
        "Ben": (0, 1, {"D1": 1}),
    }
    assert read_results(write_results(results).encode()).model_dump() == results.model_dump()


@pytest.mark.parametrize("notes", ['"""', "back\\slash\nand a line", "Größe 怪獣 🦖", "<script>"])
def test_any_notes_come_back_as_they_were(notes):
    lesson = read_lesson(SAMPLE.encode())
    lesson = replace(lesson, puzzles=(replace(lesson.puzzles[0], notes=notes), *lesson.puzzles[1:]))
    assert read_lesson(write_lesson(lesson).encode()) == lesson


@pytest.mark.parametrize(
    "typed",
    [
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        SAMPLE.replace('answered_by = "space"', 'Answered-By = "Space"').encode("utf-8-sig"),
        f"```toml\n{SAMPLE.replace('true', 'True')}```".encode(),
    ],
)
def test_a_lesson_may_be_typed_as_loosely_as_a_scenario(typed):
    assert read_lesson(typed) == read_lesson(SAMPLE.encode())


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (SAMPLE.replace('"F1"', '"Z9"'), "position 2: .*Z9"),
        (SAMPLE.replace('"space"', '"wink"'), "position 1: .*wink"),
        (SAMPLE.replace("format = 1", "format = 2"), "Update the book"),
        ('game = "tbs-board"\nquestion = "move"', "a scenario, not a lesson"),
        ("position = [" + "{}, " * 51 + "]", "at most 50 positions"),
        (SAMPLE + "#" * 1_000_000, "1,000 kB"),
    ],
    ids=range(6),
)
def test_what_is_no_lesson_is_refused_with_its_cause(content, says):
    with pytest.raises(ScenarioError, match=says):
        read_lesson(content.encode())
