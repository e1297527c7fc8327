"""The Toy Battle System's board conversion, as the rest of the book sees it."""

from rules_kit.core.errors import MissingInputError
from rules_kit.core.game import Game
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.ui import Input

from ..common.combatant import COMBATANT_FORM
from ..common.compare import COMPARE
from ..common.directions import COMPASS, DirectionAsk, clockwise, direction_question, rule_direction
from .attack import RANGE
from .convert import CONVERT
from .knock import KNOCK_BACK, KNOCK_DOWN
from .move import MOVE
from .pieces import TERRAIN, Board, Figure, check, token
from .scenery import CRUSHING, DESTROY, OCCUPANCY


def random_direction(position: Board, ask: DirectionAsk) -> Ruling:
    if ask.first is None:
        raise MissingInputError('ask: give first, the facing that is number 1, such as "E".')
    order = clockwise(position.grid, ask.first)
    shape = "A hex has 6 facings" if len(order) == 6 else "A square has 8 facings, counting its corners"
    numbering = f"Facing 1 is {COMPASS[ask.first]}. Count on clockwise, so 2 is {COMPASS[order[1]]}."
    steps = (
        Step("tbs.board.direction.die", f"{shape}, so the die is a d{len(order)}."),
        Step("tbs.board.direction.numbering", numbering),
    )
    return rule_direction(position, ask, order, steps)


GAME = Game(
    id="tbs-board",
    title="Toy Battle System: board",
    grids=("square", "hex"),
    terrain=TERRAIN,
    piece=Figure,
    token=token,
    questions={
        "move": MOVE,
        "range": RANGE,
        "knock-back": KNOCK_BACK,
        "knock-down": KNOCK_DOWN,
        "direction": direction_question(DirectionAsk, random_direction, "space"),
        "destroy": DESTROY,
        "crush": CRUSHING,
        "occupancy": OCCUPANCY,
        "convert": CONVERT,
        "compare": COMPARE,
    },
    check=check,
    stock={
        "Monster (practice figures)": {"name": "Monster", "kind": "monster", "distance": 3},
        "Character (practice figures)": {"name": "Hero", "kind": "character", "distance": 3},
    },
    piece_form=lambda position, piece: (Input("kind"), *COMBATANT_FORM),
)
