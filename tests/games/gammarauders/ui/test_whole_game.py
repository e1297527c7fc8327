"""A whole game on the Play page, made by taps and buttons alone."""

from dataclasses import replace
from random import Random

import pytest

from rules_kit import play
from rules_kit.book.cells import run_cell
from rules_kit.store.folder import ReaderFolder
from rules_kit.teach.view import Context, Prose
from tests.driving import Driver, lives_of

from ..games import GUN, HARPOON, SAW, game_at
from ..scenes import piece


def page(game, folder, *, people=1):
    names = {"play": play, "scenario": game.scenario}
    context = Context(ReaderFolder(folder), dice=Random(1))
    driver = Driver(run_cell("play(scenario, show=['cards', 'players'])", names, context))
    return driver.set("seat.1", "person") if people == 2 else driver


def tap(driver, label):
    return driver.press(next(key for key, one in driver.controls.items() if one.label.startswith(label)))


def everything_on(driver):
    prose = (block.html + block.text for block in driver.session.blocks if isinstance(block, Prose))
    return " ".join([*prose, *(control.label for control in driver.controls.values())])


def now(driver):
    return driver.session.state.record.state.scenario


def test_a_pod_is_burned_and_its_picks_spent_through_the_menus(tmp_path):
    driver = page(game_at(2, piece("Ana fort", "fortress", side="Ana", pods=1)), tmp_path)
    for label in ("Burn a Pod", "Other choices", "Veterans", "Take 2 Veterans", "Take 1 card"):
        tap(driver, label)
    assert [one["kind"] for one in now(driver).get("piece")].count("veteran") == 2
    assert "Nothing" not in driver.text("figure.cards") or "Face up" in driver.text("figure.cards")
    assert now(driver).get("state.picks") is None


def test_a_tap_on_a_pod_fetches_it_and_a_guard_can_be_left(tmp_path):
    elvin = piece("Elvin", "bioborg", side="Ana", mounts=2, escort=["soldier"] * 2, **SAW)
    driver = page(game_at(4, elvin, piece("Pod", "pod", "C1")), tmp_path)
    for label in ("Change the escort", "Leave Soldiers", "Leave 1 Soldier"):
        tap(driver, label)
    driver.click("C1")
    assert [now(driver).get(path) for path in ("Elvin.at", "Elvin.pods", "Soldier 1.at")] == ["C1", 1, "A1"]


def test_taps_reach_every_unit_in_a_stack_and_each_kind_comes_early(tmp_path):
    units = [piece(f"Soldier {number}", "soldier", side="Ana") for number in range(1, 7)]
    driver = page(game_at(4, *units, piece("Tank 1", "hover-tank", side="Ana")), tmp_path)
    chosen = [driver.click("A1").picture.scene.held for _ in range(8)]
    assert set(chosen) == {"Elvin", "Tank 1", *(one["name"] for one in units)}
    assert "Tank 1" in chosen[:2]


@pytest.mark.parametrize(("fortress", "is_offered"), [("A1", False), ("B1", True)])
def test_pods_are_handed_over_on_the_way_only_where_the_move_can_go_on(tmp_path, fortress, is_offered):
    """A1 is a city, which ends a move."""
    elvin = piece("Elvin", "bioborg", "B2", side="Ana", mounts=2, pods=1, **SAW)
    driver = page(game_at(4, elvin, piece("Ana fort", "fortress", fortress, side="Ana")), tmp_path)
    assert ("Hand Pods to" in everything_on(driver)) is is_offered


def test_the_harvest_rolls_go_by_together_and_each_keeps_its_ruling(tmp_path):
    driver = page(game_at(3), tmp_path).board("tick", 1)
    assert driver.text("moves").count("A Pod grows") == 2
    assert now(driver).get("state.step") == 4
    assert driver.press("go.previous").session.state.board.last.ruling.steps


def test_a_move_too_far_is_refused_with_its_rule(tmp_path):
    driver = page(game_at(4, piece("Mule", "soldier", "A2", side="Ana", carrying_pod=True)), tmp_path)
    driver.click("A2", "D2")
    assert "gamma.move.carry-pod" in [step.rule for step in driver.session.state.board.last.ruling.steps]
    assert now(driver).get("Mule.at") == "A2"


def test_a_better_weapon_is_mounted_with_one_button(tmp_path):
    driver = tap(page(game_at(5, ana={"weapons": [GUN]}), tmp_path), "Mount Sun Gun 9 on Elvin")
    assert now(driver).get("Elvin.other_weapons.0.weapon") == 9


def test_a_weapon_is_not_offered_in_place_of_its_twin(tmp_path):
    driver = page(game_at(5, ana={"weapons": [SAW]}), tmp_path)
    assert "Mount Buzz Saw 6 on Elvin" in everything_on(driver)
    assert "Other choices" not in everything_on(driver)


def duel():
    rocket = {"weapon": 8, "weapon_name": "Rocket"}
    return game_at(
        6,
        piece("Elvin", "bioborg", "B1", side="Ana", mounts=2, pods=2, **SAW, other_weapons=[HARPOON]),
        piece("Rex", "bioborg", "B1", side="Ben", mounts=2, pods=1, **GUN, other_weapons=[rocket]),
    )


