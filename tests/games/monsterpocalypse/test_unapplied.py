"""No special rule is skipped in silence, and none is named where it could not matter."""

import pytest

from rules_kit.games.monsterpocalypse.cards import known_cards
from rules_kit.games.monsterpocalypse.specials import is_applied, specials
from tests.games.monsterpocalypse.attack.scenes import attack, foe, known, scenario, titan, unit
from tests.games.monsterpocalypse.scenes import ask, guards
from tests.playing import overlay
from tests.support import cited, rule_on

STATS = {"brawl": "brawl", "blast": "blast", "power": "stomp"}
LEFT_OUT = {"Underground Network", "Build", "Divider", "Refuge", "Static", "Self-Destruct"}
FORMS = [
    (card, hyper)
    for card in known_cards().values()
    for hyper in (False, True)
    if card.kind == "monster" or not hyper
]


def named(ruling):
    return " ".join(step.text for step in ruling.steps if step.rule == "monpoc.assume.not-applied")


def test_every_rule_on_every_card_is_applied_but_for_six():
    printed = {rule for card, hyper in FORMS for rule in card.rules(hyper=hyper)}
    assert {rule for rule in printed if not is_applied(rule)} == LEFT_OUT
    tags = {rule for rule in printed - LEFT_OUT if not specials()[rule].do}
    assert tags == {"Cargo", "Mechanical"}


@pytest.mark.parametrize("stat", STATS)
def test_every_attack_of_every_form_applies_or_names_each_of_its_rules(stat):
    """An unknown rule is added to the attack, so that the test would notice one being dropped."""
    tried = 0
    for card, hyper in FORMS:
        figures = card.figures(hyper=hyper)
        if stat not in figures:
            continue
        rules = figures[stat].get("rules", [])
        typed = {"action": 1, "boost": 1, "rules": [*rules, "Moon Punch"]}
        model = known(card.name, "C3", "red", **{stat: typed})
        if hyper:
            model["health"] = figures["hyper_at"]
        ruling = attack([model, foe(at="A3")], STATS[stat], "Foe", action=1)
        unknown = [rule for rule in (*figures.get("rules", []), *rules) if not is_applied(rule)]
        assert ruling.answer["not_applied"] == [*unknown, "Moon Punch"], card.name
        assert all(rule in named(ruling) for rule in ruling.answer["not_applied"])
        for special in (specials()[rule] for rule in rules):
            assert not special.affects and not special.is_action, card.name
            assert not special.attacks or stat in special.attacks, card.name
        tried += 1
    assert tried >= 30


def test_a_rule_on_one_attack_is_named_only_when_that_attack_is_made():
    odd = {"rng": 5, "action": 6, "boost": 3, "rules": ["Moon Beam"]}
    assert attack([titan(blast=odd), foe()], "blast", "Foe").answer["not_applied"] == ["Moon Beam"]
    assert attack([titan(blast=odd), foe()], "brawl", "Foe").answer["not_applied"] == []
    assert not named(ask("advance", [6, 6], [titan(blast=odd)], piece="Titan"))
    pieces = [titan(), foe("Return Fire", blast=odd)]
    assert attack(pieces, "blast", "Foe", strikes=0).answer["not_applied"] == []
    answered = attack(pieces, "blast", "Foe", strikes=[0, 0], choices={"Return Fire": "Titan"})
    assert (answered.answer["not_applied"], "Moon Beam" in named(answered)) == (["Moon Beam"], True)


def test_an_aura_typed_on_an_attack_is_named():
    pieces = [titan(brawl={"action": 2, "boost": 0, "rules": ["Flank"]}), foe()]
    assert "Flank" in named(attack(pieces, "brawl", "Foe"))


@pytest.mark.parametrize(
    ("mover", "crew", "bears"),
    [("U", 3, True), ("U", 2, False), ("Titan", 3, False), ("V", 3, False), ("Far", 3, False)],
)
def test_underground_network_is_named_for_a_securing_sides_unit_that_could_use_it(mover, crew, bears):
    pieces = [known("Sun Industries Building", "A1"), *guards("A3", "B3", "C3")[:crew], titan(at="F1")]
    pieces += [
        unit("U", "D1", "red", spd=2),
        unit("Far", "F5", "red", spd=2),
        unit("V", "H5", "blue", spd=1),
        known("Apartment Building", "A5"),
    ]
    told = named(ask("advance", [8, 6], pieces, piece=mover))
    assert ("Underground Network" in told, "High-Density" in told) == (bears, False)
    assert not named(ask("power-up", [8, 6], pieces, side="red"))


@pytest.mark.parametrize(
    ("type", "target", "rules"),
    [
        ("blast", "U", ["Refuge"]),
        ("swat", "U", []),
        ("blast", "Foe", []),
        ("blast", "Emergency Barricade", ["Divider"]),
    ],
)
def test_a_barricades_rules_are_named_where_they_could_matter(type, target, rules):
    pieces = [titan(), unit("U", "C3", "blue"), known("Emergency Barricade", "D3"), foe(at="C6")]
    assert attack(pieces, type, target).answer["not_applied"] == rules
    assert named(ask("advance", [8, 8], pieces, piece="Titan")).endswith(": Divider.")


