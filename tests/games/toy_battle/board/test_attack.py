"""Reach, range and lines of attack on the board."""

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.toy_battle import oracles
from tests.games.toy_battle.scenes import SEEDED, board, on_board
from tests.playing import click, figure, overlay, press
from tests.support import cited, rule_on


@pytest.mark.parametrize(
    ("attack", "rule", "modifiers"),
    [("close", "reach", [-1, 0, 1, 1]), ("ranged", "range", [-2, -2, -1, -1, 0, 0, 1, 1, 2, 2])],
)
def test_the_to_hit_table(attack, rule, modifiers):
    for column, modifier in zip("BCDEFGHIJK", modifiers, strict=False):
        ruling = board("range", "." * 11, to=f"{column}1", attack=attack)
        assert ruling.answer["modifier"] == modifier
        assert f"tbs.board.modifier.{rule}" in cited(ruling)


@pytest.mark.parametrize(
    ("inches", "rounding", "reaches"),
    [(6, "up", False), (7, "up", True), (8, "down", False), (9, "down", True)],
)
def test_three_inches_to_the_space(inches, rounding, reaches):
    scenario = on_board(
        "range", "....", to="D1", attack="ranged", inches=inches, readings={"tbs-range-rounding": rounding}
    )
    ruling = rule_on(scenario)
    assert ruling.answer["in_range"] is reaches
    assert ("D1" in overlay(scenario).marks) is reaches
    assert ("tbs-range-rounding" in ruling.readings) == (inches in (7, 8))


@pytest.mark.parametrize(
    ("grid", "rows", "to", "blocked"),
    [
        ("square", ".B./B../...", "C3", False),
        ("square", ".../.B./...", "C3", True),
        ("square", ".B./...", "C2", True),
        ("square", "..B", "C1", False),
        ("hex", ".B/B./..", "B2", False),
        ("hex", "../B./..", "A3", False),
        ("hex", "../B./..", "B3", True),
    ],
)
def test_only_the_inside_of_a_building_blocks(grid, rows, to, blocked):
    ruling = board("range", rows, grid=grid, to=to, attack="ranged")
    assert ruling.answer["blocked"] is blocked
    assert ("tbs.board.building.blocks" in cited(ruling)) is blocked


def test_an_attack_needs_its_own_power_to_pass_a_wall():
    ghost = board("range", ".B.", who={"powers": ["ignore-terrain"]}, to="C1", attack="ranged")
    assert ghost.answer["blocked_by"] == ["B1"]
    assert "tbs.assume.powers" in cited(ghost)
    beam = board("range", ".BF", to="C1", attack="ranged", ignore_terrain=True)
    assert (beam.answer["blocked"], beam.answer["half_cover"]) == (False, False)


@pytest.mark.parametrize(
    ("rows", "reading", "cover"),
    [
        ("..F", "line", True),
        ("..F", "target", True),
        (".F.", "line", True),
        (".F.", "target", False),
        ("F..", "line", False),
    ],
)
def test_half_cover(rows, reading, cover):
    ruling = board("range", rows, to="C1", attack="ranged", readings={"tbs-forest-cover": reading})
    assert ruling.answer["half_cover"] is cover
    assert ("tbs.board.forest.cover" in cited(ruling)) == (rows != "F..")


def test_a_combatant_does_not_block():
    ruling = board("range", "...", others=[{"name": "Rex", "at": "B1"}], to="C1", attack="ranged")
    assert not ruling.answer["blocked"]
    assert "tbs.assume.line" in cited(ruling)


def test_the_table_has_no_line_for_ones_own_space():
    assert board("range", "..", to="A1", attack="close").answer["modifier"] is None


def test_aiming_and_attacking_back():
    start = on_board("range", "....", others=[{"name": "Rex", "at": "D1"}], to="B1", attack="ranged")
    aimed = click(start, "D1")
    assert figure(aimed, "table").highlight == 1
    assert click(aimed, "A1") is None
    assert press(aimed, "swap").get("ask") == {"from": "Rex", "to": "Gorgo", "attack": "ranged"}


@pytest.mark.fuzz
@SEEDED
@given(
    st.randoms(use_true_random=True),
    st.sampled_from(["square", "hex"]),
    st.sampled_from(["close", "ranged"]),
    st.sampled_from(["one", "none"]),
)
def test_the_answer_and_the_painted_band_agree_with_an_independent_calculation(
    random, grid, attack, diagonal
):
    rows = [random.choices("......B", k=12) for _ in range(6)]
    start, end = random.sample(oracles.cells(rows), 2)
    rows[start[1]][start[0]] = "."
    scenario = on_board(
        "range",
        oracles.as_map(rows),
        grid=grid,
        who={"at": oracles.name(start)},
        readings={"tbs-diagonal": diagonal},
        to=oracles.name(end),
        attack=attack,
    )
    ruling = rule_on(scenario)
    spaces = nx.shortest_path_length(oracles.touching(grid, rows, diagonal == "one"), start, end)
    walls = [(x, y) for x, y in oracles.cells(rows) if rows[y][x] == "B" and (x, y) != end]
    blocked = any(oracles.crosses(grid, start, end, wall) for wall in walls)
    modifier = oracles.board_modifier(attack, spaces)
    assert [ruling.answer[key] for key in ("spaces", "modifier", "blocked")] == [spaces, modifier, blocked]
    label = overlay(scenario).marks[oracles.name(end)].label
    assert label == "×" if blocked else int(label) == modifier
