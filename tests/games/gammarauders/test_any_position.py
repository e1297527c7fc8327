"""In valid random positions, every question is answered and every legal deed can be finished."""

from collections import Counter
from random import Random

import pytest

from rules_kit.core.catalogue import readings_of
from rules_kit.games import find_game
from rules_kit.teach.moment import Moment
from rules_kit.teach.rolls import with_faces
from tests.games.gammarauders.scenes import piece, scene
from tests.playing import press, solved, suggested
from tests.support import rule_on

pytestmark = pytest.mark.fuzz

SPACES = ["A1", "A1", "A1", "A1", "B1", "B1", "C1", "A2", "B2", "C2"]
POPCORN = ["soldier", "soldier", "soldier", "veteran", "hover-tank", "transport", "thunder-tube", "gamma-jet"]
ARMY_CARDS = ["strong-soldiers", "strong-hover-tanks", "fast-soldiers"]
DOUBLES = ["doubles", "no-doubles"]
MOVES = ["roundhouse", "clock-cleaned", "throw", "feeding-frenzy"]
SIDES = [("Red", ["Elvin", "Blip"], "B1"), ("Blue", ["Hoag"], "A1"), ("Green", ["Frag"], "C2")]
LEAST_PRESSES = {
    "move": 130, "attack": 150, "battle": 70, "trash": 2, "recover": 10, "swap": 10,
    "round": 125, "gammasaurus": 125, "claim": 5, "rebuild": 2, "new-turn": 10,
}  # fmt: skip
"""The other questions have no buttons."""


def sometimes(rng, chance, **keys):
    return {key: value for key, value in keys.items() if rng.random() < chance}


def random_monster(rng, name, kind, **keys):
    keys |= sometimes(rng, 0.7, weapon=rng.randint(0, 8), pods=rng.randint(0, 4))
    keys |= sometimes(rng, 0.25, escort=rng.choices(POPCORN, k=3), prone=True, weapon_range=1)
    keys |= sometimes(
        rng, 0.1, stunned=True, ram_stunned=True, carrying_pod=True, attacked=True, one_shot=True
    )
    if kind == "bioborg":
        keys |= sometimes(rng, 0.15, flying=True, disarmed=True, army_cards=rng.sample(ARMY_CARDS, 2))
    return piece(name, kind, rng.choice(SPACES), mounts=rng.randint(1, 5), **keys)


def random_pieces(rng):
    pieces = [piece("Heap", "pod", rng.choice(SPACES), pods=rng.randint(0, 3))]
    for side, names, home in SIDES[: rng.randint(2, 3)]:
        pieces.append(
            random_monster(rng, rng.choice(names), "bioborg", side=side, **sometimes(rng, 0.05, passed=True))
        )
        for number in range(rng.randint(1, 3)):
            keys = sometimes(rng, 0.4, carrying_pod=True)
            pieces.append(
                piece(f"{side} {number}", rng.choice(POPCORN), rng.choice(SPACES), side=side, **keys)
            )
        if rng.random() < 0.6:
            keys = sometimes(rng, 0.6, weapon=rng.randint(1, 8), pods=2) | sometimes(rng, 0.25, trashed=True)
            pieces.append(piece(f"{side} fort", "fortress", home, side=side, **keys))
        if rng.random() < 0.2:
            pieces.append(piece(f"{side} mine", "mine", rng.choice(SPACES), side=side))
    if rng.random() < 0.3:
        pieces.append(random_monster(rng, "Gammasaurus", "gammasaurus"))
    return pieces


def random_holdings(rng):
    cards = [{"kind": rng.choice([*POPCORN, "any"]), "number": 2} for _ in range(rng.randint(0, 3))]
    popcorn = Counter(rng.choices(POPCORN, k=4))
    keys = sometimes(rng, 0.8, cards=rng.randint(0, 2), reinforcements=cards, pods=2, popcorn=popcorn)
    return keys | sometimes(rng, 0.2, trashed=True, army_cards=rng.sample(ARMY_CARDS, 1))


def random_state(rng):
    """No state, or every hand, perhaps in a round that is under way."""
    if rng.random() < 0.4:
        return None
    players = {
        side: random_holdings(rng) | {"order": order}
        for order, side in enumerate(["Red", "Blue", "Green"][: rng.randint(2, 3)], 1)
    }
    passing = [{"player": "Red", "do": "pass"}, {"player": "Red", "do": "take", "kind": "card"}]
    choices = passing if rng.random() < 0.3 else [{"player": "Red", "do": "done"}]
    return {"players": players, **sometimes(rng, 0.5, choices=choices)}


