"""The rules of the Toy Battle System's brickfield conversion, as the rest of the book sees them."""

from rules_kit.core.game import Game

from ..common.compare import COMPARE
from ..common.state import TagState
from ..common.tag import scoring, taking_turns
from .attack import RANGE
from .explore import DANGER, OPTIONS
from .knock_back import KNOCK_BACK
from .knock_down import KNOCK_DOWN
from .movement.solve import MOVE
from .pieces import TERRAIN, Brickman, check, standing_on
from .random_direction import DIRECTION

GAME = Game(
    id="tbs-brickfield",
    title="Toy Battle System: brickfield",
    grids=("square",),
    terrain=TERRAIN,
    piece=Brickman,
    questions={
        "move": taking_turns(MOVE),
        "range": scoring(RANGE),
        "options": OPTIONS,
        "danger": DANGER,
        "knock-back": KNOCK_BACK,
        "knock-down": KNOCK_DOWN,
        "direction": DIRECTION,
        "compare": COMPARE,
    },
    check=check,
    state=TagState,
    standing_on=standing_on,
)
