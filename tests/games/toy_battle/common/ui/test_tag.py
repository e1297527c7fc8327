"""Playing Tag by taps."""

import pytest

from rules_kit import exhibit, solve
from rules_kit.starts import start_scenario
from tests.driving import Driver, lives_of
from tests.games.toy_battle.common.test_tag import tag

TOWN = """
    . . F  .  .  .  W  W .
    . . F  .  B2 .  .  W .
    . . .  O4 .  .  B3 . .
    . . B3 .  .  O4 .  . .
    . W .  .  B2 .  F  . .
    . W W  .  .  .  F  . .
"""


@pytest.fixture
def lesson():
    """Monster Tag's two monsters in another town, as a plain exhibit without the Play page."""
    walking = start_scenario("monster-tag").change({"board.map": TOWN, "ask.pace": "walk"})
    return Driver(exhibit(walking, "ask.pace", actions=["move", "roll", "turn"], game=True))


def says(driver):
    return driver.html("verdict").replace("&#x27;", "'").replace("</b>", "")


def offers(driver):
    return [one.label for name, one in driver.controls.items() if name.startswith(("action.", "instead."))]


def test_a_second_move_and_a_move_out_of_turn_are_refused_with_their_rule(lesson):
    assert "Gorgo's turn: move, then shoot. Round 1 of 3." in says(lesson)
    assert "It is Gorgo's turn, not Krakka's." in says(lesson.drag("Krakka", "I3"))
    moved = lesson.click("B3").live.scenario
    assert "Gorgo has already moved this turn." in says(lesson.click("C3"))
    assert "Gorgo has already moved this turn." in says(lesson.click("I4").drag("Gorgo", "C3"))
    assert "A turn of Tag" in lesson.press("why").html("steps")
    assert [lesson.live.scenario.get(key) for key in ("piece", "state")] == [
        moved.get("piece"),
        moved.get("state"),
    ]


def test_a_look_at_the_range_does_not_cost_the_move(lesson):
    assert offers(lesson.click("I4", "I4")) == ["Shoot for 1 point"]
    assert lesson.click("B3").live.scenario.get("Gorgo.at") == "B3"
    assert offers(lesson) == ["Aim at Krakka"]


def test_the_lesson_is_played_to_its_end(lesson):
    assert "edit" not in lesson.controls
    lesson.click("C3", "I4").press("action.turn-move")  # Row 3 to F3, and then row 4 past the tower: 1.
    assert "Krakka's turn: move, then shoot. Round 1 of 3." in says(lesson)
    lesson.click("H3", "C3").press("action.turn-move")  # The tower on G3 blocks row 3, both ways.
    for _ in range(4):
        lesson.press("action.turn-attack").press("action.turn-move")
    assert "Gorgo wins by 1 point to 0." in says(lesson)
    assert offers(lesson) == []
    assert [chip.words for chip in lesson.scene.overlay.callouts] == ["Gorgo wins"]
    assert lesson.text("meters") == "Gorgo's points: 1; Krakka's points: 0"
    assert "The game is over." in says(lesson.click("B3"))
    assert lesson.live.scenario.get("Gorgo.at") == "C3"
    assert offers(lesson.click("C3")) == []


def test_the_roll_for_a_car_makes_the_move(lesson):
    assert "The object on D3" in lesson.click("C3").press("undo").set("ask.pace", "run").click("D3").html(
        "dice"
    )
    after = lesson.press("action.roll").live.scenario
    assert (after.get("Gorgo.at"), after.get("state.moved")) == ("D3", True)


def test_it_is_played_the_same_way_on_bricks():
    bricks = Driver(exhibit(tag("tbs-brickfield", "move"), show="side-view", game=True))
    assert "already moved" in says(bricks.click("B2", "C2"))
    assert "Gorgo's shot is worth 2 points." in says(bricks.click("D1"))
    assert "Rex's turn" in says(bricks.press("action.turn-move"))


def test_on_the_play_page_a_turn_is_a_tap_and_a_press_and_the_book_replies(tmp_path):
    page = Driver(lives_of("play/monster-tag", tmp_path)[0])
    assert page.text("status") == "Gorgo's turn: move, then shoot. Round 1 of 3. It is level at 0."
    assert "Too far" in says(page.click("I1"))
    assert offers(page.click("F3")) == ["Shoot for 1 point"]
    assert page.text("status") == "Gorgo's turn: now shoot. Round 1 of 3. It is level at 0."
    assert "already moved" in says(page.click("B3"))
    page.press("action.turn-move").press("skip")
    krakka = page.session.state.record.state.scenario.get("state.players.Krakka.score")
    assert page.text("status").endswith(f"Round 2 of 3. Krakka leads by {krakka} to 1.")
    assert page.text("meters") == f"Gorgo's points: 1; Krakka's points: {krakka}"


@pytest.mark.parametrize("start", ["monster-tag", "brick-tag"])
def test_hints_play_a_start_to_its_end(start, tmp_path):
    page = Driver(lives_of(f"play/{start}", tmp_path)[0])
    while not page.session.state.record.state.winner:
        if "skip" in page.controls:
            page.press("skip")
        else:
            assert "score" in page.press("hint").text("coach") or "point" in page.text("coach")
            page.press("take-hint")
    assert "wins by" in page.text("status") or "draw" in page.text("status")


def test_in_brick_tag_every_stance_can_be_tapped_and_shows_its_threat_first(tmp_path):
    page = Driver(lives_of("play/brick-tag", tmp_path)[0])
    reach = solve(start_scenario("brick-tag")).answer["reach"]
    assert {place.name for place in page.picture.places} == {name for name, cost in reach.items() if cost}
    page.board("danger", "").board("place", ["C5", "C5+C6"])
    assert "With Comet at C5+C6: Bolt could attack" in page.text("verdict")
    page.board("place", ["C5", "C5+C6"])
    assert page.session.state.record.state.scenario.get("Comet.legs") == ["C5", "C6"]
