"""The errors that a reader can cause, worded for a player."""

from collections.abc import Iterable
from difflib import get_close_matches


class ScenarioError(ValueError):
    """A scenario or house-rules file that cannot be read or makes no sense."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [f"That scenario does not work: {self}"]


class MissingInputError(ScenarioError):
    """The position is sound so far, but the question needs something that it does not give."""


class UnknownWordError(ScenarioError):
    """Takes the arguments of `unknown`. The search for the nearest word waits until the message is read."""

    def __str__(self) -> str:
        # One that has been raised again, with its place in front, has only its message.
        return unknown(*self.args) if self.args[1:] else super().__str__()


class NotWrittenError(ScenarioError):
    """A file or link could not be made. `failure` says which, and `reason` why."""

    def __init__(self, failure: str, reason: str) -> None:
        super().__init__(failure, reason)
        self.failure, self.reason = failure, reason

    def __str__(self) -> str:
        return f"{self.failure}: {self.reason}"


def quoted(value: object) -> str:
    """Quote a reader's value for a message, cut short when it is long."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = text if len(text) <= 60 else text[:57] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def unknown(what: str, given: object, allowed: Iterable[str]) -> str:
    """Say that a word is not known, with the nearest known one and what is allowed."""
    known = {word.casefold(): word for word in allowed}
    nearest = get_close_matches(str(given)[:60].casefold(), known, n=1)
    message = f"there is no {what} {quoted(given)}."
    if nearest:
        message += f' Did you mean "{known[nearest[0]]}"?'
    if 0 < len(known) <= 32:
        message += f" Allowed: {', '.join(known.values())}."
    return message
