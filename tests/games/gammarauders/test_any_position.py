"""Whatever a reader builds, every question, figure and button gives a ruling or a plain message."""

from contextlib import suppress
from random import Random

import pytest

from rules_kit import ScenarioError
from rules_kit.core.input.schema import fields_of
from rules_kit.core.input.validate import read_ask
from rules_kit.games import all_readings, position_of
from tests.games.gammarauders.scenes import GAME, scene
from tests.support import rule_on

SPACES = ["A1", "A1", "B1", "B1", "C1", "A2", "B2", "C2"]


def random_table(rng, table, names, keys=None):
    values = {}
    for key, (info, shape) in fields_of(table).items():
        if (keys and key not in keys) or not (info.is_required() or rng.random() < 0.25):
            continue

        def value(shape=shape):
            if shape.table:
                return random_table(rng, shape.table, names)
            if shape.names:
                return rng.choice(SPACES if shape.names.what == "space" else names)
            if shape.base is int:
                return max(int(shape.low), rng.randint(0, 4))
            return rng.choice(shape.words or {bool: [True], str: ["Red", "Blue"]}[shape.base])

        values[key] = [value() for _ in range(rng.randint(1, 2))] if shape.many else value()
    return values


def random_scene(rng, question):
    names, stock = ["Hoag", "Blip", "Elvin", "Four", "Five"], list(GAME.stock.values())
    pieces = [{**rng.choice(stock + stock[:1] * 6), "name": name, "at": rng.choice(SPACES)} for name in names]
    terrain = "\n".join("".join(rng.choices("...CXMPRSW", k=3)) for _ in range(2))
    for piece in pieces:
        position = position_of(scene("move", terrain, piece), {})
        keys = [one.path for one in GAME.piece_form(position, position.pieces[0]) if one.path != "kind"]
        piece |= random_table(rng, GAME.piece, names, keys)
    readings = {key: rng.choice(one.choices).value for key, one in all_readings().items() if "gamma" in key}
    ask = random_table(rng, GAME.questions[question].ask, names)
    return scene(question, terrain, *pieces, readings=readings, **ask)


@pytest.mark.parametrize("name", GAME.questions)
def test_nothing_else_escapes(name):
    rulings = 0
    for seed in range(300 if name in ("move", "attack") else 60):
        rng = Random(seed)
        with suppress(ScenarioError):
            scenario = random_scene(rng, name)
            for _ in range(5):
                question = GAME.questions[scenario.get("question")]
                scenario = scenario.change(question.suggest(position_of(scenario, {})) or {})
                position = position_of(scenario, {})
                ruling, ask = rule_on(scenario), read_ask(question, position)
                rulings += 1
                assert not question.form or question.form(position) is not None
                for draw in question.figures.values():
                    draw(position, ask, ruling)
                if not (actions := question.actions(position, ask, ruling)):
                    break
                scenario = scenario.change(rng.choice([actions[0], *actions]).draft(rng))
                try:
                    position_of(scenario, {})
                except ScenarioError as error:
                    pytest.fail(f"a button led to an impossible position: {error}")
    assert rulings >= 5
