"""Setting up, from the roll to the first turn (rulebook, pp. 22–25)."""

from contextlib import suppress
from random import Random

import pytest

from rules_kit import ScenarioError, sandbox
from rules_kit.teach.solved import Solved
from tests.driving import Driver
from tests.games.monsterpocalypse.scenes import ask, guards, known, monster, piece, scene, several, unit
from tests.playing import buttons, click, overlay, press
from tests.support import cited, rule_on

# The rulebook's example has 8 green foundations and 10 yellow ones.
CITY = """
    . . . . . . . . . . . .
    . . . . . . . . . . . .
    G G G G G G G G Y Y Y Y
    G G G G G G G G Y Y Y Y
    G G G G G G G G Y Y Y Y
    G G G G G G G G Y Y Y Y
    Y Y Y Y Y Y Y Y Y Y Y Y
    Y Y Y Y Y Y Y Y Y Y Y Y
    . . . . . . . . . . . .
    . . . . . . . . . . . .
"""
GREEN = ["A3", "C3", "E3", "G3", "A5", "C5", "E5", "G5"]
YELLOW = ["I3", "K3", "I5", "K5", "A7", "C7", "E7", "G7", "I7", "K7"]
SPAWN_POINTS = [
    piece("spawn-point", "North", "F1", side="red"),
    piece("spawn-point", "South", "E10", side="blue"),
]


def city(red=6, blue=6, built=0, more=(), **keys):
    """Red won the roll. The first buildings stand where alternate placing puts them."""
    flats = {"red": several(red, "Apartment Building"), "blue": several(blue, "Apartment Building", "blue")}
    for index, at in enumerate([*GREEN, *YELLOW][:built]):
        turn, side = divmod(index, 2)
        flats[("red", "blue")[side]][turn]["at"] = at
    monsters = [known("Gorghadra"), known("Defender X", side="blue")]
    pieces = [*monsters, *flats["red"], *flats["blue"], *SPAWN_POINTS, *more]
    return scene("set-up", CITY, pieces, **{"roll_winner": "red", **keys})


def refused(scenario):
    ruling = rule_on(scenario)
    assert not ruling.answer["legal"]
    return ruling.steps[0].rule.removeprefix("monpoc.base.")


def test_the_set_up_roll_is_five_action_dice_each_and_a_tie_is_rolled_again():
    start = city(roll_winner=None)
    chance = rule_on(start).needs
    assert [die.faces for die in chance.dice] == [(0, 0, 0, 1, 1, 2)] * 10
    tied = start.change(chance.enter([2, 1, 0, 0, 0, 1, 1, 1, 0, 0]))
    again = rule_on(tied)
    assert (again.verdict, again.after) == ("A tie. Both roll again.", None)
    won = rule_on(tied.change(again.needs.enter([2, 1, 0, 0, 0, 1, 1, 1, 0, 1])))
    assert won.answer["roll_winner"] == "blue"
    assert "monpoc.base.setup-roll" in cited(won)
    assert rule_on(won.after).needs.player == "blue"


def test_the_rulebooks_example_is_played_out_to_the_first_turn():
    scenario, placed = city(red=8, blue=12, more=[known("Belcher")]), []
    forecast = rule_on(scenario)
    assert forecast.answer["left_over"] == {"red": 0, "blue": 2}
    assert "blue fills 4 green and 6 yellow foundations" in forecast.steps[-1].text
    while scenario.get("question") == "set-up":
        ruling = rule_on(scenario)
        if ruling.needs:
            scenario = scenario.change(ruling.needs.choose(ruling.needs.options[-1]))
            continue
        placed += [(ruling.answer["side"], event.space) for event in ruling.events if event.kind == "entered"]
        scenario = ruling.after
    assert [side for side, _ in placed] == ["red", "blue"] * 8 + ["blue", "blue", "red", "blue"]
    assert [at for _, at in placed] == [*reversed(GREEN), *reversed(YELLOW), "K1", "K9"]
    pools = {"unit_pool": 10, "power_pool": 0}
    assert scenario.get("state") == {"side": "red", "players": {"red": pools, "blue": pools}}
    first_turn = rule_on(scenario)
    assert (first_turn.needs.player, first_turn.answer["activations"]) == ("red", ["unit"])


