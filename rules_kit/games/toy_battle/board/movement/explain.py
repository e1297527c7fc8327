"""Puts a move on the board into words: the whole reach, one route, or why there is none."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from rules_kit.core.board.spaces import cell
from rules_kit.core.events import Moved
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed
from rules_kit.games.toy_battle.common.combatant import water_step
from rules_kit.games.toy_battle.common.search import Waypoint

from ..entering import EntryEffects
from ..occupancy import ONE_PER_SPACE, SHARING
from ..pieces import BUILDING, FOREST, OBJECT, OPEN, RUBBLE, WATER, WATER_PRONE
from .search import SpaceSearch

_MOVE = "tbs.board.move"
_BLOCKS = "tbs.board.building.blocks"
_NO_STOPPING = "tbs.board.building.no-stopping"
_SLOW = {
    FOREST: ("tbs.board.forest.move", "forest"),
    OBJECT: ("tbs.board.object.move", "an object's space"),
    RUBBLE: ("tbs.board.rubble.move", "rubble"),
    WATER: ("tbs.board.water.move", "water"),
}
"""Terrain that counts as two spaces: its rule, and its name in a sentence."""


@dataclass(frozen=True)
class _Stride:
    """One step of a route, and the movement spent in all by its end."""

    here: str
    there: str
    spent: int


def _obstacles(search: SpaceSearch) -> Iterator[Step]:
    """What is in the way: buildings and other combatants."""
    name = search.piece.name
    if BUILDING in search.met_terrain and search.piece.ignores_terrain:
        yield Step(_NO_STOPPING, f"{name} may cross a building, but not stop on it.")
    elif BUILDING in search.met_terrain:
        yield Step(_BLOCKS, f"{name} cannot move into a building or wall.")
    if search.met_others:
        others = listed(search.met_others, "or")
        if search.readings["tbs-pass-combatants"] == "yes":
            yield Step(ONE_PER_SPACE, f"{name} may pass through {others}, but not stop in the same space.")
        else:
            yield Step(ONE_PER_SPACE, f"A space holds one combatant, so {name} cannot move through {others}.")


def reach_steps(search: SpaceSearch, ends: Mapping[str, int], allowance: int) -> Iterator[Step]:
    """The rules that shape the whole reach."""
    piece = search.piece
    if not piece.ignores_terrain:
        for terrain, (rule, words) in _SLOW.items():
            if terrain in search.met_terrain:
                yield Step(rule, f"Entering {words} costs 2.")
    elif search.met_terrain:
        yield Step("tbs.assume.powers", f"{piece.name} ignores terrain, so every space costs 1.")
    yield from _obstacles(search)
    if max(ends.values()) > allowance:
        yield Step(_MOVE, "At this table, 1 space of movement is enough for a last step that costs 2.")
    if WATER in search.met_terrain or search.grid.terrain(piece.spaces[0]) == WATER:
        yield water_step(WATER_PRONE, piece, "in water")


def _squeezes(search: SpaceSearch, stride: _Stride) -> bool:
    """Whether a diagonal step goes between two buildings that would otherwise be in the way."""
    if search.grid.kind != "square" or search.piece.ignores_terrain:
        return False
    (from_column, from_row), (to_column, to_row) = cell(stride.here), cell(stride.there)
    corners = (search.grid.rows[from_row][to_column], search.grid.rows[to_row][from_column])
    return all(corner.startswith(BUILDING) for corner in corners)


def _is_plain(search: SpaceSearch, stride: _Stride) -> bool:
    if cell(stride.there) in search.others or _squeezes(search, stride):
        return False
    return search.grid.terrain(stride.there) == OPEN


def _open_ground_step(search: SpaceSearch, strides: Sequence[_Stride]) -> Step:
    spaces = [stride.there for stride in strides]
    cost = "are open and cost 1 each" if len(spaces) > 1 else "is open and costs 1"
    moved = Moved(search.piece.name, (strides[0].here, *spaces), "its move")
    return Step(_MOVE, f"{listed(spaces)} {cost} ({strides[-1].spent} used).").causing(moved)


def _entry_step(search: SpaceSearch, stride: _Stride) -> Step:
    """The step that takes the combatant into one space, and says what that costs."""
    name, there, terrain = search.piece.name, stride.there, search.grid.terrain(stride.there)
    if terrain == OPEN:
        return _open_ground_step(search, [stride])
    if terrain == BUILDING:
        rule = _NO_STOPPING
        text = f"{name} ignores terrain, and crosses the building at {there} without stopping"
    elif search.piece.ignores_terrain:
        rule = "tbs.assume.powers"
        text = f"{name} ignores terrain, so {there} costs 1"
    else:
        rule, words = _SLOW[terrain]
        text = f"{there} is {words} and costs 2"
    return Step(rule, f"{text} ({stride.spent} used).").causing(Moved(name, (stride.here, there), "its move"))


def _stride_steps(search: SpaceSearch, stride: _Stride, effects: EntryEffects, end: str) -> Iterator[Step]:
    piece, terrain = search.piece, search.grid.terrain(stride.there)
    if _squeezes(search, stride):
        yield Step("tbs.assume.squeeze", f"{piece.name} slips between the corners of two buildings.")
    if other := search.others.get(cell(stride.there)):
        yield Step(ONE_PER_SPACE, f"{piece.name} passes through {other.name} without stopping.")
    yield _entry_step(search, stride)
    yield from effects.enter(stride.there, terrain)
    if terrain == WATER:
        yield water_step(WATER_PRONE, piece, "there")
        if not piece.afloat and stride.there != end:
            yield Step("tbs.assume.wading", "Being prone does not end the move.")


def route_steps(
    search: SpaceSearch, route: Sequence[Waypoint[str]], allowance: int, effects: EntryEffects
) -> Iterator[Step]:
    """A legal route, told space by space. Plain open spaces in a row share a sentence."""
    name, end = search.piece.name, route[-1].place
    strides = [_Stride(here.place, there.place, there.spent) for here, there in pairwise(route)]
    for plain, run in groupby(strides, lambda stride: _is_plain(search, stride)):
        if plain:
            yield _open_ground_step(search, list(run))
        else:
            for stride in run:
                yield from _stride_steps(search, stride, effects, end)
    terrain = search.grid.terrain(end)
    if terrain == OBJECT and end not in effects.crushed:
        yield Step(SHARING, f"{name} may share the space with the object.")
    elif terrain in (FOREST, RUBBLE, WATER):
        _, words = _SLOW[terrain]
        yield Step("tbs.assume.standing-in-terrain", f"{name} may stop in the {words}.")
    if route[-1].spent > allowance:
        yield Step(_MOVE, "At this table, any movement left pays for a last step.")


def no_room(search: SpaceSearch, end: str) -> Step | None:
    """The reason why the combatant could not stop on a space, however it came."""
    if other := search.others.get(cell(end)):
        return Step(ONE_PER_SPACE, f"{other.name} is on {end}, and a space holds only one combatant.")
    if search.grid.terrain(end) != BUILDING:
        return None
    if search.piece.ignores_terrain:
        return Step(_NO_STOPPING, f"{end} is a building: cross it, but do not stop on it.")
    return Step(_BLOCKS, f"{end} is a building or wall, which cannot be moved into.")


def out_of_reach(search: SpaceSearch, route: Sequence[Waypoint[str]], allowance: int) -> Iterator[Step]:
    """Why a route fails: there is none, or it costs too much."""
    if not route:
        yield from _obstacles(search)
        yield Step(_MOVE, f"No way round is short enough for {counted(allowance, 'space')}.")
        return
    start, *entered = [point.place for point in route]
    if len(entered) > search.grid.distance(start, entered[-1], diagonals=search.diagonals):
        yield from _obstacles(search)
    for terrain, (rule, words) in _SLOW.items():
        slow = [space for space in entered if search.grid.terrain(space) == terrain]
        if slow and not search.piece.ignores_terrain:
            yield Step(rule, f"Entering {words} costs 2, at {listed(slow)}.")
    yield Step(
        _MOVE, f"The cheapest way costs {route[-1].spent}, and {search.piece.name} has only {allowance}."
    )
