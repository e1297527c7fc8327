"""Which way each unclear rule is read for one ruling."""

from collections.abc import Mapping
from typing import Any

from .catalogue import Reading
from .errors import ScenarioError
from .input.schema import match
from .words import signed


def check_readings(chosen: Mapping[str, Any], known: Mapping[str, Reading]) -> dict[str, str]:
    """A reader's choices, spelt the standard way."""
    checked: dict[str, str] = {}
    try:
        for typed, value in chosen.items():
            key = match("reading", typed, known)
            if key in checked:
                raise ScenarioError(f"{key} is given twice.")
            values = [choice.value for choice in known[key].choices]
            # TOML reads an unquoted +1 as a number, and a reader may well write true for "yes".
            if isinstance(value, bool):
                value = "yes" if value else "no"
            elif isinstance(value, int) and str(value) not in values:
                value = signed(value)
            checked[key] = match(f"{key} choice", value, values)
    except ScenarioError as error:
        raise ScenarioError(f"readings: {error}") from None
    return checked


class Readings:
    """Gives each reading's value, and notes which ones a ruling looked at.

    Look a reading up only where it could matter: each one looked up is shown beside the answer.
    """

    def __init__(self, known: Mapping[str, Reading], chosen: Mapping[str, str]) -> None:
        self.known = known
        self.chosen = chosen
        self.used: dict[str, str] = {}

    def __getitem__(self, key: str) -> str:
        value = self.used[key] = self.peek(key)
        return value

    def peek(self, key: str) -> str:
        """A reading's value, without saying that the answer leans on it."""
        return self.chosen.get(key) or self.known[key].default
