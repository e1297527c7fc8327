"""Options and danger on the page: in an exhibit of those questions, in a sandbox, on paper and in a game."""

import io
import json
import re
from html import unescape
from random import Random

import pytest
from pypdf import PdfReader

from rules_kit import Scenario, exhibit, play, sandbox, solve
from rules_kit.notebook import CONTEXT
from rules_kit.store.folder import ReaderFolder
from rules_kit.teach.still import still_html
from rules_kit.teach.view import Context
from tests.driving import Driver, lives_of
from tests.scenes import ODD_NAMES

GIANT = {
    "kind": "monster", "spd": 3, "def": 7, "health": 11, "hyper_at": 5,
    "brawl": {"action": 6, "boost": 4}, "power": {"action": 6, "boost": 4},
}  # fmt: skip
TANK = {"name": "Tank", "kind": "unit", "side": "red", "at": "A1", "spd": 1, "def": 2, "cost": 1}
# Titan stands square against Foe from D2, and could then throw it east onto the tower.
STREET = Scenario(
    game="monsterpocalypse",
    question="options",
    board={"size": [12, 4]},
    piece=[
        {"name": "Titan", "side": "red", "at": "A2", **GIANT},
        {"name": "Foe", "side": "blue", "at": "F2", **GIANT},
        {"name": "Tower", "kind": "building", "at": "J2", "def": 6},
    ],
    state={
        "side": "red",
        "activation": "monster",
        "phase": "advancement",
        "players": {"red": {"unit_pool": 6, "power_pool": 4}, "blue": {"unit_pool": 6, "power_pool": 2}},
    },
    ask={"piece": "Titan"},
)
CLOSE = STREET.change({"Titan.at": "D2"})
# Krakka is 4 spaces away by diagonal steps, and 8 without them.
FIELD = Scenario(
    game="tbs-board",
    question="options",
    board={"size": [6, 6]},
    piece=[{"name": "Gorgo", "at": "A1", "distance": 2}, {"name": "Krakka", "at": "E5", "distance": 2}],
    ask={"piece": "Gorgo"},
)
PLATE = Scenario(
    game="tbs-brickfield",
    question="options",
    board={"size": [10, 3]},
    piece=[{"name": "Comet", "at": "A2", "distance": 2}, {"name": "Bolt", "at": "H2", "distance": 2}],
    ask={"piece": "Comet"},
)
PLAINS = Scenario(
    game="gammarauders",
    question="options",
    board={"grid": "hex", "size": [5, 3]},
    piece=[
        {"name": "Elvin", "kind": "bioborg", "at": "B2", "side": "Red", "weapon": 5, "pods": 2,
         "weapon_range": 1},
        {"name": "Hoag", "kind": "bioborg", "at": "C2", "side": "Blue", "weapon": 8, "pods": 1},
    ],
    ask={"piece": "Elvin", "ramming": False},
)  # fmt: skip
EVERY_GAME = pytest.mark.parametrize("scene", [CLOSE, FIELD, PLATE, PLAINS], ids=lambda one: one.get("game"))


@pytest.fixture(autouse=True)
def seeded():
    token = CONTEXT.set(Context(ReaderFolder(), dice=Random(1)))
    yield
    CONTEXT.reset(token)


def tap(page, *events):
    """Press buttons of the list. One such as "option=0" has a value. Each must be on the page."""
    for event in events:
        name, _, value = event.partition("=")
        assert f'data-send="{name}" data-value="{value}"' in page.html("attacks") + page.html("danger"), event
        page.board(name, value)
    return page


def listed(page):
    return [line.split(" | ") for line in page.text("attacks").splitlines()[2:]]


def words(page, block="attacks"):
    return " ".join(unescape(re.sub("<[^>]*>", " ", page.html(block))).split())


def spaces_of(page, name):
    return next(token.spaces for token in page.scene.tokens if token.name == name)


def chance_of(ask, **changes):
    return solve(CLOSE.change({"question": "attack", "ask": {**ask, **changes}})).answer["hit_chance"]


def danger_of(scene):
    return scene.change({"question": "danger"})


@EVERY_GAME
def test_the_best_option_can_be_made_and_the_list_returned_to(scene):
    best = solve(scene).answer["options"][0]["ask"]
    page = tap(Driver(exhibit(scene)), "option=0", "take")
    assert page.live.scenario.get("ask") == best
    assert page.live.ruling.answer.get("legal", True)
    assert page.press("explore").live.scenario.get("question") == "options"


def test_a_row_gives_the_attack_its_dice_and_its_figures():
    chance = chance_of({"attacker": "Titan", "type": "brawl", "target": "Foe", "action": 4, "power": 4})
    rows = listed(Driver(exhibit(CLOSE)))
    assert rows[0][0] == "Throw Foe onto Tower"
    dice = "4 Action, 4 Boost, 4 Power"
    assert ["Brawl Foe", dice, f"{float(chance):.1%}", f"{float(chance):.2f}", "–"] in rows


