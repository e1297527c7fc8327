"""The Actions of whole cards."""

import pytest

from rules_kit.games.monsterpocalypse.specials import specials
from tests.games.monsterpocalypse.scenes import ask, guards, known, piece, scene, unit
from tests.playing import form, suggested
from tests.support import cited, rule_on

THREE = guards("A3", "B3", "C3")
"""They secure a building on A1."""


def use(action, *pieces, **keys):
    """The first piece acts."""
    return ask("action", [10, 6], list(pieces), piece=pieces[0]["name"], action=action, **keys)


def asked_next(ruling, question, **keys):
    return rule_on(ruling.after.change({"question": question, "ask": keys}))


@pytest.mark.parametrize(
    ("activation", "held", "after"), [("unit", 3, 4), ("unit", 10, 10), ("monster", 3, None)]
)
def test_tourism_campaign_pays_in_a_unit_activation(activation, held, after):
    keys = {"piece": "The Tokyo Triumph", "action": "Tourism Campaign", "activation": activation}
    now = scene("action", [4, 4], [known("The Tokyo Triumph", "A1"), *THREE], **keys)
    ruling = rule_on(now.change({"state.players.red.power_pool": held}))
    assert (ruling.after and ruling.after.get("state.players.red.power_pool")) == after
    assert {"monpoc.special.tourism-campaign", "monpoc.fan.one-source-rule"} <= set(cited(ruling))


def test_sacrifice_trades_an_adjacent_unit_of_yours_for_health():
    pieces = [known("Cthugrosh", "A1", health=7), known("Meat Slave", "C1"), known("Squix")]
    ruling = use("Sacrifice", *pieces, target="Meat Slave")
    assert (ruling.after.get("Cthugrosh.health"), ruling.answer["destroyed"]) == (8, ["Meat Slave"])
    assert ruling.after.get("Squix.at") == "C1", "it is destroyed, so its Incubator works"
    assert "monpoc.special.sacrifice" in cited(ruling)
    for victim in (unit("U", "D1"), unit("U", "C1", "blue")):
        assert not use("Sacrifice", pieces[0], victim, target="U").answer["legal"]


@pytest.mark.parametrize(
    ("model", "to", "legal"), [("Squix Elite", "C3", True), ("Squix", "D1", False), ("Belcher", "C3", False)]
)
def test_summon_brings_a_faction_unit_for_one_die(model, to, legal):
    ruling = use("Summon", known("Cthugrosh", "A1"), known(model), bring=model, to=to)
    assert (ruling.answer["legal"], ruling.answer["dice"]) == (legal, 1)
    assert "monpoc.special.summon" in cited(ruling)


def test_nesting_needs_a_zone_and_its_hatchling_cannot_advance():
    pieces = [known("Brontox", "A1"), known("Raptix"), unit("U", "C1", "blue", **{"def": 2})]
    assert not use("Nesting", *pieces, bring="Raptix", to="B1").answer["legal"]
    ruling = use("Nesting", *pieces, piece("negative-zone", "Zone", "A1"), bring="Raptix", to="B1")
    assert "monpoc.special.nesting" in cited(ruling)
    assert not asked_next(ruling, "advance", piece="Raptix").answer["legal"]
    assert asked_next(ruling, "attack", attacker="Raptix", type="brawl", target="U", action=1).answer["legal"]


@pytest.mark.parametrize(("model", "most"), [("Saucer", 2), ("Ares Mothership", 4)])
def test_abduct_returns_an_adjacent_enemy_up_to_its_def(model, most):
    def abduct(defense, at="A2", side="blue"):
        return use("Abduct", known(model, "B2"), unit("U", at, side, **{"def": defense}), target="U")

    ruling = abduct(most)
    assert (ruling.answer["returned"], ruling.answer["destroyed"], ruling.after.get("U.at")) == (
        ["U"],
        [],
        None,
    )
    assert f"monpoc.special.abduct-{most}" in cited(ruling)
    assert not any(one.answer["legal"] for one in (abduct(most + 1), abduct(1, "E2"), abduct(1, side="red")))


def test_overdrive_goes_the_whole_spd_and_leaves_the_advance():
    ruling = use("Overdrive", known("Interceptor", "A1"), to="G1")
    assert (ruling.answer["allowance"], "monpoc.special.overdrive" in cited(ruling)) == (6, True)
    assert asked_next(ruling, "advance", piece="Interceptor").answer["legal"]


@pytest.mark.parametrize(
    ("keys", "to", "legal"),
    [({"advanced": True}, "H6", True), ({}, "G6", False), ({"cannot": ["advance"]}, "H6", False)],
)
def test_tactical_shift_advances_any_unit_two_spaces(keys, to, legal):
    pieces = [known("Sergeant Titanica", "A1", health=5), unit("U", "J6", **keys)]
    ruling = use("Tactical Shift", *pieces, target="U", to=to)
    assert ruling.answer["legal"] is legal
    assert not legal or "monpoc.special.tactical-shift" in cited(ruling)


@pytest.mark.parametrize(
    ("action", "pieces", "near", "far"),
    [
        ("Telekinesis", [known("Task Master", "B1")], "D1", "E1"),
        ("Psychokinesis", [known("Void Gate", "A1"), *THREE], "E1", "F1"),
    ],
)
def test_a_unit_in_range_is_moved_one_space(action, pieces, near, far):
    waiting = use(action, *pieces, unit("U", near, "blue"), target="U")
    assert len(waiting.needs.options) == 5
    assert f"monpoc.special.{action.lower()}" in cited(waiting)
    assert not use(action, *pieces, unit("U", far, "blue"), target="U").answer["legal"]


