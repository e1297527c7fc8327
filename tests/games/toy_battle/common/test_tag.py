"""Tag, our own exercise: one move and one shot a turn, the score, and the end."""

from random import Random

import pytest

from rules_kit import Scenario, ScenarioError
from tests.games.toy_battle.scenes import scene
from tests.support import ROOT, cited, rule_on

TURN, SCORE, END = "tbs.assume.tag-turn", "tbs.assume.tag-score", "tbs.assume.tag-end"
both_conversions = pytest.mark.parametrize("game", ["tbs-board", "tbs-brickfield"])


def tag(game, question, rows=". . . . / . . . .", *, rex="D1", state=None, **ask):
    """Gorgo is on A1, and it is Gorgo's turn unless `state` says otherwise."""
    usual = {"pace": "walk"} if question == "move" else {"to": "Rex", "attack": "ranged"}
    others = [{"name": "Rex", "at": rex, "distance": 3}]
    made = scene(game, question, rows, who={"distance": 3}, others=others, **usual | ask)
    return made.change({"state": {"turn": "Gorgo", **(state or {})}})


def refusal(scenario):
    ruling = rule_on(scenario)
    assert (ruling.answer["legal"], ruling.events) == (False, ())
    return *cited(ruling), ruling.verdict


@both_conversions
def test_a_piece_moves_once_in_its_turn(game):
    moved = rule_on(tag(game, "move", to="B1")).after
    assert moved.get("state") == {"turn": "Gorgo", "moved": True}
    assert refusal(moved.change({"ask.to": "C1"})) == (TURN, "Gorgo has already moved this turn.")
    assert rule_on(moved).answer["reach"] == {}


@both_conversions
def test_nobody_moves_or_shoots_out_of_turn(game):
    for scenario in (tag(game, "move", to="B1"), tag(game, "range"), tag(game, "range", **{"from": "A1"})):
        assert refusal(scenario.change({"state.turn": "rex"})) == (TURN, "It is Rex's turn, not Gorgo's.")


@both_conversions
def test_inches_cannot_stand_in_for_a_pace(game):
    assert refusal(tag(game, "move", to="B1", pace=None, inches=99))[0] == TURN


@both_conversions
def test_a_shot_ends_the_turn_and_the_last_player_s_ends_the_round(game):
    second = rule_on(tag(game, "range", state={"moved": True})).after
    assert (second.get("state.turn"), second.get("state.moved"), second.get("state.round")) == (
        "Rex",
        None,
        None,
    )
    assert (second.get("question"), second.get("ask")) == ("move", {"piece": "Rex", "pace": "walk"})
    back = {"question": "range", "ask": {"from": "Rex", "to": "Gorgo", "attack": "ranged"}}
    third = rule_on(second.change(back)).after
    assert (third.get("state.turn"), third.get("state.round")) == ("Gorgo", 2)


@pytest.mark.parametrize(
    ("game", "row", "rex", "points"),
    [
        ("tbs-board", ". . . .", "C1", 2),
        ("tbs-board", ". . . .", "D1", 1),
        ("tbs-board", ". F . .", "C1", 1),
        ("tbs-board", ". . . F", "D1", 0),
        ("tbs-board", ". B . .", "C1", 0),
        ("tbs-brickfield", ". . . . . . . .", "G1", 2),
        ("tbs-brickfield", ". . . . . . . .", "H1", 1),
        ("tbs-brickfield", ". B4 . . . . . .", "G1", 0),
    ],
)
def test_what_a_shot_scores(game, row, rex, points):
    ruling = rule_on(tag(game, "range", row, rex=rex, state={"players": {"gorgo": {"score": 5}}}))
    assert ruling.answer["points"] == points
    assert ruling.after.get("state.players") == {"Gorgo": {"score": 5 + points}}
    assert cited(ruling)[-2:] == [SCORE, TURN]


