"""A random direction on the brickfield, where the directions may be numbered in any order."""

from pydantic import Field

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Question
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import listed

from ..common.ask import check_one_of
from ..common.directions import COMPASS, Direction, clockwise
from ..common.random_direction import TITLE, DirectionAsk, rule_on_roll
from .pieces import BrickPosition


class AnyOrderAsk(DirectionAsk):
    order: tuple[Direction, ...] | None = Field(None, title="The directions, from 1 to 8")


def solve(position: BrickPosition, ask: AnyOrderAsk) -> Ruling:
    check_one_of(ask, "first", "order")
    order: tuple[str, ...] = ask.order or ()
    if ask.first:
        order = clockwise(position.grid, ask.first)
    if sorted(order) != sorted(COMPASS):
        raise ScenarioError(f"ask, order: list each of {listed(COMPASS)} once.")
    text = f"Give the eight directions the numbers 1 to 8, afresh each time. Here 1 is {COMPASS[order[0]]}."
    return rule_on_roll(position, ask, order, (Step("tbs.brick.direction", text),))


DIRECTION = Question(TITLE, AnyOrderAsk, solve)
