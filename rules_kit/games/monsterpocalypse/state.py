"""The `[state]` table: whose turn it is, how far it has got, and each player's dice."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position, StateKey
from rules_kit.core.input.schema import Name, Schema, fold

from .pieces import Piece, sides_of

SUPPLY = 10
"""Each player owns ten Action Dice and ten Power Dice."""
Pool = Annotated[int, Field(ge=0, le=SUPPLY)]
Activation = Literal["unit", "monster"]
Phase = Literal["spawn", "power", "advancement", "attack", "push"]
Used = Annotated[tuple[Name, ...], Field(max_length=limits.PIECES)]


class PlayerState(Schema):
    """One player's dice. The Monster Pool holds the Action Dice that the Unit Pool does not."""

    unit_pool: Pool | None = None
    power_pool: Pool | None = None


class GameState(Schema):
    """What outlasts a question. A pool that is left out is not counted."""

    side: Name | None = None
    activation: Activation | None = None
    phase: Phase | None = None
    used: Used = ()
    roll_winner: Name | None = None
    """The side that won the set-up roll. It is kept only until the game begins."""
    players: Annotated[dict[str, PlayerState], Field(max_length=limits.PIECES)] = Field(default_factory=dict)

    @field_validator("players")
    @classmethod
    def _by_side(cls, players: dict[str, PlayerState], info: ValidationInfo) -> dict[str, PlayerState]:
        """Spell each side as its pieces do."""
        pieces = info.context["pieces"] if info.context else ()
        spelt = {fold(piece.side): piece.side.casefold() for piece in pieces if piece.side}
        by_side = {spelt.get(fold(side), side.strip().casefold()): player for side, player in players.items()}
        if len(by_side) < len(players):
            raise ScenarioError("one side is given twice.")
        return by_side


def opponent_of(position: Position[Piece], side: str) -> str:
    """The other player, who may have no piece in the scenario."""
    others = (one for one in (*sides_of(position), *position.state.players) if one != side)
    return next(others, "opponent")


def _rest_of_ten(dice: object, *_: object) -> object:
    """What a reader has typed may not be a number yet. The ask's own checks refuse it."""
    return SUPPLY - dice if isinstance(dice, int) else dice


def action_pool_key(side: str, activation: str) -> StateKey:
    """The home of an ask key that counts a player's Unit Pool or Monster Pool."""
    path = ("players", side, "unit_pool")
    return StateKey(path, _rest_of_ten, _rest_of_ten) if activation == "monster" else StateKey(path)


def power_pool_key(side: str) -> StateKey:
    return StateKey(("players", side, "power_pool"))
