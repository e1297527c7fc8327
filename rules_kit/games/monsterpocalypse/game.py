"""Monsterpocalypse, as the rest of the book sees it."""

from collections.abc import Sequence
from typing import Any

from rules_kit.core.board.terrain import Terrain
from rules_kit.core.game import Game, Position
from rules_kit.core.ui import Input

from .battlefield import check_position, token_of
from .cards import known_cards
from .pieces import Piece, model_of
from .specials import specials, standard_name
from .ui.attack import QUESTIONS
from .ui.deeds import QUESTIONS as GROUND_QUESTIONS
from .ui.turn import TURN

TERRAIN = (
    Terrain(".", "open", "street"),
    Terrain("F", "rough", "rough"),
    Terrain("W", "impassable", "water"),
)

STOCK: dict[str, dict[str, Any]] = {
    "Red monster": {"name": "Red", "kind": "monster", "side": "red", "practice": True},
    "Blue monster": {"name": "Blue", "kind": "monster", "side": "blue", "practice": True},
    "Building": {"name": "Tower", "kind": "building", "practice": True},
    "Red unit": {"name": "Red unit", "kind": "unit", "side": "red", "practice": True},
    "Blue unit": {"name": "Blue unit", "kind": "unit", "side": "blue", "practice": True},
    "Hazard": {"name": "Fire", "kind": "hazard"},
    "Rubble": {"name": "Rubble", "kind": "rubble"},
    "Asset": {"name": "Crate", "kind": "asset", "practice": True},
}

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
    known = {name: name for name, card in known_cards().items() if card.kind == model.kind}
    shown = model.piece.as_data() | model.form.as_data()
    spelt = {standard_name(name): name for name in (*specials(), *model.form.rules)}
    options = {
        "rules": {spelt[name]: name for name in sorted(spelt)},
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
