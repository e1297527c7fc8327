"""How a model is drawn, and the form that edits it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from string import digits
from typing import Any

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.spaces import cell
from rules_kit.core.catalogue import data_tables
from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.pictures import Figure, Token
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input
from rules_kit.core.words import sentence

from ..cards import ATTACKS, FIGURES, figure_at, find_card, known_cards
from ..foundations import foundations
from ..geometry import footprint
from ..pieces import Model, Piece, model_of, models_of
from ..specials import specials, standard_name
from .forms import free_name

STOCK: dict[str, dict[str, Any]] = {
    "Red monster": {"name": "Red", "kind": "monster", "side": "red", "practice": True},
    "Blue monster": {"name": "Blue", "kind": "monster", "side": "blue", "practice": True},
    "Building": {"name": "Tower", "kind": "building", "practice": True},
    "Red unit": {"name": "Red unit", "kind": "unit", "side": "red", "practice": True},
    "Blue unit": {"name": "Blue unit", "kind": "unit", "side": "blue", "practice": True},
    "Hazard": {"name": "Fire", "kind": "hazard"},
    "Rubble": {"name": "Rubble", "kind": "rubble"},
    "Asset": {"name": "Crate", "kind": "asset", "practice": True},
    "Red spawn point": {"name": "Red spawn", "kind": "spawn-point", "side": "red"},
    "Blue spawn point": {"name": "Blue spawn", "kind": "spawn-point", "side": "blue"},
    "Activator": {"name": "Activator", "kind": "activator"},
    "Power zone": {"name": "Power zone", "kind": "power-zone"},
    "Negative zone": {"name": "Negative zone", "kind": "negative-zone"},
}
_FIGURES: Mapping[str, Figure] = {
    "unit": "tank", "monster": "monster", "building": "building",
    "hazard": "hazard", "rubble": "rubble", "asset": "asset",
}  # fmt: skip
_MARKERS = {
    "power-zone": "power-zone", "negative-zone": "negative-zone",
    "spawn-point": "spawn", "activator": "activator",
}  # fmt: skip
_ATTACKS = (
    "brawl.action",
    "brawl.boost",
    "brawl.rules",
    "blast.rng",
    "blast.action",
    "blast.boost",
    "blast.rules",
)
_FIGHTER = (
    "side",
    "spd",
    "def",
    "rules",
    *_ATTACKS,
    "faction",
    "agenda",
    "advanced",
    "acted",
    "attacked",
    "cannot",
)
_KEYS = {
    "monster": (
        "health",
        "full_health",
        "hyper_at",
        *_FIGHTER,
        "power.action",
        "power.boost",
        "power.rules",
        "attacks_made",
        "combo_earned",
        "at",
    ),
    "unit": ("cost", *_FIGHTER, "type", "elite", "at"),
    "building": ("def", "rules", "side", "at"),
    "asset": ("def", "rules"),
}
_STATS = {"action": "Action Dice", "boost": "Boost Dice", "rng": "RNG", "rules": "special rules"}


@cache
def known_models() -> Mapping[str, Mapping[str, Any]]:
    """Monsters, then units, then the rest, each by name."""
    order = {"monster": 0, "unit": 1}
    cards = sorted(known_cards().values(), key=lambda card: (order.get(card.kind, 2), card.kind, card.name))
    return {
        f"{card.name} ({card.kind})": {"name": card.name, "model": card.name, "kind": card.kind}
        | ({"side": ""} if card.kind in order else {})
        for card in cards
    }


def put(piece: Piece, space: str, grid: Grid) -> Mapping[str, Any]:
    """A large base stays on the board, and a new building or tile settles on a tapped foundation."""
    model, (column, row) = model_of(piece), cell(space)
    if model.size > 1 and not model.is_fighter and piece.at is None:
        for corner in foundations(grid):
            if space in footprint(corner, model.size):
                return {"at": corner}
    return {"at": grid.at(min(column, grid.width - model.size), min(row, grid.height - model.size)) or space}


@cache
def _art_by_model() -> Mapping[str, str]:
    return {name: art for art, names in data_tables("monsterpocalypse", "art.toml") for name in names}


def _art(model: Model) -> str:
    if model.piece.model and not model.is_tile:
        return _art_by_model().get(model.piece.model.removesuffix(" Elite"), "")
    return _MARKERS.get(model.kind, "")


def token_of(model: Model, state: str = "") -> Token:
    """A model as it is drawn."""
    flies = model.kind == "unit" and model.carries("fly")
    figure = "jet" if flies else _FIGURES.get(model.kind, "target")
    badge = "" if model.health is None else str(max(model.health, 0))
    states = {state: bool(state), "hyper": model.is_hyper, "elite": model.piece.elite}
    word = next((word for word, holds in states.items() if holds), "")
    return Token(model.name, figure, model.spaces, model.side, badge, word, art=_art(model))


def _figure(model: Model, path: str) -> Any:
    """A figure as it applies now, in the form that the model is in."""
    return figure_at(model.piece.as_data() | model.form.as_data(), path)


def _label(model: Model, path: str, guessed: bool) -> str:
    """A control's label, which asks for a figure that the book does not know. Empty for the usual one."""
    if path in model.unknown_figures:
        return f"{sentence(FIGURES[path])} (not known: type it from your card)"
    if guessed:
        return f"{sentence(FIGURES[path])} (a guess: type it from your card)"
    if path == "side" and model.kind == "building":
        return "Brought by"
    if path == "at":
        return "Top left space (empty when off the map)"
    table, _, key = path.partition(".")
    return f"{table.title()}: {_STATS[key]}" if key else ""


