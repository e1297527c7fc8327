"""What a reader asks about a move."""

from typing import Annotated, Literal

from pydantic import Field

from rules_kit.core.input.schema import Count, PieceName, Schema, SpaceName

from ..choices import Choices
from ..state import Pool

Via = Annotated[tuple[SpaceName, ...], Field(max_length=4)]


class Edition(Schema):
    """The switch between a rule as it stands and as it was printed."""

    errata: bool = Field(default=True, title="With the errata")


class Terms(Edition):
    """What the reader sets about an advance, because no source gives it or the choice is a player's."""

    hurdle: Literal["blocked", "slowed"] | None = Field(
        default=None, title="On your card, Hurdle leaves other units"
    )
    speed_bump: Annotated[int, Field(ge=0, le=3)] | None = Field(
        default=None, title="On your card, Speed Bump gives this many spaces"
    )
    flip_first: bool = Field(default=True, title="Put the fire out before Grappler acts")


class Aim(Terms):
    """What an Action is used on, and where it puts a model."""

    target: PieceName | None = Field(default=None, title="Used on")
    bring: PieceName | None = Field(default=None, title="Bring into play")
    to: SpaceName | None = Field(default=None, title="To")


class AdvanceAsk(Terms):
    piece: PieceName = Field(title="Who advances")
    to: SpaceName | None = Field(default=None, title="To")
    via: Via = Field(default=(), title="By way of")
    choices: Choices


class StepAsk(Edition):
    piece: PieceName = Field(title="Who steps")
    dice: Pool = Field(title="Action Dice to spend")
    to: SpaceName | None = Field(default=None, title="To")
    via: Via = Field(default=(), title="By way of")
    choices: Choices


class PlaceAsk(Edition):
    piece: PieceName = Field(title="Who is placed")
    spaces: Count = Field(title="Within this many spaces")
    to: SpaceName | None = Field(default=None, title="To")
    choices: Choices
