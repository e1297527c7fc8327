"""Rerolls: their odds against a search of every roll, and how they are played."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from rules_kit import solve
from rules_kit.core.dice import percent
from tests.games.monsterpocalypse.attack.scenes import (
    attack,
    cites,
    foe,
    known,
    refused,
    scenario,
    titan,
    unit,
)
from tests.playing import figure, form, press
from tests.support import rule_on

ACTION, BOOST, POWER = (0, 0, 0, 1, 1, 2), (0, 0, 1, 1, 1, 2), (0, 1, 1, 1, 1, 2)


@cache
def best_chance(action, boost, power, defense, one_die, whole):
    """Tries every roll, and after each every choice: to keep it, or to reroll any one Action Die."""

    def standing(strikes, one_die_left):
        if strikes >= defense:
            return Fraction(1)
        return best_chance(action, boost, power, defense, one_die_left, False) if whole else Fraction(0)

    @cache
    def worth(white, strikes):
        options = [standing(strikes, one_die)]
        for old in white if one_die else ():
            options.append(sum(standing(strikes - old + new, False) for new in ACTION) / 6)
        return max(options)

    rolls = list(product(*[ACTION] * action, *[BOOST] * boost, *[POWER] * power))
    return sum(worth(frozenset(roll[:action]), sum(roll)) for roll in rolls) / len(rolls)


def odds(**ask):
    return rule_on(game="monsterpocalypse", question="odds", ask=ask)


@pytest.mark.parametrize(("one_die", "whole"), [(True, False), (False, True), (True, True)])
@pytest.mark.parametrize("dice", [(1, 0, 0), (2, 1, 0), (1, 1, 1), (3, 0, 1)])
def test_odds_with_rerolls_match_a_search_of_every_roll(dice, one_die, whole):
    keys = dict(zip(("action", "boost", "power"), dice, strict=True))
    for defense in range(2 * sum(dice) + 2):
        ruling = odds(**keys, **{"def": defense}, reroll_die=one_die, reroll_miss=whole)
        assert ruling.answer["hit_chance"] == best_chance(*dice, defense, one_die, whole)
        assert cites(ruling, "assume.rerolls")


def precise(defense=3, **ask):
    pieces = [titan("Precision Strike", brawl={"action": 3, "boost": 0}), foe(**{"def": defense})]
    return scenario(pieces, "brawl", "Foe", **ask)


def test_the_chance_the_advice_and_the_chart_of_an_attack_count_its_reroll():
    asked = precise(wanted=50, power_pool=1)
    ruling = rule_on(asked)
    assert ruling.answer["hit_chance"] == best_chance(2, 0, 0, 3, True, False)
    enough = [
        next(white for white in (1, 2, 3) if best_chance(white, 0, red, 3, True, False) >= Fraction(1, 2))
        for red in (0, 1)
    ]
    assert [(one["action"], one["power"]) for one in ruling.answer["spends"]] == [
        (enough[0], 0),
        (enough[1], 1),
    ]
    hit, miss = (sum(filter(None, series.values)) for series in figure(asked, "odds").series)
    assert (hit, hit + miss) == pytest.approx((ruling.answer["hit_chance"], 1))
    assert cites(ruling, "special.precision-strike", "fan.one-source-rule")


@pytest.mark.parametrize(
    ("faces", "rerolled"), [([2, 0], "blank"), ([1, 1], "strike"), ([2, 1], None), ([0, 0], None)]
)
def test_rolling_picks_up_the_lowest_die_only_when_that_could_hit(faces, rerolled):
    now = precise()
    now = now.change(rule_on(now).needs.enter(faces))
    assert now.get("ask.choices.Precision Strike") == rerolled
    if rerolled:
        waiting = rule_on(now)
        assert (len(waiting.needs.dice), waiting.events) == (1, ())
        assert rule_on(now.change(waiting.needs.enter([2]))).answer["hit"]
        assert not rule_on(now.change(waiting.needs.enter([0]))).answer["hit"]


def test_typed_strikes_are_final_until_a_die_is_chosen():
    assert rule_on(precise(strikes=2)).after
    assert list(form(precise(strikes=2))["ask.choices.Precision Strike"].options) == ["no", "blank", "strike"]
    assert refused(rule_on(precise(strikes=[4, 0], choices={"Precision Strike": "blank"})))
    assert rule_on(press(precise(), "roll", seed=1)).after


def test_a_reroll_can_make_a_throw_hit_before_it_has_a_landing_place():
    keys = {"strikes": [7, 1], "choices": {"Precision Strike": "blank"}}
    assert attack([titan("Precision Strike"), foe()], "throw", "Foe", **keys).needs.kind == "decision"


@pytest.mark.parametrize(("at", "chance"), [("E3", Fraction(3, 4)), ("F3", Fraction(1, 2))])
def test_lead_from_the_front_lends_the_reroll_within_three_spaces(at, chance):
    gun = unit("Gun", at, "red", blast={"rng": 5, "action": 1, "boost": 0})
    pieces = [gun, known("Sergeant Titanica", "A3", "red", health=5), unit("U", "H3", "blue", defense=1)]
    ruling = attack(pieces, "blast", "U", action=1)
    assert ruling.answer["hit_chance"] == chance
    assert cites(ruling, "special.lead-from-the-front") is (at == "E3")


def near_a_base(guards=3, base=(), **ask):
    crew = [unit(f"G{number}", at, "red") for number, at in enumerate(["H3", "I3", "J3"][:guards])]
    pieces = [titan(brawl={"action": 3, "boost": 0}), foe(**{"def": 2}), *crew]
    pieces.append(known("G.U.A.R.D. Defense Base", "H1", name="Base", **dict(base)))
    return scenario(pieces, "brawl", "Foe", **{"action": 1, "action_pool": 3, **ask})


YES = {"Command & Control": "yes"}


def test_command_and_control_counts_in_the_odds_once_it_is_chosen():
    unchosen = rule_on(near_a_base()).answer
    assert (unchosen["hit_chance"], unchosen["hit_chance_with_reroll"]) == (Fraction(1, 6), Fraction(11, 36))
    assert "ask.choices.Action: Command & Control" in form(near_a_base())
    chosen = rule_on(near_a_base(choices=YES, wanted=80, power_pool=0)).answer
    assert chosen["hit_chance"] == Fraction(11, 36)
    # Three dice would reach 80%, but would leave none to pay for the reroll.
    assert best_chance(2, 0, 0, 2, False, True) < Fraction(4, 5) < best_chance(3, 0, 0, 2, False, True)
    assert chosen["cheapest"] is None


@pytest.mark.parametrize(("strikes", "left", "acted"), [([1, 2], 1, True), ([2], 2, None)])
def test_command_and_control_costs_a_die_only_after_a_miss(strikes, left, acted):
    ruling = rule_on(near_a_base(strikes=strikes, choices=YES))
    assert ruling.answer["hit"]
    assert (ruling.after.get("ask.action_pool"), ruling.after.get("Base.acted")) == (left, acted)
    assert cites(ruling, "special.command-and-control")


@pytest.mark.parametrize("fault", [{"guards": 2}, {"action_pool": 1}, {"base": {"acted": True}}])
def test_command_and_control_keeps_the_limits_of_an_action(fault):
    assert not rule_on(near_a_base(strikes=[1, 2], choices=YES, **fault)).answer["hit"]


def test_command_and_control_is_used_once_an_activation_and_never_by_itself():
    used = near_a_base(strikes=[1, 2], choices=YES).change({"state.used": ["Command & Control"]})
    assert not rule_on(used).answer["hit"]
    alone = near_a_base().change(
        {"question": "action", "ask": {"piece": "Base", "action": "Command & Control"}}
    )
    assert refused(rule_on(alone), "special.command-and-control")


def stomp(*rules, **ask):
    """1 Action Die and 1 Power Die, between units of DEF 2 and 3."""
    near = [unit("Soft", "C3", "blue"), unit("Hard", "C4", "blue", defense=3)]
    pieces = [titan(*rules, power={"action": 1, "boost": 0}), *near, *near_a_base().get("piece")[2:]]
    return scenario(pieces, "stomp", action=1, action_pool=2, **ask)


def played_out(asked):
    """The chance that each unit falls, over every face of every roll that the book asks for."""
    ruling = solve(asked)
    if ruling.needs is None:
        return Counter(dict.fromkeys(ruling.answer["destroyed"], Fraction(1)))
    chances, rolls = Counter(), Counter(product(*(die.faces for die in ruling.needs.dice)))
    for faces, ways in rolls.items():
        for name, chance in played_out(asked.change(ruling.needs.enter(faces))).items():
            chances[name] += chance * Fraction(ways, rolls.total())
    return chances


def test_a_stomp_counts_command_and_control_when_it_would_hit_nothing():
    # The two dice reach 2 in 19 rolls of 36, and 3 in 7. The other 17 rolls are made again.
    soft, hard = Fraction(19, 36) * Fraction(53, 36), Fraction(7, 36) * Fraction(53, 36)
    assert (percent(soft), percent(hard)) == ("77.7%", "28.6%")
    told = str(rule_on(stomp(choices=YES)))
    assert "DEF 2: 77.7% to roll" in told
    assert "DEF 3: 28.6% to roll" in told
    assert "DEF 3: 19.4% to roll that many, or 28.6% if you will pay" in str(rule_on(stomp()))
    (bars,) = figure(stomp(choices=YES), "odds").series
    assert sum(bars.values[3:]) == pytest.approx(hard)


@pytest.mark.parametrize("choices", [{}, YES])
def test_the_chances_of_a_stomp_are_those_of_rolling_it_in_the_book(choices):
    asked = stomp("Precision Strike", choices=choices)
    told, chances = str(rule_on(asked)), played_out(asked)
    assert f"Soft has DEF 2: {percent(chances['Soft'])} to roll" in told
    assert f"Hard has DEF 3: {percent(chances['Hard'])} to roll" in told


def test_a_rampage_misses_if_it_cannot_pass_the_first_building():
    """The unit of DEF 2 is behind a building of DEF 5, so 4 strikes hit nothing."""
    way = [known("Apartment Building", "C3"), unit("U", "E3", "blue")]
    pieces = [titan(spd=4), *way, *near_a_base().get("piece")[2:]]
    ruling = attack(pieces, "rampage", direction="E", strikes=[4, 5], choices=YES)
    assert sorted(ruling.answer["destroyed"]) == ["Apartment Building", "U"]


def test_the_second_roll_of_a_swat_counts_the_reroll_that_is_kept_for_it():
    choices = {"Swat": "Hard", "Command & Control 2": "yes"}
    asked = stomp(choices=choices).change({"ask.type": "swat", "ask.target": "Soft", "ask.strikes": [2]})
    assert f"The chance is {percent(1 - Fraction(29, 36) ** 2)}" in str(rule_on(asked))
