"""Monsterpocalypse on the Play page, by taps and buttons alone."""

from random import Random

import pytest

from rules_kit import play
from rules_kit.core.dice import percent
from rules_kit.games.monsterpocalypse.attack.odds import DicePool
from rules_kit.notebook import CONTEXT
from rules_kit.store.folder import ReaderFolder
from rules_kit.teach.view import Context
from tests.driving import Driver, lives_of
from tests.games.monsterpocalypse.scenes import known, monster, piece, scene, unit

DICE = {"action": 6, "boost": 4}
GIANT = {"spd": 4, "health": 9, "hyper_at": 0, "brawl": DICE, "power": DICE, "blast": {"rng": 3, **DICE}}
TANK = {"spd": 4, "cost": 1, "def": 2, "blast": {"rng": 3, "action": 2, "boost": 1}}


@pytest.fixture(autouse=True)
def seeded(tmp_path):
    token = CONTEXT.set(Context(ReaderFolder(tmp_path), dice=Random(1)))
    yield
    CONTEXT.reset(token)


def settled(page):
    while page.picture.tick:
        page.board("tick", page.picture.tick)
    return page


def start(name, folder):
    return settled(Driver(lives_of(f"play/{name}", folder)[0]))


def table(*pieces, activation="monster", phase="advancement", foe="I7", foe_def=1):
    """Red's turn, with Rex on C3, 5 dice in each Action pool and 3 Power Dice."""
    monsters = [
        monster("Rex", "C3", **GIANT, **{"def": 7}),
        monster("Foe", foe, "blue", **GIANT, **{"def": foe_def}),
    ]
    players = {side: {"unit_pool": 5, "power_pool": 3} for side in ("red", "blue")}
    state = {"side": "red", "activation": activation, "phase": phase, "players": players}
    return Driver(play(scene("turn", [10, 8], [*monsters, *pieces]).change({"state": state})))


def now(page, path):
    return page.session.state.record.state.scenario.get(path)


def draft(page):
    return page.session.state.board.solved.scenario.get("ask.attack")


def last_attack(page):
    asks = (node.move.ask for node in reversed(page.session.state.record.nodes))
    return next(ask["attack"] for ask in asks if "attack" in ask)


def offered(page, control):
    return {value for value, _ in page.controls[control].options}


def test_reds_first_turn_in_tiny_town_takes_five_taps_with_one_new_rule_at_each(tmp_path):
    page, coached = start("tiny-town", tmp_path), []
    for tap in ("A2", "D1", "D2", "D3", "action.end"):
        assert page.text("status").startswith("Red's unit turn")
        coached += (rule.removeprefix("monpoc.base.") for rule in page.session.state.coaching)
        assert not (page.press(tap) if tap in page.controls else page.click(tap)).notice
    assert page.text("status").startswith("Blue's turn")
    assert [now(page, f"{name}.at") for name in ("Cy", "Ann", "Bo")] == ["D1", "D2", "D3"]
    assert coached == ["spawn", "advance", "securing", "power-up", "pools"]
    assert now(page, "state.players.red.unit_pool") == 0


def test_a_building_is_marked_once_a_third_unit_secures_it(tmp_path):
    page = start("tiny-town", tmp_path).click("A2", "D1", "D2")
    assert not page.scene.overlay.callouts
    assert [(one.spaces[0], one.words) for one in page.click("D3").scene.overlay.callouts] == [
        ("E2", "secured")
    ]


def test_a_move_that_is_not_offered_gives_its_reason_and_rule_and_changes_nothing(tmp_path):
    page = start("tiny-town", tmp_path).click("A2")
    before = page.session.state.record
    assert "cannot advance to J2" in page.click("J2").html("verdict")
    assert "Advancing: SPD spaces" in page.html("steps")
    assert "not one of Red" in page.drag("Titan", "C4").html("verdict")
    assert page.session.state.record is before


TOWER = piece("building", "Tower", "E3", **{"def": 1})
BUG = unit("Bug", "E3", "blue", **TANK)


@pytest.mark.parametrize(
    ("kind", "pieces", "foe"),
    [
        ("brawl", [], "E3"),
        ("blast", [], "E3"),
        ("throw", [], "E3"),
        ("body-slam", [], "E3"),
        ("ram", [TOWER], "I7"),
        ("rampage", [TOWER], "I7"),
        ("swat", [BUG], "I7"),
        ("stomp", [BUG], "I7"),
    ],
)
def test_each_attack_is_three_taps_away(kind, pieces, foe):
    page = table(*pieces, foe=foe).click("E3").set("ask.attack.type", kind).press("action.roll")
    if "action.do" in page.controls:
        page.press("action.do")
    assert last_attack(page)["type"] == kind
    assert not now(page, f"{pieces[0]['name']}.at") if pieces else now(page, "Foe.health") < 9


def test_a_monster_with_nothing_in_reach_can_still_rampage_unless_it_has_advanced():
    page = table().press("action.next").press("action.attack").set("ask.attack.type", "rampage")
    assert now(page.click("C7").press("action.roll"), "Rex.at") == "C7"
    page = table(BUG).drag("Rex", "C2")
    assert offered(page, "ask.attack.type") == {"brawl", "blast", "swat", "stomp"}


