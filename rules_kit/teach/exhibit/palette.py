"""The tools of the Edit state: which there are, their controls, and what to tell the reader of each."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from rules_kit.core.input.schema import fold
from rules_kit.core.scenario import Changes

from ..forms import Bound
from ..solved import Solved
from ..view import Control, button
from . import edits, mirroring, tiling
from .state import ExhibitSpec, ExhibitState

_FAMILIES = {
    "move": "Move", "add": "Add", "model": "Models", "paint": "Paint", "tile": "Tiles", "mirror": "Mirror",
    "remove": "Remove",
}  # fmt: skip
_MOST_CHIPS = 16
LIFT = "tile:lift"


def tools(spec: ExhibitSpec, state: ExhibitState) -> dict[str, str]:
    """Every tool and its label. Open ground comes last of the paints, as the eraser."""
    solved = state.solved
    ui, board = solved.game_ui, solved.position.board
    found = {"move": "Move"} if solved.position.pieces or spec.sandbox else {}
    for kind in sorted(solved.game.terrain, key=lambda kind: kind.letter == "."):
        if spec.sandbox or (spec.paint and kind.letter in f"{spec.paint.upper()}."):
            found[f"paint:{kind.letter}"] = kind.name.capitalize()
    if not spec.sandbox:
        return found
    found |= {f"add:{label}": label for label in ui.stock}
    found |= {f"model:{label}": label for label in ui.models()}
    if ui.tiles:
        found |= {f"tile:{label}": label for label in ui.tiles} | {LIFT: "Lift a tile"}
    if board and board.kind != "areas":
        found |= {f"mirror:{half}": f"{half.title()} half" for half in mirroring.HALVES}
    return found | {"remove": "Remove"}


def with_tool(spec: ExhibitSpec, state: ExhibitState, wanted: str) -> ExhibitState:
    """Take up a tool, or the first of a family such as `paint`."""
    known = tools(spec, state)
    tool = wanted if wanted in known else next((one for one in known if one.startswith(f"{wanted}:")), "move")
    return replace(state, tool=tool, held=None, amount=None, instead=(), last=None)


def players(solved: Solved) -> list[str]:
    """Those who have a piece, and then new ones: enough to make two, or else one more while there is room."""
    usual = solved.game_ui.players
    names: dict[str, str] = {}
    for piece in solved.position.pieces:
        if side := getattr(piece, "side", None):
            names.setdefault(fold(side), side)
    room = max(len(names), min(len(usual), max(2, len(names) + 1)))
    offered = [*names.values(), *(name for name in usual if fold(name) not in names)][:room]
    order = [fold(name) for name in usual]
    return sorted(offered, key=lambda name: order.index(fold(name)) if fold(name) in order else -1)


def _player(state: ExhibitState) -> str:
    offered = players(state.solved)
    return state.player if state.player in offered else offered[0]


def _entry(state: ExhibitState) -> Mapping[str, Any]:
    (family, _, label), ui = state.tool.partition(":"), state.solved.game_ui
    return (ui.stock if family == "add" else ui.models() if family == "model" else {}).get(label, {})


def new_piece(state: ExhibitState) -> dict[str, Any]:
    """The keys of the piece that the tool adds. One that is no known model is named for its player."""
    keys = dict(_entry(state))
    if keys.get("side") == "":
        keys["side"] = _player(state)
        if state.tool.startswith("add:"):
            keys["name"] = f"{keys['side']} {keys['name']}"
    return keys


def _mirror(solved: Solved, half: str, turned: bool, _: object) -> Changes:
    return mirroring.mirror(solved, half, players(solved), turned=turned)


def buttons(state: ExhibitState) -> Iterator[Bound]:
    """What the tool in hand does without a tap on the board."""
    solved, (family, _, member) = state.solved, state.tool.partition(":")
    position, ui = solved.position, solved.game_ui
    if family == "mirror" and position.board and position.board.kind != "areas":
        for name, label in (("turn", "Copy it, turned round"), ("flip", "Copy it, as in a mirror")):
            if mirroring.images(position.board, member, turned=name == "turn"):
                yield Bound(button(f"mirror.{name}", label), partial(_mirror, solved, member, name == "turn"))
    if family == "tile" and not tiling.laid_on(position.board):
        design = ui.tiles.get(member) or next(iter(ui.tiles.values()))
        yield Bound(button("tiles.start", "Start a map of tiles"), lambda _: tiling.first_tile(design))
    if (keys := new_piece(state)).get("side") and keys.get("kind") in ui.reserve_kinds:
        add = partial(edits.add, solved.game, ui, position, keys, None)
        yield Bound(button("reserve", "Add one to reserves"), lambda _: add())


def controls(spec: ExhibitSpec, state: ExhibitState) -> Iterator[Control]:
    """The families of tools, then the members of the one in hand, then what that one needs."""
    known, family = tools(spec, state), state.tool.partition(":")[0]
    present = {tool.partition(":")[0] for tool in known}
    families = tuple((key, label) for key, label in _FAMILIES.items() if key in present)
    if families[1:]:
        yield Control("tools", "choice", "", family, families, style="chips")
    members = tuple((tool, label) for tool, label in known.items() if tool.startswith(f"{family}:"))
    if len(members) > _MOST_CHIPS:
        yield Control("tool", "choice", "Model to add", state.tool, members)
    elif members:
        yield Control("tool", "choice", "", state.tool, members, style="chips")
    if _entry(state).get("side") == "":
        sides = tuple((name, name) for name in players(state.solved))
        yield Control("player", "choice", "Whose it is", _player(state), sides, style="chips")
    if (brush := state.brush) and brush.numbers:
        span = (brush.numbers[0], min(brush.numbers[-1], 24 // max(brush.plates, 1) if brush.plates else 9))
        yield Control("amount", "number", brush.number_means, state.amount or span[0], span=span)
    yield from (bound.control for bound in buttons(state))


def _mirror_hint(state: ExhibitState) -> str:
    if not any(buttons(state)):
        return "This board has no two such halves. Try one more row."
    swap = " and ".join(players(state.solved)[:2])
    return "The marked half is copied over the other" + (f", with {swap} swapped." if swap else ".")


def _tile_hint(state: ExhibitState) -> str:
    count = len({tile for tile, _ in tiling.laid_on(state.solved.position.board)})
    if not count:
        return "A map of tiles takes the place of this board and its pieces."
    if state.tool == LIFT:
        return f"Tap a tile to lift it. Laid: {count}."
    return f"Tap a blank to lay this tile, or a tile to turn it. Laid: {count}."


def hint(state: ExhibitState) -> str:
    if state.held:
        return f"Now tap where {state.held} should go."
    match state.tool.partition(":"):
        case "paint", _, _ if state.brush and state.brush.block > 1:
            return f"Tap the top left space of a {state.brush.name}."
        case "paint", _, _:
            return "Tap a space to paint it. To paint a line, press, hold and drag."
        case "add" | "model", _, label:
            return f"Tap a space to add: {label}."
        case "tile", _, _:
            return _tile_hint(state)
        case "mirror", _, _:
            return _mirror_hint(state)
        case "remove", _, _:
            return "Tap a piece to remove it."
    return "Drag a piece anywhere, or tap it and then a space."
