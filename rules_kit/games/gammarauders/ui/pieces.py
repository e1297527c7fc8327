"""How the pieces look, and how a reader adds and edits them."""

from collections.abc import Mapping
from typing import Any

from rules_kit.core.pictures import Figure, Token
from rules_kit.core.ui import Input

from ..pieces import KEYS, GammaPiece, GammaPosition
from ..units import MONSTERS, POPCORN, can_fall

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


def token(position: GammaPosition, piece: GammaPiece) -> Token:
    """A piece's badge counts its Pods."""
    states = {
        "prone": piece.prone and can_fall(piece.kind, piece.name),
        "trashed": piece.trashed,
        "stunned": piece.stunned or piece.ram_stunned,
        "passed": piece.passed,
        f"+{len(piece.escort)} Popcorn": bool(piece.escort),
    }
    lone_pod = piece.kind == "pod" and piece.held == 1
    return Token(
        piece.name,
        _FIGURES[piece.kind],
        (piece.at,) if piece.at else (),
        side="Wild" if piece.kind == "gammasaurus" else piece.side or "",
        badge=f"{piece.held}P" if piece.held and not lone_pod else "",
        state=next((state for state, holds in states.items() if holds), ""),
    )


def piece_form(position: GammaPosition, piece: GammaPiece) -> list[Input]:
    """The keys that this kind of piece can have, but for those that would do nothing."""
    keys = list(KEYS[piece.kind])
    if piece.kind in MONSTERS:
        keys.remove("carrying_pod")
    if "prone" in keys and piece.kind != "bioborg" and not piece.prone:
        keys.remove("prone")
    labels = {kind: unit.label for kind, unit in POPCORN.items()}
    inputs = [Input(key, options=labels if key == "escort" else None, span=_SPANS.get(key)) for key in keys]
    return [Input("kind", options=labels), *inputs] if piece.kind in POPCORN else inputs
