"""Battles on the board by the 1987 rulebook: who defends, allies, losses, retreats, Pods and coups."""

import pytest

from tests.games.gammarauders.scenes import HAND, ask, do, piece, scene, terrain_at
from tests.playing import figure, form, press
from tests.support import cited, rule_on


def army(side):
    return lambda name, kind, at="B1", **keys: piece(name, kind, at, side=side, **keys)


red, blue, green, gold = map(army, ("Red", "Blue", "Green", "Gold"))
ELVIN = red("Elvin", "bioborg", weapon=5)
HOAG = blue("Hoag", "bioborg", weapon=4, escort=["soldier", "soldier"])
FORT = blue("Fort", "fortress", weapon=3)


def battle(*pieces, target, attacker="Elvin", rolls=(None, None), terrain="....", **keys):
    keys |= {"attacker": attacker, "target": target, "attacker_rolled": rolls[0], "defender_rolled": rolls[1]}
    return scene("attack", terrain, *pieces, **keys)


def totals(*pieces, **keys):
    answer = rule_on(battle(*pieces, **keys)).answer
    return [tuple(answer[side].values()) for side in ("attacker", "defender")]


def after(*pieces, **keys):
    return press(battle(*pieces, **keys), "carry-out")


def places(scenario):
    return {one["name"]: one["at"] for one in scenario.get("piece")}


def test_the_rulebooks_worked_battle():
    attackers = [red("Hoag", "bioborg", weapon=8, pods=1, escort=["soldier"] * 3), green("Ally", "soldier")]
    defenders = [FORT, blue("Squawwk", "bioborg", weapon=5, escort=["hover-tank", "gamma-jet"])]
    tanks = [gold(f"Tank {number}", "hover-tank") for number in (1, 2, 3)]
    players = {"Red": {}, "Blue": {"cards": 3}, "Green": {}, "Gold": {}}
    ruling = rule_on(
        battle(
            *attackers, green("Bystander", "soldier"), *defenders, *tanks,
            attacker="Hoag", target="Fort", defend_with="Squawwk", attacker_pods=1, rolls=(9, 6),
            attacker_allies=["Ally"], defender_allies=[tank["name"] for tank in tanks],
            retreat="A1", state={"players": players},
        )
    )  # fmt: skip
    answer = ruling.answer
    assert answer["totals"] == {"attacker": 21, "defender": 16}
    assert [answer[key] for key in ("popcorn_lost", "cards_claimed", "coups_claimed")] == [5, 2, 2]
    assert places(ruling.after) == {
        "Hoag": "B1",
        "Ally": "B1",
        "Bystander": "B1",
        "Fort": "B1",
        "Squawwk": "A1",
    }
    assert ruling.after.get("Squawwk") == blue("Squawwk", "bioborg", "A1", disarmed=True)
    assert ruling.after.get("Fort") == FORT | {"trashed": True}
    won = {"cards": 1, "coups": ["Blue"]}
    assert ruling.after.get("state") == {
        "players": {"Red": won, "Blue": {"cards": 1, "trashed": True}, "Green": won, "Gold": {}}
    }


@pytest.mark.parametrize(
    ("target", "defend_with", "defence"),
    [
        ("Fort", None, (2, 6)),
        ("Hoag", None, (2, 7)),
        ("Guard", None, (2, 7)),
        ("Fort", "Hoag", (2, 7)),
        ("Hoag", "fortress", (2, 6)),
    ],
)
def test_everything_in_the_space_defends_in_the_fortress_with_one_weapon(target, defend_with, defence):
    pieces = ELVIN, HOAG, FORT, blue("Guard", "soldier"), blue("Outside", "hover-tank", "A1")
    assert totals(*pieces, target=target, defend_with=defend_with)[1] == defence


def test_a_bioborg_and_its_escort_defend_the_popcorn_beside_them():
    """1d6 + 5 beats 1d6 + 7 on 6 rolls in 36."""
    ruling = rule_on(battle(ELVIN, HOAG, blue("Guard", "soldier"), FORT | {"trashed": True}, target="Guard"))
    assert ruling.as_json()["answer"]["attacker_wins"] == "1/6"


