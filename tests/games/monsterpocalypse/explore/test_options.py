"""A model's attacks, best first."""

from fractions import Fraction

import pytest

from rules_kit import ScenarioError
from tests.games.monsterpocalypse.explore.brute_force import rolls
from tests.games.monsterpocalypse.scenes import monster, piece, scene, unit
from tests.support import cited, rule_on

BIG = {
    "spd": 4,
    "def": 8,
    "health": 11,
    "brawl": {"action": 7, "boost": 4},
    "power": {"action": 7, "boost": 2},
}
TANK = {"spd": 3, "def": 3, "blast": {"rng": 4, "action": 2, "boost": 1}}
TOWERS = [piece("building", at, at, **{"def": 6}) for at in ("I2", "I4")]
FACE_OFF = scene(
    "options",
    [10, 6],
    [monster("Titan", "B3", **BIG), monster("Foe", "D3", "blue", **BIG), *TOWERS],
    piece="Titan",
    action_pool=6,
    power_pool=4,
)


def chance(action, boost, power, defense):
    return sum(share for (total, _), share in rolls(action, boost, power).items() if total >= defense)


def best(scenario):
    return rule_on(scenario).answer["options"][0]


def test_a_throw_onto_two_towers_beats_a_surer_brawl():
    ruling = rule_on(FACE_OFF)
    throw, brawl = ruling.answer["options"][:2]
    assert throw["ask"] == {
        "attacker": ["Titan"], "type": "throw", "target": "Foe", "action": 6, "power": 4, "to": "H3",
    }  # fmt: skip
    assert (throw["expected_damage"], throw["expected_power_dice"]) == (
        5 * chance(6, 2, 4, 8),
        4 * chance(6, 2, 4, 8),
    )
    assert brawl["expected_damage"] == brawl["hit_chance"] == chance(6, 4, 4, 8) > throw["hit_chance"]
    assert "monpoc.assume.ranking" in cited(ruling)


def test_the_pools_come_from_the_state_unless_the_ask_gives_them():
    state = {"players": {"red": {"unit_pool": 7, "power_pool": 1}}}
    held = FACE_OFF.change({"state": state, "ask": {"piece": "Titan"}})
    assert best(held)["hit_chance"] == chance(3, 4, 1, 8)
    richer = best(held.change({"ask.power_pool": 4}))
    assert richer["hit_chance"] == chance(3, 2, 4, 8)
    assert rule_on(held.change({"question": "attack", "ask": richer["ask"]})).answer["legal"]


def test_one_more_die_and_the_cheaper_spends():
    spends = rule_on(FACE_OFF).workings.options[0].spends()
    assert {label: one.figures["hit_chance"] for label, one in spends.one_more} == {
        "+1 Action Die": chance(7, 2, 4, 8),
        "+1 Power Die": chance(6, 2, 5, 8),
    }
    dice = [(one.move.ask["action"], one.move.ask["power"]) for one in spends.cheaper]
    assert dice[:5] == [(5, 4), (4, 4), (3, 4), (2, 4), (1, 4)]
    assert spends.cheaper[5].figures["expected_damage"] == chance(1, 2, 3, 8)


def test_options_after_an_advance():
    apart = FACE_OFF.change({"Titan.at": "A1"})
    assert not rule_on(apart).workings.options
    moved = rule_on(apart.change({"ask.to": "B3"}))
    assert moved.answer["options"][0] == best(FACE_OFF)
    assert "rampage" not in [one["ask"]["type"] for one in moved.answer["options"]]
    assert rule_on(apart.change({"ask.to": "G5"})).answer == {"legal": False, "options": []}


def test_a_hopeless_attack_spends_one_die_and_a_team_does_better():
    tanks = [unit(name, at, **TANK) for name, at in (("Able", "B2"), ("Baker", "B4"), ("Far", "A6"))]
    ruling = rule_on(scene("options", [10, 6], [*tanks, monster("Foe", "F3", "blue", **BIG)], piece="Able"))
    team, alone = ruling.answer["options"]
    assert (team["ask"]["attacker"], team["hit_chance"]) == (["Able", "Baker"], chance(4, 2, 0, 8))
    assert (alone["ask"]["action"], alone["hit_chance"]) == (1, Fraction(0))


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"Titan.attacked": True}, "monpoc.base.one-attack"),
        ({"ask.action_pool": 0}, "monpoc.base.attack-dice"),
    ],
)
def test_it_says_why_there_is_no_attack(changes, rule):
    ruling = rule_on(FACE_OFF.change(changes))
    assert ruling.answer["options"] == []
    assert rule in cited(ruling)


def test_an_attack_that_lacks_a_figure_is_left_out_and_the_figure_is_named():
    ruling = rule_on(FACE_OFF.change({"Foe.def": None}))
    assert not ruling.workings.options
    assert "for want of Foe’s DEF" in str(ruling)


@pytest.mark.parametrize("question", ["options", "danger"])
@pytest.mark.parametrize(
    ("changes", "message"),
    [({"ask.piece": "I2"}, "not a monster or a unit"), ({"Titan.at": None}, "not on the map")],
)
def test_only_a_model_on_the_map_can_be_asked_about(question, changes, message):
    with pytest.raises(ScenarioError, match=message):
        rule_on(FACE_OFF.change({"question": question, **changes}))
