"""What the notes of the chapters tell the reader to do, and the lesson's game."""

import pytest

from rules_kit.notebook import LiveBoard
from tests.driving import Driver, lives_of
from tests.support import cited


@pytest.fixture
def opened(tmp_path):
    def open_exhibit(chapter, title):
        boards = (
            live for live in lives_of(f"gammarauders/{chapter}", tmp_path) if isinstance(live, LiveBoard)
        )
        return Driver(next(live for live in boards if live.scenario.get("title") == title))

    return open_exhibit


def test_neither_a_stray_bioborg_nor_tiles_on_a_limb_are_a_legal_start(opened):
    start = opened("01-the-game", "Ready to play")
    assert start.live.ruling.answer["legal"]
    assert not start.drag("Elvin", "B1").live.ruling.answer["legal"]
    assert not start.set("ready", "1").live.ruling.answer["legal"]


def test_three_cities_asks_about_the_soldier_and_then_about_elvin(opened):
    cities = opened("04-on-the-march", "Three cities")
    assert cited(cities.click("C1").live.ruling) == ["gamma.faq.popcorn-trash"]
    assert cited(cities.drag("Elvin", "E1").live.ruling) == [
        "gamma.faq.trash-city",
        "gamma.faq.fortress-city",
    ]


def test_muskor_flees_into_the_lake_once_the_boots_are_given_up(opened):
    lake = opened("06-after-the-battle", "Cornered by the lake")
    assert "Muskor cannot go to D1" in lake.click("D1").html("verdict")
    lake.set("ask.losses.Soldier", True).set("ask.losses.Veteran", True).click("D1")
    assert lake.live.ruling.after.get("Muskor.at") == "D1"


def test_the_pod_grab_checks_every_move(opened):
    game = opened("12-lesson", "The Pod grab")
    pieces = game.live.scenario.get("piece")
    game.click("B1", "G5").drag("Blue tank", "A1").drag("Red fort", "B2")
    assert game.live.scenario.get("piece") == pieces
    assert "edit" not in game.controls


def test_a_piece_in_the_pod_grab_moves_once_a_turn(opened):
    game = opened("12-lesson", "The Pod grab")
    assert game.click("B2", "C2").live.scenario.get("Elvin.at") == "B2"
    assert game.press("action.new-turn").click("C2").live.scenario.get("Elvin.at") == "C2"


def test_the_pod_grab_is_played_by_taps_from_a_pod_to_the_end_of_a_stun(opened):
    game = opened("12-lesson", "The Pod grab")

    def now(path):
        return game.live.scenario.get(path)

    def attack_and_win():
        game.click("D3").set("ask.attacker_rolled", "6").set("ask.defender_rolled", "1")
        game.click(game.picture.places[0].name).press("action.carry-out").press("action.new-turn")

    game.click("D3").press("action.pick-up").click("B1", "D1").press("action.pick-up")
    assert (now("Elvin.pods"), now("Red scout.carrying_pod")) == (2, True)
    game.drag("Hoag", "D3").click("D3").press("more").press("action.call-off")
    attack_and_win()
    assert now("Elvin.weapon") is None
    game.drag("Elvin", "D3")
    attack_and_win()
    assert now("Hoag.stunned")
    game.click(now("Hoag.at"), "G1").press("action.recover")
    assert not now("Hoag.stunned")
