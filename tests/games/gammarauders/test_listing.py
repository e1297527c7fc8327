"""The list of moves, against a brute force over every ask that can be spelt on a small board.

One deed has many spellings, such as either of two like cards, so moves are compared by what they do.
"""

from collections import Counter
from contextlib import suppress
from itertools import chain, combinations, combinations_with_replacement, product

import pytest

from rules_kit import ScenarioError
from rules_kit.core.moves import Move
from rules_kit.games.gammarauders.battle.ask import UNARMED_MOVES
from rules_kit.games.gammarauders.units import POPCORN
from rules_kit.matches.state import State

from .games import GUN, HARPOON, SAW, SWITCHES, game_at
from .scenes import piece

ANY, SOLDIERS = {"kind": "any"}, {"kind": "soldier"}


def subsets(things):
    return [list(some) for size in range(len(things) + 1) for some in combinations(things, size)]


def shares(most):
    """Every table of up to so many units."""
    picks = (combinations_with_replacement(POPCORN, size) for size in range(1, most + 1))
    return [dict(Counter(units)) for units in chain(*picks)]


def reinforcements(state):
    hand = state.position.state.players["Ana"].reinforcements
    yield from ({"do": do} for do in ("burn", "pass", "draw"))
    for kind, number in product(("card", *POPCORN), range(1, 5)):
        yield {"do": "take", "kind": kind, "number": number}
    for kind, pair in product(POPCORN, combinations_with_replacement(POPCORN, 2)):
        yield {"do": "trade", "kind": kind, "give": list(pair)}
    for cards in subsets(range(1, len(hand) + 1)):
        yield from ({"do": "play", "kind": kind, "cards": cards} for kind in (None, *POPCORN))
        is_wild = all(hand[card - 1].kind == "any" for card in cards)
        for split in shares(3 * len(cards) if is_wild else 1):  # One card brings 2, and two bring 5.
            yield {"do": "play", "cards": cards, "split": split}


def walks(state, mover):
    names = [one.name for one in state.position.pieces]
    errands = [{}, *({"help_up": name} for name in names)]
    for name, (key, amount), number in product(
        names, [("pick_up", "take"), ("take_from", "take"), ("give_to", "give")], (None, 1)
    ):
        errands.append({key: name, amount: number})
    for errand, manner in product(errands, ({}, {"stand": "pod"}, {"together": True})):
        keys = {"piece": mover.name, **manner, **errand}
        if ruling_on(state, Move("move", keys | {"to": mover.at})) or ruling_on(state, Move("move", keys)):
            yield from (keys | {"to": space} for space in state.position.grid.spaces)


def attacks(state, attacker, own):
    ways = product((False, True), (False, True), (False, True), (None, *UNARMED_MOVES))
    for way, target in product(ways, state.position.pieces):
        keys = {"attacker": attacker.name, "target": target.name}
        keys |= dict(zip(("ram", "escort_only", "unarmed", "option"), way, strict=True))
        if target not in own and ruling_on(state, Move("attack", keys)):  # Holding back lifts no ban.
            for names, kinds in product(subsets([one.name for one in own]), subsets(attacker.escort)):
                yield keys | {"hold_back": names, "hold_back_escort": kinds}


def every_ask(state):
    """The deeds of Ana's pieces and of the Gammasaurus, legal or not, but for changes of escort."""
    pieces = state.position.pieces
    own = [one for one in pieces if one.side == "Ana" and one.kind != "fortress"]
    yield from (Move("turn", {}), Move("turn", {"done": True}))
    yield from (Move("reinforce", keys) for keys in reinforcements(state))
    for one in pieces:
        yield from (Move(question, {"piece": one.name}) for question in ("trash", "rebuild"))
        tasks = ("transfer", "rearrange", "take-weapon", "give-weapon")
        for task, weapon in product(tasks, (1, 2)):
            yield Move("refit", {"piece": one.name, "task": task, "weapon": weapon})
        for task, card, old in product(("mount", "arm-fortress"), (1, 2), (None, 1, 2)):
            yield Move("refit", {"piece": one.name, "task": task, "card": card, "instead_of": old})
    for one in [*own, *(one for one in pieces if one.kind == "gammasaurus")]:
        yield from (Move("move", keys) for keys in walks(state, one))
        yield from (Move("attack", keys) for keys in attacks(state, one, own))


def ruling_on(state, move):
    with suppress(ScenarioError):
        return state.rule_on(move)
    return None


def likeness(one):
    """A piece, with neither a unit's name nor the order of an escort."""
    name = "" if one.kind in (*POPCORN, "pod") else one.name
    return repr(one.model_copy(update={"name": name, "escort": sorted(one.escort)}))


def position_after(ruling):
    after = State(ruling.after, {}).position
    return str((sorted(map(likeness, after.pieces)), after.state, ruling.after.get("board")))


def effect(move, ruling):
    if move.question == "attack":
        sides = ruling.workings.sides
        own, attacker = sides.attack.own, sides.battle.attacker
        units = sorted((member.kind, likeness(member.piece)) for member in own.members)
        how = (own.armed.name, attacker.bare_handed, attacker.option, sides.charge) if own.armed else None
        return str((move.ask["target"], how, units))
    return position_after(ruling) if ruling.after else (move.question, ruling.verdict, ruling.needs.prompt)


def elvin(**keys):
    return piece("Elvin", "bioborg", side="Ana", mounts=2, **keys)


