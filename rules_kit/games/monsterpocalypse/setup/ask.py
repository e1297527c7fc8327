"""What the question `set-up` takes."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from rules_kit.core.input.schema import Name, PieceName, Schema, SpaceName, match

ROLL_DICE = 5
"""The Action Dice that each player rolls for set-up."""
Edge = Literal["N", "E", "S", "W"]
_TypedEdge = Annotated[Edge, BeforeValidator(lambda typed: match("edge", typed, get_args(Edge)))]
_Strikes = Annotated[int, Field(ge=0, le=2 * ROLL_DICE)]


class SetUpAsk(Schema):
    """The position says how far set-up has got. The ask gives the roll, or the next model and its place."""

    strikes: dict[Name, _Strikes] = Field(default_factory=dict, title="Strikes in the set-up roll")
    roll_winner: Name | None = Field(default=None, title="Winner of the set-up roll")
    back_edges: dict[Name, _TypedEdge] = Field(default_factory=dict, title="Back edges")
    piece: PieceName | None = Field(default=None, title="Place")
    to: SpaceName | None = Field(default=None, title="Its top left goes on")
