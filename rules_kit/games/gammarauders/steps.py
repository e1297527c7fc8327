"""Small changes to the steps of a ruling."""

from collections.abc import Iterable
from dataclasses import replace

from rules_kit.core.events import Rolled
from rules_kit.core.ruling import Step


def staged(stage: str, steps: Iterable[Step]) -> list[Step]:
    """The same steps under a heading."""
    return [replace(step, stage=stage) for step in steps]


def with_only_rolls(steps: Iterable[Step]) -> list[Step]:
    """The same steps for a deed that still waits. Dice have fallen, but nothing on the table has changed."""
    return [
        replace(step, events=tuple(event for event in step.events if isinstance(event, Rolled)))
        for step in steps
    ]
