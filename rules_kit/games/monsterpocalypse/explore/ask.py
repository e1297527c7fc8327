"""What a reader asks about a piece's options, and about the danger that it is in."""

from pydantic import Field

from rules_kit.core.input.schema import PieceName, Schema, SpaceName

from ..state import Pool


class OptionsAsk(Schema):
    piece: PieceName = Field(title="Who attacks")
    to: SpaceName | None = Field(None, title="After advancing to")
    action_pool: Pool | None = Field(None, title="Action Dice in the active pool")
    power_pool: Pool | None = Field(None, title="Dice in the Power Pool")


class DangerAsk(Schema):
    piece: PieceName = Field(title="Who is in danger")
    action_pool: Pool | None = Field(None, title="The enemy’s Action Dice")
    power_pool: Pool | None = Field(None, title="The enemy’s Power Dice")
