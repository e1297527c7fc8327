"""What a verdict says in its one line, and what the board shows with it."""

from random import Random

import pytest

from rules_kit import exhibit, quiz
from rules_kit.teach.moment import Moment
from rules_kit.teach.solved import Solved
from tests.driving import Driver
from tests.games.monsterpocalypse.attack.scenes import building, foe, scenario, titan, unit
from tests.games.monsterpocalypse.attack.test_any_attack import play
from tests.games.monsterpocalypse.scenes import known, monster, scene
from tests.playing import long_verdicts, overlay, places, solved


@pytest.mark.parametrize("seed", range(20))
def test_every_verdict_of_a_legal_attack_fits_a_phone(seed):
    attack, ruling = play(Random(seed))
    assert not ruling.answer["legal"] or long_verdicts(Solved.of(attack, {})) == []


@pytest.mark.parametrize(
    ("strikes", "said"),
    [(8, "A miss, but Foe hits back. Titan takes 1 damage."), (7, "A miss, and Foe misses too.")],
)
def test_return_fire_says_whose_roll_hit(strikes, said):
    pieces = [titan(), {**titan("Return Fire"), "name": "Foe", "side": "blue", "at": "E3"}]
    attack = scenario(pieces, "blast", "Foe", strikes=[7, strikes], choices={"Return Fire": "Titan"})
    assert solved(attack).headline.startswith(said)


def test_a_refused_blast_has_no_arrow_but_a_cross_short_of_its_target():
    pieces = [unit("Ada", "D2", "red"), unit("Bo", "B2", "red"), unit("Ninja", "F2", "blue")]
    blast = scenario(pieces, "blast", "Ninja", attacker=["Ada", "Bo"], action=4)
    legal, refused = overlay(blast), overlay(blast.change({"Ninja.rules": ["Cloak"]}))
    assert [trail.spaces for trail in legal.trails if not trail.outline] == [("D2", "F2"), ("B2", "F2")]
    assert legal.refused_step is None
    assert all(trail.outline for trail in refused.trails)
    assert (refused.refused_step.start, refused.refused_step.end) == ("B2", "E2")


@pytest.mark.parametrize(
    ("rule", "chip", "meter", "left"),
    [
        ("Energy Sap", "Monster Pool", "Blue Monster Pool", 3),
        ("Power Drain", "Power Die", "Blue Power Pool", 1),
    ],
)
def test_a_die_that_the_defender_loses_has_a_chip_and_leaves_its_pool(rule, chip, meter, left):
    attack = scenario([titan(rule), foe()], "brawl", "Foe", strikes=8)
    assert ("−1", chip) in [(one.figure, one.words) for one in overlay(attack).callouts]
    counted = solved(attack.change({"state": {"players": {"blue": {"unit_pool": 6, "power_pool": 2}}}}))
    shown = [{one.label: one.value for one in Moment(counted, stop).overlay.meters} for stop in (0, 1, None)]
    assert [meters[meter] for meters in shown] == [left + 1, left, left]


def test_beat_back_is_aimed_by_a_tap():
    attack = scenario([titan("Beat Back"), foe(), building("Tower", "D6")], "brawl", "Foe", strikes=8)
    assert {*places(attack)} == {"C1", "C2", "D3", "E3", "C4", "C5", "A3", "B3"}
    driver = Driver(exhibit(attack, stepping=True)).board("stop", 11)
    assert "ask.choices.Beat Back" not in driver.controls
    assert driver.click("C4").live.ruling.answer["damage"] == {"Foe": 1}
    assert driver.click("C5").live.ruling.answer["damage"] == {"Foe": 3}  # The hit, the tower and its fire.


def test_a_unit_that_comes_from_reserves_is_not_offered_to_a_tap():
    pieces = [known("Ulgoth", "A3"), known("G-Tank", "C3", "blue"), known("Squix", None)]
    attack = scenario(pieces, "brawl", "G-Tank", attacker="Ulgoth", strikes=5)
    assert solved(attack).ruling.after.get("Squix.at") == "C3"
    assert not places(attack)


@pytest.mark.parametrize("spd", [4, 2])
def test_a_quiz_outlines_the_whole_base_whether_or_not_it_can_get_there(spd):
    move = scene("advance", [8, 3], [monster("Rex", "A1", spd=spd)], piece="Rex", to="E1")
    asked = Driver(quiz(move, "Can Rex reach E1?", "legal", (True, "Yes", "-"), (False, "No", "-")))
    assert [{*trail.spaces} for trail in asked.scene.overlay.trails] == [{"E1", "F1", "E2", "F2"}]
