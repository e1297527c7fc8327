"""A ruling says when it leans on a doubtful figure, and asks for one that is not known."""

import pytest

from rules_kit import ScenarioError, sandbox
from tests.driving import Driver
from tests.games.monsterpocalypse.scenes import ask, guards, known, piece, scene, unit
from tests.support import rule_on

GUN = unit("Gun", "A1", "blue", blast={"rng": 5, "action": 2, "boost": 1})


def notes(ruling):
    doubts = ("monpoc.fan.one-source", "monpoc.assume.guessed-figure")
    return [step.text for step in ruling.steps if step.rule in doubts]


def blast(attacker, target, *others):
    keys = {"attacker": attacker["name"], "type": "blast", "target": target["name"], "action": 1}
    return scene("attack", [8, 4], [attacker, target, *others], **keys)


def test_only_the_model_and_figure_that_were_used_are_named():
    pieces = [known("Zor-Magna", "A1", name="Hero"), known("Spitter", "H4")]
    ruling = ask("advance", [8, 4], pieces, piece="Hero", to="B1")
    assert notes(ruling) == ["Only one source, o1234518/Test-Monster, gives Zor-Magna its SPD."]
    assert notes(ask("relation", [8, 4], pieces, piece="Hero", other="Spitter")) == []


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({}, True),
        ({"def": 8}, False),
        ({"spd": 1}, True),
        ({"hyper": {"def": 9}}, True),
        ({"hyper": {"def": 9}, "health": 5}, False),
    ],
)
def test_a_figure_that_is_typed_over_is_the_readers_own(keys, named):
    found = notes(rule_on(blast(GUN, known("Gorghadra", "C1", **keys))))
    assert found == (["Only one source, BSData/monsterpocalypse, gives Gorghadra its DEF."] if named else [])


def test_a_figure_that_two_sources_give_draws_no_note():
    assert notes(rule_on(blast(known("Defender X", "A1", "blue"), known("Rogzor", "D1")))) == []


def test_an_attack_names_the_dice_but_not_a_rule_that_the_errata_confirms():
    (note,) = notes(
        rule_on(blast(known("G-Tank", "A1", blast={"rng": 4}), unit("Foe", "C1", "blue", **{"def": 2})))
    )
    assert note.endswith("gives G-Tank its blast Action Dice and blast Boost Dice.")


@pytest.mark.parametrize(
    ("keys", "named"),
    [({"health": 5}, True), ({}, False), ({"health": 5, "rules": ["High Mobility"]}, False)],
)
def test_a_rule_that_one_source_puts_on_one_form_is_named_when_it_is_used(keys, named):
    pieces = [known("Sky Sentinel", "A1", **keys), piece("building", "Tower", "C1")]
    found = notes(ask("advance", [8, 2], pieces, piece="Sky Sentinel", to="E1"))
    assert [note.endswith("Sky Sentinel its High Mobility.") for note in found] == ([True] if named else [])


def test_a_turn_names_what_its_deed_used_once():
    pieces = [known("Spitter", "A1"), unit("Foe", "H4", "blue")]
    turn = {
        "side": "red",
        "activation": "unit",
        "phase": "advancement",
        "advance": {"piece": "Spitter", "to": "B1"},
    }
    assert len(notes(ask("turn", [8, 4], pieces, **turn))) == 1


@pytest.mark.parametrize(("readings", "defense"), [({}, 2), ({"monpoc-crawler-def": 4}, 4)])
def test_the_crawlers_def_is_a_reading_and_a_guess(readings, defense):
    ruling = rule_on(blast(GUN, known("Crawler", "C1")).change({"readings": readings}))
    assert (ruling.answer["def"], ruling.readings) == (defense, {"monpoc-crawler-def": str(defense)})
    assert notes(ruling)[0].startswith(f"The Crawler's DEF of {defense} is a guess.")


def test_the_guess_plays_no_part_unless_the_def_is_used():
    typed = rule_on(blast(GUN, known("Crawler", "C1", **{"def": 3})))
    moved = ask("advance", [8, 4], [known("Crawler", "C1")], piece="Crawler")
    assert (typed.answer["def"], typed.readings, moved.readings) == (3, {}, {})
    assert not any("guess" in note for note in (*notes(typed), *notes(moved)))


