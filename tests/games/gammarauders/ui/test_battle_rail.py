"""A battle told one stop at a time, and what the notes of the battle chapters promise."""

import re

import pytest

from rules_kit import exhibit
from rules_kit.draw.layout import layout_of
from rules_kit.notebook import LiveBoard
from tests.driving import Driver, lives_of
from tests.games.gammarauders.scenes import piece, scene

RED = piece("Elvin", "bioborg", "B1", side="Red", weapon=7)
BLUE = piece("Hoag", "bioborg", "B1", side="Blue", weapon=4, pods=5)
CARRIER = piece("Ike", "soldier", "B1", side="Blue", carrying_pod=True)


def raid(**keys):
    """Elvin's 7 + 3 beats Hoag's 4 + 1 + 2 by 3, unless the keys say otherwise."""
    keys = {"attacker_rolled": 3, "defender_rolled": 2} | keys
    return scene("attack", "...", RED, BLUE, CARRIER, attacker="Elvin", target="Hoag", **keys)


def verdict(driver):
    return re.sub(r"<[^>]+>", "", driver.html("verdict").partition('class="rk-verdict">')[2])


def standing(driver):
    return {token.name: (*token.spaces, token.pods) for token in driver.scene.tokens}


def acts(driver):
    return [(beat.act, beat.subject) for beat in driver.picture.film.beats]


def test_each_stop_shows_and_tells_only_what_has_happened():
    driver = Driver(exhibit(raid(), stepping=True))
    everyone = {"Elvin": ("B1", 0), "Hoag": ("B1", 5), "Ike": ("B1", 1)}
    assert verdict(driver) == "Elvin attacks Hoag. It is 1d6 + 7 against 1d6 + 5."
    assert (driver.html("dice").count("rk-unrolled"), driver.text("dice")) == (2, "")

    assert verdict(driver.press("next")) == "Elvin wins 10 to 7. The gap is 3."
    assert (standing(driver), driver.text("meters")) == (everyone, "Blue's Popcorn: 1")
    assert "3 + 7 = 10" in driver.text("dice")

    assert verdict(driver.press("next")) == "Hoag loses 1 Popcorn and a weapon."
    assert (acts(driver), driver.text("meters")) == ([("fall", "Ike")], "Blue's Popcorn: 0")
    assert standing(driver) == {"Elvin": ("B1", 0), "Hoag": ("B1", 5)}

    assert verdict(driver.press("next")) == "Elvin takes a Pod and a card."
    assert standing(driver)["Elvin"] == ("B1", 1)
    assert not driver.picture.places and not driver.scene.overlay.marks

    assert verdict(driver.press("next")).endswith("and must retreat.")
    assert verdict(driver.click("C1")).endswith("and retreats to C1.")
    assert standing(driver)["Hoag"] == ("C1", 5)


def test_a_battle_with_no_board_has_the_same_rail():
    sides = {
        "attacker": {"name": "Elvin", "weapon": 7, "rolled": 3},
        "defender": {"name": "Hoag", "weapon": 4, "popcorn": {"soldier": 1}, "rolled": 2},
    }
    driver = Driver(exhibit(scene("battle", **sides), stepping=True))
    assert [verdict(driver.press("next")) for _ in range(4)] == [
        "Elvin wins 10 to 7. The gap is 3.",
        "Hoag loses 1 Popcorn and a weapon.",
        "Elvin takes a card.",
        "Elvin wins 10 to 7. Hoag loses 1 Popcorn and a weapon, and retreats.",
    ]


def test_the_rail_waits_at_the_roll_to_stay_up():
    driver = Driver(exhibit(raid(attacker_rolled=6, push_over=True), stepping=True))
    driver.press("next").press("next").press("next")
    assert verdict(driver) == "Elvin wins 13 to 7. Hoag must roll to stay up."
    assert not driver.controls["next"].enabled
    assert standing(driver)["Elvin"] == ("B1", 0)
    driver.press("more").set("ask.knock_down_roll", "doubles")
    assert verdict(driver) == "Hoag is knocked down. It rolls doubles."
    assert verdict(driver.press("next")) == "Elvin takes a Pod and a card."