def random_side(rng):
    kind = rng.choice(["bioborg", "bioborg", "bioborg", "gammasaurus", "fortress", "popcorn"])
    keys = sometimes(rng, 0.6, weapon=rng.randint(0, 8))
    keys |= sometimes(
        rng, 0.2, pods=rng.randint(1, 2), prone=True, allies=1, rolled=3, carried_pods=1, cards=0
    )
    return {"kind": kind, "mounts": 3, "popcorn": {"soldier": rng.randint(1, 3)}, **keys}


def random_attack(rng, pieces):
    attacker = rng.choice([one for one in pieces if one["kind"] not in ("pod", "mine", "fortress")])
    target = rng.choice(
        [one for one in pieces if one["kind"] != "pod" and one.get("side") != attacker.get("side")] or pieces
    )
    keys = {"attacker": attacker["name"], "target": target["name"]}
    keys |= sometimes(rng, 0.15, attacker_pods=1, defender_pods=1, retreat=rng.choice(SPACES))
    if attacker["kind"] in ("bioborg", "gammasaurus"):
        keys |= sometimes(rng, 0.6, ram=attacker["at"] != target["at"])
        if rng.random() < 0.3:
            keys |= {"unarmed": True, **sometimes(rng, 0.7, option=rng.choice(MOVES))}
    thirds = [
        one for one in pieces if one.get("side") not in (None, attacker.get("side"), target.get("side"))
    ]
    allies = [
        one["name"] for one in thirds if one["at"] == target["at"] and one["kind"] not in ("fortress", "mine")
    ]
    keys |= sometimes(rng, 0.8, **{rng.choice(["attacker_allies", "defender_allies"]): allies})
    return keys | sometimes(rng, 0.5, push_over=True, losses=rng.sample(POPCORN, 2))


def random_ask(rng, question, pieces):
    names = [one["name"] for one in pieces]
    bioborgs = [one["name"] for one in pieces if one["kind"] == "bioborg"]
    anyone = rng.choice(names + bioborgs * 4)
    seats = [
        {"name": name, "order": order} for name, order in zip("AB", rng.sample(range(1, 7), 2), strict=True)
    ]
    asks = {
        "move": lambda: {
            "piece": anyone,
            **sometimes(rng, 0.25, to=rng.choice(SPACES), stand="pod", pick_up="Heap"),
            **sometimes(rng, 0.1, help_up=rng.choice(bioborgs)),
            **sometimes(rng, 0.15, take_from=rng.choice(names), give_to=rng.choice(names), give_first=True),
            **sometimes(rng, 0.3, leave_from=bioborgs),
        },
        "attack": lambda: random_attack(rng, pieces),
        "battle": lambda: {
            "attacker": random_side(rng) | sometimes(rng, 0.2, ram=3, option=rng.choice(MOVES)),
            "defender": random_side(rng),
        },
        "refit": lambda: {
            "piece": anyone,
            "task": rng.choice(["transfer", "rearrange", "mount", "arm-fortress"]),
        },
        "swap": lambda: {
            "piece": bioborgs[0],
            "partner": bioborgs[1],
            **sometimes(rng, 0.3, one_way=True, cards=5, roll=rng.choice(DOUBLES)),
        },
        "set-up": lambda: {
            "weapons": rng.randint(0, 8),
            "mounts": rng.randint(0, 5),
            "play_immediately": rng.randint(0, 2),
        },
        "round": lambda: {
            "players": [{"name": name, **random_holdings(rng)} for name in "ABC"[: rng.randint(1, 3)]],
            "choices": [],
        },
        "claim": lambda: {"pod": "Heap", "turn_order": ["Green", "Blue", "Red"]},
        "layout": dict,
        "rebuild": lambda: {"piece": rng.choice(bioborgs[:2])},
        "harvest": lambda: {"tile": rng.randint(2, 12), "players": rng.randint(1, 6)},
        "gammasaurus": lambda: {
            "players": seats,
            "player": rng.choice("AB"),
            "actions": rng.sample(["move", "battle", "mount", "card"], rng.randint(0, 2)),
            "target": rng.choice("AB"),
            "open_mounts": rng.randint(0, 2),
            "weapon_in_hand": rng.random() < 0.5,
        },
        "reinforce": lambda: {"do": rng.choice(["burn", "pass"])},
        "priority": lambda: sometimes(rng, 0.6, rule="yes", card="no", ability=rng.choice(["yes", "no"])),
    }
    return asks[question]() if question in asks else {"piece": anyone}


def random_scene(rng, question):
    terrain = "\n".join("".join(rng.choices(".....CCCCXMPRSW", k=3)) for _ in range(2))
    pieces, state = random_pieces(rng), random_state(rng)
    if question == "rebuild":
        pieces = [one | {"trashed": True} if one["kind"] == "fortress" else one for one in pieces]
    table = Random(rng.random())  # Its own dice, so that one more reading does not change every position.
    readings = {key: table.choice(one.choices).value for key, one in readings_of("gammarauders").items()}
    keys = {} if question == "round" and state else random_ask(rng, question, pieces)
    return scene(question, terrain, *pieces, readings=readings, state=state, **keys)


