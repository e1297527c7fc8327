"""The pieces on a board: who owns them, what they hold and how they look."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.errors import MissingInputError, ScenarioError, quoted
from rules_kit.core.game import Piece, Position
from rules_kit.core.input.schema import Count, Name, fold
from rules_kit.core.pictures import Figure, Token
from rules_kit.core.ui import Input
from rules_kit.core.words import listed

from .units import MONSTERS, POPCORN, UNITS, PopcornKind, can_fall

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
        return max(self.pods, self.carrying_pod, self.kind == "pod")

    @property
    def fights(self) -> bool:
        return self.kind not in ("mine", "pod")

    @property
    def label(self) -> str:
        return UNITS[self.kind].label if self.kind in UNITS else self.kind.title()


GammaPosition = Position[GammaPiece]

_ARMS = ("pods", "weapon", "weapon_range", "mounts", "prone", "stunned", "ram_stunned")
_KEYS: Mapping[str, tuple[str, ...]] = {
    "bioborg": ("side", "escort", *_ARMS, "passed", "carrying_pod"),
    "gammasaurus": ("escort", *_ARMS, "carrying_pod"),
    **dict.fromkeys(POPCORN, ("side", "carrying_pod", "passed", "prone")),
    "fortress": ("side", "pods", "weapon", "trashed"),
    "mine": ("side",),
    "pod": ("pods",),
}
_FIGURES: Mapping[str, Figure] = {
    "bioborg": "monster", "gammasaurus": "monster", "soldier": "soldier", "veteran": "veteran",
    "hover-tank": "tank", "transport": "truck", "thunder-tube": "cannon", "gamma-jet": "jet",
    "fortress": "fortress", "mine": "mine", "pod": "pod",
}  # fmt: skip
_SPANS = {"escort": (0, 8), "pods": (0, 10), "weapon": (0, 12), "weapon_range": (0, 4), "mounts": (0, 8)}

STOCK: Mapping[str, Mapping[str, Any]] = {
    "Bioborg (practice figures)": {"name": "Bioborg", "kind": "bioborg", "weapon": 4, "mounts": 4, "pods": 2},
    **{unit.label: {"name": unit.label, "kind": kind} for kind, unit in POPCORN.items()},
    "Fortress (practice figures)": {"name": "Fortress", "kind": "fortress", "weapon": 4},
    "Gammasaurus (practice figures)": {
        "name": "Gammasaurus",
        "kind": "gammasaurus",
        "weapon": 9,
        "mounts": 6,
    },
    "Mine": {"name": "Mine", "kind": "mine"},
    "Pod": {"name": "Pod", "kind": "pod"},
}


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


def check(position: GammaPosition) -> None:
    """Refuse a key that a kind of piece cannot have, and two Fortresses in one space."""
    for piece in position.pieces:
        allowed = ("name", "at", "kind", *_KEYS[piece.kind])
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


def token(position: GammaPosition, piece: GammaPiece) -> Token:
    """A piece's badge counts its Pods."""
    states = {
        "prone": piece.prone and can_fall(piece.kind, piece.name),
        "trashed": piece.trashed,
        "stunned": piece.stunned or piece.ram_stunned,
        "passed": piece.passed,
        f"+{len(piece.escort)} Popcorn": bool(piece.escort),
    }
    return Token(
        piece.name,
        _FIGURES[piece.kind],
        (piece.at,) if piece.at else (),
        side="Wild" if piece.kind == "gammasaurus" else piece.side or "",
        badge=f"{piece.held}P" if piece.held > (piece.kind == "pod") else "",
        state=next((state for state, holds in states.items() if holds), ""),
    )


def piece_form(position: GammaPosition, piece: GammaPiece) -> list[Input]:
    """The keys that this kind of piece can have."""
    useful = {"carrying_pod": piece.kind in POPCORN, "prone": piece.kind == "bioborg" or piece.prone}
    keys = [key for key in _KEYS[piece.kind] if useful.get(key, True)]
    labels = {kind: unit.label for kind, unit in POPCORN.items()}
    inputs = [Input(key, options=labels if key == "escort" else None, span=_SPANS.get(key)) for key in keys]
    return [Input("kind", options=labels), *inputs] if piece.kind in POPCORN else inputs


def options(pieces: list[GammaPiece]) -> dict[str, str]:
    """Pieces as the options of a control."""
    return {piece.name: piece.name for piece in pieces}


def of_kind(position: GammaPosition, *kinds: str) -> list[GammaPiece]:
    """The pieces on the board that are of these kinds."""
    return [piece for piece in position.pieces if piece.at and piece.kind in kinds]


def asked(position: GammaPosition, key: str) -> GammaPiece | None:
    """The piece that an ask key names, while the ask may still be incomplete."""
    name = fold(str(position.scenario.get(("ask", key), "")))
    return next((piece for piece in position.pieces if fold(piece.name) == name), None)


def fill(position: GammaPosition, key: str, candidates: list[GammaPiece]) -> dict[str, str]:
    """Put the first candidate in an ask key that is still empty."""
    empty = position.scenario.get(("ask", key)) is None
    return {f"ask.{key}": candidates[0].name} if empty and candidates else {}


def unit_form(position: GammaPosition) -> list[Input]:
    """The control for a question about any one piece that moves."""
    return [Input("ask.piece", options=options(of_kind(position, *UNITS)))]


def first_unit(position: GammaPosition) -> dict[str, str]:
    """Ask about the first piece that moves, if none is named yet."""
    return fill(position, "piece", of_kind(position, *UNITS))


def defaults(position: GammaPosition, **keys: object) -> dict[str, object]:
    """Values for those of these ask keys that are still empty."""
    return {f"ask.{key}": value for key, value in keys.items() if position.scenario.get(("ask", key)) is None}


def names(pieces: list[GammaPiece]) -> str:
    """Pieces in words."""
    return listed(piece.name for piece in pieces)
