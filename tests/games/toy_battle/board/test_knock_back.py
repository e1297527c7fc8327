"""Knock-back on the board."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_kit import ScenarioError
from rules_kit.core.events import Moved, Rolled, TerrainChanged
from tests.games.toy_battle import oracles
from tests.games.toy_battle.scenes import (
    SEEDED,
    board,
    on_board,
    terrain,
)
from tests.playing import buttons, click, press
from tests.support import cited, rule_on

REX = {"name": "Rex", "at": "C1"}


@pytest.mark.parametrize(("lost", "ends", "left"), [(2, "A1", {"B1": 1}), (3, "D1", {})])
def test_a_building_falls_only_with_its_last_section(lost, ends, left):
    ruling = board("knock-back", ". B3 . . .", direction="E", spaces=3, sections=lost)
    assert (ruling.answer["ends"], ruling.answer["sections"]) == (ends, left)
    assert "tbs.board.knock-back.collision" in cited(ruling)
    assert ("tbs.board.knock-back.break-through" in cited(ruling)) == (not left)


@pytest.mark.parametrize(("spaces", "collisions"), [(1, []), (2, ["C1"])])
def test_a_knock_back_that_runs_out_beside_a_wall_does_not_strike_it(spaces, collisions):
    answer = board("knock-back", "..B", direction="E", spaces=spaces).answer
    assert (answer["ends"], answer["collisions"]) == ("B1", collisions)


@pytest.mark.parametrize(("others", "ends"), [([], "D1"), ([REX], "B1")])
def test_the_edge_or_a_combatant_stops_a_knock_back(others, ends):
    ruling = board("knock-back", ".FWW", others=others, direction="E", spaces=9)
    assert ruling.answer["ends"] == ends
    assert "tbs.assume.knock-back" in cited(ruling)
    assert ("tbs.board.water.prone" in cited(ruling)) == (ends == "D1")


@pytest.mark.parametrize(("reading", "ends"), [("move", "D1"), ("range", "C1")])
def test_inches_of_knock_back(reading, ends):
    ruling = board(
        "knock-back", ".....", direction="E", inches=6, readings={"tbs-knock-back-inches": reading}
    )
    assert ruling.answer["ends"] == ends


@pytest.mark.parametrize(("reading", "effects", "crushed"), [("yes", ["B1"], ["C1"]), ("no", [], [])])
def test_being_knocked_into_rubble_and_objects(reading, effects, crushed):
    keys = {"direction": "E", "spaces": 2, "destroys": ["B1"], "rolls": [9]}
    answer = board("knock-back", ". B O4", readings={"tbs-knocked-entering": reading}, **keys).answer
    assert (answer["rubble_effects"], answer["crushed"]) == (effects, crushed)


@pytest.mark.fuzz
@SEEDED
@given(st.randoms(use_true_random=True), st.sampled_from(["square", "hex"]), st.integers(0, 6))
def test_knock_back_follows_a_ruler_laid_on_the_table(random, grid, spaces):
    rows = [random.choices("...BFW", k=7) for _ in range(7)]
    start = random.choice(oracles.cells(rows))
    rows[start[1]][start[0]] = "."
    ways = (
        ["E", "SE", "SW", "W", "NW", "NE"] if grid == "hex" else ["E", "SE", "S", "SW", "W", "NW", "N", "NE"]
    )
    turn, (x, y) = random.randrange(len(ways)), oracles.centre(grid, start)
    angle = math.tau * turn / len(ways)

    def on_line(cell):
        across, down = oracles.centre(grid, cell)
        far = math.dist((x, y), (across, down))
        return (
            far > 0
            and math.dist((x + far * math.cos(angle), y + far * math.sin(angle)), (across, down)) < 0.01
        )

    line = sorted(
        filter(on_line, oracles.cells(rows)), key=lambda cell: math.dist((x, y), oracles.centre(grid, cell))
    )
    walls = [oracles.name((a, b)) for a, b in oracles.cells(rows) if rows[b][a] == "B"]
    falls, ends, struck = random.sample(walls, len(walls) // 2), oracles.name(start), []
    for space in map(oracles.name, line[:spaces]):
        if space in walls:
            struck.append(space)
        if space in walls and space not in falls:
            break
        ends = space
    keys = {"direction": ways[turn], "spaces": spaces, "destroys": falls}
    answer = board(
        "knock-back", oracles.as_map(rows), grid=grid, who={"at": oracles.name(start)}, **keys
    ).answer
    assert (answer["ends"], answer["collisions"]) == (ends, struck)
    assert answer["rubble"] == [space for space in struck if space in falls]


def test_a_knock_back_is_aimed_by_taps_and_carried_on_from():
    start = click(click(on_board("knock-back", ". B . B2 .", direction="W", spaces=1), "E1"), "B1")
    after = press(start, "carry-on")
    assert terrain(after) == [".", "R", ".", "B2", "."]
    assert after.get("ask") == {"piece": "Gorgo", "direction": "E", "spaces": 0}
    assert rule_on(click(after, "E1")).answer["collisions"] == ["D1"]


def test_each_event_is_in_the_stage_for_its_space():
    ruling = board("knock-back", ". B2 O4 B5", direction="E", spaces=5, sections=2, rolls=[5])
    assert [(step.stage, event) for step in ruling.steps for event in step.events] == [
        ("Space 1", TerrainChanged("B1", "R", "a collision")),
        ("Space 1", Moved("Gorgo", ("A1", "B1"), "a knock-back")),
        ("Space 2", Moved("Gorgo", ("B1", "C1"), "a knock-back")),
        ("Space 2", Rolled("d10", 5, "stepping on an object")),
        ("Space 2", TerrainChanged("C1", ".", "the object is crushed")),
        ("Space 3", TerrainChanged("D1", "B3", "a collision")),
    ]
    assert (ruling.after.get("Gorgo.at"), terrain(ruling.after)) == ("C1", [".", "R", ".", "B3"])
    assert ruling.after.get("ask") == {"piece": "Gorgo", "direction": "E", "spaces": 0, "sections": 2}


def test_a_knock_back_over_an_object_waits_for_the_d10():
    start = on_board("knock-back", ". O4 .", direction="E", spaces=2)
    ruling = rule_on(start)
    assert (ruling.after, list(buttons(start))) == (None, ["roll"])
    assert [die.name for die in ruling.needs.dice] == ["d10"]
    assert ruling.steps[-1].position.get("Gorgo.at") == "C1"
    assert terrain(rule_on(start.change(ruling.needs.enter([5]))).after) == [".", ".", "."]
    assert terrain(rule_on(start.change(ruling.needs.enter([4]))).after) == [".", "O4", "."]


@pytest.mark.parametrize(("unit", "length"), [("spaces", 2), ("inches", 4)])
def test_the_position_afterwards_rests_on_a_knock_back_of_0(unit, length):
    after = board("knock-back", "......", direction="E", **{unit: length}).after
    assert after.get("ask") == {"piece": "Gorgo", "direction": "E", unit: 0}
    resting = rule_on(after)
    assert resting.verdict == "Gorgo is on C1, and is not being knocked back."
    assert (resting.events, resting.after, resting.needs, resting.readings) == ((), None, None, {})
    assert resting.steps[-1].position == after
    assert buttons(after) == {}


@pytest.mark.parametrize(("lost", "wall", "offered"), [(0, "B3", []), (1, "B2", ["carry-on"])])
def test_a_knock_back_that_moves_nobody_is_still_over(lost, wall, offered):
    start = on_board("knock-back", ". B3", direction="E", spaces=2, sections=lost)
    after = rule_on(start).after
    assert (after.get("Gorgo.at"), terrain(after), after.get("ask.spaces")) == ("A1", [".", wall], 0)
    assert list(buttons(start)) == offered


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"grid": "hex", "direction": "N", "spaces": 1}, "a hex has no facing"),
        ({"direction": "E", "spaces": 1, "destroys": ["B1"]}, "B1 has no building"),
        ({"direction": "E"}, "give spaces or inches"),
    ],
)
def test_refusals(keys, words):
    with pytest.raises(ScenarioError, match=words):
        board("knock-back", "../..", **keys)
