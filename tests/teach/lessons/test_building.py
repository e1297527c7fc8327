"""Making a lesson with no code, and keeping it."""

from random import Random

import pytest

from rules_kit import Scenario, ScenarioError, drill, exhibit, lesson, quiz
from rules_kit.notebook import CONTEXT
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.lessons import read_lesson, read_lesson_link
from rules_kit.teach.view import Context
from tests.driving import Driver, answer
from tests.teach.lessons.evening import (
    BATTLE,
    LOSES,
    REACHES,
    SECRET,
    SHOT,
    WALK,
    WHERE,
    add,
    all_on_show,
    pick,
    three_positions,
)

DIAGONAL = Scenario(
    game="tbs-board",
    question="range",
    board={"size": [4, 4]},
    piece=[{"name": "Gorgo", "at": "A1"}, {"name": "Krakka", "at": "D4"}],
    ask={"from": "Gorgo", "to": "Krakka", "attack": "ranged"},
)


def prompts():
    return Driver(lesson()).text("questions").splitlines()


@pytest.fixture
def on_the_site():
    token = CONTEXT.set(Context(ReaderFolder(), dice=Random(1), site="https://club.example/"))
    yield
    CONTEXT.reset(token)


@pytest.mark.parametrize(
    ("scenario", "answered_by", "about", "right"),
    [
        (WALK, "space", "reach", "any of A1, B1 or C1"),
        (SHOT, "number", "modifier", "0"),
        (SHOT, "choice", "in_range", "No"),
        (BATTLE, "choice", "winner", "Attacker"),
        (BATTLE, "choice", "totals.defender", "9"),
        (BATTLE.change({"ask.attacker.rolled": None}), "choice", "attacker_wins", "42%"),  # 15 rolls of 36.
    ],
)
def test_the_engine_supplies_the_answer(scenario, answered_by, about, right):
    scenario = scenario.change({"ask.defender.rolled": None}) if about == "attacker_wins" else scenario
    form = (
        Driver(exhibit(scenario)).press("add-to-lesson").set("answered-by", answered_by).set("about", about)
    )
    assert form.text("correct") == f"The book's answer: {right}"


def test_adding_gives_the_board_back_as_it_was():
    live = exhibit(WALK, "ask.pace")
    board = Driver(live).set("ask.pace", "run").press("add-to-lesson")
    assert "question first" in board.press("add").notice
    assert "now has 1 position" in board.set("prompt", WHERE).press("add").notice
    assert board.press("undo").live.scenario.get("ask.pace") == "walk"
    assert prompts() == [WHERE]


def test_a_choice_with_no_usual_mistakes_asks_for_some():
    form = Driver(exhibit(SHOT)).press("add-to-lesson").set("prompt", "Well?")
    form.set("answered-by", "choice").set("about", "verdict")
    assert "Type a wrong choice" in form.press("add").notice
    form.set("wrong", "It hits\n\nIt hits\nIt bounces").press("add")
    assert len(Driver(lesson()).press("alone").session.state.course.attempt(0).options) == 3


def test_a_quiz_and_a_drill_can_be_added_too():
    asked = Driver(quiz(SHOT, REACHES, "in_range", (True, "Yes", "Divide by 3."), (False, "No", "")))
    asked.press("option.0").press("add-to-lesson").press("add")
    practice = answer(Driver(drill("tbs-board", "tbs-board-reach")), right=True)
    prompt = practice.text("prompt")
    practice.press("add-to-lesson").press("add")
    assert prompts() == [REACHES, prompt]
    assert "Divide by 3." in pick(Driver(lesson()).press("alone"), "Yes").text("wrong")


def test_positions_are_reordered_removed_and_brought_back():
    page = three_positions().press("edit").press("later")
    assert prompts() == [REACHES, WHERE, LOSES]
    page.board("choose", "2").press("remove")
    assert prompts() == [REACHES, WHERE]
    page.press("undo").press("undo")
    assert prompts() == [WHERE, REACHES, LOSES]


def test_a_changed_position_gets_a_new_answer():
    page = three_positions().press("edit").press("rework").set("ask.pace", "run").press("keep")
    assert page.text("correct") == "The book's answer: any of A1, B1, C1, D1 or E1"  # 9 inches is 5 spaces.


