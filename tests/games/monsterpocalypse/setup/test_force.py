"""Building a force (rulebook, pp. 4, 13 and 24)."""

import pytest

from rules_kit import Scenario, sandbox
from tests.driving import Driver
from tests.games.monsterpocalypse.scenes import known, monster, several, unit
from tests.playing import figure
from tests.support import cited, rule_on

MONSTERS = ["Defender X", "Terra Khan", "Zor-Raiden", "Armodax"]
FLATS = several(6, "Apartment Building")


def scenario(*pieces):
    return Scenario(game="monsterpocalypse", question="force", piece=list(pieces), ask={"side": "Red"})


def faults(*pieces):
    ruling = rule_on(scenario(*pieces))
    return [] if ruling.answer["legal"] else [rule.removeprefix("monpoc.base.") for rule in cited(ruling)]


def test_a_starter_box_is_a_legal_force():
    box = scenario(known("Gorghadra"), *several(4, "Belcher"), known("Crawler"), *FLATS)
    assert rule_on(box).answer == {
        "legal": True, "agendas": ["Destroyers"], "monsters": 1, "units": 5, "most_units": 15, "buildings": 6,
    }  # fmt: skip
    assert ("4", "Belcher", "unit", "Destroyers") in figure(box, "force").rows


@pytest.mark.parametrize(
    ("guest", "expected"),
    [
        (known("Raptix"), []),
        (known("Belcher"), ["agenda"]),
        (known("Void Gate"), []),
        (unit("Bug", faction="planet eaters"), ["agenda"]),
        (unit("Bug", faction="Savage Swarm", agenda="destroyers"), ["agenda"]),
    ],
)
def test_factions_mix_but_agendas_do_not(guest, expected):
    assert faults(known("Defender X"), guest, *FLATS) == expected


def test_a_model_of_no_known_agenda_is_left_to_the_reader():
    ruling = rule_on(scenario(known("Defender X"), unit("Bug", faction="Savage Swarm"), *FLATS))
    assert ruling.answer["legal"]
    assert "as far as this book can tell" in ruling.verdict
    assert "Bug" in ruling.steps[cited(ruling).index("monpoc.assume.force")].text


@pytest.mark.parametrize(("monsters", "most"), [(1, 15), (2, 20), (3, 25)])
def test_more_monsters_allow_more_units_whatever_they_cost(monsters, most):
    leaders = [known(name) for name in MONSTERS[:monsters]]
    assert faults(*leaders, *several(most, "G-Tank Elite"), *FLATS) == []
    assert faults(*leaders, *several(most + 1, "G-Tank"), *FLATS) == ["force-units"]


def test_no_limit_on_units_is_given_for_four_monsters():
    ruling = rule_on(scenario(*map(known, MONSTERS), *several(26, "G-Tank"), *FLATS))
    assert (ruling.answer["legal"], ruling.answer["most_units"]) == (True, None)
    assert "monpoc.assume.force" in cited(ruling)


def test_a_force_needs_a_monster_and_holds_each_only_once():
    assert faults(*FLATS) == ["force-monsters"]
    assert faults(*several(2, "Defender X"), *FLATS) == ["force-monsters"]
    assert faults(monster("Rex"), monster("Max"), *FLATS) == []


def test_both_sides_bring_as_many_monsters_and_may_bring_the_same():
    twin = known("Defender X", side="blue", name="Twin")
    assert faults(known("Defender X"), twin, *FLATS) == []
    assert faults(known("Defender X"), known("Armodax"), twin, *FLATS) == ["force-monsters"]


@pytest.mark.parametrize(("count", "expected"), [(5, ["city"]), (6, []), (12, []), (13, ["city"])])
def test_each_player_brings_six_to_twelve_buildings(count, expected):
    theirs = several(6, "Apartment Building", "blue")
    assert faults(known("Defender X"), *several(count, "Apartment Building"), *theirs) == expected


@pytest.mark.parametrize(("count", "expected"), [(4, []), (5, ["city"])])
def test_only_apartments_may_be_more_than_four_alike(count, expected):
    assert faults(known("Defender X"), *several(count, "Skyscraper"), *FLATS) == expected


def test_every_fault_is_given():
    pieces = (*several(2, "Gorghadra"), *several(21, "G-Tank"), *several(5, "Skyscraper"))
    assert faults(*pieces) == ["agenda", "force-monsters", "force-units", "city", "city"]


def test_a_force_is_built_in_the_sandbox():
    driver = Driver(sandbox(scenario(*FLATS)))
    for model in ("Gorghadra", "Belcher", "G-Tank"):
        driver.set("forces.red.add", model)
    assert not driver.set("forces.red.Belcher", 2).live.ruling.answer["legal"]
    answer = driver.set("forces.red.G-Tank", 0).live.ruling.answer
    assert (answer["legal"], answer["units"]) == (True, 2)


def test_the_second_model_of_a_split_globbicus_is_no_second_monster():
    split = [known("Globbicus", name=name, health=4) for name in ("First", "Second")]
    assert faults(*split, known("Armodax", side="blue"), *FLATS) == []
    assert faults(*several(2, "Globbicus"), *FLATS) == ["force-monsters"]