HOME = piece("Ana fort", "fortress", side="Ana", pods=2, **GUN)
REX = piece("Rex", "bioborg", "B1", side="Ben", mounts=2, prone=True, **SAW)
SCOUT, TANK = piece("Scout", "soldier", side="Ana"), piece("Tank", "hover-tank", side="Ana")
SPY, BEAST = piece("Spy", "soldier", side="Ben"), piece("Beast", "gammasaurus", "B1", mounts=2, pods=1, **GUN)
PODS, SPARES = piece("Pods", "pod", "C1", pods=2), {"weapons": [HARPOON, SAW]}
TROOP = ["hover-tank", "hover-tank", "soldier"]


def with_readings(state, **readings):
    return State(state.scenario, {f"gamma-{key.replace('_', '-')}": one for key, one in readings.items()})


QUICK = {
    "odd cards, picks and trades": lambda: with_readings(
        game_at(
            2,
            HOME,
            elvin(escort=TROOP),
            picks=3,
            ana={"reinforcements": [SOLDIERS, ANY, SOLDIERS | {"number": 3}]},
        ),
        trade="map",
    ),
    "a free card": lambda: with_readings(game_at(2), draw_card="yes"),
    "the harvest": lambda: game_at(3),
    "refitting": lambda: game_at(5, elvin(**SAW, other_weapons=[GUN]), ana=SPARES),
    "an armed Fortress": lambda: game_at(5, HOME, ana=SPARES),
    "rebuilding": lambda: game_at(
        5,
        HOME | {"trashed": True, "pods": 0},
        elvin(pods=1),
        SCOUT | {"carrying_pod": True},
        ana={"trashed": True},
    ),
}
SLOW = {
    "two Any cards, and few counters": lambda: game_at(
        2, elvin(escort=["soldier"] * 13 + ["gamma-jet"] * 5), ana={"reinforcements": [ANY, ANY]}
    ),
    "errands and rams": lambda: game_at(
        4, HOME, elvin(pods=2, escort=["hover-tank"], **SAW), SCOUT, REX, PODS, **SWITCHES
    ),
    "prone in a city": lambda: game_at(
        4,
        elvin(at="D1", pods=1, prone=True, **SAW),
        piece("Ben fort", "fortress", "D2", side="Ben"),
        REX,
        PODS,
        **SWITCHES,
    ),
    "a pile": lambda: game_at(4, SCOUT, SCOUT | {"name": "Twin"}, PODS),
    "disarmed": lambda: game_at(4, elvin(at="C1", disarmed=True), SCOUT | {"carrying_pod": True}, PODS),
    "battles": lambda: game_at(6, elvin(pods=1, escort=TROOP, **SAW), TANK, SPY, REX, **SWITCHES),
    "battles with no weapon": lambda: game_at(
        6, elvin(pods=1), SCOUT, SCOUT | {"name": "Twin"}, SPY, **SWITCHES
    ),
    "the Gammasaurus": lambda: game_at(
        6, BEAST, REX, PODS, ana=SPARES, gammasaurus=True, free_turn=True, **SWITCHES
    ),
}


@pytest.mark.parametrize("name", [*QUICK, *(pytest.param(name, marks=pytest.mark.full) for name in SLOW)])
def test_the_list_of_moves_is_what_a_brute_force_finds(name):
    state = (QUICK | SLOW)[name]()
    found = {effect(move, ruling): move for move in every_ask(state) if (ruling := ruling_on(state, move))}
    deeds = (move for move in state.moves() if move.question != "escort")
    listed = {effect(move, state.rule_on(move)): move for move in deeds}
    assert found
    assert [move for key, move in found.items() if key not in listed] == []
    assert [move for key, move in listed.items() if key not in found] == []


def test_every_change_of_escort_is_one_listed_move_or_several_in_a_row():
    start = game_at(4, elvin(escort=["soldier", "gamma-jet"], **SAW), SCOUT, TANK, SPY)
    asks = product(subsets(["Scout", "Tank", "Spy"]), subsets(["soldier", "gamma-jet", "hover-tank"]))
    moves = (Move("escort", {"piece": "Elvin", "join": join, "leave": leave}) for join, leave in asks)
    found = {position_after(ruling) for move in moves if (ruling := ruling_on(start, move))}
    reached, waiting = set(), [start]
    while waiting:
        state = waiting.pop()
        for ruling in (state.rule_on(move) for move in state.moves() if move.question == "escort"):
            if position_after(ruling) not in reached:
                reached.add(position_after(ruling))
                waiting.append(State(ruling.after, {}))
    assert found == reached
    assert len(found) == 3 * 2 * 2  # No, one or two Soldiers, with or without the Jet and the Tank.


@pytest.mark.full
def test_four_any_cards_are_listed_with_every_split():
    """They bring the 10 counters that are left, or 8 units if any is heavy."""
    state = game_at(2, elvin(escort=["soldier"] * 11), ana={"reinforcements": [ANY] * 4})
    splits = [move.ask["split"] for move in state.moves() if "split" in move.ask and move.ask["cards"][3:]]
    light = {"soldier", "hover-tank", "gamma-jet"}
    expected = [
        one
        for one in shares(10)
        if one.get("soldier", 0) <= 3 and (set(one) <= light or sum(one.values()) <= 8)
    ]
    assert sorted(map(str, splits)) == sorted(map(str, expected))
