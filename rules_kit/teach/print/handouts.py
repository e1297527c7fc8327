"""PDFs for the table: a scenario or a drill set with a separate answer key, and a reference sheet."""

from collections.abc import Sequence
from dataclasses import replace

from rules_kit.core.errors import ScenarioError
from rules_kit.core.pictures import Chart, Overlay, Sheet
from rules_kit.core.ruling import Ruling
from rules_kit.draw.board import Scene
from rules_kit.draw.paper import Paper
from rules_kit.draw.prose import STATUS, reading_lines
from rules_kit.games import all_rules

from ..forms import Forms
from ..moment import Moment
from ..problems import Attempt
from ..solved import Solved
from ..view import Control


def _ruling(page: Paper, ruling: Ruling, size: float) -> None:
    page.say(ruling.verdict, size + 1, bold=True)
    stage = ""
    for step in ruling.steps:
        if step.stage != stage:
            stage = step.stage
            page.say(stage, size, bold=True, after=0.5)
        rule = all_rules()[step.rule]
        cite = "; ".join(filter(None, (rule.title, STATUS[rule.status] or rule.source)))
        page.say(f"• {step.text} [{cite}]", size, after=0.8)
    for line in reading_lines(ruling):
        page.say(line, size - 0.5, after=0.8)


def _given(controls: Sequence[Control]) -> str:
    """The values of a form in words: all that someone with only the paper needs to know."""
    told = []
    for control in controls:
        if control.style == "clear":
            continue
        if control.kind == "button":
            told.append(control.label.removeprefix("✕ "))
        elif control.kind == "switch":
            if control.value:
                told.append(control.label)
        elif control.value != "" and not control.id.endswith(".name"):
            value = dict(control.options).get(control.value, control.value)
            told.append(f"{control.label}: {value}")
    return " · ".join(told)


def scenario_handout(
    solved: Solved,
    show: Sequence[str] | None,
    paper: str,
    answer: Scene | None = None,
    table: Sheet | None = None,
) -> bytes:
    """The position and its question, then on a page of its own the ruling.

    `answer` and `table` show a ruling that has no picture of its own, such as a piece's options.
    """
    if solved.ruling is None:
        raise ScenarioError(f"there is nothing to print yet. {solved.what_next}")
    title = solved.scenario.get("title", solved.question.title)
    page, forms = Paper(paper, title), Forms(solved)
    page.add_page()
    page.say(title, 16, bold=True)
    page.say(solved.game.title, 9)
    if scene := solved.scene(solved.position, Overlay()):
        page.board(scene)
    for index, piece in enumerate(solved.position.pieces):
        page.say(piece.name, 9, bold=True, after=0)
        page.say(_given([bound.control for bound in forms.piece_form(index)]), 9)
    page.ln(2)
    page.say(solved.question.title, 12, bold=True)
    page.say(_given([bound.control for bound in forms.question_form(clicked=True)]))
    for line in reading_lines(solved.ruling):
        page.say(line, 9)
    page.ln(4)
    page.say("Your ruling, and why:", bold=True)

    page.add_page()
    page.say(f"Answer key: {title}", 16, bold=True)
    page.say(solved.scenario.get("notes", ""), 9)
    figures = solved.figures(show).values()
    overlays = [figure for figure in figures if isinstance(figure, Overlay)]
    if scene := answer or Moment(solved, extras=overlays).scene:
        page.board(replace(scene, numbers=answer is None))
    if table:
        page.sheet(table)
    _ruling(page, solved.ruling, 9)
    for figure in figures:
        if isinstance(figure, Chart):
            page.chart(figure)
        elif isinstance(figure, Sheet):
            page.sheet(figure)
    return page.finished()


def drill_handout(attempts: Sequence[Attempt], paper: str) -> bytes:
    """Numbered problems, then on pages of their own the answers with their steps."""
    title = f"{attempts[0].solved.game.title}: practice"
    page = Paper(paper, title)
    page.add_page()
    page.say(title, 16, bold=True)
    page.say("Name: " + "_" * 40, after=4)
    how = {"click": "Ring the space on the board.", "order": "Number them in order.", "choice": "Tick one."}
    for number, attempt in enumerate(attempts, 1):
        scene = attempt.scene(revealed=False)
        board_height = page.board_size(scene, 62)[1] if scene else 0
        page.make_room(board_height + 34 + 5 * len(attempt.options))
        page.say(f"{number}. {attempt.problem.prompt.replace('Click', 'Mark')}", bold=True)
        if scene:
            page.board(scene, 62)
        boxes = [f"☐ {option}" for option in attempt.options]
        page.say("\n".join([how[attempt.problem.mode], *boxes]), after=6)
    page.add_page()
    page.say("Answer key", 16, bold=True)
    for number, attempt in enumerate(attempts, 1):
        page.make_room(30)
        page.say(f"Problem {number}: {attempt.answer}", 11, bold=True)
        if attempt.solved.ruling:
            _ruling(page, attempt.solved.ruling, 8)
        page.ln(4)
    return page.finished()


def reference_handout(
    title: str, credit: str, sections: Sequence[tuple[str, Sequence[str]]], paper: str
) -> bytes:
    """One page, in the largest type that fits."""
    for size in (13, 12, 11, 10.5, 10, 9.5, 9, 8.5, 8, 7.5, 7):
        page = Paper(paper, title)
        page.add_page()
        page.say(title, 16, bold=True, after=0.5)
        page.say(credit, 7.5)
        page.columns(sections, size)
        if page.pages_count == 1:
            break
    return page.finished()
