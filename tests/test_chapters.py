"""Every chapter: its pair, its links, and each of its controls."""

import ast
import re
from itertools import takewhile

import jupytext
import nbformat
import pytest

import rules_kit
from rules_kit import ScenarioError, solve
from rules_kit.book.pairs import WIDGET_VIEW
from rules_kit.chapters import ANCHOR
from rules_kit.games import all_rules
from rules_kit.notebook import LiveBoard
from rules_kit.teach.drills.practice import Practice
from rules_kit.teach.lessons.app import Lessons
from rules_kit.teach.lessons.quiz import Quiz
from rules_kit.teach.view import Group
from tests.citations import SHOWN, note
from tests.driving import CHAPTERS, READING_CHAPTERS, Driver, answer, lives_of
from tests.playing import long_verdicts
from tests.support import cited

every_chapter = pytest.mark.parametrize("chapter", CHAPTERS)


def cells(path):
    return [(cell.cell_type, cell.source) for cell in jupytext.read(path).cells]


@every_chapter
def test_the_pair_has_the_same_cells(chapter):
    assert cells(CHAPTERS[chapter]) == cells(CHAPTERS[chapter].with_suffix(".ipynb"))


@pytest.mark.parametrize("chapter", READING_CHAPTERS)
def test_the_stored_notebook_reads_without_a_kernel(chapter):
    notebook = nbformat.read(CHAPTERS[chapter].with_suffix(".ipynb"), 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert notebook.cells[0].source.startswith("# ")
    assert any(cell.outputs for cell in code)
    for cell in code:
        assert cell.metadata.jupyter.source_hidden
        for output in cell.outputs:
            assert WIDGET_VIEW not in output.data
            assert output.data["text/plain"]
            assert "<svg" not in output.data["text/html"], "an untrusted notebook would strip it"


@pytest.mark.parametrize("chapter", READING_CHAPTERS)
def test_cells_use_the_public_api_alone(chapter):
    code = "\n".join(source for kind, source in cells(CHAPTERS[chapter]) if kind == "code")
    for node in ast.walk(ast.parse(code)):
        assert not isinstance(node, ast.Import)
        if isinstance(node, ast.ImportFrom):
            assert node.module == "rules_kit"
            assert {name.name for name in node.names} <= set(rules_kit.__all__)


@every_chapter
def test_anchors_are_rules_and_links_lead_somewhere(chapter):
    path = CHAPTERS[chapter]
    prose = "\n".join(source for kind, source in cells(path) if kind == "markdown")
    assert [name for name in ANCHOR.findall(prose) if "." in name and name not in all_rules()] == []
    for link in re.findall(r'(?:\]\(|<img src=")([^)\s"]+)', prose):
        page, _, anchor = link.partition("#")
        target = path.parent / page if page else path
        assert target.is_file(), link
        assert not anchor or anchor in ANCHOR.findall(target.with_suffix(".md").read_text("utf-8")), link


def other_values(control):
    if control.kind == "choice":
        return [value for value, _ in control.options if value != control.value][:12]
    if control.kind == "number":
        return [end for end in control.span if end != control.value]
    return [not control.value] if control.kind == "switch" else ["2", "no such thing"]


def check_ruling(driver):
    """The page shows the engine's ruling on the scenario that the controls now describe."""
    try:
        ruling = solve(driver.live.scenario)
    except ScenarioError:
        assert driver.text("fault")
    else:
        if place := driver.session.state.looking:
            assert f" at {place}: " in driver.text("verdict")
        else:
            assert driver.text("verdict") == str(ruling)
        note(SHOWN, cited(ruling))


def try_trace(driver):
    """Next goes forward to the last stop, and only there is the ending told."""
    if "next" not in driver.controls:
        driver.press("trace")
    while driver.controls["next"].enabled:
        stop = driver.session.state.stop
        assert driver.press("next").session.state.stop > stop
    assert driver.session.state.moment.headline == driver.session.state.solved.headline


def try_scenario(driver):
    start = driver.live.scenario
    assert driver.live.ruling or not start.get("piece"), driver.text("fault")
    check_ruling(driver)
    assert not driver.live.ruling or long_verdicts(driver.session.state.solved) == []
    if "more" in driver.controls and "more" not in driver.session.state.unfolded:
        driver.press("more")

    def check_and_undo(what):
        check_ruling(driver)
        if driver.live.scenario != start:
            driver.press("undo")
            assert driver.live.scenario == start, what

    groups = {block.id: block.controls for block in driver.session.blocks if isinstance(block, Group)}
    for control in (*groups["controls"], *groups.get("more", ()), *groups["actions"], *groups["stop"]):
        if (
            not control.enabled
            or control.id in ("more", "trace", "edit", "undo")
            or control.id not in driver.controls
        ):
            continue
        for value in [None] if control.kind == "button" else other_values(control):
            if value is None:
                driver.press(control.id)
            else:
                driver.set(control.id, value)
                assert driver.live.scenario != start or driver.notice or value == "2", control.id
            check_and_undo(control.id)
    if "next" in driver.controls or "trace" in driver.controls:
        try_trace(driver)
    if driver.scene:
        spaces = driver.scene.grid.spaces
        for space in spaces[:: max(1, len(spaces) // 5)]:
            driver.click(space)
            check_and_undo(space)
    assert driver.press("reset").live.scenario == start


def controls_before_the_board(driver):
    above = takewhile(lambda block: block.id not in ("board", "verdict", "fault"), driver.session.blocks)
    return [control for block in above if isinstance(block, Group) for control in block.controls]


def try_quiz(driver):
    puzzle = driver.session.app.puzzle
    if not puzzle.options:
        answer(driver, right=True)
        return
    results = []
    for index, (_, label, why) in enumerate(puzzle.options):
        driver.press(f"option.{index}")
        results.append(bool(driver.text("correct")))
        assert results[-1] or (why and why in driver.text("wrong")), f"{label} needs its own explanation"
        assert results[-1] != bool(why), f"{label} is right, but is explained as wrong"
        note(SHOWN, cited(driver.session.state.attempt.solved.ruling))
        driver.press("again")
    assert results.count(True) == 1, puzzle.prompt


def try_lesson(driver):
    course = driver.session.state.course
    if course:
        driver.press("present")
    for at, puzzle in enumerate(course.lesson.puzzles):
        assert puzzle.notes, f"position {at + 1} needs notes for its teacher"
        assert not course.attempt(at).warning
        assert driver.press("reveal").text("correct")
        assert puzzle.notes not in repr(driver.session.blocks)
        driver.board("following", "")


def try_drill(driver):
    for _ in driver.session.app.drills:
        answer(driver, right=True).press("another")


@pytest.mark.parametrize("chapter", READING_CHAPTERS)
def test_every_control_works(chapter, tmp_path):
    lives = lives_of(chapter, tmp_path)
    assert lives
    for live in lives:
        driver = Driver(live)
        if isinstance(live, LiveBoard):
            assert len(controls_before_the_board(driver)) <= 2
            try_scenario(driver)
            for value, _ in driver.controls["ready"].options[1:] if "ready" in driver.controls else ():
                try_scenario(driver.set("ready", value))
        elif isinstance(driver.session.app, Quiz):
            try_quiz(driver)
        elif isinstance(driver.session.app, Practice):
            try_drill(driver)
        elif isinstance(driver.session.app, Lessons):
            try_lesson(driver)
