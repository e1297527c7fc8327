"""What the notes of the chapters tell the reader to do, and the lesson's game."""

import pytest

from rules_kit.notebook import LiveBoard
from tests.driving import Driver, lives_of
from tests.playing import long_verdicts
from tests.support import cited


@pytest.fixture
def opened(tmp_path):
    def open_exhibit(chapter, title):
        boards = (
            live for live in lives_of(f"gammarauders/{chapter}", tmp_path) if isinstance(live, LiveBoard)
        )
        return Driver(next(live for live in boards if live.scenario.get("title") == title))

    return open_exhibit


def test_the_first_round_goes_as_it_is_told(opened):
    march = opened("01-the-game", "Step 4: Elvin goes visiting").live.ruling.after
    assert (march.get("Elvin.at"), march.get("Elvin.pods")) == ("Flats", 1)
    battle = opened("01-the-game", "Step 6: the battle")
    assert battle.live.ruling.answer["totals"] == {"attacker": 14, "defender": 12}
    assert battle.live.ruling.answer["units_lost"] == {"hover-tank": 2}
    assert battle.live.ruling.after.get("Hoag.at") == "Bluehold"
    assert battle.set("ask.defender_rolled", 5).live.ruling.answer["winner"] == "defender"


def test_neither_a_stray_bioborg_nor_tiles_on_a_limb_are_a_legal_start(opened):
    start = opened("01b-setting-up", "Ready to play")
    assert start.live.ruling.answer["legal"]
    assert not start.drag("Elvin", "B1").live.ruling.answer["legal"]
    assert "Elvin" in start.html("verdict")
    assert not start.set("ready", "1").live.ruling.answer["legal"]


def test_three_cities_asks_about_the_soldier_and_then_about_elvin(opened):
    cities = opened("04-on-the-march", "Three cities")
    assert cited(cities.click("C1").live.ruling) == ["gamma.faq.popcorn-trash"]
    assert cited(cities.drag("Elvin", "E1").live.ruling) == [
        "gamma.faq.trash-city",
        "gamma.faq.fortress-city",
    ]
    assert long_verdicts(cities.session.state.solved) == []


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


def test_the_pod_grab_refuses_what_is_out_of_turn_and_says_why(opened):
    game = opened("12-lesson", "The Pod grab")
    assert "Round 1 of 3 · Red to play" in game.html("rail")
    assert "It is the turn of Red, not Blue." in game.drag("Hoag", "E3").html("verdict")
    assert game.click("B2", "C2").live.scenario.get("Elvin.at") == "B2"
    assert game.text("hint").startswith("Red may move Red scout and Red tank.")
    game.set("ready", "1")
    assert "That belongs in step 4" in game.click("D2").html("verdict")
    assert game.live.scenario.get("Elvin.at") == "D3"


def test_the_pod_grab_is_played_by_taps_from_a_pod_to_the_last_round(opened):
    game = opened("12-lesson", "The Pod grab")

    def now(path):
        return game.live.scenario.get(path)

    def play_until(player, step):
        while (now("state.to_play"), now("state.step")) != (player, step):
            game.press("action.deal" if now("state.step") == 1 else "action.done")

    game.click("D3").press("action.pick-up").click("B1", "D1").press("action.pick-up")
    assert (now("Elvin.pods"), now("Red scout.carrying_pod")) == (2, True)
    game.press("action.done").click("D3").press("action.done")
    assert "Red to play" in game.html("rail")
    game.click("D3").press("more").press("action.call-off").click("D3")
    game.set("ask.attacker_rolled", "6").set("ask.defender_rolled", "1").click("E3").press("action.carry-out")

    play_until("Blue", 4)
    assert "Hoag must head for its Fortress." in game.press("action.done").html("verdict")
    assert game.click("G3").live.scenario.get("Hoag.at") == "G3"
    play_until("Blue", 5)
    assert (game.press("action.refit").live.scenario.get("Hoag.weapon"), now("Blue fort.weapon")) == (3, None)

    while buttons := [name for name in game.controls if name in ("action.deal", "action.done")]:
        game.press(buttons[0])
    assert "Red holds 3 Pods and Blue holds 1 Pod." in game.html("verdict")


def test_two_any_cards_are_split_as_the_reader_likes(opened):
    ledger = opened("06d-your-cards", "Ana has saved up").set("ready", "2").press("action.play-split")
    assert ledger.set("ask.choices.0.split.hover-tank", 3).live.ruling.answer["refused"] == [1]
    ledger.set("ask.choices.0.split.soldier", 0).set("ask.choices.0.split.gamma-jet", 2)
    army = {"soldier": 4, "hover-tank": 3, "gamma-jet": 2}
    assert ledger.live.ruling.answer["players"]["Ana"]["popcorn"] == army


def test_the_ledger_shows_its_step_and_what_each_player_holds(opened):
    ledger = opened("02-a-round", "Ana goes shopping").press("action.burn")
    anas = [meter for meter in ledger.text("meters").split("; ") if meter.startswith("Ana")]
    assert anas == ["Ana's cards: 5", "Ana's Pods: 2", "Ana's Popcorn: 2", "Ana's picks: 5"]
    ledger.press("action.done").press("action.done")
    assert 'title="Step 3: Pod harvest" aria-current="step"' in ledger.html("rail")


def test_elvin_needs_his_ranged_weapon_from_afar(opened):
    duel = opened("06d-your-cards", "Which weapon will Elvin risk?").set("ask.weapons.Elvin", "2")
    assert duel.live.ruling.answer["attacker"]["bonus"] == 4
    assert not duel.drag("Elvin", "A1").live.ruling.answer["legal"]
    assert duel.set("ask.weapons.Elvin", "3").live.ruling.answer["attacker"]["bonus"] == 3


def test_nobody_moves_before_step_4_and_a_try_does_not_hold_up_the_round(opened):
    game = opened("02-a-round", "One round, on a small board")
    assert "That belongs in step 4" in game.click("B1").html("verdict")
    game.press("action.deal")
    for _ in range(4):
        assert game.drag("Elvin", "C1").live.scenario.get("Elvin.at") == "B1"
        game.press("action.done")
    assert game.live.scenario.get("state.step") == 4


def test_a_tap_on_a_stack_means_the_piece_whose_turn_it_is(opened):
    game = opened("12-lesson", "The Pod grab").click("F3")
    assert "Elvin can move no more this turn." in game.click("E3").html("verdict")
    game.press("action.done").click("F3")
    assert game.live.scenario.get("ask.piece") == "Hoag"
    offers = [control.label for control in game.click("B1", "F5").controls.values()]
    assert not [label for label in offers if label.startswith("Attack")]
