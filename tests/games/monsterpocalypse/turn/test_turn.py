from contextlib import suppress
from random import Random

import pytest

from rules_kit.core.errors import ScenarioError
from tests import playing
from tests.games.monsterpocalypse.scenes import (
    guards,
    known,
    monster,
    piece,
    press,
    scene,
    unit,
)
from tests.playing import buttons, click, form
from tests.support import cited, rule_on

PIECES = [
    known("Terra Khan", "A2"),
    known("Hammerklak", "G2", "blue", health=2),
    known("G-Tank"),
    known("Belcher", "F5", "blue"),
    piece("building", "Tower", "D1", **{"def": 6}),
    piece("spawn-point", "Gate", "A5", side="red"),
    piece("power-zone", "Zone", "C5"),
]


def turn(**keys):
    return scene("turn", [9, 6], PIECES, side="red", **keys)


@pytest.mark.parametrize(
    ("unit_pool", "allowed"), [(10, ["unit"]), (9, ["unit", "monster"]), (0, ["monster"])]
)
def test_an_activation_needs_a_die_in_its_pool(unit_pool, allowed):
    ruling = rule_on(turn(unit_pool=unit_pool))
    assert ruling.answer["activations"] == list(buttons(turn(unit_pool=unit_pool))) == allowed
    assert {"monpoc.base.pools", "monpoc.base.turn"} <= set(cited(ruling))
    assert rule_on(turn(unit_pool=unit_pool, activation="monster")).answer["legal"] is ("monster" in allowed)


@pytest.mark.parametrize(
    "keys",
    [
        {"phase": "power"},
        {"phase": "attack", "advance": {"piece": "G-Tank"}},
        {"phase": "advancement", "advance": {"piece": "Terra Khan"}},
        {"phase": "advancement", "advance": {"piece": "Belcher"}},
        {"phase": "push", "unit_pool": 2, "push": 3},
    ],
)
def test_what_a_unit_activation_does_not_allow(keys):
    ruling = rule_on(turn(activation="unit", **keys))
    assert (ruling.answer["legal"], cited(ruling)) == (False, ["monpoc.base.turn"])


def test_a_turn_needs_two_sides():
    with pytest.raises(ScenarioError, match="two sides"):
        rule_on(scene("turn", [3, 3], [unit("Tank", "A1")], side="red"))


def test_three_turns_from_the_first_spawn_to_a_win():
    table = press(click(press(turn(), "unit"), "A5"))
    table = press(press(click(press(table, "next"), "C5")), "next")
    table = press(
        table.change({"ask.attack.target": "Belcher", "ask.attack.action": 2, "ask.attack.strikes": 2})
    )
    assert [table.get(path) for path in ("ask.unit_pool", "ask.power_pool", "Belcher.at")] == [7, 1, None]
    table = press(press(table, "next").change({"ask.push": 4}), "end")
    assert [table.get(path) for path in ("ask.side", "ask.enemy_unit_pool", "G-Tank.advanced")] == [
        "blue",
        3,
        None,
    ]
    for button in ("unit", "next", "next", "next", "end", "monster", "do"):
        table = press(table, button)
    assert table.get("ask.power_pool") == 2
    table = press(click(press(press(click(table, "D3")), "step"), "E3"))
    assert table.get("ask.unit_pool") == 4
    table = press(table, "next").change(
        {"Hammerklak.health": 1, "ask.attack.action": 6, "ask.attack.strikes": 9}
    )
    assert not rule_on(table.change({"ask.attack.action": 7})).answer["legal"]
    assert rule_on(press(table)).answer == {"winner": "red"}
    assert not buttons(press(table))


@pytest.mark.fuzz
@pytest.mark.parametrize("kept_in_state", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_random_play_never_gets_stuck(seed, kept_in_state):
    random, table = Random(seed), turn()
    if kept_in_state:
        table = table.change({"ask": None, "state.side": "red"})
    for _ in range(90):
        assert all(path.startswith("ask.") for path in form(table))
        with suppress(ScenarioError):  # A tap that does nothing says why.
            table = click(table, f"{random.choice('ABCDEFGHI')}{random.randint(1, 6)}") or table
        offered = buttons(table)
        if not offered:
            assert "winner" in rule_on(table).answer
            break
        wanted = [key for key in ("do", "roll") if key in offered]
        table = playing.press(table, random.choice(wanted or list(offered)), seed=random.random())
        assert table.get("format") == (2 if kept_in_state else 1)


def _two_monsters_and_a_command_post():
    figures = {"health": 9, "def": 3, "blast": {"rng": 5, "action": 4, "boost": 0}}
    pieces = [
        monster("One", "A1", **figures),
        monster("Two", "A3", **figures),
        monster("Foe", "D2", "blue", **figures),
        known("Martian Command Post", "G1", None),
        *guards("G3", "H3", "I3"),
    ]
    pools = {"unit_pool": 0, "power_pool": 6}
    return scene("turn", [9, 4], pieces, side="red", activation="monster", phase="attack", **pools)


def _blast(table, name, **keys):
    attack = {"attacker": [name], "type": "blast", "target": "Foe", "action": 1, "power": 2, "strikes": 3}
    return table.change({"ask.attack": attack | keys})


@pytest.mark.parametrize(
    ("first", "pools"),
    [({}, [5, 3]), ({"choices": {"Resource Domination": "no"}}, [4, 3]), ({"strikes": 2}, [4, 3])],
)
def test_resource_domination_pays_once_in_a_turn(first, pools):
    after_one = press(_blast(_two_monsters_and_a_command_post(), "One", **first))
    second = _blast(after_one, "Two")
    assert [table.get("ask.power_pool") for table in (after_one, press(second))] == pools
    assert "monpoc.model.martian-command-post.resource-domination" in cited(rule_on(second))
    assert ("ask.attack.choices.Resource Domination" in form(second)) is bool(first)


def test_resource_domination_is_forgotten_when_the_turn_ends():
    table = press(_blast(_two_monsters_and_a_command_post(), "One"))
    assert list(table.get("ask.used")) == ["Resource Domination"]
    assert press(press(table, "next"), "end").get("ask.used") is None


def test_a_deed_may_skip_ahead_to_its_phase_but_never_back():
    advance = {"activation": "monster", "unit_pool": 4, "advance": {"piece": "Terra Khan", "to": "B3"}}
    ruling = rule_on(turn(**advance, phase="power", skip_to="advancement"))
    assert [ruling.after.get(key) for key in ("ask.phase", "ask.skip_to", "Terra Khan.at")] == [
        "advancement",
        None,
        "B3",
    ]
    back = rule_on(turn(**advance, phase="attack", skip_to="advancement"))
    assert (back.answer["legal"], back.steps[0].rule) == (False, "monpoc.base.turn")
    only_looking = advance | {"advance": {"piece": "Terra Khan"}}
    assert rule_on(turn(**only_looking, phase="power", skip_to="advancement")).after is None


def test_a_turn_may_end_from_any_phase():
    after = rule_on(turn(activation="unit", phase="spawn", skip_to="push", push=4)).after
    assert [after.get(f"ask.{key}") for key in ("side", "phase", "enemy_unit_pool")] == ["blue", None, 6]
