"""The Play page, worked as a reader would, on a duel small enough to follow by hand."""

from random import Random

import pytest

from rules_kit import Scenario, ScenarioError, play, sandbox
from rules_kit.notebook import CONTEXT
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.games import read_record
from rules_kit.teach.view import Context
from tests.driving import Driver

GIANT = {
    "kind": "monster", "spd": 3, "def": 3, "health": 3, "hyper_at": 0,
    "brawl": {"action": 6, "boost": 4}, "power": {"action": 6, "boost": 4},
    "blast": {"rng": 3, "action": 4, "boost": 2},
}  # fmt: skip
DUEL = Scenario(
    game="monsterpocalypse",
    question="turn",
    title="A duel",
    board={"size": [10, 4]},
    piece=[
        {"name": "Titan", "side": "red", "at": "A2", **GIANT},
        {"name": "Gloom", "side": "blue", "at": "I2", **GIANT},
    ],
    state={
        "side": "red",
        "players": {side: {"unit_pool": 0, "power_pool": 0} for side in ("red", "blue")},
    },
)


@pytest.fixture(autouse=True)
def seeded():
    token = CONTEXT.set(Context(ReaderFolder(), dice=Random(1), site="https://club.example/"))
    yield
    CONTEXT.reset(token)


def let_the_book_play(page):
    while page.picture.tick:
        page.board("tick", page.picture.tick)
    return page


def opened(*arguments, **keys):
    return let_the_book_play(Driver(play(*(arguments or [DUEL]), **keys)).attach())


def record(page):
    return page.session.state.record


def space_of(page, name):
    return record(page).state.scenario.get(f"{name}.at")


def advance(page, space):
    return page.drag("Titan", space)


def end_turn(page):
    return page.press("action.end")


def play_by_hints(page):
    while not record(page).state.winner:
        if "skip" in page.controls:
            page.press("skip")
        else:
            page.press("take-hint" if "take-hint" in page.controls else "hint")
    return page


def test_a_legal_move_is_made_at_once_and_listed():
    page = advance(opened(), "D2")
    assert space_of(page, "Titan") == "D2"
    assert page.text("moves").splitlines()[-1] == "Titan to D2"
    assert page.text("status").startswith("Red's monster turn")


def test_an_illegal_move_changes_nothing_and_gives_its_reason_and_rule():
    page = opened()
    before = record(page)
    advance(page, "G2")  # Six spaces, at SPD 3.
    assert record(page) == before
    assert "SPD 3" in page.text("verdict") + page.html("steps")
    assert "rk-cite" in page.html("steps")


def test_the_book_moves_one_deed_at_a_tick_and_can_be_paused():
    page = end_turn(opened())
    assert page.text("status") == "Blue's turn. The book plays."
    moves = len(page.text("moves").splitlines())
    page.board("tick", page.picture.tick)
    assert len(page.text("moves").splitlines()) == moves + 1
    paused = record(page.press("pause"))
    assert not page.picture.tick
    assert record(page.board("tick", 1)) is paused
    assert "Play on" in page.click("A1").notice
    assert let_the_book_play(page.press("go-on")).text("status").startswith("Red's turn")


def test_asking_why_stops_the_book_so_that_its_ruling_can_be_read():
    page = end_turn(opened())
    page.board("tick", page.picture.tick).press("why")
    assert "rk-cite" in page.html("steps")
    assert not page.picture.tick


def test_a_hint_says_why_and_changes_nothing_until_it_is_taken():
    page = opened()
    before = record(page)
    advice = page.press("hint").session.state.advice
    assert advice.why in page.text("coach")
    assert record(page) is before
    assert record(page.press("take-hint")).nodes[len(before.nodes)].move.question == advice.move.question


def test_going_back_and_trying_another_move_keeps_both_lines():
    page = advance(opened(), "D2")
    first = record(page).current
    advance(page.press("go.undo"), "C1")
    assert space_of(page, "Titan") == "C1"
    assert "Titan to D2" not in page.text("moves")
    assert "⇄ 2/2" in page.html("moves")
    assert space_of(page.board("go-to", first), "Titan") == "D2"


