"""The die that picks a direction at random, once a conversion has numbered the facings."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules_kit.core.dice import plain_die
from rules_kit.core.errors import ScenarioError
from rules_kit.core.events import Rolled
from rules_kit.core.game import Position
from rules_kit.core.input.schema import PlaceName, Schema
from rules_kit.core.play import Chance
from rules_kit.core.ruling import Ruling, Step

from .combatant import C, spaces_of
from .directions import COMPASS, Direction

TITLE = "Which way does it go at random?"


class DirectionAsk(Schema):
    origin: PlaceName = Field(alias="from", title="From")
    first: Direction | None = Field(None, title="Facing number 1")
    roll: Annotated[int, Field(ge=1, le=8)] | None = Field(None, title="The roll")


def start_of(position: Position[C], ask: DirectionAsk) -> str:
    """The space whose facings are numbered."""
    return spaces_of(position, ask.origin)[0]


def rule_on_roll(
    position: Position[C], ask: DirectionAsk, order: Sequence[str], steps: Sequence[Step]
) -> Ruling:
    """The ruling for facings that are numbered in this order. The roll cites the last step's rule."""
    grid, start, sides = position.grid, start_of(position, ask), len(order)
    die = plain_die(sides)
    answer = {"die": sides, "facings": list(order)}
    if ask.roll is None:
        return Ruling(
            f"Roll a {die.name}. Each direction has a 1 in {sides} chance.",
            answer,
            tuple(steps),
            needs=Chance(f"Roll the {die.name}", (die,), lambda faces: {"ask.roll": faces[0]}),
        )
    if ask.roll > sides:
        raise ScenarioError(
            f"ask, roll: {ask.roll} is too large. The most that a {die.name} can roll is {sides}."
        )
    direction = order[ask.roll - 1]
    there = grid.step(start, direction)
    where = f"toward {there}" if there else "off the edge"
    text = f"The {die.name} shows {ask.roll}, and facing {ask.roll} is {COMPASS[direction]}."
    rolled = Step(steps[-1].rule, text).causing(Rolled(die.name, ask.roll, "a random direction"))
    return Ruling(
        f"It goes {COMPASS[direction]}, {where}.",
        {**answer, "direction": direction, "toward": there},
        (*steps, rolled),
    )