def test_a_monster_is_thrown_onto_a_building_unless_another_landing_is_tapped():
    page = table(piece("building", "Tower", "H3", **{"def": 5}), foe="E3").click("E3")
    assert page.session.state.board.solved.ruling.answer["on_hit"]["damage"] == {"Foe": 3}
    assert page.controls["action.roll"].label == "Roll to throw Foe"
    assert now(page.board("place", ["F3", "F3"]).press("action.roll"), "Foe.at") == "F3"


def test_a_draft_with_too_few_dice_stays_to_be_mended_even_after_a_wrong_tap():
    page = table(unit("Far", "J1", "blue", **TANK), foe="E3").click("E3").set("ask.attack.type", "throw")
    enough = draft(page)["power"]
    assert "action.roll" not in page.board("ask.attack.power", 0).controls  # Below the slider.
    assert draft(page.click("J1"))["target"] == "Foe"
    assert "The throw is legal" in page.set("ask.attack.power", enough).text("verdict")


@pytest.mark.parametrize("defense", [2, 4, 6, 12])
def test_an_attack_takes_the_fewest_dice_that_are_safe_and_power_dice_last(defense):
    ask = draft(table(foe="F3", foe_def=defense).click("F3"))
    spends = [(action, power) for power in range(4) for action in range(1, 6)]
    safe = [one for one in spends if DicePool(one[0], 4, one[1]).chance(defense) >= 0.85]
    assert (ask["type"], ask["action"], ask.get("power", 0)) == ("blast", *(safe[0] if safe else (5, 3)))


def test_units_join_an_attack_only_while_they_are_needed_and_can_be_left_out():
    tanks = [
        unit(name, at, **TANK) for name, at in (("Ann", "G5"), ("Bo", "H5"), ("Cy", "I5"), ("Far", "A1"))
    ]
    assert draft(table(*tanks, activation="unit").click("I7"))["attacker"] == ["Ann"]
    page = table(*tanks, activation="unit", foe_def=6).click("I7")
    assert percent(DicePool(5, 3, 0).chance(6)) in page.html("verdict")
    assert "ask.attack.attacker.Far" not in page.controls
    ask = last_attack(page.set("ask.attack.attacker.Bo", False).press("action.roll"))
    assert (ask["attacker"], ask["action"]) == (["Ann", "Cy"], 4)


def test_the_options_are_listed_before_the_attack_phase_and_a_roll_warns_of_lost_advances():
    page = table(unit("Ann", "G5", **TANK), activation="unit").click("I7")
    assert now(page, "state.phase") == "advancement"
    assert "Blast Foe" in page.text("attacks")
    assert "no unit can advance" in page.text("hint")


def test_a_monster_steps_after_its_advance_and_pays_for_each_step():
    page = table().drag("Rex", "C1").board("place", ["E1", "E1"])
    assert (now(page, "Rex.at"), now(page, "state.players.red.unit_pool")) == ("E1", 7)


def test_an_action_is_used_by_taps():
    page = table(known("Repair Truck", "F5"), piece("hazard", "Fire", "G5"), activation="unit")
    page.press("action.action").click("G5").press("action.do")
    assert now(page, "Fire.kind") == "rubble"


def test_any_number_of_dice_can_be_pushed():
    page = table(phase="attack").press("action.next").set("ask.push", 2).press("action.end")
    assert (now(page, "state.side"), now(page, "state.players.red.unit_pool")) == ("blue", 7)


def _reserves(page, model):
    return [one for one in now(page, "piece") if one.get("model") == model and not one.get("at")]


def test_the_force_picker_fills_the_reserves_and_the_book_sets_up(tmp_path):
    page = start("starter-city", tmp_path)
    page.set("start.forces.red.Belcher", 8).set("start.forces.red.Crawler", 0)
    assert "15" in page.set("start.forces.red.Belcher", 15).notice
    settled(settled(page).press("set-up"))
    assert [len(_reserves(page, model)) for model in ("Belcher", "Crawler")] == [8, 0]
    assert now(page, "Gorghadra.at")
    assert page.text("status").startswith("Red's unit turn: spawn")


def _something_offered(page, random):
    """Press a button, tap a marked place or target, or change a control."""
    buttons = [name for name in page.controls if name.startswith("action.")]
    inputs = [one for name, one in page.controls.items() if name.startswith("ask.")]
    marked = [one for one in page.scene.tokens if one.name in page.scene.overlay.targets]
    way = random.randrange(8)
    if way < 2 and page.picture.places:
        place = random.choice(page.picture.places)
        page.board("place", [place.spaces[0], place.name])
    elif way < 3 and marked:
        page.click(random.choice(marked).spaces[0])
    elif way < 6 and inputs:
        one = random.choice(inputs)
        values = {"number": range(one.span[0], one.span[1] + 1), "choice": [key for key, _ in one.options]}
        page.set(one.id, random.choice(values.get(one.kind, [not one.value])))
    else:
        page.press(random.choice([name for name in buttons if name != "action.end"] or buttons))


@pytest.mark.fuzz
@pytest.mark.parametrize("name", ["tiny-town", pytest.param("starter-city", marks=pytest.mark.full)])
def test_nothing_that_is_offered_is_refused(name, tmp_path):
    page, random = start(name, tmp_path).set("seat.1", "person"), Random(0)
    for _ in range(100):
        if settled(page).session.state.record.state.winner:
            break
        _something_offered(page, random)
        board = page.session.state.board
        assert not (board.last or board.solved).is_refused, (board.last or board.solved).ruling
