"""Short ways to set up a whole game, and to play in one."""

from rules_kit.matches.state import State

from .scenes import piece, scene

SWITCHES = dict.fromkeys(("push_over", "ramming", "unarmed_attacks"), True)
SAW, GUN = {"weapon": 6, "weapon_name": "Buzz Saw"}, {"weapon": 9, "weapon_name": "Sun Gun"}
HARPOON = {"weapon": 5, "weapon_name": "Harpoon", "weapon_range": 1}
_HOMES = {"Ana": "A1", "Ben": "D2", "Cat": "D1", "Dov": "A2", "Eve": "B1", "Fay": "C2"}


def new_game(players=2, readings=None, *, beast=False, **switches):
    """A small game that is yet to be dealt."""
    pieces = [piece("Beast", "gammasaurus", "C1", mounts=2)] if beast else []
    for side, at in list(_HOMES.items())[:players]:
        pieces += [
            piece(f"{side} fort", "fortress", at, side=side),
            piece(f"{side} borg", "bioborg", at, side=side, mounts=2, escort=["soldier", "gamma-jet"]),
        ]
    return State.starting(scene("turn", "C . P C\nC P . C", *pieces, state=switches, readings=readings), {})


def game_at(step, *pieces, ana=None, ben=None, **state):
    """Ana's go in a step. Her Fortress is in A1 and Ben's in D1, unless the pieces have their own."""
    own = {one["name"] for one in pieces}
    usual = [
        piece("Ana fort", "fortress", "A1", side="Ana"),
        piece("Elvin", "bioborg", "A1", side="Ana", mounts=2, **SAW),
        piece("Ben fort", "fortress", "D1", side="Ben"),
        piece("Rex", "bioborg", "D1", side="Ben", mounts=2, **SAW),
    ]
    players = {"Ana": {"order": 2, **(ana or {})}, "Ben": {"order": 5, **(ben or {})}}
    state = {"deck": "practice", "step": step, "players": players, **state}
    everyone = [*(one for one in usual if one["name"] not in own), *pieces]
    return State.starting(scene("turn", "C . P C\n. . . .", *everyone, state=state), {})
