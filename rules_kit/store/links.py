"""A position and its house rules as the tail of a link (docs/your-files.md)."""

import base64
import json
import zlib
from collections.abc import Mapping

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.readings import check_readings
from rules_kit.core.scenario import Scenario
from rules_kit.games import all_readings

PAGE = "shared.html"
_FORMAT = "1"


def write_link(scenario: Scenario, house: Mapping[str, str]) -> str:
    """What follows the `#`."""
    data = json.dumps({"scenario": scenario.to_toml(), "house": dict(house)})
    packed = zlib.compress(data.encode(), level=9)
    code = base64.urlsafe_b64encode(packed).decode().rstrip("=")
    return f"{_FORMAT}.{code}"


def read_link(tail: str) -> tuple[Scenario, dict[str, str]]:
    """The scenario and house rules of a link."""
    version, _, code = tail.partition(".")
    if version != _FORMAT and version.isdecimal():
        raise ScenarioError("the link was made by a later edition of the book.")
    try:
        packed = base64.urlsafe_b64decode(code + "==")
        data = json.loads(zlib.decompressobj().decompress(packed, 2 * limits.FILE_BYTES))
        text, house = str(data["scenario"]), dict(data["house"])
    except (ValueError, zlib.error, KeyError, TypeError, RecursionError):
        raise ScenarioError("the link is cut short or damaged. Ask for it again.") from None
    return Scenario.from_toml(text), check_readings(house, all_readings())
