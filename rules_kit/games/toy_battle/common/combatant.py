"""What a combatant is in both conversions, and how one is found in a position."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from rules_kit.core.errors import MissingInputError, ScenarioError, quoted
from rules_kit.core.game import Piece, Position
from rules_kit.core.input.schema import Count
from rules_kit.core.ruling import Step


class Combatant(Piece):
    """A monster or character."""

    distance: Count | None = Field(None, title="Distance")
    powers: Annotated[tuple[Literal["swim", "flight", "ignore-terrain"], ...], Field(title="Powers")] = ()

    @property
    def spaces(self) -> tuple[str, ...]:
        """Where it stands; nowhere if it is off the board."""
        return (self.at,) if self.at else ()

    @property
    def place(self) -> str:
        """The same as a move's `reach` spells it: "C2", or "C2+D2" for two legs."""
        return "+".join(self.spaces)

    @property
    def ignores_terrain(self) -> bool:
        return "ignore-terrain" in self.powers

    @property
    def afloat(self) -> bool:
        """Whether a power saves it from being prone in water."""
        return "swim" in self.powers or "flight" in self.powers


C = TypeVar("C", bound=Combatant)


def water_step(rule: str, piece: Combatant, where: str) -> Step:
    """Whether water leaves a combatant prone. Each conversion has its own rule, and they agree."""
    if not piece.afloat:
        return Step(rule, f"{piece.name} counts as prone {where}.")
    power = "can swim" if "swim" in piece.powers else "is in flight"
    return Step(rule, f"{piece.name} {power}, so is not prone {where}.")


def piece_on_board(position: Position[C], name: str) -> C:
    """The named piece, which must be on the board."""
    piece = position.piece(name)
    if not piece.spaces:
        raise MissingInputError(f'piece {quoted(name)} is not on the board. Give it a place, like at = "A1".')
    return piece


def piece_at(position: Position[C], place: str) -> C | None:
    """The piece that a place means: the one of that name, or the one standing there."""
    if any(piece.name == place for piece in position.pieces):
        return piece_on_board(position, place)
    return occupants(position).get(place)


def spaces_of(position: Position[C], place: str) -> tuple[str, ...]:
    """The spaces of a named piece, or else the one named space."""
    piece = piece_at(position, place)
    return piece.spaces if piece and piece.name == place else (place,)


def occupants(position: Position[C], but: Combatant | None = None) -> dict[str, C]:
    """Who stands on each space."""
    return {space: piece for piece in position.pieces if piece is not but for space in piece.spaces}


def check_apart(pieces: Sequence[Combatant]) -> None:
    """Refuse a position with two pieces in one place."""
    taken: dict[str, str] = {}
    for piece in pieces:
        for space in piece.spaces:
            if taken.setdefault(space, piece.name) != piece.name:
                raise ScenarioError(
                    f"{quoted(taken[space])} and {quoted(piece.name)} are both on {space}. "
                    "Give each its own place."
                )