def test_the_pods_come_from_the_same_source_as_the_weapon():
    pieces = ELVIN, HOAG, FORT | {"pods": 2}
    assert totals(*pieces, target="Hoag", defend_with="Fort", defender_pods=2)[1] == (4, 5)
    assert cited(rule_on(battle(*pieces, target="Hoag", defender_pods=1))) == ["gamma.term.pod-burning"]


def test_no_defender_can_be_held_back():
    ruling = rule_on(battle(ELVIN, HOAG, blue("Guard", "soldier"), target="Hoag", hold_back="Guard"))
    assert (ruling.answer["legal"], cited(ruling)) == (False, ["gamma.assume.committed"])


@pytest.mark.parametrize(("reading", "legal"), [("no", False), ("yes", True)])
def test_popcorn_alone_against_a_player_in_their_fortress(reading, legal):
    pieces = red("Tank", "hover-tank"), blue("Guard", "soldier"), FORT
    readings = {"gamma-popcorn-fortress": reading}
    assert (
        rule_on(battle(*pieces, attacker="Tank", target="Guard", readings=readings)).answer["legal"] is legal
    )
    in_range = ask("range", "....", *pieces, piece="Tank", readings=readings).answer["targets"]
    assert in_range == (["Guard", "Fort"] if legal else [])


def test_a_fortress_adds_nothing_to_an_attack_and_outlasts_its_failure():
    scenario = battle(ELVIN, HOAG, FORT, attacker="Hoag", target="Elvin", rolls=(1, 6), retreat="A1")
    ruling = rule_on(scenario)
    assert (ruling.answer["attacker"], ruling.after.get("Fort")) == ({"dice": 1, "bonus": 6}, FORT)
    assert "gamma.assume.sally" in cited(ruling)


TRASHED_AT_HOME = {"gamma-attacker-fortress": "trashed"}


def test_under_the_other_reading_a_failed_attack_at_home_costs_the_fortress():
    """Hoag's 4 + 2 + 1 loses to 5 + 6. He has room for one of the three stored Pods, and Elvin takes two."""
    pieces = ELVIN, HOAG | {"pods": 4}, FORT | {"pods": 3}
    keys = {"readings": TRASHED_AT_HOME, "state": {"players": {"Red": {}, "Blue": {}}}, "retreat": "A1"}
    ruling = rule_on(battle(*pieces, attacker="Hoag", target="Elvin", rolls=(1, 6), terrain=".C..", **keys))
    answer, following = ruling.answer, ruling.after
    assert (answer["attacker"], answer["coups_claimed"]) == ({"dice": 1, "bonus": 6}, 1)
    assert [following.get(key) for key in ("Fort.trashed", "Hoag.pods", "Elvin.pods")] == [True, 5, 2]
    assert (following.get("state.winner"), terrain_at(following, "B1")) == ("Red", "C")


@pytest.mark.parametrize(("elvin_at", "rolls"), [("C1", (1, 6)), ("B1", (6, 1))])
def test_a_win_at_home_or_a_failed_shot_from_there_never_costs_the_fortress(elvin_at, rolls):
    pieces = ELVIN | {"at": elvin_at}, HOAG | {"weapon_range": 1}, FORT
    ruling = rule_on(battle(*pieces, attacker="Hoag", target="Elvin", rolls=rolls, readings=TRASHED_AT_HOME))
    assert ruling.answer["fortress_trashed"] is False


def test_an_escorts_tank_attacks_at_range_like_a_loose_one():
    elvin = ELVIN | {"at": "A1", "escort": ["hover-tank", "soldier"]}
    assert totals(elvin, HOAG, target="Hoag")[0] == (1, 1)
    assert totals(elvin | {"weapon_range": 1}, HOAG, target="Hoag")[0] == (1, 6)
    loose = red("Tank", "hover-tank", "C1")
    assert totals(elvin, loose, HOAG, attacker="Tank", target="Hoag")[0] == (1, 2)
    assert totals(elvin, loose, HOAG, attacker="Tank", target="Hoag", hold_back="Elvin")[0] == (1, 1)
    in_range = ask("range", "....", elvin, HOAG, piece="Elvin")
    assert (in_range.answer["targets"], "gamma.assume.line-of-fire" in cited(in_range)) == (["Hoag"], True)


