"""A board that keeps turns: the order of play, what is refused out of turn, and what ends with a turn."""

import pytest

from rules_kit import ScenarioError
from tests.games.gammarauders.scenes import piece, scene
from tests.support import cited, rule_on

ELVIN = piece("Elvin", "bioborg", "B1", side="Red", weapon=4, mounts=4, pods=2)
HOAG = piece("Hoag", "bioborg", "B1", side="Blue", weapon=4, mounts=4)
SCOUT = piece("Scout", "soldier", "B1", side="Blue")
RUINS = piece("Ruins", "fortress", "B1", side="Red", trashed=True)
PLAYERS = {"Blue": {"order": 5}, "Red": {"order": 2}}
WINS = {"attacker": "Elvin", "target": "Hoag", "attacker_rolled": 6, "defender_rolled": 1, "retreat": "A1"}


def game(step, *pieces, **state):
    return scene("turn", ".C..", *pieces or (ELVIN, HOAG), state={"players": PLAYERS, "step": step, **state})


def asked(scenario, question, **keys):
    return rule_on(scenario.change({"question": question, "ask": keys}))


def finish(scenario):
    """The position after the player is done, or after a deal that puts Red first."""
    keys = {"dealt": [5, 2]} if scenario.get("state.step") == 1 else {"done": True}
    return asked(scenario, "turn", **keys).after


def goes(scenario, number):
    """The position at each of so many goes, from this one on."""
    for _ in range(number):
        yield scenario
        scenario = finish(scenario)


def where(scenario):
    answer = rule_on(scenario).answer
    return scenario.get("state.round", 1), answer["step"], answer["to_play"]


def test_everyone_takes_each_step_from_the_lowest_card_up():
    both = [(1, step, player) for step in (2, 3, 4) for player in ("Red", "Blue")]
    rest = [(1, 5, "Red"), (1, 6, "Red"), (1, 6, "Blue"), (2, 1, None)]
    assert list(map(where, goes(game(1, ELVIN, HOAG, RUINS), 11))) == [(1, 1, None), *both, *rest]


def test_the_deal_is_from_all_six_cards_and_sets_the_order():
    start = game(1, left_out=[2, 3])
    needs = rule_on(start).needs
    assert [len(die.faces) for die in needs.dice] == [6, 5]
    dealing = rule_on(start.change(needs.enter([1, 3])))
    assert where(dealing.after) == (1, 4, "Blue")
    assert "gamma.assume.practice" in cited(dealing)


def test_a_step_with_nothing_to_do_is_passed_over():
    assert where(finish(game(4, ELVIN, HOAG | {"at": "D1"}, to_play="Blue"))) == (2, 1, None)


@pytest.mark.parametrize(
    ("question", "keys", "step"),
    [
        ("move", {"piece": "Elvin", "to": "C1"}, 4),
        ("trash", {"piece": "Elvin"}, 4),
        ("attack", {"attacker": "Elvin", "target": "Far", "ram": True}, 4),
        ("rebuild", {"piece": "Elvin"}, 5),
        ("attack", {"attacker": "Elvin", "target": "Hoag"}, 6),
    ],
)
def test_a_deed_is_legal_only_in_its_step_and_its_players_turn(question, keys, step):
    pieces = ELVIN, HOAG, piece("Far", "soldier", "D1", side="Blue"), *([RUINS] if step == 5 else [])
    for now in range(1, 7):
        for player in PLAYERS:
            ruling = asked(game(now, *pieces, to_play=player), question, **keys)
            assert ruling.answer["legal"] is ((now, player) == (step, "Red"))
            assert ruling.answer["legal"] or cited(ruling)[0] == "gamma.turn.sequence"


@pytest.mark.parametrize(("step", "legal"), [(3, True), (4, False)])
def test_a_new_pod_is_claimed_in_the_harvest(step, legal):
    start = game(step, ELVIN, piece("Pod", "pod", "B1"))
    assert asked(start, "claim", pod="Pod").answer["legal"] is legal


