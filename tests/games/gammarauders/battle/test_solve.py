"""Battle totals, odds and aftermath. The odds are checked against icepool."""

from random import Random

import icepool
import pytest

from rules_kit.core.errors import MissingInputError
from tests.games.gammarauders.scenes import ask
from tests.support import cited

ARMED = {"weapon": 4}
TROOPS = {"kind": "popcorn", "popcorn": {"soldier": 2}}
FORT = {"kind": "fortress", "weapon": 4}
MOVES = {None: 0, "roundhouse": 1, "clock-cleaned": 2, "throw": 3, "feeding-frenzy": 5}


def battle(attacker, defender, **keys):
    return ask("battle", attacker=attacker, defender=defender, **keys)


def random_side(rng, kind):
    pods = 0 if kind == "popcorn" else 5
    side = {"kind": kind, "popcorn": {"soldier": rng.randint(1, 3), "veteran": rng.randint(0, 2)}}
    if kind == "bioborg":
        side["name"] = rng.choice(["Elvin", "Hoag", "Elvin", "Muskor"])
        side["prone"] = side["name"] != "Muskor" and rng.random() < 0.3
    if kind != "popcorn":
        side["mounts" if kind != "fortress" and rng.random() < 0.4 else "weapon"] = rng.randint(1, 9)
    if "mounts" in side:
        pods = 1 if kind == "bioborg" else 0
    return side | {"pods": rng.randint(0, pods)}


def flat(side):
    units = side["popcorn"]
    return side.get("weapon", side.get("mounts", 0)) + units["soldier"] + 2 * units["veteran"]


@pytest.mark.fuzz
@pytest.mark.parametrize("seed", range(200))
def test_odds_match_icepool(seed):
    rng = Random(seed)
    ours = rng.choice(["bioborg"] * 4 + ["gammasaurus", "popcorn"])
    targets = ["bioborg"] * 3 + ["popcorn"]
    if ours != "popcorn":
        targets.append("fortress")
    theirs = rng.choice(targets)
    attacker, defender = random_side(rng, ours), random_side(rng, theirs)
    ram = rng.choice([0, 0, 1, 4, 6]) if ours != "popcorn" and not attacker.get("prone") else 0
    unarmed = ours == "bioborg" and "mounts" in attacker
    moves = [move for move in MOVES if move != "feeding-frenzy" or theirs == "popcorn"]
    option = rng.choice(moves) if unarmed else None
    push_over = rng.random() < 0.5
    answer = battle(attacker | {"ram": ram, "option": option}, defender, push_over=push_over).answer

    dice = 1 + attacker["pods"] // (2 if attacker.get("prone") else 1)
    if defender.get("prone") and ours != "popcorn":
        dice += 1
    attack = dice @ icepool.d6 + flat(attacker) + ram + MOVES[option]
    free_dice = 2 if theirs == "fortress" else 1
    margin = attack - ((free_dice + defender["pods"]) @ icepool.d6 + flat(defender))
    topples = option in ("roundhouse", "throw")
    doubles = (icepool.d6 - icepool.d6).probability(0) if push_over or ram or topples else 0

    def falls(side, chance):
        return doubles * chance if side.get("name") in ("Elvin", "Hoag") and not side["prone"] else 0

    assert answer["attacker_wins"] == margin.probability(">", 0)
    least = 4 if ram else 6
    if topples:
        least = 1
    assert answer["defender_knocked_down"] == falls(defender, margin.probability(">=", least))
    assert answer["attacker_knocked_down"] == falls(attacker, margin.probability("<=", 0 if ram else -6))


