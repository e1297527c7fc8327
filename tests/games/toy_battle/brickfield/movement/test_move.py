"""Stepping, rotating and climbing on the brickfield."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_kit import ScenarioError
from rules_kit.core.events import Moved
from tests.games.toy_battle import oracles
from tests.games.toy_battle.scenes import ACROSS, SEEDED, UPRIGHT, bricks, events_by_rule, on_bricks
from tests.playing import click, figure, press
from tests.support import cited, rule_on

HALF, SINGLY = "tbs.brick.elevation.step-height", "tbs.brick.elevation.one-at-a-time"


@pytest.mark.parametrize(
    ("height", "step", "legal"), [(12, 6, True), (12, 7, False), (13, 6, True), (13, 7, False)]
)
@pytest.mark.parametrize("rows", [". .{}", ".{} ."])
def test_half_the_figures_height_up_or_down(rows, height, step, legal):
    ruling = bricks("move", rows.format(step), who={"height": height}, inches=1, to="B1")
    assert ruling.answer["legal"] is legal
    assert HALF in cited(ruling)


@pytest.mark.parametrize(("reading", "legal"), [("one-brick", False), ("half-height", True)])
def test_two_bricks_at_once(reading, legal):
    ruling = bricks("move", ". B2", inches=6, to="B1", readings={"brick-climb": reading})
    assert ruling.answer["legal"] is legal
    assert (SINGLY in cited(ruling)) is not legal


def test_a_tall_wall_gives_every_reason():
    assert cited(bricks("move", ". B4 .", inches=6, to="C1"))[1:] == [HALF, SINGLY, "tbs.brick.building"]


def test_stairs_are_climbable():
    assert "tbs.brick.elevation.climbable" in cited(bricks("move", ". B1 B2", inches=6))


@pytest.mark.parametrize(
    ("rows", "to", "rule"),
    [
        (". T/. .", "B1", "tbs.brick.term.tile"),
        (". B/. .", "B1", "tbs.brick.move.legs-attached"),
        (". B/. .", "B1+B2", "tbs.brick.move.legs-attached"),
        (". F F/. F F", "C1", "tbs.brick.forest"),
        (". W W/. W W", "C1", "tbs.brick.water.move"),
        (". T ./. T .", "C1", "tbs.brick.term.tile"),
    ],
)
def test_a_pip_out_of_reach_says_why(rows, to, rule):
    ruling = bricks("move", rows, who=UPRIGHT, inches=3, to=to)
    assert not ruling.answer["legal"]
    assert rule in cited(ruling)


@pytest.mark.parametrize(("reading", "cost"), [("double", 2), ("one", 1)])
def test_a_rotation_onto_forest(reading, cost):
    ruling = bricks(
        "move", "../F.", who=ACROSS, inches=2, to=["A2", "A1"], readings={"brick-pivot-terrain": reading}
    )
    assert ruling.answer["cost"] == cost


def test_a_half_turn_swings_over_forest_for_one_pip():
    ruling = bricks("move", ".F.", who=ACROSS, inches=1, to="C1")
    assert ruling.answer["path"] == ["A1+B1", "B1+C1"]
    assert "tbs.brick.rotation.cost" in cited(ruling)


def test_ignoring_terrain_spares_no_climb():
    ruling = bricks("move", ". F W B4", who={"powers": ["ignore-terrain"]}, inches=6)
    assert ruling.answer["reach"] == {"A1": 0, "B1": 1, "C1": 2}
    assert "tbs.assume.brick-powers" in cited(ruling)


@pytest.mark.parametrize(
    ("powers", "reading", "prone"),
    [([], "any", ["B1+C1", "C1+D1"]), ([], "all", ["C1+D1"]), (["swim"], "any", [])],
)
def test_legs_in_water(powers, reading, prone):
    ruling = bricks(
        "move", "..WW", who=ACROSS | {"powers": powers}, inches=6, readings={"brick-water-legs": reading}
    )
    assert ruling.answer["prone"] == prone
    assert "tbs.brick.water.prone" in cited(ruling)


def test_the_side_view_shows_each_climb_against_half_the_height():
    start = on_bricks("move", ". .4 .11", inches=6)
    assert figure(start, "side-view") is None
    assert figure(on_bricks("move", ". . .", inches=2, to="C1"), "side-view") is None
    ground, steep, limit = figure(click(start, "C1"), "side-view").series
    assert (ground.values, steep.values, limit.values) == ((0, 4, None), (None, None, 11), (None, 6, 10))


def test_the_side_view_shows_how_far_a_step_may_drop():
    chart = figure(on_bricks("move", "B3 B2 .", inches=6, to="C1"), "side-view")
    assert [series.values for series in chart.series[2:]] == [(None, 3, 0), (None, 6, 3)]


def test_making_a_move_places_both_legs():
    start = on_bricks("move", ".../...", who=UPRIGHT, inches=2)
    assert press(click(start, "C2"), "move").get("Gorgo.legs") == ["C1", "C2"]


@pytest.mark.fuzz
@SEEDED
@given(
    st.randoms(use_true_random=True), st.integers(1, 2), st.integers(0, 8), st.sampled_from([5, 12, 13, 20])
)
def test_reach_and_route_agree_with_networkx(random, legs, inches, height):
    blocks = [".", ".", ".", "F", "W", "T", "B", ".3", "B2", ".6", "F3", "W6", ".7"]
    rows = [random.choices(blocks, k=6) for _ in range(5)]
    for x, y in oracles.cells(rows):
        if random.random() < 0.5:
            rows[y][x] = random.choice((rows[y - 1][x], rows[y][x - 1]))
    x, y = random.randrange(4), random.randrange(4)
    start, other = [(x, y), random.choice([(x + 1, y), (x, y + 1)])][:legs], (5, random.randrange(5))
    for x, y in (*start, other):
        rows[y][x] = random.choice([".3", "B", "F3"])
    readings = {
        "brick-climb": random.choice(["one-brick", "half-height"]),
        "brick-pivot-terrain": random.choice(["double", "one"]),
    }
    ignoring, goal = random.random() < 0.2, oracles.name(random.choice(oracles.cells(rows)))
    where = {"legs": [oracles.name(pip) for pip in start]} if legs == 2 else {"at": oracles.name(start[0])}
    answer = bricks(
        "move",
        oracles.as_map(rows),
        who=where | {"height": height, "powers": ["ignore-terrain"] if ignoring else []},
        others=[{"name": "Rex", "at": oracles.name(other)}],
        readings=readings,
        inches=inches,
        to=goal,
    ).answer
    graph = oracles.brick_graph(rows, legs, height, [other], ignoring, readings)
    wanted = oracles.brick_reach(graph, start, inches)
    assert answer["reach"] == wanted
    costs = [cost for stance, cost in wanted.items() if goal in stance.split("+")]
    assert answer["legal"] == bool(costs)
    if costs:
        path = [frozenset(map(oracles.place, stance.split("+"))) for stance in answer["path"]]
        paid = sum(min(edge["weight"] for edge in graph[a][b].values()) for a, b in pairwise(path))
        assert paid == answer["cost"] == min(costs)


def test_too_little_movement_is_told_apart_from_no_way_at_all():
    short = bricks("move", ". F F", inches=3, to="C1").answer
    assert (short["legal"], short["cost"], short["path"]) == (False, 4, ["A1", "B1", "C1"])
    walled = bricks("move", ". F B3", inches=30, to="C1").answer
    assert (walled["legal"], walled["cost"], walled["tried"]) == (False, None, ["A1", "B1", "C1"])


def test_each_stride_is_an_event_that_spells_stances_as_reach_does():
    row = ". . . F2 .2"
    ruling = bricks("move", f"{row}/{row}", who={"legs": ["A2", "A1"]}, inches=5, to="E1+E2")
    assert events_by_rule(ruling) == [
        ("tbs.brick.move", Moved("Gorgo", ("A1+A2", "B1+B2", "C1+C2"), "its move")),
        (HALF, Moved("Gorgo", ("C1+C2", "D1+D2"), "its move")),
        ("tbs.brick.move", Moved("Gorgo", ("D1+D2", "E1+E2"), "its move")),
    ]
    assert ruling.after.get("piece") == [{"name": "Gorgo", "legs": ["E1", "E2"]}]
    assert ruling.after.get("ask") == {"piece": "Gorgo", "inches": 5}


def test_a_rotation_is_an_event():
    ruling = bricks("move", "../..", who=ACROSS, inches=1, to="A1+A2")
    assert events_by_rule(ruling) == [
        ("tbs.brick.rotation.cost", Moved("Gorgo", ("A1+B1", "A1+A2"), "its move"))
    ]


@pytest.mark.parametrize(
    ("who", "options", "moved"),
    [({}, ("A1", "B1"), {"at": "B1"}), (ACROSS, ("A1+B1", "B1+C1"), {"legs": ["B1", "C1"]})],
)
def test_a_move_with_no_destination_waits_for_a_stance(who, options, moved):
    start = on_bricks("move", "....", who=who, inches=1)
    ruling = rule_on(start)
    assert (ruling.after, ruling.needs.player, ruling.needs.options) == (None, "Gorgo", options)
    after = rule_on(start.change(ruling.needs.choose(options[1]))).after
    assert after.get("piece") == [{"name": "Gorgo", **moved}]


@pytest.mark.parametrize("rows", [". F", ". B4", ". T"])
def test_a_refused_move_does_nothing_and_waits_for_nothing(rows):
    ruling = bricks("move", rows, inches=1, to="B1")
    assert (ruling.answer["legal"], ruling.events, ruling.after, ruling.needs) == (False, (), None, None)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"inches": 1, "to": ["A1", "B1"]}, "stands on one pip"),
        ({"who": ACROSS, "inches": 1, "to": ["A1", "B2"]}, "share an edge"),
    ],
)
def test_refusals(keys, words):
    with pytest.raises(ScenarioError, match=words):
        bricks("move", "..B/..T", **keys)
