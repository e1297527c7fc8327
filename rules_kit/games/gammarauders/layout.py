"""The `layout` question: are the tiles and the pieces set up for the first turn?"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from rules_kit.core.board.areas import AreaGrid
from rules_kit.core.board.grid import HEX_STEPS, axial
from rules_kit.core.board.spaces import Cell, cell
from rules_kit.core.input.schema import Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed

from .pieces import GammaPiece, GammaPosition, friends, of_kind
from .players import ORDER_CARDS
from .supply import BASE_KINDS, strange_weapons
from .units import CITY, POPCORN, listed_units

TILES = 12
STARTING_ARMY = Counter(dict.fromkeys(BASE_KINDS, 4))
_RULE = "gamma.base.start"


class LayoutAsk(Schema):
    """Is this a legal start?"""


def _laid_from(first_two: tuple[Cell, Cell], tiles: set[Cell]) -> set[Cell]:
    """All the tiles that can follow these two. Laying one never spoils another's place, so order is free."""
    laid = set(first_two)

    def fits(tile: Cell) -> bool:
        touching = {(tile[0] + across, tile[1] + down) for across, down in HEX_STEPS.values()}
        return len(touching & laid) >= 2

    while following := set(filter(fits, tiles - laid)):
        laid |= following
    return laid


def _tile_faults(tiles: dict[Cell, str]) -> Iterator[Step]:
    rule = "gamma.base.tiles"
    if len(tiles) != TILES:
        yield Step(rule, f"The map has {counted(len(tiles), 'tile')}, and the game is played on 12.")
        return
    most = max((_laid_from(pair, set(tiles)) for pair in combinations(tiles, 2)), key=len)
    if stranded := [name for tile, name in tiles.items() if tile not in most]:
        yield Step(rule, f"{listed(stranded)} could not have been laid against two earlier tiles.")


def _home_faults(position: GammaPosition, fortress: GammaPiece) -> Iterator[Step]:
    own = friends(position, fortress)
    if position.grid.terrain(fortress.space) != CITY or fortress.trashed:
        yield Step(_RULE, f"{fortress.name} must stand in a city, and {fortress.space} will not do.")
    kinds: Counter[str] = Counter(piece.kind for piece in own)
    if kinds["fortress"] != 1 or kinds["bioborg"] != 1:
        yield Step(_RULE, f"{fortress.player} needs exactly one Fortress and one Bioborg.")
    army: Counter[str] = Counter(piece.kind for piece in own if piece.kind in POPCORN)
    army.update(kind for piece in own for kind in piece.escort)
    if army != STARTING_ARMY:
        has = listed_units(army) or "no Popcorn"
        yield Step(_RULE, f"{fortress.player} starts with {listed_units(STARTING_ARMY)}, but has {has}.")
    if away := [piece.name for piece in own if piece.at != fortress.at]:
        yield Step(_RULE, f"{listed(away)} must start with {fortress.name}, in {fortress.space}.")


def solve(position: GammaPosition, ask: LayoutAsk) -> Ruling:
    """Twelve tiles in a clump, and each player's whole force in a city of its own."""
    grid, tiles = position.grid, {}
    if isinstance(grid, AreaGrid):
        tiles = {axial(*cell(area.tile)): f"tile {area.tile}" for area in grid.areas.values() if area.tile}
    faults = list(_tile_faults(tiles)) if tiles else []
    faults += strange_weapons(position)
    fortresses = of_kind(position, "fortress")
    if not 2 <= len(fortresses) <= ORDER_CARDS:
        faults.append(
            Step(_RULE, f"Two to six players each need a Fortress, and there are {len(fortresses)}.")
        )
    at_home: set[str] = set()
    for fortress in fortresses:
        faults += _home_faults(position, fortress)
        at_home.update(piece.name for piece in friends(position, fortress))
    if homeless := [unit.name for unit in of_kind(position, "bioborg", *POPCORN) if unit.name not in at_home]:
        faults.append(Step(_RULE, f"There is no Fortress for {listed(homeless)} to start in."))
    if faults:
        return Ruling("This is not a legal start.", {"legal": False}, tuple(dict.fromkeys(faults)))
    text = "All 12 tiles can be laid so that each after the second touches two others."
    if not tiles:
        text = "This map is not made of tiles, so only the pieces are checked."
    forces = f"Each Fortress has a city of its own, with its Bioborg, {listed_units(STARTING_ARMY)}."
    return Ruling(
        "This is a legal start.", {"legal": True}, (Step("gamma.base.tiles", text), Step(_RULE, forces))
    )
