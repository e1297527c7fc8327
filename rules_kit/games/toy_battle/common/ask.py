"""The parts of an `[ask]` table that several questions share."""

from typing import Literal

from pydantic import Field

from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.input.schema import Count, PieceName, Schema


class PieceAsk(Schema):
    """A question about one combatant."""

    piece: PieceName = Field(title="Who")


class PaceAsk(PieceAsk):
    """A move, by its pace or its inches."""

    pace: Literal["walk", "run"] | None = Field(None, title="Pace")
    inches: Count | None = Field(None, title="Inches of movement")


def check_one_of(ask: Schema, first: str, second: str) -> None:
    """Insist on exactly one of two keys."""
    given = ask.as_data()
    if first in given and second in given:
        raise ScenarioError(f"ask: {first} and {second} are both given. Give only one.")
    if first not in given and second not in given:
        raise MissingInputError(f"ask: give {first} or {second}.")
