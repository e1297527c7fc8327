"""What a combatant is in both conversions, and how many inches it moves."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from rules_kit.core.errors import MissingInputError, ScenarioError, quoted
from rules_kit.core.game import Piece, Position
from rules_kit.core.input.schema import Count, PieceName, Schema
from rules_kit.core.ruling import Step
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input
from rules_kit.core.words import counted

INCHES_PER_DISTANCE = {"walk": 2, "run": 3}
POWERS = {"swim": "Swim", "flight": "In flight", "ignore-terrain": "Ignores terrain as it moves"}


class Combatant(Piece):
    """A monster or character."""

    distance: Count | None = Field(None, title="Distance")
    powers: Annotated[tuple[Literal["swim", "flight", "ignore-terrain"], ...], Field(title="Powers")] = ()

    @property
    def spaces(self) -> tuple[str, ...]:
        """Where it stands; nowhere if it is off the board."""
        return (self.at,) if self.at else ()

    @property
    def ignores_terrain(self) -> bool:
        return "ignore-terrain" in self.powers

    @property
    def afloat(self) -> str:
        """Why water does not leave it prone, or nothing if it does."""
        return "can swim" if "swim" in self.powers else "is in flight" if "flight" in self.powers else ""


C = TypeVar("C", bound=Combatant)
COMBATANT_FORM = (Input("distance", span=(1, 10)), Input("powers", options=POWERS))


class PieceAsk(Schema):
    """A question about one combatant."""

    piece: PieceName = Field(title="Who")


class PaceAsk(PieceAsk):
    """A move, by its pace or its inches."""

    pace: Literal["walk", "run"] | None = Field(None, title="Pace")
    inches: Count | None = Field(None, title="Inches of movement")


def one_of(ask: Schema, first: str, second: str) -> None:
    """Insist on exactly one of two keys."""
    given = ask.as_data()
    if first in given and second in given:
        raise ScenarioError(f"ask: {first} and {second} are both given. Give only one.")
    if first not in given and second not in given:
        raise MissingInputError(f"ask: give {first} or {second}.")


def in_inches(number: int) -> str:
    return counted(number, "inch", "inches")


def inches_moved(piece: Combatant, ask: PaceAsk) -> tuple[int, list[Step]]:
    """The inches of a move, before either conversion."""
    one_of(ask, "pace", "inches")
    if ask.pace is None:
        return ask.inches or 0, []
    if piece.distance is None:
        raise MissingInputError(f"piece {quoted(piece.name)} needs a distance to {ask.pace}, such as 3.")
    inches = piece.distance * INCHES_PER_DISTANCE[ask.pace]
    text = f"With Distance {piece.distance}, {piece.name} {ask.pace}s {in_inches(inches)}."
    return inches, [Step("tbs.assume.pace", text)]


def standing(position: Position[C], name: str) -> C:
    """The named piece, which must be on the board."""
    piece = position.piece(name)
    if not piece.spaces:
        raise MissingInputError(f'piece {quoted(name)} is not on the board. Give it a place, like at = "A1".')
    return piece


def named(position: Position[C], place: str) -> C | None:
    """The piece that a place means: the one of that name, or the one standing there."""
    if any(piece.name == place for piece in position.pieces):
        return standing(position, place)
    return holders(position).get(place)


def spaces_of(position: Position[C], place: str) -> tuple[str, ...]:
    """The spaces of a named piece, or else the one named space."""
    piece = named(position, place)
    return piece.spaces if piece and piece.name == place else (place,)


def holders(position: Position[C], but: Combatant | None = None) -> dict[str, C]:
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


def placed(position: Position[C], piece: C, keys: Mapping[str, Any]) -> Changes:
    """The change that gives a piece these keys."""
    return {("piece", position.index(piece.name)): piece.as_data() | dict(keys)}
