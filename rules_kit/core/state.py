"""Keeps a scenario's `[state]` and its `[ask]` in step.

`[state]` holds what outlasts a question: pools, the phase, hands. Some questions also take those values
as ask keys. A key that the ask gives wins, and one that it leaves out is read from the state.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from .game import Position, Question, StateKey
from .input.schema import fold
from .scenario import Scenario


def _pruned(table: Mapping[str, Any], paths: Sequence[tuple[str, ...]]) -> dict[str, Any]:
    """The same state without the empty tables on these paths. Others stay: a player may have nothing."""
    kept = {}
    for key, value in table.items():
        onward = [path[1:] for path in paths if path[:1] == (key,)]
        if onward and isinstance(value, Mapping):
            value = _pruned(value, onward)
            if not value:
                continue
        kept[key] = value
    return kept


def given_keys(scenario: Scenario, keys: Iterable[str]) -> list[str]:
    """Those of these keys that the ask gives, however it spells them."""
    typed = set(map(fold, scenario.get("ask", {})))
    return [key for key in keys if fold(key) in typed]


def with_state(question: Question[Any, Any], position: Position[Any]) -> Position[Any]:
    """The position with each ask key that is left out filled in from the state."""
    state = position.state.as_data()
    if not state:
        return position
    scenario, homes = position.scenario.change({"state": state}), question.state_keys(position)
    given = given_keys(scenario, homes)
    changes = {
        ("ask", key): home.read(value)
        for key, home in homes.items()
        if key not in given and (value := scenario.get(("state", *home.path))) is not None
    }
    return replace(position, scenario=scenario.change(changes))


def into_state(scenario: Scenario, homes: Mapping[str, StateKey]) -> Scenario:
    """Move these ask keys to their homes in the state."""
    changes: dict[Any, Any] = {}
    for key, home in homes.items():
        if (value := scenario.get(("ask", key))) is not None:
            path = ("state", *home.path)
            changes |= {("ask", key): None, path: home.write(value, scenario.get(path))}
    return scenario.change(changes) if changes else scenario


def out_of_state(scenario: Scenario, homes: Mapping[str, StateKey]) -> Scenario:
    """Write these keys back into the ask. The state keeps only what the ask cannot say."""
    changes: dict[Any, Any] = {}
    for key, home in homes.items():
        path = ("state", *home.path)
        if (value := scenario.get(path)) is not None:
            changes["ask", key] = home.read(value)
            if home.write(home.read(value), None) == value:
                changes[path] = None
    moved = scenario.change(changes) if changes else scenario
    if not moved.get("state"):
        return moved
    return moved.change({"state": _pruned(moved.get("state"), [home.path for home in homes.values()])})


def _meaning(home: StateKey | None, value: Any) -> object:
    return home and (home.path, home.write(value, None))


def state_kept(
    scenario: Scenario, old: Mapping[str, StateKey], new: Mapping[str, StateKey] | None
) -> tuple[Any, list[str]]:
    """The state with what an ask says about it saved, and the ask keys that were saved.

    `new` is None when the question is about to be replaced. Otherwise it gives the homes after an edit,
    such as a change of attacker, and only the keys that would then mean something else are saved.
    """
    given = {key: value for key in old if (value := scenario.get(("ask", key))) is not None}
    saved = [
        key
        for key, value in given.items()
        if _meaning(old[key], value) != _meaning((new or {}).get(key), value)
    ]
    kept = into_state(scenario, {key: old[key] for key in saved})
    if new is None:
        defaults = {("state", *home.path): home.default for home in old.values() if home.default is not None}
        kept = kept.change({path: value for path, value in defaults.items() if kept.get(path) is None})
    return kept.get("state"), saved
