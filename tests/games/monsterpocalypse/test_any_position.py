"""Random positions and questions: only a ruling or a plain message may come back."""

from contextlib import suppress
from random import Random

import pytest

from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import fields_of
from rules_kit.games import find_game, position_of
from rules_kit.games.monsterpocalypse.cards import known_cards
from rules_kit.games.monsterpocalypse.specials import action_name, specials
from tests.games.monsterpocalypse.scenes import known, scene
from tests.playing import buttons, click, form, overlay, press, suggested
from tests.support import rule_on

GAME = find_game("monsterpocalypse")
SPACES = [f"{column}{row}" for column in "ABCDEF" for row in range(1, 6)]
ACTIONS = [action_name(name) for name, special in specials().items() if special.is_action] + ["Juggle"]
RULES = ["Flight", "High Mobility", "Grappler", "Waterlogged", "Hurdle", "Speed Bump", "Cargo", "Fuel Depot"]
RULES += ["Incubator", "Blast Radius", "Fire Step", "Tunneler", "Treacherous Territory", "Discount"]
KINDS = (
    ["unit"] * 4 + ["monster"] * 2 + ["building", "hazard", "rubble", "asset", "spawn-point", "power-zone"]
)


def random_position(random, question):
    board = "\n".join("".join(random.choices("....FW", k=6)) for _ in range(5))
    # `early-end` asks for more unless both sides have a monster, which few random positions would.
    rivals = [known("Globbicus", "A1", health=random.randint(1, 8)), known("Ulgoth", "E4", "blue")]
    scenario = scene(question, board, rivals if question == "early-end" else [])
    for number in range(9):
        rules = [*random.sample(RULES, 2), *(f"Action: {name}" for name in random.sample(ACTIONS, 5))]
        made_up = {"kind": random.choice(KINDS), "spd": random.randint(0, 4), "cost": 1, "rules": rules}
        piece = {"model": random.choice(list(known_cards()))} if random.random() < 0.2 else made_up
        if question == "early-end" and piece.get("kind") == "monster":
            piece["full_health"] = random.choice([None, 3, 11])
        piece |= {
            "name": f"P{number}x",
            "at": random.choice([*SPACES, *[None] * 8]),
            "side": random.choice(["red", "red", "blue"]),
        }
        with suppress(ScenarioError):
            scenario = position_of(scenario.change({"piece": [*scenario.get("piece"), piece]}), {}).scenario
    return scenario


def random_ask(random, table, names):
    ask = {}
    for key, (info, shape) in fields_of(table).items():
        if key == "choices":
            continue
        if not info.is_required() and random.random() < (0.8 if shape.table else 0.6):
            continue
        if shape.table:
            ask[key] = random_ask(random, shape.table, names)
        elif shape.names:
            ask[key] = random.choice(SPACES if shape.names.what == "space" else names)
        else:
            named = {"side": ["red", "Blue"], "action": ACTIONS if shape.base is str else [1, 2]}
            ask[key] = random.choice(
                shape.words
                or named.get(key)
                or {bool: [True, False], int: [0, 1, 2]}.get(shape.base, ["Any"])
            )
    return ask


@pytest.mark.fuzz
@pytest.mark.parametrize(
    "name", [name for name in GAME.questions if name not in ("attack", "odds", "set-up")]
)
def test_any_question_gets_a_ruling_or_a_plain_message(name):
    answered = 0
    for seed in range(60):
        random = Random(seed)
        scenario = random_position(random, name)
        names = [piece["name"] for piece in scenario.get("piece")]
        ask = random_ask(random, GAME.questions[name].ask, names) if seed % 4 else {}
        scenario = suggested(scenario.change({"ask": ask}))
        # Only the form of `force` edits the position, by adding models and taking them out.
        assert all(path.startswith("ask.") or name == "force" for path in form(scenario))
        tapped = None
        with suppress(ScenarioError):  # A tap that does nothing says why.
            tapped = click(scenario, random.choice(SPACES))
        for asked in (scenario, tapped or scenario):
            try:
                rule_on(asked)
            except ScenarioError:
                continue
            answered += 1
            overlay(asked)
            for button in buttons(asked):
                position_of(press(asked, button), {})
    assert answered > 20


def _sound_position(random):
    """Two forces with every figure that a deed needs, among fires, with dice in the state."""
    fragile = ["Flight", "High Mobility", "Waterlogged", "Grappler", "Incubator", "Bifurcate", "Blast Radius"]
    fragile += ["Fire Step", "Fire Proof"]
    acts = [f"Action: {name}" for name in ACTIONS]
    pieces = [
        {"name": "Gate", "kind": "spawn-point", "at": "A1", "side": "red"},
        {"name": "Spare", "kind": "unit", "side": "red", "cost": 1, "rules": ["Cargo"]},
        {"name": "Rival", "kind": "unit", "side": "blue"},
    ]
    state = {
        "players": {side: {"unit_pool": random.randint(3, 7), "power_pool": 4} for side in ("red", "blue")}
    }
    scenario = scene("advance", [6, 5], pieces).change({"state": state})
    for number, kind in enumerate(["unit", "monster", "hazard", "unit", "rubble", "unit", "hazard"]):
        piece = {"name": f"P{number}x", "kind": kind, "side": "red" if number < 4 else "blue", "spd": 4}
        if kind in ("unit", "monster"):
            piece["rules"] = [*random.sample(fragile, 2), *acts]
        if kind == "monster":
            piece |= {"health": random.choice((1, 4)), "hyper_at": 3}
        for at in random.sample(SPACES, len(SPACES)):
            with suppress(ScenarioError):  # Only a place that is taken, or off the board.
                added = scenario.change({"piece": [*scenario.get("piece"), piece | {"at": at}]})
                scenario = position_of(added, {}).scenario
                break
    return scenario


@pytest.mark.fuzz
@pytest.mark.parametrize(
    ("question", "asks"),
    [
        ("advance", [{"piece": "P0x"}, {"piece": "P1x"}]),
        ("step", [{"piece": "P1x", "dice": 9}]),
        ("place", [{"piece": "P0x", "spaces": 4}, {"piece": "P1x", "spaces": 4}]),
        ("spawn", [{"piece": "Spare"}]),
        ("power-up", [{"side": "red"}]),
        (
            "action",
            [
                {"piece": "P1x", "action": "Sprint"},
                {"piece": "P0x", "action": "Transport", "bring": "Spare"},
                {"piece": "P1x", "action": "Tow", "target": "P0x"},
                {"piece": "P1x", "action": "Tactical Shift", "target": "P3x"},
            ],
        ),
    ],
)
def test_giving_a_deed_what_it_needs_leads_to_a_position_that_solves(question, asks):
    done = 0
    for seed in range(60):
        random = Random(seed)
        scenario = _sound_position(random).change({"question": question, "ask": random.choice(asks)})
        while needs := (ruling := rule_on(scenario)).needs:
            scenario = scenario.change(needs.choose(random.choice(needs.options)))
        assert (ruling.after is not None) == ruling.answer.get("legal", True)
        if ruling.after:
            done += 1
            rule_on(ruling.after)
    assert done >= 45
