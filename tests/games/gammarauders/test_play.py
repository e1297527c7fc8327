"""Whole games: how they end, what is conserved, what is hidden, and the book as a player."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from rules_kit.core.events import Paid
from rules_kit.core.moves import DRAW, Move
from rules_kit.games.gammarauders.deck import whole_deck
from rules_kit.games.gammarauders.hands import card_name
from rules_kit.games.gammarauders.units import ARMY_CARDS, Weapon
from rules_kit.matches.players import Computer
from rules_kit.matches.simulate import new_game as first_record
from rules_kit.matches.simulate import played_further, played_out
from rules_kit.matches.state import State
from rules_kit.starts import start_scenario
from rules_kit.store.games import read_record, write_record
from tests.driving import Driver, lives_of
from tests.support import rule_on

from .games import GUN, HARPOON, SAW, SWITCHES, game_at, new_game
from .scenes import piece

OLD_RULES = {"gamma-draw-card": "yes", "gamma-popcorn-fortress": "yes", "gamma-trade": "map"}


def held_cards(state):
    players = state.position.state.players.values()
    cards = [card for one in players for card in (*one.reinforcements, *one.army_cards, *one.weapons)]
    return Counter(map(card_name, [*cards, *(card for one in state.position.pieces for card in one.weapons)]))


def pods(state):
    return sum(one.held for one in state.position.pieces)


def pods_gained(move):
    """By the rules: one grows for each harvest roll, and each of these burns some."""
    ask = move.ask
    burned = ask.get("attacker_pods", 0) + ask.get("defender_pods", 0) + ("option" in ask)
    burned += (ask.get("do") == "burn") + (ask.get("stand") == "pod") + (move.question == "rebuild")
    return ("roll" in ask) - burned


def cards_gained(before, move, after):
    """By the rules: what is drawn, less what is played, discarded, or lost or spent in a battle."""
    ask = move.ask
    drawn = len(ask["drawn"]) if move.question != "attack" and "drawn" in ask else 0
    spent = len(ask.get("cards", ())) + len(ask.get("discards", ()))
    if move.question == "attack":
        spent = sum(len(one.weapons) - len(after.position.piece(one.name).weapons) for one in armed(before))
        assert 0 <= spent <= 2
        answer = before.rule_on(move).answer
        if ask["attacker" if answer["winner"] == "attacker" else "target"] == "Beast":
            spent += answer["cards_claimed"]  # The Gammasaurus has no hand to keep it in.
    return drawn - spent


def armed(state):
    return [one for one in state.position.pieces if one.weapons]


@pytest.mark.parametrize(
    ("players", "readings", "switches"), [(2, None, {}), (3, OLD_RULES, SWITCHES), (6, None, {"beast": True})]
)
def test_random_play_conserves_pods_and_cards_and_replays(players, readings, switches):
    record = first_record(new_game(players, readings, **switches), ["random"], players, 0)
    while len(record.nodes) < 70 and (later := played_further(record)):
        record = later
    check(record)


@pytest.mark.parametrize(
    ("start", "seed"),
    [
        (lambda: new_game(2, beast=True), 2),
        pytest.param(lambda: new_game(3, **SWITCHES), 3, marks=pytest.mark.full),
        pytest.param(lambda: State.starting(start_scenario("pod-war"), {}), 1, marks=pytest.mark.full),
    ],
)
def test_the_book_plays_a_game_against_random_players_to_its_end(start, seed):
    record = played_out(first_record(start(), ["computer", "random"], seed, 0))
    assert record.seats[record.state.winner] == "computer"
    check(record)


@pytest.mark.full
@pytest.mark.parametrize(("players", "seed", "last_round"), [(2, 1, None), (2, 2, 5), (3, 3, 5), (6, 4, 5)])
def test_random_players_play_pod_war_to_its_end(players, seed, last_round, tmp_path):
    """One game is the start as it comes. The others are set to the page's shortest length, to save time."""
    page = Driver(lives_of("play/pod-war", tmp_path)[0]).set("start", str(players - 2))
    if last_round:
        page.set("start.state.last_round", str(last_round))
    record = played_out(first_record(page.session.state.record.start, ["random"], seed, 0))
    assert len(record.seats) == players
    assert record.state.winner in (*record.seats, DRAW)
    assert record.turns <= (last_round or 20)
    check(record)


def check(record):
    random = Random(record.seed)
    states = [record.start, *(node.after for node in record.nodes)]
    for node, (before, after) in zip(record.nodes, pairwise(states), strict=True):
        assert pods(after) - pods(before) == pods_gained(node.move), node.move
        assert held_cards(after) <= Counter(map(card_name, whole_deck(len(record.seats))))
        gained = held_cards(after).total() - held_cards(before).total()
        assert gained == cards_gained(before, node.move, after), node.move
    for state in random.sample(states[:-1], 5):
        listed = list(state.moves())
        for move in random.sample(listed, min(len(listed), 8)):
            state.rule_on(move)
    assert read_record(write_record(record).encode()).state.scenario == record.state.scenario


