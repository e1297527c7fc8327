"""The chapters' games, played by taps and buttons alone."""

from random import Random

import pytest

from rules_kit import exhibit
from rules_kit.notebook import LiveBoard
from rules_kit.starts import start_scenario
from tests.driving import Driver, lives_of
from tests.games.monsterpocalypse.scenes import known, monster, piece, scene


def game_in(chapter, folder):
    lives = lives_of(f"monsterpocalypse/{chapter}", folder)
    return Driver(next(one for one in lives if isinstance(one, LiveBoard) and one._session.app.spec.game))


@pytest.fixture
def town():
    return Driver(exhibit(start_scenario("tiny-town"), "ask", game=True))


def press(driver, *buttons):
    for button in buttons:
        driver.press(f"action.{button}")
    return driver


def meters(driver):
    return {meter.label: meter.value for meter in driver.scene.overlay.meters}


def refusal(driver):
    last = driver.session.state.last
    assert not last.ruling.answer["legal"]
    return last.headline


def test_no_tap_or_drag_skips_a_rule(town):
    assert "needs an Action Die" in refusal(town.click("A4"))
    start = press(town.click("B1"), "next").live.scenario
    too_far = "Ann cannot advance to K1. The shortest way to K1 takes 9 spaces, and it has 4."
    assert refusal(town.drag("Ann", "K1")) == refusal(town.click("K1")) == too_far
    assert "beyond its RNG 3" in refusal(town.click("K7"))
    town.click("B1")
    assert "not one of Red's units" in refusal(town.click("A4"))
    assert "not one of Red's units" in refusal(town.drag("Ed", "J7"))
    assert town.live.scenario == start
    assert "cannot advance" in refusal(town.drag("Ann", "D1").drag("Ann", "C1"))
    assert (town.live.scenario.get("Ann.at"), "edit" in town.controls) == ("D1", False)


def test_a_tap_that_asks_nothing_says_what_to_do(town):
    assert "Choose an activation" in town.click("F5").notice
    assert "Tap one of Red's units" in town.click("B1", "A2", "F5").notice
    assert "over for this turn" in press(town, "next", "next", "next").click("F5").notice


def test_a_building_is_attacked_only_when_it_is_tapped_and_then_with_dice_that_can_hit(town):
    press(town.click("B1", "A2"), "next").click("D1", "D2", "D3")
    assert press(town, "next").live.scenario.get("ask.attack") is None
    assert town.click("E2").live.scenario.get("ask.attack.type") == "blast"  # Its brawl shows 4 at most.


def _first_turns(town):
    """Each player secures a tower and holds a zone, and ends with five dice in each pool."""
    for own, spawn, moves in (("B1", "A2", ("D1", "D2", "D3")), ("K8", "L7", ("I8", "I7", "I6"))):
        press(town.click(own, spawn), "next").click(*moves)
        press(town, "next", "next", *["push"] * 4, "end")
    return town


def test_dice_cross_over_as_they_are_spent(town):
    before = meters(town.click("B1"))
    after = meters(town.click("A2"))
    assert [(one["Red Unit Pool"], one["Red Monster Pool"]) for one in (before, after)] == [(10, 0), (9, 1)]


def test_tiny_town_is_won_by_a_throw(town):
    _first_turns(town).click("A4", "A4")
    assert (town.live.scenario.get("ask.phase"), meters(town)["Red Power Pool"]) == ("advancement", 2)
    town.click("F4").drag("Titan", "G3")
    assert (town.live.scenario.get("Titan.at"), meters(town)["Red Monster Pool"]) == ("G3", 4)
    press(town, "next", "next", "end")
    press(town.click("K4", "K4", "I3"), "next")
    assert "Titan" in town.scene.overlay.targets
    town.click("G3").set("ask.attack.type", "throw")
    assert "throw is not allowed" in refusal(town.click("G6"))
    town.click("E2")
    assert town.live.scenario.get("ask.attack.power") == 2
    assert town.live.ruling.answer["on_hit"]["damage"] == {"Titan": 3}  # The hit, the tower and its fire.
    town.press("more").set("ask.attack.strikes.0", "7")
    assert press(town, "do").live.ruling.verdict == "Blue wins!"


