"""The parts of a memo that no longer open, such as a game that a later edition rules on differently."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules_kit.core.errors import ScenarioError
from rules_kit.core.words import sentence

from ..session import log


class Losses:
    """`told` has a few words for the reader about each."""

    def __init__(self) -> None:
        self.told: list[str] = []

    @contextmanager
    def opening(self, part: str) -> Iterator[None]:
        """A failure ends only this block. `part` goes before the words "you left here"."""
        try:
            yield
        except Exception as error:
            log.exception("A memo could not be opened")
            cause = sentence(str(error)) if isinstance(error, ScenarioError) else "Its file is damaged."
            self.told.append(f"{part} you left here could not be opened. {cause}")