def test_a_shot_that_falls_short_scores_nothing():
    assert rule_on(tag("tbs-board", "range", inches=6)).answer["points"] == 0


@pytest.mark.parametrize(("roll", "score"), [(4, None), (5, 1)])
def test_a_crushed_object_scores_and_the_move_waits_for_its_roll(roll, score):
    onto_car = tag("tbs-board", "move", ". O4 . .", to="B1")
    assert TURN not in cited(rule_on(onto_car))
    after = rule_on(onto_car.change({"ask.rolls": [roll]})).after
    assert (after.get("state.moved"), after.get("state.players.Gorgo.score")) == (True, score)


@both_conversions
def test_measuring_to_an_empty_space_is_no_shot(game):
    ruling = rule_on(tag(game, "range", to="C2"))
    assert (ruling.after, ruling.events) == (None, ())


@pytest.mark.parametrize(
    ("gorgo", "ending"),
    [(0, "Rex wins by 1 point to 0."), (1, "It is a draw, at 1 point."), (2, "Gorgo wins by 2 points to 1.")],
)
def test_the_last_shot_counts_and_then_nobody_plays(gorgo, ending):
    state = {"turn": "Rex", "round": 3, "players": {"Gorgo": {"score": gorgo}}}
    last = rule_on(tag("tbs-board", "range", state=state, to="Gorgo", **{"from": "Rex"}))
    assert (last.steps[-1].rule, last.steps[-1].text.endswith(ending)) == (END, True)
    assert refusal(last.after.change({"ask.to": "B1"})) == (END, f"The game is over. {ending}")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"state.turn": "Bob"}, "Bob"),
        ({"state.players.Bob.score": 1}, "Bob"),
        ({"state.players": {"rex": {"score": 1}, "Rex": {"score": 2}}}, "given twice"),
        ({"state": {"moved": True}}, "give turn"),
        ({("piece", 1): None}, "at least two pieces"),
        ({"Rex.distance": None}, "needs a place and a distance"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(changes, message):
    with pytest.raises(ScenarioError, match=message):
        rule_on(tag("tbs-board", "move").change(changes))


@both_conversions
def test_three_players_have_two_turns_each_through_saved_files(game):
    random, order, earned = Random(1), [], dict.fromkeys(["Gorgo", "Rex", "Zed"], 0)
    now = tag(game, "move", state={"rounds": 2}).change(
        {("piece", 2): {"name": "Zed", "at": "A2", "distance": 1}}
    )
    while needs := rule_on(now).needs:
        order.append(needs.player)
        moved = rule_on(now.change(needs.choose(random.choice(needs.options)))).after
        ask = {
            "from": needs.player,
            "to": random.choice(sorted(set(earned) - {needs.player})),
            "attack": "ranged",
        }
        shot = rule_on(moved.change({"question": "range", "ask": ask}))
        earned[needs.player] += 2 if shot.answer["modifier"] == -2 else 1
        now = Scenario.from_toml(shot.after.to_toml())
    assert order == ["Gorgo", "Rex", "Zed"] * 2
    assert now.get("state.players") == {name: {"score": score} for name, score in earned.items()}


@pytest.mark.parametrize(
    ("row", "points"),
    [(". . . .1", 1), (".1 . . .", 2), (".1 . . .1", 2), (". . . . . . . B1", 0), ("B1 . . . . . . .", 1)],
)
def test_on_bricks_a_target_that_stands_higher_takes_a_point_off(row, points):
    rex = "D1" if len(row.split()) == 4 else "H1"
    assert rule_on(tag("tbs-brickfield", "range", row, rex=rex)).answer["points"] == points


def test_a_stored_game_goes_on():
    after = rule_on((ROOT / "tests/formats/2/scenarios/mid-tag.toml").read_text("utf-8")).after
    assert after.get("state") == {
        "turn": "Gorgo",
        "round": 3,
        "rounds": 3,
        "players": {"Krakka": {"score": 3}},
    }