def _duel(*rules):
    figures = {"health": 9, "def": 1, "brawl": {"action": 4, "boost": 4}, "power": {"action": 4, "boost": 4}}
    pieces = [monster("Rex", "A2", rules=rules, **figures), monster("Foe", "C2", "blue", **figures)]
    turn = {"side": "red", "activation": "monster", "phase": "attack", "unit_pool": 4, "power_pool": 3}
    return Driver(exhibit(scene("turn", [9, 6], pieces, **turn), "ask", game=True)).click("C2")


def test_an_attack_shows_its_dice_and_its_rail_and_cannot_be_rolled_again():
    driver = _duel("Hit & Run")
    assert "rk-unrolled" in driver.html("dice")
    press(driver, "roll")
    assert "Rex" in driver.text("dice")
    assert not {"action.roll", "action.next", "ask.attack.type", "ask.attack.strikes.0"} & {*driver.controls}
    assert "Hit &amp; Run" in driver.press("trace").html("rail")
    driver.press("trace").click("A4")
    assert press(driver, "do").live.scenario.get("Rex.at") == "A4"


def test_a_landing_place_goes_with_its_throw_and_stays_once_the_dice_have_fallen():
    driver = _duel().set("ask.attack.type", "throw").click("E2")
    assert driver.set("ask.attack.type", "brawl").live.scenario.get("ask.attack.to") is None
    assert driver.live.ruling.answer["legal"]
    press(driver.set("ask.attack.type", "throw").click("E2"), "roll")
    assert driver.click("F2", "D2").live.scenario.get("ask.attack.to") == "E2"


def test_a_second_target_cannot_be_changed_once_its_dice_have_fallen():
    figures = {"health": 9, "def": 1, "power": {"action": 4, "boost": 4}}
    pieces = [monster("Rex", "A2", **figures), monster("Foe", "E1", "blue", **figures)]
    pieces += [known("G-Tank", "C2", "blue"), known("Belcher", "E4", "blue")]
    swat = {"attacker": ["Rex"], "type": "swat", "target": "G-Tank", "action": 4, "power": 1, "strikes": [9]}
    turn = {"side": "red", "activation": "monster", "phase": "attack", "unit_pool": 4, "power_pool": 3}
    driver = Driver(exhibit(scene("turn", [9, 6], pieces, **turn, attack=swat), "ask", game=True)).click("E1")
    assert "ask.attack.choices.Swat" in driver.controls
    assert "ask.attack.choices.Swat" not in press(driver, "roll").controls
    assert driver.press("trace").board("stop", 13).click("E4").live.scenario.get("Belcher.at") == "E4"
    assert driver.live.scenario.get("ask.attack.choices.Swat") != "Belcher"


def test_an_action_waits_for_its_target_to_be_tapped():
    pieces = [known("Scorcher", "C2"), known("Belcher", "H4", "blue")]
    pieces += [piece("rubble", "West", "A1"), piece("rubble", "East", "D1")]
    turn = {"side": "red", "activation": "unit", "phase": "attack"}
    driver = press(Driver(exhibit(scene("turn", [8, 4], pieces, **turn), "ask", game=True)), "action")
    now = press(driver.click("D1"), "do").live.scenario
    assert [now.get(path) for path in ("West.kind", "East.kind", "ask.unit_pool")] == ["rubble", "hazard", 8]


def test_a_city_is_set_up_by_taps_and_its_first_turn_follows(tmp_path):
    city = game_in("01b-setting-up", tmp_path)
    while "action.roll" in city.controls:
        press(city, "roll")
    assert city.html("dice").count('alt="Action') == 10
    assert "green foundation" in refusal(press(city, "do").click("A3"))
    for _ in range(12 + 2):
        city.click(city.picture.places[0].name)
    assert press(city, "do").live.ruling.answer["activations"] == ["unit"]


@pytest.mark.fuzz
@pytest.mark.parametrize("seed", range(2))
def test_random_taps_never_strand_the_players(town, seed):
    random = Random(seed)
    for _ in range(120):
        buttons = [name for name in town.controls if name.startswith("action.")]
        if "winner" in town.live.ruling.answer:
            break
        assert buttons, town.live.ruling.verdict
        names = [token.name for token in town.scene.tokens if token.spaces]
        offered = [place.name for place in town.picture.places] or town.scene.grid.spaces
        match random.randrange(5):
            case 0:
                town.click(random.choice([space for token in town.scene.tokens for space in token.spaces]))
            case 1:
                town.drag(random.choice(names), random.choice(town.scene.grid.spaces))
            case 2:
                town.click(random.choice(offered))
            case _:
                town.press(random.choice(buttons))
