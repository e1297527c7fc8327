"""Finds a scenario's game and solves it. Only the game that is asked for is imported."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any

from rules_kit.core.after import with_after
from rules_kit.core.catalogue import Named, Reading, Rule, readings_of, rules_of
from rules_kit.core.drill import Drill
from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Game, Position
from rules_kit.core.input.schema import match
from rules_kit.core.input.validate import read_ask, read_position, read_question
from rules_kit.core.play import Chance
from rules_kit.core.readings import Readings, check_readings
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes, Scenario
from rules_kit.core.state import with_state

if TYPE_CHECKING:  # Solving alone loads nothing that only a page needs.
    from rules_kit.core.moves import Play
    from rules_kit.core.ui import GameUi

GAMES = {
    "tbs-board": "toy_battle.board",
    "tbs-brickfield": "toy_battle.brickfield",
    "gammarauders": "gammarauders",
    "monsterpocalypse": "monsterpocalypse",
}
"""Each game's folder. `game` holds its GAME, `ui/game` its UI, `play` its PLAY and `drills` its DRILLS."""


def package_of(game: str) -> str:
    """The top folder of a game, which holds its data."""
    return GAMES[game].split(".")[0]


PACKAGES = tuple(dict.fromkeys(map(package_of, GAMES)))


def _module(game: str, name: str) -> ModuleType:
    return import_module(f"rules_kit.games.{GAMES[match('game', game, GAMES)]}.{name}")


def find_game(name: str) -> Game[Any]:
    """The rules of the game of this name."""
    game: Game[Any] = _module(name, "game").GAME
    return game


def find_ui(name: str) -> "GameUi[Any]":
    """How a reader plays with the game of this name."""

    ui: GameUi[Any] = _module(name, "ui.game").UI
    return ui


def find_play(name: str) -> "Play[Any]":
    """How the game of this name is played from start to finish."""
    play: Play[Any] = _module(name, "play").PLAY
    return play


def drills_of(name: str) -> tuple[Drill, ...]:
    """A game's drills."""
    drills: tuple[Drill, ...] = _module(name, "drills").DRILLS
    return drills


def names_of(package: str) -> list[Named]:
    """The models and special rules that a game's top folder lists in its module `names`, if it has one."""
    module = f"rules_kit.games.{package}.names"
    return list(import_module(module).names()) if find_spec(module) else []


@cache
def all_rules() -> Mapping[str, Rule]:
    """Every game's rules by id."""
    return {key: rule for package in PACKAGES for key, rule in rules_of(package).items()}


@cache
def all_readings() -> Mapping[str, Reading]:
    """Every game's readings by key."""
    return {key: reading for package in PACKAGES for key, reading in readings_of(package).items()}


def readings_for(game: str) -> Mapping[str, Reading]:
    """A game's readings, without those of another game in its folder."""
    return {key: one for key, one in readings_of(package_of(game)).items() if one.game in ("", game)}


def _position(game: Game[Any], scenario: Scenario, house: Mapping[str, str]) -> Position[Any]:
    known = readings_of(package_of(game.id))
    own = check_readings(scenario.get("readings", {}), known)
    position = read_position(game, scenario, Readings(known, {**house, **own}))
    return with_state(read_question(game, scenario), position) if scenario.get("state") else position


def position_of(scenario: Scenario, house: Mapping[str, str]) -> Position[Any]:
    """A scenario's board, pieces and state, whether or not its question can be answered yet."""
    return _position(find_game(scenario.get("game")), scenario, house)


def _rule_on(game: Game[Any], scenario: Scenario, house: Mapping[str, str]) -> Ruling:
    question = read_question(game, scenario)
    position = _position(game, scenario, house)
    ask = read_ask(question, position)
    ruling = with_after(game, question, scenario, position, ask, question.solve(position, ask))
    return replace(ruling, readings=dict(position.readings.used))


def _turns_on(ruling: Ruling, scenario: Scenario, house: Mapping[str, str], *keys: str) -> bool:
    """Whether a reader would be told something else without these house rules."""
    rest = {key: house[key] for key in house if key not in keys}
    try:
        other = _rule_on(find_game(scenario.get("game")), scenario, rest)
    except ScenarioError:
        return True
    reads_alike = [step.text for step in other.steps] == [step.text for step in ruling.steps]
    return other.verdict != ruling.verdict or (other.answer != ruling.answer and not reads_alike)


def _enter_roll(scenario: Scenario, house: Mapping[str, str], faces: Sequence[int]) -> Changes:
    """Stands in for an engine's own `Chance.enter`, which is a closure and so cannot be pickled."""
    chance = _rule_on(find_game(scenario.get("game")), scenario, house).needs
    assert isinstance(chance, Chance)
    chance.check(faces)
    return chance.enter(faces)


def solve(scenario: Scenario, readings: Mapping[str, str] | None = None) -> Ruling:
    """Answer a scenario's question. `readings` are house rules; the scenario's own readings win.

    An illegal move is an ordinary ruling. A scenario that makes no sense raises ScenarioError.
    """
    game = find_game(scenario.get("game"))
    house = check_readings(readings, all_readings()) if readings else {}
    ruling = _rule_on(game, scenario, house)
    suspects = [key for key, value in house.items() if ruling.readings.get(key) == value]
    suspects = [key for key in suspects if house[key] != all_readings()[key].default]
    changed = [key for key in suspects if _turns_on(ruling, scenario, house, key)]
    # Two house rules may each be enough alone, so that neither shows when only one is lifted.
    if not changed and suspects[1:] and _turns_on(ruling, scenario, house, *suspects):
        changed = suspects
    if isinstance(ruling.needs, Chance):
        ruling = replace(ruling, needs=replace(ruling.needs, enter=partial(_enter_roll, scenario, house)))
    return replace(ruling, house_rules=tuple(changed))