def test_two_people_fight_a_battle_and_neither_sees_the_others_weapons(tmp_path):
    driver = page(duel(), tmp_path, people=2)
    secrets = {"Ana": ("Sun Gun", "Rocket"), "Ben": ("Buzz Saw", "Harpoon")}
    script = ["I am Ana", "Attack Rex", "Attack with 2 Pods", "I am Ben", "Defend with 1 Pod", "Show Rocket"]
    for label in (*script, "I am Ana"):
        tap(driver, label)
        state = driver.session.state
        hidden = [*secrets["Ana"], *secrets["Ben"]] if state.is_curtained else secrets[state.chooser]
        assert not [name for name in hidden if name in everything_on(driver)], label
    tap(driver, "Show Buzz Saw")
    assert "Call off the attack" not in everything_on(driver)
    tap(driver, "Roll the battle dice")
    while not driver.session.state.record.nodes:
        tap(driver, "I am" if driver.session.state.is_curtained else "To ")
    assert (now(driver).get("Elvin.pods"), now(driver).get("Rex.pods")) == (None, None)


def test_a_hint_to_attack_shows_nothing_of_the_books_weapons(tmp_path):
    game = duel()
    game = replace(game, scenario=game.scenario.change({"Elvin.pods": 5}))
    driver = page(game, tmp_path).press("hint")
    assert "Rex" in driver.text("coach")
    assert "Sun Gun" not in everything_on(driver)


@pytest.mark.full
def test_pod_war_offers_its_players_and_options_and_is_played_to_the_end(tmp_path):
    driver = Driver(lives_of("play/pod-war", tmp_path)[0])
    assert len(driver.set("start", "4").session.state.record.seats) == 6
    assert "Gammasaurus" not in [one["name"] for one in now(driver).get("piece")]
    assert now(driver.set("start", "0").set("start.state.gammasaurus", True)).get("Gammasaurus.at")
    while not (state := driver.session.state).record.state.winner:
        if state.waits_for_the_book:
            driver.press("go-on" if state.paused else "skip")
        else:
            driver.press("take-hint" if state.advice or state.is_under_way else "hint")
    assert "wins, with 1 coup" in driver.text("status")


def test_any_cards_are_split_with_sliders(tmp_path):
    driver = tap(
        page(game_at(2, ana={"reinforcements": [{"kind": "any"}] * 2}), tmp_path), "Split 2 Any cards"
    )
    assert "bring 5 units, and not 6" in everything_on(driver.set("ask.split.soldier", 3))
    for kind in ("soldier", "hover-tank", "gamma-jet"):
        driver.set(f"ask.split.{kind}", 0)
    driver.set("ask.split.soldier", 4).press("more").set("ask.split.veteran", 1)
    kinds = [one["kind"] for one in now(tap(driver, "Make this move")).get("piece")]
    assert [kinds.count(kind) for kind in ("soldier", "veteran", "hover-tank")] == [4, 1, 0]


def test_the_last_rounds_are_counted_down_to_a_draw(tmp_path):
    driver = page(game_at(4, round=19, last_round=20), tmp_path)
    assert driver.text("status").startswith("2 rounds left.")
    assert "Round 19 of 20" in driver.html("rail")
    driver = page(game_at(4, round=20, last_round=20, to_play="Ben"), tmp_path, people=2)
    assert tap(driver, "I am Ben").text("status").startswith("Last round!")
    for label in ("Done moving", "I am Ana", "Done refitting", "I am Ben", "Done refitting"):
        tap(driver, label)
    assert driver.text("status") == "The last round is over, and it is a draw."


def test_pod_wars_last_round_can_be_changed_or_switched_off(tmp_path):
    driver = Driver(lives_of("play/pod-war", tmp_path)[0])
    assert now(driver).get("state.last_round") == 20
    assert now(driver.set("start.state.last_round", "40")).get("state.last_round") == 40
    assert now(driver.set("start.state.last_round", "")).get("state.last_round") is None


def test_a_pile_moves_together_but_for_those_that_have_moved_or_carry_a_pod(tmp_path):
    pile = [piece(f"Soldier {number}", "soldier", "A2", side="Ana") for number in range(1, 6)]
    pile[3]["move_over"] = pile[4]["carrying_pod"] = True
    driver = page(game_at(4, *pile, piece("Pod", "pod", "C1")), tmp_path).click("A2")
    assert driver.controls["ask.together"].label == "Move these 3 Soldiers together"
    driver.set("ask.together", True).click("C1")
    after = [driver.session.state.record.state.position.piece(one["name"]) for one in pile]
    assert [one.at for one in after] == ["C1", "C1", "C1", "A2", "A2"]
    assert [(one.move_over, one.held) for one in after[:3]] == [(True, 1), (True, 0), (True, 0)]
    assert "Soldier 1 goes to C1 with 2 others" in driver.text("moves")
