"""How long a chapter takes. `python -m rules_kit.book.minutes [CHAPTER.md ...]` prints it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from rules_kit.chapters import book_folder

from .contents import read_contents
from .pairs import chapters_argument
from .prose import parse, plain_text

MOST_MINUTES = 10
WORDS_A_MINUTE = 200
CALL_MINUTES = {"exhibit": 1.0, "sandbox": 1.0, "drill": 1.0, "quiz": 0.5}
_CALL = re.compile(rf"^({'|'.join(CALL_MINUTES)})\(", re.MULTILINE)


def minutes(cells: Sequence[Any]) -> int:
    """The time to read a notebook's prose and to try each thing in it once, to the nearest minute."""
    total = 0.0
    for cell in cells:
        if cell.cell_type == "markdown":
            words = sum(len(plain_text(token.children or ()).split()) for token in parse(cell.source))
            total += words / WORDS_A_MINUTE
        elif cell.cell_type == "code":
            total += sum(CALL_MINUTES[name] for name in _CALL.findall(cell.source))
    return max(1, int(total + 0.5))


def _timed_chapters() -> list[Path]:
    """The chapters whose pages give their minutes."""
    games = read_contents(book_folder()).games
    return [book_folder() / f"{chapter.path}.md" for game in games for chapter in game.of_kind("chapter")]


@click.command()
@chapters_argument
def main(sources: list[Path]) -> None:
    """Print the minutes that each chapter takes. With none named, time every chapter of the three games."""
    import jupytext

    for source in sources or _timed_chapters():
        taken = minutes(jupytext.read(source).cells)
        warning = f"  over {MOST_MINUTES}" if taken > MOST_MINUTES else ""
        click.echo(f"{taken:3}  {source.parent.name}/{source.name}{warning}")


if __name__ == "__main__":
    main()
