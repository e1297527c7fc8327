"""Odds, reach and the command line, each against a well-known library, and then the largest inputs."""

import sys
from collections.abc import Iterator
from fractions import Fraction
from itertools import product

import icepool
import networkx

from rules_kit import solve
from rules_kit.core.board.spaces import space_name
from rules_kit.core.board.terrain import build_grid
from rules_kit.core.dice import sum_of
from tests.browser import RULES_KIT
from tests.support import ROOT

from .boards import city, run_through
from .large import large_rows
from .measure import Row, faster, process, side_by_side, timed, within

CASES = {
    "tbs-board": "tbs-board/hex-detour",
    "tbs-brickfield": "tbs-brickfield/run",
    "gammarauders": "gammarauders/ram",
    "monsterpocalypse": "monsterpocalypse/thrown-onto-two-buildings",
    "monsterpocalypse with known cards": "monsterpocalypse/combo-strike-hyper-brawl-only",
}
DICE = ((10, (0, 0, 0, 1, 1, 2)), (6, (0, 0, 1, 1, 1, 2)), (10, (0, 1, 1, 1, 1, 2)))


def our_odds() -> Fraction:
    return sum_of(DICE).at_least(20)


def icepool_odds() -> Fraction:
    """New dice each time, since icepool keeps its sums on the die."""
    action, boost, power = (count @ icepool.Die(faces) for count, faces in DICE)
    return (action + boost + power).probability(">=", 20)


def networkx_reach(text: str) -> dict[str, int]:
    rows = [line.split() for line in text.splitlines()]
    cost = {
        (x, y): 1 if one == "." else 2
        for y, row in enumerate(rows)
        for x, one in enumerate(row)
        if one != "B"
    }
    graph = networkx.DiGraph()
    graph.add_weighted_edges_from(
        ((x, y), there, cost[there])
        for x, y in cost
        for there in product((x - 1, x, x + 1), (y - 1, y, y + 1))
        if there in cost and there != (x, y)
    )
    found = networkx.single_source_dijkstra_path_length(graph, (14, 14), cutoff=5)
    return {space_name(*place): spent for place, spent in found.items()}


def rows() -> Iterator[Row]:
    assert our_odds() == icepool_odds()
    yield faster(
        "Exact odds, 26 mixed dice, cold",
        "icepool",
        side_by_side(timed(our_odds), timed(icepool_odds), 200),
        10,
    )

    small, large = run_through(city(30)), run_through(city(95))
    text = small.get("board.map")
    assert solve(small).answer["reach"] == networkx_reach(text) == solve(large).answer["reach"]

    def from_the_map() -> None:
        build_grid.cache_clear()
        solve(small)

    times = side_by_side(timed(from_the_map), timed(lambda: networkx_reach(text)), 200)
    yield faster("Reach on 30×30, from the map's text to the ruling", "networkx", times, 10)
    times = side_by_side(timed(lambda: solve(large)), timed(lambda: solve(small)), 500)
    yield within("The same search on 95×95, its map already read", "30×30", times, 1.05)

    for name, case in CASES.items():
        times = side_by_side(
            process(RULES_KIT, "solve", ROOT / "tests" / "cases" / f"{case}.toml"),
            process(sys.executable, "-c", "import ipywidgets, matplotlib.pyplot"),
            9,
        )
        work = f"`rules-kit solve`, whole process, {name}"
        yield within(work, "importing ipywidgets and pyplot", times, 0.5)
    yield from large_rows()
