import pytest

from tests.games.monsterpocalypse.scenes import ask, guards, known, monster, piece, press, scene, then, unit
from tests.support import cited, rule_on

THREE = guards("A3", "B3", "C3")
"""They secure a building on A1."""


def sprint(**keys):
    return scene("action", [18, 2], [known("Hammerklak", "A1")], piece="Hammerklak", action="sprint", **keys)


def test_sprint_and_the_normal_advance_come_in_either_order():
    ruling = rule_on(then(sprint(to="H1"), "advance", piece="Hammerklak", to="O1"))
    assert ruling.answer["legal"]
    assert "monpoc.faq.extra-advance" in cited(ruling)
    assert rule_on(sprint(to="H1").change({"Hammerklak.advanced": True})).answer["legal"]


@pytest.mark.parametrize(("reading", "spaces"), [("spd", 7), ("three", 3)])
def test_how_far_sprint_goes(reading, spaces):
    ruling = rule_on(sprint(), house={"monpoc-sprint": reading})
    assert (ruling.answer["allowance"], ruling.readings) == (spaces, {"monpoc-sprint": reading})


def test_every_reason_against_an_action_is_given():
    faults = {"activation": "unit", "phase": "power", "pool": 0, "used": 1}
    for key, value in faults.items():
        assert not rule_on(sprint(**{key: value})).answer["legal"]
    assert rule_on(sprint(activation="monster", phase="attack", pool=1)).answer["legal"]
    assert (
        cited(rule_on(sprint(**faults).change({"Hammerklak.acted": True}))).count("monpoc.base.actions") == 5
    )


def test_a_model_needs_the_action_on_its_card():
    assert not ask("action", [3, 3], [unit("Tank", "A1", spd=2)], piece="Tank", action="Sprint").answer[
        "legal"
    ]


def test_an_input_that_the_action_lacks_or_cannot_use_is_named():
    assert any("no use for a target" in step.text for step in rule_on(sprint(target="Hammerklak")).steps)
    tiles = [piece("rubble", "Near", "B1"), piece("rubble", "Far", "D1")]
    waiting = ask("action", [5, 3], [known("Scorcher", "A1"), *tiles], piece="Scorcher", action="Ignite")
    assert (waiting.needs.path, waiting.needs.options, waiting.events) == ("ask.target", ("Near",), ())
    alone = ask("action", [3, 3], [known("Scorcher", "A1")], piece="Scorcher", action="Ignite")
    assert not alone.answer["legal"]


def shift(others, advanced=False, **keys):
    pieces = [known("Mount Terra", "A1"), monster("Titan", "E1", advanced=advanced), *others]
    return ask("action", [9, 4], pieces, piece="Mount Terra", action="Tectonic Shift", target="Titan", **keys)


@pytest.mark.parametrize(
    ("others", "side", "legal"),
    [(THREE, "red", True), (THREE[:2], "red", False), ([*THREE, unit("Foe", "C1", "blue")], "red", False)],
)
def test_a_buildings_action_needs_it_secured(others, side, legal):
    ruling = shift(others, side=side)
    assert ruling.answer["legal"] is legal
    assert "monpoc.errata.building-actions" in cited(ruling)


def test_the_other_player_cannot_use_your_building():
    assert not shift([*THREE, unit("Foe", "I4", "blue")], side="blue").answer["legal"]


@pytest.mark.parametrize("activation", ["unit", "monster"])
def test_tectonic_shift_moves_two_even_after_an_advance(activation):
    ruling = shift(THREE, advanced=True, activation=activation, to="G1")
    assert (ruling.answer["legal"], ruling.answer["dice"]) == (True, 1)
    assert "monpoc.model.mount-terra.tectonic-shift" in cited(ruling)
    assert not shift(THREE, to="H1").answer["legal"]
    assert not shift(THREE, advanced=True, errata=False).answer["legal"]


@pytest.mark.parametrize(
    ("model", "at", "rule"),
    [
        ("Scorcher", "B1", "scorcher-grunt"),
        ("Scorcher Elite", "B3", "scorcher-elite"),
        ("Incinerus", "A1", "incinerus-alpha"),
    ],
)
def test_ignite_costs_two_dice_and_burns_even_a_flyer(model, at, rule):
    pieces = [known(model, at), piece("rubble", "Heap", "C1"), unit("Jet", "D1", "blue", rules=["Flight"])]
    ignite = scene("action", [6, 4], pieces, piece=model, action="Ignite", target="Heap", pool=2)
    ruling = rule_on(ignite)
    assert (ruling.answer["destroyed"], ruling.answer["dice"]) == (["Jet"], 2)
    assert f"monpoc.model.{rule}.ignite" in cited(ruling)
    assert (press(ignite).get("Heap.kind"), press(ignite).get("ask.pool")) == ("hazard", 0)
    assert not rule_on(ignite.change({"ask.pool": 1})).answer["legal"]
    assert not rule_on(ignite.change({"Heap.at": "E1"})).answer["legal"]


