"""Checks that the dice which are said to have fallen for a move are the ones that its ask records."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.moves import Move
from rules_kit.core.play import Chance
from rules_kit.core.scenario import Path, Scenario
from rules_kit.core.words import counted

from .state import State


def _chance(state: State, asking: Scenario) -> Chance | None:
    needs = state.rule_on(Move.of(asking)).needs
    return needs if isinstance(needs, Chance) else None


def _is_rolled(state: State, asking: Scenario, path: Path) -> bool:
    """Whether the move, without this value, waits for dice that would put it back."""
    without = asking.change({path: None})
    try:
        chance = _chance(state, without)
    except ScenarioError:
        return False
    if chance is None:
        return False
    return without.change(chance.enter([die.faces[0] for die in chance.dice])).get(path) is not None


def _rolled_paths(state: State, asking: Scenario, path: Path) -> Iterator[Path]:
    """Where the rolls are, within one table of the ask."""
    value: Any = asking.get(path)
    if isinstance(value, list):
        for number in range(len(value)):
            yield from _rolled_paths(state, asking, (*path, number))
    elif isinstance(value, dict):
        for key in value:
            if _is_rolled(state, asking, (*path, key)):
                yield (*path, key)
            else:
                yield from _rolled_paths(state, asking, (*path, key))


def check_faces(state: State, move: Move, faces: Sequence[int]) -> None:
    """Take the rolls out of a complete move, roll these faces instead, and refuse them unless they agree."""
    whole = move.asked_of(state.scenario)
    paths = list(_rolled_paths(state, whole, ("ask",)))
    asking, left = whole.change(dict.fromkeys(paths)), list(faces)
    while chance := _chance(state, asking):
        shown, left = left[: len(chance.dice)], left[len(chance.dice) :]
        chance.check(shown)
        rolled = asking.change(chance.enter(shown))
        # A roll may also suggest a choice, such as a reroll. The move's own choice stands.
        entered = whole.change({path: rolled.get(path) for path in paths})
        if entered == asking:
            break
        asking = entered
    for path in paths:
        given, shown_value = whole.get(path), asking.get(path)
        if str(given).strip().casefold() != str(shown_value).casefold() and given != shown_value:
            key = ".".join(map(str, path[1:]))
            raise ScenarioError(f"its faces make {key} {shown_value}, but its ask says {given}.")
    if left:
        raise ScenarioError(f"it has {counted(len(left), 'face')} more than it has dice.")