def test_a_tap_on_a_space_gives_the_options_from_there_and_moves_nothing():
    page = Driver(exhibit(STREET))
    assert not listed(page)
    assert listed(page.click("D2")) == listed(Driver(exhibit(CLOSE)))
    assert (spaces_of(page, "Titan")[0], page.live.scenario.get("Titan.at")) == ("D2", "A2")
    assert tap(page, "option=0", "take").live.scenario.get("Titan.at") == "D2"
    assert page.press("undo").live.scenario.get("Titan.at") == "A2"


def test_a_space_out_of_reach_is_refused_and_the_list_stays():
    page = Driver(exhibit(CLOSE))
    before = listed(page)
    assert "Not allowed" in page.click("H1").html("verdict")
    assert listed(page) == before


def test_a_row_carries_its_preview_and_a_tap_draws_the_attack():
    page = Driver(exhibit(CLOSE))
    previews = [
        json.loads(unescape(one)) for one in re.findall('data-preview="([^"]*)"', page.html("attacks"))
    ]
    assert len(previews) == len(listed(page))
    assert all(one["shapes"] and one["lines"] for one in previews)
    assert not any("J2" in trail.spaces for trail in page.scene.overlay.trails)
    assert any("J2" in trail.spaces for trail in tap(page, "option=0").scene.overlay.trails)


def test_an_open_row_says_what_one_more_die_buys():
    ask = solve(CLOSE).answer["options"][0]["ask"]
    gain = chance_of(ask, power=5, power_pool=5) - chance_of(ask)
    shown = words(tap(Driver(exhibit(CLOSE)), "option=0"))
    assert f"+1 Power Die: Hit +{float(100 * gain):.1f} points" in shown


def test_an_open_row_says_what_one_more_pod_buys():
    assert re.search(r"\+1 Pod: Wins \+\d", words(tap(Driver(exhibit(PLAINS)), "option=0")))


def test_a_cheaper_spend_is_the_attack_that_is_made():
    ask = tap(Driver(exhibit(CLOSE)), "option=0", "option=0.2", "take").live.scenario.get("ask")
    assert (ask["type"], ask["action"] + ask["power"]) == ("throw", 8 - 2)


def test_a_pinned_option_is_compared_with_one_from_another_space():
    page = tap(Driver(exhibit(FIELD)), "option=0", "pin").click("C3")
    shown = words(tap(page, "option=0"))
    assert "Pinned: Gorgo from A1" in shown
    assert "Against the pinned: Modifier −1" in shown  # From 4 spaces to 2.
    assert "Pinned" not in words(tap(page, "unpin"))


def test_a_pinned_option_is_shown_under_another_reading_which_changes_nothing_else():
    page = tap(Driver(exhibit(FIELD)), "option=0", "pin", "reread")
    assert "If: No diagonal steps. Shoot Krakka, 8 spaces away" in words(page)
    assert listed(page)[0][0] == "Shoot Krakka, 4 spaces away"
    assert page.live.scenario.get("readings") is None


@pytest.mark.parametrize("value", ["9", "0.99", "-1", "x", "0.x", ""])
def test_a_row_that_is_not_there_cannot_be_taken(value):
    page = Driver(exhibit(FIELD)).board("option", value).board("take", "").board("pin", "")
    assert (page.live.scenario.get("question"), page.session.state.pin) == ("options", None)


@pytest.mark.parametrize("name", ODD_NAMES[:3])
def test_a_name_stays_text(name):
    page = tap(Driver(exhibit(FIELD.change({"Krakka.name": name}))), "option=0", "pin", "danger").click("B2")
    html = page.html("attacks") + page.html("verdict")
    assert name in unescape(re.sub("<[^>]*>", "", html))
    assert "</script>" not in html and "$$" not in html


@EVERY_GAME
def test_a_tap_on_a_shaded_space_plays_its_threat_out_and_changes_nothing(scene):
    page = Driver(exhibit(danger_of(scene)))
    before, answer = page.live.scenario, page.live.ruling.answer["danger"]
    home = scene.get("piece")[0]["at"]
    place, threat = next((place, one) for place, one in answer.items() if one["enemy"] and place != home)
    assert page.scene.shading.spaces
    assert page.session.state.solved.ruling.workings.leaves_out in words(page, "danger")
    page.board("place", [place.partition("+")[0], place])
    assert f"{threat['enemy']} could attack from {threat['from']}." in page.text("verdict")
    assert threat["from"].partition("+")[0] in spaces_of(page, threat["enemy"])
    assert page.picture.film
    assert page.press("look-away").live.scenario == before