@pytest.mark.parametrize(
    ("leader", "keys", "named"),
    [("Terra Khan", {}, True), ("Terra Khan", {"faction": "Terrasaurs"}, False), ("Armodax", {}, False)],
)
def test_an_inferred_faction_is_named_when_a_rule_turns_on_it(leader, keys, named):
    ruling = ask("advance", [8, 4], [known("Carnidon", "D1", **keys), known(leader, "A1")], piece="Carnidon")
    assert ("The Carnidon's Faction, Terrasaurs, is only inferred." in notes(ruling)) is named


def test_unknown_figures_are_asked_for_in_plain_words():
    start = blast(known("Scorcher", "A1", name="Torch"), unit("Foe", "C1", "blue", **{"def": 2}))
    with pytest.raises(ScenarioError, match="not know the Scorcher's blast Action Dice or blast Boost Dice"):
        rule_on(start)
    driver = Driver(sandbox(start)).press("edit").press("more").set("piece.0.blast.action", "2")
    assert "type it in for Torch (blast.boost)" in driver.text("fault")
    asked = {key for key, control in driver.controls.items() if "type it from your card" in control.label}
    assert asked == {
        f"piece.0.{path}" for path in ("spd", "def", "brawl.action", "brawl.boost", "blast.boost")
    }
    assert driver.set("piece.0.blast.boost", "1").live.ruling.answer["legal"]


def test_the_form_marks_a_guess_and_a_picked_model_drops_an_attack_that_it_lacks():
    start = blast({**GUN, "def": 5}, unit("Foe", "C1", **{"def": 2}))
    driver = Driver(sandbox(start)).press("edit").press("more").set("piece.0.model", "Crawler")
    control = driver.controls["piece.0.def"]
    assert (control.value, "a guess" in control.label) == ("2", True)
    assert "has no blast attack" in driver.live.ruling.verdict


def test_an_attack_that_one_source_says_a_model_lacks_is_named():
    ruling = rule_on(blast(known("Repair Truck", "A1"), unit("Foe", "C1", "blue")))
    assert notes(ruling)[0].endswith("gives Repair Truck its lack of a blast attack.")


def test_a_factions_discount_leans_on_an_inferred_faction():
    pieces = [known("Carnidon"), known("Mount Terra", "A1"), *guards("C1", "C2", "C3")]
    gate = piece("spawn-point", "Gate", "H4", side="red")
    ruling = ask("spawn", [8, 4], [*pieces, gate], piece="Carnidon", to="H4")
    assert ruling.answer["dice"] == 0
    assert "The Carnidon's Faction, Terrasaurs, is only inferred." in notes(ruling)


@pytest.mark.parametrize("name", ["Hero", "It", "All Terrain", "Faction"])
def test_the_notes_do_not_depend_on_what_a_piece_is_called(name):
    pieces = [known("Spitter", "A1", name=name), known("Carnidon", "H4", name="With")]
    assert notes(ask("advance", [8, 4], pieces, piece=name)) == [
        "Only one source, BSData/monsterpocalypse, gives Spitter its SPD."
    ]


def test_a_rule_is_doubted_only_on_the_model_that_used_it():
    pieces = [known("Spitter", "A1"), known("Destructomite", "C1")]
    (note,) = notes(ask("advance", ". F . .", pieces, piece="Spitter", to="D1"))
    assert note.endswith("gives Spitter its SPD and All Terrain.")


def test_a_unit_that_stays_in_reserves_draws_no_note():
    pieces = [known("Brontox", "A1"), piece("power-zone", "Zone", "A1"), known("Raptix"), known("Spikodon")]
    found = notes(ask("action", [4, 4], pieces, piece="Brontox", action="Nesting", bring="Raptix", to="B1"))
    assert [note.split("'")[0] for note in found if "inferred" in note] == ["The Brontox", "The Raptix"]


def test_what_the_rulebook_prints_is_not_doubted():
    """It gives the Sun Fighter's dice and the Belcher's DEF (p. 18), and the Chopper's Spotter (p. 13)."""
    asked = blast(known("Sun Fighter", "A1"), known("Belcher", "C1", "blue"), known("Rocket Chopper", "C2"))
    (note,) = notes(rule_on(asked))
    assert note.endswith("gives Sun Fighter its blast RNG and blast Boost Dice.")


@pytest.mark.parametrize(("model", "named"), [("Shinobot Gunner", True), ("Repair Truck", False)])
def test_a_force_names_an_agenda_that_rests_on_an_inferred_faction(model, named):
    ruling = rule_on(game="monsterpocalypse", question="force", piece=[known(model)], ask={"side": "red"})
    assert bool(notes(ruling)) is named
