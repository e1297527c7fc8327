"""Movement on squares and hexes."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_kit import ScenarioError
from rules_kit.core.errors import MissingInputError
from rules_kit.core.events import Moved, Rolled, TerrainChanged
from rules_kit.games import position_of
from rules_kit.games.toy_battle.board.movement.search import SpaceSearch
from tests.games.toy_battle import oracles
from tests.games.toy_battle.scenes import SEEDED, board, events_by_rule, on_board, terrain
from tests.playing import click, press
from tests.support import cited, rule_on

REX = {"name": "Rex", "at": "B1"}


@pytest.mark.parametrize(("inches", "spaces"), [(0, 0), (1, 1), (6, 3), (7, 4), (9, 5)])
def test_half_the_inches_rounded_up(inches, spaces):
    ruling = board("move", ".......", inches=inches)
    assert ruling.answer["allowance"] == max(ruling.answer["reach"].values()) == spaces
    assert cited(ruling) == ["tbs.board.move"]


@pytest.mark.parametrize(
    ("letter", "rule"), [("F", "forest"), ("O", "object"), ("R", "rubble"), ("W", "water")]
)
def test_slow_terrain_costs_two_to_enter_and_nothing_to_leave(letter, rule):
    ruling = board("move", f".{letter}..", inches=6, to="C1")
    assert ruling.answer["reach"] == {"A1": 0, "B1": 2, "C1": 3}
    assert f"tbs.board.{rule}.move" in cited(ruling)
    assert board("move", f"{letter}..", inches=2).answer["reach"] == {"A1": 0, "B1": 1}


@pytest.mark.parametrize(("reading", "legal"), [("pay", False), ("enter", True)])
def test_the_last_space(reading, legal):
    ruling = board("move", "..F.", inches=4, to="C1", readings={"tbs-last-space": reading})
    assert (ruling.answer["legal"], ruling.answer["cost"]) == (legal, 3)
    assert ruling.readings["tbs-last-space"] == reading


def test_readings_that_cannot_matter_are_not_shown():
    assert board("move", "....", grid="hex", inches=4).readings == {}


@pytest.mark.parametrize(
    ("powers", "prone"), [([], ["B1"]), (["swim"], []), (["flight"], []), (["ignore-terrain"], ["B1"])]
)
def test_who_is_prone_in_water(powers, prone):
    ruling = board("move", ".W.", who={"powers": powers}, inches=6, to="B1")
    assert ruling.answer["prone"] == prone
    assert {"tbs.board.water.prone", "tbs.assume.standing-in-terrain"} <= set(cited(ruling))


def test_a_prone_combatant_wades_on():
    assert "tbs.assume.wading" in cited(board("move", ".W.", inches=6, to="C1"))


def test_a_building_blocks_unless_terrain_is_ignored():
    blocked = board("move", ".B.", inches=6, to="C1")
    assert (blocked.answer["legal"], blocked.answer["cost"]) == (False, None)
    assert "tbs.board.building.blocks" in cited(blocked)
    ghost = {"powers": ["ignore-terrain"]}
    assert board("move", ".B.", who=ghost, inches=6, to="C1").answer["path"] == ["A1", "B1", "C1"]
    roof = board("move", ".B.", who=ghost, inches=6, to="B1")
    assert not roof.answer["legal"]
    assert cited(roof)[-1] == "tbs.board.building.no-stopping"


def test_a_diagonal_slips_between_two_buildings():
    assert "tbs.assume.squeeze" in cited(board("move", ".B/B.", inches=2, to="B2"))


@pytest.mark.parametrize(("reading", "reach"), [("no", {"A1": 0}), ("yes", {"A1": 0, "C1": 2})])
def test_passing_another_combatant(reading, reach):
    ruling = board("move", "...", others=[REX], inches=6, readings={"tbs-pass-combatants": reading})
    assert ruling.answer["reach"] == reach
    assert "tbs.board.occupancy.one-per-space" in cited(ruling)


def test_rubble_strikes_at_the_start_and_on_each_entry():
    ruling = board("move", "RR.R", inches=10, to="D1")
    assert ruling.answer["rubble_effects"] == ["A1", "B1", "D1"]
    assert cited(ruling).count("tbs.board.rubble.effects") == 3


def test_of_two_equal_ways_the_one_without_rubble_is_shown():
    assert board("move", ".R./BFB", inches=6, to="C1").answer["path"] == ["A1", "B2", "C1"]


@pytest.mark.parametrize(
    ("kind", "roll", "crushed"), [("monster", 5, []), ("monster", 6, ["B1"]), ("character", 10, [])]
)
def test_only_a_monster_that_beats_the_toughness_crushes(kind, roll, crushed):
    ruling = board("move", ". O5", who={"kind": kind}, inches=4, to="B1", rolls=[roll])
    assert ruling.answer["crushed"] == crushed
    assert "tbs.board.object.crush" in cited(ruling)
    assert ("tbs.board.occupancy.objects" in cited(ruling)) == (not crushed)


def test_rolling_for_the_objects_makes_the_move():
    start = on_board("move", ". O1 O10 .", inches=12)
    made = press(click(start, "D1"), "roll", seed=0)
    assert (made.get("Gorgo.at"), terrain(made)) == ("D1", [".", ".", "O10", "."])
    assert made.get("ask") == start.get("ask")


@pytest.mark.parametrize(
    ("rows", "keys", "error", "words"),
    [
        ("..", {}, MissingInputError, "pace or inches"),
        ("..", {"pace": "run"}, MissingInputError, "needs a distance"),
        ("..", {"pace": "run", "inches": 3}, ScenarioError, "only one"),
        ("..", {"inches": 3, "who": {"at": None}}, MissingInputError, "not on the board"),
        ("B.", {"inches": 3}, ScenarioError, "on the building at A1"),
        ("..", {"inches": 3, "who": {"at": "B1"}, "others": [REX]}, ScenarioError, "both on B1"),
    ],
)
def test_refusals(rows, keys, error, words):
    with pytest.raises(error, match=words):
        board("move", rows, **keys)


def test_the_search_looks_at_no_more_of_a_larger_board():
    def looked_at(side):
        position = position_of(on_board("move", "/".join(["." * side] * side), who={"at": "O15"}), {})
        search = SpaceSearch(position, position.pieces[0])
        search.ends(5)
        return len(search._entries)

    assert looked_at(30) == looked_at(100) == 11 * 11


@pytest.mark.fuzz
@SEEDED
@given(
    st.randoms(use_true_random=True), st.sampled_from(["square", "hex"]), st.integers(0, 14), st.booleans()
)
def test_reach_and_route_agree_with_networkx(random, grid, inches, ignoring):
    rows = [random.choices("....BBFORW", k=7) for _ in range(6)]
    start, other, goal = random.sample(oracles.cells(rows), 3)
    for x, y in (start, other):
        rows[y][x] = random.choice(".FW")
    readings = {
        "tbs-diagonal": random.choice(["one", "none"]),
        "tbs-pass-combatants": random.choice(["no", "yes"]),
        "tbs-last-space": random.choice(["pay", "enter"]),
    }
    answer = rule_on(
        on_board(
            "move",
            oracles.as_map(rows),
            grid=grid,
            who={"at": oracles.name(start), "powers": ["ignore-terrain"] if ignoring else []},
            others=[{"name": "Rex", "at": oracles.name(other)}],
            readings=readings,
            inches=inches,
            to=oracles.name(goal),
        )
    ).answer
    wanted = oracles.board_reach(grid, rows, start, (inches + 1) // 2, [other], ignoring, readings)
    assert answer["reach"] == wanted
    assert set(answer["prone"]) == {
        oracles.name((x, y)) for x, y in map(oracles.place, wanted) if rows[y][x] == "W"
    }
    assert answer["legal"] == (oracles.name(goal) in wanted)
    if answer["legal"]:
        path = [oracles.place(space) for space in answer["path"]]
        graph = oracles.touching(grid, rows, readings["tbs-diagonal"] == "one")
        assert (path[0], path[-1]) == (start, goal)
        assert all(graph.has_edge(*leg) for leg in pairwise(path))
        paid = sum(1 if ignoring or rows[y][x] == "." else 2 for x, y in path[1:])
        assert paid == answer["cost"] == wanted[oracles.name(goal)]


def test_each_event_of_a_move_is_on_the_step_for_its_space():
    ruling = board("move", ". . . O4 O9 F", inches=16, to="F1", rolls=[5, 9])
    assert events_by_rule(ruling) == [
        ("tbs.board.move", Moved("Gorgo", ("A1", "B1", "C1"), "its move")),
        ("tbs.board.object.move", Moved("Gorgo", ("C1", "D1"), "its move")),
        ("tbs.board.object.crush", Rolled("d10", 5, "stepping on an object")),
        ("tbs.board.object.crush", TerrainChanged("D1", ".", "the object is crushed")),
        ("tbs.board.object.move", Moved("Gorgo", ("D1", "E1"), "its move")),
        ("tbs.board.object.crush", Rolled("d10", 9, "stepping on an object")),
        ("tbs.board.forest.move", Moved("Gorgo", ("E1", "F1"), "its move")),
    ]
    assert (ruling.after.get("Gorgo.at"), terrain(ruling.after)) == ("F1", [".", ".", ".", ".", "O9", "F"])
    assert ruling.after.get("ask") == {"piece": "Gorgo", "inches": 16}


def test_a_move_with_no_destination_waits_for_one():
    start = on_board("move", ".F..", inches=6)
    ruling = rule_on(start)
    assert (ruling.after, ruling.events) == (None, ())
    assert (ruling.needs.kind, ruling.needs.player) == ("decision", "Gorgo")
    assert ruling.needs.options == ("A1", "B1", "C1")
    assert rule_on(start.change(ruling.needs.choose("C1"))).after.get("Gorgo.at") == "C1"


def test_a_move_waits_for_a_d10_for_each_object_that_has_none():
    start = on_board("move", ". O5 O5 O5", inches=12, to="D1", rolls=[6])
    ruling = rule_on(start)
    assert ruling.after is None
    assert [die.faces for die in ruling.needs.dice] == [tuple(range(1, 11))] * 2
    assert terrain(rule_on(start.change(ruling.needs.enter([5, 10]))).after) == [".", ".", "O5", "."]


def test_a_character_waits_for_no_roll():
    after = board("move", ". O1", who={"kind": "character"}, inches=4, to="B1").after
    assert (after.get("Gorgo.at"), terrain(after)) == ("B1", [".", "O1"])


def test_an_object_with_no_toughness_is_rolled_for_and_left_to_the_reader():
    assert board("move", ".O", inches=4, to="B1").needs.kind == "chance"
    assert terrain(board("move", ". O", inches=4, to="B1", rolls=[10]).after) == [".", "O"]


def test_a_move_that_is_too_far_does_nothing_and_waits_for_nothing():
    ruling = board("move", ". O1 .", inches=4, to="C1")
    assert (ruling.answer["legal"], ruling.events, ruling.after, ruling.needs) == (False, (), None, None)


def test_staying_put_is_a_move_with_no_events():
    ruling = board("move", "..", inches=4, to="A1")
    assert ruling.events == ()
    assert ruling.after.get("ask") == {"piece": "Gorgo", "inches": 4}


def test_a_walk_is_twice_the_distance_and_a_run_three_times():
    walk, run = (board("move", "......", who={"distance": 3}, pace=pace) for pace in ("walk", "run"))
    assert (walk.answer["allowance"], run.answer["allowance"]) == (3, 5)
    assert cited(run)[0] == "tbs.assume.pace"
