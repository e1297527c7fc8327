"""The events of an attack on the board, what it waits for, and the position afterwards."""

import pytest

from rules_kit import ScenarioError
from tests.games.gammarauders.scenes import (
    HAND,
    do,
    piece,
    scene,
    terrain_at,
    told,
)
from tests.playing import figure
from tests.support import rule_on

RED = piece("Red", "bioborg", side="Red", weapon=4, mounts=3, pods=2)
BLUE = piece("Blue", "bioborg", side="Blue", weapon=4)
CARRIER = piece("Blue", "soldier", side="Blue", carrying_pod=True)


def attack(terrain, *pieces, rolls=(6, 1), **keys):
    keys = {
        "attacker": "Red",
        "target": "Blue",
        "attacker_rolled": rolls[0],
        "defender_rolled": rolls[1],
    } | keys
    return scene("attack", terrain, *pieces, **keys)


def after(*args, **keys):
    """The pieces by name in the turn after an attack. The next question must be a legal move."""
    scenario = rule_on(attack(*args, **keys)).after
    assert (scenario.get("question"), rule_on(scenario).answer["legal"]) == ("move", True)
    scenario = rule_on(scenario.change({"question": "new-turn"})).after or scenario
    return {one["name"]: one for one in scenario.get("piece")}


def test_an_attack_waits_for_the_dice_the_knock_down_the_card_and_the_retreat_in_turn():
    pieces = RED | {"at": "B1"}, BLUE | {"at": "B1"}
    state = {"players": {"Red": {"cards": 1}, "Blue": {"cards": 1, "reinforcements": HAND[:2]}}}
    scenario = attack("...", *pieces, rolls=(None, None), attacker_pods=1, push_over=True, state=state)
    whole = [
        ("term.pod-burning", ["paid"]),
        ("base.attacks", ["changed"]),
        ("battle.tie", ["rolled", "rolled"]),
        ("battle.loser-weapon", ["changed", "changed"]),
        ("option.push-roll", ["rolled", "changed"]),
        ("battle.winner-card", ["changed", "changed"]),
        ("battle.loser-retreat", ["moved"]),
    ]
    for dice, faces, done in [(["d6"] * 3, [5, 3, 2], 0), (["d6"] * 2, [4, 4], 4), (["d3"], [2], 5)]:
        ruling = rule_on(scenario)
        assert [die.name for die in ruling.needs.dice] == dice
        assert told(ruling) == whole[:done]
        scenario = scenario.change(ruling.needs.enter(faces))
    ruling = rule_on(scenario)
    assert (ruling.needs.player, sorted(ruling.needs.options)) == ("Blue", ["A1", "C1"])
    assert told(ruling) == whole[:6]
    ruling = rule_on(scenario.change(ruling.needs.choose("A1")))
    assert told(ruling) == whole
    assert ruling.after.get("piece") == [
        RED | {"at": "B1", "pods": 1, "attacked": True},
        piece("Blue", "bioborg", "A1", side="Blue", prone=True, disarmed=True),
    ]
    assert ruling.after.get("state.players") == {
        "Red": {"cards": 1, "reinforcements": [HAND[1]]},
        "Blue": {"cards": 1, "reinforcements": [HAND[0]]},
    }


@pytest.mark.parametrize(("terrain", "end"), [(".", "A1"), ("..", "B1")])
def test_with_one_place_or_none_to_retreat_to_there_is_nothing_to_decide(terrain, end):
    assert after(terrain, RED, BLUE)["Blue"]["at"] == end


def test_a_soldier_who_beats_a_carrier_holds_the_pod():
    winner = piece("Red", "soldier", side="Red")
    assert after("..", winner, CARRIER) == {"Red": winner | {"carrying_pod": True}}


def test_the_leader_takes_a_won_pod_before_its_support():
    pieces = after("..", piece("Mate", "soldier", side="Red"), piece("Red", "veteran", side="Red"), CARRIER)
    assert [name for name, one in pieces.items() if one.get("carrying_pod")] == ["Red"]


def test_winning_carriers_take_a_pod_each_and_the_rest_lie_there():
    winners = [
        piece("Red", "soldier", side="Red", carrying_pod=True),
        piece("Free", "veteran", side="Red"),
        piece("Far", "soldier", "B1", side="Red"),
        piece("Tank", "hover-tank", side="Red"),
    ]
    losers = [CARRIER | {"name": name} for name in ("Blue", "Second", "Third")]
    pieces = after("..", *winners, *losers)
    assert [name for name, one in pieces.items() if one.get("carrying_pod")] == ["Red", "Free"]
    assert pieces["Pod 1"] == piece("Pod 1", "pod", pods=2)
    steps = rule_on(attack("..", *winners, *losers)).steps
    assert [step.rule for step in steps if "2 Pods, which will lie in A1" in step.text] == [
        "gamma.assume.aftermath"
    ]


def test_a_pod_that_nobody_can_carry_lies_where_its_carrier_fell():
    """The beaten attacker shot from next door, but its Soldier was in the target's space."""
    shooter = piece("Red", "hover-tank", "A1", side="Red")
    carrier = piece("Runner", "soldier", "B1", side="Red", carrying_pod=True)
    pieces = after("..", shooter, carrier, piece("Blue", "transport", "B1", side="Blue"), rolls=(1, 6))
    assert list(pieces) == ["Blue", "Pod 1"]
    assert pieces["Pod 1"]["at"] == "B1"


