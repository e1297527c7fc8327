"""A random direction on the board, where the facings are numbered clockwise."""

from rules_kit.core.errors import MissingInputError
from rules_kit.core.game import Question
from rules_kit.core.ruling import Ruling, Step

from ..common.directions import COMPASS, clockwise
from ..common.random_direction import TITLE, DirectionAsk, rule_on_roll
from .pieces import BoardPosition


def solve(position: BoardPosition, ask: DirectionAsk) -> Ruling:
    if ask.first is None:
        raise MissingInputError('ask: give first, the facing that is number 1, such as "E".')
    order = clockwise(position.grid, ask.first)
    shape = "A hex has 6 facings" if len(order) == 6 else "A square has 8 facings, counting its corners"
    numbering = f"Facing 1 is {COMPASS[ask.first]}. Count on clockwise, so 2 is {COMPASS[order[1]]}."
    steps = (
        Step("tbs.board.direction.die", f"{shape}, so the die is a d{len(order)}."),
        Step("tbs.board.direction.numbering", numbering),
    )
    return rule_on_roll(position, ask, order, steps)


DIRECTION = Question(TITLE, DirectionAsk, solve)
