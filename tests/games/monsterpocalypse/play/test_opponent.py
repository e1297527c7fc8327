"""The book's choices where a player would see at once what is right."""

from random import Random

from rules_kit.games import solve
from rules_kit.matches.state import State
from tests.games.monsterpocalypse.play.tables import after, game, giant, tank, tower, turn
from tests.games.monsterpocalypse.scenes import piece

FAR_APART = [giant("Rex", "A7"), giant("Foe", "O7", "blue")]


def advice(state):
    found = state.play.advise(state.position, Random(0))
    state.rule_on(found.move)
    return found


def choice(state, deed):
    return advice(state).move.ask[deed]


def test_it_throws_a_monster_into_a_tower_as_the_options_would():
    pieces = [giant("Rex", "A3"), giant("Foe", "C3", "blue"), tower("Tower", "F3")]
    state = game([9, 6], pieces, "monster", "attack", power=4)
    best = solve(state.scenario.change({"question": "options", "ask": {"piece": "Rex"}})).answer["options"][0]
    for attack in (choice(state, "attack"), best["ask"]):
        assert (attack["type"], attack["target"], attack["to"][0]) == ("throw", "Foe", "E")


def test_it_saves_its_power_dice_on_an_easy_target_and_spends_them_to_win():
    easy = game([16, 8], [*FAR_APART, tank("Dot", "C7", "blue")], "monster", "attack", power=8)
    attack = choice(easy, "attack")
    assert (attack["target"], attack["power"]) == ("Dot", 0) and attack["action"] < 7

    def spent(health):
        pieces = [giant("Rex", "A1"), giant("Foe", "E1", "blue", health=health)]
        return advice(game([6, 2], pieces, "monster", "attack", dice=3, power=8))

    assert spent(1).move.ask["attack"]["power"] > spent(4).move.ask["attack"]["power"]
    assert "a hit destroys Foe" in spent(1).why


def test_it_advances_and_then_steps_to_the_side_from_which_a_throw_hits_a_tower():
    pieces = [giant("Rex", "A1"), giant("Foe", "K1", "blue"), tower("Tower", "N1")]
    state = game([16, 2], pieces, "monster", "advancement", power=5)
    assert "step to I1, where it can throw Foe" in advice(state).why
    for deed in ("advance", "step"):
        move = advice(state).move
        assert deed in move.ask
        state = after(state, move)
    assert (state.scenario.get("Rex.at"), choice(state, "attack")["type"]) == ("I1", "throw")


def test_it_stays_where_moving_gains_nothing():
    pieces = [giant("Rex", "C3"), giant("Foe", "E3", "blue")]
    assert set(advice(game([9, 7], pieces, "monster", "advancement")).move.ask) == {"skip_to", "attack"}


def test_a_frail_monster_waits_only_while_the_enemy_has_the_dice_to_finish_it():
    def goes_in(health, enemy_unit_pool):
        pieces = [giant("Rex", "A1", health=health), giant("Foe", "M1", "blue"), tower("Tower", "E3")]
        state = game([14, 4], [*pieces, tower("Block", "I3")], "monster", "advancement", dice=1)
        pools = {"state.players.blue": {"unit_pool": enemy_unit_pool, "power_pool": 4}}
        return "advance" in advice(State(state.scenario.change(pools), {})).move.ask

    assert [goes_in(3, 0), goes_in(3, 10), goes_in(9, 0)] == [False, True, True]


def test_it_goes_round_a_fire_but_through_one_that_bars_the_only_way():
    pieces = [giant("Rex", "A1"), giant("Foe", "S1", "blue"), piece("hazard", "Fire", "D1")]
    for height, damage in ((4, 0), (2, 1)):
        state = game([20, height], pieces, "monster", "advancement", dice=1)
        ruling = state.rule_on(advice(state).move)
        assert (ruling.answer["damage"], ruling.after.get("Rex.at")[0] > "D") == (damage, True)


def test_it_wrecks_a_building_for_power_but_not_one_that_its_units_secure():
    guards = [tank(name, at) for name, at in (("Ann", "E6"), ("Bo", "E7"), ("Cy", "E8"))]
    pieces = [*FAR_APART, tower("Tower", "C7")]
    assert choice(game([16, 8], pieces, "monster", "attack"), "attack")["target"] == "Tower"
    assert "attack" not in advice(game([16, 8], [*pieces, *guards], "monster", "attack")).move.ask


def test_a_third_unit_secures_a_building_and_then_they_all_stay():
    pieces = [*FAR_APART, tower("Tower", "E2"), tank("Ann", "D2"), tank("Bo", "D3"), tank("Cy", "A2")]
    state = game([16, 8], pieces, "unit", "advancement")
    while "advance" in (move := advice(state).move).ask:
        state = after(state, move)
    powering = state.scenario.change({"question": "power-up", "ask": {"side": "red"}})
    assert solve(powering).answer["secured"] == ["Tower"]
    rested = state.scenario.change({f"{name}.advanced": None for name in ("Ann", "Bo", "Cy")})
    assert advice(State(rested, {})).move == turn(skip_to="push", push=10)


def test_a_unit_takes_a_power_zone_unless_it_is_on_fire():
    pieces = [*FAR_APART, tank("Ann", "D2"), piece("power-zone", "Zone", "B1")]
    move, why = advice(game([16, 8], pieces, "unit", "advancement"))
    assert (move.ask["advance"]["to"], "power zone" in why) == ("B1", True)
    burning = game([16, 8], [*pieces, piece("hazard", "Fire", "A1")], "unit", "advancement")
    assert after(burning, advice(burning).move).scenario.get("Ann.at") not in ("B1", None)


def test_units_join_in_against_a_target_that_one_would_miss():
    pieces = [*FAR_APART, tank("Ann", "D2"), tank("Bo", "D3"), tank("Dot", "G2", "blue", **{"def": 4})]
    assert set(choice(game([16, 8], pieces, "unit", "attack"), "attack")["attacker"]) == {"Ann", "Bo"}


def test_it_spawns_on_a_free_point_that_is_not_on_fire():
    points = [piece("spawn-point", at, at, side="red") for at in ("A1", "F1", "J1")]
    pieces = [*FAR_APART, *points, tank("Ann", "F1"), tank("Bo"), piece("hazard", "Fire", "J1")]
    assert choice(game([16, 8], pieces, "unit", "spawn"), "spawn") == {"piece": "Bo", "to": "A1"}


def test_it_moves_an_enemy_off_its_spawn_point_into_a_fire_but_never_an_ally():
    def shoved_to(side):
        pieces = [*FAR_APART, piece("spawn-point", "Gate", "C2", side="red"), tank("Bo")]
        pieces += [tank("Blocker", "C2", side), piece("hazard", "Fire", "A1" if side == "red" else "D3")]
        state, move = game([16, 8], pieces, "unit", "spawn"), turn(spawn={"piece": "Bo", "to": "C2"})
        return state.play.decide(state.asking(move).position, state.rule_on(move).needs)

    assert shoved_to("blue") == "D3"
    assert shoved_to("red") not in ("B1", "B2")


def test_it_activates_the_monster_only_when_that_has_a_good_attack():
    near = [giant("Rex", "A1"), giant("Foe", "E1", "blue"), tower("Tower", "G1")]
    assert choice(game([16, 8], near, dice=5, power=4), "activation") == "monster"
    assert choice(game([16, 8], near[:2], dice=1), "activation") == "unit"
    assert choice(game([16, 8], FAR_APART, dice=2, power=4), "activation") == "unit"