def _without(piece: Piece, path: str) -> dict[str, Any]:
    keys, (table, _, key) = piece.as_data(), path.partition(".")
    if key:
        keys.get(table, {}).pop(key, None)
    return {name: value for name, value in keys.items() if name != table or (key and value)}


def _write_figure(index: int, piece: Piece, path: str, value: Any) -> Changes:
    """A figure that is put back as its card has it is taken out, so that it follows the card again."""
    cleared = _without(piece, path)
    if value is None or value == _figure(model_of(Piece.model_validate(cleared)), path):
        return {("piece", index): cleared}
    return {("piece", index, *path.split(".")): value}


def _write_rules(index: int, piece: Piece, rules: Sequence[str]) -> Changes:
    """Only the difference from the card is stored, so that each form keeps its own rules."""
    wanted = list(map(standard_name, rules))
    on_card = list(map(standard_name, model_of(Piece.model_validate(_without(piece, "rules"))).form.rules))
    typed = "rules" in piece.model_fields_set
    if typed or not (piece.model or piece.hyper):
        as_printed = piece.model and set(wanted) == set(on_card)
        changes = {"rules": None if as_printed else list(rules), "extra_rules": None, "without_rules": None}
    else:
        # What was added to the other form, or taken from it, stays so.
        extra = [name for name in map(standard_name, piece.extra_rules) if name in on_card and name in wanted]
        without = [
            name for name in map(standard_name, piece.without_rules) if name not in (*on_card, *wanted)
        ]
        changes = {
            "extra_rules": extra + [name for name in wanted if name not in on_card] or None,
            "without_rules": without + [name for name in on_card if name not in wanted] or None,
        }
    return {("piece", index, key): value for key, value in changes.items()}


def _name_for(position: Position[Piece], piece: Piece, model: str) -> str:
    """A piece takes its model's name, unless the reader has given it one."""
    unnamed = {piece.model, *(keys["name"] for keys in STOCK.values())}
    if not unnamed & {piece.name, piece.name.rstrip(digits).rstrip()}:
        return piece.name
    return free_name((one.name for one in position.pieces if one.name != piece.name), model)


def _write_model(position: Position[Piece], piece: Piece, name: str | None) -> Changes:
    """A newly picked model brings its name and figures. Those that its card lacks stay as they were typed."""
    index, keys = position.index(piece.name), piece.as_data() | {"model": name}
    with suppress(ScenarioError):  # The scenario's own checks refuse an unknown model.
        if name:
            card = find_card(name, elite=piece.elite)
            brought = {*card.figures(), *card.lacks(), *card.guessed, "agenda"} - {"kind", "health"}
            replaced = {*brought, "hyper", "extra_rules", "without_rules"}
            keys = {key: value for key, value in keys.items() if key not in replaced}
            if (new_name := _name_for(position, piece, name)) != piece.name:
                return {("piece", index): keys, ("piece", index, "name"): new_name}
    return {("piece", index): keys}


def _rule_options(*present: str) -> dict[str, str]:
    """Every special rule that can be added, and those that a piece has, spelt as it has them."""
    offered = (name for name, special in specials().items() if not special.retired)
    spelt = {standard_name(name): name for name in (*offered, *present)}
    return {spelt[name]: name for name in sorted(spelt)}


def _paths(model: Model) -> list[str]:
    """What can be edited. The rules on a known model's card come first, with those of its attacks."""
    has = [f"{attack}.rules" for attack in ATTACKS if model.stats(attack)]
    paths = [path for path in _KEYS[model.kind] if path in has or not path.endswith(".rules")]
    on_card = model.card.figures(hyper=model.is_hyper) if model.card else {}
    return sorted(paths, key=lambda path: not (path.endswith("rules") and figure_at(on_card, path)))


def piece_form(position: Position[Piece], piece: Piece) -> Sequence[Input]:
    index = position.index(piece.name)
    model = models_of(position)[index]
    if model.is_tile:
        return [Input("kind", "Face up", {"hazard": "Hazard", "rubble": "Rubble"}, chips=True)]
    if model.is_objective:
        return [Input("side")] if model.kind == "spawn-point" else []
    known = {name: name for name, card in known_cards().items() if card.kind == model.kind}
    inputs = [Input("model", options=known, write=partial(_write_model, position, piece))]
    for path in _paths(model):
        guessed = model.card is not None and path in model.card.guessed and path not in piece.as_data()
        label, value = _label(model, path, guessed), _figure(model, path)
        write_figure = partial(_write_figure, index, piece, path)
        if path == "rules":
            options = _rule_options(*model.printed(), *piece.rules)
            inputs.append(
                Input(path, "", options, model.printed(), write=partial(_write_rules, index, piece))
            )
        elif path.endswith(".rules"):
            inputs.append(Input(path, label, _rule_options(*value or ()), value or (), write=write_figure))
        elif path == "side":
            sides = {side: side for side in ("red", "blue", piece.side or "red")}
            inputs.append(Input(path, label, sides, value, chips=model.is_fighter))
        elif path == "agenda":
            inputs.append(Input(path, label, None, model.agenda))
        elif path == "at":
            inputs.append(Input(path, label))
        elif path in (*FIGURES, "hyper_at"):
            inputs.append(Input(path, label, None, value, write=write_figure))
        else:
            inputs.append(Input(path, label, None, value))
    return inputs
