"""Options and danger, against a brute force that uses nothing but `solve` on moves and attacks."""

from random import Random

import pytest

from rules_kit import ScenarioError, solve
from tests.driving import lives_of
from tests.games.toy_battle.common.test_tag import both_conversions, tag
from tests.games.toy_battle.scenes import random_scene, scene
from tests.support import cited, rule_on

FIRST_LINE = {"spaces": 1, "pips": 2}  # Of the two tables for close combat.


def asking(scenario, question, ask):
    return scenario.change({"question": question, "ask": ask})


def standing(scenario, name, place):
    keys = {"legs": place.split("+")} if "+" in place else {"at": place}
    return scenario.change({f"{name}.{key}": value for key, value in keys.items()})


def with_turn(scenario, name):
    return scenario.change({"state.turn": name}) if scenario.get("state") else scenario


def places(scenario, name, ask):
    move = {"piece": name, "pace": ask.get("pace", "run")}
    return solve(asking(with_turn(scenario, name), "move", move)).answer["reach"]


def rivals(scenario, name):
    return [piece["name"] for piece in scenario.get("piece") if piece["name"] != name]


def badness(answer):
    return -answer.get("points", 0), answer["modifier"], answer.get("half_cover", False)


def attacks(scenario, name, targets, ask):
    """Each attack that gets there, as its badness and its ask."""
    for target in targets:
        for kind, key in (("ranged", "range_inches"), ("close", "reach_inches")):
            if kind == "close" and scenario.get("state"):
                continue
            attack = {"from": name, "to": target, "attack": kind} | (
                {"inches": ask[key]} if key in ask else {}
            )
            answer = solve(asking(with_turn(scenario, name), "range", attack)).answer
            is_near = any(answer.get(unit, 99) <= most for unit, most in FIRST_LINE.items())
            if answer["in_range"] and not answer["blocked"] and (kind == "ranged" or key in ask or is_near):
                yield badness(answer), attack


def any_case(game, seed):
    random = Random(seed)
    ask = {"piece": "Gorgo"} | random.choice(
        [{}, {"pace": "walk"}, {"range_inches": random.randint(0, 9), "reach_inches": random.randint(1, 9)}]
    )
    return random_scene(game, random, in_tag=seed % 2), ask


@both_conversions
@pytest.mark.parametrize("seed", range(16))
def test_options_are_every_attack_best_first_here_and_after_each_move(game, seed):
    start, ask = any_case(game, seed)
    for place in [None, *places(start, "Gorgo", ask)]:
        there = standing(start, "Gorgo", place) if place else start
        expected = sorted(attacks(there, "Gorgo", rivals(start, "Gorgo"), ask), key=lambda one: one[0])
        found = rule_on(asking(start, "options", ask | ({"to": place} if place else {}))).answer["options"]
        assert [(badness(option), option["ask"]) for option in found] == expected


@both_conversions
@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(n, marks=pytest.mark.full) for n in range(8, 40))]
)
def test_danger_is_the_worst_of_every_rivals_every_move_and_attack(game, seed):
    start, ask = any_case(game, seed)
    ruling = rule_on(asking(start, "danger", ask))
    assert set(ruling.answer["danger"]) == set(places(start, "Gorgo", ask))
    for place, threat in ruling.answer["danger"].items():
        there = standing(start, "Gorgo", place)
        every = [
            (bad, rival, its_place, attack)
            for rival in rivals(start, "Gorgo")
            for its_place in places(there, rival, ask)
            for bad, attack in attacks(standing(there, rival, its_place), rival, ["Gorgo"], ask)
        ]
        if not every:
            assert (threat["enemy"], threat["ask"], threat["modifier"]) == (None, None, None)
            continue
        assert badness(threat) == min(one[0] for one in every)
        assert (badness(threat), threat["enemy"], threat["from"], threat["ask"]) in every
        assert badness(rule_on(ruling.workings.staged(place)).answer) == badness(threat)


def test_the_modifier_comes_before_cover_but_in_tag_points_come_first():
    def targets(scenario):
        ruling = rule_on(scenario)
        assert "tbs.assume.options" in cited(ruling)
        return [option["ask"]["to"] for option in ruling.answer["options"]]

    others = [{"name": "Far", "at": "G2", "distance": 1}, {"name": "Wooded", "at": "D1", "distance": 1}]
    rows = ". . . F . . . / . . . . . . ."
    free = scene("tbs-board", "options", rows, who={"at": "A2", "distance": 1}, others=others, piece="Gorgo")
    assert targets(free) == ["Wooded", "Far"]
    assert targets(free.change({"state": {"turn": "Gorgo"}})) == ["Far", "Wooded"]


@both_conversions
def test_options_after_a_forbidden_move_give_its_reason(game):
    onto_rex = rule_on(asking(tag(game, "move"), "options", {"piece": "Gorgo", "to": "D1"}))
    assert onto_rex.answer == {"legal": False, "options": []}
    assert "Rex" in onto_rex.steps[-1].text
    again = asking(tag(game, "move", state={"moved": True}), "options", {"piece": "Gorgo", "to": "B1"})
    assert cited(rule_on(again)) == ["tbs.assume.tag-turn"]


@both_conversions
@pytest.mark.parametrize(
    ("state", "piece", "enemy"),
    [
        ({"round": 3}, "Gorgo", "Rex"),
        ({"round": 3, "turn": "Rex"}, "Rex", None),
        ({"round": 2, "turn": "Rex"}, "Rex", "Gorgo"),
        ({"round": 3, "turn": "Rex"}, "Gorgo", "Rex"),
        ({"round": 4}, "Gorgo", None),
    ],
)
def test_in_tag_only_a_rival_with_a_turn_left_is_a_danger(game, state, piece, enemy):
    ruling = rule_on(asking(tag(game, "move", state=state), "danger", {"piece": piece}))
    assert {threat["enemy"] for threat in ruling.answer["danger"].values()} == {enemy}
    assert "tbs.assume.danger" in cited(ruling)


@both_conversions
def test_in_tag_a_piece_that_has_moved_has_only_its_own_place(game):
    moved = asking(tag(game, "move", state={"moved": True}), "danger", {"piece": "Gorgo"})
    assert list(rule_on(moved).answer["danger"]) == ["A1"]


def test_danger_says_what_it_lacks_and_what_is_too_large():
    free = asking(tag("tbs-board", "move").change({"state": None}), "danger", {"piece": "Gorgo"})
    with pytest.raises(ScenarioError, match='"Rex" needs a distance'):
        solve(free.change({"Rex.distance": None}))
    with pytest.raises(ScenarioError, match="the limit is 2,000,000 pairs"):
        solve(free.change({"board": {"size": [40, 40]}, "Rex.distance": 30, "Gorgo.distance": 30}))


def test_the_chapter_says_what_its_positions_show(tmp_path):
    three, hiding, _, wall = lives_of("toy-battle/09b-options", tmp_path)
    options = rule_on(three.scenario).answer["options"]
    assert [(one["ask"]["to"], one["modifier"], one["half_cover"]) for one in options] == [
        ("Krakka", -1, True),
        ("Zed", 0, False),
    ]
    cornered = hiding.scenario.change({"Gorgo.at": "D1", "ask.pace": "run"})
    assert rule_on(cornered).answer["danger"]["D1"]["modifier"] == -1
    assert rule_on(wall.scenario).answer["options"] == []
    assert rule_on(wall.scenario.change({"ask.to": "C2"})).answer["options"]