def test_the_winner_carries_on_alone_if_the_loser_runs_out():
    answer = rule_on(city(red=9, blue=6, built=13)).answer
    assert (answer["side"], answer["left_over"]) == ("red", {"red": 0, "blue": 0})


@pytest.mark.parametrize(
    ("built", "to", "legal"),
    [(6, "E5", True), (6, "I3", False), (8, "I3", True), (6, "A3", False), (0, "B3", False)],
)
def test_a_building_goes_squarely_on_an_empty_foundation_green_first(built, to, legal):
    ruling = rule_on(city(built=built, piece="red Apartment Building 6", to=to))
    assert ruling.answer["legal"] is legal
    assert {"monpoc.base.placing-buildings", "monpoc.base.foundations"} <= set(cited(ruling))


@pytest.mark.parametrize("name", ["blue Apartment Building 6", "red Apartment Building 1", "Gorghadra"])
def test_a_player_places_only_a_building_of_their_own_that_is_waiting(name):
    assert refused(city(built=2, piece=name, to="E3")) == "placing-buildings"


@pytest.mark.parametrize(
    ("to", "legal"), [("A1", True), ("F1", True), ("L1", False), ("A9", False), ("A2", False)]
)
def test_a_monster_touches_the_edge_behind_its_spawn_points(to, legal):
    ruling = rule_on(city(built=12, to=to))
    assert ruling.answer["legal"] is legal
    assert {"monpoc.base.placing-monsters", "monpoc.assume.back-edge"} <= set(cited(ruling))


def test_a_back_edge_may_be_named_and_the_other_faces_it():
    ruling = rule_on(city(built=12, back_edges={"Blue": "w"}))
    assert ruling.answer["spaces"] == ["K1", "K7", "K8", "K9"]
    assert "monpoc.assume.back-edge" not in cited(ruling)


def test_the_winner_places_all_monsters_before_the_loser_places_any():
    start = city(built=12, more=[known("Rogzor", "A1"), known("Armodax", side="blue")])
    assert rule_on(start).answer["side"] == "red"
    assert "B1" not in rule_on(start).answer["spaces"]
    assert refused(start.change({"Armodax.at": "A9"})) == "placing-monsters"


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"red Apartment Building 6.at": "G9"}, "foundations"),
        ({"red Apartment Building 1.at": "K7"}, "placing-buildings"),
        ({"blue Apartment Building 6.at": None}, "placing-monsters"),
        ({"Gorghadra.at": "J7"}, "placing-monsters"),
        ({"Gorghadra.health": 10}, "first-turn"),
        ({"Belcher.at": "F1"}, "first-turn"),
        ({"Belcher.side": "blue"}, "agenda"),
    ],
)
def test_a_finished_set_up_is_checked(changes, rule):
    done = city(built=12, more=[known("Belcher")]).change({"Gorghadra.at": "A1", "Defender X.at": "A9"})
    assert rule_on(done).answer["stage"] == "ready"
    assert refused(done.change(changes)) == rule


def test_buildings_that_were_placed_out_of_turn_are_found():
    assert refused(city(built=3, roll_winner="blue")) == "placing-buildings"
    assert refused(city(more=[piece("rubble", "Ruin", "A3")])) == "first-turn"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"board": {"size": [12, 10]}}, "needs foundations"),
        ({"board.map": CITY.replace("G", ".", 1)}, "is not part of a whole one"),
        ({"red Apartment Building 1.side": None}, "Who brought red Apartment Building 1"),
        ({"ask.roll_winner": None}, "Who won the set-up roll"),
        ({"ask.roll_winner": "green"}, 'no side "green"'),
        ({"North.side": None}, "Which edge of the map is behind red"),
    ],
)
def test_what_set_up_lacks_is_asked_for(changes, message):
    with pytest.raises(ScenarioError, match=message):
        rule_on(city(built=12).change(changes))


@pytest.mark.parametrize("start", [city(roll_winner=None), city(built=12).change({"Gorghadra.at": "A1"})])
def test_a_monster_that_is_yet_to_be_placed_has_not_lost_the_game(start):
    ruling = Driver(sandbox(start)).set("question", "turn").live.ruling
    assert (ruling.answer, cited(ruling)) == ({"legal": False}, ["monpoc.base.first-turn"])


