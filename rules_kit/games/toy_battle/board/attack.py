"""Reach and range on the board: how far, what modifier, and what is in the way."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pydantic import Field

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.spaces import cell
from rules_kit.core.game import Question
from rules_kit.core.input.schema import Count, PlaceName, Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed, sentence, signed

from ..common.combatant import occupants, piece_at, spaces_of
from ..common.hit_tables import BOARD_TABLES, RANGE_WORDS, AttackKind, Target
from ..common.inches import range_spaces
from ..common.lines import between, crossed
from .pieces import BUILDING, FOREST, BoardPosition

BLOCKS = "tbs.board.building.blocks"
_COVER = "tbs.board.forest.cover"


class RangeAsk(Schema):
    attacker: PlaceName = Field(alias="from", title="Attacker")
    to: PlaceName = Field(title="Target")
    attack: AttackKind = Field(title="Attack")
    inches: Count | None = Field(None, title="Reach or range in inches")
    ignore_terrain: bool = Field(False, title="The attack ignores terrain")


def _with_terrain(grid: Grid, terrain: str, spaces: Iterable[str]) -> list[str]:
    return [space for space in spaces if grid.terrain(space) == terrain]


def apart(position: BoardPosition, start: str, end: str) -> int:
    """The range from one space to another."""
    return position.grid.distance(start, end, diagonals=position.readings.peek("tbs-diagonal") == "one")


def blocks(grid: Grid, start: str, end: str) -> bool:
    """Whether a building stands on the line from one space to another."""
    return bool(_with_terrain(grid, BUILDING, between(grid, start, end)))


@dataclass(frozen=True)
class Shot:
    """An attack from one space to another. It is the ruling's `workings`."""

    position: BoardPosition
    ask: RangeAsk
    start: str
    end: str
    limit: int | None
    """The most spaces that it carries, if the ask says."""
    is_uphill = False
    """A board is flat."""

    def carries(self, spaces: int) -> bool:
        return self.limit is None or spaces <= self.limit

    def walls(self, spaces: Iterable[str]) -> list[str]:
        """Those of these spaces that would stop it."""
        if self.ask.ignore_terrain:
            return []
        return _with_terrain(self.position.grid, BUILDING, spaces)

    def targets(self) -> Iterator[Target]:
        """Every space in range, as if the attack were aimed there."""
        grid, table, origin = self.position.grid, BOARD_TABLES[self.ask.attack], cell(self.start)
        walls = set(map(cell, self.walls(grid.spaces)))
        for space in grid.spaces:
            spaces = apart(self.position, self.start, space)
            modifier = table.modifier(spaces)
            if modifier is not None and self.carries(spaces):
                blocked = bool(walls) and not walls.isdisjoint(crossed(grid.kind, origin, cell(space)))
                yield Target(space, spaces, modifier, blocked)


def _distance(position: BoardPosition, ask: RangeAsk, start: str, end: str) -> tuple[int, Step]:
    spaces = position.grid.distance(start, end)
    along_rows = position.grid.distance(start, end, diagonals=False)
    if spaces == along_rows:
        counting = ""
    elif position.readings["tbs-diagonal"] == "one":
        counting = ", counting a diagonal as one"
    else:
        spaces, counting = along_rows, ", counting along rows and columns"
    text = f"From {ask.attacker} to {ask.to} is {counted(spaces, 'space')}{counting}."
    return spaces, Step("tbs.board.range", text)


def _line_steps(shot: Shot, line: list[str]) -> Iterator[Step]:
    grid, taken = shot.position.grid, occupants(shot.position)
    buildings = _with_terrain(grid, BUILDING, line)
    if buildings and shot.ask.ignore_terrain:
        yield Step(BLOCKS, f"This attack ignores terrain, so it goes through {listed(buildings)}.")
    elif buildings:
        yield Step("tbs.assume.line", f"The line from centre to centre goes through {listed(buildings)}.")
        yield Step(BLOCKS, "A building or wall cannot be attacked through.")
        attacker = piece_at(shot.position, shot.ask.attacker)
        if attacker and attacker.ignores_terrain:
            text = f"{attacker.name} ignores terrain as it moves, but this attack does not."
            yield Step("tbs.assume.powers", text)
    elif grazed := _with_terrain(grid, BUILDING, between(grid, shot.start, shot.end, grazing=True)):
        yield Step("tbs.assume.line", f"The line only grazes {listed(grazed)}, so it is not blocked.")
    elif others := [taken[space].name for space in line if space in taken]:
        yield Step("tbs.assume.line", f"The line passes {listed(others)}, but combatants do not block it.")


def _cover(shot: Shot, line: list[str]) -> tuple[bool, list[Step]]:
    grid = shot.position.grid
    trees, inside = _with_terrain(grid, FOREST, line), grid.terrain(shot.end) == FOREST
    if not trees and not inside:
        return False, []
    if shot.ask.ignore_terrain:
        return False, [Step("tbs.assume.powers", "This attack ignores terrain, so forest gives no cover.")]
    if inside:
        return True, [Step(_COVER, "The target is in forest, which gives half cover.")]
    if shot.position.readings["tbs-forest-cover"] == "line":
        return True, [Step(_COVER, f"The line crosses forest at {listed(trees)}, which gives half cover.")]
    return False, [Step(_COVER, "The line crosses forest, but at this table only a target in it has cover.")]


def _verdict(shot: Shot, spaces: int, modifier: int | None, *, blocked: bool, cover: bool) -> str:
    if modifier is None:
        return "The attacker and the target are the same space. Pick another target."
    faults = []
    if not shot.carries(spaces):
        faults.append(f"out of {RANGE_WORDS[shot.ask.attack]}")
    if blocked:
        faults.append("blocked")
    away = f"{shot.ask.to} is {counted(spaces, 'space')} away"
    if faults:
        return f"{away}, and the attack is {listed(faults)}."
    with_cover = ", with half cover" if cover else ""
    return f"{away}: the modifier is {signed(modifier)}{with_cover}."


def solve(position: BoardPosition, ask: RangeAsk) -> Ruling:
    grid, table = position.grid, BOARD_TABLES[ask.attack]
    (start,) = spaces_of(position, ask.attacker)
    (end,) = spaces_of(position, ask.to)
    spaces, measured = _distance(position, ask, start, end)
    steps = [measured]
    shot = Shot(position, ask, start, end, limit=None)
    if ask.inches is not None:
        limit, converted = range_spaces(ask.inches, position.readings, sentence(RANGE_WORDS[ask.attack]))
        shot = Shot(position, ask, start, end, limit)
        side = "within" if shot.carries(spaces) else "beyond"
        steps.append(Step(converted.rule, f"{converted.text} The target is {side} that."))

    line = between(grid, start, end)
    walls, modifier = shot.walls(line), table.modifier(spaces)
    steps += [*_line_steps(shot, line), table.step(spaces)]
    cover = False
    if spaces and not walls:
        cover, cover_steps = _cover(shot, line)
        steps += cover_steps
    answer = {
        "spaces": spaces,
        "modifier": modifier,
        "blocked": bool(walls),
        "in_range": shot.carries(spaces),
        "blocked_by": walls,
        "half_cover": cover,
    }
    verdict = _verdict(shot, spaces, modifier, blocked=bool(walls), cover=cover)
    return Ruling(verdict, answer, tuple(steps), workings=shot)


RANGE = Question("Can it attack, and at what modifier?", RangeAsk, solve)
