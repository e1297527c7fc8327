"""Inputs at the limits, against small ones."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rules_kit import Scenario, ScenarioError, solve
from tests.browser import RULES_KIT
from tests.large import aura_units, long_run, loose_areas, misspelt_names
from tests.support import ROOT

from . import printing
from .measure import Row, process, side_by_side, timed, within

INPUTS = {
    "199 units with auras": (aura_units, "monsterpocalypse/thrown-onto-two-buildings"),
    "300 loosely typed areas": (loose_areas, "gammarauders/ram"),
    "a run across 100×100": (long_run, "tbs-board/hex-detour"),
    "1,000 misspelt names": (misspelt_names, "gammarauders/ram"),
}
"""What makes each input, and a small file of its game."""
TEN_BY_TEN = long_run(0.01)
LINEAR = 1.5
"""How far a time may outgrow its input's size. If it were quadratic, four times the size would give 4."""


def forget() -> None:
    """Makes every board and piece new. A game's own data stays loaded."""
    modules = [module for name, module in sys.modules.items() if name.startswith("rules_kit.")]
    for value in (value for module in modules for value in vars(module).values()):
        if hasattr(value, "cache_clear") and value.cache_parameters()["maxsize"]:
            value.cache_clear()


def cold(work: Callable[[str], None], text: str) -> Callable[[], float]:
    def milliseconds() -> float:
        forget()
        gc.collect()
        return timed(lambda: work(text))()

    return milliseconds


def first_drawing(text: str, *, numbers: bool = False) -> Callable[[], float]:
    """Times drawing alone, once a new position has been solved."""

    def milliseconds() -> float:
        forget()
        solved = printing.solved_from(text)
        gc.collect()
        return timed(lambda: printing.draw(solved, numbers=numbers))()

    return milliseconds


def solve_or_refuse(text: str) -> None:
    with suppress(ScenarioError):
        solve(Scenario.from_toml(text))


def large_rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        large, small = Path(folder, "large.toml"), Path(folder, "small.toml")
        small.write_text(TEN_BY_TEN, encoding="utf-8")
        for name, (make, case) in INPUTS.items():
            text, is_refused = make(1), make is misspelt_names
            large.write_text(text, encoding="utf-8")
            verb = "Refuse" if is_refused else "Solve"

            ours = process(RULES_KIT, "solve", large, status=2 if is_refused else 0)
            theirs = process(RULES_KIT, "solve", ROOT / "tests" / "cases" / f"{case}.toml")
            yield within(f"{verb} {name}, whole process", "a small file", side_by_side(ours, theirs, 5), 3)
            for parts in (4, 16):
                times = side_by_side(cold(solve_or_refuse, text), cold(solve_or_refuse, make(1 / parts)), 7)
                yield within(f"{verb} {name}, in process", f"1/{parts} the size", times, parts * LINEAR)

            ours, theirs = (process(sys.executable, printing.__file__, one) for one in (large, small))
            yield within(f"Draw {name}, whole process", "10×10", side_by_side(ours, theirs, 3), 10)
            times = side_by_side(first_drawing(text), first_drawing(TEN_BY_TEN), 21)
            yield within(f"Draw {name}, in process", "10×10", times, 10)
            if make is long_run:
                times = side_by_side(*(first_drawing(one, numbers=True) for one in (text, TEN_BY_TEN)), 21)
                yield within(f"Draw {name} with its costs shown, in process", "10×10", times, None)
            if not is_refused:
                times = side_by_side(cold(printing.print_out, text), cold(printing.print_out, TEN_BY_TEN), 3)
                yield within(f"Print {name}, in process", "10×10", times, 10)