@pytest.mark.parametrize("rolled", [None, 3])
def test_a_roll_takes_the_reader_to_its_dice(rolled):
    driver = Driver(exhibit(raid(attacker_rolled=rolled, defender_rolled=rolled), stepping=True))
    assert "The dice and the totals" in driver.press("action.roll").html("verdict")
    assert "rk-tumbling" in driver.html("dice")


def test_choosing_the_retreat_does_not_play_the_losses_again():
    assert acts(Driver(exhibit(raid())).click("A1")) == [("move", "Hoag")]


def test_no_retreat_is_chosen_before_its_stop():
    driver = Driver(exhibit(raid(), stepping=True)).click("A1")
    assert (driver.live.scenario.get("ask.retreat"), bool(driver.notice)) == (None, True)


@pytest.mark.parametrize(
    ("terrain", "others", "reason"),
    [
        ("W..", [], "Soldiers cannot enter water, so neither can Hoag."),
        ("...", [piece("Picket", "soldier", side="Red")], "A1 holds an enemy, and another space is free."),
    ],
)
def test_a_refused_retreat_says_why(terrain, others, reason):
    """Hoag loses the tie as the attacker, so his Soldier survives."""
    keys = {"attacker": "Hoag", "target": "Elvin", "attacker_rolled": 3, "defender_rolled": 1}
    driver = Driver(exhibit(scene("attack", terrain, RED, BLUE, CARRIER, *others, **keys))).click("A1")
    assert verdict(driver) == f"Hoag cannot go to A1. {reason}"


def test_a_roll_that_the_dice_cannot_show_is_named():
    assert verdict(Driver(exhibit(raid(attacker_rolled=7)))).endswith("Elvin cannot roll 7 on 1d6.")


@pytest.fixture
def opened(tmp_path):
    def open_exhibit(chapter, title):
        lives = lives_of(f"gammarauders/{chapter}", tmp_path)
        boards = (live for live in lives if isinstance(live, LiveBoard))
        return Driver(next(live for live in boards if live.scenario.get("title") == title))

    return open_exhibit


def test_the_straggler_turns_the_even_fight_but_no_pod_can(opened):
    """One ahead, Red wins on any roll that is at least Blue's: 21 of 36."""
    fight = opened("05-battles", "An even fight").drag("Straggler", "C1")
    assert verdict(fight).startswith("Sarge wins 58.3%")
    assert "cannot burn Pods" in verdict(fight.set("ask.attacker_pods", 1))


def test_a_gap_of_three_wins_both_of_the_convoys_pods_unless_hoag_has_room(opened):
    convoy = opened("06-after-the-battle", "Elvin raids a Pod convoy")
    assert convoy.live.ruling.answer["pods_claimed"] == 1
    assert convoy.set("ask.attacker_rolled", 5).live.ruling.answer["pods_claimed"] == 2
    assert convoy.set("piece.2.pods", 3).live.ruling.answer["pods_claimed"] == 0


def test_hoag_is_thrown_into_the_lake(opened):
    throw = opened("08-unarmed-attacks", "A Throw that wins").press("action.knock-down").click("B1")
    assert verdict(throw).endswith("is thrown to B1.")
    assert standing(throw)["Hoag"] == ("B1", 0)


def test_no_chip_covers_a_space_to_retreat_to():
    board = Driver(exhibit(raid().change({"board.map": ".....\n.....\n....."}))).scene
    centres = [layout_of(board.grid).centres[space] for space in board.overlay.marks]
    pattern = r'class="rk-callout".*?<rect x="(.*?)" y="(.*?)" width="(.*?)" height="(.*?)"'
    chips = [list(map(float, box)) for box in re.findall(pattern, board.picture())]
    assert (len(centres), len(chips)) == (4, 2)
    for left, top, across, down in chips:
        assert not [(x, y) for x, y in centres if -12 < x - left < across + 12 and -12 < y - top < down + 12]
