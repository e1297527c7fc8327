"""Options and danger, against a brute force that knows only `solve`."""

from fractions import Fraction
from itertools import product

import pytest

from rules_kit import solve
from tests.games.gammarauders.scenes import ask, piece, scene

MAP = """
    . . M .
     . W . .
    . . . C
"""
MOVES = ("roundhouse", "clock-cleaned", "throw", "feeding-frenzy")
WAYS = [{}, {"escort_only": True}, {"unarmed": True}, *({"unarmed": True, "option": one} for one in MOVES)]


def red(name, kind, at, **keys):
    return piece(name, kind, at, side="Red", **keys)


def blue(name, kind, at, **keys):
    return piece(name, kind, at, side="Blue", **keys)


ROCKET = {"weapon": 4, "weapon_range": 2, "weapon_name": "Rocket"}
ARMIES = {
    "a brawl": [
        red("Ace", "bioborg", "A1", weapon=6, pods=2, mounts=3, escort=["hover-tank"]),
        blue("Foe", "bioborg", "A1", weapon=7, pods=1, prone=True),
        blue("Grunt", "soldier", "B1", carrying_pod=True),
    ],
    "a siege": [
        red("Ace", "bioborg", "C3", weapon=8, weapon_name="Axe", pods=1, other_weapons=[ROCKET]),
        red("Tube", "thunder-tube", "B3"),
        blue("Foe", "bioborg", "D3", weapon=5, cancels="Axe"),
        blue("Fort", "fortress", "D3", weapon=6, pods=2),
    ],
    "popcorn": [
        red("Ace", "hover-tank", "A1"),
        red("Fort", "fortress", "A2", weapon=3),
        blue("Grunt", "soldier", "B1", attacked=True),
        blue("Pal", "soldier", "B1"),
        blue("Tube", "thunder-tube", "D1"),
    ],
}


def asked(scenario, question, **keys):
    return solve(scenario.change({"question": question, "ask": keys}))


def every_attack(scenario, attacker, targets):
    """The chance of each legal attack, by its target's space, its kind, its weapon and its target."""
    own = next(one for one in scenario.get("piece") if one["name"] == attacker)
    is_bioborg = own["kind"] == "bioborg"
    ways = product(WAYS if "mounts" in own else WAYS[:2], (False, True)) if is_bioborg else [({}, False)]
    weapons = (1, 2) if own.get("other_weapons") else (None,)
    found = {}
    for (way, ram), weapon, target, pods in product(ways, weapons, targets, range(own.get("pods", 0) + 1)):
        keys = {**way, "ram": ram, "attacker_pods": pods, "weapons": weapon and {attacker: weapon}}
        ruling = asked(scenario, "attack", attacker=attacker, target=target["name"], **keys)
        if ruling.answer["legal"]:
            fights = any(step.text.endswith("can attack without it.") for step in ruling.steps) is False
            kind = (
                "ram" if ram else way.get("option") or next(iter(way), "plain") if fights else "escort_only"
            )
            leads = found.setdefault((target["at"], kind), {}).setdefault((str(way), weapon), {})
            leads[target["name"]] = max(leads.get(target["name"], 0), ruling.answer["attacker_wins"])
    return {key: max(min(leads.values()) for leads in ways.values()) for key, ways in found.items()}


def kind_of(keys):
    flags = (flag for flag in ("ram", "escort_only", "unarmed") if keys.get(flag))
    return "ram" if keys.get("ram") else keys.get("option") or next(flags, "plain")


def side(scenario, name):
    return [one for one in scenario.get("piece") if one["side"] == name]


@pytest.mark.parametrize(("army", "to"), [*product(ARMIES, [None]), ("a siege", "D3"), ("popcorn", "B1")])
def test_options_are_the_best_of_each_legal_attack(army, to):
    start = scene("options", MAP, *ARMIES[army], piece="Ace", to=to)
    options = solve(start).answer["options"]
    there = asked(start, "move", piece="Ace", to=to).after if to else start
    spaces = {one["name"]: one["at"] for one in there.get("piece")}
    expected = every_attack(there, "Ace", side(there, "Blue"))
    expected = {key: chance for key, chance in expected.items() if not (to and key[1] == "ram")}
    found = [((spaces[one["ask"]["target"]], kind_of(one["ask"])), one["win_chance"]) for one in options]
    assert expected
    assert sorted(found) == sorted(expected.items())
    assert [chance for _, chance in found] == sorted(expected.values(), reverse=True)
    for option in options:
        assert asked(there, "attack", **option["ask"]).answer["attacker_wins"] == option["win_chance"]


