"""A ruling seen to happen: its rail, its film and its dice."""

from random import Random

import pytest

from rules_kit import Scenario, exhibit
from rules_kit.core.dice import Die
from rules_kit.core.ui import ShownRoll
from rules_kit.teach.rolls import with_faces
from tests.driving import Driver
from tests.support import ROOT

THROW = Scenario.from_toml(
    (ROOT / "tests/cases/monsterpocalypse/thrown-onto-two-buildings.toml").read_text("utf-8")
)
D6 = Die("d6", (1, 2, 3, 4, 5, 6))


@pytest.fixture
def trace():
    return Driver(exhibit(THROW, stepping=True))


def foe(driver):
    return next((one.spaces[0], one.badge) for one in driver.scene.tokens if one.name == "Foe")


def towers(driver):
    return [one.name for one in driver.scene.tokens if one.figure == "building" and one.spaces]


def test_a_trace_steps_forwards_and_back_with_the_board(trace):
    seen = []
    while trace.controls["next"].enabled:
        seen.append(foe(trace))
        trace.press("next")
    assert list(dict.fromkeys(seen)) == [("C3", "11"), ("G3", "6")]
    while trace.controls["back"].enabled:
        trace.press("back")
    assert foe(trace) == ("C3", "11")


def test_the_verdict_and_its_reasons_tell_only_what_has_happened(trace):
    while foe(trace) == ("C3", "11"):
        assert "5 damage" not in trace.html("verdict") + trace.html("steps")
        trace.press("next")
    assert "5 damage" in trace.html("verdict")


def test_play_goes_on_at_each_tick_until_the_end_and_any_tap_stops_it(trace):
    stop = trace.press("play").session.state.stop
    assert trace.board("tick", None).session.state.stop > stop
    stop = trace.press("why").session.state.stop
    assert (trace.picture.tick, trace.board("tick", None).session.state.stop) == (0, stop)
    trace.press("play")
    while trace.picture.tick:
        trace.board("tick", None)
    assert not trace.controls["next"].enabled


def test_the_whole_ruling_shows_the_towers_fallen_and_each_point_with_its_cause():
    whole = Driver(exhibit(THROW))
    assert (foe(whole), towers(whole)) == (("G3", "6"), [])
    assert [one.figure for one in whole.scene.overlay.callouts].count("−1") == 5


def test_a_roll_plays_the_flight_before_the_damage_and_the_damage_before_the_fall():
    table = Driver(exhibit(THROW.change({"ask.strikes": None})))
    assert (table.picture.film, len(towers(table))) == (None, 2)
    table.session.context.dice.seed(1)
    while not table.press("action.roll").live.ruling.answer["hit"]:
        assert len(towers(table)) == 2
    film = table.picture.film
    assert film.after_dice
    assert list(dict.fromkeys(beat.act for beat in film.beats))[:3] == ["move", "callout", "fall"]
    ask = table.live.scenario.get("ask")
    assert table.html("dice").count("<img") >= ask["action"] + ask["power"]


def test_a_stored_page_holds_the_whole_ruling_though_it_is_folded_away():
    live = exhibit(THROW, stepping=True)
    page = live._repr_mimebundle_()["text/plain"]
    assert [step.text for step in live.ruling.steps if step.text not in page] == []


def test_dice_show_the_faces_that_fell():
    rolls = [ShownRoll("First", (D6, D6), 7), ShownRoll("Second", (D6, D6), 7)]
    shown = with_faces(rolls, ((D6, 6), (D6, 1), (D6, 3), (D6, 4)))
    assert [(one.faces, one.typed) for one in shown] == [((6, 1), False), ((3, 4), False)]


def test_a_total_from_the_table_gets_faces_that_add_up_to_it_or_none():
    random = Random(0)
    for _ in range(50):
        dice = (D6,) * random.randint(1, 8)
        total = random.randint(0, 50)
        (one,) = with_faces([ShownRoll("Roll", dice, total)], ())
        assert one.typed
        if len(dice) <= total <= 6 * len(dice):
            assert (len(one.faces), sum(one.faces)) == (len(dice), total)
        else:
            assert one.faces is None
