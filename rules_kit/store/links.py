"""A position and its house rules as the tail of a link (docs/your-files.md)."""

import base64
import json
import zlib
from collections.abc import Mapping

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.input import toml
from rules_kit.core.readings import check_readings
from rules_kit.core.scenario import Scenario
from rules_kit.games import all_readings

PAGE = "shared.html"
_FORMAT = "1"
_DAMAGED = "the link is cut short or damaged. Ask for it again."


def pack(text: str, version: str, level: int = 9) -> str:
    """A text as what follows the `#`."""
    code = base64.urlsafe_b64encode(zlib.compress(text.encode(), level)).decode().rstrip("=")
    return f"{version}.{code}"


def linkable(text: str, most: int) -> str:
    """A file's text, unless it is too large for its link to open."""
    return toml.encode(text, most, "no link was made").decode()


def unpack(tail: str, version: str, most: int) -> bytes:
    """What `pack` was given, if it is at most so many bytes."""
    given, _, code = tail.partition(".")
    if given != version and given.isdecimal():
        raise ScenarioError("the link was made by a later edition of the book.")
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(code + "=="), most)
    except (ValueError, zlib.error):
        raise ScenarioError(_DAMAGED) from None
    if not unpacker.eof:
        raise ScenarioError(_DAMAGED)
    return content


def write_link(scenario: Scenario, house: Mapping[str, str]) -> str:
    """What follows the `#`."""
    text = linkable(scenario.to_toml(), limits.FILE_BYTES)
    return pack(json.dumps({"scenario": text, "house": dict(house)}, ensure_ascii=False), _FORMAT)


def read_link(tail: str) -> tuple[Scenario, dict[str, str]]:
    """The scenario and house rules of a link."""
    content = unpack(tail, _FORMAT, 4 * limits.FILE_BYTES)  # JSON may spell a letter out.
    try:
        data = json.loads(content)
        text, house = str(data["scenario"]), dict(data["house"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ScenarioError(_DAMAGED) from None
    return Scenario.from_toml(text), check_readings(house, all_readings())
