"""Options and danger on the board."""

from pydantic import Field

from rules_kit.core.input.schema import SpaceName
from rules_kit.core.options import Column

from ..common.conversion import Conversion
from ..common.danger import danger_question
from ..common.hit_tables import BOARD_TABLES
from ..common.options import ExploreAsk, options_question
from .attack import BLOCKS, RANGE, apart, blocks
from .movement.solve import MOVE


class OptionsAsk(ExploreAsk):
    to: SpaceName | None = Field(None, title="After a move to")


BOARD = Conversion(
    move=MOVE,
    attack=RANGE,
    table=lambda kind, _: BOARD_TABLES[kind],
    apart=apart,
    blocks=lambda position, _, start, __, end: blocks(position.grid, start, end),
    blocking_rule=BLOCKS,
    standing_on=lambda space: {"at": space},
    cover=Column("half_cover", "Half cover", "words"),
)
OPTIONS, DANGER = options_question(BOARD, OptionsAsk), danger_question(BOARD)
