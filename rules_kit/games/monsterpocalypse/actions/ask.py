"""What a reader asks about an Action."""

from typing import Annotated, Literal

from pydantic import Field

from rules_kit.core.input.schema import Name, PieceName

from ..choices import Choices
from ..movement.ask import Aim
from ..state import Activation, Phase, Pool


class ActionAsk(Aim):
    """One use of an Action. A condition that is left out is taken to be met."""

    piece: PieceName = Field(title="Who acts")
    action: Name = Field(title="Action")
    side: Name | None = Field(default=None, title="Whose turn")
    activation: Activation | None = Field(default=None, title="Activation")
    phase: Phase | None = Field(default=None, title="Phase")
    pool: Pool | None = Field(default=None, title="Action Dice in the active pool")
    used: Annotated[int, Field(ge=0, le=2)] = Field(default=0, title="Times already used this activation")
    swap_with: PieceName | None = Field(default=None, title="Changes places with")
    die_to: Literal["unit-pool", "monster-pool", "dice-well", "power-pool"] | None = Field(
        default=None, title="Move their die to the"
    )
    enemy_unit_pool: Pool | None = Field(default=None, title="Action Dice in their Unit Pool")
    choices: Choices


INPUTS = {
    "target": "a target",
    "bring": "a model from reserves",
    "to": "a space",
    "swap_with": "a second building",
    "die_to": "a place for a die",
    "enemy_unit_pool": "the other player's dice",
}
"""The keys that only some Actions take."""
