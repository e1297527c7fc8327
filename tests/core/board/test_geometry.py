import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_kit import ScenarioError
from rules_kit.core.board.areas import AreaGrid
from rules_kit.core.board.grid import Grid
from rules_kit.core.board.reach import reach
from rules_kit.core.board.schema import Area

seeded = settings(derandomize=True, deadline=None)


def plain(kind, width=5, height=5):
    return Grid(kind, ((".",) * width,) * height)


@pytest.mark.parametrize(
    ("space", "clockwise"),
    [("C3", ["C2", "D3", "C4", "B4", "B3", "B2"]), ("C2", ["D1", "D2", "D3", "C3", "B2", "C1"])],
)
def test_even_rows_of_hexes_sit_half_a_hex_to_the_right(space, clockwise):
    assert [plain("hex").step(space, way) for way in ("NE", "E", "SE", "SW", "W", "NW")] == clockwise


@pytest.mark.parametrize(("kind", "diagonals"), [("hex", True), ("square", True), ("square", False)])
def test_distance_is_the_fewest_steps(kind, diagonals):
    grid = plain(kind, 6, 7)
    graph = networkx.Graph({space: grid.neighbours(space, diagonals=diagonals) for space in grid.spaces})
    for start, lengths in networkx.all_pairs_shortest_path_length(graph):
        assert {end: grid.distance(start, end, diagonals=diagonals) for end in grid.spaces} == lengths


@seeded
@given(st.lists(st.tuples(st.integers(0, 8), st.integers(0, 8), st.integers(1, 4))), st.integers(0, 9))
def test_reach_agrees_with_networkx_and_its_paths_add_up(edges, allowance):
    graph = networkx.DiGraph()
    graph.add_node(0)
    graph.add_weighted_edges_from(edges)
    found = reach(0, lambda here: [(there, edge["weight"]) for there, edge in graph[here].items()], allowance)
    assert found.costs == networkx.single_source_dijkstra_path_length(graph, 0, cutoff=allowance)
    for end, cost in found.costs.items():
        assert networkx.path_weight(graph, found.path(end), "weight") == cost


def test_reach_looks_no_further_than_the_allowance():
    looked_from = []
    found = reach(0, lambda here: looked_from.append(here) or [(here + 1, 2)], 5)
    assert (found.costs, looked_from) == ({0: 0, 1: 2, 2: 4}, [0, 1, 2])
    assert reach(0, lambda here: [(here + 1, 2)], 5, overspend=True).costs == {0: 0, 1: 2, 2: 4, 3: 6}


def areas(*tables):
    return AreaGrid([Area(**table) for table in tables], "." * len(tables))


def test_areas_border_each_other_within_and_across_tiles():
    grid = areas(
        {"name": "West", "tile": "A1", "parts": ["W"]},
        {"name": "Middle", "tile": "A1", "parts": ["centre"]},
        {"name": "East", "tile": "A1", "parts": ["E"]},
        {"name": "Over", "tile": "B1", "parts": ["W"]},
        {"name": "Island", "neighbours": ["over"]},
    )
    assert grid.neighbours("East") == ("Middle", "Over")
    assert grid.neighbours("Over") == ("East", "Island")
    assert grid.distance("West", "Island") == 4


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ([{"name": "A"}, {"name": "a"}], "two areas are named"),
        ([{"name": "Marsh", "neighbours": ["Hil"]}, {"name": "Hill"}], 'Did you mean "Hill"'),
        ([{"name": "A", "tile": "A1"}, {"name": "B", "tile": "A1", "parts": ["E"]}], "both take part E"),
    ],
)
def test_a_muddled_map_of_areas_is_refused(tables, message):
    with pytest.raises(ScenarioError, match=message):
        areas(*tables)
