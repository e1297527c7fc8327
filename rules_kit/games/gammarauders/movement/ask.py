"""What a reader says about a move."""

from typing import Annotated, Literal

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.input.schema import PieceName, Schema, SpaceName
from rules_kit.core.scenario import Changes

from ..first_edition import AsIn1987
from ..units import MOST_PODS

PodNumber = Annotated[int, Field(ge=1, le=MOST_PODS)]
PieceNames = Annotated[tuple[PieceName, ...], Field(max_length=limits.PIECES)]


class MoveAsk(Schema):
    """Where can this piece go?"""

    piece: PieceName = Field(title="Piece to move")
    to: SpaceName | None = Field(None, title="Move to")
    stand: Literal["points", "pod"] = Field("points", title="Stand up by")
    pick_up: PieceName | None = Field(None, title="Pick up on the way")
    help_up: PieceName | None = Field(None, title="Help up on the way")
    take_from: PieceName | None = Field(None, title="Take Pods from")
    take: PodNumber | None = Field(None, title="Pods to take, at most")
    give_to: PieceName | None = Field(None, title="Hand Pods to")
    give: PodNumber | None = Field(None, title="Pods to hand over, at most")
    give_first: bool = Field(False, title="Hand over before picking up")
    together: bool = Field(False, title="Like units go with it")
    leave_from: PieceNames = Field((), title="Leave to pass from")
    as_in_1987: AsIn1987 = False


def ask_to_move(piece: str) -> Changes:
    """The changes that ask where this piece can go."""
    return {"question": "move", "ask": {"piece": piece}}