@pytest.mark.parametrize(
    ("attacker", "defender", "rules"),
    [
        (TROOPS, FORT, ["battle.match-ups"]),
        (TROOPS, ARMED | {"in_fortress": True}, ["battle.match-ups"]),
        (FORT, ARMED, ["assume.fixed"]),
        (ARMED | {"pods": 6}, FORT | {"pods": 6}, ["base.declare-pods"] * 2),
        (ARMED | {"allied_bioborgs": [ARMED | {"pods": 6}]}, ARMED, ["base.declare-pods"]),
        (ARMED | {"pods": 2, "bioborg_pods": 4}, ARMED, ["assume.carrying"]),
        (ARMED | {"popcorn": {"soldier": 15}}, ARMED, ["base.counters"]),
        (ARMED, ARMED | {"popcorn": {"soldier": 14, "gamma-jet": 8}}, ["base.counters"]),
        (ARMED, FORT | {"defend_with": "bioborg"}, ["base.fortress"]),
        (
            {"mounts": 4, "option": "feeding-frenzy"},
            TROOPS | {"in_fortress": True},
            ["option.feeding-frenzy"],
        ),
        (TROOPS | {"pods": 1}, TROOPS | {"pods": 1}, ["faq.popcorn-battle"] * 2),
        (TROOPS | {"ram": 1}, ARMED, ["option.ram-declare"]),
        (TROOPS | {"carried_pods": 3}, ARMED, ["move.carry-pod"]),
        (ARMED | {"ram": 7, "prone": True}, ARMED, ["option.ram-declare", "assume.standing"]),
        (ARMED | {"ram": 4, "prone": True}, ARMED, ["assume.standing"]),
        (ARMED, {"mounts": 4, "pods": 2}, ["option.unarmed-pod-limit", "assume.options"]),
        (ARMED | {"passed": True, "stunned": True}, ARMED, ["pass.forbidden", "option.unarmed-stun"]),
        (ARMED, ARMED | {"ram_stunned": True, "pods": 1}, ["option.ram-stun"]),
        (ARMED | {"option": "throw"}, ARMED, ["option.unarmed-special"]),
        ({"mounts": 4, "pods": 2}, ARMED, ["option.unarmed-pod-limit"]),
        ({"mounts": 4, "option": "feeding-frenzy"}, ARMED, ["option.feeding-frenzy"]),
        ({"kind": "gammasaurus", "mounts": 4, "pods": 1}, ARMED, ["option.unarmed-gammasaurus"]),
        ({"kind": "gammasaurus", "mounts": 4, "option": "throw"}, ARMED, ["option.unarmed-gammasaurus"]),
    ],
)
def test_an_illegal_battle_gives_every_reason(attacker, defender, rules):
    ruling = battle(attacker, defender)
    assert ruling.answer == {"legal": False}
    assert cited(ruling) == [f"gamma.{rule}" for rule in rules]


@pytest.mark.parametrize(
    ("attacker", "defender", "total", "rule"),
    [
        ({"name": "Elvin", "mounts": 4}, ARMED, (1, 4), "option.unarmed-att"),
        ({"weapon": 9, "mounts": 4, "unarmed": True, "pods": 1}, ARMED, (2, 4), "option.unarmed-total"),
        ({"mounts": 4, "pods": 1, "option": "clock-cleaned"}, ARMED, (2, 6), "option.clock-cleaned"),
        ({"mounts": 4, "option": "feeding-frenzy"}, TROOPS, (1, 9), "option.feeding-frenzy"),
        (ARMED | {"ram": 6}, FORT, (1, 10), "option.ram-fortress"),
        ({"kind": "gammasaurus", "weapon": 1, "ram": 8}, ARMED, (1, 9), "assume.ram"),
        (ARMED | {"prone": True, "pods": 3}, ARMED, (2, 4), "option.prone-pods"),
        (ARMED, ARMED | {"prone": True}, (2, 4), "option.prone-fights"),
        (TROOPS, ARMED | {"prone": True}, (1, 2), "option.prone-target"),
        (ARMED, {"name": "Frag", "weapon": 1, "prone": True}, (1, 4), "option.push-immune"),
        (ARMED | {"allied_popcorn": {"gamma-jet": 2}}, ARMED, (1, 6), "assume.allies"),
        (ARMED | {"pods": 5, "popcorn": {"soldier": 14, "gamma-jet": 7}}, ARMED, (6, 25), "assume.total"),
        ({"pods": 3}, ARMED, (4, 0), "base.disarmed"),
        (ARMED | {"in_fortress": True}, ARMED, (1, 4), "base.fortress"),
        (ARMED | {"allied_bioborgs": [{"weapon": 6, "pods": 2}]}, ARMED, (4, 10), "assume.allies"),
        (ARMED | {"allied_bioborgs": [{"pods": 3, "prone": True}]}, ARMED, (3, 4), "assume.options"),
        (TROOPS | {"allied_bioborgs": [{"weapon": 6}]}, FORT, (2, 8), "assume.allies"),
        (TROOPS | {"army_cards": ["strong-soldiers", "strong-gamma-jets"]}, ARMED, (1, 4), "base.army-cards"),
        (ARMED | {"weapon_name": "Ray"}, ARMED | {"cancels": "ray"}, (1, 0), "base.weapons"),
        (ARMED | {"weapon_name": "Ray"}, ARMED | {"cancels": "Bomb"}, (1, 4), "assume.total"),
        (ARMED | {"modifier": -5}, ARMED | {"passed": True}, (1, -1), "pass.allowed"),
    ],
)
def test_totals(attacker, defender, total, rule):
    ruling = battle(attacker, defender)
    assert tuple(ruling.answer["attacker"].values()) == total
    assert f"gamma.{rule}" in cited(ruling)


