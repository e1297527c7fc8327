"""Draws or prints a scenario. As a program, it draws the file that it is given."""

import sys
from pathlib import Path

from rules_kit import Scenario
from rules_kit.teach.moment import Moment
from rules_kit.teach.solved import Solved


def draw(text: str) -> None:
    scene = Moment(Solved.of(Scenario.from_toml(text), {})).scene
    assert scene
    scene.picture()
    scene.legend()


def print_out(text: str) -> None:
    """The position's page, and its key."""
    from rules_kit.teach.print.position import position_key, position_page

    solved = Solved.of(Scenario.from_toml(text), {})
    position_page(solved, "A4")
    position_key(solved, "A4", show=None)


if __name__ == "__main__":
    draw(Path(sys.argv[1]).read_text(encoding="utf-8"))
