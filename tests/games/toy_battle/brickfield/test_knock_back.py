"""Knock-back on the brickfield."""

import pytest

from rules_kit.core.events import Moved
from tests.games.toy_battle.scenes import UPRIGHT, bricks, on_bricks
from tests.playing import buttons, click, press
from tests.support import cited, rule_on


@pytest.mark.parametrize(
    ("row", "pips", "ends", "collisions"),
    [
        (". F W . .", 3, "D1+D2", []),
        (". . .", 9, "C1+C2", []),
        (". .2 . .", 3, "D1+D2", []),
        (". . B .", 3, "B1+B2", ["C1", "C2"]),
        (". T T .", 3, "D1+D2", []),
        (". . T .", 2, "B1+B2", []),
        ("B4 . W", 2, "C1+C2", []),
    ],
)
def test_knock_back(row, pips, ends, collisions):
    ruling = bricks("knock-back", f"{row}/{row}", who=UPRIGHT, direction="E", pips=pips)
    assert (ruling.answer["ends"], ruling.answer["collisions"]) == (ends, collisions)
    assert cited(ruling)[0] == "tbs.brick.knock-back"


def test_a_figure_stops_a_knock_back():
    start = on_bricks(
        "knock-back",
        "...../.....",
        who=UPRIGHT,
        others=[{"name": "Rex", "at": "D2"}],
        direction="N",
        pips=1,
    )
    assert press(click(start, "E1"), "carry-on").get("Gorgo.legs") == ["C1", "C2"]


def test_the_slide_is_one_event_that_ends_where_it_can_stand():
    ruling = bricks("knock-back", ". T . T/. T . T", who=UPRIGHT, direction="E", pips=3)
    assert ruling.events == (Moved("Gorgo", ("A1+A2", "B1+B2", "C1+C2"), "a knock-back"),)
    assert ruling.after.get("piece") == [{"name": "Gorgo", "legs": ["C1", "C2"]}]


@pytest.mark.parametrize(("rows", "ends"), [(".....", "C1"), (".B...", "A1")])
def test_the_position_afterwards_rests_on_a_knock_back_of_0(rows, ends):
    after = bricks("knock-back", rows, direction="E", pips=2).after
    assert after.get("ask") == {"piece": "Gorgo", "direction": "E", "pips": 0}
    resting = rule_on(after)
    assert resting.verdict == f"Gorgo is on {ends}, and is not being knocked back."
    assert (resting.events, resting.after, resting.needs, buttons(after)) == ((), None, None, {})


@pytest.mark.parametrize(("row", "assumed"), [(". T T .", True), (". . . .", False)])
def test_skidding_over_tiles_is_said_to_be_our_assumption(row, assumed):
    ruling = bricks("knock-back", f"{row}/{row}", who=UPRIGHT, direction="E", pips=3)
    assert ("tbs.assume.brick-knock-back" in cited(ruling)) == assumed
