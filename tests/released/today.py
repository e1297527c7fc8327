"""What is public today, in the shapes in which a release keeps it."""

import inspect
from contextlib import suppress
from functools import cache
from typing import get_args

import jupytext

import rules_kit
from rules_kit import Ruling, Scenario, sandbox
from rules_kit.cli import main
from rules_kit.core.dice import Die
from rules_kit.core.events import Event
from rules_kit.core.input.schema import fields_of
from rules_kit.core.play import Chance, Decision
from rules_kit.core.ruling import Step
from rules_kit.games import GAMES, all_readings, all_rules, drills_of, find_game, find_ui
from rules_kit.games.monsterpocalypse.cards import known_cards
from rules_kit.games.monsterpocalypse.specials import specials
from rules_kit.matches.players import PLAYERS
from rules_kit.notebook import Live, LiveBoard
from rules_kit.starts import start_chapters
from rules_kit.store import lessons, links
from tests.driving import CHAPTERS, Driver

_METHODS = (
    Scenario.from_toml,
    Scenario.to_toml,
    Scenario.get,
    Scenario.change,
    Ruling.as_json,
    Decision.choose,
    Chance.roll,
    LiveBoard.on_change,
)
_MOST_ARGUMENTS = 5


def _signature(function):
    """Each thing that a caller may count on. A later release may add to these."""
    signature = inspect.signature(function)
    for place, one in enumerate(signature.parameters.values(), 1):
        if one.kind is one.POSITIONAL_OR_KEYWORD:
            yield f"{one.name} is argument {place}"
        if one.default is not one.empty:
            yield f"{one.name}={one.default!r}"
        elif one.kind is one.KEYWORD_ONLY:
            yield f"{one.name} is named"
    for count in range(_MOST_ARGUMENTS + 1):
        with suppress(TypeError):
            signature.bind(*range(count))
            yield f"takes {count}"


def _signatures():
    exported = [getattr(rules_kit, name) for name in rules_kit.__all__]
    functions = [Scenario, *filter(inspect.isfunction, exported), *_METHODS]
    return {function.__qualname__: list(_signature(function)) for function in functions}


def _attributes():
    """A class that is not exported goes by its `kind`, or by how a program comes to it."""
    classes = {
        "Scenario": Scenario,
        "Ruling": Ruling,
        "a step": Step,
        "a die": Die,
        "what a cell shows": Live,
        "an exhibit": LiveBoard,
        **{one.kind: one for one in (Decision, Chance, *get_args(Event))},
    }
    return {
        label: sorted({*dir(one), *getattr(one, "__dataclass_fields__", ())})
        for label, one in classes.items()
    }


def _keys_of(schema, lead=""):
    """Each key that a table takes, and each word that it allows."""
    for key, (_, shape) in fields_of(schema).items():
        yield lead + key
        yield from (f"{lead}{key}={word}" for word in shape.words)
        if shape.table:
            yield from _keys_of(shape.table, f"{lead}{key}.")


@cache
def names():
    games = {name: find_game(name) for name in GAMES}
    commands = {"": main, **main.commands}
    return {
        "exports": list(rules_kit.__all__),
        "signatures": _signatures(),
        "attributes": _attributes(),
        "flags": {
            name: [flag for option in command.params for flag in option.opts if flag.startswith("-")]
            for name, command in commands.items()
        },
        "starts": list(start_chapters()),
        "players": list(PLAYERS),
        "link pages": [links.PAGE, lessons.PAGE],
        "rules": sorted(all_rules()),
        "readings": {key: [one.value for one in reading.choices] for key, reading in all_readings().items()},
        "drills": {name: [drill.id for drill in drills_of(name)] for name in games},
        "terrain": {
            name: [word for one in game.terrain for word in (one.letter, one.name)]
            for name, game in games.items()
        },
        "piece keys": {name: list(_keys_of(game.piece)) for name, game in games.items()},
        "state keys": {name: list(_keys_of(game.state)) for name, game in games.items() if game.state},
        "ask keys": {
            name: {question: list(_keys_of(one.ask)) for question, one in game.questions.items()}
            for name, game in games.items()
        },
        "figures": {
            name: {
                question: list(ui.figures) for question, ui in find_ui(name).questions.items() if ui.figures
            }
            for name in games
        },
        "special rules": list(specials()),
        "models": list(known_cards()),
    }


@cache
def cells():
    """The code cells of each chapter that has any."""
    code = {
        chapter: [cell.source for cell in jupytext.read(path).cells if cell.cell_type == "code"]
        for chapter, path in CHAPTERS.items()
    }
    return {chapter: sources for chapter, sources in code.items() if sources}


def answer_keys(answer, lead=""):
    for key, value in answer.items():
        yield lead + key
        if isinstance(value, dict):
            yield from answer_keys(value, f"{lead}{key}.")


def buttons(scenario):
    controls = Driver(sandbox(scenario)).controls
    return [name.removeprefix("action.") for name in controls if name.startswith("action.")]
