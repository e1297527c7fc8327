"""Knock-back, random directions, objects, buildings and occupancy on the board."""

import math
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_kit import ScenarioError
from tests.games.toy_battle import oracles
from tests.games.toy_battle.scenes import SEEDED, board, click, figure, press, scene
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


def test_a_knock_back_is_played_space_by_space_and_carried_on_from():
    start = click(click(scene("tbs-board", "knock-back", ". B . B2 .", direction="W", spaces=1), "E1"), "B1")
    frames = {step.stage: step.position for step in rule_on(start).steps}
    assert {stage: now.get("Gorgo.at") for stage, now in frames.items()} == {
        "The hit": "A1", "Space 1": "B1", "Space 2": "C1", "Space 3": "C1",
    }  # fmt: skip
    after = press(start, "carry-on")
    assert after.get("board.map").split() == [".", "R", ".", "B2", "."]
    assert rule_on(after).answer["collisions"] == ["D1"]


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
        struck += [space] * (space in walls)
        if space in walls and space not in falls:
            break
        ends = space
    keys = {"direction": ways[turn], "spaces": spaces, "destroys": falls}
    answer = board(
        "knock-back", oracles.as_map(rows), grid=grid, who={"at": oracles.name(start)}, **keys
    ).answer
    assert (answer["ends"], answer["collisions"]) == (ends, struck)
    assert answer["rubble"] == [space for space in struck if space in falls]


def test_a_knock_down_keeps_its_space():
    ruling = board("knock-down", "..")
    assert ruling.answer == {"knocked_down": True, "ends": "A1"}
    assert cited(ruling) == ["tbs.board.knock-down"]


@pytest.mark.parametrize(
    ("grid", "facings", "toward"),
    [
        ("square", ["W", "NW", "N", "NE", "E", "SE", "S", "SW"], "B1"),
        ("hex", ["W", "NW", "NE", "E", "SE", "SW"], "C1"),
    ],
)
def test_facings_are_numbered_clockwise(grid, facings, toward):
    ruling = board("direction", ".../.../...", grid=grid, who={"at": "B2"}, first="W", roll=3)
    assert ruling.answer == {
        "die": len(facings),
        "facings": facings,
        "direction": facings[2],
        "toward": toward,
    }
    assert set(cited(ruling)) == {"tbs.board.direction.die", "tbs.board.direction.numbering"}


def test_the_first_facing_is_clicked_and_the_right_die_rolled():
    start = click(scene("tbs-board", "direction", ".../...", grid="hex", first="E"), "A2")
    assert start.get("ask.first") == "SE"
    assert {press(start, "roll", Random(seed)).get("ask.roll") for seed in range(40)} == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("toughness", range(12))
def test_the_chance_to_crush(toughness):
    faces = [board("crush", "", toughness=toughness, roll=roll).answer["crushed"] for roll in range(1, 11)]
    assert faces == [roll > toughness for roll in range(1, 11)]
    assert board("crush", "", toughness=toughness).answer["chance"] == Fraction(sum(faces), 10)
    assert board("crush", "", toughness=toughness, kind="character").answer["chance"] == 0


def test_the_odds_chart_picks_out_this_object():
    chart = figure(scene("tbs-board", "crush", "", toughness=3), "odds")
    assert chart.series[0].values == (None, None, 0.7, *[None] * 7)


@pytest.mark.parametrize(("lost", "terrain"), [(2, "B1"), (3, "R"), (4, "R")])
def test_a_building_loses_sections(lost, terrain):
    start = scene("tbs-board", "destroy", ". B3", at="B1", sections=lost)
    assert "tbs.board.building.rubble" in cited(rule_on(start))
    assert press(start, "destroy").get("board.map").split()[1] == terrain


@pytest.mark.parametrize(("add", "fits"), [("combatant", "BCD"), ("object", "AB"), ("building", "B")])
def test_what_fits_in_a_space(add, fits):
    for column in "ABCDE":
        assert board("occupancy", "..OFB", add=add, at=f"{column}1").answer["legal"] == (column in fits)


@pytest.mark.parametrize(("inches", "move", "reach"), [(6, 3, 2), (9, 5, 3), (24, 12, 8)])
def test_the_converter(inches, move, reach):
    assert board("convert", "", inches=inches).answer == {"move": move, "range": reach}


@pytest.mark.parametrize(("attack", "differ"), [("ranged", []), ("close", [3, 5, 6])])
def test_where_the_two_conversions_differ(attack, differ):
    same = {
        inches: board("compare", "", move=9, inches=inches, attack=attack).answer["same"]
        for inches in range(1, 31)
    }
    assert [inches for inches in same if not same[inches]] == differ
    chart = figure(scene("tbs-board", "compare", "", move=9, inches=1, attack=attack), "modifiers")
    rows = zip(chart.labels, *(series.values for series in chart.series), strict=True)
    assert [int(inches) for inches, one, other in rows if one != other] == differ


@pytest.mark.parametrize(
    ("question", "keys", "words"),
    [
        ("knock-back", {"grid": "hex", "direction": "N", "spaces": 1}, "a hex has no facing"),
        ("knock-back", {"direction": "E", "spaces": 1, "destroys": ["B1"]}, "B1 has no building"),
        ("knock-back", {"direction": "E"}, "give spaces or inches"),
        ("direction", {"grid": "hex", "first": "E", "roll": 7}, "d6"),
        ("direction", {}, "give first"),
    ],
)
def test_refusals(question, keys, words):
    with pytest.raises(ScenarioError, match=words):
        board(question, "../..", **keys)