def test_a_position_that_has_lost_its_answer_is_flagged_and_stops_the_show():
    page = three_positions().press("edit").board("choose", "2").press("rework")
    page.board("scenario", BATTLE.change({"ask.attacker.rolled": None})).press("keep")
    assert "Not ready" in page.html("positions")
    assert "Position 3 is not ready" in page.press("cover").press("present").notice


def test_a_preview_is_marked_as_a_learners_is_but_keeps_nothing():
    page = three_positions().press("edit").press("preview")
    assert SECRET not in all_on_show(page)
    assert page.click("D1").text("wrong")
    assert not ReaderFolder().results().sets


def test_the_file_follows_the_title_and_never_takes_anothers(reader_folder):
    page = three_positions().press("edit").set("title", "Friday: night")
    assert [path.name for path in (reader_folder / "lessons").glob("*.toml")] == ["Friday- night.toml"]
    page.press("cover").press("new").set("title", "friday: NIGHT")
    assert "already have a lesson" in page.notice
    assert len(page.press("cover").set("open", "Friday- night").text("questions").splitlines()) == 3


def test_an_open_editor_keeps_what_another_page_has_added():
    page = three_positions().press("edit")
    add(SHOT, "What modifier?", "number", "modifier")
    page.set("private", "Count aloud.")
    assert prompts() == [WHERE, REACHES, LOSES, "What modifier?"]


def test_a_damaged_lesson_is_named_and_left_alone(reader_folder):
    three_positions()
    file = reader_folder / "lessons" / "My lesson.toml"
    damaged = file.read_text().replace('"F1"', '"Z9"')
    file.write_text(damaged)
    page = Driver(lesson())
    assert "position 2" in page.notice
    page.press("edit")
    assert file.read_text() == damaged


def test_a_download_opens_whole_for_another_teacher(tmp_path, monkeypatch):
    content = three_positions().press("download").session.state.download.content
    monkeypatch.setenv("RULES_KIT_HOME", str(tmp_path / "another"))
    page = Driver(lesson()).upload("friday.toml", content).press("edit")
    assert page.controls["private"].value == SECRET
    assert prompts() == [WHERE, REACHES, LOSES]


def test_a_learners_link_holds_no_notes(on_the_site):
    page = three_positions().press("share")
    address, _, tail = page.controls["link"].value.partition("#")
    assert address == "https://club.example/lesson.html"
    assert [puzzle.notes for puzzle in read_lesson_link(tail).puzzles] == ["", "", ""]
    learner = Driver(lesson()).board("shared", tail).press("alone").click("C1").press("following")
    pick(learner, "Yes").press("following").set("number", "2").press("finish")
    assert learner.notice == "You got 2 of 3 right."


def test_a_lesson_carries_the_house_rules_that_it_leans_on(tmp_path, monkeypatch):
    ReaderFolder().change_house_rules({"tbs-diagonal": "none"})
    add(DIAGONAL, "How far?", "number", "spaces")
    content = Driver(lesson()).press("download").session.state.download.content
    assert read_lesson(content).house == {"tbs-diagonal": "none"}
    monkeypatch.setenv("RULES_KIT_HOME", str(tmp_path / "another"))
    page = Driver(lesson()).upload("far.toml", content)
    assert "house rules that it came with" in page.text("reading")
    assert page.press("edit").text("correct") == "The book's answer: 6"
    assert page.press("cover").press("own-rules").press("edit").text("correct") == "The book's answer: 3"


def test_a_chapters_lesson_is_copied_and_not_changed():
    written = lesson("Ours", quiz(WALK, WHERE, "reach", answered_by="space", notes=SECRET))
    assert SECRET not in repr(written)
    page = Driver(written).press("edit").set("prompt", "How far?")
    assert page.controls["private"].value == SECRET
    assert prompts() == ["How far?"]
    assert WHERE in repr(written)


def test_a_lesson_of_anything_but_quizzes_is_refused():
    with pytest.raises(ScenarioError, match="made of quizzes"):
        lesson("Ours", exhibit(WALK))
