"""The brickfield: two-legged movement, range, knock-back and directions."""

from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_kit import ScenarioError
from rules_kit.games import find_game, position_of
from tests.games.toy_battle import oracles
from tests.games.toy_battle.scenes import SEEDED, bricks, click, figure, press, scene
from tests.support import cited, rule_on

UPRIGHT, ACROSS = {"legs": ["A1", "A2"]}, {"legs": ["A1", "B1"]}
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
    start = scene("tbs-brickfield", "move", ". .4 .11", inches=6)
    assert figure(start, "side-view") is None
    ground, steep, limit = figure(click(start, "C1"), "side-view").series
    assert (ground.values, steep.values, limit.values) == ((0, 4, None), (None, None, 11), (None, 6, 10))


def test_the_side_view_shows_how_far_a_step_may_drop():
    chart = figure(scene("tbs-brickfield", "move", "B3 B2 .", inches=6, to="C1"), "side-view")
    assert [series.values for series in chart.series[2:]] == [(None, 3, 0), (None, 6, 3)]


def test_making_a_move_places_both_legs():
    start = scene("tbs-brickfield", "move", ".../...", who=UPRIGHT, inches=2)
    assert press(click(start, "C2"), "move").get("Gorgo.legs") == ["C1", "C2"]


@pytest.mark.parametrize(("pip", "legs"), [("A2", ["A2", "B2"]), ("C2", ["C2", "B2"]), ("C1", ["C1", "C2"])])
def test_a_figure_put_down_finds_level_pips(pip, legs):
    position = position_of(scene("tbs-brickfield", "move", ". B ./. . .", who={"legs": ["A2", "B2"]}), {})
    assert find_game("tbs-brickfield").move(position.pieces[0], pip, position.grid) == {"legs": legs}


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
        who=where | {"height": height, "powers": ["ignore-terrain"] * ignoring},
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


@pytest.mark.parametrize(
    ("attack", "rule", "table"),
    [
        ("close", "reach", {0: None, 1: -1, 2: -1, 3: 0, 4: 0, 5: 1, 40: 1}),
        ("ranged", "range", {0: -2, 6: -2, 7: -1, 12: -1, 13: 0, 18: 0, 19: 1, 24: 1, 25: 2}),
    ],
)
def test_the_to_hit_table(attack, rule, table):
    for pips, modifier in table.items():
        ruling = bricks("range", "", pips=pips, attack=attack)
        assert ruling.answer["modifier"] == modifier
        assert cited(ruling) == [f"tbs.brick.modifier.{rule}"]
        assert bool(ruling.readings) == (attack == "ranged" and pips in (18, 25))


@pytest.mark.parametrize(("pips", "modifier"), [(17, 0), (18, 1), (24, 1), (25, None)])
def test_the_other_readings_of_the_table(pips, modifier):
    readings = {"brick-18-pips": "+1", "brick-past-24": "out"}
    assert bricks("range", "", pips=pips, attack="ranged", readings=readings).answer["modifier"] == modifier


@pytest.mark.parametrize(("pips", "modifier"), [(12, -1), (13, None)])
def test_an_inch_of_range_is_a_pip(pips, modifier):
    ruling = bricks("range", "", pips=pips, attack="ranged", inches=12)
    assert ruling.answer["modifier"] == modifier
    assert "tbs.brick.range" in cited(ruling)


@pytest.mark.parametrize(
    ("rows", "blocked"),
    [
        (". .12 ./. .12 .", True),
        (". .11 ./. .11 .", False),
        (".1 .12 ./.1 .12 .", False),
        (". B4 ./. . .", True),
    ],
)
def test_a_wall_blocks_when_it_reaches_both_heads(rows, blocked):
    ruling = bricks("range", rows, who=UPRIGHT, to="C1", attack="ranged")
    assert (ruling.answer["pips"], ruling.answer["blocked"]) == (2, blocked)
    assert (ruling.overlay.marks["C1"].label == "×") is blocked
    assert ("tbs.brick.building" in cited(ruling)) is blocked


