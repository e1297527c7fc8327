"""The readings that travel with a position, so that it gets the same ruling at every table."""

from collections.abc import Mapping
from dataclasses import replace

from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Scenario
from rules_kit.draw import prose
from rules_kit.games import all_readings, readings_for

from .solved import Solved, standard
from .view import Context, Prose


def _with_readings(scenario: Scenario, readings: Mapping[str, str]) -> Scenario:
    return scenario.change({("readings", key): value for key, value in readings.items()})


def carried(solved: Solved) -> Scenario:
    """The scenario as it is saved or sent, with each reading that it leaned on, the book's own included."""
    return _with_readings(solved.scenario, solved.leaned_on)


def unlike(readings: Mapping[str, str], house: Mapping[str, str]) -> dict[str, str]:
    """The readings that a table with these house rules does not play by."""
    return {key: value for key, value in readings.items() if value != all_readings()[key].value_in(house)}


def in_force(solved: Solved) -> dict[str, str]:
    """Every reading that a position's game could come to lean on."""
    return {key: solved.position.readings.peek(key) for key in readings_for(solved.game.id)}


def brought_over(scenario: Scenario, theirs: Mapping[str, str], ours: Mapping[str, str]) -> Scenario:
    """A scenario from a link or a game, which now holds the readings in which that table differs."""
    solved = Solved.of(standard(scenario), theirs)
    return _with_readings(solved.scenario, unlike({**in_force(solved), **solved.leaned_on}, ours))


def for_the_reader(ruling: Ruling, context: Context) -> Ruling:
    """A ruling that calls no house rule "yours" which only its game or lesson plays by."""
    if not ruling.house_rules:
        return ruling
    theirs = unlike(ruling.readings, context.folder.house_rules())
    return replace(ruling, house_rules=tuple(key for key in ruling.house_rules if key not in theirs))


def whose_readings(readings: Mapping[str, str], context: Context, owner: str = "position") -> Prose:
    """Says which of the readings behind a ruling are not the reader's, and what theirs are."""
    house = context.folder.house_rules() if readings else {}
    lines = []
    for key, value in unlike(readings, house).items():
        reading = all_readings()[key]
        lines.append(f"{reading.saying(value)} (You play: {reading.label(reading.value_in(house))})")
    if not lines:
        return Prose("whose", "left", "")
    text = " ".join([f"This {owner} keeps its own rules, not yours.", *lines])
    return Prose("whose", "left", prose.paragraph(text, "whose"), text)
