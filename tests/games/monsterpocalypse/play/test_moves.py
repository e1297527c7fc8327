"""The list of moves against a brute force over the rulings, and what a game refuses."""

from itertools import permutations, product

import pytest

from rules_kit import ScenarioError
from rules_kit.core.moves import Move
from rules_kit.matches.state import State
from rules_kit.starts import start_scenario
from tests.games.monsterpocalypse.play.tables import after, game, giant, tank, tower, turn
from tests.games.monsterpocalypse.scenes import known, piece

AIMED = ("brawl", "blast", "throw", "body-slam", "ram", "swat")
MONSTERS = [giant("Rex", "A1"), giant("Foe", "C1", "blue", advanced=False)]
CROWD = [
    *MONSTERS,
    tower("Tower", "A3"),
    piece("hazard", "Fire", "D3"),
    tank("Ann", "C3"),
    tank("Bo", "E2"),
    tank("Cy"),
    tank("Dot", "C4", "blue"),
    piece("spawn-point", "Gate", "E2", side="red"),
    piece("spawn-point", "Door", "E1", side="red"),
]


def is_legal(state, move):
    try:
        state.rule_on(move)
    except ScenarioError:
        return False
    return True


def gist(move):
    """A move without what the list leaves to a later choice: its dice, and the order of those who join in."""
    ((deed, keys),) = move.ask.items() or [("", None)]
    if deed == "attack":
        leader, *others = keys["attacker"]
        return deed, leader, frozenset(others), keys["type"], keys.get("target"), keys.get("direction")
    if isinstance(keys, dict):
        return deed, *(keys.get(key) for key in ("piece", "action", "target", "to"))
    return deed, keys


def every_attack(teams, targets, powers):
    aims = [{"type": kind, "target": target} for kind, target in product(AIMED, targets)]
    aims += [{"type": "stomp"}, *({"type": "rampage", "direction": way} for way in "NESW")]
    for team, aim, power in product(teams, aims, powers):
        yield turn(attack={"attacker": list(team), "action": len(team), "power": power, **aim})


def every_move(state, names, attacks):
    yield from (turn(), turn(next_phase=True), turn(activation="unit"), turn(activation="monster"))
    yield from (turn(push=dice) for dice in range(11))
    for name, to in product(names, state.position.grid.spaces):
        yield from (turn(**{deed: {"piece": name, "to": to}}) for deed in ("spawn", "advance"))
        yield turn(step={"piece": name, "to": to, "dice": 10})
    yield from attacks


def check_list(state, tried, *, also=()):
    """`also` are the moves that say more or less than the list does, and come to the same."""
    listed = list(state.moves())
    assert [move for move in listed if not is_legal(state, move)] == []
    legal = {gist(move) for move in tried if is_legal(state, move)}
    assert legal - set(also) == {gist(move) for move in listed}
    return listed


@pytest.mark.parametrize(
    ("phase", "dice", "power", "deeds"),
    [
        ("advancement", 2, 0, {"next_phase"}),
        ("attack", 3, 2, {"next_phase", "attack"}),
        ("attack", 3, 0, {"next_phase", "attack"}),
        ("attack", 0, 2, {"next_phase"}),
    ],
)
def test_a_hemmed_in_monster_has_just_the_moves_that_are_listed(phase, dice, power, deeds):
    state = game([6, 4], CROWD, "monster", phase, dice=dice, power=power)
    attacks = every_attack([["Rex"]], ["Foe", "Tower", "Ann", "Dot"], range(3))
    listed = check_list(state, every_move(state, ["Rex"], attacks))
    assert {deed for move in listed for deed in move.ask} == deeds


def test_steps_across_a_fire_that_changes_its_form_are_listed_as_they_are_ruled():
    pieces = [giant("Rex", "A1", health=6), giant("Foe", "F3", "blue"), piece("hazard", "Fire", "C1")]
    state = game([7, 4], pieces, "monster", "advancement", dice=3)
    listed = check_list(state, every_move(state, ["Rex"], ()))
    assert turn(step={"piece": "Rex", "dice": 3, "to": "D1"}) in listed


@pytest.mark.parametrize(("phase", "dice"), [("spawn", 1), ("spawn", 2), ("advancement", 0), ("attack", 2)])
def test_units_have_just_the_moves_that_are_listed(phase, dice):
    state = game([6, 4], CROWD, "unit", phase, dice=dice)
    teams = [*permutations(["Ann", "Bo"], 1), *permutations(["Ann", "Bo"], 2)]
    attacks = every_attack(teams, ["Foe", "Tower", "Dot"], [0]) if phase == "attack" else ()
    assert len(check_list(state, every_move(state, ["Ann", "Bo", "Cy"], attacks))) > 1