def test_an_escort_that_loses_alone_retreats_alone_and_its_bioborg_may_still_attack():
    """Two tanks and a 1 make 3, and a Soldier and a 3 make 4."""
    elvin = ELVIN | {"escort": ["hover-tank"] * 2}
    pieces = elvin, blue("Scout", "soldier", "C1"), blue("Spy", "soldier")
    later = after(*pieces, target="Scout", rolls=(1, 3))
    assert later.get("Elvin") == ELVIN
    assert later.get("Hover Tank 1") == red("Hover Tank 1", "hover-tank", "A1", attacked=True)
    again = later.change({"question": "attack", "ask": {"attacker": "Elvin", "target": "Spy"}})
    assert rule_on(again).answer["attacker"] == {"dice": 1, "bonus": 5}


def test_each_piece_attacks_once_a_turn():
    pieces = ELVIN | {"escort": ["soldier"] * 2}, red("Tank", "hover-tank"), blue("Scout", "soldier")
    rival = green("Other", "soldier")
    keys = {"hold_back": "Tank", "hold_back_escort": "soldier", "rolls": (6, 1)}
    later = after(*pieces, rival, target="Scout", **keys)
    again = {"question": "attack", "ask": {"attacker": "Elvin", "target": "Other"}}
    assert rule_on(later.change(again)).answer["attacker"] == {"dice": 1, "bonus": 2}
    assert rule_on(press(later, "new-turn").change(again)).answer["attacker"] == {"dice": 1, "bonus": 8}


def test_an_allied_bioborg_adds_its_weapon_a_die_and_its_pods_and_loses_with_its_side():
    frag = green("Frag", "bioborg", "C1", weapon=3, weapon_range=1, pods=2, escort=["hover-tank", "soldier"])
    keys = {"target": "Hoag", "attacker_allies": "Frag", "ally_pods": {"Frag": 2}}
    assert totals(ELVIN, HOAG, frag, **keys)[0] == (4, 9)
    later = after(ELVIN, HOAG | {"weapon": 10}, frag, rolls=(4, 2), **keys)  # 13 to 14.
    assert later.get("Frag") == green(
        "Frag", "bioborg", "D1", escort=["soldier"], attacked=True, disarmed=True
    )


@pytest.mark.parametrize(
    ("ally", "key", "rule"),
    [
        (green("It", "hover-tank", "A1"), "defender_allies", "assume.allies"),
        (green("It", "soldier", "A1"), "attacker_allies", "assume.range"),
        (green("It", "soldier", passed=True), "attacker_allies", "pass.forbidden"),
        (green("It", "soldier", attacked=True), "attacker_allies", "base.attacks"),
        (blue("It", "hover-tank", "A1"), "attacker_allies", "assume.allies"),
    ],
)
def test_an_ally_can_be_refused(ally, key, rule):
    assert cited(rule_on(battle(ELVIN, HOAG, ally, target="Hoag", **{key: "It"}))) == [f"gamma.{rule}"]


def test_an_ally_brings_its_own_army_cards_and_not_its_leaders():
    pieces = ELVIN | {"army_cards": ["strong-soldiers"]}, HOAG, green("Ally", "soldier")
    keys = {"target": "Hoag", "attacker_allies": "Ally"}
    assert totals(*pieces, **keys)[0] == (1, 6)
    assert totals(*pieces, state={"players": {"Green": {"army_cards": ["strong-soldiers"]}}}, **keys)[0] == (
        1,
        7,
    )


def test_a_cancelled_weapon_adds_nothing_and_a_one_shot_goes_even_if_it_wins():
    missile = ELVIN | {"weapon_name": "Missile", "one_shot": True}
    assert totals(missile, HOAG | {"cancels": "Missile"}, target="Hoag") == [(1, 0), (1, 6)]
    assert after(missile, HOAG, target="Hoag", rolls=(6, 1)).get("Elvin") == red(
        "Elvin", "bioborg", attacked=True, disarmed=True
    )