def test_set_up_is_played_with_taps_and_buttons():
    rolled = city(roll_winner=None, strikes={"red": 1, "blue": 4})
    start = press(rolled, "do")
    assert list(overlay(start).marks) == GREEN
    after = press(click(start, "C3"), "do", "random")
    assert after.get("blue Apartment Building 1.at") == "C3"
    assert [meter.value for meter in overlay(after).meters] == [5, 5]


def test_the_sandbox_asks_for_a_back_edge_when_the_map_does_not_show_it():
    driver = Driver(sandbox(city(built=12).change({"North.side": None})))
    assert driver.set("ask.back_edges.side", "S").live.ruling.answer["spaces"][-1] == "K9"


def test_an_empty_foundation_is_open_terrain_and_its_debris_is_rough():
    street = ". G G Y Y\n. G G Y Y"
    assert ask("advance", street, [unit("Tank", "A1", spd=4)], piece="Tank").answer["reach"]["E1"] == 4
    ruin = [unit("Tank", "A1", spd=6), piece("rubble", "Ruin", "B1")]
    assert ask("advance", street, ruin, piece="Tank").answer["reach"]["E1"] == 6
    assert "monpoc.base.terrain" not in cited(
        ask("advance", street, [monster("Rex", "A1", spd=3)], piece="Rex")
    )


def test_retrofit_builds_on_an_unoccupied_foundation_where_the_map_has_them():
    pieces = [
        unit("Crane", "A1", rules=["Action: Retrofit"]),
        known("Skyscraper"),
        piece("rubble", "Ruin", "C1"),
        *guards("F2"),
    ]
    street = ". . G G G G Y Y . .\n. . G G G G Y Y . ."
    ruling = ask("action", street, pieces, piece="Crane", action="Retrofit", bring="Skyscraper")
    assert ruling.answer["spaces"] == ["C1", "G1"]


def test_each_foundation_is_drawn_with_its_own_border():
    solved = Solved.of(city(), {})
    paths = solved.scene(solved.position, solved.overlay).picture().split("<path ")
    borders = [path.count("M") for path in paths if "foundation-border" in path]
    assert borders == [len(GREEN), len(YELLOW)]


@pytest.mark.fuzz
def test_any_set_up_gets_a_ruling_or_a_plain_message():
    spaces, stages = [f"{column}{row}" for column in "ABCDEFGHIJK" for row in range(1, 10)], set()
    for seed in range(40):
        random = Random(seed)
        scenario = city(*[(6, 6, 0), (8, 12, 5), (6, 6, 12), (9, 9, 18)][seed % 4])
        names = [one["name"] for one in scenario.get("piece")]
        edits = [
            {f"{random.choice(names)}.at": random.choice([*spaces, None])},
            {f"{random.choice(names)}.side": random.choice(["red", "blue", "green", None])},
            {"ask.roll_winner": "Blue" if seed % 3 else None, "ask.strikes": {"red": 2, "BLUE": seed % 4}},
            {"ask.piece": random.choice(names), "ask.to": random.choice(spaces)},
            {"ask.back_edges": {"red": random.choice("NESW")}},
        ]
        scenario = scenario.change(edits[seed % 5])
        with suppress(ScenarioError):
            stages.add(rule_on(scenario).answer.get("stage"))
            overlay(click(scenario, random.choice(spaces)) or scenario)
            for button in buttons(scenario):
                press(scenario, button)
    assert stages == {None, "roll", "buildings", "monsters"}


def test_both_players_cannot_have_the_same_back_edge():
    assert refused(city(back_edges={"red": "N", "blue": "N"})) == "placing-monsters"
    assert rule_on(city(back_edges={"red": "N", "blue": "S"})).answer["legal"]


def test_a_game_begins_with_no_record_of_an_earlier_turn():
    changes = {"Gorghadra.at": "A1", "Defender X.at": "A9", "Gorghadra.advanced": True}
    assert not rule_on(city(built=12).change(changes)).after.get("Gorghadra.advanced")
