"""Helpers that the tests of every game share."""

from pathlib import Path

from rules_kit import Scenario, solve
from rules_kit.games import all_rules
from tests.citations import TESTED, note
from tests.replay import check_events

ROOT = Path(__file__).parent.parent


def rule_on(scenario=None, /, *, house=None, **keys):
    """Solve a Scenario, TOML text or scenario keys, and check every step's rule and events."""
    if isinstance(scenario, str):
        scenario = Scenario.from_toml(scenario)
    scenario = scenario or Scenario(**keys)
    ruling = solve(scenario, house)
    check_events(scenario, ruling)
    assert ruling.verdict
    assert ruling.steps
    for step in ruling.steps:
        assert step.text
        assert step.rule in all_rules(), f"{step.rule} is not in the catalogue"
    note(TESTED, cited(ruling))
    return ruling


def cited(ruling):
    """The ids that a ruling's steps cite, in order."""
    return [step.rule for step in ruling.steps]