@pytest.mark.parametrize("army", ARMIES)
def test_danger_is_the_worst_of_every_move_and_attack(army):
    start = scene("danger", MAP, *ARMIES[army], piece="Ace")
    ruling, home = solve(start), start.get("Ace.at")
    assert set(ruling.answer["danger"]) == set(asked(start, "move", piece="Ace").answer["reach"])
    for space, threat in list(ruling.answer["danger"].items())[::2]:
        there = start if space == home else asked(start, "move", piece="Ace", to=space).after
        stack = [one for one in side(there, "Red") if one["at"] == space]
        chances = []
        for enemy in (one["name"] for one in side(there, "Blue") if one["kind"] != "fortress"):
            fresh = there.change({f"{enemy}.attacked": False})
            fresh = fresh.change({"Grunt.attacked": False}) if army == "popcorn" else fresh
            chances += every_attack(fresh, enemy, stack).values()
            for to in asked(fresh, "move", piece=enemy).answer["reach"]:
                moved = every_attack(asked(fresh, "move", piece=enemy, to=to).after, enemy, stack)
                chances += [chance for (_, kind), chance in moved.items() if kind != "ram"]
        assert threat["win_chance"] == max(chances, default=0), space
        assert (threat["enemy"] is None) == (not chances)
        if chances:
            assert solve(ruling.workings.staged(space)).answer["attacker_wins"] == threat["win_chance"]


def duel(question="options", state=None, ace=(), foe=(), **keys):
    ours = red("Ace", "bioborg", "A1", **{"weapon": 5, "pods": 2, **dict(ace)})
    theirs = blue("Foe", "bioborg", "A1", **{"weapon": 5, "pods": 1, "escort": ["soldier"], **dict(foe)})
    return scene(question, MAP, ours, theirs, state=state, piece="Ace", **keys)


def wins(dice, against, lead):
    rolls = list(product(range(1, 7), repeat=dice + against))
    return Fraction(sum(sum(roll[:dice]) + lead > sum(roll[dice:]) for roll in rolls), len(rolls))


def test_an_option_tells_its_stakes_and_what_each_pod_buys():
    ruling = solve(duel())
    (option,) = ruling.workings.options
    assert "gamma.assume.options-order" in [step.rule for step in ruling.steps]
    assert option.figures["win_chance"] == option.figures["popcorn_beaten"] == wins(3, 1, -1)
    assert option.figures["win_chance_against_pods"] == wins(3, 2, -1)
    assert (option.cost, option.figures["risks_weapon"]) == ("2 Pods", True)
    spends = option.spends()
    assert [one.figures["win_chance"] for one in spends.cheaper] == [wins(2, 1, -1), wins(1, 1, -1)]
    ((label, more),) = spends.one_more
    assert (label, more.figures["win_chance_against_pods"]) == ("+1 Pod", wins(4, 2, -1))


def test_carried_pods_and_those_of_a_fortress_are_at_stake():
    (siege,) = ask("options", MAP, *ARMIES["a siege"], piece="Ace", to="D3").workings.options
    assert (siege.figures["pods_at_stake"], siege.figures["trashes_fortress"]) == (2, True)
    assert "At stake: the Fortress, a weapon and 2 Pods" in siege.detail
    brawl = ask("options", MAP, *ARMIES["a brawl"], piece="Ace").workings.options
    assert {(one.target, one.figures["pods_at_stake"]) for one in brawl} == {("Foe", 0), ("Grunt", 1)}


def test_no_pod_is_burned_for_nothing_and_there_is_no_sixth():
    (sure,) = solve(duel(ace={"weapon": 10, "pods": 5}, foe={"weapon": 4})).workings.options
    assert (sure.figures["win_chance"], sure.move.ask["attacker_pods"]) == (1, 1)
    (dear,) = solve(duel(ace={"pods": 5}, foe={"weapon": 10})).workings.options
    assert (dear.cost, dear.spends().one_more) == ("5 Pods", ())


@pytest.mark.parametrize("deck", [None, "practice"])
def test_a_board_that_keeps_turns_takes_each_ask_and_stages_each_threat(deck):
    state = {"step": 6, "deck": deck, "players": {"Red": {"order": 1}, "Blue": {"order": 2}}}
    two = {"other_weapons": [{"weapon": 9}], "mounts": 2}
    start = duel(state=state, ace=two, foe=two)
    options = solve(start).answer["options"]
    assert any(one["ask"].get("unarmed") for one in options) is (deck is None)
    assert all(asked(start, "attack", **one["ask"]).answer["legal"] for one in options)
    danger = asked(start, "danger", piece="Ace")
    assert solve(danger.workings.staged("A1")).answer["attacker_wins"] == wins(2, 1, 1)
    assert "hidden cards" in danger.workings.leaves_out


def test_the_gammasaurus_threatens_only_what_one_action_reaches():
    pieces = [red("Ace", "soldier", "A1"), piece("Beast", "gammasaurus", "A3", weapon=8)]
    calm = ask("danger", MAP, *pieces, piece="Ace", ramming=False).answer["danger"]
    assert [space for space, threat in calm.items() if threat["enemy"]] == ["A3"]
    assert ask("danger", MAP, *pieces, piece="Ace").answer["danger"]["A1"]["ask"]["ram"]
    assert not ask("options", MAP, *pieces, piece="Beast", to="A1").answer["legal"]


def test_options_from_a_space_out_of_reach_are_refused_with_the_reason():
    ruling = ask("options", MAP, *ARMIES["popcorn"], piece="Ace", to="C1")
    assert (ruling.answer["legal"], ruling.verdict) == (False, "Ace cannot reach C1.")