@pytest.mark.parametrize(("face", "damage"), [("rubble", {"Titan": 1}), ("hazard", {})])
def test_a_relit_tile_is_a_new_hazard(face, damage):
    pieces = [known("Scorcher", "B1"), piece(face, "Tile", "C1"), monster("Titan", "C1", "blue", health=9)]
    ruling = ask("action", [4, 2], pieces, piece="Scorcher", action="Ignite", target="Tile")
    assert ruling.answer["damage"] == damage
    assert ("monpoc.faq.hazard-reflip" in cited(ruling)) is bool(damage)


@pytest.mark.parametrize(
    ("model", "faction", "ring"),
    [
        ("Saucer", "Martian Menace", 3),
        ("Ares Mothership", "Martian Menace", 5),
        ("Interceptor", "Shadow Sun Syndicate", 3),
    ],
)
def test_transport_places_faction_cargo_adjacent(model, faction, ring):
    pieces = [known(model, "A1"), unit("Pod", faction=faction, rules=["Cargo"])]
    transport = scene("action", [5, 5], pieces, piece=model, action="Transport", bring="Pod")
    ruling = rule_on(transport)
    assert len(ruling.answer["spaces"]) == ring
    assert f"monpoc.model.{model.lower().replace(' ', '-')}.transport" in cited(ruling)
    to = ruling.answer["spaces"][0]
    assert press(transport.change({"ask.to": to})).get("Pod.at") == to
    for fault in (
        {"Pod.faction": "Waste"},
        {"Pod.rules": []},
        {"Pod.at": "E5"},
        {"Pod.side": "blue"},
        {"ask.to": "D1"},
    ):
        assert not rule_on(transport.change(fault)).answer["legal"]
    assert rule_on(transport.change({"Pod.faction": "Waste", "ask.errata": False})).answer["legal"]


@pytest.mark.parametrize("advanced", [True, False])
def test_the_elite_squix_inherits_the_grunts_advance(advanced):
    pieces = [known("Void Gate", "A1"), *THREE, known("Squix", "E1", advanced=advanced), known("Squix Elite")]
    keys = {"piece": "Void Gate", "action": "Empower", "target": "Squix", "bring": "Squix Elite"}
    empower = scene("action", [6, 3], pieces, **keys)
    ruling = rule_on(empower)
    assert (ruling.answer["may_advance"], ruling.answer["may_attack"]) == (not advanced, True)
    assert {"monpoc.errata.replacing-models", "monpoc.fan.empower"} <= set(cited(ruling))
    assert rule_on(then(empower, "advance", piece="Squix Elite")).answer["legal"] is not advanced
    assert not rule_on(empower.change({"Squix Elite.model": "G-Tank Elite"})).answer["legal"]


def propaganda(**keys):
    pieces = [known("Media Company", "A1"), *THREE]
    return ask("action", [3, 3], pieces, piece="Media Company", action="Propaganda", **keys)


@pytest.mark.parametrize(
    ("place", "before", "after"),
    [
        ("unit-pool", 4, 5),
        ("monster-pool", 4, 3),
        ("monster-pool", 0, None),
        ("dice-well", 4, None),
        ("power-pool", 4, None),
    ],
)
def test_propaganda_only_moves_a_die_between_the_pools(place, before, after):
    ruling = propaganda(die_to=place, enemy_unit_pool=before)
    assert ruling.answer.get("enemy_unit_pool") == after
    assert "monpoc.faq.propaganda" in cited(ruling)


@pytest.mark.parametrize("errata", [True, False])
def test_the_errata_lets_a_building_act_in_a_monster_activation(errata):
    assert (
        propaganda(die_to="unit-pool", enemy_unit_pool=4, activation="monster", errata=errata).answer["legal"]
        is errata
    )


def test_the_tokyo_triumph_returns_as_a_new_model_and_acts_again():
    pieces = [
        known("The Tokyo Triumph", acted=True),
        known("Statue of Liberty", "A4"),
        unit("Crew", "E1", rules=["Action: Retrofit"]),
        piece("rubble", "Heap", "A1"),
        *THREE,
    ]
    retrofit = scene(
        "action", [5, 5], pieces, piece="Crew", action="Retrofit", bring="The Tokyo Triumph", to="A1"
    )
    assert {"monpoc.faq.retrofit", "monpoc.faq.returned-model"} <= set(cited(rule_on(retrofit)))
    assert not rule_on(retrofit.change({"The Tokyo Triumph.side": "blue"})).answer["legal"]
    assert not rule_on(retrofit.change({"ask.to": "B1"})).answer["legal"]
    again = then(retrofit, "action", piece="The Tokyo Triumph", action="Tourism Campaign", used=1)
    ruling = rule_on(again)
    assert ruling.answer["legal"]
    assert {"monpoc.fan.opportunity", "monpoc.special.tourism-campaign"} <= set(cited(ruling))
    for fault in ({"The Tokyo Triumph.acted": True}, {"Statue of Liberty.at": "D4"}, {"ask.used": 2}):
        assert not rule_on(again.change(fault)).answer["legal"]


@pytest.mark.parametrize("place", ["dice-well", "power-pool"])
def test_propaganda_to_a_place_that_holds_no_action_dice_is_refused_whatever_the_pools(place):
    ruling = propaganda(die_to=place)
    assert not ruling.answer["legal"]
    assert "monpoc.faq.propaganda" in cited(ruling)
