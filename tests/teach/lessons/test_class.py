"""A lesson with a class: presenting it, and the results of lessons, quizzes and drills."""

import pytest

from rules_kit import drill, lesson, quiz
from rules_kit.store.folder import ReaderFolder
from tests.driving import Driver, answer
from tests.teach.lessons.evening import REACHES, SECRET, SHOT, WHERE, all_on_show, pick, three_positions


@pytest.fixture
def page():
    return three_positions().set("new-learners", "Ada, Ben, Cy,, ada")


def table(page):
    return [row.split(" | ") for row in page.text("results").splitlines()[2:]]


def taught(page):
    page.press("present").click("C1", "D1", "D1").press("reveal").press("following")
    for label in ("No", "No", "Yes"):
        pick(page, label)
    page.press("reveal").press("following").set("number", "2").set("number", " +2").press("reveal")
    return page.press("finish")


def test_each_learner_is_asked_in_turn_and_nothing_shows_before_the_reveal(page):
    page.press("present")
    before = page.scene
    assert page.text("point") == "Ada, your answer?"
    assert page.click("C1").text("point") == "Ben, your answer?"
    assert page.click("D1", "B1").text("point") == "Every answer is in."
    assert page.scene == before
    assert not page.text("correct") + page.text("given") + page.text("verdict")
    assert "Everyone has answered" in page.click("A1").notice
    page.board("answering", "Cy").click("D1").press("reveal")
    assert page.text("given").splitlines() == ["✗ D1: Ben and Cy", "✓ C1: Ada"]
    assert "The answer is out" in page.click("A1").notice


def test_the_notes_show_in_the_editor_alone(page):
    shown = [all_on_show(page), all_on_show(page.press("present")), all_on_show(page.press("reveal"))]
    shown += [all_on_show(page.board("cover", "")), all_on_show(page.press("results"))]
    assert not any(SECRET in one for one in shown)
    assert SECRET in all_on_show(page.press("cover").press("edit"))


def test_leaving_by_a_slip_loses_no_answer(page):
    page.press("present").board("following", "")
    pick(page, "No").board("cover", "").press("present")
    assert (page.text("prompt"), page.text("point")) == (REACHES, "Ben, your answer?")


def test_what_is_no_number_is_refused(page):
    page.press("present").board("following", "").board("following", "").set("number", "two")
    assert "not a whole number" in page.notice
    assert page.text("point") == "Ada, your answer?"


def test_the_results_are_learners_by_questions_with_the_commonest_mistakes(page):
    assert table(taught(page)) == [
        ["Ada", "3 of 3", "✓", "✓", "✓"],
        ["Ben", "2 of 3", "✗ D1", "✓", "✓"],
        ["Cy", "0 of 2", "✗ D1", "✗ Yes", "–"],
    ]
    assert page.text("questions").splitlines()[:2] == [f"{WHERE} 1 of 3 right.", "✗ D1 (×2: Ben and Cy)"]
    assert "&lt;Krakka&gt;" in page.html("questions")


def test_a_learner_is_renamed_joined_and_removed_with_their_answers(page):
    taught(page).set("learner", "Cy").set("rename", "Di")
    assert [row[:2] for row in table(page)] == [["Ada", "3 of 3"], ["Ben", "2 of 3"], ["Di", "0 of 2"]]
    page.set("rename", "BEN")
    assert [row[:2] for row in table(page)] == [["Ada", "3 of 3"], ["Ben", "2 of 5"]]
    assert len(table(page.press("remove-learner"))) == 2
    assert [row[0] for row in table(page.press("yes.remove-learner"))] == ["Ada"]
    assert list(ReaderFolder().progress().learners) == ["Ada"]


def test_a_name_can_be_given_its_capital(page):
    page.press("results").set("new-learners", "di").set("rename", "Di")
    assert list(ReaderFolder().progress().learners) == ["Ada", "Ben", "Cy", "Di"]


def test_only_the_first_try_at_a_quiz_counts(page):
    asked = Driver(quiz(SHOT, REACHES, "in_range", (True, "Yes", "Divide by 3."), (False, "No", "")))
    pick(pick(asked, "Yes").press("again"), "No")
    pick(asked.set("learner", "Ben"), "No")
    assert table(page.press("results")) == [["Ada", "0 of 1", "✗ Yes"], ["Ben", "1 of 1", "✓"]]
    assert "Nothing has been answered" in page.press("clear").press("yes.clear").text("help")


def test_a_drill_keeps_every_try_and_names_the_misreading():
    practice = Driver(drill("tbs-board", "tbs-board-spaces")).set("new-learner", "Ada")
    attempt = answer(practice, right=False).session.state.attempt
    answer(practice.press("another").set("new-learner", "ADA"), right=True)
    results = Driver(lesson()).press("results")
    assert table(results) == [["Ada", "1 of 2", "1 of 2"]]
    assert attempt.problem.wrong[attempt.mistake] in results.text("questions")


def problems_of(name, word, *, right):
    practice = Driver(drill("tbs-board")).set("new-learner", name).set("code", word)
    seen = []
    for _ in range(4):
        seen.append(practice.session.state.attempt.problem)
        answer(practice, right=right).press("another")
    return seen


def test_a_class_word_sets_everyone_the_same_problems_however_they_do(tmp_path, monkeypatch):
    adas = problems_of("Ada", "Friday club", right=True)
    assert problems_of("Ben", "friday club", right=False) == adas
    assert [row[:2] for row in table(Driver(lesson()).press("results"))] == [
        ["Ada", "4 of 4"],
        ["Ben", "0 of 4"],
    ]
    monkeypatch.setenv("RULES_KIT_HOME", str(tmp_path / "a phone"))
    assert problems_of("Cy", "Friday club", right=True) == adas
    assert problems_of("Cy", "Monday club", right=True) != adas


def test_results_follow_a_lesson_to_its_new_title(page):
    before = table(taught(page))
    page.press("cover").press("edit").set("title", "Friday night")
    assert table(page.press("cover").press("results")) == before
    assert list(ReaderFolder().results().sets) == ["Lesson: Friday night"]
