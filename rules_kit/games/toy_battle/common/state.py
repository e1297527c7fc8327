"""The `[state]` of a game of Tag, our own exercise: whose turn it is, what they have done, and the score."""

from typing import Annotated

from pydantic import Field, ValidationInfo, field_validator

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.game import Position
from rules_kit.core.input.schema import Name, Schema, match

from .combatant import C


def _spelt(name: str, info: ValidationInfo) -> str:
    """A player's name, spelt as its piece's is."""
    return match("piece", name, [piece.name for piece in info.context["pieces"]]) if info.context else name


class PlayerState(Schema):
    score: Annotated[int, Field(ge=0)] = 0


class TagState(Schema):
    """Every piece is a player, and they take their turns in the order in which they are listed."""

    turn: Name | None = None
    """Whose turn it is. Without it there is no game."""
    moved: bool = False
    round: Annotated[int, Field(ge=1)] = 1
    rounds: Annotated[int, Field(ge=1, le=limits.FIGURE)] = 3
    players: Annotated[dict[str, PlayerState], Field(max_length=limits.PIECES)] = Field(default_factory=dict)

    @field_validator("turn")
    @classmethod
    def _a_piece(cls, name: str | None, info: ValidationInfo) -> str | None:
        return name and _spelt(name, info)

    @field_validator("players")
    @classmethod
    def _by_piece(cls, players: dict[str, PlayerState], info: ValidationInfo) -> dict[str, PlayerState]:
        by_piece = {_spelt(name, info): player for name, player in players.items()}
        if len(by_piece) < len(players):
            raise ScenarioError("one player is given twice.")
        return by_piece

    @property
    def is_over(self) -> bool:
        return self.round > self.rounds


def in_game(position: Position[C]) -> bool:
    return position.state.turn is not None


def scores(position: Position[C]) -> dict[str, int]:
    """Each player's points, in the order of their turns."""
    players = position.state.players
    return {piece.name: players.get(piece.name, PlayerState()).score for piece in position.pieces}


def next_round_of(position: Position[C], name: str) -> int:
    """The round of a piece's present turn, or else of its next."""
    state: TagState = position.state
    has_played = position.index(name) < position.index(str(state.turn))
    return state.round + 1 if has_played else state.round


def check_players(position: Position[C]) -> None:
    """Refuse pieces that could not play Tag."""
    if len(position.pieces) < 2:
        raise ScenarioError("a game of Tag needs at least two pieces.")
    for piece in position.pieces:
        if not piece.spaces or piece.distance is None:
            raise ScenarioError(f"piece {quoted(piece.name)} needs a place and a distance to play Tag.")


def check_game(position: Position[C]) -> None:
    """Refuse a game that could not be played to its end."""
    if not position.state.model_fields_set:
        return
    if not in_game(position):
        raise ScenarioError("state: give turn, the name of the piece whose turn it is.")
    check_players(position)
