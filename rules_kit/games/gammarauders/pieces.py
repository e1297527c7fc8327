"""The pieces on a board: who owns them, and what they hold."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.errors import MissingInputError, ScenarioError, quoted
from rules_kit.core.events import Changed, Event
from rules_kit.core.game import Piece, Position
from rules_kit.core.input.schema import Count, Name, fold

from .units import MONSTERS, POPCORN, UNITS, PopcornKind

Kind = Literal["bioborg", "gammasaurus", PopcornKind, "fortress", "mine", "pod"]


class GammaPiece(Piece):
    """A Bioborg, a unit of Popcorn, a Fortress, a Mine or a heap of loose Pods."""

    kind: Kind = Field(title="Kind")
    side: Name | None = Field(None, title="Player")
    carrying_pod: bool = Field(False, title="Carrying a Pod")
    escort: Annotated[tuple[PopcornKind, ...], Field(max_length=limits.PIECES)] = Field((), title="Escort")
    prone: bool = Field(False, title="Prone")
    pods: Count = Field(0, title="Pods")
    weapon: Count | None = Field(None, title="Weapon value")
    weapon_range: Count = Field(0, title="Weapon range")
    mounts: Count | None = Field(None, title="Weapon mounts")
    stunned: bool = Field(False, title="Stunned by an unarmed battle")
    ram_stunned: bool = Field(False, title="Stunned by its own ram")
    passed: bool = Field(False, title="Its player has passed")
    trashed: bool = Field(False, title="Trashed")

    @property
    def space(self) -> str:
        """Where it stands, for a question that needs to know."""
        if self.at is None:
            raise MissingInputError(f'piece {quoted(self.name)} needs a space, such as at = "A1".')
        return self.at

    @property
    def held(self) -> int:
        """The Pods that it holds. A loose Pod is a heap of at least one."""
        if self.carrying_pod or self.kind == "pod":
            return max(self.pods, 1)
        return self.pods

    @property
    def is_carrier(self) -> bool:
        """Whether it is Popcorn that holds a Pod, and is of a kind that can."""
        return self.carrying_pod and self.kind in POPCORN and POPCORN[self.kind].carries_pod

    @property
    def player(self) -> str:
        """Who chooses for it: its side, or where it has none, its own name."""
        return self.side or self.name

    @property
    def fights(self) -> bool:
        return self.kind not in ("mine", "pod")

    @property
    def label(self) -> str:
        return UNITS[self.kind].label if self.kind in UNITS else self.kind.title()


GammaPosition = Position[GammaPiece]

_ARMS = ("pods", "weapon", "weapon_range", "mounts", "prone", "stunned", "ram_stunned")
KEYS: Mapping[str, tuple[str, ...]] = {
    "bioborg": ("side", "escort", *_ARMS, "passed", "carrying_pod"),
    "gammasaurus": ("escort", *_ARMS, "carrying_pod"),
    **dict.fromkeys(POPCORN, ("side", "carrying_pod", "passed", "prone")),
    "fortress": ("side", "pods", "weapon", "trashed"),
    "mine": ("side",),
    "pod": ("pods",),
}
"""The keys that each kind of piece can have, besides its name, kind and space."""


def rivals(one: GammaPiece, other: GammaPiece) -> bool:
    """Whether two pieces belong to different players. Nobody owns the Gammasaurus, or two Bioborgs."""
    kinds = {one.kind, other.kind}
    if one.name == other.name or "pod" in kinds:
        return False
    if "gammasaurus" in kinds or (kinds == {"bioborg"} and not one.side and not other.side):
        return True
    return fold(one.side or "") != fold(other.side or "")


def enemies(position: GammaPosition, piece: GammaPiece) -> list[GammaPiece]:
    """The rival pieces on the board that can fight."""
    return [other for other in position.pieces if other.at and other.fights and rivals(piece, other)]


def friends(position: GammaPosition, piece: GammaPiece) -> list[GammaPiece]:
    """The same player's pieces on the board that can fight, this one first."""
    others = [other for other in position.pieces if other.at and other.fights and other is not piece]
    return [piece, *(other for other in others if not rivals(piece, other))]


def has_passed(position: GammaPosition, piece: GammaPiece) -> bool:
    """A player passes with all of their pieces at once."""
    return any(friend.passed for friend in friends(position, piece))


def pod_stores(position: GammaPosition, piece: GammaPiece) -> list[GammaPiece]:
    """The Bioborg and Fortress from which this piece's player can burn Pods."""
    stores = (friend for friend in friends(position, piece) if friend.kind in (*MONSTERS, "fortress"))
    return [store for store in stores if not store.ram_stunned]


def weapon_leaves(piece: GammaPiece, cause: str) -> list[Event]:
    """The events by which a piece loses the weapon that it fights with, if the scenario gives one."""
    events: list[Event] = []
    if piece.weapon is not None:
        events.append(Changed(piece.name, "weapon", None, cause))
    if piece.weapon_range:
        events.append(Changed(piece.name, "weapon_range", None, cause))
    return events


def check_pieces(position: GammaPosition) -> None:
    """Refuse a key that a kind of piece cannot have, and two Fortresses in one space."""
    for piece in position.pieces:
        allowed = ("name", "at", "kind", *KEYS[piece.kind])
        for key, value in piece:
            if value and key not in allowed:
                raise ScenarioError(
                    f"piece {quoted(piece.name)}: a {piece.label} cannot have {key}. "
                    f"Allowed: {', '.join(allowed)}."
                )
    homes = Counter(piece.at for piece in position.pieces if piece.kind == "fortress" and piece.at)
    for space, number in homes.items():
        if number > 1:
            raise ScenarioError(
                f"{space} holds {number} Fortresses. Players may share a tile, but not a city."
            )


def of_kind(position: GammaPosition, *kinds: str) -> list[GammaPiece]:
    """The pieces on the board that are of these kinds."""
    return [piece for piece in position.pieces if piece.at and piece.kind in kinds]