@pytest.mark.parametrize(
    ("kind", "keys", "over"),
    [
        ("soldier", {"to": "B1"}, True),
        ("soldier", {"to": "A1", "pick_up": "Pod"}, True),
        ("bioborg", {"to": "A1", "pick_up": "Pod"}, False),
    ],
)
def test_a_piece_moves_once_a_turn(kind, keys, over):
    start = game(4, piece("It", kind, side="Red"), piece("Pod", "pod"))
    after = asked(start, "move", piece="It", **keys).after
    assert (len(rule_on(after).answer["reach"]) == 1) is over


@pytest.mark.parametrize("question", ["recover", "new-turn", "round"])
def test_no_other_question_winds_the_turn_on(question):
    start = game(6, ELVIN | {"stunned": True, "attacked": True}, HOAG)
    keys = {} if question == "round" else {"piece": "Elvin"}
    assert not asked(start, question, **keys).answer["legal"]


def test_the_rounds_end_frees_every_piece():
    spent = ELVIN | {"attacked": True, "move_over": True}, HOAG | {"passed": True}
    assert finish(game(6, *spent)).get("piece") == [ELVIN, HOAG]


def test_a_stun_lasts_until_its_player_is_through_the_next_round():
    after = asked(game(6, left_out=[2, 3]), "attack", **WINS, unarmed=True).after
    after = after.change({"Hoag.at": "B1", ("piece", 2): SCOUT})
    assert [(*where(now), bool(now.get("Hoag.stunned"))) for now in goes(after, 8)] == [
        (1, 6, "Red", True),
        (1, 6, "Blue", True),
        (2, 1, None, True),
        (2, 4, "Red", True),
        (2, 4, "Blue", True),
        (2, 6, "Red", True),
        (2, 6, "Blue", True),
        (3, 1, None, False),
    ]


def test_a_second_defeat_renews_a_stun():
    after = asked(game(6, ELVIN, HOAG | {"stunned": True}), "attack", **WINS, unarmed=True).after
    assert (where(finish(after)), finish(after).get("Hoag.stunned")) == ((2, 1, None), True)


def test_a_ram_is_the_move_and_its_stun_ends_with_the_rammers_next_turn():
    start = game(4, ELVIN | {"at": "C1"}, HOAG, left_out=[2, 3])
    after = asked(start, "attack", **WINS, ram=True, knock_down_roll="no-doubles").after
    assert not asked(after, "move", piece="Elvin", to="C1").answer["legal"]
    stunned = {where(now): now.get("Elvin.ram_stunned") for now in goes(after.change({"Hoag.at": "B1"}), 8)}
    assert (stunned[2, 6, "Red"], stunned[2, 6, "Blue"]) == (True, None)


def test_a_cleaned_clock_costs_the_whole_of_the_next_turn_and_no_more():
    start = game(6, ELVIN, HOAG, piece("Tank", "hover-tank", "C1", side="Blue"), left_out=[2, 3])
    after = asked(start, "attack", **WINS, unarmed=True, option="clock-cleaned").after
    blues = [(number, step) for number, step, player in map(where, goes(after, 7)) if player == "Blue"]
    assert blues == [(1, 6), (3, 4)]


@pytest.mark.parametrize(("at", "legal"), [("D1", False), ("B1", True)])
def test_a_bioborg_with_no_weapons_cannot_be_left_standing_away_from_home(at, legal):
    limping = piece("Elvin", "bioborg", at, side="Red", disarmed=True)
    ruling = asked(game(4, limping, RUINS | {"trashed": False}), "turn", done=True)
    assert (ruling.answer["legal"], "gamma.base.disarmed" in cited(ruling)) == (legal, not legal)


def test_a_step_cannot_end_while_anyone_holds_six_cards():
    last_go = finish(game(4).change({"state.players.Red.cards": 6}))
    assert cited(asked(last_go, "turn", done=True)) == ["gamma.base.hand"]
    assert not asked(last_go, "turn", discard="Blue").answer["legal"]
    assert where(finish(asked(last_go, "turn", discard="Red").after)) == (1, 6, "Red")