def test_taking_a_move_back_buys_no_better_dice():
    page = play_by_hints(opened())
    first = record(page)
    assert any(node.faces for node in first.nodes)
    page.press("go.first")
    if "go-on" in page.controls:
        page.press("go-on")
    assert record(play_by_hints(page)).nodes == first.nodes


def test_a_finished_game_says_who_won_and_takes_no_more_moves():
    page = play_by_hints(opened())
    finished = record(page)
    assert f"{finished.state.winner} wins" in page.text("status").casefold()
    assert "The game is over" in page.click("A1").notice
    assert not record(page.press("new")).state.winner
    assert record(page.press("earlier")) == finished


def test_two_people_can_share_the_screen():
    page = let_the_book_play(end_turn(opened().set("seat.1", "person")))
    assert page.text("status").startswith("Blue's monster turn")
    assert space_of(page.drag("Gloom", "G2"), "Gloom") == "G2"


def test_a_game_survives_a_reload_but_not_an_edit_of_its_start():
    page = advance(opened(), "D2")
    assert record(opened()) == record(page)
    assert space_of(opened(DUEL.change({"Titan.at": "A1"})), "Titan") == "A1"


def test_a_stored_page_shows_the_start_and_never_the_readers_game():
    fresh = repr(play(DUEL))
    advance(opened(), "D2")
    assert repr(play(DUEL)) == fresh


def test_a_reload_keeps_the_chosen_start_for_the_next_game():
    starts = [DUEL, DUEL.change({"title": "Closer", "Gloom.at": "G2"})]
    advance(let_the_book_play(opened(starts).set("start", "1")), "B2")
    page = opened(starts).press("table").press("new")
    assert (space_of(page, "Titan"), space_of(page, "Gloom")) == ("A2", "G2")


def test_a_download_opens_as_the_same_game_and_a_damaged_one_is_refused():
    page = advance(opened(), "D2").press("files").press("download")
    saved, played = page.session.state.download.content, record(page)
    assert read_record(saved) == played
    page.press("table").press("new")
    fresh = record(page)
    page.upload("bad.toml", saved.replace(b'"D2"', b'"G2"'))
    assert "bad.toml" in page.notice
    assert "move" in page.notice
    assert record(page) is fresh
    assert record(page.upload("good.toml", saved)) == played


def test_a_link_opens_the_game_for_a_friend():
    page = advance(opened(), "D2").press("files").press("share")
    tail = page.controls["link"].value.partition("#")[2]
    friend = Driver(sandbox(DUEL)).attach(link=tail)
    assert record(friend) == record(page)
    played_on = record(end_turn(friend))
    assert record(Driver(sandbox(DUEL)).attach(link=tail)) == played_on != record(page)


def test_a_position_goes_to_the_sandbox_and_is_played_on_from_there():
    live = play(DUEL)
    page = advance(let_the_book_play(Driver(live)), "D2")
    played = record(page)
    page.press("sandbox")
    assert page.session.state.solved.scenario.get("Titan.at") == "D2"
    assert record(page.press("way-back")) == played
    page.press("sandbox").press("play-on")
    assert (space_of(page, "Titan"), record(page).start.scenario.get("Titan.at")) == ("D2", "D2")


def test_a_position_that_is_no_game_says_what_it_lacks():
    page = Driver(sandbox(DUEL.change({"Gloom.health": None}))).press("play-on")
    assert "Gloom" in page.notice
    assert "health" in page.notice


def test_the_coach_brings_each_rule_in_once():
    page = opened(DUEL, coach={"monpoc.base.aligned": "A monster covers <four> spaces."})
    assert "A monster covers &lt;four&gt; spaces." in page.html("coach")
    let_the_book_play(end_turn(advance(page, "B2")))
    assert page.text("coach") == ""


def test_a_coach_of_an_unknown_rule_is_refused():
    with pytest.raises(ScenarioError, match="no-such-rule"):
        play(DUEL, coach={"no-such-rule": "Hello."})
