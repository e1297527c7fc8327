"""How the pieces look, and how a reader adds and edits them."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules_kit.core.pictures import Figure, Token
from rules_kit.core.ui import Input

from ..pieces import KEYS, TURN_KEYS, GammaPiece, GammaPosition
from ..sequence import MOVE
from ..units import ARMY_CARDS, MONSTERS, POPCORN, STEADY, can_fall
from .forms import POPCORN_LABELS

_FIGURES: Mapping[str, Figure] = {
    "bioborg": "monster", "gammasaurus": "monster", "soldier": "soldier", "veteran": "veteran",
    "hover-tank": "tank", "transport": "truck", "thunder-tube": "cannon", "gamma-jet": "jet",
    "fortress": "fortress", "mine": "mine", "pod": "pod",
}  # fmt: skip
_ART = {"hover-tank": "tank"}
"""Left to itself, a tank named Scout would be drawn as a soldier."""
_SPANS = {
    "escort": (0, 8), "escort_attacked": (0, 8), "pods": (0, 5), "weapon": (3, 10), "weapon_range": (0, 4),
    "mounts": (0, 8),
}  # fmt: skip
_MOST_USED = ("side", "pods", "weapon", "weapon_range", "mounts")
_OPTIONS = {"escort": POPCORN_LABELS, "escort_attacked": POPCORN_LABELS, "army_cards": ARMY_CARDS}

_BIOBORG = {"kind": "bioborg", "side": "", "weapon": 4, "mounts": 4, "pods": 2}
STOCK: Mapping[str, Mapping[str, Any]] = {
    "Bioborg (practice figures)": {"name": "Bioborg", **_BIOBORG},
    **{unit.label: {"name": unit.label, "kind": kind, "side": ""} for kind, unit in POPCORN.items()},
    "Fortress (practice figures)": {"name": "Fortress", "kind": "fortress", "side": "", "weapon": 4},
    "Gammasaurus (practice figures)": {
        "name": "Gammasaurus",
        "kind": "gammasaurus",
        "weapon": 9,
        "mounts": 6,
    },
    "Mine": {"name": "Mine", "kind": "mine", "side": ""},
    "Pod": {"name": "Pod", "kind": "pod"},
}
PLAYERS = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange")


def named_bioborgs() -> Mapping[str, Mapping[str, Any]]:
    """Those whose name brings a rule."""
    return {f"{name} (practice figures)": {"name": name, **_BIOBORG} for name in ("Hoag", *STEADY)}


def token(position: GammaPosition, piece: GammaPiece) -> Token:
    """A piece as it is drawn, with its Pods and its escort."""
    is_moving_step = position.state.step == MOVE
    states = {
        "prone": piece.prone and can_fall(piece.kind, piece.name),
        "trashed": piece.trashed,
        "stunned": piece.stunned or piece.ram_stunned,
        "passed": piece.passed,
        "moved": piece.move_over and is_moving_step,
        "no weapons": piece.disarmed and not piece.weapons,
        "flies": piece.flying,
    }
    lone_pod = piece.kind == "pod" and piece.held == 1
    return Token(
        piece.name,
        _FIGURES[piece.kind],
        (piece.at,) if piece.at else (),
        side="Wild" if piece.kind == "gammasaurus" else piece.side or "",
        state=next((state for state, holds in states.items() if holds), ""),
        art="rubble" if piece.trashed else _ART.get(piece.kind, ""),
        pods=0 if lone_pod else piece.held,
        escort=tuple(_FIGURES[kind] for kind in piece.escort),
    )


def _other_weapons_form(piece: GammaPiece) -> Iterator[Input]:
    """Each of its other weapons, and a place for one more while it has a mount free."""
    listed = len(piece.other_weapons)
    for index in range(listed):
        for key, words in (("weapon", "value"), ("weapon_range", "range")):
            yield Input(f"other_weapons.{index}.{key}", f"Weapon {index + 2}: {words}", span=_SPANS[key])
    if listed == len(piece.weapons) - 1 and piece.has_open_mount:
        yield Input(f"other_weapons.{listed}.weapon", f"Weapon {listed + 2}: value", span=_SPANS["weapon"])


def piece_form(position: GammaPosition, piece: GammaPiece) -> list[Input]:
    """The keys that this kind of piece can have, but for those that would do nothing."""
    keys = sorted(KEYS[piece.kind], key=lambda key: key not in _MOST_USED)
    if piece.kind in MONSTERS:
        keys = [key for key in keys if key not in ("carrying_pod", "other_weapons")]
    if "prone" in keys and piece.kind != "bioborg" and not piece.prone:
        keys.remove("prone")
    idle = [key for key in TURN_KEYS if key != "attacked" and not getattr(piece, key)]
    if piece.weapon is None:
        idle += [key for key in ("weapon_name", "cancels", "one_shot") if not getattr(piece, key)]
    else:
        idle.append("disarmed")
    inputs = [Input(key, options=_OPTIONS.get(key), span=_SPANS.get(key)) for key in keys if key not in idle]
    if piece.kind in MONSTERS and piece.weapons:
        inputs += _other_weapons_form(piece)
    return [Input("kind", options=POPCORN_LABELS), *inputs] if piece.kind in POPCORN else inputs
