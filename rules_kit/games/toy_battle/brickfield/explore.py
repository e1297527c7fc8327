"""Options and danger on the brickfield, which leaves cover to the Deluxe books."""

from pydantic import Field

from ..common.conversion import Conversion
from ..common.danger import danger_question
from ..common.hit_tables import brick_table
from ..common.options import ExploreAsk, options_question
from .attack import BLOCKS, RANGE, blocks
from .movement.solve import MOVE, Destination
from .pieces import standing_on


class OptionsAsk(ExploreAsk):
    to: Destination = Field((), title="After a move to")


BRICKFIELD = Conversion(
    move=MOVE,
    attack=RANGE,
    table=brick_table,
    apart=lambda position, start, end: position.grid.distance(start, end),
    blocks=blocks,
    blocking_rule=BLOCKS,
    standing_on=standing_on,
)
OPTIONS, DANGER = options_question(BRICKFIELD, OptionsAsk), danger_question(BRICKFIELD)
