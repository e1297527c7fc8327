"""Editing a model in the sandbox."""

import pytest

from rules_kit import exhibit, sandbox
from tests.driving import Driver
from tests.games.monsterpocalypse.attack.scenes import foe, known, monster, scenario, titan, unit
from tests.games.monsterpocalypse.scenes import scene


def editing(start):
    return Driver(sandbox(start)).press("edit").press("more")


def gorghadra():
    return editing(scenario([known("Gorghadra", "A3", "red"), foe()], "brawl", "Foe", strikes=8))


def test_a_rule_that_is_added_and_removed_leaves_the_card_free_to_change():
    driver = gorghadra().set("piece.0.rules", "Flight").press("piece.0.rules.Flight")
    assert driver.live.scenario.get("piece.0") == known("Gorghadra", "A3", "red")
    assert driver.live.ruling.answer["damage"] == {"Foe": 1}
    assert driver.set("piece.0.health", "5").live.ruling.answer["damage"] == {
        "Foe": 2
    }  # Hyper has Annihilate.


def test_rules_that_are_added_or_removed_carry_over_to_the_other_form():
    driver = (
        gorghadra().set("piece.0.rules", "Flight").press("piece.0.rules.Riled").set("piece.0.health", "5")
    )
    listed = {name.removeprefix("piece.0.rules.") for name in driver.controls if "0.rules." in name}
    assert listed == {"Annihilate", "Demolisher", "Unearthly Rage", "Flight"}
    assert driver.live.ruling.answer["damage"] == {"Foe": 2}


def test_a_figure_that_is_changed_and_put_back_follows_the_card_again():
    driver = (
        gorghadra().set("piece.0.brawl.boost", "1").set("piece.0.brawl.boost", "4").set("piece.0.health", "5")
    )
    assert driver.live.ruling.answer["dice"]["boost"] == 5


def test_another_model_brings_its_own_rules_and_figures():
    driver = gorghadra().set("piece.0.rules", "Annihilate").set("piece.0.brawl.boost", "1")
    answer = driver.set("piece.0.model", "Defender X").live.ruling.answer
    assert (answer["damage"], answer["dice"]["boost"]) == ({"Foe": 1}, 4)


def _practice(*names):
    pieces = [
        monster(name, f"{'AC'[side]}1", ("red", "blue")[side], practice=True)
        for side, name in enumerate(names)
    ]
    return Driver(
        sandbox(scene("attack", [6, 4], pieces, attacker=names[0], type="brawl", target=names[1], action=1))
    )


def test_a_known_model_gives_its_name_to_a_piece_that_has_none_of_its_own():
    driver = _practice("Red", "Blue 2").press("edit").set("piece.0.model", "Terra Khan")
    driver.set("selected", "Blue 2").set("piece.1.model", "Terra Khan")
    assert [token.name for token in driver.scene.tokens] == ["Terra Khan", "Terra Khan 2"]
    assert driver.set("piece.1.model", "Rogzor").live.scenario.get("ask.target") == "Rogzor"
    assert (
        _practice("Rex", "Blue")
        .press("edit")
        .set("piece.0.model", "Rogzor")
        .live.scenario.get("piece.0.name")
        == "Rex"
    )


def test_the_rules_of_a_known_models_attacks_are_in_view_and_can_be_changed():
    driver = _practice("Red", "Blue").press("edit").set("piece.0.model", "Terra Khan")
    assert {"piece.0.rules.Stampede", "piece.0.brawl.rules.Munch"} <= {*driver.controls}
    assert "piece.0.brawl.rules.Munch" not in driver.press("piece.0.brawl.rules.Munch").controls
    assert driver.set("piece.0.brawl.rules", "Munch").live.scenario.get("piece.0.brawl") is None


def test_typed_figures_stay_where_the_new_card_has_none():
    driver = editing(scenario([unit("Gun", "B3", "red"), foe()], "blast", "Foe")).set(
        "piece.0.model", "Bellower"
    )
    assert driver.live.ruling.answer["dice"]["boost"] == 1


def test_a_chapters_switch_for_one_rule_does_not_freeze_the_rest():
    start = scenario([known("Gorghadra", "A3", "red"), foe()], "brawl", "Foe", strikes=8)
    driver = Driver(exhibit(start, "Gorghadra.rules.Flight", "Gorghadra.health")).set(
        "piece.0.rules.Flight", True
    )
    assert driver.set("piece.0.health", 5).live.ruling.answer["damage"] == {"Foe": 2}


@pytest.mark.parametrize("question", ["turn", "power-up"])
def test_renaming_or_removing_a_piece_leaves_the_side_of_the_same_name(question):
    pieces = [monster("red", "A1", "red"), monster("Twin", "A3", "red"), foe()]
    driver = editing(scene(question, [9, 6], pieces, side="red"))
    assert driver.set("piece.0.name", "Rex").live.scenario.get("ask") == {"side": "red"}
    assert driver.press("undo").press("remove").live.scenario.get("ask") == {"side": "red"}


def test_renaming_a_piece_follows_it_into_choices_but_leaves_spaces_and_directions():
    pieces = [unit("E", "C3", "blue"), unit("A5", "D3", "blue"), titan("Fling", "Beat Back", "Hit & Run")]
    choices = {"Fling": "A5", "Hit & Run": "A5", "Beat Back": "E"}
    driver = editing(scenario(pieces, "brawl", "E", attacker="Titan", choices=choices, order=["A5", "Fling"]))
    driver.set("selected", "E").set("piece.0.name", "Eve").set("selected", "A5").set("piece.1.name", "Al")
    ask = driver.live.scenario.get("ask")
    assert (ask["target"], ask["order"], ask["choices"]) == (
        "Eve",
        ["Al", "Fling"],
        choices | {"Fling": "Al"},
    )
