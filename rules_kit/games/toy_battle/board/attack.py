"""Reach and range on the board: how far, what modifier, and what is in the way."""

from collections.abc import Iterator

from pydantic import Field

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.spaces import cell
from rules_kit.core.game import Question
from rules_kit.core.input.schema import Count, PlaceName, Schema
from rules_kit.core.pictures import Mark, Overlay, Sheet, Trail
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.ui import Input
from rules_kit.core.words import counted, listed, sentence, signed

from ..common.combatant import holders, named, spaces_of
from ..common.lines import between, crossed
from ..common.measures import BOARD_TABLES, TONES, Attack, range_spaces
from ..common.ui.controls import click_target, reply, suggest_attack
from .pieces import BUILDING, FOREST, Board

BLOCKS, COVER = "tbs.board.building.blocks", "tbs.board.forest.cover"


class RangeAsk(Schema):
    attacker: PlaceName = Field(alias="from", title="Attacker")
    to: PlaceName = Field(title="Target")
    attack: Attack = Field(title="Attack")
    inches: Count | None = Field(None, title="Reach or range in inches")
    ignore_terrain: bool = Field(False, title="The attack ignores terrain")


def _having(grid: Grid, terrain: str, spaces: list[str]) -> list[str]:
    return [space for space in spaces if grid.terrain(space) == terrain]


def _bands(position: Board, ask: RangeAsk, start: str, limit: int | None) -> dict[str, Mark]:
    """The modifier of every space in range, or a cross where a building is in the way."""
    grid, table, origin = position.grid, BOARD_TABLES[ask.attack], cell(start)
    diagonals = position.readings.peek("tbs-diagonal") == "one"
    walls = {cell(space) for space in _having(grid, BUILDING, list(grid.spaces)) if not ask.ignore_terrain}
    marks = {}
    for space in grid.spaces:
        spaces = grid.distance(start, space, diagonals=diagonals)
        modifier = table.modifier(spaces)
        if modifier is None or (limit is not None and spaces > limit):
            continue
        if walls and not walls.isdisjoint(crossed(grid.kind, origin, cell(space))):
            marks[space] = Mark("×", "bad", "blocked by a building")
        else:
            note = f"{counted(spaces, 'space')} away, modifier {signed(modifier)}"
            marks[space] = Mark(signed(modifier), TONES[modifier], note)
    return marks


def _line_steps(position: Board, ask: RangeAsk, start: str, end: str, walls: list[str]) -> Iterator[Step]:
    grid, taken = position.grid, holders(position)
    if walls and ask.ignore_terrain:
        yield Step(BLOCKS, f"This attack ignores terrain, so it goes through {listed(walls)}.")
    elif walls:
        yield Step("tbs.assume.line", f"The line from centre to centre goes through {listed(walls)}.")
        yield Step(BLOCKS, "A building or wall cannot be attacked through.")
        attacker = named(position, ask.attacker)
        if attacker and attacker.ignores_terrain:
            text = f"{attacker.name} ignores terrain as it moves, but this attack does not."
            yield Step("tbs.assume.powers", text)
    elif grazed := _having(grid, BUILDING, between(grid, start, end, grazing=True)):
        yield Step("tbs.assume.line", f"The line only grazes {listed(grazed)}, so it is not blocked.")
    elif others := [taken[at].name for at in between(grid, start, end) if at in taken]:
        yield Step("tbs.assume.line", f"The line passes {listed(others)}, but combatants do not block it.")


def _cover(position: Board, ask: RangeAsk, end: str, line: list[str]) -> tuple[bool, list[Step]]:
    trees, inside = _having(position.grid, FOREST, line), position.grid.terrain(end) == FOREST
    if not trees and not inside:
        return False, []
    if ask.ignore_terrain:
        return False, [Step("tbs.assume.powers", "This attack ignores terrain, so forest gives no cover.")]
    if inside:
        return True, [Step(COVER, "The target is in forest, which gives half cover.")]
    if position.readings["tbs-forest-cover"] == "line":
        return True, [Step(COVER, f"The line crosses forest at {listed(trees)}, which gives half cover.")]
    return False, [Step(COVER, "The line crosses forest, but at this table only a target in it has cover.")]


def solve(position: Board, ask: RangeAsk) -> Ruling:
    grid, table = position.grid, BOARD_TABLES[ask.attack]
    (start,), (end,) = spaces_of(position, ask.attacker), spaces_of(position, ask.to)
    spaces = grid.distance(start, end)
    text = f"From {ask.attacker} to {ask.to} is "
    if spaces == grid.distance(start, end, diagonals=False):
        text += f"{counted(spaces, 'space')}."
    elif position.readings["tbs-diagonal"] == "one":
        text += f"{counted(spaces, 'space')}, counting a diagonal as one."
    else:
        spaces = grid.distance(start, end, diagonals=False)
        text += f"{counted(spaces, 'space')}, counting along rows and columns."
    steps = [Step("tbs.board.range", text)]

    limit, what = None, "reach" if ask.attack == "close" else "range"
    if ask.inches is not None:
        limit, converted = range_spaces(ask.inches, position.readings, sentence(what))
        side = "within" if spaces <= limit else "beyond"
        steps.append(Step(converted.rule, f"{converted.text} The target is {side} that."))
    in_range = limit is None or spaces <= limit

    line = between(grid, start, end)
    walls = _having(grid, BUILDING, line)
    blocked = bool(walls) and not ask.ignore_terrain
    modifier = table.modifier(spaces)
    steps += [*_line_steps(position, ask, start, end, walls), table.step(spaces)]
    cover, cover_steps = _cover(position, ask, end, line) if spaces and not blocked else (False, [])
    steps += cover_steps

    faults = [f"out of {what}"] * (not in_range) + ["blocked"] * blocked
    verdict = f"{ask.to} is {counted(spaces, 'space')} away"
    if modifier is None:
        verdict = "The attacker and the target are the same space. Pick another target."
    elif faults:
        verdict += f", and the attack is {listed(faults)}."
    else:
        verdict += f": the modifier is {signed(modifier)}{', with half cover' if cover else ''}."

    marks = _bands(position, ask, start, limit)
    tones = {mark.tone for mark in marks.values()}
    legend = {tone: words for tone, words in (table.legend() | {"bad": "Blocked"}).items() if tone in tones}
    trails = (Trail((start, end), "bad" if faults else "info"),) if spaces else ()
    answer = {
        "spaces": spaces,
        "modifier": modifier,
        "blocked": blocked,
        "in_range": in_range,
        "blocked_by": walls if blocked else [],
        "half_cover": cover,
    }
    return Ruling(verdict, answer, tuple(steps), Overlay(marks, trails, legend))


def _table(position: Board, ask: RangeAsk, ruling: Ruling) -> Sheet:
    return BOARD_TABLES[ask.attack].sheet(ruling.answer["spaces"])


def _form(position: Board) -> list[Input]:
    inches = Input("ask.inches", span=(1, 36))
    return [Input("ask.from"), Input("ask.to"), Input("ask.attack"), inches, Input("ask.ignore_terrain")]


RANGE = Question(
    "Can it attack, and at what modifier?",
    RangeAsk,
    solve,
    form=_form,
    suggest=suggest_attack,
    click=click_target,
    hint="Click a space to aim at it.",
    actions=lambda position, ask, _: reply(position, ask.attacker, ask.to),
    figures={"table": _table},
)