@pytest.mark.parametrize(
    ("activation", "phase", "dice", "count", "also"),
    [
        (None, None, 0, 1, [("", None), ("push", 0)]),
        (None, None, 4, 2, [("", None), ("push", 0)]),
        ("monster", "power", 4, 1, [("push", 0), ("activation", "monster")]),
        ("unit", "push", 3, 4, [("", None), ("activation", "unit")]),
    ],
)
def test_the_moves_that_are_no_models_are_listed(activation, phase, dice, count, also):
    state = game([6, 4], CROWD, activation, phase, dice=dice)
    assert len(check_list(state, every_move(state, [], ()), also=also)) == count


def test_each_use_of_an_action_is_listed():
    pieces = [*MONSTERS, known("Repair Truck", "C3", advanced=True), piece("hazard", "Fire", "D3")]
    pieces += [piece("hazard", "Blaze", "A3"), piece("hazard", "Far", "F1")]
    state = game([7, 4], pieces, "unit", "advancement", dice=2)
    targets = [one["name"] for one in pieces]
    uses = (turn(action={"piece": "Repair Truck", "action": "Repair", "target": name}) for name in targets)
    listed = check_list(state, every_move(state, [], uses))
    assert [move.ask["action"]["target"] for move in listed[:-1]] == ["Fire", "Blaze"]


def test_each_placing_in_set_up_is_listed():
    state = State.starting(start_scenario("starter-city").change({"state": {"roll_winner": "blue"}}), {})
    corners = ["F3", "G3", "B3", "K10", "A1"]  # Green, half on green, yellow, green and open.
    tried = [
        Move("set-up", {"piece": name, "to": to})
        for name in ("Blue flats 2", "Red flats 2")
        for to in corners
    ]
    listed = list(state.moves())
    assert len(listed) == 6 * 8  # Each of Blue's buildings, on each green foundation.
    assert [move for move in tried if is_legal(state, move)] == [tried[0], tried[3]]
    assert [move for move in tried if move in listed] == [tried[0], tried[3]]


def forced(state):
    return state.play.forced(state.position)


def test_empty_phases_are_skipped_and_a_choice_is_not():
    state, made = game([6, 4], MONSTERS, dice=0), []
    while move := forced(state):
        made.append(move.ask)
        state = after(state, move)
    assert made == [{"activation": "unit"}, *[{"next_phase": True}] * 3]
    assert state.scenario.get("state.phase") == "push"
    assert forced(game([6, 4], MONSTERS, dice=4)) is None
    assert forced(game([6, 4], CROWD, "unit", "spawn", dice=1)) is None
    assert forced(game([6, 4], CROWD, "unit", "spawn", dice=0)) == turn(next_phase=True)


BRAWL = {"attacker": ["Rex"], "type": "brawl", "target": "Foe", "action": 2}


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (turn(attack={**BRAWL, "power": 5}, power_pool=5), "cannot set power_pool"),
        (turn(attack={**BRAWL, "power": 5, "power_pool": 5}), "Power Pool holds at most 1"),
        (turn(attack={**BRAWL, "action": 7, "action_pool": 7}), "holds only 2"),
        (turn(attack={**BRAWL, "strikes": [13]}), "more strikes than its dice can show"),
        (turn(attack={**BRAWL, "errata": False}), "with the errata"),
        (turn(next_phase=True, unit_pool=0), "cannot set unit_pool"),
        (turn(next_phase=True, enemy_power_pool=3), "cannot set enemy_power_pool"),
        (turn(next_phase=True, side="blue"), "cannot set side"),
        (turn(next_phase=True, activation="unit"), "cannot set activation"),
        (turn(advance={"piece": "Rex", "to": "A3"}, phase="advancement"), "cannot set phase"),
        (turn(advance={"piece": "Rex", "to": "A3"}, skip_to="advancement"), "No Advancement Phase is still"),
        (turn(step={"piece": "Rex", "to": "A4", "dice": 9}), "cannot step"),
        (turn(step={"piece": "Rex", "to": "A1", "dice": 2}), "on A1 already"),
        (Move("attack", BRAWL), "part of a turn"),
        (Move("new-turn", {}), "part of a turn"),
    ],
)
def test_a_move_that_would_cheat_is_refused(move, reason):
    with pytest.raises(ScenarioError, match=reason):
        game([6, 5], MONSTERS, "monster", "attack", dice=2, power=1).rule_on(move)


def test_the_best_roll_that_the_dice_can_show_is_taken():
    state = game([6, 5], MONSTERS, "monster", "attack", dice=2)
    assert after(state, turn(attack={**BRAWL, "strikes": [12]})).scenario.get("Foe.health") == 10


def test_nobody_names_the_winner_of_the_roll_or_plays_before_set_up():
    state = State.starting(start_scenario("starter-city"), {})
    with pytest.raises(ScenarioError, match="the dice say who won"):
        state.rule_on(Move("set-up", {"roll_winner": "red", "piece": "Red flats 1", "to": "F3"}))
    with pytest.raises(ScenarioError, match="set up first"):
        state.rule_on(turn(side="red", activation="unit"))
