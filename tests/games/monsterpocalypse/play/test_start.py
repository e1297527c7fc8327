"""Playing on from any position, and the lines of the move list."""

import pytest

from rules_kit import ScenarioError
from rules_kit.matches.state import State
from tests.games.monsterpocalypse.play.tables import game, giant, tank, tower, turn
from tests.games.monsterpocalypse.scenes import known, monster, piece, scene

REX, FOE = giant("Rex", "A1"), giant("Foe", "C1", "blue")
BARE = monster("Foe", "C1", "blue", spd=5, **{"def": 7})


def started(pieces, question="advance", **ask):
    return State.starting(scene(question, [8, 6], pieces, **(ask or {"piece": "Rex"})), {})


def test_a_position_with_no_turn_starts_a_new_one_with_new_dice():
    state = started([giant("Rex", "A1", advanced=True, attacked=True), FOE])
    dice = {"unit_pool": 10, "power_pool": 0}
    assert state.scenario.get("state") == {"side": "red", "players": {"red": dice, "blue": dice}}
    assert not state.scenario.get("Rex.advanced") and not state.scenario.get("Rex.attacked")


def test_a_turn_under_way_goes_on_and_a_game_is_left_as_it_is():
    keys = {"side": "Blue", "activation": "monster", "phase": "attack", "unit_pool": 4, "enemy_power_pool": 3}
    state = started([REX, {**FOE, "attacked": True}], "turn", **keys)
    assert (state.to_play, state.scenario.get("state.players.red.power_pool")) == ("blue", 3)
    assert {deed for move in state.moves() for deed in move.ask} == {"step", "next_phase"}
    assert State.starting(state.scenario, {}).scenario == state.scenario


def test_the_dice_of_an_attack_become_the_pools_of_a_game():
    brawl = {"attacker": ["Rex"], "type": "brawl", "target": "Foe", "action": 2}
    state = started([REX, FOE], "attack", **brawl, action_pool=6, power_pool=2)
    assert state.scenario.get("state.players.red") == {"unit_pool": 4, "power_pool": 2}


@pytest.mark.parametrize(
    ("pieces", "lack"),
    [
        ([REX], "two sides, and this position has 1"),
        ([REX, FOE, giant("Third", "E1", "green")], "two sides, and this position has 3"),
        ([REX, tank("Dot", "E5", "blue")], "Blue has no monster"),
        ([REX, giant("Foe", None, "blue")], "Blue has no monster on the map"),
        ([REX, FOE, tank("Stray", "E5", None)], "Stray belongs to nobody"),
        ([REX, FOE, piece("building", "Hut", "E4")], "Hut.*def"),
        ([REX, BARE], "Foe.*health"),
        ([REX, FOE, known("Rocket Ape", "E5")], "does not know the Rocket Ape's"),
        (
            [REX, {**BARE, "health": 6, "hyper_at": 3, "hyper": {"blast": {"action": 2, "boost": 1}}}],
            "blast, rng",
        ),
    ],
)
def test_a_position_that_cannot_be_played_says_what_it_lacks(pieces, lack):
    with pytest.raises(ScenarioError, match=lack):
        started(pieces)


def told(state, move):
    return state.play.told(state.asking(move).position, state.rule_on(move))


THROW = {"type": "throw", "target": "Foe", "to": "E1", "power": 2}


@pytest.mark.parametrize(
    ("health", "attack", "line"),
    [
        (11, {**THROW, "strikes": [8]}, "Rex throws Foe for 3, +2 Power"),
        (8, {**THROW, "strikes": [8]}, "Rex throws Foe for 3, +2 Power. Foe goes hyper"),
        (3, {**THROW, "strikes": [8]}, "Rex throws Foe for 3, +3 Power. Foe falls"),
        (11, {**THROW, "strikes": [7]}, "Rex throws Foe: a miss"),
        (11, {"type": "brawl", "target": "Dot", "strikes": [2]}, "Rex brawls Dot: a hit, +1 Power"),
        (11, {"type": "stomp", "power": 1, "strikes": [1]}, "Rex stomps: nothing destroyed"),
        (
            11,
            {"type": "rampage", "direction": "S", "power": 1, "strikes": [2]},
            "Rex rampages south: 1 destroyed, +1 Power",
        ),
    ],
)
def test_an_attack_is_told_with_what_came_of_it(health, attack, line):
    pieces = [REX, {**FOE, "health": health}, tower("Tower", "E1"), tank("Dot", "A3", "blue")]
    state = game([8, 6], pieces, "monster", "attack", power=2)
    assert told(state, turn(attack={"attacker": ["Rex"], "action": 3, **attack})) == line


def test_going_on_to_the_next_phase_is_not_worth_a_line():
    state = game([8, 6], [REX, FOE], "monster", "advancement", dice=3)
    assert told(state, turn(next_phase=True)) == ""
    assert told(state, turn(advance={"piece": "Rex", "to": "A4"})) == "Rex to A4"
    assert told(state, turn(skip_to="push", push=2)) == "Pushes 2 dice"
