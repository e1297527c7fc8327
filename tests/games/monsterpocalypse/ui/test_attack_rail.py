"""The rail of an attack's trace."""

from random import Random

import pytest

from rules_kit import exhibit
from tests.driving import Driver
from tests.games.monsterpocalypse.attack.scenes import building, foe, scenario, titan, unit
from tests.games.monsterpocalypse.attack.test_any_attack import play
from tests.playing import places, solved

PIECES = [
    titan("Energy Sap", "Demolisher", "Hit & Run"),
    foe("Riled", "Reposition"),
    building("North", "G2"),
    building("South", "G4"),
]
THROW = scenario(PIECES, "throw", "Foe", power=4, to="G3", strikes=8)


def at_step(number, attack=THROW):
    return Driver(exhibit(attack, stepping=True)).board("stop", number)


def chips(attack):
    return [(stop.mark, chip.label, chip.side) for stop in solved(attack).stops for chip in stop.chips]


def test_twelve_numbered_stops_lie_in_four_groups():
    stops = [stop for stop in solved(THROW).stops if stop.mark.isdigit()]
    assert [stop.mark for stop in stops] == [str(number) for number in range(1, 13)]
    assert [stop.group for stop in stops] == ["Hit"] * 3 + ["Damage"] * 3 + ["Destroy"] * 4 + [
        "Afterwards"
    ] * 2


@pytest.mark.parametrize("settings", [{}, {"ask.every_step": False}, {"ask.errata": False}])
def test_the_empty_steps_are_idle(settings):
    assert [stop.mark for stop in solved(THROW.change(settings)).stops if stop.idle] == list("23589")


@pytest.mark.parametrize("strikes", [8, None])
def test_each_trigger_is_a_chip_of_its_player_even_before_the_roll(strikes):
    assert chips(THROW.change({"ask.strikes": strikes})) == [
        ("1", "Energy Sap", "red"),
        ("6", "Riled", "blue"),
        ("7", "Demolisher", "red"),
        ("11", "Hit & Run", "red"),
        ("12", "Reposition", "blue"),
    ]


def test_a_stop_tells_only_what_has_happened():
    assert "damage" not in at_step(0).html("verdict")
    damage = at_step(4)
    assert damage.session.state.moment.headline == "Foe takes 5 damage. It lands on North and South."
    assert {token.state for token in damage.scene.tokens if token.figure == "building"} == {"destroyed"}
    assert "Demolisher earns Red 2 Power Dice." in at_step(7).html("verdict")  # One for each tower.
    assert "That earns 4 Power Dice." in at_step(10).html("verdict")


def test_each_place_belongs_to_its_own_stop():
    stages = [stop.stage for stop in solved(THROW).stops]
    keys = [{path for one in places(THROW, stage).values() for path in one.changes} for stage in stages]
    assert {number: found for number, found in enumerate(keys) if found} == {
        0: {"ask.to"},
        11: {("ask", "choices", "Hit & Run")},
        12: {("ask", "choices", "Reposition")},
    }


def test_a_run_is_previewed_along_its_path():
    stage = solved(THROW).stops[11].stage
    assert tuple(places(THROW, stage)["D3"].path) == ("A3", "B3", "C3", "D3")


def test_a_choice_that_cuts_the_trace_short_shows_its_refusal():
    pieces = [titan("Fling"), unit("U", "C3", "blue"), foe(at="K3")]
    driver = Driver(exhibit(scenario(pieces, "brawl", "U", strikes=5), "Foe.at", stepping=True))
    driver.set("piece.2.at", "E3").board("stop", 1).click("E3").board("stop", 10).set("piece.2.at", "K3")
    assert "Fling cannot choose Foe." in driver.html("verdict")


def test_at_steps_eleven_and_twelve_a_tap_moves_and_the_landing_place_stays():
    driver = at_step(11).click("D3").press("next").click("F3")  # Foe could have landed on either.
    assert driver.live.scenario.get("ask.choices") == {"Hit & Run": "D3", "Reposition": "F3"}
    assert driver.live.scenario.get("ask.to") == "G3"


@pytest.mark.parametrize("space", ["E3", "H2", "L8"])
def test_a_stray_tap_leaves_the_trace_alone(space):
    driver = at_step(4)
    before = driver.live.scenario
    assert driver.click(space).live.scenario == before


def test_a_trigger_is_declined_and_taken_up_again_at_its_stop():
    driver = at_step(11).click("A6").press("action.decline-hit&run")
    assert "<s>Hit &amp; Run</s>" in driver.html("rail")
    assert driver.live.ruling.after.get("Titan.at") == "A3"
    assert "<s>" not in driver.press("action.use-hit&run").html("rail")


def test_triggers_are_reordered_at_their_stop_and_one_that_is_lost_keeps_its_chip():
    pieces = [titan("Beat Back", "Hit & Run", health=1), foe()]
    last = scenario(pieces, "brawl", "Foe", strikes=8, choices={"Beat Back": "W"})
    assert [label for _, label, _ in chips(last)] == ["Beat Back", "Hit & Run"]
    assert "action.first-hit&run" not in at_step(4, last).controls
    reordered = at_step(11, last).press("action.first-hit&run").live.scenario
    assert [label for _, label, _ in chips(reordered)] == ["Hit & Run", "Beat Back"]


def test_a_further_attack_is_a_further_leg_with_its_own_dice():
    pieces = [titan(), unit("U", "C3", "blue"), foe(at="F3")]
    swat = scenario(pieces, "swat", "U", strikes=[5, 8], choices={"Swat": "Foe"})
    assert [stop.leg for stop in solved(swat).stops if stop.mark == "4"] == [0, 1]
    assert at_step(4, swat).text("dice") == "Titan’s roll: 5 strikes, 2 needed"
    assert at_step(17, swat).text("dice") == "Titan’s roll at Foe: 8 strikes, 8 needed"


@pytest.mark.parametrize("seed", range(30))
def test_any_attack_has_a_rail_with_all_its_dice_and_places_that_are_legal(seed):
    attack, ruling = play(Random(seed))
    now = solved(attack)
    stages = [stop.stage for stop in now.stops]
    assert now.headline
    assert all(roll.stage in stages for roll in now.rolls)
    fallen = [roll.total for roll in now.rolls if roll.total is not None]
    assert fallen == attack.get("ask.strikes", [])[: len(fallen)]
    if "resolved" not in ruling.answer:
        return
    assert {one["rule"] for one in ruling.answer["resolved"]} <= {label for _, label, _ in chips(attack)}
    for stage in stages[1:]:
        for place in now.places(stage)[:1]:
            ((_, _, key),) = place.changes
            run = solved(attack.change(place.changes)).ruling.workings.run
            assert not run.broken or run.choices[-1].key != key