def test_without_the_unarmed_option_a_bioborg_with_no_weapon_adds_no_value():
    bare = red("Elvin", "bioborg", mounts=4, pods=3)
    assert totals(bare, HOAG, target="Hoag")[0] == (1, 4)
    assert totals(bare, HOAG, target="Hoag", unarmed_attacks=False, attacker_pods=3)[0] == (4, 0)


@pytest.mark.parametrize(
    ("losses", "escort", "gone"),
    [([], ["soldier"], []), (["Ally"], ["soldier"] * 2, ["Ally"]), (["veteran"], ["soldier"] * 2, ["Vet"])],
)
def test_the_loser_chooses_the_losses(losses, escort, gone):
    """6 + 5 beats 1 + 4 + 2 + 2 + 1 by 1."""
    pieces = ELVIN, HOAG, blue("Vet", "veteran"), green("Ally", "gamma-jet")
    scenario = battle(*pieces, target="Hoag", defender_allies="Ally", rolls=(6, 1), losses=losses)
    assert len(form(scenario)["ask.losses"].options) == 4
    later = press(scenario, "carry-out")
    assert (later.get("Hoag.escort"), [name for name in ("Vet", "Ally") if name not in places(later)]) == (
        escort,
        gone,
    )


def test_every_survivor_retreats_and_an_ally_may_go_its_own_way():
    """A tie at 8."""
    pieces = ELVIN, red("Gun", "hover-tank", "C1"), green("Ally", "soldier"), HOAG
    keys = {"target": "Hoag", "attacker_allies": "Ally", "rolls": (1, 2), "retreat": "A1"}
    assert places(after(*pieces, **keys)) == {"Elvin": "A1", "Gun": "D1", "Ally": "A1", "Hoag": "B1"}
    board = {"grid": "hex", "size": [4, 2]}
    assert after(*pieces, terrain=board, other_retreats={"Ally": "B2"}, **keys).get("Ally.at") == "B2"


def test_a_fallen_fortresss_pods_go_to_its_survivors_then_to_the_winners_then_to_the_ground():
    pieces = ELVIN | {"pods": 4, "escort": ["soldier"]}, blue("Hoag", "bioborg", pods=4), FORT | {"pods": 5}
    scenario = battle(*pieces, target="Fort", rolls=(6, 2), retreat="A1")
    ruling = rule_on(scenario)
    held = {one["name"]: one.get("pods", one.get("carrying_pod")) for one in ruling.after.get("piece")}
    assert held == {"Elvin": 5, "Hoag": 5, "Fort": None, "Soldier 1": True, "Pod 1": 2}
    assert (ruling.answer["pods_claimed"], ruling.after.get("Elvin.escort")) == (4, None)


def test_a_surviving_escort_carries_off_a_pod_that_its_full_bioborg_cannot():
    """6 + 5 beats 5 + 3 + 2 by 1."""
    later = after(ELVIN, HOAG | {"pods": 5}, FORT | {"pods": 1}, target="Fort", rolls=(6, 5), retreat="A1")
    assert later.get("Soldier 1") == blue("Soldier 1", "soldier", "A1", carrying_pod=True)


def test_a_winner_at_range_takes_no_pod():
    shooter = ELVIN | {"at": "A1", "weapon_range": 1}
    later = after(shooter, blue("Runner", "soldier", carrying_pod=True), target="Runner", rolls=(6, 1))
    assert (later.get("Elvin.pods"), later.get("Pod 1.at")) == (None, "B1")


def test_allies_draw_their_cards_after_the_winner_in_turn_order():
    players = {
        "Red": {"order": 6},
        "Blue": {"reinforcements": HAND[:2]},
        "Green": {"order": 5},
        "Gold": {"order": 2},
    }
    players["Blue"]["order"] = 1
    pieces = ELVIN, HOAG, green("One", "soldier"), gold("Two", "soldier")
    keys = {"target": "Hoag", "attacker_allies": ["One", "Two"], "rolls": (6, 1), "drawn": 2}
    hands = after(*pieces, state={"players": players}, **keys).get("state.players")
    assert [hands[name].get("reinforcements") for name in players] == [[HAND[1]], [], None, [HAND[0]]]