def test_a_prone_rammer_stands_first_and_can_fall_again():
    ruling = battle(ARMED | {"prone": True, "ram": 3, "pods": 1}, {"weapon": 11})
    assert ruling.answer["attacker"] == {"dice": 2, "bonus": 7}
    fails = (2 @ icepool.d6 + 7 <= icepool.d6 + 11).probability(True)
    assert ruling.answer["attacker_knocked_down"] == fails / 6
    assert cited(ruling)[0] == "gamma.assume.standing"
    assert "gamma.option.push-immune" not in cited(ruling)


def test_the_popcorn_total_is_printed_only_for_popcorn_against_popcorn():
    assert "gamma.faq.popcorn-battle" in cited(battle(TROOPS, TROOPS))
    assert "gamma.faq.popcorn-battle" not in cited(battle(TROOPS, ARMED))


def test_readings_of_veterans_and_of_popcorn_with_pods():
    veterans, one = {"popcorn": {"veteran": 3}}, {"gamma-veteran-value": "one"}
    answer = battle(ARMED | veterans, {"kind": "popcorn"} | veterans, readings=one).answer
    assert (answer["attacker"]["bonus"], answer["defender"]["bonus"]) == (7, 6)
    assert cited(battle(TROOPS | {"pods": 1}, ARMED)) == ["gamma.base.declare-pods"]
    assert battle(TROOPS | {"pods": 1}, ARMED, readings={"gamma-popcorn-pods": "yes"}).answer["legal"]


@pytest.mark.parametrize("side", [{"option": "throw"}, {"kind": "popcorn"}, {"weapon": 3, "unarmed": True}])
def test_no_figure_is_guessed(side):
    with pytest.raises(MissingInputError, match="attacker"):
        battle(side, ARMED)


def test_the_aftermath_comes_in_order():
    winner = {"weapon": 4, "popcorn": {"soldier": 1}, "allies": 2, "rolled": 6}
    loser = {
        "weapon": 3,
        "popcorn": {"soldier": 3, "hover-tank": 1},
        "carried_pods": 3,
        "cards": 2,
        "rolled": 1,
    }
    ruling = battle(winner, loser)
    assert ruling.answer["totals"] == {"attacker": 11, "defender": 8}
    assert [ruling.answer[key] for key in ("popcorn_lost", "pods_claimed", "cards_claimed")] == [3, 2, 2]
    assert [rule.removeprefix("gamma.") for rule in cited(ruling)[-7:]] == [
        *("battle.loser-weapon", "battle.loser-popcorn", "assume.aftermath", "battle.winner-no-losses"),
        *("battle.winner-pods", "battle.winner-card"),
        "battle.loser-retreat",
    ]


def test_a_tie_costs_the_attacker_a_weapon_but_no_popcorn():
    side = ARMED | {"popcorn": {"soldier": 2}, "rolled": 3}
    answer = battle(side, side).answer
    assert (answer["winner"], answer["popcorn_lost"], answer["weapon_discarded"]) == ("defender", 0, True)