def test_one_clear_line_between_legs_is_enough():
    rex = {"name": "Rex", "legs": ["C1", "C2"]}
    assert not bricks("range", ". B4 ./. . .", who=UPRIGHT, others=[rex], to="Rex", attack="close").answer[
        "blocked"
    ]


@pytest.mark.parametrize(
    ("row", "pips", "ends", "collisions"),
    [
        (". F W . .", 3, "D1+D2", []),
        (". . .", 9, "C1+C2", []),
        (". .2 . .", 3, "D1+D2", []),
        (". . B .", 3, "B1+B2", ["C1", "C2"]),
        (". T T .", 3, "D1+D2", []),
        (". . T .", 2, "B1+B2", []),
        ("B4 . W", 2, "C1+C2", []),
    ],
)
def test_knock_back(row, pips, ends, collisions):
    ruling = bricks("knock-back", f"{row}/{row}", who=UPRIGHT, direction="E", pips=pips)
    assert (ruling.answer["ends"], ruling.answer["collisions"]) == (ends, collisions)
    assert cited(ruling)[0] == "tbs.brick.knock-back"


def test_a_figure_stops_a_knock_back():
    start = scene(
        "tbs-brickfield",
        "knock-back",
        "...../.....",
        who=UPRIGHT,
        others=[{"name": "Rex", "at": "D2"}],
        direction="N",
        pips=1,
    )
    assert press(click(start, "E1"), "carry-on").get("Gorgo.legs") == ["C1", "C2"]


def test_there_is_no_knock_down():
    ruling = bricks("knock-down", "..", who=ACROSS)
    assert ruling.answer == {"knocked_down": False, "ends": "A1+B1"}
    assert cited(ruling) == ["tbs.brick.knock-down"]


def test_directions_may_be_numbered_in_any_order():
    start = scene("tbs-brickfield", "direction", ".../.../...", who={"at": "B2"}, first="S", roll=2)
    assert rule_on(start).answer["toward"] == "A3"
    afresh = press(start, "renumber", Random(1)).change({"ask.roll": 5})
    ruling = rule_on(afresh)
    assert ruling.answer["direction"] == afresh.get("ask.order")[4]
    assert set(cited(ruling)) == {"tbs.brick.direction"}


@pytest.mark.parametrize(
    ("question", "keys", "words"),
    [
        ("move", {"who": {"legs": ["A1", "B2"]}}, "share an edge"),
        ("move", {"who": {"legs": ["A1", "A1"]}}, "share an edge"),
        ("move", {"who": {"legs": ["B1", "C1"]}}, "differ in height"),
        ("move", {"who": {"at": "C2"}}, "on the tile at C2"),
        ("move", {"who": ACROSS | {"at": "A1"}}, "both at and legs"),
        ("move", {"inches": 1, "to": ["A1", "B1"]}, "stands on one pip"),
        ("move", {"who": ACROSS, "inches": 1, "to": ["A1", "B2"]}, "share an edge"),
        ("range", {"attack": "close", "pips": 2}, "not both"),
        ("range", {"attack": "close"}, "give pips"),
        ("direction", {"order": ["N", "S"]}, "list each of"),
    ],
)
def test_refusals(question, keys, words):
    with pytest.raises(ScenarioError, match=words):
        bricks(question, "..B/..T", **keys)


def test_too_little_movement_is_told_apart_from_no_way_at_all():
    short = bricks("move", ". F F", inches=3, to="C1").answer
    assert (short["legal"], short["cost"], short["path"]) == (False, 4, ["A1", "B1", "C1"])
    walled = bricks("move", ". F B3", inches=30, to="C1").answer
    assert (walled["legal"], walled["cost"], walled["tried"]) == (False, None, ["A1", "B1", "C1"])
