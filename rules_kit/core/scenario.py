"""A scenario: one position and one question about it (docs/scenario-format.md)."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Annotated, Any

from pydantic import Field

from . import limits
from .errors import ScenarioError, unknown
from .input import toml
from .input.schema import Name, Schema, checked, fold
from .words import whole

FORMAT = 2
"""The newest format. A scenario with no `[state]` is written as format 1, which every edition opens."""
Path = tuple[str | int, ...]
"""Where a value sits in a scenario, such as `("piece", 0, "distance")`."""
Changes = Mapping[Any, Any]
"""Paths and new values, for `Scenario.change`."""


class _Outline(Schema):
    """What every game's scenario has. The game checks the insides."""

    format: Annotated[int, Field(ge=1)] = FORMAT
    game: Name
    question: Name
    title: str | None = None
    notes: str | None = None
    board: dict[str, Any] | None = None
    piece: Annotated[tuple[dict[str, Any], ...], Field(max_length=limits.PIECES)] = ()
    state: dict[str, Any] | None = None
    ask: dict[str, Any] = Field(default_factory=dict)
    readings: dict[str, Any] = Field(default_factory=dict)
    expect: dict[str, Any] | None = None


def _plain(value: Any) -> Any:
    """A copy made of dicts and lists alone, with no None, as TOML would hold it."""
    if isinstance(value, Mapping):
        return {key: _plain(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list | tuple):
        return [_plain(inner) for inner in value]
    return whole(value) if isinstance(value, str) else value


def _copied(value: Any) -> Any:
    """A copy of what is plain already."""
    if type(value) is dict:
        return {key: _copied(inner) for key, inner in value.items()}
    return [_copied(inner) for inner in value] if type(value) is list else value


def _outlined(keys: dict[str, Any]) -> dict[str, Any]:
    """The keys that were given, checked and spelt the standard way."""
    toml.check_format(keys, FORMAT)
    outline = checked(_Outline, keys, "")
    given = {key: value for key, value in outline if key in outline.model_fields_set}
    return given | {"piece": list(outline.piece)} if "piece" in given else given


def _with_format(data: dict[str, Any]) -> dict[str, Any]:
    if not data.get("state"):
        data.pop("state", None)
    return {"format": 1} | data | {"format": FORMAT if "state" in data else 1}


class Scenario:
    """A position and a question, with the keys of a scenario file. It never changes once made."""

    __slots__ = ("_data", "_text")

    def __init__(self, /, **keys: Any) -> None:
        self._data: dict[str, Any] = _with_format(_plain(_outlined(keys)))
        self._text = ""

    @classmethod
    def from_toml(cls, text: str | bytes) -> "Scenario":
        """Read the contents of a scenario file."""
        text = toml.decode(text) if isinstance(text, bytes) else text
        keys = toml.parse(text)
        toml.check_kind(keys, "scenario")
        scenario = cls(**keys)
        scenario._text = text
        return scenario

    def to_toml(self) -> str:
        """The contents of a scenario file, with the comments of the one it was read from."""
        return toml.write(self._data, like=self._text)

    def get(self, path: str | Path, default: Any = None) -> Any:
        """The value at a path, such as `"ask.pace"` or `"Gorgo.distance"`."""
        value: Any = self._data
        for key in locate(self, path):
            try:
                value = value[key]
            except (KeyError, IndexError, TypeError):
                return default
        return _copied(value)

    def change(self, changes: Changes) -> "Scenario":
        """A copy with a new value at each path. None takes the value away."""
        data = dict(self._data)
        for path, value in changes.items():
            _put(data, locate(self, path), _plain(value))
        changed = copy(self)  # The two share what has not changed, since neither ever alters it.
        changed._data = _with_format(_outlined(data))
        return changed

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and self._data == other._data

    def __repr__(self) -> str:
        return f"Scenario({', '.join(f'{key}={value!r}' for key, value in self._data.items())})"


def taken_apart(scenario: Scenario) -> tuple[Mapping[str, Any], str]:
    """Its keys, which are not copied, and the text whose comments it keeps."""
    return scenario._data, scenario._text


def put_together(keys: Mapping[str, Any], text: str) -> Scenario:
    """The scenario that was `taken_apart`."""
    scenario = Scenario(**keys)
    scenario._text = text
    return scenario


def locate(scenario: Scenario, path: str | Path) -> Path:
    """Spell out a dotted path, which starts with a key of the file or with a piece's name."""
    if not isinstance(path, str):
        return path
    if path in _Outline.model_fields:
        return (path,)
    head, *rest = path.split(".")
    if head in _Outline.model_fields and head != "state":
        return (head, *_keys(rest))
    names = [str(piece.get("name")) for piece in scenario.get("piece", [])]
    # In format 1, "state" could only be a piece's name, so such a piece keeps its paths.
    if head == "state" and head not in names:
        return (head, *rest)
    # A name may hold dots itself, so the longest one that fits wins.
    for name in sorted(names, key=len, reverse=True):
        if f"{path}.".startswith(f"{name}."):
            return ("piece", names.index(name), *_keys(path[len(name) :].split(".")[1:]))
    raise ScenarioError(unknown("piece or key", head, [*names, "ask", "board", "state", "readings"]))


def _keys(words: Sequence[str]) -> Path:
    return tuple(int(word) if word.isdecimal() else word for word in words)


def _put(holder: Any, path: Path, value: Any) -> None:
    key, rest = path[0], path[1:]
    if isinstance(holder, list) and isinstance(key, int) and key <= len(holder):
        if key == len(holder):
            holder.append(None)
        inner = holder[key]
    elif isinstance(holder, dict) and isinstance(key, str):
        if key not in holder:  # A key that was typed loosely keeps its spelling.
            key = next((typed for typed in holder if fold(typed) == fold(key)), key)
        inner = holder.get(key)
    else:
        raise ScenarioError(f"there is no {key} to change here.")
    if rest:
        if inner is None and value is None:
            return
        if isinstance(rest[0], int) and not isinstance(inner, list):
            inner = [] if inner is None else [inner]
        inner = {} if inner is None else copy(inner)
        _put(inner, rest, value)
        value = inner
    holder[key] = value
    if value is None:
        del holder[key]