def test_nothing_is_played_after_the_last_round():
    over = finish(game(6, to_play="Blue", round=3, last_round=3))
    assert cited(asked(over, "turn", dealt=[1, 2])) == ["gamma.assume.practice"]
    assert finish(finish(game(6, to_play="Blue", round=2, last_round=3)))


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ({"step": 4}, "needs the players"),
        ({"players": PLAYERS, "to_play": "Red"}, "needs a step"),
        ({"players": {"Red": {}}, "step": 4}, "needs an order"),
        ({"players": PLAYERS, "step": 4, "to_play": "Green"}, "is no player"),
        ({"players": PLAYERS, "step": 4, "choices": [{"player": "Red", "do": "done"}]}, "not both"),
    ],
)
def test_a_turn_that_makes_no_sense_is_an_error(state, words):
    with pytest.raises(ScenarioError, match=words):
        rule_on(scene("turn", "..", state=state))


LIMPING = piece("Elvin", "bioborg", "B1", side="Red", disarmed=True)
HOME = piece("Home", "fortress", "D1", side="Red")


@pytest.mark.parametrize(
    ("bioborg", "home", "legal"),
    [({}, {}, False), ({"move_over": True}, {}, True), ({}, {"trashed": True}, True)],
)
def test_a_bioborg_that_must_head_home_cannot_stop_to_trash_a_city(bioborg, home, legal):
    ruling = asked(game(4, LIMPING | bioborg, HOME | home), "trash", piece="Elvin")
    assert (ruling.answer["legal"], "gamma.base.disarmed" in cited(ruling)) == (legal, not legal)


@pytest.mark.parametrize(
    ("giver", "owner", "moved", "legal"),
    [
        ("Red", "Red", False, False),
        ("Red", "Red", True, True),
        ("Red", "Blue", False, False),
        ("Blue", "Red", False, True),
    ],
)
def test_a_bioborg_that_must_head_home_is_handed_no_pod_before_its_move(giver, owner, moved, legal):
    pieces = LIMPING | {"side": owner, "move_over": moved}, HOME | {"side": owner}
    start = game(4, *pieces, SCOUT | {"side": giver, "carrying_pod": True}, to_play=giver)
    ruling = asked(start, "move", piece="Scout", to="B1", give_to="Elvin")
    assert (ruling.answer["legal"], "gamma.base.disarmed" in cited(ruling)) == (legal, not legal)


def test_burning_a_pod_to_stand_up_leaves_the_whole_move():
    after = asked(game(4, ELVIN | {"prone": True}), "move", piece="Elvin", to="B1", stand="pod").after
    assert set(rule_on(after).answer["reach"]) == {"A1", "B1", "C1", "D1"}


@pytest.mark.parametrize("spent", ["attacked", "stunned"])
@pytest.mark.parametrize(("escort", "ready"), [("soldier", []), ("thunder-tube", ["Elvin"])])
def test_a_bioborg_that_cannot_attack_lends_its_escort_no_range(spent, escort, ready):
    elvin = ELVIN | {spent: True, "weapon_range": 2, "escort": [escort]}
    assert rule_on(game(6, elvin, HOAG | {"at": "D1"})).answer["ready"] == ready


@pytest.mark.parametrize(("role", "legal"), [("attacker_allies", False), ("defender_allies", True)])
def test_a_player_who_skips_the_turn_joins_no_attack(role, legal):
    players = PLAYERS | {"Green": {"order": 6}}
    start = game(6, ELVIN, HOAG, SCOUT | {"side": "Green"}, players=players, skipping=["Green"])
    ruling = asked(start, "attack", attacker="Elvin", target="Hoag", **{role: ["Scout"]})
    assert (ruling.answer["legal"], "gamma.option.clock-cleaned" in cited(ruling)) == (legal, not legal)


def test_a_soldier_that_leaves_a_rammers_escort_has_had_its_move():
    full = ELVIN | {"at": "C1", "pods": 5, "escort": ["soldier"]}
    start = game(4, full, HOAG | {"pods": 5}, SCOUT | {"carrying_pod": True})
    after = asked(start, "attack", **WINS, ram=True, knock_down_roll="no-doubles").after
    assert set(asked(after, "move", piece="Soldier 1").answer["reach"]) == {"B1"}
