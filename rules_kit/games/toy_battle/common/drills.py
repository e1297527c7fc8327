"""What the drills of both conversions share."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from rules_kit.core.board.spaces import cell
from rules_kit.core.drill import Problem
from rules_kit.core.scenario import Scenario

NAMES = ("Gorgo", "Krakka", "Zilly", "Mothro", "Rex", "Nessa")


def scatter(random: Random, width: int, height: int, terrain: Sequence[str]) -> list[list[str]]:
    """Rows of a map, each space drawn from `terrain`."""
    return [random.choices(terrain, k=width) for _ in range(height)]


def farthest_right(
    scenario: Scenario, prompt: str, reached: Iterable[str], beyond: Mapping[str, str], hint: str
) -> Problem:
    """A problem of tapping the last column reached. `beyond` says why a space farther on is not."""
    spaces = list(dict.fromkeys(reached))
    last = max(cell(space)[0] for space in spaces)
    right = tuple(space for space in spaces if cell(space)[0] == last)
    short = dict.fromkeys(spaces, "It can stop there, but it can get farther to the right than that.")
    wrong = {space: why for space, why in {**beyond, **short}.items() if space not in right}
    return Problem(scenario, prompt, "click", right, wrong, hint)
