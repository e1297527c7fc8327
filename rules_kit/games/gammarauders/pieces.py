"""The pieces on a board: who owns them, and what they hold."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.board.grid import Grid
from rules_kit.core.board.reach import reach
from rules_kit.core.errors import MissingInputError, ScenarioError, quoted
from rules_kit.core.game import Piece, Position
from rules_kit.core.input.schema import Count, Name, fold

from .units import (
    MONSTERS,
    MOST_PODS,
    POPCORN,
    UNITS,
    WEAPON_KEYS,
    Armed,
    ArmyCards,
    PopcornKind,
    PopcornList,
    Weapon,
)

Kind = Literal["bioborg", "gammasaurus", PopcornKind, "fortress", "mine", "pod"]


class GammaPiece(Armed, Piece):
    """A Bioborg, a unit of Popcorn, a Fortress, a Mine or a heap of loose Pods."""

    kind: Kind = Field(title="Kind")
    side: Name | None = Field(None, title="Player")
    carrying_pod: bool = Field(False, title="Carrying a Pod")
    escort: PopcornList = Field((), title="Escort")
    prone: bool = Field(False, title="Prone")
    pods: Count = Field(0, title="Pods")
    weapon_range: Count = Field(0, title="Weapon range")
    other_weapons: Annotated[tuple[Weapon, ...], Field(max_length=limits.DICE)] = Field(
        (), title="Another weapon"
    )
    mounts: Count | None = Field(None, title="Weapon mounts")
    stunned: bool = Field(False, title="Stunned by an unarmed battle")
    ram_stunned: bool = Field(False, title="Stunned by its own ram")
    passed: bool = Field(False, title="Its player has passed")
    trashed: bool = Field(False, title="Trashed")
    flying: bool = Field(False, title="Flies")
    disarmed: bool = Field(False, title="No weapons left")
    army_cards: ArmyCards = Field((), title="Its player's Army cards")
    attacked: bool = Field(False, title="Has attacked this turn")
    escort_attacked: PopcornList = Field((), title="Escort that has attacked")
    move_over: bool = Field(False, title="Its move is over this turn")
    new_stuns: Annotated[tuple[Literal["stunned", "ram_stunned"], ...], Field(max_length=2)] = Field(
        (), title="Stuns that date from this turn"
    )

    @property
    def weapons(self) -> list[Weapon]:
        """All that it has mounted."""
        first = Weapon.model_validate({key: getattr(self, key) for key in Weapon.model_fields})
        return [weapon for weapon in (first, *self.other_weapons) if weapon.weapon is not None]

    @property
    def has_open_mount(self) -> bool:
        """One whose mounts are not given is taken to have room."""
        return self.mounts is None or len(self.weapons) < self.mounts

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
    def capacity(self) -> int:
        """The most Pods that it can hold."""
        if self.kind in POPCORN and POPCORN[self.kind].carries_pod:
            return 1
        if self.kind in MONSTERS or self.is_standing_fortress:
            return MOST_PODS
        return 0

    @property
    def room(self) -> int:
        """How many more Pods it can take."""
        return max(0, self.capacity - self.held)

    @property
    def is_standing_fortress(self) -> bool:
        return self.kind == "fortress" and not self.trashed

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

TURN_KEYS = ("attacked", "escort_attacked", "move_over", "new_stuns")
"""What a piece remembers until the next turn."""
_MONSTER = (
    "escort", "pods", *WEAPON_KEYS, "weapon_range", "other_weapons", "mounts", "prone", "stunned",
    "ram_stunned", *TURN_KEYS,
)  # fmt: skip
KEYS: Mapping[str, tuple[str, ...]] = {
    "bioborg": ("side", *_MONSTER, "flying", "disarmed", "army_cards", "passed", "carrying_pod"),
    "gammasaurus": (*_MONSTER, "carrying_pod"),
    **dict.fromkeys(POPCORN, ("side", "carrying_pod", "passed", "prone", "attacked", "move_over")),
    "fortress": ("side", "pods", *WEAPON_KEYS, "weapon_range", "army_cards", "trashed"),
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


def own_fortress(position: GammaPosition, piece: GammaPiece) -> GammaPiece | None:
    """Its player's Fortress, standing or trashed. Of several, the one in its own space."""
    fortresses = [friend for friend in friends(position, piece) if friend.kind == "fortress"]
    here = [fortress for fortress in fortresses if fortress.at == piece.at]
    return next(iter(here or fortresses), None)


def shelter(position: GammaPosition, piece: GammaPiece) -> GammaPiece | None:
    """Its player's standing Fortress, if the piece is in that space."""
    fortress = own_fortress(position, piece)
    if fortress and fortress.at == piece.at and not fortress.trashed:
        return fortress
    return None


def has_passed(position: GammaPosition, piece: GammaPiece) -> bool:
    """A player passes with all of their pieces at once."""
    return any(friend.passed for friend in friends(position, piece))


def pod_stores(position: GammaPosition, piece: GammaPiece) -> list[GammaPiece]:
    """The Bioborg and Fortress from which this piece's player can burn Pods."""
    stores = (friend for friend in friends(position, piece) if friend.kind in (*MONSTERS, "fortress"))
    return [store for store in stores if not store.ram_stunned and not store.trashed]


def neighbours(grid: Grid, space: str) -> tuple[str, ...]:
    """The spaces that share an edge with this one. Squares that meet at a corner do not."""
    return grid.neighbours(space, diagonals=False)


def within(position: GammaPosition, space: str, spaces: int) -> dict[str, int]:
    """Every space this near, with its distance. Terrain does not matter."""
    grid = position.grid
    return reach(space, lambda here: ((there, 1) for there in neighbours(grid, here)), spaces).costs


def apart(position: GammaPosition, start: str, end: str) -> int | None:
    """The same distance to one space, unless no chain of areas leads there."""
    try:
        return position.grid.distance(start, end, diagonals=False)
    except ScenarioError:
        return None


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
