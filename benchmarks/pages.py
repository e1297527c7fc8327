"""What a reader waits for, measured in Chromium against one running book."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import nbformat
import psutil
from playwright.sync_api import Browser, Page

from rules_kit.book import first_picture
from rules_kit.chapters import book_folder
from tests.browser import (
    Book,
    chromium,
    click_space,
    drag,
    middle,
    open_chapter,
    press,
    reader,
    running_book,
    wait_for_kernel,
)
from tests.driving import READING_CHAPTERS, lives_of
from tests.support import ROOT

from .measure import Row, faster, side_by_side, timed, within

STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text("utf-8")
FRAME_COUNTER = Path(__file__).with_name("frame_counter.js").read_text("utf-8")
ALL_RUN = (
    "document.querySelector('.jupyter-widgets') && "
    "!document.querySelector('.book-exhibit > div:first-child:empty, .book-waiting')"
)
FIRST_LIVE = ".book-exhibit:not(:has(.book-waiting)) .rk :is(.rk-control, .rk-pair)"
THEIR_BOARD = "`interact` and matplotlib, 30×30"
OURS = "from rules_kit import control, exhibit\nfrom benchmarks.boards import *\n"
NOTEBOOKS = {
    "slider": "import ipywidgets\nipywidgets.IntSlider()",
    "board-30": OURS + "exhibit(brickfield(30))",
    "board-48": OURS + "exhibit(brickfield(48))",
    "odds": OURS
    + "exhibit(ODDS.change({'ask.action': 1}), control('ask.action', span=(1, 60)), show='odds')",
    "their-board": "from benchmarks import baselines\nbaselines.board()",
    "their-odds": "from benchmarks import baselines\nbaselines.odds()",
    "counted": OURS + "import ipywidgets as w\ncount = w.Button(description='Count')\n"
    "count.on_click(lambda _: setattr(count, 'description', f'{len(w.widgets.widget._instances)} widgets'))\n"
    "display(exhibit(brickfield(30), show='side-view'), count)",
}


def lap(page: Page, picture: str, act: Callable[[], object]) -> Callable[[], float]:
    def milliseconds() -> float:
        page.wait_for_timeout(150)
        page.evaluate(STOPWATCH, picture)
        act()
        return page.evaluate("window.lap")

    return milliseconds


def their_lap(page: Page, url: str, keys: list[str]) -> Callable[[], float]:
    page.goto(url)
    pressed = cycle(keys)
    page.locator(".noUi-handle").press(next(pressed))  # An Output shows nothing until its first redraw.
    page.locator(".jp-OutputArea img").wait_for()
    return lap(page, ".jp-OutputArea img", lambda: page.locator(".noUi-handle").press(next(pressed)))


def hovering(page: Page, baseline: Callable[[], float]) -> Row:
    """The pointer crosses the figure between two pips, which changes its cursor and hides the path."""
    board, pips, frames = page.locator(".rk"), cycle(["M13", "R17", "N18", "Q13", "R12"]), []
    press(board, "Reset")
    wait_for_kernel(page)

    def milliseconds() -> float:
        pip = middle(board, next(pips))
        page.mouse.move(*middle(board, "O15"))
        page.wait_for_timeout(150)
        page.evaluate(FRAME_COUNTER, ".rk-way")
        page.mouse.move(*pip)
        counted = page.evaluate("window.lap")
        frames.append(counted["frames"])
        return counted["milliseconds"]

    times = side_by_side(milliseconds, baseline, 19)
    work, ours, theirs, *_ = faster("Hover to the path, 48×48 brickfield", THEIR_BOARD, times, None)
    # A page that is slow to paint delays its first frame, so counting frames is not enough.
    verdict = "met" if max(frames) == 1 and times[0] <= 1000 / 60 else "MISSED"
    return work, ours, theirs, f"frame {max(frames)} at the latest", f"the next frame, {verdict}"


def redraws(book: Book, browser: Browser) -> Iterator[Row]:
    with reader(browser) as ours, reader(browser) as theirs:
        baseline = their_lap(theirs, book.url("their-board.ipynb"), ["ArrowRight", "ArrowLeft"])
        pips, moves = cycle(["M13", "R17", "N18", "Q13", "M16"]), cycle([("O15", "O16"), ("O16", "O15")])
        for side in (30, 48):
            open_chapter(ours, book.url(f"board-{side}.ipynb"))
            board = ours.locator(".rk")
            for what, act, then in (
                ("Tap a pip", lambda board=board: click_space(board, next(pips)), ("Reset", "✎ Edit")),
                ("Drop the figure elsewhere", lambda board=board: drag(board, *next(moves)), ()),
            ):
                times = side_by_side(lap(ours, ".rk-upper svg", act), baseline, 19)
                work = f"{what} to the new picture, {side}×{side} brickfield, two legs"
                yield faster(work, THEIR_BOARD, times, 8)
                for label in then:
                    press(board, label)
        open_chapter(ours, book.url("board-48.ipynb"))
        tap = lap(ours, ".rk-heights svg", lambda: click_space(ours.locator(".rk"), next(pips)))
        yield faster(
            "Tap a pip to the new view of the heights, 48×48",
            THEIR_BOARD,
            side_by_side(tap, baseline, 9),
            None,
        )
        yield hovering(ours, baseline)
        baseline = their_lap(theirs, book.url("their-odds.ipynb"), ["ArrowRight"])
        open_chapter(ours, book.url("odds.ipynb"))
        for what, part in (("dice and chance", ".rk-roll"), ("chart", ".rk-chart svg")):
            slide = lap(ours, part, lambda: ours.locator(".noUi-handle").press("ArrowRight"))
            times = side_by_side(slide, baseline, 15)
            yield faster(f"Odds slider to the new {what}", "fresh pyplot figure in an `Output`", times, None)


def kernel_megabytes(book: Book) -> float:
    (kernel,) = psutil.Process(book.process.pid).children()
    return kernel.memory_info().rss / 1e6


def opening(book: Book, browser: Browser) -> Iterator[Row]:
    def first(chapter: str, part: str) -> Callable[[], float]:
        def milliseconds() -> float:
            book.end_kernels()
            start = perf_counter()
            page.goto(book.url(f"{chapter}.ipynb"), wait_until="commit")
            page.wait_for_function(f"document.querySelector('{part}')?.checkVisibility()")
            took = (perf_counter() - start) * 1000
            page.wait_for_function(ALL_RUN)
            page.goto("about:blank")
            return took

        return milliseconds

    def cost(chapter: str) -> float:
        build_widgets = timed(lambda: [live.widget for live in lives_of(chapter, book.home)])
        return min(build_widgets(), build_widgets())

    def size(chapter: str) -> int:
        return (book_folder() / f"{chapter}.ipynb").stat().st_size

    def has_a_first_picture(chapter: str) -> bool:
        return bool(first_picture.stored(nbformat.read(book_folder() / f"{chapter}.ipynb", 4)))

    slowest = max(READING_CHAPTERS, key=cost)
    # A chart in a chapter's first exhibit makes it wait for matplotlib. The last two play games, and have the
    # largest first picture.
    heavy = dict.fromkeys([slowest, max(READING_CHAPTERS, key=size), "monsterpocalypse/05-attack-timing"])
    heavy |= dict.fromkeys(["at-the-table/04-simulated-games", "toy-battle/09-brickfield-sandbox"])
    with reader(browser) as page:
        baseline = first("slider", ".noUi-handle")
        for chapter in filter(has_a_first_picture, heavy):
            times = side_by_side(first(chapter, ".book-waiting .rk-lower > svg"), baseline, 5)
            yield within(
                f"Open `{chapter}` to its first board's picture", "a notebook with one slider", times, 0.7
            )
        for chapter in heavy:
            times = side_by_side(first(chapter, FIRST_LIVE), baseline, 5)
            yield within(
                f"Open `{chapter}` to its first live widget", "a notebook with one slider", times, 1.5
            )
        times = side_by_side(first(slowest, "h1"), baseline, 5)
        yield within(f"Open `{slowest}` to its prose", "that slider", times, 1)
        book.end_kernels()
        open_chapter(page, book.url("monsterpocalypse/05-attack-timing.ipynb"))
        server = psutil.Process(book.process.pid).memory_info().rss / 1e6
        yield (
            "Memory for one open chapter with charts",
            f"{kernel_megabytes(book):.0f} MB kernel, {server:.0f} MB server",
            "",
            "",
            "",
        )


class Footprint(NamedTuple):
    """The memory that a page and its kernel hold."""

    megabytes: float
    widgets: int
    nodes: int

    def __str__(self) -> str:
        return f"{self.megabytes:.0f} MB, {self.widgets} widgets, {self.nodes:,} page nodes"


def clicks(book: Book, browser: Browser) -> Iterator[Row]:
    book.end_kernels()
    with reader(browser) as page:
        open_chapter(page, book.url("counted.ipynb"))
        board = page.locator(".rk")
        count = page.locator("button.jupyter-button:not(.rk *)")
        tools = page.context.new_cdp_session(page)
        pips = cycle(f"{column}{row}" for row in (11, 12, 13, 17, 18) for column in "KLMNOPQRST")

        def after(number: int) -> Footprint:
            for _ in range(number):
                click_space(board, next(pips))
            wait_for_kernel(page)
            count.click()
            page.wait_for_timeout(1000)
            tools.send("HeapProfiler.collectGarbage")
            return Footprint(
                megabytes=kernel_megabytes(book),
                widgets=int(count.inner_text().split()[0]),
                nodes=tools.send("Memory.getDOMCounters")["nodes"],
            )

        before = after(150)
        later = after(500)
        flat = (
            later.megabytes < before.megabytes * 1.03
            and later.widgets <= before.widgets
            and later.nodes < before.nodes * 1.1
        )
        growth = f"{later.megabytes - before.megabytes:+.1f} MB, {later.widgets - before.widgets:+} widgets"
        verdict = "met" if flat else "MISSED"
        yield "500 clicks with a chart", str(later), f"{before}: before them", growth, f"flat, {verdict}"


def rows() -> Iterator[Row]:
    os.environ["PYTHONPATH"] = str(ROOT)
    with tempfile.TemporaryDirectory() as scratch:
        chapters = shutil.copytree(book_folder(), Path(scratch, "chapters"))
        for name, code in NOTEBOOKS.items():
            notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
            notebook.metadata.kernelspec = {
                "name": "python3",
                "display_name": "Python 3",
                "language": "python",
            }
            nbformat.write(notebook, chapters / f"{name}.ipynb")
        with (
            running_book(Path(scratch, "reader"), "--chapters", str(chapters)) as book,
            chromium() as browser,
        ):
            for measure in (redraws, opening, clicks):
                yield from measure(book, browser)