def after_the_last_round(last_round=4, **players):
    """Dov has the highest card, and ends round 4."""
    start = new_game(4).scenario.change({"state.undealt": None})
    seats = {
        name: {"order": n, **players.get(name, {})} for n, name in enumerate(start.get("state.players"), 1)
    }
    changes = {"step": 6, "to_play": "Dov", "round": 4, "last_round": last_round, "players": seats}
    start = start.change({f"state.{key}": value for key, value in changes.items()})
    return rule_on(start.change({"ask.done": True}))


@pytest.mark.parametrize(
    ("players", "winner"),
    [
        ({}, DRAW),
        ({"Ana": {"coups": ["Dov"]}, "Cat": {"coups": ["Ben", "Dov"]}}, "Cat"),
        ({"Ben": {"coups": ["Dov"]}, "Cat": {"coups": ["Dov"]}}, "Ben"),
        ({"Ana": {"coups": ["Ben", "Dov"], "trashed": True}, "Cat": {"coups": ["Ana"]}}, "Cat"),
        ({"Ana": {"coups": ["Ben"], "trashed": True}}, DRAW),
    ],
)
def test_after_the_last_round_the_most_coups_with_a_standing_fortress_win(players, winner):
    ruling = after_the_last_round(**players)
    assert ruling.steps[-1].rule == "gamma.assume.last-round"
    assert State(ruling.after, {}).winner == winner


@pytest.mark.parametrize("last_round", [5, None])
def test_a_lead_in_coups_wins_nothing_before_the_last_round(last_round):
    assert State(after_the_last_round(last_round, Ana={"coups": ["Ben"]}).after, {}).winner is None


def duel(step, weapon, cards):
    rex = piece("Rex", "bioborg", "B1", side="Ben", mounts=2, pods=1, **weapon, other_weapons=[weapon])
    elvin = piece("Elvin", "bioborg", "B1", side="Ana", mounts=2, pods=3, **SAW, other_weapons=[GUN])
    return game_at(step, rex, elvin, piece("Ben fort", "fortress", "D1", side="Ben", **weapon), ben=cards)


@pytest.mark.parametrize("step", [2, 4, 6])
def test_the_book_sees_no_hidden_card(step):
    weak = duel(step, HARPOON, {"weapons": [SAW, SAW]})
    strong = duel(step, {"weapon": 10}, {"reinforcements": [{"kind": "any"}], "weapons": [HARPOON]})
    assert weak.seen_by("Ana").scenario == strong.seen_by("Ana").scenario
    assert weak.seen_by("Ben").scenario != strong.seen_by("Ben").scenario
    assert Computer().choose(weak, Random(1)) == Computer().choose(strong, Random(1))


def test_a_defender_sees_neither_the_attackers_pods_nor_its_weapon_until_it_has_declared():
    ask = {"attacker": "Elvin", "target": "Rex", "attacker_pods": 2, "weapons": {"Elvin": 2}}

    def seen(**more):
        return duel(6, SAW, {}).asking(Move("attack", ask | more)).seen_by("Ben").scenario.get("ask")

    assert "attacker_pods" not in seen()
    assert (seen(defender_pods=0)["attacker_pods"], seen(defender_pods=0)["weapons"]) == (2, {})


def test_the_book_storms_an_empty_fortress_and_says_why():
    elvin = piece("Elvin", "bioborg", "C1", side="Ana", mounts=2, escort=["gamma-jet"] * 9, **GUN)
    state = game_at(4, elvin, piece("Rex", "bioborg", "D2", side="Ben", mounts=2, stunned=True, **SAW))
    move, why = state.play.advise(state.seen_by("Ana"), Random(1))
    assert (move.ask["to"], "Ben fort" in why) == ("D1", True)


def test_the_book_fetches_a_pod_and_rebuilds_its_fortress():
    ruin = piece("Ana fort", "fortress", side="Ana", trashed=True)
    state = game_at(4, ruin, piece("Pod", "pod", "B1"), ana={"trashed": True})
    move = Computer().choose(state, Random(1))
    assert (move.ask["pick_up"], move.ask["to"]) == ("Pod", "A1")
    assert any(isinstance(event, Paid) for event in state.rule_on(move).events)
    carrying = piece("Elvin", "bioborg", side="Ana", mounts=2, pods=1, **SAW)
    assert Computer().choose(game_at(5, ruin, carrying), Random(1)).question == "rebuild"


def test_the_book_counts_hidden_cards_and_draws_no_more_than_the_deck_has():
    # Of the 57 cards, 16 + 5 + 34 are in hands or on mounts, which leaves two.
    weapons = [card.model_dump(exclude_defaults=True) for card in whole_deck(2) if isinstance(card, Weapon)]
    weapons.remove(SAW)  # Ana's Bioborg has it.
    rex = piece("Rex", "bioborg", "D1", side="Ben", mounts=2, **weapons[0])
    ben = {
        "reinforcements": [{"kind": kind} for kind in ("soldier", "hover-tank", "gamma-jet", "any")] * 4,
        "army_cards": list(ARMY_CARDS),
        "weapons": weapons[1:33],
    }
    state = game_at(2, rex, ben=ben, picks=5)
    assert Computer().choose(state, Random(1)).ask == {"do": "take", "kind": "card", "number": 2}