def test_only_threatened_spaces_are_shaded():
    scene = danger_of(FIELD).change({"ask.range_inches": 3, "Krakka.distance": 0})
    threatened = {place for place, one in solve(scene).answer["danger"].items() if one["enemy"]}
    assert "A1" not in threatened
    assert set(Driver(exhibit(scene)).scene.shading.spaces) == threatened != set()


@pytest.mark.parametrize("pace", ["walk", "run", None])
def test_the_reach_and_the_danger_keep_the_pace_that_the_options_were_asked_at(pace):
    scene = FIELD.change({"ask.pace": pace})
    page, reach = tap(Driver(exhibit(scene)), "danger"), solve(danger_of(scene)).answer["danger"]
    assert set(page.scene.shading.spaces) == {place for place, one in reach.items() if one["enemy"]}
    assert {place.name for place in page.picture.places} == set(reach) - {"A1"}


def test_a_sandbox_lists_the_options_from_a_drafted_move():
    page = Driver(sandbox(STREET.change({"question": "advance"})))
    assert listed(tap(page, "options").click("D2"))[0][0] == "Throw Foe onto Tower"
    scenario = tap(page, "option=0", "take").live.scenario
    assert (scenario.get("Titan.at"), scenario.get("ask.type")) == ("D2", "throw")


def test_in_a_sandbox_a_second_tap_on_a_threatened_space_moves_there():
    page = tap(Driver(sandbox(STREET.change({"question": "advance"}))), "danger")
    assert page.click("D2").live.scenario.get("ask.to") is None
    assert page.click("D2").live.scenario.get("ask.to") == "D2"


def test_an_example_of_another_question_offers_neither():
    page = Driver(exhibit(CLOSE.change({"question": "advance"})))
    assert page.html("attacks") == page.html("danger") == ""


@pytest.mark.parametrize(
    ("scene", "text"),
    [(CLOSE, "Foe onto Tower"), (danger_of(CLOSE), "leaves out")],
    ids=["options", "danger"],
)
def test_a_stored_page_and_a_printed_one_hold_the_answer(scene, text):
    page = Driver(exhibit(scene))
    stored = still_html(page.session.still())
    assert text in stored and "<button" not in stored
    pdf = page.press("files").press("print-key.A4").session.state.download.content
    assert text in " ".join(PdfReader(io.BytesIO(pdf)).pages[0].extract_text().split())


def game_of(scene):
    return Driver(play(scene.change({"question": "turn", "ask": {}})))


def record(page):
    return page.session.state.record


def test_in_a_game_an_option_is_drafted_as_a_move_of_the_turn():
    page = game_of(CLOSE)
    before = record(page)
    assert record(tap(page, "option=0", "take")) == before
    ask = record(page.press("action.roll")).nodes[len(before.nodes)].move.ask["attack"]
    assert solve(CLOSE).answer["options"][0]["ask"].items() <= ask.items()


def test_in_a_game_a_player_may_look_before_moving_and_then_move_and_attack():
    page = tap(game_of(STREET), "ahead")
    before = record(page)
    assert listed(page.click("D2"))[0][0] == "Throw Foe onto Tower"
    assert record(page) == before
    tap(page, "option=0", "take")
    assert record(page).state.scenario.get("Titan.at") == "D2"
    assert page.session.state.board.solved.scenario.get("ask.attack.type") == "throw"
    assert "throw" in words(page, "verdict")


def test_in_a_game_no_attack_is_offered_that_the_turn_forbids():
    page = game_of(CLOSE.change({"state.activation": "unit", "piece.3": TANK})).click("A1")
    assert solve(CLOSE.change({"piece.3": TANK})).answer["options"]
    assert not listed(page.click("D2"))
    assert not listed(game_of(CLOSE.change({"Titan.attacked": True})))


@pytest.fixture(scope="module")
def pod_war(tmp_path_factory):
    """Pod War, as far on as Red's first chance to attack."""
    page = Driver(lives_of("play/pod-war", tmp_path_factory.mktemp("reader"))[0])
    for _ in range(200):
        if listed(page):
            return record(page).state.scenario
        page.press(next(name for name in ("skip", "take-hint", "hint") if name in page.controls))
    raise AssertionError("Red never had an attack")


def test_neither_options_nor_danger_give_a_hidden_weapon_away(pod_war):
    shown = []
    for strength in (3, 10):
        page = tap(Driver(play(pod_war.change({"Botch.weapon": strength}))), "option=0", "danger")
        shown.append((page.html("attacks"), page.scene.shading, page.picture.places))
    assert shown[0] == shown[1]
    assert "Botch" in shown[0][0]


def test_a_defender_is_shown_none_of_the_attackers_options(pod_war):
    page = Driver(play(pod_war)).board("seat.1", "person")
    if "sit" in page.controls:
        page.press("sit")
    tap(page, "option=0", "pin", "danger", "take").press("declare").press("sit")
    assert page.session.state.viewer == "Blue"
    assert page.html("attacks") == page.html("danger") == ""
    assert page.scene.shading is None
