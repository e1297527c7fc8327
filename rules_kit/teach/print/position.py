"""One exhibit's position on paper, and a key that works its ruling through."""

from collections.abc import Sequence
from dataclasses import replace

from rules_kit.core.drill import Problem
from rules_kit.core.errors import ScenarioError
from rules_kit.core.pictures import Chart, Overlay, Sheet
from rules_kit.core.ruling import Ruling
from rules_kit.draw.board import Scene
from rules_kit.draw.paper import Paper
from rules_kit.draw.prose import reading_lines

from ..carrying import for_the_reader, whose_readings
from ..moment import Moment
from ..problems import Attempt
from ..solved import Solved
from ..view import Context
from .pack import on_paper, pack, rule_name


def _ruling(solved: Solved) -> Ruling:
    if solved.ruling is None:
        raise ScenarioError(f"there is nothing to print yet. {solved.what_next}")
    return solved.ruling


def _title(solved: Solved) -> str:
    return on_paper(solved.scenario.get("title", solved.game.title))


def position_page(solved: Solved, paper: str, context: Context) -> bytes:
    """A pack of one problem, which asks for the ruling."""
    problem = Problem(solved.scenario, solved.question.title, "choice", (_ruling(solved).verdict,), {}, "")
    return pack(_title(solved), [Attempt(problem, solved, (), has_card=True)], paper, context)


def position_key(
    solved: Solved,
    paper: str,
    context: Context,
    *,
    show: Sequence[str] | None,
    notes: str = "",
    answer: Scene | None = None,
    table: Sheet | None = None,
) -> bytes:
    """`answer` and `table` show a ruling that has no picture of its own, such as a piece's options."""
    ruling, figures, title = _ruling(solved), solved.figures(show).values(), f"{_title(solved)}: key"
    page = Paper(paper, title)
    page.add_page()
    page.say(title, 14, bold=True)
    page.say(ruling.verdict, 11, bold=True)
    page.say(whose_readings(solved.leaned_on, context).text, 9)
    page.say(on_paper(notes), 9)
    overlays = [figure for figure in figures if isinstance(figure, Overlay)]
    if scene := answer or Moment(solved, extras=overlays).scene:
        tallest = 130 if scene.grid.height > 12 else 80
        scene = replace(scene, numbers=answer is None)
        page.board(scene, page.board_scale(scene, page.epw, tallest))
    stage = ""
    for step in ruling.steps:
        if step.stage != stage:
            stage = step.stage
            page.say(stage, 8.5, bold=True, after=0.5)
        page.say(f"• {step.text} [{rule_name(step.rule)}]", 8.5, after=0.6)
    for line in reading_lines(for_the_reader(ruling, context), solved.scenario.get("readings", {})):
        page.say(line, 8, after=0.6)
    for figure in (table, *figures):
        if isinstance(figure, Chart):
            page.chart(figure)
        elif isinstance(figure, Sheet):
            page.sheet(figure)
    return page.finished()
