"""Tag on the board, where a monster also scores by crushing objects."""

from fractions import Fraction

from rules_kit.core.moves import Move

from ..common.play import TagPlay
from .crush import crush_chance
from .explore import BOARD
from .movement.solve import MOVE, MoveAsk
from .pieces import OBJECT, BoardCombatant, BoardPosition


class _BoardTag(TagPlay[BoardCombatant]):
    def crushes(self, position: BoardPosition, move: Move) -> Fraction:
        grid = position.grid
        if not any(text[0] == OBJECT for row in grid.rows for text in row):
            return Fraction(0)
        objects = MOVE.solve(position, MoveAsk(**move.ask)).answer["objects"]
        return sum(
            (crush_chance(toughness) for toughness in map(grid.number, objects) if toughness), Fraction(0)
        )


PLAY = _BoardTag(BOARD)