@pytest.mark.parametrize(
    ("attacker", "margin", "at_risk", "rule"),
    [
        (ARMED, 5, False, "push-threshold"),
        (ARMED, 6, True, "push-threshold"),
        (ARMED, -5, False, "push-threshold"),
        (ARMED, -6, True, "push-roll"),
        ({"weapon": 2, "ram": 2}, 3, False, "ram-knock-down"),
        ({"weapon": 2, "ram": 2}, 4, True, "ram-bonus"),
        ({"weapon": 2, "ram": 2}, 0, True, "ram-backfire"),
        ({"mounts": 3, "option": "roundhouse"}, 1, True, "roundhouse"),
        ({"mounts": 1, "option": "throw"}, 1, True, "throw"),
        ({"mounts": 1, "option": "throw"}, 0, False, "unarmed-stun"),
        ({"mounts": 2, "option": "clock-cleaned"}, 5, False, "clock-cleaned"),
    ],
)
def test_who_risks_a_knock_down(attacker, margin, at_risk, rule):
    sides = attacker | {"rolled": 3, "modifier": margin}, ARMED | {"rolled": 3}
    ruling = battle(*sides, push_over=True)
    assert ruling.answer["at_risk"] is at_risk
    assert f"gamma.option.{rule}" in cited(ruling)
    assert battle(*sides, push_over=True, knock_down_roll="doubles").answer["knocked_down"] is at_risk
    assert battle(*sides, push_over=True, knock_down_roll="no doubles").answer["knocked_down"] is False


@pytest.mark.parametrize(("rolled", "trashed"), [(1, False), (6, True)])
def test_attacking_a_fortress_always_trashes_its_city(rolled, trashed):
    ruling = battle(ARMED | {"rolled": rolled}, FORT | {"rolled": 3})
    assert ruling.answer["fortress_trashed"] is trashed
    assert {"gamma.faq.fortress-city", "gamma.faq.fortress-weapon"} <= set(cited(ruling))


@pytest.mark.parametrize(("rolled", "fits"), [(1, False), (2, True), (12, True), (13, False)])
def test_a_typed_roll_must_fit_the_dice(rolled, fits):
    ruling = battle(ARMED | {"pods": 1, "rolled": rolled}, ARMED | {"rolled": 1})
    assert ("winner" in ruling.answer) is fits
    assert ("gamma.term.d6" in cited(ruling)) is not fits


def test_allied_popcorn_means_one_ally_who_also_takes_a_card():
    ruling = battle(ARMED | {"allied_popcorn": {"soldier": 1}, "rolled": 6}, ARMED | {"rolled": 1})
    assert ruling.answer["cards_claimed"] == 2
    assert "The attacker and 1 ally each take" in str(ruling)


@pytest.mark.parametrize(
    ("attacker", "defender", "faces", "changes"),
    [
        ({}, {}, [1, 2, 6], {"ask.attacker.rolled": 3, "ask.defender.rolled": 6}),
        ({"rolled": 7}, {}, [4], {"ask.defender.rolled": 4}),
        ({"rolled": 1}, {"rolled": 1}, [5, 6], {"ask.attacker.rolled": 11}),
    ],
)
def test_a_battle_waits_for_the_dice_of_each_side_with_no_roll_that_fits(attacker, defender, faces, changes):
    needs = battle(ARMED | {"pods": 1} | attacker, ARMED | defender).needs
    assert (len(needs.dice), needs.enter(faces)) == (len(faces), changes)


def test_a_rolled_battle_waits_only_for_a_knock_down_and_has_no_position_afterwards():
    sides = {"weapon": 9, "pods": 1, "rolled": 4}, ARMED | {"rolled": 3}
    assert battle(*sides).needs is None
    assert battle(*sides, push_over=True).needs.enter([4, 4]) == {"ask.knock_down_roll": "doubles"}
    ruling = battle(*sides, push_over=True, knock_down_roll="no-doubles")
    assert [(event.dice, event.result) for event in ruling.events] == [
        ("2d6", 4),
        ("1d6", 3),
        ("2d6", "no-doubles"),
    ]
    assert (ruling.needs, ruling.after) == (None, None)


@pytest.mark.parametrize(
    ("defender", "total"),
    [
        (FORT, (2, 4)),
        (ARMED | {"in_fortress": True, "pods": 2}, (4, 4)),
        (TROOPS | {"in_fortress": True}, (2, 2)),
        ({"defend_with": "fortress", "mounts": 4, "ram_stunned": True, "pods": 3}, (5, 0)),
    ],
)
def test_a_defending_fortress_adds_a_die(defender, total):
    assert tuple(battle(ARMED, defender).answer["defender"].values()) == total


def test_a_table_may_let_popcorn_attack_a_fortress():
    answer = battle(TROOPS, FORT, readings={"gamma-popcorn-fortress": "yes"}).answer
    assert answer["attacker_wins"] == (icepool.d6 + 2 > 2 @ icepool.d6 + 4).probability(True)