def siege(players, *others, **keys):
    keys = {"target": "Fort", "rolls": (6, 2), "state": {"players": players}} | keys
    return rule_on(battle(ELVIN, FORT, *others, **keys))


@pytest.mark.parametrize(
    ("rivals", "coups", "earned", "winner"),
    [
        ("Blue", [], 1, "Red"),
        ("Blue Green", [], 1, None),
        ("Blue Green", ["Green"], 1, "Red"),
        ("Blue Green", ["blue"], 0, None),
        ("Blue Green Gold Pink", ["Green"], 1, None),
        ("Blue Green Gold Pink", ["Green", "Pink"], 1, "Red"),
    ],
)
def test_three_coups_win_or_one_from_every_rival(rivals, coups, earned, winner):
    ruling = siege({"Red": {"coups": coups}, **{name: {} for name in rivals.split()}})
    assert (ruling.answer["coups_claimed"], ruling.answer["game_winner"]) == (earned, winner)
    assert ruling.after.get("state.winner") == winner
    assert rule_on(ruling.after).answer["legal"] is (winner is None)


@pytest.mark.parametrize(("order", "winner"), [(2, "Red"), (5, "Green")])
def test_if_two_qualify_at_once_the_lower_turn_card_wins(order, winner):
    players = {
        "Red": {"order": order, "coups": ["Green"]},
        "Green": {"order": 3, "coups": ["Red"]},
        "Blue": {},
    }
    assert siege(players, green("Ally", "soldier"), attacker_allies="Ally").answer["game_winner"] == winner


def test_the_win_waits_for_your_own_fortress_to_be_rebuilt():
    ruins = red("Home", "fortress", "D1", trashed=True), red("Runner", "soldier", "D1", carrying_pod=True)
    ruling = siege({"Red": {}, "Blue": {}}, *ruins, terrain="...X")
    assert ruling.answer["game_winner"] is None
    rebuilt = press(ruling.after.change({"ask.piece": "Runner"}), "rebuild")
    assert (rebuilt.get("state.winner"), rebuilt.get("Home.trashed")) == ("Red", None)


def test_a_coup_won_on_the_board_during_a_round_shows_on_the_ledger():
    players = {name: {"order": order} for order, name in enumerate(["Red", "Blue", "Green"], 1)}
    later = siege(players, state={"players": players, "choices": [do("done", "Red")]}).after
    rows = figure(later.change({"question": "round", "ask": {}}), "ledger").rows
    assert rows[-2:] == (("Coups from", "Blue", "–", "–"), ("Fortress", "–", "trashed", "–"))


def test_there_is_still_a_question_to_ask_after_a_fortress_wipes_out_its_attackers():
    keys = {"attacker": "Tank", "target": "Fort", "readings": {"gamma-popcorn-fortress": "yes"}}
    later = after(red("Tank", "hover-tank"), FORT, rolls=(1, 12), **keys)
    assert rule_on(later).answer["reach"] == {"B1": 0}


def test_a_winning_fortress_leaves_a_dropped_pod_lying():
    """Elvin, who is full, has 5 + 1 + 1 against 3 + 12."""
    pieces = ELVIN | {"pods": 5}, red("Mule", "soldier", carrying_pod=True), FORT
    ruling = rule_on(battle(*pieces, target="Fort", rolls=(1, 12), retreat="A1"))
    assert (ruling.answer["pods_lying"], ruling.after.get("Fort")) == (1, FORT)


def test_a_player_who_passed_on_the_ledger_has_passed_on_the_board():
    players = {"Red": {"order": 1}, "Blue": {"order": 2}}
    state = {"players": players, "choices": [do("pass", "Red")]}
    refused = rule_on(battle(ELVIN, HOAG, target="Hoag", state=state))
    assert (refused.answer["legal"], cited(refused)) == (False, ["gamma.pass.forbidden"])
    assert ask("move", "....", ELVIN, piece="Elvin", state=state).answer["reach"] == {"B1": 0}
    assert rule_on(battle(ELVIN, HOAG, attacker="Hoag", target="Elvin", state=state)).answer["legal"]