def finished(scenario, rng):
    """The ruling once everything that it waits for has been rolled or chosen."""
    for _ in range(300):
        ruling = rule_on(scenario)
        if ruling.needs is None:
            return ruling
        if ruling.needs.kind == "chance":
            scenario = scenario.change(ruling.needs.roll(rng))
        else:
            scenario = scenario.change(ruling.needs.choose(rng.choice(ruling.needs.options)))
    pytest.fail(f"It never stops waiting: {scenario}")


def pods_on_the_board(scenario):
    total = 0
    for one in scenario.get("piece"):
        least = 1 if one.get("carrying_pod") or one["kind"] == "pod" else 0
        total += max(one.get("pods", 0), least)
    return total


def pods_burned(scenario, ruling):
    """Worked out from the ask, and not from the events."""
    keys = scenario.get("ask")
    if scenario.get("question") == "rebuild":
        return 1
    burned = keys.get("attacker_pods", 0) + keys.get("defender_pods", 0)
    if keys.get("option") or any(step.rule == "gamma.option.stand-pod" for step in ruling.steps):
        burned += 1
    return burned


@pytest.mark.parametrize(
    ("question", "tries", "floor", "kinds"),
    [
        ("move", 300, 110, "moved changed paid removed entered"),
        ("attack", 600, 130, "moved changed paid removed entered rolled terrain-changed"),
        ("trash", 150, 10, "terrain-changed changed"),
        ("recover", 150, 15, "changed"),
        ("rebuild", 160, 4, "paid changed terrain-changed"),
        ("claim", 60, 20, "removed paid changed"),
        ("swap", 150, 30, "rolled changed paid"),
        ("round", 20, 20, "rolled changed paid"),
    ],
)
def test_following_what_a_legal_deed_needs_always_reaches_the_position_afterwards(
    question, tries, floor, kinds
):
    deeds, seen = 0, set()
    for seed in range(tries):
        rng = Random(seed)
        start = random_scene(rng, question)
        if not rule_on(start).answer.get("legal", True):
            continue
        ruling = finished(start, rng)
        assert not ruling.answer.get("refused"), seed
        assert ruling.after.get("format") == start.get("format"), seed
        assert pods_on_the_board(ruling.after) == pods_on_the_board(start) - pods_burned(start, ruling), seed
        following = rule_on(ruling.after)
        assert following.needs or ruling.answer["game_winner"], seed
        assert not following.events, seed
        deeds += 1
        seen |= {event.kind for event in ruling.events}
    assert deeds >= floor
    assert seen == set(kinds.split())


@pytest.mark.parametrize("question", find_game("gammarauders").questions)
def test_every_form_figure_and_button_works(question):
    presses = 0
    for seed in range(60 if question in ("move", "attack", "battle") else 25):
        rng = Random(seed)
        scenario = random_scene(rng, question)
        for _ in range(5):
            shown = solved(suggested(scenario))
            assert shown.ui.form is None or shown.ui.form(shown.position) is not None
            assert all(shown.game_ui.piece_form(shown.position, one) for one in shown.position.pieces)
            assert Moment(shown).scene
            assert shown.headline
            assert all(one.faces for one in with_faces(shown.rolls, ()) if one.roll.has_fallen)
            for place in shown.places(""):
                assert rule_on(shown.scenario.change(place.changes)).answer["legal"], seed
            shown.figures(None)
            names = [button.id for button in shown.buttons]
            if not names:
                break
            scenario = press(shown.scenario, rng.choice([names[0], *names]), seed=rng.random())
            presses += 1
    assert presses >= LEAST_PRESSES.get(question, 0)


@pytest.mark.parametrize("seed", range(4))
def test_a_game_that_keeps_turns_can_always_be_played_on_to_its_end(seed):
    rng = Random(seed)
    pieces = [one | {"weapon": rng.randint(3, 10)} if "weapon" in one else one for one in random_pieces(rng)]
    players = {side: {"cards": rng.randint(3, 5)} for side, _, _ in SIDES}
    state = {"players": players, "step": 1, "left_out": [2, 3], "last_round": 2}
    scenario = scene("turn", "C.P\n..C", *pieces, state=state)
    for _ in range(400):
        if scenario.get("state.winner") or scenario.get("state.round") == 3:
            return
        shown = solved(scenario)
        if shown.scenario.get("question") == "move" and not scenario.get("ask.to") and shown.places(""):
            scenario = scenario.change(rng.choice(shown.places("")).changes)
            continue
        names = [button.id for button in shown.buttons if not button.takes_back]
        assert names, scenario.to_toml()
        scenario = press(scenario, rng.choice([names[0], *names]), seed=rng.random())
    pytest.fail(f"It never ends: {scenario.to_toml()}")
