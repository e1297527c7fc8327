import pytest

from tests.games.monsterpocalypse.scenes import ask, guards, known, monster, piece, press, scene, unit
from tests.playing import click
from tests.support import cited, rule_on

TOWER = piece("building", "Tower", "C3")


@pytest.mark.parametrize(
    ("at", "touch", "rule"),
    [
        ("E3", (True, True, True), "monpoc.base.aligned"),
        ("E4", (True, True, False), "monpoc.base.base-to-base"),
        ("E5", (True, False, False), "monpoc.base.adjacent"),
        ("F3", (False, False, False), "monpoc.assume.distance"),
    ],
)
def test_adjacent_base_to_base_and_aligned(at, touch, rule):
    ruling = ask("relation", [7, 7], [monster("Titan", at), TOWER], piece="Titan", other="Tower")
    assert tuple(ruling.answer[key] for key in ("adjacent", "base_to_base", "aligned")) == touch
    assert rule in cited(ruling)


def test_no_model_is_adjacent_to_itself():
    ruling = ask("relation", [3, 3], [monster("Titan", "A1")], piece="Titan", other="Titan")
    assert (ruling.answer["adjacent"], cited(ruling)) == (False, ["monpoc.faq.self-adjacent"])


@pytest.mark.parametrize(
    ("other", "cover"),
    [(TOWER, True), (monster("Tower", "C3"), True), (monster("Tower", "C3", "blue"), False)],
)
def test_cover_comes_from_buildings_and_allied_monsters(other, cover):
    ruling = ask("relation", [5, 5], [unit("Tank", "B2"), other], piece="Tank", other="Tower")
    assert ruling.answer["cover"] is cover
    assert "monpoc.base.cover" in cited(ruling)


@pytest.mark.parametrize(
    ("around", "gained"),
    [
        (guards("B2", "C2", "D2"), 1),
        ([*guards("B2", "C2"), monster("Titan", "E3")], 0),
        ([*guards("B2", "C2", "D2"), monster("Foe", "E5", "blue")], 0),
    ],
)
def test_securing_takes_three_units_and_no_enemy(around, gained):
    ruling = ask("power-up", [6, 6], [TOWER, *around], side="Red")
    assert ruling.answer["gained"] == gained
    assert "monpoc.base.securing" in cited(ruling)


@pytest.mark.parametrize(("held", "after"), [((0, 3), (1, 2)), ((10, 0), (10, 0))])
def test_units_hold_zones_and_pools_keep_their_limits(held, after):
    zones = [
        piece(kind, at, at)
        for kind, at in (("power-zone", "A1"), ("negative-zone", "B1"), ("power-zone", "C1"))
    ]
    pieces = [*zones, *guards("A1", "B1"), monster("Titan", "C1")]
    ruling = ask("power-up", [4, 2], pieces, side="red", power_pool=held[0], enemy_power_pool=held[1])
    assert (ruling.answer["power_pool"], ruling.answer["enemy_power_pool"]) == after
    assert "monpoc.base.power-up" in cited(ruling)


def spawning(*others, **keys):
    points = [piece("spawn-point", f"Gate {at}", at, side="red") for at in ("A1", "D1")]
    return scene("spawn", [4, 3], [known("Sun Fighter"), *points, *others], piece="Sun Fighter", **keys)


def test_rulebook_page_27_two_spawns_and_a_shove_cost_three_dice():
    first = click(click(spawning(known("G-Tank"), unit("Foe", "A1", "blue"), pool=3), "A1"), "B2")
    assert "monpoc.base.spawn" in cited(rule_on(first))
    assert not rule_on(first.change({"ask.pool": 1})).answer["legal"]
    after = press(click(press(first), "D1"))
    assert [after.get(path) for path in ("ask.pool", "Foe.at", "Sun Fighter.at", "G-Tank.at")] == [
        0,
        "B2",
        "A1",
        "D1",
    ]


def test_a_unit_shoved_into_a_fire_is_destroyed():
    shoving = spawning(unit("Foe", "A1", "blue"), piece("hazard", "Fire", "B2"), to="A1", shove="B2")
    assert "Foe is destroyed" in rule_on(shoving).verdict
    after = press(shoving)
    assert (after.get("Foe.at"), after.get("Sun Fighter.at")) == (None, "A1")


def test_a_monster_blocks_a_spawn_point_and_other_spaces_are_none():
    assert not rule_on(spawning(monster("Foe", "A1", "blue"), to="A1")).answer["legal"]
    assert not rule_on(spawning(to="B1")).answer["legal"]


@pytest.mark.parametrize(("side", "legal"), [("red", True), ("blue", False)])
def test_a_neutral_spawn_point_needs_its_activator(side, legal):
    neutral = [
        piece("spawn-point", "Neutral", "B3"),
        piece("activator", "Switch", "C3"),
        unit("Holder", "C3", side),
    ]
    assert rule_on(spawning(*neutral, to="B3")).answer["legal"] is legal


@pytest.mark.parametrize(
    ("others", "pool", "spaces"),
    [
        ([monster("Foe", "A1", "blue")], None, ["D1"]),
        ([piece("asset", "Crate", "A1")], None, ["D1"]),
        ([unit("Foe", "A1", "blue")], 1, ["D1"]),
        ([unit("Foe", "A1", "blue")], 2, ["A1", "D1"]),
        ([unit("Foe", "A1", "blue"), *guards("B1", "A2", "B2")], None, ["D1"]),
    ],
)
def test_only_the_points_that_a_unit_can_spawn_on_are_offered(others, pool, spaces):
    ruling = rule_on(spawning(*others, pool=pool))
    assert ruling.answer == {"legal": True, "dice": 1, "spaces": spaces}
    assert list(ruling.needs.options) == spaces


def test_when_every_point_is_taken_a_spawn_costs_more_or_is_refused():
    foes = guards("A1", "D1", side="blue")
    assert rule_on(spawning(*foes)).answer["dice"] == 2
    assert not rule_on(spawning(*foes, pool=1)).answer["legal"]
    assert not rule_on(spawning(monster("Foe", "A1", "blue"), monster("Rex", "C1"))).answer["legal"]


def test_moving_an_enemy_off_the_point_may_win_the_discount_that_pays_for_the_spawn():
    pieces = [
        known("G-Tank Elite"),
        known("Skyscraper", "B1"),
        *guards("A1", "A2", "A3"),
        piece("spawn-point", "Gate", "D1", side="red"),
        unit("Foe", "D1", "blue"),
    ]
    waiting = scene("spawn", [5, 3], pieces, piece="G-Tank Elite", to="D1", pool=2)
    ruling = rule_on(waiting)
    assert (ruling.answer["dice"], ruling.needs.options) == (2, ("E1", "E2"))
    assert press(waiting.change({"ask.shove": "E1"})).get("ask.pool") == 0
    assert not rule_on(waiting.change({"ask.shove": "D2"})).answer["legal"]
