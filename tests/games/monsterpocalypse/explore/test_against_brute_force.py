"""Options and danger equal a brute force over `solve`."""

import pytest

from rules_kit import solve
from tests.games.monsterpocalypse.explore import brute_force
from tests.games.monsterpocalypse.explore.boards import crowd
from tests.support import rule_on


def rank_of(option):
    figures = option["expected_damage"], option["expected_power_dice"], option["hit_chance"]
    return (*figures, -option["ask"]["action"] - option["ask"]["power"])


def key_of(ask):
    return "combined" if ask["attacker"][1:] else (ask["type"], ask.get("target"))


def check_options(scenario, pools, **how):
    found = rule_on(scenario).answer["options"]
    expected = brute_force.options(scenario, "Us", pools, **how)
    assert len(found) == len(expected)
    assert {key_of(one["ask"]): rank_of(one) for one in found} == {
        key: one.rank for key, one in expected.items()
    }
    assert list(map(rank_of, found)) == sorted(map(rank_of, found), reverse=True)
    for one in found:
        assert brute_force.weigh(scenario, one["ask"] | pools, **how).rank == rank_of(one)


def check_danger(scenario, pools, places):
    ruling = rule_on(scenario.change({"question": "danger"}))
    found = ruling.answer["danger"]
    assert found.keys() == brute_force.asked(scenario, "advance", piece="Us").answer["reach"].keys()
    enemies = {one["name"]: pools for one in scenario.get("piece") if one.get("side") == "blue"}
    expected = brute_force.danger(scenario, "Us", enemies, list(found)[places])
    assert {place: found[place]["harm"] for place in expected} == expected
    for place in (place for place in found if found[place]["enemy"]):
        staged = ruling.workings.staged(place)
        played = brute_force.weigh(staged, staged.get("ask"), "Us")
        assert (played.harm, played.rank) == (found[place]["harm"], rank_of(found[place]))
        assert solve(staged).answer["legal"]


@pytest.mark.parametrize("kind", ["monster", "unit"])
@pytest.mark.parametrize("seed", range(4))
def test_options_on_a_crowded_board(seed, kind):
    check_options(*crowd(seed, kind, extras=14))


@pytest.mark.parametrize("seed", [0, 1])
def test_options_count_the_reroll_of_precision_strike(seed):
    scenario, pools = crowd(seed, "unit", extras=0)
    check_options(scenario.change({"Us.rules": ["Precision Strike"]}), pools, every_roll=False)


@pytest.mark.full
@pytest.mark.parametrize("kind", ["monster", "unit"])
@pytest.mark.parametrize("seed", range(2))
def test_danger_on_a_crowded_board(seed, kind):
    check_danger(*crowd(seed, kind), places=slice(None, None, 4))
