"""Compass directions, and the die that picks one at random."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from rules_kit.core.board.grid import Grid
from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import A, Position, Question
from rules_kit.core.input.schema import PlaceName, Schema
from rules_kit.core.pictures import Mark, Overlay, Tone, Trail
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input

from .combatant import C, holders, spaces_of
from .ui.controls import asked, gaps, kept, someone

Direction = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
COMPASS = {
    "N": "north", "NE": "north-east", "E": "east", "SE": "south-east",
    "S": "south", "SW": "south-west", "W": "west", "NW": "north-west",
}  # fmt: skip


class DirectionAsk(Schema):
    origin: PlaceName = Field(alias="from", title="From")
    first: Direction | None = Field(None, title="Facing number 1")
    roll: Annotated[int, Field(ge=1, le=8)] | None = Field(None, title="The roll")


def check_facing(grid: Grid, key: str, direction: str) -> None:
    if direction not in grid.directions:
        raise ScenarioError(
            f'ask, {key}: a hex has no facing "{direction}". Allowed: {", ".join(grid.directions)}.'
        )


def facing_input(position: Position[C], key: str) -> Input:
    """A choice of the directions that this board has."""
    directions = position.board.directions if position.board else COMPASS
    return replace(kept(position, key), options={way: COMPASS[way].capitalize() for way in directions})


def mend_facing(position: Position[C], key: str, usual: str) -> dict[str, Any]:
    """A facing where the ask has none, or has one that went when the squares became hexes."""
    lost = position.board and position.board.kind == "hex" and asked(position, key) in ("N", "S")
    return {f"ask.{key}": usual} if lost else gaps(position, {key: usual})


def toward(grid: Grid, start: str, end: str) -> tuple[str, int] | None:
    """The direction and number of steps from one space to another, if they share a straight line."""
    far = grid.distance(start, end)
    for direction in grid.directions if far else ():
        line = ray(grid, start, direction, far)
        if line[-1:] == [end]:
            return direction, far
    return None


def ray(grid: Grid, start: str, direction: str, length: int) -> list[str]:
    """The next spaces in a straight line, as far as the edge."""
    line = [start]
    while len(line) <= length and (there := grid.step(line[-1], direction)):
        line.append(there)
    return line[1:]


def clockwise(grid: Grid, first: str) -> tuple[str, ...]:
    check_facing(grid, "first", first)
    turn = grid.directions.index(first)
    return grid.directions[turn:] + grid.directions[:turn]


def rule_direction(
    position: Position[C], ask: DirectionAsk, order: Sequence[str], steps: Sequence[Step]
) -> Ruling:
    """The ruling for facings that are numbered in this order. The roll cites the last step's rule."""
    grid, die, start = position.grid, len(order), spaces_of(position, ask.origin)[0]
    if ask.roll and ask.roll > die:
        raise ScenarioError(f"ask, roll: {ask.roll} is too large. The most that a d{die} can roll is {die}.")
    beside = {number: grid.step(start, way) for number, way in enumerate(order, 1)}
    marks = {
        space: Mark(str(number), "good" if number == ask.roll else "info", COMPASS[order[number - 1]])
        for number, space in beside.items()
        if space
    }
    legend: dict[Tone, str] = {"info": "The roll that points here"}
    answer: dict[str, Any] = {"die": die, "facings": list(order)}
    if ask.roll is None:
        verdict = f"Roll a d{die}. Each direction has a 1 in {die} chance."
        return Ruling(verdict, answer, tuple(steps), Overlay(marks, legend=legend))
    direction, there = order[ask.roll - 1], beside[ask.roll]
    rolled = Step(
        steps[-1].rule, f"The d{die} shows {ask.roll}, and facing {ask.roll} is {COMPASS[direction]}."
    )
    trails = (Trail((start, *ray(grid, start, direction, 2))),) if there else ()
    return Ruling(
        f"It goes {COMPASS[direction]}, {f'toward {there}' if there else 'off the edge'}.",
        answer | {"direction": direction, "toward": there},
        (*steps, rolled),
        Overlay(marks, trails, legend | {"good": "The direction rolled"}),
    )


def suggest_direction(position: Position[C]) -> Changes:
    grid = position.board
    if grid is None:
        return {}
    changes = gaps(position, {"from": someone(position) or grid.at(grid.width // 2, grid.height // 2)})
    if asked(position, "roll") in range(len(grid.directions) + 1, 9):
        changes["ask.roll"] = None
    return (
        changes if asked(position, "order") else changes | mend_facing(position, "first", grid.directions[0])
    )


def direction_form(position: Position[C]) -> list[Input]:
    die = len(position.board.directions) if position.board else 8
    first = [] if asked(position, "order") else [facing_input(position, "first")]
    return [Input("ask.from"), *first, Input("ask.roll", span=(1, die))]


def click_facing(position: Position[C], space: str) -> Changes | None:
    """A click beside the start makes that facing number 1. One farther off moves the start."""
    origin = asked(position, "from")
    piece = next((piece for piece in position.pieces if piece.name == origin), None)
    start = next(iter(piece.spaces), None) if piece else origin
    for direction in position.grid.directions if start else ():
        if position.grid.step(str(start), direction) == space:
            return {"ask.first": direction, "ask.order": None, "ask.roll": None}
    there = holders(position).get(space)
    if there and there is piece:
        return None
    return {"ask.from": there.name if there else space, "ask.roll": None}


def roll_direction(ruling: Ruling) -> Button:
    die = ruling.answer["die"]
    return Button("roll", f"Roll the d{die}", lambda random: {"ask.roll": random.randint(1, die)})


def direction_question(ask: type[A], solve: Callable[[Position[C], A], Ruling], unit: str) -> Question[C, A]:
    return Question(
        "Which way does it go at random?",
        ask,
        solve,
        form=direction_form,
        suggest=suggest_direction,
        click=click_facing,
        hint=f"Click a neighbouring {unit} to make it number 1.",
        actions=lambda position, ask, ruling: [roll_direction(ruling)],
    )