def test_a_vehicle_that_is_lost_or_retreats_leaves_its_pod():
    tank = piece("Blue", "hover-tank", side="Blue")
    loaded, pod = tank | {"carrying_pod": True}, piece("Pod 1", "pod", pods=1)
    assert after("..", RED, loaded) == {"Red": RED, "Pod 1": pod}
    tied = after("..", RED, loaded, attacker="Blue", target="Red", rolls=(4, 1))  # 5 each.
    assert tied == {"Red": RED, "Blue": tank | {"at": "B1"}, "Pod 1": pod}


@pytest.mark.parametrize(
    ("others", "asked"),
    [
        ([], "Red"),
        ([piece("Guard", "soldier", "C1", side="Blue")], "Guard"),
        ([piece("Hoag", "bioborg", "C1", side="Blue", stunned=True)], "Red"),
    ],
)
def test_after_a_fortress_wins_the_question_is_about_a_piece_that_can_move(others, asked):
    fortress = piece("Blue", "fortress", side="Blue", weapon=4)
    scenario = rule_on(attack("C..", RED, fortress, *others, rolls=(1, 6))).after
    assert scenario.get("ask") == {"piece": asked}
    assert len(rule_on(scenario).answer["reach"]) > 1
    assert (terrain_at(scenario, "A1"), scenario.get("Blue"), scenario.get("Red.at")) == ("X", fortress, "B1")


def test_a_bioborg_burns_only_its_own_pods():
    home = piece("Home", "fortress", side="Red", pods=4)
    pieces = after("..", RED, BLUE | {"pods": 2}, home, attacker_pods=2, defender_pods=1, rolls=(18, 2))
    assert [one.get("pods") for one in pieces.values()] == [None, 1, 4]
    assert not rule_on(attack("..", RED, BLUE, home, attacker_pods=3)).answer["legal"]


def test_the_cheapest_popcorn_is_lost_and_the_rest_flees_with_its_bioborg():
    """Red's 6 + 5 beats Blue's 1 + 4 + 4 by 2."""
    loser = BLUE | {"escort": ["transport", "soldier"]}
    support = piece("Jet", "gamma-jet", side="Blue"), CARRIER | {"name": "Runner"}
    pieces = after("..", RED | {"weapon": 5}, loser, *support)
    assert (pieces["Blue"]["escort"], "Jet" in pieces) == (["transport"], False)
    assert (pieces["Blue"]["at"], pieces["Runner"]["at"], pieces["Runner"]["carrying_pod"]) == (
        "B1",
        "B1",
        True,
    )


def test_the_thrower_chooses_and_the_popcorn_retreats_by_itself():
    """Red's 3 + 3 + 2 beats Blue's 4 + 2 + 1 by 1."""
    soldiers = [piece(name, "soldier", "B1", side="Blue") for name in ("One", "Two")]
    parts = "W..", RED | {"at": "B1"}, BLUE | {"at": "B1"}, *soldiers
    keys = {"unarmed": True, "option": "throw", "knock_down_roll": "no-doubles", "rolls": (2, 1)}
    assert rule_on(attack(*parts, **keys)).needs.player == "Red"
    pieces = after(*parts, retreat="A1", **keys)
    assert pieces["Blue"] == piece("Blue", "bioborg", "A1", side="Blue", stunned=True, disarmed=True)
    assert (pieces["Two"]["at"], pieces["Red"]["pods"]) == ("C1", 1)


def test_a_prone_rammer_stands_charges_loses_and_falls_again():
    keys = {"ram": True, "knock_down_roll": "doubles", "rolls": (1, 6)}
    ruling = rule_on(attack("...", RED | {"prone": True}, BLUE | {"at": "C1"}, **keys))
    assert told(ruling)[:2] == [("option.stand-move", ["changed"]), ("option.ram-declare", ["moved"])]
    expected = piece("Red", "bioborg", "B1", side="Red", mounts=3, pods=2, prone=True, ram_stunned=True)
    assert ruling.after.get("Red") == expected | {"attacked": True, "disarmed": True}


@pytest.mark.parametrize(
    ("before", "afterwards", "claimed"),
    [
        ({"red": {"cards": 1}, "Blue": {"cards": 3}}, {"red": {"cards": 2}, "Blue": {"cards": 2}}, 1),
        ({"Red": {"cards": 1}, "Blue": {}}, {"Red": {"cards": 1}, "Blue": {}}, 0),
        ({"Blue": {"cards": 3}}, {"Blue": {"cards": 3}}, 1),
    ],
)
def test_a_card_changes_hands_if_the_state_holds_both_and_the_loser_has_one(before, afterwards, claimed):
    ruling = rule_on(attack("..", RED, BLUE, state={"players": before}))
    assert (ruling.after.get("state.players"), ruling.answer["cards_claimed"]) == (afterwards, claimed)


def test_the_card_that_is_drawn_must_be_in_the_hand():
    with pytest.raises(ScenarioError, match="drawn is 3, but Blue holds 2 cards"):
        rule_on(attack("..", RED, BLUE, drawn=3, state={"players": {"Red": {}, "Blue": {"cards": 2}}}))


def test_during_a_round_the_card_comes_from_the_hand_as_it_now_is():
    """Blue began with three cards and has played the first, so place 1 now holds the Any card."""
    players = {"Blue": {"order": 1, "reinforcements": HAND}, "Red": {"order": 2}}
    state = {"players": players, "choices": [do("play", "Blue", cards=[1])]}
    assert [die.name for die in rule_on(attack("..", RED, BLUE, state=state)).needs.dice] == ["d2"]
    scenario = rule_on(attack("..", RED, BLUE, state=state, drawn=1)).after
    ledger = figure(scenario.change({"question": "round", "ask": {}}), "ledger")
    assert ("Cards to play", "“1 Hover Tank”", "“Any 2”") in ledger.rows
    assert ("Popcorn", "3 Soldiers", "–") in ledger.rows
