"""Whole games: the list of moves, what is conserved, what is hidden, and the book as a player."""

from collections import Counter
from contextlib import suppress
from itertools import combinations, pairwise, product
from random import Random

import pytest

from rules_kit import ScenarioError
from rules_kit.core.events import Paid
from rules_kit.core.moves import Move
from rules_kit.games.gammarauders.battle.ask import UNARMED_MOVES
from rules_kit.games.gammarauders.deck import whole_deck
from rules_kit.games.gammarauders.hands import card_name
from rules_kit.games.gammarauders.units import ARMY_CARDS, POPCORN, Weapon
from rules_kit.matches.players import Computer
from rules_kit.matches.simulate import new_game as first_record
from rules_kit.matches.simulate import played_further, played_out
from rules_kit.matches.state import State
from rules_kit.starts import start_scenario
from rules_kit.store.games import read_record, write_record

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
def test_a_game_between_random_players_can_reach_a_winner():
    """Random players seldom trash a Fortress, so the map is small and the seed is one whose game is short."""
    record = played_out(first_record(new_game(), ["random"], 10, 0))
    (loser,) = set(record.seats) - {record.state.winner}
    assert record.state.position.piece(f"{loser} fort").trashed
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


def every_ask(state):
    """All the single deeds that can be spelt on this board, legal or not."""
    names, spaces = [one.name for one in state.position.pieces], state.position.grid.spaces
    step = state.position.state.step
    yield Move("turn", {"done": True})
    yield from (Move("reinforce", {"do": do}) for do in ("burn", "pass", "draw"))
    for kind, number in product(("card", *POPCORN), range(1, 5)) if step == 2 else ():
        yield Move("reinforce", {"do": "take", "kind": kind, "number": number})
        for cards in combinations((1, 2, 3), number):
            yield Move("reinforce", {"do": "play", "kind": kind, "cards": list(cards)})
    for name in names:
        yield from (Move(question, {"piece": name}) for question in ("trash", "rebuild"))
        yield Move("refit", {"piece": name, "task": "take-weapon"})
        yield Move("refit", {"piece": name, "task": "give-weapon", "weapon": 1})
        for task, card, old in product(("mount", "arm-fortress"), (1, 2), (None, 1, 2)) if step > 4 else ():
            yield Move("refit", {"piece": name, "task": task, "card": card, "instead_of": old})
    for name in ("Elvin", "Scout") if step > 2 else ():
        yield from (Move("escort", {"piece": name, "join": [other]}) for other in names)
        yield from (Move("escort", {"piece": name, "leave": [kind]}) for kind in POPCORN)
        errands = [{key: other} for key in ("pick_up", "take_from", "give_to", "help_up") for other in names]
        for errand, to in product([{}, *errands], spaces) if step == 4 else product([{}], spaces):
            yield Move("move", {"piece": name, "to": to, **errand})
        ways = [{}, *({"unarmed": True, "option": one} for one in UNARMED_MOVES)]
        ways += [{"unarmed": True}] if name == "Elvin" else []
        ways += [{"ram": True} | one for one in ways]
        for target, way in product(names, [*ways, {"escort_only": True}] if name == "Elvin" else ways):
            yield Move("attack", {"attacker": name, "target": target, **way})


def spelt(move):
    return move.question, str(sorted((key, value) for key, value in move.ask.items() if value is not None))


CROWD = (
    piece("Elvin", "bioborg", side="Ana", mounts=2, pods=1, escort=["hover-tank"], **SAW),
    piece("Ana fort", "fortress", side="Ana", pods=1, **GUN),
    piece("Scout", "soldier", side="Ana"),
    piece("Rex", "bioborg", side="Ben", mounts=2, prone=True, **SAW),
    piece("Spy", "soldier", "B1", side="Ben"),
    piece("Pod", "pod", "C1"),
)


@pytest.mark.parametrize("step", [2, pytest.param(4, marks=pytest.mark.full), 5, 6])
def test_the_list_of_moves_is_what_a_brute_force_finds(step):
    hand = {
        "reinforcements": [{"kind": "soldier"}, {"kind": "gamma-jet"}, {"kind": "any"}],
        "weapons": [HARPOON, SAW],  # Elvin has that Saw already, so changing one for the other is no move.
    }
    state, legal = game_at(step, *CROWD, ana=hand, picks=3 if step == 2 else 0, **SWITCHES), set()
    for move in every_ask(state):
        with suppress(ScenarioError):
            ruling = state.rule_on(move)
            is_escorts = move.question == "attack" and not ruling.workings.sides.attack.own.armed
            if not (is_escorts and move.ask["attacker"] == "Elvin" and "escort_only" not in move.ask):
                legal.add(spelt(move))  # An escort's own attack is listed once, as `escort_only`.
    listed = [move for move in state.moves() if "split" not in move.ask]
    assert set(map(spelt, listed)) == legal
    assert len(legal) > 4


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