def test_a_barricade_is_named_only_where_a_move_or_a_question_could_meet_it():
    pieces = [known("Emergency Barricade", "H1"), unit("U", "A1", "red", spd=2), known("Void Gate", "A3")]
    assert not named(ask("advance", [8, 6], pieces, piece="U"))
    assert "Divider" in named(ask("relation", [8, 6], pieces, piece="U", other="Emergency Barricade"))
    assert not named(ask("relation", [8, 6], pieces, piece="U", other="Void Gate"))
    for action, bears in (("Psychokinesis", False), ("Construct", True)):
        assert ("Build" in named(ask("action", [8, 6], pieces, piece="Void Gate", action=action))) is bears


@pytest.mark.parametrize(
    ("at", "type", "keys", "bears"),
    [
        ("D4", "brawl", {"strikes": 5}, True),
        ("C4", "stomp", {}, True),
        ("H8", "brawl", {"strikes": 5}, False),
        ("H8", "stomp", {}, False),
    ],
)
def test_self_destruct_is_named_only_if_the_explodohawk_is_caught_up(at, type, keys, bears):
    pieces = [titan("Chain Reaction"), unit("U", "C3", "blue"), known("Explodohawk", at, "blue")]
    assert ("Self-Destruct" in attack(pieces, type, "U", **keys).answer["not_applied"]) is bears
    assert not named(ask("power-up", [8, 8], pieces, side="blue"))


@pytest.mark.parametrize(("keys", "warned"), [({}, True), ({"rules": ["Disruption"]}, False)])
def test_an_incomplete_card_may_have_rules_that_were_not_found(keys, warned):
    ruling = ask("advance", [4, 4], [known("Bellower", "A1", "red", spd=2, **keys)], piece="Bellower")
    assert ("may have rules that we could not find" in named(ruling)) is warned


@pytest.mark.parametrize(
    ("team", "left_out"), [(["Spitter", "Belcher"], True), (["Belcher", "Spitter"], False)]
)
def test_a_rule_that_works_only_for_the_leader_is_named_on_a_follower(team, left_out):
    pieces = [known("Belcher", "A1", "red"), known("Spitter", "A2", "red"), unit("U", "C2", "blue"), foe()]
    ruling = attack(pieces, "blast", "U", attacker=team)
    assert ruling.answer["def"] == (3 if left_out else 2)
    assert ("leave out Belcher’s Indirect Fire" in str(ruling)) is left_out


def test_fire_step_says_why_it_does_not_light_the_rubble_of_a_rampage():
    pieces = [known("Incinerus", "A3", "red", health=4), known("Statue of Liberty", "C3")]
    ruling = attack(pieces, "rampage", direction="E", strikes=6)
    assert ruling.after.get("Rubble.kind") == "rubble"
    assert "monpoc.special.fire-step" in cited(ruling)


@pytest.mark.parametrize(
    ("action", "keys", "lacking"), [("Overdrive", {}, "U’s SPD"), ("Abduct [2]", {"target": "V"}, "V’s DEF")]
)
def test_an_action_that_lacks_a_figure_is_ruled_on_and_says_which(action, keys, lacking):
    pieces = [unit("U", "A1", "red", f"Action: {action}"), unit("V", "B1", "blue", defense=None)]
    ruling = ask("action", [4, 4], pieces, piece="U", action=action, **keys)
    assert (ruling.answer["legal"], ruling.after.get("V.at")) == (True, "B1")
    assert f"not applied, because {lacking} is not given" in ruling.verdict


def test_demolition_leaves_out_only_the_unit_that_has_no_def():
    pieces = [titan("Demolition"), known("Skyscraper", "C3"), unit("U", "E3", "blue")]
    ruling = attack([*pieces, unit("V", "E4", "blue", defense=None)], "brawl", "Skyscraper", strikes=7)
    assert sorted(ruling.answer["destroyed"]) == ["Skyscraper", "U"]
    assert "V’s DEF is not given" in ruling.verdict


def test_a_brawl_that_reach_allows_is_ruled_legal_without_a_def():
    asked = scenario([titan("Reach"), unit("V", "D3", "blue", defense=None)], "brawl", "V")
    ruling = rule_on(asked)
    assert ruling.answer["legal"]
    assert "V’s DEF is not given" in ruling.verdict
    assert overlay(asked)


def test_static_is_named_only_for_an_action():
    pieces = [known("Media Company", "A1"), known("Interceptor", "D1", "red")]
    assert "Static" in named(ask("action", [6, 2], pieces, piece="Interceptor", action="Overdrive"))
    assert not named(ask("advance", [6, 2], pieces, piece="Interceptor"))


def test_a_rule_from_one_source_is_doubted_only_when_the_ruling_leans_on_it():
    pieces = [titan(), unit("U", "C3", "blue", "Uncrushable")]
    assert "monpoc.fan.one-source-rule" in cited(attack(pieces, "stomp", strikes=3))
    assert "monpoc.fan.one-source-rule" not in cited(attack(pieces, "brawl", "U", strikes=3))
