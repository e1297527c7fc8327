"""What a tap or a drag means in an example, a scene to rearrange, a game and a sandbox."""

import pytest

from rules_kit import ScenarioError, exhibit, sandbox
from tests.driving import Driver
from tests.scenes import WALK, WALK_REACH, walk

RIVALS = walk().change({"piece.1": {"name": "Krakka", "at": "E2", "distance": 3}})


def stands(driver, name):
    return driver.live.scenario.get(f"{name}.at")


def test_the_board_is_sent_each_place_with_its_path_before_any_is_tapped():
    places = {place.name: place for place in Driver(exhibit(WALK)).picture.places}
    assert set(places) == set(WALK_REACH) - {"A1"}
    assert (tuple(places["C2"].path), places["C2"].label) == (("A1", "B1", "C2"), "3 of 3, prone")


def test_a_drag_asks_the_same_as_a_tap():
    tapped, dragged = Driver(exhibit(WALK)).click("C2"), Driver(exhibit(WALK)).drag("Gorgo", "C2")
    assert tapped.live.scenario == dragged.live.scenario == walk().change({"ask.to": "C2"})
    assert dragged.scene.tokens[0].spaces == ("C2",)
    assert [ghost.spaces for ghost in dragged.scene.overlay.ghosts] == [("A1",)]


def test_a_drag_too_far_is_ruled_on_and_moves_nothing():
    board = Driver(exhibit(WALK)).drag("Gorgo", "E1")
    assert (board.live.ruling.answer["legal"], board.scene.tokens[0].spaces) == (False, ("A1",))


def test_in_the_edit_state_a_piece_goes_anywhere_that_it_could_stand():
    board = Driver(exhibit(WALK)).press("edit")
    assert board.picture.editing
    assert stands(board.drag("Gorgo", "E1"), "Gorgo") == "E1"
    assert stands(board.click("E1", "D2"), "Gorgo") == "D2"
    assert "B2" in board.drag("Gorgo", "B2").notice
    assert stands(board.press("undo"), "Gorgo") == "E1"


def test_a_scene_to_rearrange_needs_no_edit_state():
    assert stands(Driver(exhibit(WALK, arrange=True)).drag("Gorgo", "E1"), "Gorgo") == "E1"


def test_in_a_game_a_legal_move_is_made_at_once_and_one_undo_takes_it_back():
    game = Driver(exhibit(RIVALS, game=True)).click("C2")
    assert stands(game, "Gorgo") == "C2"
    assert game.press("undo").live.scenario == RIVALS


@pytest.mark.parametrize(("name", "space"), [("Gorgo", "E1"), ("Krakka", "A2")])
def test_in_a_game_no_piece_goes_further_than_its_rules_allow(name, space):
    game = Driver(exhibit(RIVALS, game=True)).drag(name, space)
    assert (stands(game, "Gorgo"), stands(game, "Krakka")) == ("A1", "E2")
    assert 'rk-refused">Not allowed' in game.html("verdict")
    assert "edit" not in game.controls


@pytest.mark.parametrize("freedom", [{"arrange": True}, {"paint": "F"}])
def test_a_game_cannot_be_made_free(freedom):
    with pytest.raises(ScenarioError, match="keeps to the rules"):
        exhibit(WALK, game=True, **freedom)


def test_in_a_sandbox_a_tap_on_another_piece_keeps_the_move_that_the_board_shows():
    box = Driver(sandbox(RIVALS)).click("B1", "E2")
    assert stands(box, "Gorgo") == "B1"


def test_the_chosen_piece_carries_over_to_another_question():
    box = Driver(sandbox(RIVALS.change({"ask.piece": "Krakka"}))).set("question", "knock-down")
    assert box.session.state.solved.chosen == "Krakka"
