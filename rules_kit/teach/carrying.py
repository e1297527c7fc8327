"""The readings that travel with a position, so that it gets the same ruling at every table."""

from collections.abc import Mapping

from rules_kit.core.scenario import Scenario

from .solved import Solved, standard


def _with_readings(scenario: Scenario, readings: Mapping[str, str]) -> Scenario:
    return scenario.change({("readings", key): value for key, value in readings.items()})


def carried(solved: Solved) -> Scenario:
    """The scenario as it is saved or sent, with each reading that it leaned on, the book's own included."""
    return _with_readings(solved.scenario, solved.ruling.readings if solved.ruling else {})


def under(scenario: Scenario, house: Mapping[str, str]) -> Scenario:
    """A scenario that came with somebody else's house rules, and now holds them itself."""
    solved = Solved.of(standard(scenario), house)
    readings = solved.position.readings
    return _with_readings(
        carried(solved), {key: readings.peek(key) for key in house if key in readings.known}
    )
