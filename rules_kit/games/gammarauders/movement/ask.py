"""What a reader says about a move."""

from typing import Literal

from pydantic import Field

from rules_kit.core.input.schema import PieceName, Schema, SpaceName
from rules_kit.core.scenario import Changes


class MoveAsk(Schema):
    """Where can this piece go?"""

    piece: PieceName = Field(title="Piece to move")
    to: SpaceName | None = Field(None, title="Move to")
    stand: Literal["points", "pod"] = Field("points", title="Stand up by")
    pick_up: PieceName | None = Field(None, title="Pick up on the way")
    help_up: PieceName | None = Field(None, title="Help up on the way")


def ask_to_move(piece: str) -> Changes:
    """The changes that ask where this piece can go."""
    return {"question": "move", "ask": {"piece": piece}}
