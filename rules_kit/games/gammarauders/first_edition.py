"""Asking what the 1987 rulebook said, where version 1.5 has changed it."""

from typing import Annotated

from pydantic import Field

from rules_kit.core.errors import ScenarioError
from rules_kit.core.ruling import Step

from .pieces import GammaPosition

AsIn1987 = Annotated[bool, Field(title="As in 1987")]


def old_rule(position: GammaPosition, text: str) -> Step:
    """The step that tells of a 1987 rule. A game that is under way keeps to version 1.5."""
    if position.state.step:
        raise ScenarioError("ask, as_in_1987: a game that is under way keeps to version 1.5.")
    return Step("gamma.base.changed", f"In 1987, {text}")