@pytest.mark.parametrize(("rules", "destroyed"), [(["High Mobility"], ["U"]), (["Flight"], [])])
def test_telekinesis_can_move_a_unit_into_a_fire(rules, destroyed):
    pieces = [known("Task Master", "A1"), unit("U", "B1", "blue", rules=rules), piece("hazard", "Fire", "C1")]
    assert use("Telekinesis", *pieces, target="U", to="C2").answer["destroyed"] == destroyed


def test_a_towed_tank_cannot_advance_but_keeps_its_aim():
    pieces = [known("Pteradax", "A1"), known("G-Tank", "G1"), unit("U", "C5", "blue", **{"def": 2})]
    ruling = use("Tow", *pieces, target="G-Tank", to="C3")
    assert "monpoc.special.tow" in cited(ruling)
    assert not asked_next(ruling, "advance", piece="G-Tank").answer["legal"]
    shot = asked_next(ruling, "attack", attacker="G-Tank", type="blast", target="U", action=1)
    assert shot.answer["dice"]["boost"] == 1
    assert asked_next(ruling, "new-turn").after.get("G-Tank.cannot") is None
    assert not use("Tow", pieces[0], known("G-Tank", "H1"), target="G-Tank").answer["legal"]


@pytest.mark.parametrize(
    ("at", "side", "spaces"),
    [
        ("C1", "red", ["I5", "J5", "I6"]),
        ("I6", "red", ["C1", "C2", "A3", "B3", "C3"]),
        ("E3", "red", None),
        ("C1", "blue", None),
    ],
)
def test_teleport_works_both_ways_between_your_own_models(at, side, spaces):
    ruling = use(
        "Teleport", known("Zor-Maxim", "A1"), known("Shadow Gate", "J6", side), unit("U", at), target="U"
    )
    assert ruling.answer.get("spaces") == spaces
    assert "monpoc.special.teleport" in cited(ruling)


def planning(*others, **keys):
    pieces = [known("Imperial State Building", "A1", name="Hall"), *THREE, piece("building", "Far", "H1")]
    return use("City Planning", *pieces, *others, **{"target": "Hall", "swap_with": "Far", **keys})


def test_city_planning_swaps_a_building_of_yours_with_one_that_is_not_secured():
    ruling = planning(activation="monster")
    assert (ruling.after.get("Hall.at"), ruling.after.get("Far.at")) == ("H1", "A1")
    assert "monpoc.special.city-planning" in cited(ruling)
    assert not planning(*guards("H3", "I3", "J3", side="blue")).answer["legal"]
    assert not planning(target="Far", swap_with="Hall").answer["legal"]


@pytest.mark.parametrize(("model", "action"), [("Spitter", "Extinguisher"), ("Repair Truck", "Repair")])
def test_a_hazard_beside_it_turns_to_rubble(model, action):
    ruling = use(action, known(model, "A1"), piece("hazard", "Fire", "B2"), target="Fire")
    assert ruling.after.get("Fire.kind") == "rubble"
    assert f"monpoc.special.{action.lower()}" in cited(ruling)
    assert not use(action, known(model, "A1"), piece("hazard", "Fire", "C1"), target="Fire").answer["legal"]


def test_repair_rebuilds_anyones_building_on_empty_rubble():
    pieces = [known("Repair Truck", "A1"), piece("rubble", "Heap", "B1"), known("Skyscraper", side="blue")]
    keys = {"target": "Heap", "bring": "Skyscraper"}
    after = use("Repair", *pieces, **keys).after
    assert (after.get("Skyscraper.at"), after.get("Heap.at")) == ("B1", None)
    assert not use("Repair", *pieces, unit("U", "C2"), **keys).answer["legal"]
    burning = use("Repair", pieces[0], piece("hazard", "Heap", "B1"), pieces[2], **keys).after
    assert (burning.get("Skyscraper.at"), burning.get("Heap.kind")) == (None, "rubble")


@pytest.mark.parametrize(
    ("actor", "action", "keys"),
    [
        (known("Imperial State Building", "A1"), "City Planning", {"target", "swap_with"}),
        (known("Cthugrosh", "A1"), "Summon", {"bring"}),
        (known("Cthugrosh", "A1"), "Sacrifice", {"target"}),
        (known("Repair Truck", "D1"), "Repair", {"target", "bring"}),
    ],
)
def test_a_sandbox_offers_an_actions_inputs_and_guesses_ones_that_work(actor, action, keys):
    others = [unit("Stray", "J6"), *THREE, piece("building", "Far", "H1"), piece("rubble", "Heap", "E1")]
    others += [known("Belcher"), known("Squix"), known("Skyscraper")]
    now = suggested(scene("action", [10, 6], [actor, *others], piece=actor["name"], action=action))
    assert {f"ask.{key}" for key in keys} <= set(form(now))
    assert rule_on(now).answer["legal"]


@pytest.mark.parametrize("action", [name for name, special in specials().items() if special.is_action])
def test_an_action_asked_with_no_details_waits_for_them_or_is_refused(action):
    """Scenarios were stored like this while most of these Actions were not applied."""
    pieces = [unit("Actor", "C1", spd=2, rules=[action]), unit("Pal", "D1"), unit("Spare")]
    keys = {"die_to": "unit-pool", "enemy_unit_pool": 5} if action == "Action: Propaganda" else {}
    now = scene(
        "action", [6, 4], [*pieces, piece("rubble", "Heap", "A1")], piece="Actor", action=action, **keys
    )
    while needs := (ruling := rule_on(now)).needs:
        now = now.change(needs.choose(needs.options[-1]))
    assert (ruling.after is not None) == ruling.answer["legal"]
