"""Random positions and questions: only a ruling or a plain message may come back."""

from contextlib import suppress
from random import Random

import pytest

from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import fields_of
from rules_kit.games import position_of
from rules_kit.games.monsterpocalypse.cards import known_cards
from rules_kit.games.monsterpocalypse.ui.deeds import QUESTIONS
from tests.games.monsterpocalypse.scenes import GAME, buttons, scene
from tests.support import rule_on

SPACES = [f"{column}{row}" for column in "ABCDEF" for row in range(1, 6)]
ACTIONS = ["Sprint", "Ignite", "Transport", "Empower", "Retrofit", "Propaganda", "Tectonic Shift", "Tow"]
RULES = ["Flight", "High Mobility", "Grappler", "Waterlogged", "Hurdle", "Speed Bump", "Cargo", "Fuel Depot"]
KINDS = (
    ["unit"] * 4 + ["monster"] * 2 + ["building", "hazard", "rubble", "asset", "spawn-point", "power-zone"]
)


def random_position(random, question):
    board = "\n".join("".join(random.choices("....FW", k=6)) for _ in range(5))
    scenario = scene(question, board, [])
    for number in range(9):
        rules = [*random.sample(RULES, 2), *(f"Action: {name}" for name in random.sample(ACTIONS, 5))]
        made_up = {"kind": random.choice(KINDS), "spd": random.randint(0, 4), "cost": 1, "rules": rules}
        piece = {"model": random.choice(list(known_cards()))} if random.random() < 0.2 else made_up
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


@pytest.mark.parametrize("name", [*QUESTIONS, "turn"])
def test_any_question_gets_a_ruling_or_a_plain_message(name):
    question, answered = GAME.questions[name], 0
    for seed in range(60):
        random = Random(seed)
        scenario = random_position(random, name)
        names = [piece["name"] for piece in scenario.get("piece")]
        scenario = scenario.change({"ask": random_ask(random, question.ask, names) if seed % 4 else {}})
        scenario = scenario.change(question.suggest(position_of(scenario, {})) or {})
        position = position_of(scenario, {})
        assert not question.form or question.form(position) is not None
        for asked in (scenario, scenario.change(question.click(position, random.choice(SPACES)) or {})):
            try:
                rule_on(asked)
            except ScenarioError:
                continue
            answered += 1
            for button in buttons(asked).values():
                position_of(asked.change(button.draft(random)), {})
    assert answered > 20
