"""Draws or prints a scenario. As a program, it draws the file that it is given."""

import sys
from pathlib import Path

from rules_kit import Scenario
from rules_kit.teach.moment import Moment
from rules_kit.teach.solved import Solved
from rules_kit.teach.view import Context


def solved_from(text: str) -> Solved:
    return Solved.of(Scenario.from_toml(text), {})


def draw(solved: Solved, *, numbers: bool = False) -> None:
    """What a live board shows."""
    scene = Moment(solved).scene
    assert scene
    scene.layers(numbers=numbers)
    scene.legend()


def print_out(text: str) -> None:
    """The position's page, and its key."""
    from rules_kit.teach.print.position import position_key, position_page

    solved = solved_from(text)
    position_page(solved, "A4", Context())
    position_key(solved, "A4", Context(), show=None)


if __name__ == "__main__":
    draw(solved_from(Path(sys.argv[1]).read_text(encoding="utf-8")))
