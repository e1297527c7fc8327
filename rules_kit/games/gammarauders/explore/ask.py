"""What a reader asks about a piece's options, and about the danger that it is in."""

from pydantic import Field

from rules_kit.core.input.schema import PieceName, Schema, SpaceName


class Allowed(Schema):
    """The unofficial options that are in play. In a whole game the state says so instead."""

    ramming: bool = Field(True, title="Ramming Speed is in play")
    unarmed_attacks: bool = Field(True, title="The unarmed option is in play")


class OptionsAsk(Allowed):
    """What can this piece attack, and which is best?"""

    piece: PieceName = Field(title="Who attacks")
    to: SpaceName | None = Field(None, title="After moving to")


class DangerAsk(Allowed):
    """Where is this piece safe?"""

    piece: PieceName = Field(title="Who is in danger")
