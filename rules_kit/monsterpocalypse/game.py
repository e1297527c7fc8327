"""Monsterpocalypse, as the rest of the book sees it."""

from collections.abc import Sequence
from typing import Any

from ..core.game import Game, Input, Position
from ..core.terrain import Terrain
from .attacks.questions import QUESTIONS
from .battlefield import check_position, token_of
from .figures import models
from .ground.questions import QUESTIONS as GROUND_QUESTIONS
from .ground.table import TURN
from .pieces import Piece, model_of
from .specials import specials

TERRAIN = (
    Terrain(".", "open", "street"),
    Terrain("F", "rough", "rough"),
    Terrain("W", "impassable", "water"),
)

_MONSTER: dict[str, Any] = {
    "kind": "monster",
    "spd": 6,
    "def": 8,
    "health": 11,
    "full_health": 11,
    "hyper_at": 5,
    "brawl": {"action": 7, "boost": 4},
    "blast": {"rng": 5, "action": 6, "boost": 3},
    "power": {"action": 7, "boost": 4},
}
_UNIT: dict[str, Any] = {
    "kind": "unit",
    "cost": 1,
    "spd": 4,
    "def": 2,
    "brawl": {"action": 1, "boost": 1},
    "blast": {"rng": 5, "action": 2, "boost": 1},
}
STOCK: dict[str, dict[str, Any]] = {
    "Red monster": {"name": "Red practice monster", "side": "red", **_MONSTER},
    "Blue monster": {"name": "Blue practice monster", "side": "blue", **_MONSTER},
    "Building": {"name": "Practice tower", "kind": "building", "def": 6},
    "Red unit": {"name": "Red practice unit", "type": "Practice unit", "side": "red", **_UNIT},
    "Blue unit": {"name": "Blue practice unit", "type": "Practice unit", "side": "blue", **_UNIT},
    "Hazard": {"name": "Fire", "kind": "hazard"},
    "Rubble": {"name": "Rubble", "kind": "rubble"},
    "Asset": {"name": "Practice asset", "kind": "asset", "def": 3},
}
"""Practice pieces. Their figures are made up, and come from no card."""

_ATTACKS = ("brawl.action", "brawl.boost", "blast.rng", "blast.action", "blast.boost")
_FIGHTER = ("side", "spd", "def", "rules", *_ATTACKS, "faction", "advanced", "acted", "attacked")
_KEYS = {
    "monster": ("health", "hyper_at", *_FIGHTER, "power.action", "power.boost"),
    "unit": (*_FIGHTER, "type", "elite"),
    "building": ("def", "rules"),
    "asset": ("def", "rules"),
}


def _piece_form(position: Position[Piece], piece: Piece) -> Sequence[Input]:
    model = model_of(piece)
    if model.is_tile:
        return [Input("kind", "Face up", {"hazard": "Hazard", "rubble": "Rubble"})]
    if model.is_objective:
        return [Input("side")] if model.kind == "spawn-point" else []
    known = {name: name for name, card in models().items() if card.kind == model.kind}
    shown = model.piece.as_data() | model.form.as_data()
    options = {
        "rules": {name: name for name in sorted({*specials(), *model.form.rules})},
        "side": {side: side for side in ("red", "blue", piece.side or "red")},
    }
    inputs = [Input("model", options=known)]
    for path in _KEYS[model.kind]:
        table, _, key = path.partition(".")
        default = shown.get(table, {}).get(key) if key else shown.get(table)
        stat = {"action": "Action Dice", "boost": "Boost Dice", "rng": "RNG"}.get(key)
        inputs.append(Input(path, f"{table.title()}: {stat}" if stat else "", options.get(path), default))
    return inputs


GAME = Game(
    id="monsterpocalypse",
    title="Monsterpocalypse",
    grids=("square",),
    terrain=TERRAIN,
    piece=Piece,
    token=lambda _, piece: token_of(model_of(piece)),
    questions={**QUESTIONS, **GROUND_QUESTIONS, "turn": TURN},
    check=check_position,
    stock=STOCK,
    piece_form=_piece_form,
)