def test_a_doubled_unit_is_still_one_loss():
    """6 + 4 beats 1 + 6 by 3."""
    troops = {"kind": "popcorn", "popcorn": {"soldier": 3}, "army_cards": "strong-soldiers", "rolled": 1}
    answer = battle(ARMED | {"rolled": 6}, troops).answer
    assert (answer["totals"]["defender"], answer["popcorn_lost"]) == (7, 3)


@pytest.mark.parametrize(
    ("choice", "lost", "pods"),
    [
        ({}, {"hover-tank": 1, "gamma-jet": 1}, 0),
        ({"losses": ["soldier"]}, {"soldier": 1, "hover-tank": 1}, 1),
        ({"allied_losses": ["gamma-jet", "gamma-jet"]}, {"gamma-jet": 2}, 0),
        ({"losses": ["gamma-jet", "gamma-jet"]}, {"hover-tank": 1, "gamma-jet": 1}, 0),
    ],
)
def test_the_loser_chooses_its_losses_from_allies_too(choice, lost, pods):
    """4 + 3 beats 1 + 4 by 2."""
    loser = {"kind": "popcorn", "popcorn": {"soldier": 1, "hover-tank": 1}, "carried_pods": 1, "rolled": 1}
    loser |= {"allied_popcorn": {"gamma-jet": 2}, **choice}
    answer = battle(ARMED | {"rolled": 3}, loser).answer
    assert (answer["units_lost"], answer["pods_claimed"]) == (lost, pods)


@pytest.mark.parametrize(("held", "claimed"), [(0, 0), (3, 2), (5, 4)])
def test_a_fleeing_bioborg_saves_the_pods_that_it_has_room_for(held, claimed):
    loser = ARMED | {"in_fortress": True, "fortress_pods": 4, "bioborg_pods": held, "rolled": 2}
    answer = battle(ARMED | {"rolled": 6}, loser).answer
    assert (answer["fortress_trashed"], answer["retreats"], answer["pods_claimed"]) == (True, True, claimed)


@pytest.mark.parametrize(("attacker", "coups"), [({}, 1), ({"allies": 2}, 3), ({"kind": "gammasaurus"}, 0)])
def test_each_winning_player_earns_a_coup(attacker, coups):
    assert battle(ARMED | {"rolled": 6} | attacker, FORT | {"rolled": 2}).answer["coups_claimed"] == coups


@pytest.mark.parametrize(
    ("winner", "lying"),
    [
        ({"kind": "popcorn", "popcorn": {"hover-tank": 4}}, 2),
        ({"kind": "popcorn", "popcorn": {"hover-tank": 2, "soldier": 2}, "carried_pods": 1}, 1),
        ({"kind": "popcorn", "popcorn": {"hover-tank": 3}, "allied_popcorn": {"veteran": 2}}, 0),
        ({"weapon": 4, "bioborg_pods": 4}, 1),
        ({"weapon": 4}, 0),
    ],
)
def test_only_carriers_with_room_pick_up_the_losers_pods(winner, lying):
    """At least 4 + 3 beats 2 + 3, so both laden Soldiers are lost."""
    loser = {"kind": "popcorn", "popcorn": {"soldier": 2}, "carried_pods": 2, "rolled": 3}
    ruling = battle(winner | {"rolled": 3}, loser)
    assert (ruling.answer["pods_claimed"], ruling.answer["pods_lying"]) == (2, lying)
    assert any("will lie there" in step.text for step in ruling.steps) is bool(lying)


@pytest.mark.parametrize(("reading", "trashed"), [("stands", False), ("trashed", True)])
def test_a_failed_attack_at_home_is_a_reading(reading, trashed):
    attacker = ARMED | {"in_fortress": True, "rolled": 1}
    ruling = battle(attacker, ARMED | {"rolled": 6}, readings={"gamma-attacker-fortress": reading})
    assert (ruling.answer["fortress_trashed"], "gamma.assume.sally" in cited(ruling)) == (trashed, True)


@pytest.mark.parametrize(("value", "remarked"), [(2, True), (3, False), (10, False), (11, True)])
def test_a_weapon_value_that_the_deck_lacks_counts_and_is_pointed_out(value, remarked):
    ruling = battle({"weapon": value}, ARMED)
    assert (ruling.answer["attacker"]["bonus"], "gamma.base.weapons" in cited(ruling)) == (value, remarked)
